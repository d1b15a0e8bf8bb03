tt.func @kernel(%p: !tt.ptr<f32>, %n: i32) {
  %id = tt.get_program_id x : i32
  %offset = arith.muli %id, %n : i32
  %q = tt.addptr %p, %offset : !tt.ptr<f32>, i32
  tt.return
}
util.func public @entry(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  util.return %y : f32
}
func.func @model(%t: tensor<2xf32>, %s: tensor<f32>) -> tensor<2xf32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %wide = stablehlo.broadcast_in_dim %s, dims = [] : (tensor<f32>) -> tensor<2xf32>
  %r = my.blend %t, %wide mode = fast : tensor<2xf32>
  return %r : tensor<2xf32>
}
