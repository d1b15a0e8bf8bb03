// RUN: mlir-opt %s -split-input-file -verify-diagnostics -canonicalize | FileCheck %s --enable-var-scope

// CHECK-DAG: #[[$NEXT:.+]] = affine_map<()[s0] -> (s0 + 1)>

// CHECK-LABEL: func @next(
// CHECK: affine.apply #[[$NEXT]]
func.func @next(%i: index) -> index {
  %0 = affine.apply affine_map<(i) -> (i + 1)>(%i)
  return %0 : index
}

// CHECK-LABEL: func @scaled(
// CHECK: arith.muli
func.func @scaled(%i: index, %c: i1) -> (index, index) {
  %0 = affine.apply affine_map<(i) -> (i + 1)>(%i)
  %1 = affine.apply affine_map<(i) -> (i * 3)>(%i)
  cf.cond_br %c, ^early, ^late
^early:
  return %0, %1 : index, index
^late:
  return %1, %0 : index, index
}

// -----

func.func @wrong(%x: i32) {
  // expected-error @+1 {{must be floating-point-like}}
  %0 = math.sin %x : i32
  return
}

// -----

// CHECK-LABEL: func @table(
// CHECK: dense<{{\[}}[1.0{{.*}}]]> : tensor<1x1xf64>
func.func @table() -> tensor<1x2xf32> {
  %0 = arith.constant dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
