// RUN: toy-opt %s | FileCheck %s --check-prefixes=CHECK,DEBUG
// RUN: toy-opt %s --generic | FileCheck %s --check-prefix=GENERIC

module {
  func.func @first() {
    toy.trace
    return
  }
  func.func private @second()
}

// CHECK:      func.func @first() {
// Only a debug build keeps this.
// DEBUG-NEXT:   toy.trace
// CHECK-NEXT:   return
// CHECK-NEXT: }
// CHECK-NEXT: func.func private @second()

// GENERIC:      "builtin.module"() ({
// GENERIC-NEXT:   "func.func"() <{sym_name = "first"}> ({
// GENERIC:        })
// GENERIC-NEXT:   "func.func"() <{sym_name = "second"}> ({
