// In each function, %read is sliced.
memref.global @level : memref<i32>
func.func private @raise(%x: i32) {
  %g = memref.get_global @level : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
func.func private @indirectly(%x: i32) {
  func.call @raise(%x) : (i32) -> ()
  return
}
func.func private @idle(%x: i32) {
  return
}
func.func @case_global_in_a_callee(%x: i32) {
  func.call @indirectly(%x) : (i32) -> ()
  call @idle(%x) : (i32) -> ()
  %g = memref.get_global @level : memref<i32>
  %read = memref.load %g[] : memref<i32>
  return
}
func.func @case_private_buffer(%x: i32) {
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  func.call @raise(%x) : (i32) -> ()
  %read = memref.load %m[] : memref<i32>
  return
}
llvm.func @case_pointer_in_an_array(%n: i32, %empty: !llvm.array<1 x ptr>) {
  %p = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %full = llvm.insertvalue %p, %empty[0] : !llvm.array<1 x ptr>
  %q = llvm.extractvalue %full[0] : !llvm.array<1 x ptr>
  llvm.store %n, %q : i32, !llvm.ptr
  %read = llvm.load %p : !llvm.ptr -> i32
  llvm.return
}
llvm.func @case_pointer_loaded_as_a_number(%n: i32) {
  %p = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %slot = llvm.alloca %n x i64 : (i32) -> !llvm.ptr
  llvm.store %p, %slot : !llvm.ptr, !llvm.ptr
  %bits = llvm.load %slot : !llvm.ptr -> i64
  %q = llvm.inttoptr %bits : i64 to !llvm.ptr
  llvm.store %n, %q : i32, !llvm.ptr
  %read = llvm.load %p : !llvm.ptr -> i32
  llvm.return
}
func.func @case_write_in_a_task(%x: i32) {
  %m = memref.alloc() : memref<i32>
  %done = async.execute {
    memref.store %x, %m[] : memref<i32>
    async.yield
  }
  async.await %done : !async.token
  %read = memref.load %m[] : memref<i32>
  return
}
func.func @case_write_after_a_closure(%x: i32) {
  %m = memref.alloc() : memref<i32>
  %f = "lang.closure"() ({
    %y = memref.load %m[] : memref<i32>
    "lang.yield"(%y) : (i32) -> ()
  }) : () -> i64
  memref.store %x, %m[] : memref<i32>
  %read = "lang.apply"(%f) : (i64) -> i32
  return
}
func.func @case_named_writer(%m: memref<i32>) {
  "lang.clear"(%m) {sym_name = "step"} : (memref<i32>) -> ()
  %read = memref.load %m[] : memref<i32>
  return
}
