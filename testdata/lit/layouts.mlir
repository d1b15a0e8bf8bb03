// RUN: toy-opt %s | FileCheck %s
// RUN: toy-opt %s --double | FileCheck %s --check-prefix=FAST

// Each case has its checks in another place.

// CHECK-DAG: #[[$WIDE:.+]] = affine_map<(d0) -> (d0 * 2)>
#wide = affine_map<(d0) -> (d0 * 2)>

// All above.
// CHECK-LABEL: func @above(
// CHECK: toy.add %{{.+}} {map = #[[$WIDE]]} : vector<4xf32>
// FAST-LABEL: above
func.func @above(%x: vector<4xf32>) {
  toy.add %x {map = #wide} : vector<4xf32>
  return
}

// CHECK-LABEL: func @above_and_inside
func.func @above_and_inside() {
  // CHECK: call @inside
  call @inside() : () -> ()
  return
}

//===--- The other two ---===//

func.func @inside() {
  // CHECK-LABEL: func @inside
  // CHECK: gpu.launch_func @inside_kernel
  return
}

func.func @below() {
  return
}
// CHECK-LABEL: func @below
// CHECK-NEXT: return
