!quad = vector<4xf32>
#swap = affine_map<(a, b, c) -> (c, 0, a)>
#maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>]
#dot = {indexing_maps = #maps, iterator_types = ["reduction"], doc = "a dot product"}

func.func @transfers(%m: memref<?x?x?xf32>, %t: tensor<?x?xf32>, %z: memref<f32>, %nested: memref<?x?x!quad>,
                     %i: index, %pad: f32, %q: !quad, %m4: vector<4xi1>, %m1: vector<1xi1>, %turned: vector<[2]x4xi1>) {
  %a = vector.transfer_read %m[%i, %i, %i], %pad : memref<?x?x?xf32>, vector<2x4xf32>
  %b = vector.transfer_read %t[%i, %i], %pad, %m4 {in_bounds = [true]} : tensor<?x?xf32>, !quad
  %c = vector.transfer_read %m[%i, %i, %i], %pad, %turned {permutation_map = #swap} : memref<?x?x?xf32>, vector<4x3x[2]xf32>
  %d = vector.transfer_read %z[], %pad : memref<f32>, vector<f32>
  %e = vector.transfer_read %z[], %pad {permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<1xf32>
  %f = vector.transfer_read %nested[%i, %i], %q : memref<?x?x!quad>, vector<3x4xf32>
  %g = vector.transfer_read %t[%i, %i], %pad, %m1 {permutation_map = affine_map<(i, j) -> (0)>} : tensor<?x?xf32>, !quad
  vector.transfer_write %a, %m[%i, %i, %i] : vector<2x4xf32>, memref<?x?x?xf32>
  vector.transfer_write %d, %z[] : vector<f32>, memref<f32>
  vector.transfer_write %f, %nested[%i, %i] : vector<3x4xf32>, memref<?x?x!quad>
  %h = vector.transfer_write %b, %t[%i, %i], %m4 {permutation_map = affine_map<(i, j) -> (i)>} : !quad, tensor<?x?xf32>
  vector.transfer_write %b, %t[%i, %i] : !quad, tensor<?x?xf32>
  return
}

func.func @memory(%m: memref<?xf32>, %t: tensor<?xf32>, %fixed: memref<4xf32>, %i: index, %mask: vector<4xi1>, %at: vector<4xi32>) {
  %a = vector.load %m[%i] {nontemporal = true} : memref<?xf32>, !quad
  vector.store %a, %m[%i] : memref<?xf32>, !quad
  %b = vector.maskedload %m[%i], %mask, %a : memref<?xf32>, vector<4xi1>, !quad into !quad
  %c = vector.expandload %m[%i], %mask, %a : memref<?xf32>, vector<4xi1>, !quad into !quad
  vector.maskedstore %m[%i], %mask, %a {alignment = 8} : memref<?xf32>, vector<4xi1>, !quad
  vector.compressstore %m[%i], %mask, %a : memref<?xf32>, vector<4xi1>, !quad
  %d = vector.gather %m[%i] [%at], %mask, %a : memref<?xf32>, vector<4xi32>, vector<4xi1>, !quad into !quad
  vector.scatter %m[%i] [%at], %mask, %a : memref<?xf32>, vector<4xi32>, vector<4xi1>, !quad
  %e = vector.scatter %t[%i] [%at], %mask, %a : tensor<?xf32>, vector<4xi32>, vector<4xi1>, !quad -> tensor<?xf32>
  %f = vector.type_cast %fixed : memref<4xf32> to memref<!quad>
  return
}

func.func @rearranging(%x: f32, %q: !quad, %grid: vector<2x4xf32>, %long: vector<[8]xf32>, %i: index) {
  %a = vector.broadcast %x : f32 to vector<f32>
  %b = vector.shape_cast %grid : vector<2x4xf32> to vector<8xf32>
  %c = vector.bitcast %q : !quad to vector<8xi16>
  %d = vector.extract %grid[%i, 3] : f32 from vector<2x4xf32>
  %e = vector.extract %a[] : f32 from vector<f32>
  %f = vector.insert %q, %grid [-1] : !quad into vector<2x4xf32>
  %g = vector.insert %x, %grid [1, %i] {note} : f32 into vector<2x4xf32>
  %h = vector.extract_strided_slice %q {offsets = [1], sizes = [2], strides = [1]} : !quad to vector<2xf32>
  %j = vector.insert_strided_slice %h, %q {offsets = [2], strides = [1]} : vector<2xf32> into !quad
  %k = vector.scalable.extract %long[4] : !quad from vector<[8]xf32>
  %l = vector.scalable.insert %q, %long[0] : !quad into vector<[8]xf32>
  %m = vector.from_elements %x, %d : vector<1x2xf32>
  %n:8 = vector.to_elements %grid : vector<2x4xf32>
  vector.to_elements %a : vector<f32>
  %o = vector.transpose %grid, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %p = vector.transpose %a, [] : vector<f32> to vector<f32>
  %r = vector.shuffle %grid, %grid [3, -1, 0] : vector<2x4xf32>, vector<2x4xf32>
  %s = vector.shuffle %a, %a [1, 0] : vector<f32>, vector<f32>
  %t = vector.shuffle %q, %h [5] : !quad, vector<2xf32>
  %u = vector.interleave %q, %q : !quad -> vector<8xf32>
  %even, %odd = vector.deinterleave %u : vector<8xf32> -> !quad
  %v = vector.vscale
  %w = vector.step : vector<[4]xindex>
  return
}

func.func @arithmetic(%x: f32, %q: !quad, %grid: vector<2x4xf32>, %long: vector<[8]xf32>) {
  %a = vector.fma %q, %q, %q : !quad
  %b = vector.contract #dot %q, %q, %x : !quad, !quad into f32
  %c = vector.contract {indexing_maps = #maps, iterator_types = ["reduction"], kind = #vector.kind<maxnumf>}
      %q, %q, %x {note} : !quad, !quad into f32
  vector.contract #dot %q, %q, %x : !quad, !quad, f32 into f32
  %d = vector.outerproduct %q, %long : !quad, vector<[8]xf32>
  %e = vector.outerproduct %q, %long, %d {kind = #vector.kind<mul>} : !quad, vector<[8]xf32>
  %f = vector.outerproduct %q, %x, %q : !quad, f32
  %g = vector.reduction <add>, %q : !quad into f32
  %h = vector.reduction #vector.kind<mul>, %q, %x fastmath<reassoc> : !quad into f32
  %i = vector.reduction <add>, %q, fastmath<fast> : !quad into f32
  %j = vector.multi_reduction <minimumf>, %grid, %q [0] : vector<2x4xf32> to !quad
  %k = vector.multi_reduction #vector.kind<add>, %grid, %x {note} [0, 1] : vector<2x4xf32> to f32
  %l:2 = vector.scan <add>, %grid, %q {inclusive = false, reduction_dim = 0} : vector<2x4xf32>, !quad
  return
}

func.func @masks(%m: memref<?xf32>, %i: index, %x: f32, %q: !quad) {
  %a = vector.create_mask %i : vector<4xi1>
  %b = vector.constant_mask [1, 2] : vector<3x4xi1>
  %c = vector.mask %a { vector.reduction <add>, %q : !quad into f32 } : vector<4xi1> -> f32
  %d = vector.mask %a, %q { %0 = vector.transfer_read %m[%i], %x : memref<?xf32>, !quad } : vector<4xi1> -> !quad
  vector.mask %a { vector.transfer_write %q, %m[%i] : !quad, memref<?xf32> } {note} : vector<4xi1>
  %e = vector.mask %a { vector.yield %q : !quad } : vector<4xi1> -> (!quad)
  vector.mask %a { } : vector<4xi1>
  return
}

func.func @printing(%x: f32) {
  vector.print %x : f32
  vector.print %x : f32 punctuation <comma>
  vector.print punctuation #vector.punctuation<open> {note}
  vector.print str "done\n"
  vector.print
  return
}
