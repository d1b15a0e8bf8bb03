func.func private @count() -> i32
func.func @reads(%m: memref<i32>, %v: i32, %go: i1, %n: index) {
  %own = memref.alloca() : memref<i32>
  %free = memref.load %m[] : memref<i32>
  memref.store %v, %own[] : memref<i32>
  %a = arith.addi %free, %free : i32
  %stale = memref.load %m[] : memref<i32>
  memref.store %v, %m[] : memref<i32>
  %b = arith.addi %stale, %stale : i32
  %guarded = memref.load %m[] : memref<i32>
  scf.if %go {
    %c = arith.addi %guarded, %guarded : i32
    memref.store %v, %m[] : memref<i32>
  }
  %looped = memref.load %m[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %d = arith.addi %looped, %looped : i32
    memref.store %v, %m[] : memref<i32>
  }
  %forward = memref.load %m[] : memref<i32>
  cf.br ^next
^next:
  %e = arith.addi %forward, %forward : i32
  memref.store %v, %m[] : memref<i32>
  return
}
func.func @branches(%m: memref<i32>, %v: i32, %go: i1) {
  %once = memref.load %m[] : memref<i32>
  cf.br ^loop
^loop:
  %f = arith.addi %once, %once : i32
  memref.store %v, %m[] : memref<i32>
  cf.cond_br %go, ^loop, ^done
^done:
  return
}
func.func @writes(%go: i1) -> i32 {
  %alone = call @count() : () -> i32
  %g = arith.muli %alone, %alone : i32
  %shared = call @count() : () -> i32
  %h = arith.muli %shared, %shared : i32
  %outside = call @count() : () -> i32
  scf.if %go {
    %i = arith.muli %outside, %outside : i32
  }
  return %shared : i32
}
