// RUN: toy-opt %s -split-input-file -verify-diagnostics | FileCheck %s

// About the whole file.

// CHECK-LABEL: @first
func.func @first() {
  return
}

// -----

// About the second.
!word = f32
func.func private @helper(!word)
func.func @second(%x: !word) {
  call @helper(%x) : (!word) -> ()
  return
}
// CHECK-LABEL: @second
// CHECK: call @helper(%{{.+}}) : (f32) -> ()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    transform.yield
  }
}

// -----

func.func @broken() {
  // expected-error @+1 {{undeclared}}
  "toy.add"(%missing) : (f32) -> ()
}

// -----

// CHECK-LABEL: @third
func.func @third() {
  return
}

// CHECK-LABEL: @fourth
func.func @fourth() {
  return
}
