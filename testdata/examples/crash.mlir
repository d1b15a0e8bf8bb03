func.func @main(%x: tensor<512x1024xf32>) -> tensor<512x1024xf32> {
  %shifted = toy.shift %x by 3 : tensor<512x1024xf32>
  %square = toy.square %shifted : tensor<512x1024xf32>
  %sum = toy.add %square, %x : tensor<512x1024xf32>
  return %sum : tensor<512x1024xf32>
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(inline,expand,cse,lower,symbol-dce)"
    }
  }
#-}
