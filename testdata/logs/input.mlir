#next = affine_map<(d0) -> (d0 + 1)>
module attributes {x.target = "cpu"} {
  func.func private @unused()
  func.func @sum(%a: i32, %i: index) -> (i32, index) {
    %x = arith.addi %a, %a : i32
    %y = arith.addi %a, %a : i32
    %z = arith.muli %x, %y : i32
    %j = affine.apply #next(%i)
    return %z, %j : i32, index
  }
  func.func @opaque(%t: tensor<2xf32>) -> tensor<2xf32> {
    %w = arith.constant dense_resource<blob> : tensor<2xf32>
    %u = "my.op"(%t, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %u : tensor<2xf32>
  }
}
{-#
  dialect_resources: {builtin: {blob: "0x040000000000803F00000040"}}
#-}
