!vector = tensor<4xf32>
#scale = dense<2.0> : tensor<4xf32>

func.func private @step(%x: !vector {my.hint}, %n: i32, %bias: f32) -> !vector {
  // Scale first.
  %two = arith.constant #scale
  %y = arith.mulf %x, %two : !vector // doubled
  %b = tensor.splat %bias : !vector
  %z = arith.addf %y, %b {note = "sum"} : !vector
  return %z : !vector
}

func.func @main(%v: !vector, %f: f32) -> !vector {
  %three = arith.constant 3 : i32
  %r = call @step(%v, %three, %f) : (!vector, i32, f32) -> !vector // once
  %s = call @step(%r, %three, %f) : (!vector, i32, f32) -> !vector
  return %s : !vector
}
