func.func @jax(%x: tensor<4xf32>, %h: tensor<4xbf16>, %i: tensor<i64>) -> tensor<f32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %w = stablehlo.convert %h : (tensor<4xbf16>) -> tensor<4xf32>
  %p = stablehlo.multiply %x, %w : tensor<4xf32>
  %n:3 = "stablehlo.batch_norm_training"(%p, %x, %x) <{epsilon = 1.0e-05 : f32, feature_index = 0 : i64}> : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
  %c = stablehlo.iota dim = 0 : tensor<4xi64>
  %s = stablehlo.reduce(%n#0 init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return %s : tensor<f32>
}
func.func @torch(%n: !torch.vtensor<[2],si64>, %sizes: !torch.list<int>) -> !torch.vtensor<[2],f32> {
  %w = torch.vtensor.literal(dense<"0x0000803F00000040"> : tensor<2xf32>) : !torch.vtensor<[2],f32>
  %int6 = torch.constant.int 6
  %false = torch.constant.bool false
  %none = torch.constant.none
  %x = torch.aten.to.dtype %n, %int6, %false, %false, %none : !torch.vtensor<[2],si64>, !torch.int, !torch.bool, !torch.bool, !torch.none -> !torch.vtensor<[2],f32>
  %o = torch.aten.ones %sizes, %none, %none, %none, %none : !torch.list<int>, !torch.none, !torch.none, !torch.none, !torch.none -> !torch.vtensor<[2],f32>
  %y = torch.aten.add.Tensor %x, %w, %int6 : !torch.vtensor<[2],f32>, !torch.vtensor<[2],f32>, !torch.int -> !torch.vtensor<[2],f32>
  return %y : !torch.vtensor<[2],f32>
}
tt.func @triton(%p: !tt.ptr<f32> {tt.divisibility = 16 : i32}) {
  %r = tt.make_range {end = 4 : i32, start = 0 : i32} : tensor<4xi32>
  %s = tt.splat %p : !tt.ptr<f32> -> tensor<4x!tt.ptr<f32>>
  %a = tt.addptr %s, %r : tensor<4x!tt.ptr<f32>>, tensor<4xi32>
  %v = tt.load %a : tensor<4x!tt.ptr<f32>>
  tt.store %a, %v : tensor<4x!tt.ptr<f32>>
  tt.return
}
fir.global internal @scale constant : f32 {
  %c = arith.constant 2.5 : f32
  fir.has_value %c : f32
}
func.func @fortran(%out: !fir.ref<f64>) {
  %a = fir.address_of(@scale) : !fir.ref<f32>
  %v = fir.load %a : !fir.ref<f32>
  %d = fir.convert %v : (f32) -> f64
  fir.store %d to %out : !fir.ref<f64>
  return
}
hw.module @Step(in %a: i8, out o: i8) {
  %c = hw.constant 200 : i8
  %s = comb.add %a, %c : i8
  hw.output %s : i8
}
hw.module @Top(in %a: i8, out o: i8) {
  %o = hw.instance "step" @Step(a: %a: i8) -> (o: i8)
  hw.output %o : i8
}
hw.module @Halves(in %a: i8, out o: i4) {
  %high = comb.extract %a from 4 : (i8) -> i4
  hw.output %high : i4
}
