!f = tensor<4x8xf32>
!i = tensor<4x8xi32>
!b = tensor<4x8xi1>
!zero = tensor<1xf32>
!image = tensor<1x8x8x2xf32>
!pair = !tosa.shape<2>

func.func @unary(%f: !f, %i: !i, %b: !b, %zero: !zero) {
  %0 = tosa.abs %f : (tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = tosa.bitwise_not %i {note = "kept", flag} : (!i) -> !i
  %2 = tosa.ceil %f : (!f) -> !f
  %3 = tosa.clz %i : (!i) -> !i
  %4 = tosa.cos %f : (!f) -> !f
  %5 = tosa.erf %f : (!f) -> !f
  %6 = tosa.exp %f : (!f) -> !f
  %7 = tosa.floor %f : (!f) -> !f
  %8 = tosa.log %f : (!f) -> !f
  %9 = tosa.logical_not %b : (!b) -> !b
  %10 = tosa.negate %f, %zero, %zero : (!f, !zero, !zero) -> !f
  %11 = tosa.reciprocal %f : (!f) -> !f
  %12 = tosa.rsqrt %f : (!f) -> !f
  %13 = tosa.sigmoid %f : (!f) -> !f
  %14 = tosa.sin %f : (!f) -> !f
  %15 = tosa.tanh %f : (!f) -> !f
  %16 = tosa.cast %f : (!f) -> !i
  %17 = tosa.identity %f : (!f) -> !f
  %18 = tosa.clamp %f {min_val = 0.0 : f32, max_val = 6.0 : f32} : (!f) -> !f
  %19 = tosa.clamp %f {max_val = 1.0 : f32, nan_mode = IGNORE, min_val = -1.0 : f32} : (!f) -> !f
  return
}

func.func @binary(%f: !f, %g: !f, %i: !i, %j: !i, %b: !b, %c: !b, %shift: tensor<1xi8>) {
  %0 = tosa.add %f, %g : (!f, !f) -> !f
  %1 = tosa.sub %f, %g : (!f, !f) -> !f
  %2 = tosa.mul %i, %j, %shift : (!i, !i, tensor<1xi8>) -> !i
  %3 = tosa.intdiv %i, %j : (!i, !i) -> !i
  %4 = tosa.pow %f, %g : (!f, !f) -> !f
  %5 = tosa.arithmetic_right_shift %i, %j {round = true} : (!i, !i) -> !i
  %6 = tosa.bitwise_and %i, %j : (!i, !i) -> !i
  %7 = tosa.bitwise_or %i, %j : (!i, !i) -> !i
  %8 = tosa.bitwise_xor %i, %j : (!i, !i) -> !i
  %9 = tosa.equal %f, %g : (!f, !f) -> !b
  %10 = tosa.greater %f, %g : (!f, !f) -> !b
  %11 = tosa.greater_equal %f, %g : (!f, !f) -> !b
  %12 = tosa.logical_and %b, %c : (!b, !b) -> !b
  %13 = tosa.logical_or %b, %c : (!b, !b) -> !b
  %14 = tosa.logical_xor %b, %c : (!b, !b) -> !b
  %15 = tosa.logical_left_shift %i, %j : (!i, !i) -> !i
  %16 = tosa.logical_right_shift %i, %j : (!i, !i) -> !i
  %17 = tosa.maximum %f, %g : (!f, !f) -> !f
  %18 = tosa.maximum %f, %g {nan_mode = IGNORE} : (!f, !f) -> !f
  %19 = tosa.minimum %f, %g {nan_mode = #tosa.nan_mode<IGNORE>, note = 1} : (!f, !f) -> !f
  %20 = tosa.select %b, %f, %g : (!b, !f, !f) -> !f
  %21:2 = tosa.custom %f, %i {domain_name = "d", implementation_attrs = "", operator_name = "swap"} : (!f, !i) -> (!i, !f)
  return
}

func.func @reductions(%f: !f, %b: !b) {
  %0 = tosa.reduce_all %b {axis = 0 : i32} : (!b) -> tensor<1x8xi1>
  %1 = tosa.reduce_any %b {axis = 1 : i32} : (!b) -> tensor<4x1xi1>
  %2 = tosa.reduce_product %f {axis = 0 : i32} : (!f) -> tensor<1x8xf32>
  %3 = tosa.reduce_sum %f {axis = 0 : i32} : (!f) -> tensor<1x8xf32>
  %4 = tosa.reduce_max %f {axis = 0 : i32} : (!f) -> tensor<1x8xf32>
  %5 = tosa.reduce_min %f {axis = 1 : i32, nan_mode = IGNORE} : (!f) -> tensor<4x1xf32>
  %6 = tosa.argmax %f {nan_mode = PROPAGATE, axis = 1 : i32} : (!f) -> tensor<4xi32>
  return
}

func.func @windows(%x: !image, %w: tensor<2x1x1x2xf32>, %depthwise: tensor<1x1x2x1xf32>, %bias: tensor<2xf32>,
                   %volume: tensor<1x4x4x4x2xf32>, %cube: tensor<2x1x1x1x2xf32>, %zero: !zero) {
  %0 = tosa.avg_pool2d %x, %zero, %zero {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (!image, !zero, !zero) -> tensor<1x4x4x2xf32>
  %1 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (!image) -> tensor<1x4x4x2xf32>
  %2 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, nan_mode = IGNORE, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!image) -> tensor<1x7x7x2xf32>
  %3 = tosa.conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, local_bound = true, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!image, tensor<2x1x1x2xf32>, tensor<2xf32>, !zero, !zero) -> !image
  %4 = tosa.conv3d %volume, %cube, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x4x4x2xf32>, tensor<2x1x1x1x2xf32>, tensor<2xf32>, !zero, !zero) -> tensor<1x4x4x4x2xf32>
  %5 = tosa.depthwise_conv2d %x, %depthwise, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!image, tensor<1x1x2x1xf32>, tensor<2xf32>, !zero, !zero) -> !image
  %6 = tosa.transpose_conv2d %x, %w, %bias, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (!image, tensor<2x1x1x2xf32>, tensor<2xf32>, !zero, !zero) -> !image
  %scale = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !pair
  %7 = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (!image, !tosa.shape<4>, !pair, !pair) -> !image
  return
}

