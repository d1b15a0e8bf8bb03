#same = affine_map<(d0) -> (d0)>
!cell = memref<f32>
memref.global @state : !cell
func.func @f(%n: index, %x: f32, %p: i1, %other: !cell) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<4xf32>
  %view = memref.cast %m : memref<4xf32> to memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %j = affine.apply #same(%i)
    memref.store %x, %view[%j] : memref<?xf32>
  }
  memref.store %x, %other[] : !cell
  %early = memref.load %m[%c1] : memref<4xf32>
  %v = memref.load %m[%c0] : memref<4xf32>
  memref.store %v, %m[%c1] : memref<4xf32>
  %g = memref.get_global @state : !cell
  memref.store %x, %g[] : !cell
  scf.if %p {
    memref.store %early, %g[] : !cell
  } else {
    %h = memref.get_global @state : !cell
    %w = memref.load %h[] : !cell
  }
  return %v : f32
}
