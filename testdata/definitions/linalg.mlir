!f1 = tensor<?xf32>
!f2 = tensor<?x?xf32>
!f3 = tensor<?x?x?xf32>
!f4 = tensor<?x?x?x?xf32>
!f6 = tensor<?x?x?x?x?x?xf32>
!half = f16
#same = affine_map<(i) -> (i)>
#iterators = ["parallel"]
#traits = {indexing_maps = [#same, #same], iterator_types = #iterators, doc = "a copy"}
#transposed = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>,
               affine_map<(m, n, k) -> (m, n)>]

func.func @generic(%f: !f1, %m: memref<?xindex>, %s: tensor<f32>) {
  %a = linalg.generic #traits ins(%f : !f1) outs(%f : !f1) attrs = {tag} {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x {tag} : f32
  } -> !f1
  linalg.generic {indexing_maps = [#same], iterator_types = ["parallel"]}
      outs(%m : memref<?xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  %b:2 = linalg.generic {indexing_maps = [affine_map<() -> ()>, affine_map<() -> ()>],
                         iterator_types = []} outs(%s, %s : tensor<f32>, tensor<f32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %y, %x : f32, f32
  } -> (tensor<f32>, tensor<f32>)
  return
}

func.func @destinations(%f: !f1, %g: !f2, %m: memref<?xi32>, %x: f32) {
  %a = linalg.map { arith.subf } ins(%f, %f : !f1, !f1) outs(%f : !f1)
  linalg.map { arith.addi }
      ins(%m, %m : memref<?xi32>, memref<?xi32>) outs(%m : memref<?xi32>) {tag}
  %b = linalg.map outs(%f : !f1) (%out: f32) {
    linalg.yield %x : f32
  }
  %c = linalg.reduce { arith.subf } ins(%g : !f2) outs(%f : !f1) dimensions = [1]
  %d:2 = linalg.reduce ins(%g, %g : !f2, !f2) outs(%f, %f : !f1, !f1) dimensions = [0] {tag}
      (%p: f32, %q: f32, %r: f32, %s: f32) {
    linalg.yield %p, %s : f32, f32
  }
  %e = linalg.transpose ins(%g : !f2) outs(%g : !f2) permutation = [1, 0] {tag}
  %h = linalg.broadcast ins(%f : !f1) outs(%g : !f2) dimensions = [0]
  linalg.broadcast ins(%m : memref<?xi32>) outs(%m : memref<?xi32>) dimensions = []
  return
}

func.func @bodiless(%g: !f2, %p: tensor<?x?x4x?xf32>, %q: !f4, %w: !f6, %x: f32, %n: index) {
  %a = linalg.pack %g padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [4, %n] into %p : !f2 -> tensor<?x?x4x?xf32>
  %b = linalg.pack %g inner_dims_pos = [] inner_tiles = [] into %g {tag} : !f2 -> !f2
  %c = linalg.unpack %p outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %n]
      into %g : tensor<?x?x4x?xf32> -> !f2
  %d = linalg.softmax {tag} dimension(1) ins(%g : !f2) outs(%g : !f2) -> !f2
  %k, %t = "test.filters"() : () -> (tensor<2x3x3x5xf32>, tensor<6x6x5x2xf32>)
  %e = linalg.winograd_filter_transform fmr(F_4_3) ins(%k : tensor<2x3x3x5xf32>)
      outs(%t : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %f = linalg.winograd_input_transform fmr(F_2_3) ins(%q : !f4) outs(%w : !f6) -> !f6
  %h = linalg.winograd_output_transform fmr(F_2_5) ins(%w : !f6) outs(%q : !f4) -> !f4
  return
}

func.func @casts(%b: memref<?xi8>, %i: memref<?xi32>, %n: memref<?xindex>, %h: memref<?x!half>,
                 %d: memref<?xf64>, %c: memref<?xcomplex<f32>>, %z: memref<?xcomplex<f64>>) {
  linalg.copy ins(%i : memref<?xi32>) outs(%b : memref<?xi8>)
  linalg.copy ins(%n : memref<?xindex>) outs(%i : memref<?xi32>)
  linalg.copy ins(%n : memref<?xindex>) outs(%n : memref<?xindex>)
  linalg.copy ins(%h : memref<?x!half>) outs(%d : memref<?xf64>)
  linalg.copy ins(%d : memref<?xf64>) outs(%h : memref<?x!half>) {tag}
  linalg.copy ins(%d : memref<?xf64>) outs(%i : memref<?xi32>)
  linalg.copy ins(%i : memref<?xi32>) outs(%d : memref<?xf64>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>}
      ins(%d : memref<?xf64>) outs(%i : memref<?xi32>)
  linalg.copy ins(%i : memref<?xi32>) outs(%c : memref<?xcomplex<f32>>)
      {cast = #linalg.type_fn<cast_unsigned>}
  linalg.copy ins(%d : memref<?xf64>) outs(%c : memref<?xcomplex<f32>>)
  linalg.copy ins(%c : memref<?xcomplex<f32>>) outs(%z : memref<?xcomplex<f64>>)
  linalg.copy ins(%c : memref<?xcomplex<f32>>) outs(%c : memref<?xcomplex<f32>>)
  return
}

!bits = memref<?xi1>
!ints = memref<?xi32>
!waves = memref<?xcomplex<f32>>

func.func @element_kinds(%b: !bits, %i: !ints, %c: !waves, %n: memref<?xindex>) {
  linalg.add ins(%b, %b : !bits, !bits) outs(%b : !bits)
  linalg.mul ins(%b, %b : !bits, !bits) outs(%b : !bits)
  linalg.div ins(%i, %i : !ints, !ints) outs(%i : !ints)
  linalg.div_unsigned ins(%i, %i : !ints, !ints) outs(%i : !ints)
  linalg.add ins(%c, %c : !waves, !waves) outs(%c : !waves)
  linalg.sub ins(%c, %c : !waves, !waves) outs(%c : !waves)
  linalg.mul ins(%c, %c : !waves, !waves) outs(%c : !waves)
  linalg.div ins(%c, %c : !waves, !waves) outs(%c : !waves)
  linalg.elementwise kind = #linalg.elementwise_kind<select>
      ins(%b, %i, %i : !bits, !ints, !ints) outs(%i : !ints)
  linalg.elementwise kind = #linalg.elementwise_kind<min_unsigned>
      indexing_maps = [#same, #same, #same] {tag} ins(%i, %i : !ints, !ints) outs(%i : !ints)
  return
}

func.func @fills(%g: !f2, %m: memref<vector<2xf32>>, %v: vector<2xf32>, %d: f64, %seed: i32) {
  linalg.fill ins(%v : vector<2xf32>) outs(%m : memref<vector<2xf32>>)
  %a = linalg.fill_rng_2d ins(%d, %d, %seed : f64, f64, i32) outs(%g : !f2) -> !f2
  %b = linalg.elementwise kind = #linalg.elementwise_kind<square>
      ins(%g : !f2) outs(%g : !f2) -> !f2
  return
}

!bytes2 = tensor<?x?xi8>
!bytes3 = tensor<?x?x?xi8>

func.func @contractions(%g: !f2, %h: !f3, %b: !bytes2, %c: !bytes3) {
  %0 = linalg.matmul ins(%g, %g : !f2, !f2) outs(%g : !f2) -> !f2
  %1 = linalg.matmul indexing_maps = #transposed {cast = #linalg.type_fn<cast_unsigned>}
      ins(%b, %g : !bytes2, !f2) outs(%g : !f2) -> (!f2)
  %2 = linalg.contract indexing_maps = #transposed ins(%g, %b : !f2, !bytes2) outs(%g : !f2)
      {cast = #linalg.type_fn<cast_unsigned>} -> !f2
  %3 = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%c, %h : !bytes3, !f3) outs(%h : !f3) -> !f3
  %4 = linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%c, %h : !bytes3, !f3) outs(%g : !f2) -> !f2
  return
}

func.func @elementwise(%f: !f1, %c: tensor<?xi1>) {
  linalg.abs ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.ceil ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.erf ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.exp ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.floor ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.log ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.negf ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.reciprocal ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.round ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.rsqrt ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.sqrt ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.square ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.tanh ins(%f : !f1) outs(%f : !f1) -> !f1
  linalg.add ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.sub ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.mul ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.div ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.max ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.min ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.powf ins(%f, %f : !f1, !f1) outs(%f : !f1) -> !f1
  linalg.select ins(%c, %f, %f : tensor<?xi1>, !f1, !f1) outs(%f : !f1) -> !f1
  return
}

!in1 = memref<?xi8>
!in2 = memref<?x?xi8>
!in3 = memref<?x?x?xi8>
!in4 = memref<?x?x?x?xi8>
!in5 = memref<?x?x?x?x?xi8>
!out0 = memref<i32>
!out1 = memref<?xi32>
!out2 = memref<?x?xi32>
!out3 = memref<?x?x?xi32>
!out4 = memref<?x?x?x?xi32>
!out5 = memref<?x?x?x?x?xi32>
!out6 = memref<?x?x?x?x?x?xi32>

func.func @fixed_maps(%zero: i16, %in1: !in1, %in2: !in2, %in3: !in3, %in4: !in4, %in5: !in5,
    %out0: !out0, %out1: !out1, %out2: !out2, %out3: !out3, %out4: !out4, %out5: !out5,
    %out6: !out6) {
  linalg.batch_matvec
      ins(%in3, %in2 : !in3, !in2) outs(%out2 : !out2)
  linalg.batch_mmt4d
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.batch_vecmat
      ins(%in2, %in3 : !in2, !in3) outs(%out2 : !out2)
  linalg.dot
      ins(%in1, %in1 : !in1, !in1) outs(%out0 : !out0)
  linalg.matvec
      ins(%in2, %in1 : !in2, !in1) outs(%out1 : !out1)
  linalg.vecmat
      ins(%in1, %in2 : !in1, !in2) outs(%out1 : !out1)
  linalg.mmt4d
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.quantized_matmul
      ins(%in2, %in2, %zero, %zero : !in2, !in2, i16, i16) outs(%out2 : !out2)
  linalg.quantized_batch_matmul
      ins(%in3, %in3, %zero, %zero : !in3, !in3, i16, i16) outs(%out3 : !out3)
  linalg.conv_1d
      ins(%in1, %in1 : !in1, !in1) outs(%out1 : !out1)
  linalg.conv_2d
      ins(%in2, %in2 : !in2, !in2) outs(%out2 : !out2)
  linalg.conv_3d
      ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.conv_1d_ncw_fcw
      {strides = dense<3> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.conv_1d_nwc_wcf
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in3 : !in3, !in3) outs(%out3 : !out3)
  linalg.conv_2d_nchw_fchw
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.conv_2d_nchw_fchw_q
      ins(%in4, %in4, %zero, %zero : !in4, !in4, i16, i16) outs(%out4 : !out4)
  linalg.conv_2d_ngchw_fgchw
      {strides = dense<3> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_2d_ngchw_gfchw
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_2d_ngchw_gfchw_q
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5, %zero, %zero : !in5, !in5, i16, i16) outs(%out5 : !out5)
  linalg.conv_2d_nhwc_fhwc
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.conv_2d_nhwc_fhwc_q
      {strides = dense<3> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4, %zero, %zero : !in4, !in4, i16, i16) outs(%out4 : !out4)
  linalg.conv_2d_nhwc_hwcf
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out4 : !out4)
  linalg.conv_2d_nhwc_hwcf_q
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4, %zero, %zero : !in4, !in4, i16, i16) outs(%out4 : !out4)
  linalg.conv_2d_nhwgc_gfhwc
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_2d_nhwgc_gfhwc_q
      {strides = dense<3> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in5, %in5, %zero, %zero : !in5, !in5, i16, i16) outs(%out5 : !out5)
  linalg.conv_3d_ncdhw_fcdhw
      {strides = dense<[2, 1, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_3d_ndhwc_dhwcf
      {strides = dense<[2, 1, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out5 : !out5)
  linalg.conv_3d_ndhwc_dhwcf_q
      ins(%in5, %in5, %zero, %zero : !in5, !in5, i16, i16) outs(%out5 : !out5)
  linalg.depthwise_conv_1d_ncw_cw
      {strides = dense<3> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in2 : !in3, !in2) outs(%out3 : !out3)
  linalg.depthwise_conv_1d_nwc_wc
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in2 : !in3, !in2) outs(%out3 : !out3)
  linalg.depthwise_conv_1d_nwc_wcm
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in3 : !in3, !in3) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nchw_chw
      ins(%in4, %in3 : !in4, !in3) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nhwc_hwc
      {strides = dense<3> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in3 : !in4, !in3) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nhwc_hwc_q
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in3, %zero, %zero : !in4, !in3, i16, i16) outs(%out4 : !out4)
  linalg.depthwise_conv_2d_nhwc_hwcm
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in4 : !in4, !in4) outs(%out5 : !out5)
  linalg.depthwise_conv_2d_nhwc_hwcm_q
      ins(%in4, %in4, %zero, %zero : !in4, !in4, i16, i16) outs(%out5 : !out5)
  linalg.depthwise_conv_3d_ncdhw_cdhw
      {strides = dense<3> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in4 : !in5, !in4) outs(%out5 : !out5)
  linalg.depthwise_conv_3d_ndhwc_dhwc
      {strides = dense<[2, 1, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in4 : !in5, !in4) outs(%out5 : !out5)
  linalg.depthwise_conv_3d_ndhwc_dhwcm
      {strides = dense<[2, 1, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in5 : !in5, !in5) outs(%out6 : !out6)
  linalg.pooling_nchw_max
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nchw_sum
      {strides = dense<3> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_ncw_max
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_ncw_sum
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_ndhwc_max
      ins(%in5, %in3 : !in5, !in3) outs(%out5 : !out5)
  linalg.pooling_ndhwc_min
      {strides = dense<3> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in3 : !in5, !in3) outs(%out5 : !out5)
  linalg.pooling_ndhwc_sum
      {strides = dense<[2, 1, 4]> : tensor<3xi64>, dilations = dense<[5, 6, 1]> : tensor<3xi64>}
      ins(%in5, %in3 : !in5, !in3) outs(%out5 : !out5)
  linalg.pooling_nhwc_max
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_max_unsigned
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_min
      {strides = dense<3> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_min_unsigned
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nhwc_sum
      {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[5, 6]> : tensor<2xi64>}
      ins(%in4, %in2 : !in4, !in2) outs(%out4 : !out4)
  linalg.pooling_nwc_max
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_max_unsigned
      {strides = dense<3> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_min
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_min_unsigned
      {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[5]> : tensor<1xi64>}
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  linalg.pooling_nwc_sum
      ins(%in3, %in1 : !in3, !in1) outs(%out3 : !out3)
  return
}
