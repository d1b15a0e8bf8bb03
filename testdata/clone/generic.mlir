"func.func"() <{function_type = (i32) -> i32, sym_name = "f"}> ({
^bb0(%a: i32):
  %pair:2 = "x.split"(%a, %a) <{operandSegmentSizes = array<i32: 1, 1>}> {tag} : (i32, i32) -> (i32, i1) loc("f.py":1:2)
  %r = "x.if"(%pair#1) ({
    %inner = "x.neg"(%pair#0) : (i32) -> i32
    "x.yield"(%inner) : (i32) -> ()
  }, {
    "x.yield"(%a) : (i32) -> ()
  }) : (i1) -> i32
  "x.jump"(%r)[^bb1] : (i32) -> ()
^bb1:
  "func.return"(%r) : (i32) -> ()
}) : () -> ()
