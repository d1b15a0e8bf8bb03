func.func @f(%a: i32, %b: i32, %wide: i64, %flag: i1) -> i32 {
  %one = arith.constant 1 : i32 // shared
  %sum = arith.addi %a, %one : i32
  %square = arith.muli %sum, %sum : i32
  %dead = arith.subi %b, %one : i32 // unused
  %r = scf.if %flag -> i32 {
    %inner = arith.xori %square, %one : i32
    scf.yield %inner : i32
  } else {
    scf.yield %b : i32
  }
  %pair:2 = "x.pair"(%r) : (i32) -> (i32, i32)
  "x.use"(%pair#0, %pair#1) : (i32, i32) -> ()
  cf.br ^exit
^exit:
  return %r : i32
}
func.func @g() {
  return
}
