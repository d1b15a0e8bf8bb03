#shift = affine_map<(i) -> (i + 2)>
!real = f32
memref.global "private" constant @factor : memref<f32> = dense_resource<factor>
func.func private @twice(%x: !real) -> !real {
  %product = arith.mulf %x, %x : !real
  return %product : !real
}
// Squares, in fact.
func.func @scale(%x: !real) -> !real {
  %factor = memref.get_global @factor : memref<f32>
  %r = call @twice(%x) : (!real) -> !real loc(#loc)
  return %r : !real
}
func.func @spare(%i: index) -> index {
  %next = affine.apply #shift(%i)
  return %next : index
}
#loc = loc("library.py":1:1)
{-#
  dialect_resources: {
    builtin: {
      factor: "0x0400000000000040"
    }
  }
#-}
