module @jit_loss {
  func.func private @model(tensor<4xf32>) -> tensor<4xf32>
  func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
    %0 = call @model(%x) : (tensor<4xf32>) -> tensor<4xf32>
    %1 = stablehlo.subtract %0, %y : tensor<4xf32>
    %2 = call @act(%1) : (tensor<4xf32>) -> tensor<4xf32>
    return %2 : tensor<4xf32>
  }
  func.func private @act(%x: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.abs %x : tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}
