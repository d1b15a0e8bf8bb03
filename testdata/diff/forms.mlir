func.func private @log(f32)
func.func @f(%m: memref<4x4xf32>, %x: f32, %n: index) -> f32 {
  %less = arith.cmpi slt, %n, %n : index
  scf.if %less {
    linalg.matmul ins(%m, %m : memref<4x4xf32>, memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  }
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (f32, f32) {
    %s = arith.addf %a, %b : f32
    scf.yield %s, %b : f32, f32
  }
  return %r#0 : f32
}
