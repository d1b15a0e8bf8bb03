// RUN: toy-opt %s | FileCheck %s

// CHECK-LABEL: func.func @turn(
// CHECK: toy.rotate %{{.+}} by 3 : i8
func.func @turn(%x: i8) -> i8 {
  %y = toy.rotate %x by 3 : i8
  return %y : i8
}
