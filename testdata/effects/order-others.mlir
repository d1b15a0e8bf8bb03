// In each function, %first and %last can share a call only if one may pass the op between them.
!value = !torch.vtensor<[4],f32>
func.func @case_torch_values(%t: !value) {
  %first = torch.aten.relu %t : !value -> !value
  %between = torch.aten.relu %t : !value -> !value
  %last = torch.aten.relu %t : !value -> !value
  return
}
func.func @case_torch_in_place(%t: !torch.tensor) {
  %first = torch.aten.relu %t : !torch.tensor -> !torch.tensor
  %between = torch.aten.zero_ %t : !torch.tensor -> !torch.tensor
  %last = torch.aten.relu %t : !torch.tensor -> !torch.tensor
  return
}
func.func @case_torch_out_variant(%t: !torch.tensor, %n: !torch.int) {
  %first = torch.aten.relu %t : !torch.tensor -> !torch.tensor
  %between = torch.aten.arange.start_out %n, %n, %n, %t : !torch.int, !torch.int, !torch.int, !torch.tensor -> !torch.tensor
  %last = torch.aten.relu %t : !torch.tensor -> !torch.tensor
  return
}
func.func @case_torch_random(%t: !value, %no: !torch.none) {
  %first = torch.aten.bernoulli %t, %no : !value, !torch.none -> !value
  %between = torch.aten.bernoulli %t, %no : !value, !torch.none -> !value
  %last = torch.aten.bernoulli %t, %no : !value, !torch.none -> !value
  return
}
func.func @case_torch_fixed_list(%t: !value, %n: !torch.int, %ok: !torch.bool) {
  %sizes = torch.prim.ListConstruct %n : (!torch.int) -> !torch.list<int>
  %first = torch.aten.view %t, %sizes : !value, !torch.list<int> -> !value
  torch.runtime.assert %ok, "size"
  %last = torch.aten.view %t, %sizes : !value, !torch.list<int> -> !value
  return
}
func.func @case_torch_growing_list(%t: !value, %n: !torch.int) {
  %sizes = torch.prim.ListConstruct %n : (!torch.int) -> !torch.list<int>
  %first = torch.aten.view %t, %sizes : !value, !torch.list<int> -> !value
  %between = torch.aten.append.t %sizes, %n : !torch.list<int>, !torch.int -> !torch.list<int>
  %last = torch.aten.view %t, %sizes : !value, !torch.list<int> -> !value
  return
}
func.func @case_onnx_nodes(%t: !value) {
  %first = torch.operator "onnx.Relu"(%t) : (!value) -> !value
  %between = torch.operator "onnx.Relu"(%t) : (!value) -> !value
  %last = torch.operator "onnx.Relu"(%t) : (!value) -> !value
  return
}
func.func @case_onnx_random_nodes(%t: !value) {
  %first = torch.operator "onnx.RandomNormalLike"(%t) : (!value) -> !value
  %between = torch.operator "onnx.RandomNormalLike"(%t) : (!value) -> !value
  %last = torch.operator "onnx.RandomNormalLike"(%t) : (!value) -> !value
  return
}
func.func @case_fir_loads(%p: !fir.ref<i32>) {
  %first = fir.load %p : !fir.ref<i32>
  %between = fir.load %p : !fir.ref<i32>
  %last = fir.load %p : !fir.ref<i32>
  return
}
func.func @case_fir_loads_around_store(%p: !fir.ref<i32>, %x: i32) {
  %first = fir.load %p : !fir.ref<i32>
  fir.store %x to %p : !fir.ref<i32>
  %last = fir.load %p : !fir.ref<i32>
  return
}
func.func @case_fir_volatile_loads(%p: !fir.ref<i32, volatile>) {
  %first = "fir.load"(%p) : (!fir.ref<i32, volatile>) -> i32
  %between = "fir.load"(%p) : (!fir.ref<i32, volatile>) -> i32
  %last = "fir.load"(%p) : (!fir.ref<i32, volatile>) -> i32
  return
}
func.func @case_circuits(%x: i8) {
  %first = comb.xor %x, %x : i8
  %between = comb.xor %x, %x : i8
  %last = comb.xor %x, %x : i8
  return
}
