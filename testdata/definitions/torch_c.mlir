func.func @tensors(%x: tensor<2x?xf32>) {
  %0 = torch_c.from_builtin_tensor %x : tensor<2x?xf32> -> !torch.vtensor<[2,?],f32>
  %1 = torch_c.to_builtin_tensor %0 {note} : !torch.vtensor<[2,?],f32> -> tensor<2x?xf32>
  return
}

func.func @scalars(%flag: i1, %count: i64, %scale: f64) {
  %0 = torch_c.from_i1 %flag
  %1 = torch_c.to_i1 %0
  %2 = torch_c.from_i64 %count {note}
  %3 = torch_c.to_i64 %2
  %4 = torch_c.from_f64 %scale
  %5 = torch_c.to_f64 %4
  return
}

func.func @generators() {
  %seed = torch_c.get_next_seed : () -> i64
  %0 = torch_c.i64_to_generator %seed
  %1 = torch_c.generator_to_i64 %0
  return
}
