func.func @axpy(%a: f32, %x: f32, %y: f32) -> f32 {
  %ax = arith.mulf %a, %x : f32
  %sum = arith.addf %y, %ax : f32
  return %sum : f32
}
