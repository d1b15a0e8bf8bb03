func.func @loops(%n: index, %x: f32, %k: i32, %flag: i1) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %k) -> (f32, i32) {
    %p, %q = scf.if %flag -> (f32, i32) {
      %e = math.exp %a : f32
      scf.yield %e, %b : f32, i32
    } else {
      %d = arith.divsi %b, %k : i32
      scf.yield %a, %d : f32, i32
    }
    scf.yield %p, %q : f32, i32
  }
  %w = scf.while (%u = %r#0, %v = %r#1) : (f32, i32) -> f32 {
    %go = arith.cmpi ne, %v, %k : i32
    scf.condition(%go) %u : f32
  } do {
  ^bb0(%t: f32):
    %l = math.log %t : f32
    scf.yield %l, %k : f32, i32
  }
  scf.if %flag {
    vector.print %w : f32
    scf.yield
  }
  return %w, %r#1 : f32, i32
}
