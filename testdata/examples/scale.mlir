func.func private @scale(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = arith.mulf %x, %two : f32
  return %y : f32
}
func.func @main(%a: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %sum = arith.addf %a, %one : f32
  %big = call @scale(%sum) : (f32) -> f32
  %spare = call @scale(%one) : (f32) -> f32
  return %big : f32
}
