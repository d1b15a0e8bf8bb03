// In each function, %read is sliced.
func.func @case_torch(%v: !torch.vtensor) {
  %t = torch.copy.to_tensor %v : !torch.tensor
  %other = torch.copy.to_tensor %v : !torch.tensor
  %view = torch.aten.t %t : !torch.tensor -> !torch.tensor
  %0 = torch.aten.neg_ %view : !torch.tensor -> !torch.tensor
  %1 = torch.aten.exp_ %other : !torch.tensor -> !torch.tensor
  %read = torch.copy.to_vtensor %t : !torch.vtensor
  return
}
func.func @case_fir(%x: i32) {
  %slot = fir.alloca i32
  %i:2 = hlfir.declare %slot {uniq_name = "i"} : (!fir.ref<i32>) -> (!fir.ref<i32>, !fir.ref<i32>)
  %other = fir.alloca i32
  hlfir.assign %x to %i#0 : i32, !fir.ref<i32>
  fir.store %x to %other : !fir.ref<i32>
  %read = fir.load %slot : !fir.ref<i32>
  return
}
tt.func @case_triton(%p: !tt.ptr<f32>, %x: f32, %n: i32) {
  %q = tt.addptr %p, %n : !tt.ptr<f32>, i32
  tt.store %q, %x : !tt.ptr<f32>
  %read = tt.load %p : !tt.ptr<f32>
  tt.return
}
hw.module @case_graph(in %x : i8) {
  %wire = sv.wire : !hw.inout<i8>
  %read = sv.read_inout %wire : !hw.inout<i8>
  sv.assign %wire, %x : i8
}
