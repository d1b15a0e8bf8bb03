!pointers = tensor<64x!tt.ptr<f32>>
!floats = tensor<64xf32>
!square = tensor<64x64xf32>

tt.func private @declared(i32, f32 {tt.note}) -> (i32, f32)

tt.func public @calls(%n: i32 {tt.divisibility = 16 : i32}, %x: f32) -> (f32 {tt.note}) attributes {noinline = false} {
  %0:2 = tt.call @declared(%n, %x) : (i32, f32) -> (i32, f32)
  tt.return %0#1 : f32
}

tt.func @casts(%p: !tt.ptr<f32>, %x: f32, %v: !floats) {
  %0 = tt.bitcast %p : !tt.ptr<f32> -> !tt.ptr<i32>
  %1 = tt.ptr_to_int %p : !tt.ptr<f32> -> i64
  %2 = tt.int_to_ptr %1 : i64 -> !tt.ptr<i8>
  %3 = tt.fp_to_fp %v : !floats -> tensor<64xf64>
  %4 = tt.fp_to_fp %v {note}, rounding = rtne : !floats -> tensor<64xf8E5M2>
  %5 = tt.splat %x : f32 -> tensor<1xf32>
  %6 = tt.unsplat %5 : tensor<1xf32>
  %7 = tt.expand_dims %v {axis = 0 : i32} : !floats -> tensor<1x64xf32>
  %8 = tt.broadcast %7 : tensor<1x64xf32> -> tensor<2x64xf32>
  %9 = tt.trans %8 {order = array<i32: 1, 0>} : tensor<2x64xf32> -> tensor<64x2xf32>
  %10 = tt.reshape %v : !floats -> tensor<8x8xf32>
  %11 = tt.reshape %v allow_reorder efficient_layout : !floats -> tensor<8x8xf32>
  %even, %odd = tt.split %9 : tensor<64x2xf32> -> !floats
  %12 = tt.join %odd, %even : !floats -> tensor<64x2xf32>
  %13 = tt.cat %even, %odd : !floats -> tensor<128xf32>
  tt.return
}

tt.func @arithmetic(%v: !floats, %w: !floats, %mask: tensor<64xi1>) {
  %range = tt.make_range {end = 64 : i32, start = 0 : i32} : tensor<64xi32>
  %0 = tt.get_program_id x : i32
  %1 = tt.get_num_programs z : i32
  %2 = tt.precise_sqrt %v : !floats
  %3 = tt.precise_divf %v, %w : !floats
  %4 = tt.mulhiui %0, %1 : i32
  %5 = tt.clampf %2, %v, %w, propagateNan = none : !floats
  %6 = tt.clampf %2, %v, %w, propagateNan = all : !floats
  %7 = tt.gather %v[%range] {axis = 0 : i32} : (!floats, tensor<64xi32>) -> !floats
  %8 = tt.histogram %range : tensor<64xi32> -> tensor<8xi32>
  %9 = tt.histogram %range, %mask : tensor<64xi32> -> tensor<8xi32>
  %10 = tt.extern_elementwise %v, %w {libname = "", libpath = "", pure = true, symbol = "hypot"} : (!floats, !floats) -> !floats
  %11:2 = tt.elementwise_inline_asm "swap" {constraints = "=r,=r,r,r", packed_element = 1 : i32, pure = true} %v, %range : !floats, tensor<64xi32> -> tensor<64xi32>, !floats
  %12 = tt.elementwise_inline_asm "clock" {constraints = "=r", packed_element = 1 : i32, pure = false} -> i32
  tt.assert %mask, "out of range" : tensor<64xi1>
  tt.print "here" {hex = false, isSigned = array<i32>}
  tt.print "values" {hex = true, isSigned = array<i32: 1, 0>} : %0, %v : i32, !floats
  tt.return
}

tt.func @products(%a: !square, %b: !square, %c: !square, %q: tensor<64x64xi8>, %s: tensor<64x2xi8>) {
  %0 = tt.dot %a, %b, %c : !square * !square -> !square
  %1 = tt.dot %a, %b, %c, inputPrecision = tf32x3 {maxNumImpreciseAcc = 8 : i32} : !square * !square -> !square
  %2 = tt.dot_scaled %q scale %s, %q scale %s, %c lhs = e4m3 rhs = e5m2 {fastMath = false} : tensor<64x64xi8>, tensor<64x2xi8> * tensor<64x64xi8>, tensor<64x2xi8> -> !square
  %3 = tt.dot_scaled %q, %q scale %s, %c lhs = e5m2 rhs = e4m3 {fastMath = true} : tensor<64x64xi8> * tensor<64x64xi8>, tensor<64x2xi8> -> !square
  tt.return
}

