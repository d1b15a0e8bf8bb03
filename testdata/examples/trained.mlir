func.func private @secret_layer(%x: tensor<9xf32>) -> tensor<9xf32> {
  // Trained on private data.
  %w = arith.constant dense<[0.3, 0.1, 0.4, 0.1, 0.5, 0.9, 0.2, 0.6, 0.5]> : tensor<9xf32> loc("m.py":3:1)
  %y = arith.mulf %x, %w : tensor<9xf32>
  return %y : tensor<9xf32>
}
func.func @main(%x: tensor<9xf32>) -> tensor<9xf32> {
  %y = call @secret_layer(%x) : (tensor<9xf32>) -> tensor<9xf32>
  return %y : tensor<9xf32>
}
