// In each function, %first and %last can share a call only if one may pass the op between them.
#ring = dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>
#channel = #stablehlo.channel_handle<handle = 1, type = 1>
func.func private @callback(%t: tensor<f32>) -> tensor<f32>
func.func @case_stablehlo(%t: tensor<f32>) {
  %first = stablehlo.sine %t : tensor<f32>
  %between = stablehlo.sine %t : tensor<f32>
  %last = stablehlo.sine %t : tensor<f32>
  return
}
func.func @case_custom_calls(%t: tensor<f32>) {
  %first = stablehlo.custom_call @kernel(%t) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  %between = stablehlo.custom_call @kernel(%t) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  %last = stablehlo.custom_call @kernel(%t) {has_side_effect = false} : (tensor<f32>) -> tensor<f32>
  return
}
func.func @case_custom_calls_with_effects(%t: tensor<f32>) {
  %first = stablehlo.custom_call @kernel(%t) {has_side_effect = true} : (tensor<f32>) -> tensor<f32>
  %between = stablehlo.custom_call @kernel(%t) {has_side_effect = true} : (tensor<f32>) -> tensor<f32>
  %last = stablehlo.custom_call @kernel(%t) {has_side_effect = true} : (tensor<f32>) -> tensor<f32>
  return
}
func.func @case_generic_custom_calls(%t: tensor<f32>) {
  %first = "stablehlo.custom_call"(%t) <{call_target_name = "log", has_side_effect = true}> : (tensor<f32>) -> tensor<f32>
  %between = "stablehlo.custom_call"(%t) <{call_target_name = "log", has_side_effect = true}> : (tensor<f32>) -> tensor<f32>
  %last = "stablehlo.custom_call"(%t) <{call_target_name = "log", has_side_effect = true}> : (tensor<f32>) -> tensor<f32>
  return
}
func.func @case_custom_calls_of_functions(%t: tensor<f32>) {
  %first = stablehlo.custom_call @kernel(%t) {called_computations = [@callback]} : (tensor<f32>) -> tensor<f32>
  %between = stablehlo.custom_call @kernel(%t) {called_computations = [@callback]} : (tensor<f32>) -> tensor<f32>
  %last = stablehlo.custom_call @kernel(%t) {called_computations = [@callback]} : (tensor<f32>) -> tensor<f32>
  return
}
func.func @case_collectives(%t: tensor<f32>) {
  %first = "stablehlo.collective_permute"(%t) <{source_target_pairs = #ring}> : (tensor<f32>) -> tensor<f32>
  %between = "stablehlo.collective_permute"(%t) <{source_target_pairs = #ring}> : (tensor<f32>) -> tensor<f32>
  %last = "stablehlo.collective_permute"(%t) <{source_target_pairs = #ring}> : (tensor<f32>) -> tensor<f32>
  return
}
func.func @case_collectives_on_a_channel(%t: tensor<f32>) {
  %first = "stablehlo.collective_permute"(%t) <{channel_handle = #channel, source_target_pairs = #ring}> : (tensor<f32>) -> tensor<f32>
  %between = "stablehlo.collective_permute"(%t) <{channel_handle = #channel, source_target_pairs = #ring}> : (tensor<f32>) -> tensor<f32>
  %last = "stablehlo.collective_permute"(%t) <{channel_handle = #channel, source_target_pairs = #ring}> : (tensor<f32>) -> tensor<f32>
  return
}
func.func @case_random_numbers(%t: tensor<f32>, %n: tensor<0xi64>) {
  %first = stablehlo.rng %t, %t, %n, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<0xi64>) -> tensor<f32>
  %between = stablehlo.rng %t, %t, %n, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<0xi64>) -> tensor<f32>
  %last = stablehlo.rng %t, %t, %n, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<0xi64>) -> tensor<f32>
  return
}
tt.func @case_triton_loads(%p: !tt.ptr<f32>) {
  %first = tt.load %p : !tt.ptr<f32>
  %between = tt.load %p : !tt.ptr<f32>
  %last = tt.load %p : !tt.ptr<f32>
  tt.return
}
tt.func @case_triton_volatile_loads(%p: !tt.ptr<f32>) {
  %first = tt.load %p {isVolatile = true} : !tt.ptr<f32>
  %between = tt.load %p {isVolatile = true} : !tt.ptr<f32>
  %last = tt.load %p {isVolatile = true} : !tt.ptr<f32>
  tt.return
}
tt.func @case_pure_assembly(%x: i32) {
  %first = tt.elementwise_inline_asm "mov.u32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : i32 -> i32
  %between = tt.elementwise_inline_asm "mov.u32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : i32 -> i32
  %last = tt.elementwise_inline_asm "mov.u32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = true} %x : i32 -> i32
  tt.return
}
tt.func @case_impure_assembly(%x: i32) {
  %first = tt.elementwise_inline_asm "mov.u32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = false} %x : i32 -> i32
  %between = tt.elementwise_inline_asm "mov.u32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = false} %x : i32 -> i32
  %last = tt.elementwise_inline_asm "mov.u32 $0, $1;" {constraints = "=r,r", packed_element = 1 : i32, pure = false} %x : i32 -> i32
  tt.return
}