tt.func @regions(%v: !floats) {
  %0 = "tt.reduce"(%v) <{axis = 0 : i32}> ({
  ^bb0(%a: f32, %b: f32):
    tt.reduce.return %a : f32
  }) : (!floats) -> f32
  %1 = "tt.scan"(%v) <{axis = 0 : i32, reverse = false}> ({
  ^bb0(%a: f32, %b: f32):
    tt.scan.return %b : f32
  }) : (!floats) -> !floats
  %2 = "tt.map_elementwise"(%v) <{pack = 1 : i32}> ({
  ^bb0(%a: f32):
    tt.map_elementwise.return %a : f32
  }) : (!floats) -> !floats
  tt.return
}

tt.func @memory(%p: !tt.ptr<i32, 3>, %pp: !tt.ptr<!tt.ptr<f16>>, %ps: !pointers, %offsets: tensor<64xi32>, %mask: tensor<64xi1>, %flag: i1) {
  %next = tt.addptr %ps, %offsets : !pointers, tensor<64xi32>
  %0 = tt.load %p, %flag : !tt.ptr<i32, 3>
  %1 = tt.load %pp {isVolatile = true} : !tt.ptr<!tt.ptr<f16>>
  %2 = tt.load %ps cacheModifier = cg : tensor<64x!tt.ptr<f32>>
  %3 = tt.load %next, %mask, %2 evictionPolicy = evict_last cacheModifier = cv : !pointers
  tt.store %p, %0 : !tt.ptr<i32, 3>
  tt.store %ps, %3, %mask cacheModifier = wb evictionPolicy = evict_first : !pointers
  %4 = tt.atomic_rmw fadd, relaxed, gpu, %ps, %2 : (!pointers, !floats) -> !floats
  %5 = tt.atomic_rmw exch, acq_rel, sys, %ps, %2, %mask : (!pointers, !floats, tensor<64xi1>) -> !floats
  %6 = tt.atomic_cas acquire, cta, %ps, %2, %3 : (!pointers, !floats, !floats) -> !floats
  tt.return
}

tt.func @descriptors(%p: !tt.ptr<f32>, %i: i32, %j: i32, %stride: i64, %rows: tensor<64xi32>) {
  %tile = tt.make_tensor_descriptor %p, [%i, %j], [%stride, %stride] : <f32>, <64x64xf32>
  %row = tt.make_tensor_descriptor %p, [%i, %j], [%stride, %stride] {padding = 2 : i32} : !tt.ptr<f32>, !tt.tensordesc<1x64xf32>
  %0 = tt.descriptor_load %tile[%i, %j] cacheModifier = ca evictionPolicy = evict_first : !tt.tensordesc<64x64xf32> -> !square
  tt.descriptor_store %tile[%i, %j], %0 : !tt.tensordesc<64x64xf32>, !square
  tt.descriptor_reduce max, %tile[%i, %j], %0 : !tt.tensordesc<64x64xf32>, !square
  %1 = tt.descriptor_gather %row[%rows, %j] : (!tt.tensordesc<1x64xf32>, tensor<64xi32>, i32) -> !square
  tt.descriptor_scatter %row[%rows, %j], %1 : !tt.tensordesc<1x64xf32>, tensor<64xi32>, i32, !square
  tt.return
}

// Ops and spellings that only earlier releases read.
tt.func @earlier(%p: !tt.ptr<f16>, %far: !tt.ptr<f16, 3>, %raw: !tt.ptr<i8>, %i: i32, %n: i64, %x: f32, %rows: tensor<8xi32>) {
  %block = tt.make_tensor_ptr %p, [%n, %n], [%n, %n], [%i, %i] {order = array<i32: 1, 0>} : <tensor<8x8xf16>>
  %line = tt.make_tensor_ptr %far, [%n], [%n], [%i] {order = array<i32: 0>} : !tt.ptr<tensor<8xf16>, 3>
  %0 = tt.advance %block, [%i, %i] : <tensor<8x8xf16>>
  %1 = tt.advance %line, [%i] : !tt.ptr<tensor<8xf16>, 3>
  %2 = tt.load %0 {boundaryCheck = array<i32: 0>} : !tt.ptr<tensor<8x8xf16>>
  tt.store %block, %2 : !tt.ptr<tensor<8x8xf16>>
  %3 = tt.get_program_id {axis = 1 : i32} : i32
  %4 = tt.splat %x : (f32) -> tensor<8xf32>
  %5 = tt.cat %4, %4 : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  %6 = tt.view %5 : (tensor<16xf32>) -> tensor<4x4xf32>
  %tile = tt.reinterpret_tensor_descriptor %raw : !tt.ptr<i8> to !tt.tensordesc<tensor<1x8xf16>>
  %7 = tt.experimental_descriptor_load %tile[%i, %3] : !tt.tensordesc<tensor<1x8xf16>> -> tensor<1x8xf16>
  tt.experimental_descriptor_store %tile[%i, %3], %7 : !tt.tensordesc<tensor<1x8xf16>>, tensor<1x8xf16>
  %8 = tt.experimental_descriptor_gather %tile[%rows, %i] : (!tt.tensordesc<tensor<1x8xf16>>, tensor<8xi32>, i32) -> tensor<8x8xf16>
  tt.return
}
