!row = memref<?xf32>
func.func private @log(f32)
func.func @dot(%u: !row, %v: !row, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %dot = scf.for %i = %c0 to %n step %c1
      iter_args(%acc = %zero) -> f32 {
    %x = memref.load %u[%i] : !row
    %y = memref.load %v[%i] : !row
    %xy = arith.mulf %x, %y : f32 loc("dot.py":3:9)
    %next = arith.addf %xy, %acc : f32
    scf.yield %next : f32
  }
  %square = arith.mulf %dot, %dot : f32
  call @log(%square) : (f32) -> ()
  return %dot : f32
}
