#third = dense_resource<aliased> : tensor<2xf32>
func.func @f() {
  %a = arith.constant dense_resource<own> : tensor<2xf32>
  %b = arith.constant dense_resource<"shared blob"> : tensor<2xf32>
  %c = arith.constant #third
  return
}
func.func @g() {
  %b = arith.constant dense_resource<"shared blob"> : tensor<2xf32>
  return
}
{-#
  dialect_resources: {
    builtin: {
      own: "0x400000000000803F00000040",
      "shared blob": "0x040000000000404000008040",
      aliased: "0x040000000000A0400000C040"
    }
  }
#-}
