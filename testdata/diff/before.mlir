#row = affine_map<(i) -> (i)>
func.func private @log(f32)
func.func @norm(%x: f32, %y: f32) -> f32 {
  %xx = arith.mulf %x, %x : f32  // a comment
  %yy = arith.mulf %y, %y : f32
  %sum = arith.addf %xx, %yy : f32
  %root = math.sqrt %sum : f32
  call @log(%root) : (f32) -> ()
  return %root : f32
}
func.func @pick(%p: i1, %i: index) -> index {
  cf.cond_br %p, ^same, ^moved
^same:
  return %i : index
^moved:
  %j = affine.apply #row(%i)
  return %j : index
}
