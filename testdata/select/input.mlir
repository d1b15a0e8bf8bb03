!row = tensor<?xf32>
#fast = {level = 3 : i64}
module {
  func.func private @helper(f32) -> f32
  func.func @main(%a: f32, %b: f32, %t: !row, %flag: i1) -> f32 attributes {x.plan = #fast} {
    %k = arith.constant 2.0 : f32
    %n = arith.constant 42 : i32
    %product = arith.mulf %a, %b : f32 loc("net.py":7:3)
    %sum = arith.addf %product, %k : f32 loc("bias"("net.py":8:1))
    %twice = arith.addf %sum, %sum : f32
    %pair:2 = "x.split"(%t, %n) {mode = "even split"} : (!row, i32) -> (tensor<4xf32>, !row)
    "x.sink"(%pair#1) : (!row) -> ()
    %r = scf.if %flag -> f32 {
      %c = func.call @helper(%twice) : (f32) -> f32
      scf.yield %c : f32
    } else {
      scf.yield %k : f32
    }
    scf.if %flag { "x.tick"() : () -> () }
    return %r : f32
  }
  module @lib {
    func.func private @helper()
    func.func private @"odd name"()
  }
}
