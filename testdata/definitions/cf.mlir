func.func @branches(%c: i1, %a: i32, %b: f32) {
  cf.assert %c, "must hold" {tag}
  cf.br ^plain
^plain:
  cf.br ^pair(%a, %b : i32, f32) {tag = 1}
^pair(%x: i32, %y: f32):
  cf.cond_br %c, ^plain, ^one(%x : i32)
^one(%z: i32):
  cf.cond_br %c weights([30, 70]), ^pair(%z, %b : i32, f32), ^one(%z : i32) {tag}
}

func.func @switches(%flag: i32, %small: i8, %b: f32) {
  cf.switch %flag : i32, [
    default: ^one(%flag : i32),
    -4: ^pair(%flag, %b : i32, f32),
    7: ^plain,
    0x10: ^one(%flag : i32)
  ] {tag}
^plain:
  cf.switch %small : i8, [default: ^plain]
^one(%x: i32):
  cf.switch %small : i8, [default: ^plain, 3: ^plain]
^pair(%y: i32, %z: f32):
  return
}
