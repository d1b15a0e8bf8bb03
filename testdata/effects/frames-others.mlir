// In each function, the ops marked `this` are to be outlined.
func.func private @corners() -> !fir.array<4xi32>
func.func @case_saved_result(%p: !fir.ref<!fir.array<4xi32>>, %s: !fir.shape<1>) {
  %r = fir.call @corners() : () -> !fir.array<4xi32>
  fir.save_result %r to %p(%s) : !fir.array<4xi32>, !fir.ref<!fir.array<4xi32>>, !fir.shape<1> // this
  return
}
func.func @case_shape(%p: !fir.ref<!fir.array<?xi32>>, %n: index) {
  %s = fir.shape %n : (index) -> !fir.shape<1>
  %at = fir.array_coor %p(%s) %n : (!fir.ref<!fir.array<?xi32>>, !fir.shape<1>, index) -> !fir.ref<i32> // this
  return
}
func.func @case_box_as_argument(%b: !fir.box<i32>) {
  %p = fir.box_addr %b : (!fir.box<i32>) -> !fir.ref<i32> // this
  return
}
func.func @case_box_as_result(%p: !fir.ref<i32>) {
  %b = fir.embox %p : (!fir.ref<i32>) -> !fir.box<i32> // this
  %q = fir.box_addr %b : (!fir.box<i32>) -> !fir.ref<i32>
  return
}
func.func @case_temporary(%x: i32) {
  %t:3 = hlfir.associate %x : (i32) -> (!fir.ref<i32>, !fir.ref<i32>, i1) // this
  hlfir.end_associate %t#1, %t#2 : !fir.ref<i32>, i1
  return
}
lang.func @case_unknown_exit(%stop: i1) {
  "lang.if"(%stop) ({ // this
    "lang.leave"() : () -> ()
  }) : (i1) -> ()
  "lang.leave"() : () -> ()
}
lang.func @case_return_before_a_yield(%stop: i1) {
  "lang.if"(%stop) ({ // this
    "lang.return"() : () -> ()
    "lang.yield"() : () -> ()
  }) : (i1) -> ()
  "lang.return"() : () -> ()
}
func.func @case_region_that_ends_in_a_return(%t: tensor<4xf32>, %zero: tensor<f32>) {
  %sum = "graph.reduce"(%t, %zero) ({ // this
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    "graph.return"(%a) : (tensor<f32>) -> ()
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}
