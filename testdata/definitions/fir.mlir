!pair = !fir.type<pair{first:i32,second:f32}>
!row = !fir.array<4xf32>
!box = !fir.box<!fir.array<?xf32>>
!text = !fir.char<1,2>

fir.global common @block(dense<0> : vector<8xi8>) {alignment = 4 : i64} : !fir.array<8xi8>
fir.global internal @origin constant target : !pair {
  %0 = fir.undefined !pair
  %one = arith.constant 1 : i32
  %1 = fir.field_index first, !pair
  %2 = fir.insert_value %0, %one, ["first", !pair] : (!pair, i32) -> !pair
  fir.has_value %2 : !pair
}

fir.type_info @plain noinit nodestroy nofinal : !fir.type<plain{k:i32}>
fir.type_info @pair abstract extends !fir.type<plain{k:i32}> : !pair dispatch_table {
  fir.dt_entry "size", @callee deferred
} component_info {
  fir.dt_component "first" lbs [2] init @origin
}

fir.local {type = local} @copy : f32

func.func private @callee(i32) -> f32

func.func @memory(%n: index, %x: f32, %scalar: !fir.box<f32>) {
  %scope = fir.dummy_scope : !fir.dscope
  %0 = fir.alloca f32 {bindc_name = "x"}
  %1 = fir.alloca !fir.array<?x?x!fir.char<1,?>>(%n : index), %n, %n
  %2 = fir.allocmem !fir.array<?xf32>, %n
  fir.freemem %2 : !fir.heap<!fir.array<?xf32>>
  fir.store %x to %0 : !fir.ref<f32>
  %shaky = fir.volatile_cast %0 : (!fir.ref<f32>) -> !fir.ref<f32, volatile>
  %3 = fir.load %shaky : !fir.ref<f32, volatile>
  %row = fir.alloca !row
  fir.copy %row to %row no_overlap : !fir.ref<!row>, !fir.ref<!row>
  %shape = fir.shape %n : (index) -> !fir.shape<1>
  %4 = fir.shape_shift %n, %n : (index, index) -> !fir.shapeshift<1>
  %5 = fir.shift %n : (index) -> !fir.shift<1>
  %slice = fir.slice %n, %n, %n : (index, index, index) -> !fir.slice<1>
  %6 = fir.declare %row(%shape) dummy_scope %scope arg 2 {uniq_name = "row"} : (!fir.ref<!row>, !fir.shape<1>, !fir.dscope) -> !fir.ref<!row>
  %7 = fir.array_coor %row(%shape) [%slice] %n : (!fir.ref<!row>, !fir.shape<1>, !fir.slice<1>, index) -> !fir.ref<f32>
  %8 = fir.coordinate_of %row, %n : (!fir.ref<!row>, index) -> !fir.ref<f32>
  %pairs = fir.alloca !fir.array<2x!fir.type<pair{first:i32,second:f32}>>
  %9 = fir.coordinate_of %pairs, %n, second : (!fir.ref<!fir.array<2x!fir.type<pair{first:i32,second:f32}>>>, index) -> !fir.ref<f32>
  %10 = fir.address_of(@origin) : !fir.ref<!pair>
  %zeros = fir.zero_bits !row
  fir.save_result %zeros to %row(%shape) : !row, !fir.ref<!row>, !fir.shape<1>
  %11 = fir.insert_on_range %zeros, %x from (1) to (3) : (!row, f32) -> !row
  %12 = fir.extract_value %11, [1 : index] : (!row) -> f32
  %box = fir.embox %row(%shape) [%slice] : (!fir.ref<!row>, !fir.shape<1>, !fir.slice<1>) -> !box
  %13 = fir.rebox %box(%5) : (!box, !fir.shift<1>) -> !box
  return
}

