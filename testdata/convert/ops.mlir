func.func @casts(%x: f32, %n: i32) -> (f16, i64) {
  %h = arith.truncf %x downward : f32 to f16
  %s = arith.addf %h, %h : f16
  %w = arith.extui %n : i32 to i64
  return %s, %w : f16, i64
}
func.func @bits(%v: vector<2xf32>) -> vector<8xi8> {
  %b = vector.bitcast %v : vector<2xf32> to vector<8xi8>
  return %b : vector<8xi8>
}
func.func @shapes(%a: tensor<8x4xf32>, %w: tensor<4x6xf32>, %o: tensor<8x6xf32>) -> tensor<8x6xi8> {
  %p = linalg.matmul ins(%a, %w : tensor<8x4xf32>, tensor<4x6xf32>) outs(%o : tensor<8x6xf32>) -> tensor<8x6xf32>
  %zero = arith.constant dense<0.0> : tensor<8x6xf32>
  %less = arith.cmpf olt, %p, %zero : tensor<8x6xf32>
  %r = arith.extui %less : tensor<8x6xi1> to tensor<8x6xi8>
  return %r : tensor<8x6xi8>
}
