!rows = tensor<96x640xf32>
func.func @main(%x: !rows, %spare: i32) -> tensor<32x640xf32> {
  %top = tensor.extract_slice %x[0, 0] [32, 640] [1, 1] : !rows to tensor<32x640xf32>
  %same = math.absf %top : tensor<32x640xf32>
  %e = math.exp %same : tensor<32x640xf32>
  return %e : tensor<32x640xf32>
}
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse, convert-elementwise-to-linalg), canonicalize{ max-iterations=3 top-down=true}, func.func(sccp), symbol-dce)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
