func.func private @leaf(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32 loc(#leaf)
  return %y : i32 loc(#leaf)
} loc(#leaf)
func.func private @middle(%x: i32) -> i32 {
  %y = func.call @leaf(%x) : (i32) -> i32 loc(#middle)
  return %y : i32 loc(#middle)
} loc(#middle)
func.func @top(%x: i32) -> i32 {
  %y = func.call @middle(%x) : (i32) -> i32 loc("top.py":9:1)
  return %y : i32
}
#leaf = loc("leaf.py":2:3)
#middle = loc("middle.py":5:7)
