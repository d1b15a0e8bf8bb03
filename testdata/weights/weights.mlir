// A model.
#bias = dense<[1, 2, 3, 4, 5, 6, 7, 8]> : tensor<8xi8>
#unused = affine_map<(d) -> (d)>
memref.global "private" constant @table : memref<4xf16> = dense<"0x003C004000420044"> loc(#loc1)
func.func private @ping() {
  func.call @pong() : () -> ()
  return
}
// Calls back.
func.func private @pong() {
  func.call @ping() : () -> ()
  return
}
func.func @main(%x: tensor<2xf32> loc("m.py":1:2)) -> tensor<2xf32> { // entry
  %w = arith.constant dense_resource<first> : tensor<2xf32> loc(#loc2)
  %v = arith.constant dense_resource<second> : tensor<2xf32> loc(#loc2)
  %b = arith.constant #bias
  %small = arith.constant dense<1.0> : tensor<2xf32>
  // The layer.
  %y = arith.mulf %x, %w {from = loc("a // b"), url = #my.link<a://b loc(c)>} : tensor<2xf32>
  return %y : tensor<2xf32> loc(fused["m.py":9:1, "x)"])
} loc(#loc1)
#loc1 = loc("m.py":1:1)
#loc2 = loc("weights"(#loc1))

{-#
  dialect_resources: {
    builtin: {
      first: "0x040000000000803F00000040",
      second: "0x040000000000404000008040"
    }
  }
#-}
