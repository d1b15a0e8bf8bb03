func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func @main(%a: i32) -> i32 {
  %b = call @double(%a) : (i32) -> i32
  return %b : i32
}
