#row = affine_map<(i) -> (i)>
!t = tensor<4xf32>
func.func private @old(f32) -> f32
func.func private @new(f32) -> f32
memref.global "private" @table : memref<4xf32> = dense<1.0>
func.func @kernel(%a: !t, %m: memref<4x4xf32>, %n: index, %go: i1) -> (!t, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 0x1 : index
  %zero = arith.constant 0.000000e+00 : f32
  %minus = arith.constant -0.0 : f32
  %table = memref.get_global @table : memref<4xf32>
  %twice = linalg.generic {indexing_maps = [#row, #row, #row], iterator_types = ["parallel"]}
      ins(%a, %a : !t, !t) outs(%a : !t) {
  ^bb0(%x: f32, %y: f32, %out: f32):
    %s = arith.addf %y, %x : f32
    linalg.yield %s : f32
  } -> !t
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %zero) -> (f32) {
    // One row.
    %part = scf.for %j = %c0 to %n step %c1 iter_args(%inner = %outer) -> (f32) {
// A remark in the first column.
      %cell = memref.load %m[%i, %j] : memref<4x4xf32>

      %mapped = func.call @old(%cell) : (f32) -> f32
      %same = arith.addf %minus, %mapped : f32
      %next = arith.addf %same, %zero : f32
      scf.yield %next : f32
    }
    scf.yield %part : f32
  }
  %last = call @old(%sum) : (f32) -> f32 loc("kernel.py":9:1) // beside the call
  %most = arith.maxnumf %last, %sum fastmath<nnan> {tag} : f32
  cf.cond_br %go, ^plain, ^best(%most : f32)
^plain:
  return %twice, %sum : !t, f32
^best(%b: f32):
  return %twice, %b : !t, f32
}
