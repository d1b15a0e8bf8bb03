func.func @commas(%m: memref<4xf32>, %x: f32, %i: index) {
  chip.store %m[%i], %x : memref<4xf32>, f32,
  %sum = arith.addf %x, %x : f32
  chip.store %m[%i], %sum : memref<4xf32>, f32,
      memref.store %x, %m[%i] : memref<4xf32>
  chip.store %m[%i], %x : memref<4xf32>, f32,
  chip.fence ->
  "chip.flush"() : () -> ()
  chip.wait %x < %sum < %x
  chip.branch ^next,
^next:
  chip.scope {
    tick : 5
    chip.tock
  }
  chip.store %m[%i], %x : memref<4xf32>, f32,
  return
}

emitc.func @bare(%array: !emitc.array<4xi32>, %x: i32) {
  %slot = subscript %array[%x] : (!emitc.array<4xi32>, i32) -> !emitc.lvalue<i32>
  chip.note %x
  assign %x : i32 to %slot : <i32>
  return
}

chip.top {
  chip.route 1,
    chip.north
  chip.halt
}
