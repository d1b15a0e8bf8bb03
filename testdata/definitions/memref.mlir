!row = memref<6xf32>
#ramp = dense<[1, 2, 3]> : tensor<3xi16>

memref.global @external : memref<3x5xf32>
memref.global "private" @blank : memref<7xi8> = uninitialized
memref.global "public" constant @table : memref<2x2xi32, 1> = dense<[[1, 2], [3, 4]]> {alignment = 32}
memref.global constant @"one value" : memref<f64> = dense<2.5>
memref.global "nested" @aliased_type : !row = dense<0.0>
memref.global @aliased_value : memref<3xi16> = #ramp
memref.global @scattered : memref<4xi32> = sparse<[[2]], [9]>
memref.global @resource : memref<4xi32> = dense_resource<__elided__>

func.func @lifetime(%n: index, %v: f32) {
  %a = memref.alloc() : !row
  %b = memref.alloc(%n, %n) {alignment = 16 : i64} : memref<?x?xf32>
  %c = memref.alloca(%n)[%n] : memref<?xf32, affine_map<(i)[s] -> (i + s)>>
  %d = memref.realloc %a : !row to memref<9xf32>
  %e = memref.realloc %d(%n) {alignment = 8} : memref<9xf32> to memref<?xf32>
  memref.realloc %a() : !row to !row
  %f = memref.get_global @"one value" : memref<f64> {note}
  %g = memref.assume_alignment %b, 64 : memref<?x?xf32>
  %h:2 = memref.distinct_objects %a, %b : !row, memref<?x?xf32>
  memref.dealloc %b : memref<?x?xf32>
  memref.alloca_scope {
  }
  memref.alloca_scope {
    memref.alloca() : memref<i1>
  } {note}
  %i:2 = memref.alloca_scope -> (f32, index) {
    memref.alloca_scope.return %v, %n : f32, index
  }
  return
}

func.func @access(%m: memref<?x8xf32>, %s: memref<vector<2xi8>>, %tag: memref<1xi32>, %i: index) {
  %a = memref.load %m[%i, %i] {nontemporal = true} : memref<?x8xf32>
  %b = memref.load %s[] : memref<vector<2xi8>>
  memref.store %a, %m[%i, %i] {alignment = 4} : memref<?x8xf32>
  memref.store %b, %s[] : memref<vector<2xi8>>
  memref.copy %m, %m : memref<?x8xf32> to memref<?x8xf32>
  %c = memref.atomic_rmw minnumf %a, %m[%i, %i] : (f32, memref<?x8xf32>) -> f32
  %d = memref.generic_atomic_rmw %tag[%i] : memref<1xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  } {note}
  %e = memref.atomic_rmw "xori" %d, %tag[%i] : (i32, memref<1xi32>) -> i32
  memref.prefetch %m[%i, %i], read, locality<2>, data : memref<?x8xf32>
  memref.prefetch %tag[%i], write, locality<0>, instr : memref<1xi32>
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i] : memref<?x8xf32>, memref<?x8xf32>, memref<1xi32>
  memref.dma_start %s[], %s[], %i, %tag[%i], %i, %i : memref<vector<2xi8>>, memref<vector<2xi8>>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

func.func @views(%m: memref<?x8xf32>, %z: memref<f32>, %bytes: memref<96xi8>, %shape: memref<1xindex>, %i: index) {
  %a = memref.cast %m : memref<?x8xf32> to memref<*xf32>
  %b = memref.memory_space_cast %z : memref<f32> to memref<f32, 3>
  %c = memref.subview %m[%i, 2] [3, %i] [1, 1] : memref<?x8xf32> to memref<3x?xf32, strided<[8, 1], offset: ?>>
  %d = memref.subview %z[] [] [] : memref<f32> to memref<f32>
  %e = memref.reinterpret_cast %a to offset: [0], sizes: [%i, 2], strides: [%i, -1]
      : memref<*xf32> to memref<?x2xf32, strided<[?, -1]>>
  %f = memref.view %bytes[%i][%i] : memref<96xi8> to memref<?xf32>
  %g = memref.view %bytes[%i][] : memref<96xi8> to !row
  %h = memref.collapse_shape %m [[0, 1]] : memref<?x8xf32> into memref<?xf32>
  %j = memref.expand_shape %h [[0, 1]] output_shape [%i, 4] : memref<?xf32> into memref<?x4xf32>
  %k = memref.expand_shape %z [] output_shape [1] {note} : memref<f32> into memref<1xf32>
  %l = memref.reshape %m(%shape) : (memref<?x8xf32>, memref<1xindex>) -> memref<?xf32>
  %n = memref.transpose %m (r, c) -> (c, r) {note} : memref<?x8xf32> to memref<8x?xf32, strided<[1, 8]>>
  %o = memref.dim {note} %m, %i : memref<?x8xf32>
  %p = memref.rank %a : memref<*xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<?x8xf32> -> memref<f32>, index, index, index, index, index
  %q = memref.extract_aligned_pointer_as_index %m : memref<?x8xf32> -> index {note}
  return
}
