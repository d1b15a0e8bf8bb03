// A little of everything, for the fuzzers and the tests of faults.
#identity = affine_map<(d0) -> (d0)>
#callee = {target = @leaf}
#here = loc("model.py":3:7)
!row = tensor<4xf32>
module attributes {toy.entry = @loops} {
  func.func private @leaf(i32) -> i32
  memref.global "private" constant @weights : memref<1xi8> = dense_resource<blob>
  // Sums and branches.
  func.func @loops(%n: index, %a: i32, %m: memref<?xf32>) -> i32 {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index // the step
    %sum = scf.for %i = %zero to %n step %one iter_args(%s = %a) -> (i32) {
      %0 = arith.muli %s, %s overflow<nsw> : i32 loc(#here)
      %1 = func.call @leaf(%0) : (i32) -> i32
      scf.yield %1 : i32
    }
    %less = arith.cmpi slt, %sum, %a : i32
    scf.if %less {
      %0 = memref.load %m[%one] : memref<?xf32>
      affine.store %0, %m[symbol(%n) + 1] : memref<?xf32>
    }
    %w = memref.get_global @weights : memref<1xi8>
    cf.cond_br %less, ^again(%sum : i32), ^done
  ^again(%b: i32):
    %0 = call @leaf(%b) : (i32) -> i32
    cf.br ^again(%0 : i32)
  ^done:
    return %sum : i32
  }
  func.func @rows(%t: !row, %x: f32) -> !row {
    %e = tensor.empty() : !row
    %r = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel"]}
        ins(%t : !row) outs(%e : !row) {
    ^bb0(%in: f32, %out: f32):
      %0 = arith.addf %in, %x : f32
      linalg.yield %0 : f32
    } -> !row
    %f = linalg.fill ins(%x : f32) outs(%r : !row) -> !row
    %p:2 = toy.split %f, %x {axis = 0 : i64} : !row, f32
    %q = toy.scale %p#1 by %x : f32
    toy.repeat %k = %q : f32 {
      toy.print "k" (%k, %p#1) to @inner::@leaf
    }
    return %f : !row
  }
  module @inner {
    func.func @leaf() { return }
    "toy.table"() <{sym_name = "odd name"}> ({
      %a = "toy.node"(%b#1) {via = #callee} : (i32) -> i32
      %b:2, %c = "toy.node"(%a, %a) <{k = 1}> : (i32, i32) -> (i32, i32, !toy.ref<@leaf>)
      "toy.jump"(%c)[^next] : (!toy.ref<@leaf>) -> ()
    ^next(%d: i1 loc("d")):
      "toy.end"() {self = @"odd name"} : () -> ()
    }, {}) : () -> ()
  }
}
{-#
  dialect_resources: { builtin: { blob: "0x0100000007" } }
#-}
