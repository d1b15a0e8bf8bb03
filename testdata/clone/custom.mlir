// Sums a buffer.
func.func @sum(%buffer: memref<?xf32>, %n: index, %flag: i1) -> f32 attributes {hot} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32 // the start
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%partial = %zero) -> (f32) {
    %x = memref.load %buffer[%i] : memref<?xf32>
    %next = arith.addf %partial, %x fastmath<fast> : f32 loc("sum.py":4:9)
    scf.yield %next : f32
  }
  %7 = arith.index_cast %n : index to i32
  %copy = memref.alloc(%n) : memref<?xf32>
  cf.cond_br %flag, ^done(%total : f32), ^done(%zero : f32)
^done(%result: f32):
  return %result : f32
}
