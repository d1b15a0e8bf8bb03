// Every StableHLO op that has a custom form, with each optional clause.
!f = tensor<2x2xf32>
!i = tensor<2x2xi32>
!b = tensor<2x2xi1>
!c = tensor<2x2xcomplex<f32>>
!s = tensor<f32>
!n = tensor<i32>
!v = tensor<2xi32>
!unary = (!f) -> !f
#one = 1 : i64
#swap = array<i64: 1, 0>
#less = #stablehlo<comparison_direction LT>
#ones = dense<1.0> : !f

func.func @elementwise(%f: !f, %i: !i, %b: !b, %c: !c, %s: !s) {
  %0 = stablehlo.abs %f : !f
  %1 = stablehlo.cbrt %f : !f
  %2 = stablehlo.ceil %f : !f
  %3 = stablehlo.convert %f : !f
  %4 = stablehlo.cosine %f : !f
  %5 = stablehlo.exponential %f : !f
  %6 = stablehlo.exponential_minus_one %f : !f
  %7 = stablehlo.floor %f : !f
  %8 = stablehlo.log %f : !f
  %9 = stablehlo.log_plus_one %f : !f
  %10 = stablehlo.logistic %f : !f
  %11 = stablehlo.negate %f : !f
  %12 = stablehlo.round_nearest_afz %f : !f
  %13 = stablehlo.round_nearest_even %f : !f
  %14 = stablehlo.rsqrt %f : !f
  %15 = stablehlo.sign %f : !f
  %16 = stablehlo.sine %f : !f
  %17 = stablehlo.sqrt %f : !f
  %18 = stablehlo.tan %f : !f
  %19 = stablehlo.count_leading_zeros %i : !i
  %20 = stablehlo.not %i : !i
  %21 = stablehlo.popcnt %i : !i
  %22 = stablehlo.add %f, %f : !f
  %23 = stablehlo.atan2 %f, %f : !f
  %24 = stablehlo.divide %f, %f : !f
  %25 = stablehlo.maximum %f, %f : !f
  %26 = stablehlo.minimum %f, %f : !f
  %27 = stablehlo.multiply %f, %f : !f
  %28 = stablehlo.power %f, %f : !f
  %29 = stablehlo.remainder %f, %f : !f
  %30 = stablehlo.and %i, %i : !i
  %31 = stablehlo.or %i, %i : !i
  %32 = stablehlo.shift_left %i, %i : !i
  %33 = stablehlo.shift_right_arithmetic %i, %i : !i
  %34 = stablehlo.shift_right_logical %i, %i : !i
  %35 = stablehlo.xor %i, %i : !i
  %36 = stablehlo.tanh %f {note} : !unary
  %37 = stablehlo.subtract %f, %f {note} : (!f, !f) -> !f loc("here")
  %38 = stablehlo.convert %f : (!f) -> !i
  %39 = stablehlo.real %c : (!c) -> !f
  %40 = stablehlo.imag %c : (!c) -> (!f)
  %41 = stablehlo.is_finite %f : (!f) -> !b
  %42 = stablehlo.bitcast_convert %f : (!f) -> !i
  %43 = stablehlo.complex %f, %f : !c
  %44 = stablehlo.complex %s, %s : tensor<complex<f32>>
  %45 = stablehlo.complex %f, %f : (!f, !f) -> !c
  %46 = stablehlo.compare EQ, %f, %f : (!f, !f) -> !b
  %47 = stablehlo.compare "GE", %f, %f, TOTALORDER {note} : (!f, !f) -> !b
  %48 = stablehlo.compare #less, %i, %i, SIGNED : (!i, !i) -> !b
  %49 = stablehlo.clamp %f, %0, %1 : !f
  %50 = stablehlo.clamp %s, %f, %s : (!s, !f, !s) -> !f
  %51 = stablehlo.select %b, %f, %0 : !b, !f
  %52 = stablehlo.select %b, %f, %0 : (!b, !f, !f) -> !f
  %53 = stablehlo.reduce_precision %f, format = e5m10 : !f
  %54 = stablehlo.reduce_precision %f, format = e08m07 : (!f) -> !f
  return
}

