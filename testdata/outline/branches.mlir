llvm.func @larger(%a: i32 {llvm.noundef}, %b: i32) -> i32 {
  %less = llvm.icmp "slt" %a, %b : i32
  llvm.cond_br %less, ^other(%b : i32), ^same
^same:
  llvm.return %a : i32
^other(%c: i32):
  llvm.return %c : i32
}

llvm.func @main(%a: i32, %b: i32) -> i32 {
  %sum = llvm.add %a, %b : i32
  %product = llvm.mul %a, %b : i32
  %m = llvm.call @larger(%sum, %product) : (i32, i32) -> i32
  %n = llvm.call @larger(%m, %a) : (i32, i32) -> i32
  llvm.return %n : i32
}
