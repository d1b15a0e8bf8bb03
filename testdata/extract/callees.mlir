func.func private @leaf(%x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  %next = arith.addi %square, %x : i32
  return %next : i32
}
func.func private @fill(%x: i32, %cell: memref<i32>) {
  %r = call @leaf(%x) : (i32) -> i32 loc("fill.c":2:1)
  memref.store %r, %cell[] : memref<i32>
  return
}
func.func @main(%a: i32, %cell: memref<i32>) -> i32 {
  call @fill(%a, %cell) : (i32, memref<i32>) -> ()
  %next = memref.load %cell[] : memref<i32>
  %last = call @leaf(%next) : (i32) -> i32
  return %last : i32
}
