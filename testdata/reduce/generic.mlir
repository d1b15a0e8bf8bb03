"builtin.module"() ({
  "func.func"() <{function_type = (index, f32, i1) -> f32, sym_name = "generic"}> ({
  ^bb0(%n: index, %x: f32, %flag: i1):
    %one = "arith.constant"() <{value = 1 : index}> : () -> index
    %r:2 = "scf.for"(%one, %n, %one, %x, %n) ({
    ^bb0(%i: index, %a: f32, %b: index):
      %e = "math.exp"(%a) <{fastmath = #arith.fastmath<fast>}> : (f32) -> f32
      "scf.yield"(%e, %i) : (f32, index) -> ()
    }) : (index, index, index, f32, index) -> (f32, index)
    "cf.cond_br"(%flag, %r#0, %x)[^left, ^join] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, f32, f32) -> ()
  ^left(%y: f32):
    %z = "math.log"(%y) : (f32) -> f32
    "cf.br"(%z)[^join] : (f32) -> ()
  ^join(%result: f32):
    "func.return"(%result) : (f32) -> ()
  }) : () -> ()
}) : () -> ()
