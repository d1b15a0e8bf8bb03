#shift = affine_map<(i) -> (i + 1)>
module @program attributes {my.target = "cpu"} {
  // The library has this one.
  func.func private @scale(f32) -> f32
  func.func private @twice(%x: f32) -> f32 {
    %sum = arith.addf %x, %x : f32
    return %sum : f32
  }
  func.func @main(%x: f32, %i: index) -> f32 {
    %next = affine.apply #shift(%i)
    %a = call @twice(%x) : (f32) -> f32 loc(#loc)
    %b = call @scale(%a) : (f32) -> f32
    return %b : f32
  }
}
#loc = loc("program.py":1:1)