func.func @shapes(%f: !f, %s: !s, %n: !n, %v: !v) {
  %0 = stablehlo.reshape %f : (!f) -> tensor<4xf32>
  %1 = stablehlo.dynamic_reshape %f, %v : (!f, !v) -> tensor<?x?xf32>
  %2 = stablehlo.broadcast %s, sizes = [2, 2] : (!s) -> !f
  %3 = stablehlo.broadcast_in_dim %s, dims = [] : (!s) -> !f
  %4 = stablehlo.dynamic_broadcast_in_dim %f, %v, dims = [0, 1]
      {known_nonexpanding_dimensions = array<i64: 0>} : (!f, !v) -> !f
  %5 = stablehlo.transpose %f, dims = #swap : (!f) -> !f
  %6 = stablehlo.reverse %f, dims = [1] : !f
  %7 = stablehlo.reverse %f, dims = [0, // rows
                                    1 // columns
                                   ] : (!f) -> !f
  %8 = stablehlo.concatenate %f, %2, dim = 0 : (!f, !f) -> tensor<4x2xf32>
  %9 = stablehlo.get_dimension_size %f, dim = #one : (!f) -> !n
  %10 = stablehlo.set_dimension_size %f, %n, dim = 1
      : (!f, !n) -> tensor<2x?xf32, #stablehlo.bounds<?, 2>>
  %11 = stablehlo.pad %f, %s, low = [-1, 0], high = [1, 2], interior = [0, 1]
      : (!f, !s) -> tensor<2x5xf32>
  %12 = stablehlo.dynamic_pad %f, %s, %v, %v, %v : (!f, !s, !v, !v, !v) -> tensor<?x?xf32>
  %13 = stablehlo.slice %f [1:2, 0:2:2] : (!f) -> tensor<1x1xf32>
  %14 = stablehlo.slice %s [] : (!s) -> !s
  %15 = stablehlo.dynamic_slice %f, %n, %n, sizes = [1, 2] : (!f, !n, !n) -> tensor<1x2xf32>
  %16 = stablehlo.dynamic_slice %s, sizes = [] : (!s) -> !s
  %17 = stablehlo.real_dynamic_slice %f, %v, %v, %v : (!f, !v, !v, !v) -> tensor<?x?xf32>
  %18 = stablehlo.dynamic_update_slice %f, %2, %n, %n : (!f, !f, !n, !n) -> !f
  return
}

