func.func @f(%m: memref<f32>, %x: f32) -> f32 {
  %slot = memref.alloca() : memref<f32>
  %a = memref.load %m[] : memref<f32>
  %early = arith.negf %a : f32
  %late = arith.mulf %x, %x : f32
  %b = arith.addf %a, %late : f32
  memref.store %early, %m[] : memref<f32>
  %c = memref.load %m[] : memref<f32>
  memref.store %b, %slot[] : memref<f32>
  return %c : f32
}
