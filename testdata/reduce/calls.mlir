// A model, with what a front end leaves around it.
#unused = affine_map<(d0) -> (d0)>
!row = tensor<4xf32>
module @model attributes {model.version = 3 : i32} {
  func.func private @log(f32)
  func.func private @never_called() {
    return
  }

  module @library {
    func.func @helper(%a: f32) -> f32 {
      %0 = math.sin %a : f32 loc(#here)
      return %0 : f32
    }
  }

  func.func private @activation(%t: !row {model.name = "t"}, %scale: f32, %spare: i1) -> (!row, f32) {
    %0 = math.tanh %t : !row  // the suspect
    %1 = arith.negf %scale : f32
    return %0, %1 : !row, f32
  }

  func.func @main(%input: !row {model.name = "input"}, %s: f32) -> (!row {model.name = "output"}) {
    %weights = arith.constant dense_resource<weights> : !row
    %bias = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : !row
    %true = arith.constant true
    %0 = arith.mulf %input, %weights {model.layer = 0 : i32} : !row loc(#here)
    %1 = arith.addf %0, %bias {model.layer = 0 : i32, model.fused} : !row
    %2:2 = call @activation(%1, %s, %true) : (!row, f32, i1) -> (!row, f32)
    call @log(%2#1) : (f32) -> ()
    return %2#0 : !row
  }
}
#here = loc("model.py":3:7)
{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F000000400000404000008040"
    }
  }
#-}