func.func @descriptors(%box: !box, %any: !fir.box<!fir.array<*:f32>>, %n: index, %text: !fir.ref<!text>, %wide: !fir.ref<!fir.char<4,2>>, %f: () -> ()) {
  %0 = fir.box_addr %box : (!box) -> !fir.ref<!fir.array<?xf32>>
  %1:3 = fir.box_dims %box, %n : (!box, index) -> (index, index, index)
  %2 = fir.box_elesize %box : (!box) -> index
  %3 = fir.box_isalloc %box : (!box) -> i1
  %4 = fir.box_isarray %box : (!box) -> i1
  %5 = fir.box_isptr %box : (!box) -> i1
  %6 = fir.box_rank %box : (!box) -> i32
  %7 = fir.box_tdesc %box : (!box) -> !fir.tdesc<f32>
  %8 = fir.box_total_elements %box : (!box) -> index
  %9 = fir.box_typecode %box : (!box) -> i32
  %10 = fir.is_assumed_size %box : (!box) -> i1
  %11 = fir.is_contiguous_box %box innermost : (!box) -> i1
  %12 = fir.is_present %box : (!box) -> i1
  %13 = fir.absent !box
  %14 = fir.rebox_assumed_rank %any lbs zeroes : (!fir.box<!fir.array<*:f32>>) -> !fir.box<!fir.array<*:f32>>
  %open = fir.assumed_size_extent : index
  %15 = fir.is_assumed_size_extent %open : (index) -> i1
  %chars = fir.emboxchar %text, %n : (!fir.ref<!text>, index) -> !fir.boxchar<1>
  %16:2 = fir.unboxchar %chars : (!fir.boxchar<1>) -> (!fir.ref<!fir.char<1,?>>, index)
  %17 = fir.boxchar_len %chars : (!fir.boxchar<1>) -> index
  fir.char_convert %text for %n to %wide : !fir.ref<!text>, index, !fir.ref<!fir.char<4,2>>
  %procedure = fir.emboxproc %f : (() -> ()) -> !fir.boxproc<() -> ()>
  %18 = fir.boxproc_host %procedure : (!fir.boxproc<() -> ()>) -> !fir.ref<tuple<i32>>
  %19:2 = fir.unboxproc %procedure : (!fir.boxproc<() -> ()>) -> (() -> (), !fir.ref<tuple<i32>>)
  %20 = fir.type_desc !pair
  return
}

func.func @values(%z: complex<f32>, %k: i32, %f: (i32) -> f32, %object: !fir.class<!pair>) {
  %0 = fir.addc %z, %z {fastmath = #arith.fastmath<contract>} : complex<f32>
  %1 = fir.subc %z, %z : complex<f32>
  %2 = fir.mulc %z, %z : complex<f32>
  %3 = fir.divc %z, %z : complex<f32>
  %4 = fir.negc %z : complex<f32>
  %5 = fir.cmpc "une", %z, %z : complex<f32>
  %6 = fir.no_reassoc %z : complex<f32>
  %7 = fir.convert %k : (i32) -> index
  %8 = fir.string_lit "ab"(2) : !text
  %9 = fir.string_lit dense<[97, 98]> : tensor<2xi32>(2) : !fir.char<4,2>
  %10 = fir.call @callee(%k) fastmath<contract> : (i32) -> f32
  %11 = fir.call %f(%k) proc_attrs<pure> : (i32) -> f32
  %12 = fir.dispatch "size"(%object : !fir.class<!pair>) (%object, %k : !fir.class<!pair>, i32) -> f32 proc_attrs <pure> {pass_arg_pos = 0 : i32}
  return
}

func.func @loops(%n: index, %x: f32, %go: i1, %sum: !fir.ref<f32>) {
  fir.do_loop %i = %n to %n step %n unordered reduce(#fir.reduce_attr<add> -> %sum : !fir.ref<f32>) {
  }
  %0 = fir.do_loop %i = %n to %n step %n -> index {
    fir.result %i : index
  }
  %1 = fir.do_loop %i = %n to %n step %n iter_args(%y = %x) -> (f32) attributes {note} {
    fir.result %y : f32
  }
  %2:2 = fir.do_loop %i = %n to %n step %n iter_args(%y = %x) -> (index, f32) {
    fir.result %i, %y : index, f32
  }
  %3 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) {
    fir.result %ok : i1
  }
  %4:2 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) iter_args(%y = %x) -> (f32) {
    fir.result %ok, %y : i1, f32
  }
  %5:3 = fir.iterate_while (%i = %n to %n step %n) and (%ok = %go) iter_args(%y = %x) -> (index, i1, f32) {
    fir.result %i, %ok, %y : index, i1, f32
  }
  fir.do_concurrent {
    fir.do_concurrent.loop (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) local(@copy %sum -> %own : !fir.ref<f32>) {
    }
  }
  fir.if %go weights([1, 9]) {
  }
  %6 = fir.if %go -> (f32) {
    fir.result %x : f32
  } else {
    fir.result %x : f32
  }
  return
}

fir.local {type = local_init} @started : i32 copy {
^bb0(%from: i32, %to: i32):
  fir.yield(%to : i32)
}

func.func @branches(%k: i32, %any: !fir.box<!fir.array<*:f32>>, %object: !fir.class<!pair>) {
  fir.select %k : i32 [1, ^cases(%k : i32), unit, ^ranks]
^cases(%given: i32):
  fir.select_case %k : i32 [#fir.interval, %k, %given, ^ranks, #fir.upper, %k, ^cases(%k : i32), unit, ^end]
^ranks:
  fir.select_rank %k : i32 [2, ^types, unit, ^end]
^types:
  fir.select_type %object : !fir.class<!pair> [#fir.type_is<!pair>, ^ranks, unit, ^end]
^end:
  fir.unreachable
}
