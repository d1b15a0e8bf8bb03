func.func @count(%n: i32, %x: f32, %out: memref<f32>) -> f32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  cf.br ^head(%zero, %x : i32, f32)
^head(%i: i32, %sum: f32):  // 2 preds: entry, ^latch
  %more = arith.cmpi slt, %i, %n : i32
  cf.cond_br %more, ^body, ^exit(%sum : f32)
^body:
  cf.switch %i : i32, [
    default: ^latch(%sum : f32),
    0: ^root,
    1: ^pass
  ]
^root:
  %root = math.sqrt %sum : f32
  memref.store %root, %out[] : memref<f32>
  cf.br ^latch(%root : f32)
^pass:
  cf.br ^square
^square:
  %square = arith.mulf %sum, %sum : f32
  cf.br ^latch(%square : f32)
^latch(%new: f32):
  %next = arith.addi %i, %one : i32
  cf.br ^head(%next, %new : i32, f32)
^dead:
  %never = math.cos %x : f32
  cf.br ^exit(%never : f32)
^exit(%result: f32):
  return %result : f32
}
llvm.func @pick(%c: i1, %a: i64, %b: i64) -> i64 {
  llvm.cond_br %c, ^left, ^join(%b : i64)
^left:
  %half = llvm.udiv %a, %b : i64
  llvm.br ^join(%half : i64)
^join(%picked: i64):
  llvm.return %picked : i64
}
