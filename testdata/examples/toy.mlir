func.func @main(%input: tensor<2x3xf64>) -> tensor<3x2xf64> {
  %bias = toy.constant dense<1.0> : tensor<3x2xf64>
  %flipped = toy.transpose(%input : tensor<2x3xf64>) to tensor<3x2xf64>
  %power = toy.repeat 3 times (%x = %flipped) : tensor<3x2xf64> {
    %square = toy.mul %x, %x : tensor<3x2xf64>
    toy.yield %square : tensor<3x2xf64>
  }
  %sum = toy.add %power, %bias : tensor<3x2xf64>
  return %sum : tensor<3x2xf64>
}
