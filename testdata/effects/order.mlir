// In each function, %first and %last can share a call only if one may pass the op between them.
memref.global @count : memref<i32>
func.func private @twice(%x: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %x, %slot[] : memref<i32>
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @reset(%x: i32) -> i32 {
  %g = memref.get_global @count : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return %x : i32
}
func.func private @forever(%x: i32) -> i32 {
  %y = func.call @forever(%x) : (i32) -> i32
  return %y : i32
}
llvm.func weak @hook(%x: i32) -> i32 {
  llvm.return %x : i32
}
func.func @case_loads(%m: memref<i32>, %x: i32) {
  %first = memref.load %m[] : memref<i32>
  %between = memref.load %m[] : memref<i32>
  %last = memref.load %m[] : memref<i32>
  return
}
func.func @case_loads_around_store(%m: memref<i32>, %x: i32) {
  %first = memref.load %m[] : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %last = memref.load %m[] : memref<i32>
  return
}
func.func @case_sums_around_store(%m: memref<i32>, %x: i32) {
  %first = arith.addi %x, %x : i32
  memref.store %x, %m[] : memref<i32>
  %last = arith.addi %x, %x : i32
  return
}
func.func @case_divisions_around_check(%x: i32, %ok: i1) {
  %first = arith.divsi %x, %x : i32
  cf.assert %ok, "zero"
  %last = arith.divsi %x, %x : i32
  return
}
func.func @case_pure_calls(%x: i32) {
  %first = func.call @twice(%x) : (i32) -> i32
  %between = func.call @twice(%x) : (i32) -> i32
  %last = func.call @twice(%x) : (i32) -> i32
  return
}
func.func @case_writing_calls(%x: i32) {
  %first = func.call @reset(%x) : (i32) -> i32
  %between = func.call @reset(%x) : (i32) -> i32
  %last = func.call @reset(%x) : (i32) -> i32
  return
}
func.func @case_recursive_calls(%x: i32) {
  %first = func.call @forever(%x) : (i32) -> i32
  %between = func.call @forever(%x) : (i32) -> i32
  %last = func.call @forever(%x) : (i32) -> i32
  return
}
func.func @case_weak_calls(%x: i32) {
  %first = llvm.call @hook(%x) : (i32) -> i32
  %between = llvm.call @hook(%x) : (i32) -> i32
  %last = llvm.call @hook(%x) : (i32) -> i32
  return
}
func.func @case_indirect_calls(%f: () -> i32) {
  %first = func.call_indirect %f() : () -> i32
  %between = func.call_indirect %f() : () -> i32
  %last = func.call_indirect %f() : () -> i32
  return
}
func.func @case_unknown_ops(%x: i32) {
  %first = "dice.roll"(%x) : (i32) -> i32
  %between = "dice.roll"(%x) : (i32) -> i32
  %last = "dice.roll"(%x) : (i32) -> i32
  return
}
func.func @case_plain_loads(%p: !llvm.ptr) {
  %first = llvm.load %p : !llvm.ptr -> i8
  %between = llvm.load %p : !llvm.ptr -> i8
  %last = llvm.load %p : !llvm.ptr -> i8
  return
}
func.func @case_volatile_loads(%p: !llvm.ptr) {
  %first = llvm.load volatile %p : !llvm.ptr -> i8
  %between = llvm.load volatile %p : !llvm.ptr -> i8
  %last = llvm.load volatile %p : !llvm.ptr -> i8
  return
}
func.func @case_atomic_loads(%p: !llvm.ptr) {
  %first = "llvm.load"(%p) <{alignment = 1, ordering = 4}> : (!llvm.ptr) -> i8
  %between = "llvm.load"(%p) <{alignment = 1, ordering = 4}> : (!llvm.ptr) -> i8
  %last = "llvm.load"(%p) <{alignment = 1, ordering = 4}> : (!llvm.ptr) -> i8
  return
}
func.func @case_volatile_without_format(%p: !ptr.ptr<#ptr.generic_space>) {
  %first = ptr.load volatile %p : !ptr.ptr<#ptr.generic_space> -> i8
  %between = ptr.load volatile %p : !ptr.ptr<#ptr.generic_space> -> i8
  %last = ptr.load volatile %p : !ptr.ptr<#ptr.generic_space> -> i8
  return
}
func.func @case_linalg_on_tensors(%t: tensor<4xf32>) {
  %first = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %between = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %last = linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return
}
func.func @case_loads_around_linalg(%m: memref<i32>, %x: i32) {
  %first = memref.load %m[] : memref<i32>
  linalg.fill ins(%x : i32) outs(%m : memref<i32>)
  %last = memref.load %m[] : memref<i32>
  return
}
func.func @case_loads_around_barrier(%m: memref<i32>, %x: i32) {
  %first = memref.load %m[] : memref<i32>
  gpu.barrier
  %last = memref.load %m[] : memref<i32>
  return
}
func.func @case_thread_ids_around_barrier() {
  %first = gpu.thread_id x
  gpu.barrier
  %last = gpu.thread_id x
  return
}
func.func @case_loads_around_flush(%m: memref<i32>, %x: i32) {
  %first = memref.load %m[] : memref<i32>
  omp.flush
  %last = memref.load %m[] : memref<i32>
  return
}
func.func @case_own_loads_around_store(%m: memref<i32>, %x: i32) {
  %own = memref.alloc() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %first = memref.load %own[] : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %last = memref.load %own[] : memref<i32>
  return
}
func.func @case_own_loads_around_writing_call(%x: i32) {
  %own = memref.alloc() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %first = memref.load %own[] : memref<i32>
  %between = func.call @reset(%x) : (i32) -> i32
  %last = memref.load %own[] : memref<i32>
  return
}
func.func @case_own_loads_around_check(%x: i32, %ok: i1) {
  %own = memref.alloc() : memref<i32>
  memref.store %x, %own[] : memref<i32>
  %first = memref.load %own[] : memref<i32>
  cf.assert %ok, "size"
  %last = memref.load %own[] : memref<i32>
  return
}
func.func @case_global_loads_around_store(%m: memref<i32>, %x: i32) {
  %g = memref.get_global @count : memref<i32>
  %first = memref.load %g[] : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %last = memref.load %g[] : memref<i32>
  return
}
func.func @case_pure_calls_of_a_constant(%x: i32) {
  %f = func.constant @twice : (i32) -> i32
  %first = func.call_indirect %f(%x) : (i32) -> i32
  %between = func.call_indirect %f(%x) : (i32) -> i32
  %last = func.call_indirect %f(%x) : (i32) -> i32
  return
}
