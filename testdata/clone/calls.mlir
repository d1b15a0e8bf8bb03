#entry = {target = @scale}
func.func private @scale(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32 // doubles
  %y = arith.mulf %x, %two : f32
  return %y : f32
}
func.func private @other(f32) -> f32
func.func @left(%a: f32) -> f32 {
  %0 = call @scale(%a) : (f32) -> f32
  return %0 : f32
}
func.func @right(%a: f32) -> f32 attributes {x.entry = #entry} {
  %0 = call @scale(%a) : (f32) -> f32
  return %0 : f32
}
func.func @loop() {
  call @loop() : () -> ()
  return
}