func.func @sources(%s: !s, %v: !v) {
  %0 = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
  %1 = stablehlo.constant {note} #ones
  %2 = stablehlo.constant dense_resource<__elided__> : !f
  %3 = stablehlo.constant() {value = #ones} : () -> !f
  %4 = stablehlo.constant() <{value = #ones}> {note} : () -> !f
  %5 = stablehlo.iota dim = 1 {note} : !i
  %6 = stablehlo.dynamic_iota %v, dim = 0 : (!v) -> !i
  %7 = stablehlo.partition_id : tensor<ui32>
  %8 = stablehlo.replica_id {note} : tensor<ui32>
  %9 = stablehlo.rng %s, %s, %v, distribution = NORMAL : (!s, !s, !v) -> !f
  %10:2 = stablehlo.rng_bit_generator %v, algorithm = PHILOX : (!v) -> (!v, !i)
  return
}

func.func @algebra(%f: !f, %image: tensor<1x4x4x1xf32>, %kernel: tensor<2x2x1x1xf32>) {
  %0 = stablehlo.dot %f, %f : (!f, !f) -> !f
  %1 = stablehlo.dot %f, %0, precision = [HIGH, "HIGHEST"] : (!f, !f) -> !f
  %2 = stablehlo.dot_general %f, %0, contracting_dims = [1] x [0], precision = [] : (!f, !f) -> !f
  %3 = stablehlo.dot_general %f, %0, batching_dims = [0] x [1], contracting_dims = [] x [],
      precision = [DEFAULT, DEFAULT] {note} : (!f, !f) -> tensor<2x2x2xf32>
  %4 = stablehlo.dot_general %f, %0, contracting_dims = [1] x [0],
      algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>
      : (!f, !f) -> !f
  %5 = stablehlo.convolution(%f, %0) dim_numbers = [b, f]x[i, o]->[b, f], window = {}
      {batch_group_count = 1, feature_group_count = 1} : (!f, !f) -> !f
  %6 = stablehlo.convolution(%f, %0) dim_numbers = [b, f]x[i, o]->[b, f],
      window = {reverse = [], pad = [], stride = [],}
      {batch_group_count = 1, feature_group_count = 1} : (!f, !f) -> !f
  %7 = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {stride = [2, 1], pad = [[0, 1], [-1, 0]], lhs_dilate = [1, 2], rhs_dilate = [2, 1],
                reverse = [true, 0]}
      {batch_group_count = 1, feature_group_count = 1}
      : (tensor<1x4x4x1xf32>, tensor<2x2x1x1xf32>) -> tensor<1x2x5x1xf32>
  %8 = stablehlo.einsum %f, %0, config = "ab,bc->ac" : (!f, !f) -> !f
  %9 = stablehlo.unary_einsum %f, config = "ab->ba" : (!f) -> !f
  %10 = stablehlo.cholesky %f : !f
  %11 = stablehlo.cholesky %f, lower = true : (!f) -> !f
  %12 = stablehlo.fft %f, type = RFFT, length = [2] : (!f) -> !c
  return
}

func.func @tuples_and_tokens(%f: !f, %s: !s) {
  %0 = stablehlo.tuple : tuple<>
  %1 = stablehlo.tuple %f, %0 {note} : tuple<!f, tuple<>>
  %2 = stablehlo.get_tuple_element %1[1] : (tuple<!f, tuple<>>) -> tuple<>
  %3 = stablehlo.create_token : !stablehlo.token
  %4 = stablehlo.after_all : !stablehlo.token
  %5 = stablehlo.after_all %3, %4 : !stablehlo.token
  %6 = stablehlo.after_all %5 : (!stablehlo.token) -> !stablehlo.token
  %7:2 = stablehlo.optimization_barrier {note} %f, %s : !f, !s
  stablehlo.optimization_barrier()
  return
}

func.func private @parts(!f) -> !f

func.func @calls(%f: !f, %s: !s) {
  stablehlo.custom_call @effect() {has_side_effect = true} : () -> ()
  %0:2 = stablehlo.custom_call @"two words"(%f, %s) : (!f, !s) -> (!s, !f)
  %1 = stablehlo.composite "my.op" %f {decomposition = @parts, version = 2 : i32} : (!f) -> !f
  %2 = stablehlo.composite "my.op" %f ({
  ^bb0(%x: !f):
    stablehlo.return %x : !f
  }, {
    stablehlo.return %s : !s
  }) {decomposition = @parts} : (!f) -> !f
  return
}

func.func @regions(%f: !f, %i: !i, %s: !s, %n: !n, %go: tensor<i1>) {
  %0:2 = stablehlo.reduce(%f init: %s), (%i init: %n) across dimensions = [0, 1] {note}
      : (!f, !i, !s, !n) -> (!s, !n)
    reducer(%a: !s loc("a"), %b: !s loc("b")) (%j: !n, %k: !n) {
    %less = stablehlo.subtract %a, %b : !s
    stablehlo.return %less, %k : !s, !n
  } loc("reduce")
  %1:2 = stablehlo.while(%x = %f, %count = %n) : !f, !n attributes {note}
  cond {
    %more = stablehlo.compare LT, %count, %n : (!n, !n) -> tensor<i1>
    stablehlo.return %more {note} : tensor<i1>
  } do {
    stablehlo.return %x, %count : !f, !n
  }
  stablehlo.while()
  cond {
    stablehlo.return %go : tensor<i1>
  } do {
    stablehlo.return
  }
  return
}

func.func @compact(%f: !f, %s: !s, %b: tensor<4xi1>, %no: tensor<i1>) {
  %0 = stablehlo.reduce(%f init: %s) applies stablehlo.add across dimensions = [0, 1] : (!f, !s) -> !s
  %1 = stablehlo.reduce(%b init: %no)
      applies stablehlo.or across dimensions = [0] {note}
      : (tensor<4xi1>, tensor<i1>) -> tensor<i1> loc("any")
  return
}
