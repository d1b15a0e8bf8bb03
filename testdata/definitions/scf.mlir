func.func @loops(%n: index, %w: i32, %x: f32) {
  scf.for %i = %n to %n step %n {}
  scf.for unsigned %i = %w to %w step %w : i32 {
    "test.use"(%i) : (i32) -> ()
    arith.addi %i, %i : i32
  } {tag}
  %a:2 = scf.for %i = %n to %n step %n iter_args(%p = %x, %q = %w) -> (f32, i32) {
    scf.yield {tag} %p, %q : f32, i32
  }
  %b = scf.for %i = %w to %w step %w iter_args(%p = %x) -> f32 : i32 {
    scf.yield %p : f32
  }
  return
}

func.func @conditions(%c: i1, %n: index, %x: f32) {
  scf.if %c {}
  scf.if %c {
    scf.yield
  } else {
  } {tag}
  %a = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  }
  %b:2 = scf.while (%p = %x, %q = %n) : (f32, index) -> (index, f32) {
    scf.condition(%c) {tag} %q, %p : index, f32
  } do {
  ^bb0(%r: index, %s: f32):
    scf.yield %s, %r : f32, index
  } attributes {tag}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %d:2 = scf.index_switch %n {tag} -> f32, index
  case 2 {
    scf.yield %x, %n : f32, index
  }
  case -5 {
    scf.yield %x, %n : f32, index
  }
  default {
    scf.yield %x, %n : f32, index
  }
  scf.index_switch %n default {}
  %e = scf.execute_region -> f32 no_inline {
    scf.yield %x : f32
  } {tag}
  scf.execute_region {
    scf.yield
  }
  return
}

func.func @parallel(%n: index, %x: f32, %t: tensor<4xf32>) {
  scf.forall (%i, %j) in (%n, 4) {}
  %a:2 = scf.forall (%i, %j) = (0, %n) to (%n, 8) step (2, %n)
      shared_outs(%p = %t, %q = %t) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {} {tag}
  } {tag}
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce
  } {tag}
  %b:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x, %i : f32, index) {
    ^bb0(%l: f32, %r: f32):
      scf.reduce.return %l : f32
    }, {
    ^bb0(%l: index, %r: index):
      scf.reduce.return %r {tag} : index
    }
  }
  return
}
