!unary = (i32) -> i32

func.func private @declared(i32 {test.in}, f32) -> (i32, f32 {test.out = 1})
func.func nested @"odd name"() attributes {no_inline, test.note}
func.func private @higher(!unary) -> ((i32) -> i32)

func.func public @identity(%x: i32 {test.in} loc("here")) -> i32 {
  func.return %x : i32
}

func.func @calls(%x: i32, %y: f32) -> (i32, f32) {
  %a:2 = func.call @declared(%x, %y) : (i32, f32) -> (i32, f32)
  call @"odd name"() {no_inline} : () -> ()
  %f = func.constant @identity : (i32) -> i32
  %g = constant {note} @identity : !unary
  %b = func.call_indirect %f(%x) : (i32) -> i32
  %c = call_indirect %g(%b) {note} : !unary
  call @identity(%c) : !unary
  return {note} %a#0, %a#1 : i32, f32
}

func.func @labelled(i1) {
^entry(%flag: i1):
  return
}
