func.func private @narrow(f32) -> f32
func.func private @wide(f64) -> f64
func.func @f(%x: f32, %n: i32) -> f32 {
  %y = call @narrow(%x) : (f32) -> f32
  %d = arith.extf %y : f32 to f64
  %t = arith.truncf %d : f64 to f32
  cf.br ^exit(%t : f32)
^exit(%z: f32):
  %e = arith.extf %z : f32 to f64
  %u = arith.truncf %e : f64 to f32
  return %u : f32
}
