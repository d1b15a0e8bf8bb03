func.func private @log(f32)
func.func @f(%a: f32, %b: f32, %flag: i1) -> f32 {
  %half = arith.constant 0.5 : f32
  %sum = arith.addf %a, %b : f32
  %mean = arith.mulf %sum, %half : f32 // the middle
  call @log(%mean) : (f32) -> ()
  scf.if %flag {
    %deep = arith.subf %mean, %a : f32
    func.call @log(%deep) : (f32) -> ()
  }
  return %mean : f32
}
func.func @g(%x: f32) -> f32 {
  cf.br ^early
^late:
  %second = arith.mulf %first, %first : f32
  return %second : f32
^early:
  %first = arith.negf %x : f32
  cf.br ^late
}
