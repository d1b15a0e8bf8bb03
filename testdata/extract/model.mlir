#inner = affine_map<(d0) -> (d0 + 1)>
#plan = {map = #inner, fallback = @slow}
#unused = affine_map<(d0) -> (d0 * 2)>
!vec = tensor<2xi8>
module @net attributes {x.version = 3} {
  memref.global "private" @state : memref<i32>
  func.func private @slow()
  // Reads the first weights.
  func.func @first() -> !vec {
    %w = arith.constant dense_resource<w0> : !vec loc(#here)
    return %w : !vec
  }
  func.func @second() -> !vec {
    %w = arith.constant dense_resource<w1> : !vec loc(#there)
    return %w : !vec
  }

  func.func @main() -> !vec attributes {x.plan = #plan} {
    %v = call @first() : () -> !vec
    %s = memref.get_global @state : memref<i32>
    "x.launch"() {kernel = @kernels::@used} : () -> ()
    return %v : !vec
  }
  module @kernels attributes {x.target = "fast"} {
    func.func @used() {
      return
    }
    func.func @idle() {
      return
    }
  }
}
#file = loc("net.py":1:1)
#here = loc("first"(#file))
#there = loc("net.py":9:9)

{-#
  dialect_resources: {
    builtin: {
      w0: "0x010000000102",
      w1: "0x010000000304"
    }
  },
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(cse)",
      disable_threading: true
    }
  }
#-}
