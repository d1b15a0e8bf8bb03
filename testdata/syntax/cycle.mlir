module {
  %a = arith.addi %b, %b : i1
  %b = arith.muli %a, %a : i1
}
