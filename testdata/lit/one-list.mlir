// RUN: toy-opt %s -split-input-file | FileCheck %s

module {
  func.func private @first()
}

// -----

module {
  func.func private @second()
}

// CHECK-LABEL: func.func private @first()
// CHECK-LABEL: func.func private @second()
