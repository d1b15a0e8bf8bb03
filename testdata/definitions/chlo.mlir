// Every CHLO op that has a custom form.
!f = tensor<2x2xf32>
!i = tensor<2x2xi32>
!b = tensor<2x2xi1>
!c = tensor<2x2xcomplex<f32>>
!row = tensor<2xf32>

func.func @elementwise(%f: !f, %i: !i, %c: !c) {
  %0 = chlo.acos %f : !f -> !f
  %1 = chlo.acosh %f : !f -> !f
  %2 = chlo.asin %f : !f -> !f
  %3 = chlo.asinh %f : !f -> !f
  %4 = chlo.atan %f : !f -> !f
  %5 = chlo.atanh %f : !f -> !f
  %6 = chlo.bessel_i1e %f : !f -> !f
  %7 = chlo.cosh %f : !f -> !f
  %8 = chlo.digamma %f : !f -> !f
  %9 = chlo.erf %f : !f -> !f
  %10 = chlo.erf_inv %f : !f -> !f
  %11 = chlo.erfc %f : !f -> !f
  %12 = chlo.lgamma %f : !f -> !f
  %13 = chlo.sinh %f : !f -> !f
  %14 = chlo.square %f : !f -> !f
  %15 = chlo.tan %f : !f -> !f
  %16 = chlo.is_inf %f : !f -> !b
  %17 = chlo.is_neg_inf %f : !f -> !b
  %18 = chlo.is_pos_inf %f : !f -> !b
  %19 = chlo._asin_acos_kernel %c : !c -> !c
  %20 = chlo.conj %c {note} : !c -> !c
  %21 = chlo.mulhi %i, %i {note} : !i, !i -> !i
  %22 = chlo.next_after %f, %0 : !f, !f -> !f
  %23 = chlo.polygamma %f, %0 : !f, !f -> !f
  %24 = chlo.zeta %f, %0 : !f, !f -> !f
  return
}

func.func @broadcasting(%f: !f, %row: !row, %i: !i, %b: !b) {
  %0 = chlo.broadcast_add %f, %row {broadcast_dimensions = array<i64: 1>} : (!f, !row) -> !f
  %1 = chlo.broadcast_atan2 %f, %row : (!f, !row) -> !f
  %2 = chlo.broadcast_divide %f, %row : (!f, !row) -> !f
  %3 = chlo.broadcast_maximum %f, %row : (!f, !row) -> !f
  %4 = chlo.broadcast_minimum %f, %row : (!f, !row) -> !f
  %5 = chlo.broadcast_multiply %f, %row : (!f, !row) -> !f
  %6 = chlo.broadcast_next_after %f, %row : (!f, !row) -> !f
  %7 = chlo.broadcast_polygamma %f, %row : (!f, !row) -> !f
  %8 = chlo.broadcast_power %f, %row : (!f, !row) -> !f
  %9 = chlo.broadcast_remainder %f, %row : (!f, !row) -> !f
  %10 = chlo.broadcast_subtract %f, %row : (!f, !row) -> !f
  %11 = chlo.broadcast_zeta %f, %row : (!f, !row) -> !f
  %12 = chlo.broadcast_and %i, %i : (!i, !i) -> !i
  %13 = chlo.broadcast_or %i, %i : (!i, !i) -> !i
  %14 = chlo.broadcast_shift_left %i, %i : (!i, !i) -> !i
  %15 = chlo.broadcast_shift_right_arithmetic %i, %i : (!i, !i) -> !i
  %16 = chlo.broadcast_shift_right_logical %i, %i : (!i, !i) -> !i
  %17 = chlo.broadcast_xor %i, %i : (!i, !i) -> !i
  %18 = chlo.broadcast_complex %f, %row : (!f, !row) -> !c
  %19 = chlo.broadcast_compare %f, %row {comparison_direction = #chlo<comparison_direction LT>}
      : (!f, !row) -> !b
  %20 = chlo.broadcast_select %b, %f, %row : (!b, !f, !row) -> !f
  return
}

func.func @others(%f: !f, %row: !row) {
  %0 = chlo.constant {note} dense<1.0> : !f
  %1:2 = chlo.top_k(%f, k = 2) {note} : !f -> (!f, !i)
  %2 = chlo.scan(%f) inits() dimension = 1 {
  ^bb0(%x: !row):
    stablehlo.return %x : !row
  } : (!f) -> !f
  %3:3 = chlo.scan(%f) inits(%row) dimension = 0 attributes {is_reverse = true} {
  ^bb0(%x: !row, %sum: !row):
    %next = stablehlo.add %x, %sum : !row
    stablehlo.return %x, %next, %next : !row, !row, !row
  } : (!f, !row) -> (!f, !f, !row)
  return
}
