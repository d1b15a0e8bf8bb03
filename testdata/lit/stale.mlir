// RUN: toy-opt %s --double | FileCheck %s

//  CHECK-LABEL: @kept
//        CHECK:   toy.show
func.func @kept(%x: i32) {
  toy.show %x : i32
  return
}

// The pass has changed.
// CHECK-LABEL: @stale
func.func @stale(%x: i32) {
  // CHECK: toy.multiply
  %0 = toy.add %x, %x : i32

  // CHECK: return
  return
}

func.func @bare() {
  return
}
