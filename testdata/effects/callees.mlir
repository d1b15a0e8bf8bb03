// In each function, the op marked `this` is to be inlined.
llvm.func @sink()
llvm.func @personality(...) -> i32
func.func private @plain(%x: i32) -> i32 {
  return %x : i32
}
func.func private @nothing() {
  return
}
func.func private @kept() attributes {no_inline} {
  return
}
func.func @case_no_inline_callee() {
  func.call @kept() : () -> () // this
  return
}
func.func @case_no_inline_call() {
  func.call @nothing() {no_inline} : () -> () // this
  return
}
func.func private @copies(%p: !llvm.ptr {llvm.byval = i64}) {
  return
}
func.func @case_byval(%p: !llvm.ptr) {
  func.call @copies(%p) : (!llvm.ptr) -> () // this
  return
}
llvm.func @in_place(%p: !llvm.ptr {llvm.inalloca = i64}) {
  llvm.return
}
llvm.func @case_inalloca(%p: !llvm.ptr) {
  llvm.call @in_place(%p) : (!llvm.ptr) -> () // this
  llvm.return
}
llvm.func @mark() attributes {passthrough = ["returns_twice"]}
llvm.func @marks() {
  llvm.call @mark() : () -> ()
  llvm.return
}
llvm.func @case_returns_twice() {
  llvm.call @marks() : () -> () // this
  llvm.return
}
llvm.func weak @default() {
  llvm.return
}
llvm.func @case_weak() {
  llvm.call @default() : () -> () // this
  llvm.return
}
llvm.func linkonce_odr @template() {
  llvm.return
}
llvm.func @case_one_definition() {
  llvm.call @template() : () -> () // this
  llvm.return
}
llvm.func @catches() attributes {personality = @personality} {
  llvm.return
}
llvm.func @case_personality() {
  llvm.call @catches() : () -> () // this
  llvm.return
}
llvm.func @tagged() {
  llvm.br ^target
^target:
  llvm.blocktag <id = 2>
  llvm.return
}
llvm.func @case_block_tag() {
  llvm.call @tagged() : () -> () // this
  llvm.return
}
llvm.func @jumps() {
  llvm.call musttail @sink() : () -> ()
  llvm.return
}
llvm.func @case_musttail() {
  llvm.call @jumps() : () -> () // this
  llvm.return
}
func.func @case_mention(%x: i32) {
  %g = "lang.gradient"(%x) {callee = @plain} : (i32) -> i32 // this
  return
}
func.func @case_unknown_call(%x: i32) {
  %y = "lang.call"(%x) {callee = @plain} : (i32) -> i32 // this
  return
}
func.func @case_unknown_call_of_other_types(%x: i32) {
  %y = "lang.async_call"(%x) {callee = @plain} : (i32) -> !lang.future<i32> // this
  return
}
func.func @case_tail_call() {
  "lang.tail_call"() {callee = @nothing} : () -> () // this
}
func.func @case_call_with_successors() {
  "lang.try_call"()[^next, ^next] {callee = @nothing} : () -> () // this
^next:
  return
}
async.func @later() -> !async.token {
  return
}
func.func @case_async() {
  %done = async.call @later() : () -> !async.token // this
  return
}
func.func private @branches(%c: i1) {
  cf.cond_br %c, ^end, ^end
^end:
  return
}
func.func @case_blocks_in_a_loop(%c: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    func.call @branches(%c) : (i1) -> () // this
  }
  return
}
func.func @case_blocks_in_a_thread(%c: i1) {
  omp.parallel {
    func.call @branches(%c) : (i1) -> () // this
    omp.terminator
  }
  return
}
func.func private @counts_to(%n: index) {
  affine.for %i = 0 to %n {
  }
  return
}
func.func private @passes_on(%n: index) {
  func.call @counts_to(%n) : (index) -> ()
  return
}
func.func private @converts(%n: i32) {
  %bound = arith.index_cast %n : i32 to index
  affine.for %i = 0 to %bound {
  }
  return
}
func.func @case_affine_symbol(%n: index) {
  scf.for %i = %n to %n step %n {
    func.call @counts_to(%n) : (index) -> () // this
  }
  return
}
func.func @case_affine_symbol_from_a_cast(%n: index, %x: i32) {
  scf.for %i = %n to %n step %n {
    func.call @converts(%x) : (i32) -> () // this
  }
  return
}
func.func @two_deep(%n: index) {
  scf.for %i = %n to %n step %n {
    func.call @passes_on(%i) : (index) -> ()
  }
  return
}
