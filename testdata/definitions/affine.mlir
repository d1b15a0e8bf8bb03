#pair = affine_map<(d0)[s0] -> (d0 + s0, 8)>
#positive = affine_set<(d0)[s0] : (d0 - s0 >= 0)>

func.func @loops(%n: index, %k: index, %x: f32) {
  affine.for %i = 0 to 10 {}
  affine.for %i = -4 to %n step 2 {
    affine.for %j = max #pair(%i)[%n] to min #pair(%i)[%k] {
      affine.yield
    } {tag}
    affine.for %j = %k to affine_map<(d0, d1) -> (d0 + d1)>(%i, %i) {}
  }
  %a:2 = affine.for %i = %n to %n iter_args(%p = %x, %q = %k) -> (f32, index) {
    affine.yield {tag} %p, %q : f32, index
  }
  return
}

func.func @conditions(%n: index, %k: index, %x: f32) {
  affine.if #positive(%n)[%k] {}
  affine.if affine_set<() : (0 == 0)>() {
  } else {
  } {tag}
  %a = affine.if #positive(%n)[%n] -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %x : f32
  }
  return
}

func.func @parallel(%n: index, %k: index, %x: f32, %w: i32) {
  affine.parallel () = () to () {}
  affine.parallel (%i, %j) = (0, %k) to (%n, symbol(%n) + %k) {}
  affine.parallel (%i, %j) = (max(%n, %k + %n, 3), symbol(%k)) to (%k, min(symbol(%n), %n, %k))
      step (2, 4) {
  } {tag}
  %a:2 = affine.parallel (%i) = (0) to (9) reduce ("maximumf", "addi") -> (f32, i32) {
    affine.yield %x, %w : f32, i32
  }
  return
}

func.func @indices(%n: index, %k: index) {
  %a = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%n)[%n] {tag}
  %b = affine.apply affine_map<() -> (3)>()
  %c = affine.min #pair(%n)[%k]
  %d = affine.max affine_map<()[s0] -> (s0, 0)>()[%k]
  %e:3 = affine.delinearize_index %n into (4, %k, 2) : index, index, index
  %f = affine.delinearize_index %n into () {tag} : index
  %g = affine.linearize_index [%n, %k] by (%k, 4) : index
  %h = affine.linearize_index disjoint [%n] by () {tag} : index
  return
}

func.func @accesses(%m: memref<?x?xf32>, %s: memref<i32>, %n: index, %k: index) {
  %pair:2 = "test.pair"() : () -> (index, index)
  %a = affine.load %m[symbol(%n) + %k, %k] : memref<?x?xf32>
  %b = affine.load %s[] {tag} : memref<i32>
  %c = affine.load %m[-(%n floordiv 2) * 3, (symbol(%n) - -1) mod 4 + %k ceildiv 8]
      : memref<?x?xf32>
  affine.store %a, %m[%pair#1, 0] : memref<?x?xf32>
  affine.store %b, %s[] {tag} : memref<i32>
  %v = affine.vector_load %m[%n, %n + 1] : memref<?x?xf32>, vector<4xf32>
  affine.vector_store %v, %m[%k, symbol(%n)] {tag} : memref<?x?xf32>, vector<4xf32>
  affine.prefetch %m[%n, %k + 2], read, locality<3>, data : memref<?x?xf32>
  affine.prefetch %s[], write, locality<0>, instr {tag} : memref<i32>
  return
}

func.func @transfers(%m: memref<?xf32>, %fast: memref<?xf32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %m[%n + 1], %fast[symbol(%n)], %tag[0], %n
      : memref<?xf32>, memref<?xf32, 1>, memref<1xi32>
  affine.dma_start %m[0], %fast[%n], %tag[%n], %n, %n, %n
      : memref<?xf32>, memref<?xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[%n mod 1], %n : memref<1xi32>
  return
}
