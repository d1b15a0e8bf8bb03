// RUN: mlir-opt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @twice(
// CHECK-NEXT: return %{{.+}} : f32
func.func @twice(%x: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}
