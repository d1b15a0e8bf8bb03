// In each function, the ops marked `this` are to be outlined.
llvm.func @use(!llvm.ptr)
llvm.func @personality(...) -> i32
func.func private @show(memref<i32>)
func.func @case_scratch_with_its_users(%x: i32) -> i32 {
  %m = memref.alloca() : memref<i32> // this
  memref.store %x, %m[] : memref<i32> // this
  %y = memref.load %m[] : memref<i32> // this
  return %y : i32
}
func.func @case_scratch_from_a_region() -> i32 {
  %m = scf.execute_region -> memref<i32> { // this
    %inner = memref.alloca() : memref<i32>
    scf.yield %inner : memref<i32>
  }
  %y = memref.load %m[] : memref<i32>
  return %y : i32
}
func.func @case_scratch_that_a_call_may_keep() {
  %m = memref.alloca() : memref<i32> // this
  func.call @show(%m) : (memref<i32>) -> () // this
  return
}
func.func @case_scratch_of_a_thread() {
  omp.parallel { // this
    %m = memref.alloca() : memref<i32>
    func.call @show(%m) : (memref<i32>) -> ()
    omp.terminator
  }
  return
}
func.func @case_scratch_of_a_task(%x: i32) {
  %m = memref.alloca() : memref<i32> // this
  %done = async.execute { // this
    memref.store %x, %m[] : memref<i32>
    async.yield
  }
  async.await %done : !async.token
  return
}
func.func @case_unknown_allocation() -> !cell.handle {
  %h = "cell.reserve"() : () -> !cell.handle // this
  return %h : !cell.handle
}
func.func @case_unknown_alloca() -> !cell.handle {
  %h = "cell.alloca"() : () -> !cell.handle // this
  return %h : !cell.handle
}
llvm.func @case_variadic(%list: !llvm.ptr, ...) {
  llvm.intr.vastart %list : !llvm.ptr // this
  llvm.return
}
llvm.func @case_saved_stack() {
  %top = llvm.intr.stacksave : !llvm.ptr // this
  llvm.intr.stackrestore %top : !llvm.ptr
  llvm.return
}
llvm.func @case_saved_and_restored_stack(%p: !llvm.ptr) {
  %top = llvm.intr.stacksave : !llvm.ptr // this
  llvm.call @use(%p) : (!llvm.ptr) -> () // this
  llvm.intr.stackrestore %top : !llvm.ptr // this
  llvm.return
}
llvm.func @case_lifetime(%n: i32) {
  %p = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr // this
  llvm.return
}
llvm.func @case_landing_pad(%p: !llvm.ptr) attributes {personality = @personality} {
  llvm.invoke @use(%p) to ^end unwind ^catch : (!llvm.ptr) -> ()
^catch:
  %e = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)> // this
  llvm.br ^end
^end:
  llvm.return
}
llvm.func @case_block_tag() {
  llvm.br ^tagged
^tagged:
  llvm.blocktag <id = 7> // this
  llvm.return
}
llvm.func @case_musttail(%p: !llvm.ptr) {
  llvm.call musttail @use(%p) : (!llvm.ptr) -> () // this
  llvm.return
}
llvm.func @case_frame_address(%depth: i32) -> !llvm.ptr {
  %p = llvm.call_intrinsic "llvm.frameaddress.p5"(%depth) : (i32) -> !llvm.ptr // this
  llvm.return %p : !llvm.ptr
}
spirv.func @case_return_in_a_region(%stop: i1) "None" {
  spirv.mlir.selection { // this
    spirv.BranchConditional %stop, ^leave, ^merge
  ^leave:
    spirv.Return
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}
emitc.func @case_lvalue() -> i32 {
  %v = "emitc.variable"() <{value = 3 : i32}> : () -> !emitc.lvalue<i32>
  %y = emitc.load %v : <i32> // this
  emitc.return %y : i32
}
emitc.func @case_variable_with_its_users() -> i32 {
  %v = "emitc.variable"() <{value = 3 : i32}> : () -> !emitc.lvalue<i32> // this
  %y = emitc.load %v : <i32> // this
  emitc.return %y : i32
}
func.func @case_source_of_an_affine_index(%n: index, %m: memref<?xi32>) {
  affine.for %i = 0 to 4 {
    %twice = arith.addi %n, %n : index // this
    %more = arith.addi %twice, %n : index
    %y = affine.load %m[symbol(%more)] : memref<?xi32>
  }
  return
}
