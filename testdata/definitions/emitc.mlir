emitc.func private @declared(i32 {test.in}) -> (i32 {test.out}) attributes {specifiers = ["extern"]}

emitc.func nested @idle() {
  emitc.return
}

emitc.func public @bare() {
  call @idle() : () -> ()
  return {note}
}

emitc.func @"odd name"(%x: i32 loc("here"), %unused: f32) -> i32 attributes {test.note} {
  %y = emitc.call @declared(%x) {note} : (i32) -> i32
  emitc.return %y : i32
}
