omp.private {type = private} @spare : f32
omp.private {type = private} @counter : i64
llvm.func @work(%shared: !llvm.ptr) {
  omp.parallel private(@counter %shared -> %own : !llvm.ptr) {
    omp.terminator
  }
  llvm.return
}
