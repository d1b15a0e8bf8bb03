#table = dense<[[1, -2, 7], [-8, 0, 3]]> : tensor<2x3xi4>
memref.global "private" constant @bias : memref<3xbf16> = dense<"0x803F00C0C03F">
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = arith.constant dense_resource<"layer/weight"> : tensor<2xf32>
  %again = arith.constant dense_resource<"layer/weight"> : tensor<2xf32>
  %mask = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %pairs = arith.constant dense<[(1.0, 2.0), (0x7FC00001, -0.0)]> : tensor<2xcomplex<f32>>
  %t = arith.constant #table
  %scale = arith.constant dense<0.5> : tensor<2xf32>
  %y = arith.mulf %x, %w : tensor<2xf32>
  return %y : tensor<2xf32>
}
{-#
  dialect_resources: {
    builtin: {
      "layer/weight": "0x040000000000803F00000040"
    }
  }
#-}
