// Scales a sum.
func.func private @scale(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %y = arith.mulf %x, %two : f32  // exact
  return %y : f32
}

func.func @main(%a: f32, %b: f32) -> f32 {
  %sum = arith.addf %a, %b : f32
  %scaled = call @scale(%sum) : (f32) -> f32
  %root = math.sqrt %scaled : f32
  return %root : f32
}
