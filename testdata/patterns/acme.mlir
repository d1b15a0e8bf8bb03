acme.kernel @k(%x: tensor<2x8xf32>, %y: tensor<2x8xf32>, %p: !acme.port) {
  %m = acme.mul %x, %y : tensor<2x8xf32>
  %fused = acme.add %m,
                    %x : tensor<2x8xf32>
  %swapped = acme.add %x, %m : tensor<2x8xf32>
  %pair:2 = acme.split %fused {axis = 1 : i64, mode = "a;b=>c", fast} : tensor<2x4xf32>, tensor<2x4xf32>
  %got = acme.receive %p : tensor<2x8xf32>
  acme.send %p, [%pair#1, %pair#0, %swapped]
  %late = acme.neg %got : tensor<2x8xf32>
  acme.send %p, []
  acme.trace "done"
}
