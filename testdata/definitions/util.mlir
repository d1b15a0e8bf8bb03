util.func private @declared(%x: i32 {test.in}, %y: f32) -> (i32, f32 {test.out})
util.func private @unnamed(!util.buffer) attributes {nosideeffects}

util.func @idle() {
  util.return
}

util.func public @calls(%x: i32 loc("here"), %y: f32) -> (i32, f32) attributes {test.note} {
  util.call @idle() {note} : () -> ()
  %a:2 = util.call @declared(%x, %y) : (i32, f32) -> (i32, f32)
  util.return {note} %a#0, %a#1 : i32, f32
}
