// Hidden bodies and terminators, successors, and operands out of text order.
func.func @f(%t: tensor<4xf32>, %s: tensor<f32>, %k: i32, %n: index) -> f32 {
  %r = linalg.reduce { arith.addf } ins(%t : tensor<4xf32>) outs(%s : tensor<f32>) dimensions = [0]
  %x = tensor.extract %r[] : tensor<f32>
  %y = scf.while (%a = %x) : (f32) -> f32 {
    %c = arith.cmpf olt, %a, %x : f32
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: f32):
    scf.for %i = %n to %n step %n {
    }
    scf.yield %b : f32
  }
  cf.switch %k : i32, [default: ^end(%x : f32), 1: ^end(%y : f32)]
^end(%z: f32):
  return %z : f32
}
