!e = tensor<?xindex>

func.func @values(%t: tensor<?x2xf32>, %e: !e, %s: !shape.shape, %n: !shape.size, %i: index) {
  %0 = shape.const_shape [1, 2] : tensor<2xindex>
  %1 = shape.const_shape {note} [] : !shape.shape
  %2 = shape.const_size 3 {note}
  %3 = shape.shape_of %t : tensor<?x2xf32> -> !e
  %4 = shape.num_elements %e : !e -> index
  %5 = shape.rank %s {note} : !shape.shape -> !shape.size
  %6 = shape.value_as_shape %e : !e -> !shape.shape
  %7 = shape.to_extent_tensor %s : !shape.shape -> !e
  %8 = shape.from_extent_tensor %e : !e
  %9 = shape.size_to_index %n : !shape.size
  %10 = shape.index_to_size %i
  %11 = shape.with_shape %t, %s : tensor<?x2xf32>, !shape.shape
  %12 = shape.value_of %11 : tensor<?x2xf32>
  %13 = shape.add %n, %i : !shape.size, index -> !shape.size
  %14 = shape.mul %i, %i : index, index -> index
  %15 = shape.div %i, %i : index, index -> index
  %16 = shape.max %n, %n : !shape.size, !shape.size -> !shape.size
  %17 = shape.min %n, %n : !shape.size, !shape.size -> !shape.size
  %18 = shape.concat %e, %e : !e, !e -> !e
  %19 = shape.get_extent %e, %i : !e, index -> index
  %20 = shape.dim %t, %i : tensor<?x2xf32>, index -> index
  %21 = shape.meet %i, %i : index, index -> index
  %22 = shape.meet %i, %i, error = "sizes differ" : index, index -> index
  %23 = shape.any %e, %s : !e, !shape.shape -> !shape.shape
  %24 = shape.broadcast %e, %e {error = "no"} : !e, !e -> !e
  %25 = shape.from_extents %n, %i : !shape.size, index
  %26 = shape.from_extents %i {note} : index
  %27 = shape.is_broadcastable %e, %s : !e, !shape.shape
  %28 = shape.shape_eq %e, %s : !e, !shape.shape
  %29 = shape.reduce(%e, %i) : !e -> index {
  ^bb0(%place: index, %extent: index, %sum: index):
    shape.yield %extent : index
  } {note}
  return
}

func.func @constraints(%e: !e, %s: !shape.shape, %holds: i1) {
  %0 = shape.const_witness true
  %1 = shape.cstr_broadcastable %e, %s : !e, !shape.shape
  %2 = shape.cstr_eq %e, %e : !e, !e
  %3 = shape.cstr_require %holds, "it must hold" {note}
  %4 = shape.assuming_all %0, %1, %2
  %5 = shape.assuming %4 -> (!e) {
    shape.assuming_yield %e : !e
  } {note}
  shape.assuming %3 {
  }
  return
}

shape.function_library @library attributes {note} {
  func @same(%x: !shape.value_shape) -> !shape.shape {
    %0 = shape_of %x : !shape.value_shape -> !shape.shape
    return %0 : !shape.shape
  }
  shape.func private @declared(!shape.value_shape {my.note}) -> !shape.shape
  shape.func @nothing() attributes {note} {
    shape.return
  }
} mapping {
  my.op = @same
}
