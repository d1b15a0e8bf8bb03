func.func @f(%n: i32, %m: memref<1x1x1xf32>) {
  %scalar = arith.constant 0.5 : f32
  %floats = arith.constant dense<0.5> : tensor<2xf32>
  %flag = arith.constant true
  %less = arith.cmpi slt, %n, %n : i32
  %half = arith.divsi %n, %n exact : i32
  %x = arith.sitofp %n : i32 to f32
  %sum = arith.addf %x, %x fastmath<fast> : f32
  linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%m, %m : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%m : memref<1x1x1xf32>)
  linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>} ins(%m, %m : memref<1x1x1xf32>, memref<1x1x1xf32>) outs(%m : memref<1x1x1xf32>)
  return
}
