#ones = dense<1> : tensor<1xi64>
func.func @f(%i: tensor<1x4x1xi64>, %k: tensor<1x1x1xi64>, %n: i64 {tt.divisibility = 8 : i64, my.step = 2 : i64}, %t: tensor<2xf32>) {
  %one = arith.constant #ones
  %m = memref.alloca() {alignment = 64 : i64} : memref<4xi64>
  %less = arith.cmpi slt, %n, %n : i64
  %c = linalg.conv_1d_nwc_wcf {dilations = #ones, strides = dense<1> : tensor<1xi64>}
    ins(%i, %k : tensor<1x4x1xi64>, tensor<1x1x1xi64>) outs(%i : tensor<1x4x1xi64>) -> tensor<1x4x1xi64>
  %r = tosa.clamp %t {min_val = -0.1 : f32, max_val = 6.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  cf.switch %n : i64, [default: ^end, -7: ^end]
^end:
  return
}