func.func @batches(%x: tensor<1x8x8xf32>, %y: tensor<1x8x8xf32>, %rows: tensor<1x8xi32>, %zero: !zero) {
  %0 = tosa.matmul %x, %y, %zero, %zero : (tensor<1x8x8xf32>, tensor<1x8x8xf32>, !zero, !zero) -> tensor<1x8x8xf32>
  %real, %imaginary = tosa.fft2d %x, %y {inverse = false} : (tensor<1x8x8xf32>, tensor<1x8x8xf32>) -> (tensor<1x8x8xf32>, tensor<1x8x8xf32>)
  %1:2 = tosa.rfft2d %x : (tensor<1x8x8xf32>) -> (tensor<1x8x5xf32>, tensor<1x8x5xf32>)
  %2 = tosa.gather %x, %rows : (tensor<1x8x8xf32>, tensor<1x8xi32>) -> tensor<1x8x8xf32>
  %3 = tosa.scatter %x, %rows, %y : (tensor<1x8x8xf32>, tensor<1x8xi32>, tensor<1x8x8xf32>) -> tensor<1x8x8xf32>
  return
}

func.func @layout(%f: !f, %g: !f) {
  %zero = "tosa.const"() <{values = dense<0.0> : !zero}> : () -> !zero
  %ones = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !pair
  %turned = tosa.const_shape {values = dense<[8, 4]> : tensor<2xindex>} : () -> !pair
  %margins = tosa.const_shape {values = dense<1> : tensor<4xindex>} : () -> !tosa.shape<4>
  %0 = tosa.concat %f, %g, %f {axis = 0 : i32} : (!f, !f, !f) -> tensor<12x8xf32>
  %1 = tosa.pad %f, %margins, %zero : (!f, !tosa.shape<4>, !zero) -> tensor<6x10xf32>
  %2 = tosa.reshape %f, %turned : (!f, !pair) -> tensor<8x4xf32>
  %3 = tosa.reverse %f {axis = 1 : i32} : (!f) -> !f
  %4 = tosa.slice %f, %ones, %ones : (!f, !pair, !pair) -> tensor<1x1xf32>
  %5 = tosa.tile %f, %turned : (!f, !pair) -> tensor<32x32xf32>
  %6 = tosa.transpose %f {perms = array<i32: 1, 0>} : (!f) -> tensor<8x4xf32>
  return
}

