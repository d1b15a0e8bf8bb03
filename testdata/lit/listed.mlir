// RUN: toy-opt %s | FileCheck %s

module {
  toy.kernel @Left(%x: i8) {
    toy.return
  }
  toy.kernel @Right(%x: i8) {
    toy.return
  }
}

// CHECK:      module {
// CHECK-NEXT:   toy.kernel @Left(%x: i8) {
// CHECK-NEXT:     toy.return
// CHECK-NEXT:   }
// CHECK-NEXT:   toy.kernel @Right(%x: i8) {
// CHECK-NEXT:     toy.return
// CHECK-NEXT:   }
// CHECK-NEXT: }
