func.func private @norm(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %root = math.sqrt %square : f32
  return %root : f32
}
func.func @main(%a: f32) -> f32 {
  %n = call @norm(%a) : (f32) -> f32
  %e = math.exp %n : f32
  return %e : f32
}
