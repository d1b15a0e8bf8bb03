!pair = !llvm.struct<(i32, ptr<1>)>
!nest = !llvm.struct<"nest", packed (f32, array<2 x struct<(i8, !pair)>>, !llvm.array<3 x vector<2xf32>>)>
#file = #llvm.di_file<"a.c" in "/">
#routine = #llvm.di_subprogram<name = "f", file = #file>
#variable = #llvm.di_local_variable<scope = #routine, name = "x">
#label = #llvm.di_label<scope = #routine, name = "l">
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>

llvm.comdat @groups {
  llvm.comdat_selector @one any
  llvm.comdat_selector @two samesize
}
llvm.mlir.global @text("a\00\n\\b")
llvm.mlir.global external @elsewhere() {addr_space = 1 : i32} : i32
llvm.mlir.global weak_odr hidden thread_local unnamed_addr constant @full(1 : i32) comdat(@groups::@one) {alignment = 4 : i64} : i32
llvm.mlir.global private @table(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<2 x i8>
llvm.mlir.global internal @computed() : !llvm.ptr {
  %0 = llvm.mlir.addressof @text : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias @other : i32 {
  %0 = llvm.mlir.addressof @full : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.alias weak protected thread_local local_unnamed_addr @another {dso_local} : i32 {
  %0 = llvm.mlir.addressof @full : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc external @picked : !llvm.func<void ()>, !llvm.ptr @pick
llvm.mlir.ifunc weak hidden unnamed_addr @picked_too : !llvm.func<void ()>, !llvm.ptr @pick {dso_local}
llvm.mlir.global_ctors ctors = [@start], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@start], priorities = [2 : i32], data = [#llvm.zero]
llvm.linker_options ["-lm"]
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]

llvm.func @nothing()
llvm.func internal @start() {
  llvm.return
}
llvm.func @any(...) -> i32
llvm.func @print(!llvm.ptr {llvm.readonly}, ...) -> (i32 {llvm.noundef})
llvm.func extern_weak fastcc @twice(%named: i32) -> i32 attributes {sym_visibility = "private"}
llvm.func linkonce hidden local_unnamed_addr @pick() -> !llvm.ptr vscale_range(1, 4) comdat(@groups::@two) {
  %0 = llvm.dso_local_equivalent @nothing : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

llvm.func @calls(%i: i32, %p: !llvm.ptr) attributes {personality = @any} {
  %null = llvm.mlir.zero : !llvm.ptr
  %list = llvm.mlir.zero : !llvm.array<1 x ptr>
  llvm.call @nothing() : () -> ()
  llvm.call tail @nothing() [] {no_unwind} : () -> ()
  %0 = llvm.call fastcc notail @twice(%i) : (i32) -> i32
  %1 = llvm.call fastcc @twice(%i) ["a"(%i, %p : i32, !llvm.ptr), "b"()] : (i32 {}) -> (i32 {})
  %2 = llvm.call @print(%p, %i) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32 {llvm.signext}) -> (i32 {llvm.noundef})
  llvm.call %p() : !llvm.ptr, () -> ()
  %3 = llvm.call %p(%i) : !llvm.ptr, (i32 {llvm.signext}) -> i32
  %4 = llvm.call_intrinsic "llvm.ctpop"(%i) : (i32) -> i32
  llvm.call_intrinsic "llvm.donothing"() {test.note} : () -> ()
  llvm.call_intrinsic "llvm.ctpop"(%i) ["a"(%p : !llvm.ptr)] : (i32 {llvm.noundef}) -> (i32 {llvm.noundef})
  llvm.inline_asm "nop", "" : () -> ()
  %5 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "mov $0, $1", "=r,r" %i : (i32) -> i32
  %6 = llvm.invoke fastcc @twice(%i) to ^next(%i : i32) unwind ^pad : (i32) -> i32
^next(%n: i32):
  llvm.invoke %p(%n) to ^done unwind ^pad vararg(!llvm.func<void (...)>) ["a"(%i : i32)] : !llvm.ptr, (i32) -> ()
^pad:
  %7 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %list : !llvm.array<1 x ptr>) : !pair
  llvm.resume %7 : !pair
^done:
  llvm.return
}

llvm.func @branches(%c: i1, %i: i32, %x: f32) {
  %p = llvm.blockaddress <function = @branches, tag = <id = 1>> : !llvm.ptr
  llvm.br ^a
^a:
  llvm.blocktag <id = 1>
  llvm.cond_br %c, ^a, ^b(%i : i32)
^b(%j: i32):
  llvm.blocktag #llvm.blocktag<id = 2>
  llvm.cond_br %c weights([3, 1]), ^b(%j : i32), ^c(%i, %x : i32, f32)
^c(%k: i32, %y: f32):
  llvm.switch %k : i32, ^b(%k : i32) [
    -1: ^a,
    2: ^c(%j, %y : i32, f32),
    3: ^d
  ] {branch_weights = array<i32: 1, 2, 3, 4>}
^d:
  llvm.switch %i : i32, ^e []
^e:
  llvm.indirectbr %p : !llvm.ptr, [^a, ^f, ^b(%i : i32), ^g]
^f:
  llvm.br ^b(%i : i32) {test.note}
^g:
  llvm.unreachable
}

llvm.func @memory(%i: i32, %n: i64, %p: !llvm.ptr) {
  %0 = llvm.alloca %i x f32 : (i32) -> !llvm.ptr
  %1 = llvm.alloca inalloca %n x !pair {alignment = 8} : (i64) -> !llvm.ptr
  %2 = llvm.alloca %n x i8 {alignment = 0} : (i64) -> !llvm.ptr
  %3 = llvm.load %p : !llvm.ptr -> i32
  %4 = llvm.load volatile %p atomic syncscope("agent") acquire invariant invariant_group dereferenceable<bytes = 4> {alignment = 8} : !llvm.ptr -> !llvm.ptr
  llvm.store %i, %p : i32, !llvm.ptr
  llvm.store volatile %i, %p atomic release invariant_group {alignment = 4} : i32, !llvm.ptr
  %5 = llvm.getelementptr %p[-1] : (!llvm.ptr) -> !llvm.ptr, i8
  %6 = llvm.getelementptr inbounds|nuw %p[%i, 1, %n] : (!llvm.ptr, i32, i64) -> !llvm.ptr, !nest
  %7 = llvm.getelementptr nusw %p[%n] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %8 = llvm.atomicrmw _xor %p, %i monotonic : !llvm.ptr, i32
  %9 = llvm.atomicrmw volatile usub_sat %p, %i syncscope("agent") acq_rel : !llvm.ptr, i32
  %10 = llvm.cmpxchg %p, %i, %3 seq_cst monotonic : !llvm.ptr, i32
  %11 = llvm.cmpxchg weak volatile %p, %0, %1 syncscope("agent") acquire acquire : !llvm.ptr, !llvm.ptr
  llvm.fence seq_cst
  llvm.fence syncscope("agent") release
  llvm.va_arg %p : (!llvm.ptr) -> i32
  llvm.return
}

llvm.func @aggregates(%s: !nest, %i: i32, %v: vector<4xf32>, %w: vector<[4]xf32>) {
  %0 = llvm.extractvalue %s[0] : !nest
  %1 = llvm.extractvalue %s[1] : !nest
  %2 = llvm.extractvalue %s[1, 0, 1] : !nest
  %3 = llvm.extractvalue %s[1, 0, 1, 1] : !nest
  %4 = llvm.extractvalue %s[2, 2] : !nest
  %5 = llvm.insertvalue %3, %2[1] : !llvm.struct<(i32, ptr<1>)>
  %6 = llvm.extractelement %v[%i : i32] : vector<4xf32>
  %7 = llvm.insertelement %6, %v[%i : i32] : vector<4xf32>
  %8 = llvm.shufflevector %v, %7 [0, -1, 7] : vector<4xf32>
  %9 = llvm.shufflevector %w, %w [0, 0] : vector<[4]xf32>
  llvm.return
}

llvm.func @arithmetic(%c: i1, %i: i32, %j: i32, %x: f32, %y: f32, %p: !llvm.ptr, %v: vector<4xf32>) {
  llvm.mlir.constant(1 : index) : i64
  llvm.mlir.constant(dense<1.0> : vector<2xf32>) : vector<2xf32>
  llvm.mlir.undef : !pair
  llvm.mlir.poison : i32
  llvm.mlir.none : !llvm.token
  llvm.add %i, %j : i32
  llvm.add %i, %j {overflowFlags = #llvm.overflow<nsw>} : i32
  llvm.sub %i, %j overflow<nsw> : i32
  llvm.mul %i, %j overflow<nsw, nuw> : i32
  llvm.shl %i, %j overflow<none> : i32
  llvm.udiv exact %i, %j : i32
  llvm.or disjoint %i, %j : i32
  llvm.sdiv %i, %j : i32
  llvm.lshr %i, %j : i32
  llvm.ashr %i, %j : i32
  llvm.or %i, %j : i32
  llvm.and %i, %j : i32
  llvm.xor %i, %j : i32
  llvm.urem %i, %j : i32
  llvm.srem %i, %j : i32
  llvm.fadd %x, %y : f32
  llvm.fsub %x, %y : f32
  llvm.fmul %x, %y : f32
  llvm.fdiv %x, %y : f32
  llvm.frem %x, %y {fastmathFlags = #llvm.fastmath<fast>} : f32
  llvm.fneg %x : f32
  llvm.freeze %p : !llvm.ptr
  llvm.icmp "uge" %i, %j : i32
  llvm.icmp "eq" %p, %p : !llvm.ptr
  llvm.fcmp "_true" %x, %y : f32
  llvm.fcmp "olt" %v, %v : vector<4xf32>
  llvm.select %c, %i, %j : i1, i32
  llvm.bitcast %i : i32 to f32
  llvm.addrspacecast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.ptrtoint %p : !llvm.ptr to i64
  llvm.inttoptr %i : i32 to !llvm.ptr
  llvm.inttoptr %i dereferenceable<bytes = 8, mayBeNull = true> : i32 to !llvm.ptr
  llvm.sext %i : i32 to i64
  llvm.zext nneg %i : i32 to i64
  llvm.trunc %i : i32 to i8
  llvm.trunc %i overflow<nuw> : i32 to i8
  llvm.sitofp %i : i32 to f32
  llvm.uitofp %i : i32 to f32
  llvm.fptosi %x : f32 to i32
  llvm.fptoui %x : f32 to i32
  llvm.fpext %x : f32 to f64
  llvm.fptrunc %x : f32 to f16
  llvm.return
}

llvm.func @math(%i: i32, %j: i32, %x: f32, %y: f32, %v: vector<4xf32>) {
  llvm.intr.fabs(%x) : (f32) -> f32
  llvm.intr.sqrt(%x) : (f32) -> f32
  llvm.intr.exp(%x) : (f32) -> f32
  llvm.intr.exp2(%x) : (f32) -> f32
  llvm.intr.exp10(%x) : (f32) -> f32
  llvm.intr.log(%x) : (f32) -> f32
  llvm.intr.log2(%x) : (f32) -> f32
  llvm.intr.log10(%x) : (f32) -> f32
  llvm.intr.sin(%x) : (f32) -> f32
  llvm.intr.cos(%x) : (f32) -> f32
  llvm.intr.tan(%x) : (f32) -> f32
  llvm.intr.asin(%x) : (f32) -> f32
  llvm.intr.acos(%x) : (f32) -> f32
  llvm.intr.atan(%x) : (f32) -> f32
  llvm.intr.sinh(%x) : (f32) -> f32
  llvm.intr.cosh(%x) : (f32) -> f32
  llvm.intr.tanh(%x) : (f32) -> f32
  llvm.intr.ceil(%x) : (f32) -> f32
  llvm.intr.floor(%x) : (f32) -> f32
  llvm.intr.trunc(%x) : (f32) -> f32
  llvm.intr.round(%x) : (f32) -> f32
  llvm.intr.roundeven(%x) : (f32) -> f32
  llvm.intr.rint(%x) : (f32) -> f32
  llvm.intr.nearbyint(%x) : (f32) -> f32
  llvm.intr.copysign(%x, %y) : (f32, f32) -> f32
  llvm.intr.pow(%x, %y) : (f32, f32) -> f32
  llvm.intr.atan2(%x, %y) : (f32, f32) -> f32
  llvm.intr.maxnum(%x, %y) : (f32, f32) -> f32
  llvm.intr.minnum(%x, %y) : (f32, f32) -> f32
  llvm.intr.maximum(%x, %y) : (f32, f32) -> f32
  llvm.intr.minimum(%x, %y) : (f32, f32) -> f32
  llvm.intr.fma(%x, %y, %x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32, f32, f32) -> f32
  llvm.intr.fmuladd(%x, %y, %x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32, f32, f32) -> f32
  llvm.intr.ldexp(%x, %i) : (f32, i32) -> f32
  llvm.intr.powi(%x, %i) : (f32, i32) -> f32
  llvm.intr.frexp(%x) : (f32) -> !llvm.struct<(f32, i32)>
  llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  llvm.intr.lround(%x) : (f32) -> i64
  llvm.intr.llround(%x) : (f32) -> i64
  llvm.intr.lrint(%x) : (f32) -> i64
  llvm.intr.llrint(%x) : (f32) -> i64
  llvm.intr.bitreverse(%i) : (i32) -> i32
  llvm.intr.bswap(%i) : (i32) -> i32
  llvm.intr.ctpop(%i) : (i32) -> i32
  llvm.intr.smax(%i, %j) : (i32, i32) -> i32
  llvm.intr.smin(%i, %j) : (i32, i32) -> i32
  llvm.intr.umax(%i, %j) : (i32, i32) -> i32
  llvm.intr.umin(%i, %j) : (i32, i32) -> i32
  llvm.intr.scmp(%i, %j) : (i32, i32) -> i32
  llvm.intr.ucmp(%i, %j) : (i32, i32) -> i32
  llvm.intr.sadd.sat(%i, %j) : (i32, i32) -> i32
  llvm.intr.uadd.sat(%i, %j) : (i32, i32) -> i32
  llvm.intr.ssub.sat(%i, %j) : (i32, i32) -> i32
  llvm.intr.usub.sat(%i, %j) : (i32, i32) -> i32
  llvm.intr.sshl.sat(%i, %j) : (i32, i32) -> i32
  llvm.intr.ushl.sat(%i, %j) : (i32, i32) -> i32
  llvm.intr.fshl(%i, %j, %i) : (i32, i32, i32) -> i32
  llvm.intr.fshr(%i, %j, %i) : (i32, i32, i32) -> i32
  llvm.intr.vector.reduce.fmax(%v) : (vector<4xf32>) -> f32
  llvm.intr.vector.reduce.fmin(%v) : (vector<4xf32>) -> f32
  llvm.intr.vector.reduce.fmaximum(%v) : (vector<4xf32>) -> f32
  llvm.intr.vector.reduce.fminimum(%v) : (vector<4xf32>) -> f32
  llvm.intr.experimental.constrained.fpext %x strict : f32 to f64
  llvm.intr.experimental.constrained.fptrunc %x dynamic ignore : f32 to f16
  llvm.intr.experimental.constrained.sitofp %i tonearestaway maytrap : i32 to f32
  llvm.intr.experimental.constrained.uitofp %i towardzero strict : i32 to f32
  llvm.return
}

llvm.func @hints(%c: i1, %i: i32, %j: i32, %p: !llvm.ptr, %q: !llvm.ptr<1>) {
  %0 = llvm.intr.stacksave : !llvm.ptr
  llvm.intr.stackrestore %p : !llvm.ptr
  llvm.intr.lifetime.start %p : !llvm.ptr
  llvm.intr.lifetime.end %p : !llvm.ptr
  llvm.intr.vastart %p : !llvm.ptr
  llvm.intr.vaend %p : !llvm.ptr
  llvm.intr.launder.invariant.group %p : !llvm.ptr
  llvm.intr.strip.invariant.group %p : !llvm.ptr
  llvm.intr.ssa.copy %p : !llvm.ptr
  llvm.intr.vacopy %p to %q : !llvm.ptr<1>, !llvm.ptr
  %1 = llvm.intr.invariant.start 4, %q : !llvm.ptr<1>
  llvm.intr.invariant.end %1, 4, %q : !llvm.ptr<1>
  llvm.intr.ptrmask %p, %i : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.intr.eh.typeid.for %p : (!llvm.ptr) -> i32
  llvm.intr.assume %c : i1
  llvm.intr.assume %c ["align"(%p, %i : !llvm.ptr, i32), "cold"()] : i1
  llvm.intr.expect %i, %j : i32
  llvm.intr.expect.with.probability %i, %j, 2.5e-01 : i32
  llvm.intr.dbg.value #variable = %i : i32
  llvm.intr.dbg.declare #variable #llvm.di_expression<[DW_OP_deref]> = %p : !llvm.ptr
  llvm.intr.dbg.label #label
  llvm.intr.dbg.label <scope = #routine, name = "m">
  llvm.intr.experimental.noalias.scope.decl #scope
  llvm.intr.trap
  llvm.intr.debugtrap
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  %id = llvm.intr.coro.id %i, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  llvm.intr.coro.begin %id, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.intr.coro.size : i64
  llvm.intr.coro.align : i32
  %saved = llvm.intr.coro.save %p : (!llvm.ptr) -> !llvm.token
  llvm.intr.coro.suspend %saved, %c : i8
  llvm.intr.coro.resume %p : !llvm.ptr
  llvm.intr.coro.promise %p, %i, %c : (!llvm.ptr, i32, i1) -> !llvm.ptr
  llvm.intr.coro.free %id, %p : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.intr.coro.end %p, %c, %id : (!llvm.ptr, i1, !llvm.token) -> i1
  llvm.return
}

llvm.func @vectors(%i: i32, %p: !llvm.ptr, %ps: vector<4x!llvm.ptr>, %w: vector<[4]xf32>) {
  %m = llvm.intr.get.active.lane.mask %i, %i : i32, i32 to vector<4xi1>
  llvm.intr.stepvector : vector<4xi32>
  %v = llvm.intr.masked.load %p, %m {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
  llvm.intr.masked.gather %ps, %m, %v {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %v, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter %v, %ps, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
  llvm.intr.vector.insert %v, %w[0] : vector<4xf32> into vector<[4]xf32>
  llvm.intr.vector.extract %w[4] : vector<4xf32> from vector<[4]xf32>
  llvm.intr.matrix.column.major.load %p, <stride = %i> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
  llvm.intr.matrix.column.major.store %v, %p, <stride = %i> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> to !llvm.ptr stride i32
  llvm.intr.matrix.multiply %v, %v {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.matrix.transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  llvm.return
}
