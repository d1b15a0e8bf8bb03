#spare = affine_map<(i) -> (i)>
func.func @table() -> tensor<4xi32> {
  // Trained on private data.
  %t = arith.constant dense<[31, 41, 59, 26]> : tensor<4xi32> loc("m.py":3:1)
  return %t : tensor<4xi32>
}
