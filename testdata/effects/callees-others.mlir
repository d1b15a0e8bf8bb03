// In each function, the op marked `this` is to be inlined.
tt.func private @device() attributes {noinline = true} {
  tt.return
}
tt.func private @helper() attributes {noinline = false} {
  tt.return
}
tt.func @case_triton_noinline() {
  tt.call @device() : () -> () // this
  tt.return
}
tt.func @case_triton() {
  tt.call @helper() : () -> () // this
  tt.return
}
util.func private @never() attributes {inlining_policy = #util.inline.never} {
  util.return
}
util.func @case_iree_policy() {
  util.call @never() : () -> () // this
  util.return
}
func.func private @origin() -> !fir.type<point{x:f32}> {
  %p = fir.zero_bits !fir.type<point{x:f32}>
  return %p : !fir.type<point{x:f32}>
}
func.func @case_saved_result(%p: !fir.ref<!fir.type<point{x:f32}>>) {
  %r = fir.call @origin() : () -> !fir.type<point{x:f32}> // this
  fir.save_result %r to %p : !fir.type<point{x:f32}>, !fir.ref<!fir.type<point{x:f32}>>
  return
}
func.func private @same(%t: tensor<f32>) -> tensor<f32> {
  return %t : tensor<f32>
}
func.func @case_namesake_of_a_custom_call(%t: tensor<f32>) {
  %r = mhlo.custom_call @same(%t) : (tensor<f32>) -> tensor<f32> // this
  return
}
spirv.func @leaves(%stop: i1) "None" {
  spirv.mlir.selection {
    spirv.BranchConditional %stop, ^leave, ^merge
  ^leave:
    spirv.Return
  ^merge:
    spirv.mlir.merge
  }
  spirv.Return
}
spirv.func @case_return_in_a_region(%stop: i1) "None" {
  spirv.FunctionCall @leaves(%stop) : (i1) -> () // this
  spirv.Return
}
func.func private @unknown_exits(%stop: i1) {
  "lang.if"(%stop) ({
    "lang.return"() : () -> ()
  }) : (i1) -> ()
  "lang.return"() : () -> ()
}
func.func @case_unknown_return_in_a_region(%stop: i1) {
  func.call @unknown_exits(%stop) : (i1) -> () // this
  return
}
transform.named_sequence @may_fail(%op: !transform.any_op {transform.readonly}) {
  transform.yield
}
transform.named_sequence @case_suppressed_failure(%op: !transform.any_op {transform.readonly}) {
  transform.include @may_fail failures(suppress) (%op) : (!transform.any_op) -> () // this
  transform.yield
}
