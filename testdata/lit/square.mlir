// RUN: mlir-opt %s -cse | FileCheck %s

func.func @square(%lhs: f32, %rhs: f32) -> f32 {
  %a = arith.subf %lhs, %rhs : f32
  %b = arith.subf %lhs, %rhs : f32
  %0 = arith.mulf %a, %b : f32
  return %0 : f32
}
