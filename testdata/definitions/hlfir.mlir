!row = !fir.box<!fir.array<?xf32>>
!values = !hlfir.expr<?xf32>
!matrix = !hlfir.expr<?x?xf32>
!mask = !hlfir.expr<?x!fir.logical<4>>
!text = !fir.boxchar<1>
!chars = !hlfir.expr<!fir.char<1,?>>
!base = !fir.type<base{k:i32}>
!child = !fir.type<child{k:i32,v:!fir.array<4xf32>}>

func.func @variables(%row: !row, %child: !fir.ref<!child>, %z: !fir.ref<complex<f32>>, %text: !text, %n: index, %x: f32, %present: i1, %holder: !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>) {
  %scope = fir.dummy_scope : !fir.dscope
  %shape = fir.shape %n : (index) -> !fir.shape<1>
  %0:2 = hlfir.declare %row dummy_scope %scope arg 1 {uniq_name = "row"} : (!row, !fir.dscope) -> (!row, !row)
  %1 = hlfir.designate %row (%n:%n:%n) shape %shape : (!row, index, index, index, !fir.shape<1>) -> !row
  %2 = hlfir.designate %child{"v"} <%shape> (%n) : (!fir.ref<!child>, !fir.shape<1>, index) -> !fir.ref<f32>
  %3 = hlfir.designate %z imag : (!fir.ref<complex<f32>>) -> !fir.ref<f32>
  %4 = hlfir.designate %text substr %n, %n typeparams %n : (!text, index, index, index) -> !text
  %5 = hlfir.parent_comp %child : (!fir.ref<!child>) -> !fir.ref<!base>
  hlfir.assign %row to %holder realloc : !row, !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>
  %6:3 = hlfir.associate %x {uniq_name = "x"} : (f32) -> (!fir.ref<f32>, !fir.ref<f32>, i1)
  hlfir.end_associate %6#1, %6#2 : !fir.ref<f32>, i1
  %7:2 = hlfir.copy_in %row to %holder handle_optional %present : (!row, !fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>, i1) -> (!row, i1)
  hlfir.copy_out %holder, %7#1 to %row : (!fir.ref<!fir.box<!fir.heap<!fir.array<?xf32>>>>, i1, !row) -> ()
  %8 = hlfir.null !fir.ref<none>
  return
}

func.func @expressions(%row: !row, %shape: !fir.shape<1>, %x: f32, %free: i1) {
  %0 = hlfir.elemental %shape unordered : (!fir.shape<1>) -> !values {
  ^bb0(%i: index):
    %1 = hlfir.no_reassoc %x : f32
    hlfir.yield_element %1 : f32
  }
  %n = hlfir.get_extent %shape {dim = 0 : index} : (!fir.shape<1>) -> index
  %2 = hlfir.apply %0, %n : (!values, index) -> f32
  %3 = hlfir.shape_of %0 : (!values) -> !fir.shape<1>
  hlfir.destroy %0 : !values
  %4 = hlfir.as_expr %row move %free : (!row, i1) -> !values
  %5 = hlfir.eval_in_mem shape %shape : (!fir.shape<1>) -> !values {
  ^bb0(%memory: !fir.ref<!fir.array<?xf32>>):
  }
  return
}

func.func @intrinsics(%v: !values, %m: !matrix, %mask: !mask, %text: !text, %n: index, %k: i32, %x: f32, %back: i1, %sizes: !hlfir.expr<2xi32>) {
  %0 = hlfir.char_trim %text : (!text) -> !chars
  %1 = hlfir.get_length %0 : (!chars) -> index
  %2 = hlfir.concat %text, %0 len %n : (!text, !chars, index) -> !chars
  %3 = hlfir.set_length %text len %n : (!text, index) -> !chars
  %4 = hlfir.index %0 in %text back %back : (!chars, !text, i1) -> i32
  %5 = hlfir.cmpchar sge %text %0 : (!text, !chars) -> i1
  %6 = hlfir.char_extremum max, %text, %0 : (!text, !chars) -> !chars
  %7 = hlfir.all %mask : (!mask) -> !fir.logical<4>
  %8 = hlfir.any %mask dim %k : (!mask, i32) -> !fir.logical<4>
  %9 = hlfir.count %mask : (!mask) -> i32
  %10 = hlfir.sum %m dim %k : (!matrix, i32) -> !values
  %11 = hlfir.product %v mask %mask {fastmath = #arith.fastmath<contract>} : (!values, !mask) -> f32
  %12 = hlfir.maxval %v : (!values) -> f32
  %13 = hlfir.minval %v : (!values) -> f32
  %14 = hlfir.maxloc %v back %back : (!values, i1) -> !hlfir.expr<1xi32>
  %15 = hlfir.minloc %v : (!values) -> !hlfir.expr<1xi32>
  %16 = hlfir.dot_product %v %v : (!values, !values) -> f32
  %17 = hlfir.matmul %m %v : (!matrix, !values) -> !values
  %18 = hlfir.matmul_transpose %m %v : (!matrix, !values) -> !values
  %19 = hlfir.transpose %m : (!matrix) -> !matrix
  %20 = hlfir.cshift %m %k dim %n : (!matrix, i32, index) -> !matrix
  %21 = hlfir.eoshift %v %k boundary %x : (!values, i32, f32) -> !values
  %22 = hlfir.reshape %v %sizes order %sizes : (!values, !hlfir.expr<2xi32>, !hlfir.expr<2xi32>) -> !matrix
  return
}

func.func @assignments(%row: !row, %mask: !mask, %shape: !fir.shape<1>, %k: i32, %x: f32, %go: i1, %cell: !fir.ref<f32>) {
  hlfir.forall lb {
    hlfir.yield %k : i32
  } ub {
    hlfir.yield %k : i32
  } (%i: i32) {
    %0 = hlfir.forall_index "i" %i : (i32) -> !fir.ref<i32>
    hlfir.forall_mask {
      hlfir.yield %go : i1
    } do {
      hlfir.region_assign {
        hlfir.yield %x : f32
      } to {
        hlfir.yield %cell : !fir.ref<f32>
      } user_defined_assign (%from: f32) to (%to: !fir.ref<f32>) {
        fir.store %from to %to : !fir.ref<f32>
      }
    }
  }
  hlfir.where {
    hlfir.yield %mask : !mask cleanup {
      hlfir.destroy %mask : !mask
    }
  } do {
    hlfir.elsewhere do {
      hlfir.region_assign {
        %0 = hlfir.exactly_once : f32 {
          hlfir.yield %x : f32
        }
        hlfir.yield %0 : f32
      } to {
        hlfir.elemental_addr %shape unordered : !fir.shape<1> {
        ^bb0(%j: index):
          hlfir.yield %cell : !fir.ref<f32>
        }
      }
    }
  }
  return
}