func.func @shapes(%f: !f) {
  %a = tosa.const_shape {values = dense<[4, 6]> : tensor<2xindex>} : () -> !pair
  %b = tosa.const_shape {values = dense<2> : tensor<2xindex>} : () -> !pair
  %one = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %0 = tosa.dim %f {axis = 1 : i32} : (!f) -> !tosa.shape<1>
  %1 = tosa.concat_shape %a, %0 : (!pair, !tosa.shape<1>) -> !tosa.shape<3>
  %2 = tosa.slice_shape %a, %one, %one : (!pair, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %3 = tosa.max_shape %a, %b : (!pair, !pair) -> !pair
  %4 = tosa.min_shape %a, %b : (!pair, !pair) -> !pair
  %5 = tosa.add_shape %a, %b : (!pair, !pair) -> !pair
  %6 = tosa.sub_shape %a, %b : (!pair, !pair) -> !pair
  %7 = tosa.mul_shape %a, %b : (!pair, !pair) -> !pair
  %8 = tosa.div_ceil_shape %a, %b : (!pair, !pair) -> !pair
  %9 = tosa.div_floor_shape %a, %b : (!pair, !pair) -> !pair
  %10 = tosa.mod_shape %a, %b : (!pair, !pair) -> !pair
  %11 = tosa.exp2_shape %a : (!pair) -> !pair
  %12 = tosa.log2_ceil_shape %a : (!pair) -> !pair
  %13 = tosa.log2_floor_shape %a : (!pair) -> !pair
  return
}

!data = tensor<1x4x32xf8E4M3FN>
!scales = tensor<1x4x1xf8E8M0FNU>

func.func @quantized(%x: tensor<4xi8>, %table: tensor<256xi8>, %factor: tensor<1xi32>, %byte: tensor<1xi8>,
                     %n: i32, %shift: i8, %wide: tensor<1x4x32xf32>) {
  %0 = tosa.table %x, %table : (tensor<4xi8>, tensor<256xi8>) -> tensor<4xi8>
  %1 = tosa.rescale %x, %factor, %byte, %byte, %byte {input_unsigned = true, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %2 = tosa.apply_scale %n, %n, %shift {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
  %data, %scales = tosa.cast_to_block_scaled %wide {block_size = BLOCK_SIZE_32} : (tensor<1x4x32xf32>) -> (!data, !scales)
  %3 = tosa.cast_from_block_scaled %data, %scales {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (!data, !scales) -> tensor<1x4x32xf32>
  %4 = tosa.matmul_t_block_scaled %data, %scales, %data, %scales {block_size = BLOCK_SIZE_32} : (!data, !scales, !data, !scales) -> tensor<1x4x4xf32>
  return
}

func.func @control(%c: tensor<1xi1>, %f: !f, %i: !i) {
  %0 = tosa.cond_if %c : tensor<1xi1> -> !f {
    tosa.yield %f : !f
  } else {
    %1 = tosa.abs %f : (!f) -> !f
    tosa.yield %1 : !f
  }
  %2:2 = tosa.cond_if %c : tensor<1xi1> -> (!f, !i) {
    tosa.yield %f, %i : !f, !i
  } else {
    tosa.yield %0, %i {note} : !f, !i
  } {note = 2}
  %4 = tosa.cond_if %c (%p = %f, %q = %i) : tensor<1xi1> (!f, !i) -> !f {
  ^bb0(%p: !f, %q: !i):
    tosa.yield %p : !f
  } else {
  ^bb0(%r: !f, %s: !i):
    tosa.yield %r : !f
  }
  %p = tosa.maximum %4, %f {note = 0, nan_mode = IGNORE, other = [1]} : (!f, !f) -> !f
  %3:2 = tosa.while_loop (%a = %f, %b = %i) : (!f, !i) -> (!f, !i) {
    tosa.yield %c : tensor<1xi1>
  } do {
  ^bb0(%x: !f, %y: !i):
    tosa.yield %x, %y : !f, !i
  } attributes {note = 3}
  return
}

tosa.variable @state = dense<1.0> : tensor<4x8xf32>
tosa.variable @"open ended" {note} : tensor<2x?xi8>
tosa.variable @scalar : tensor<i32>

func.func @variables() {
  %0 = tosa.variable_read @state {note} : !f
  tosa.variable_write @state {note}, %0 : !f
  %1 = tosa.variable_read @"open ended" : tensor<2x?xi8>
  return
}
