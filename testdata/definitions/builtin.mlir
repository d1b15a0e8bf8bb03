builtin.module @outer attributes {test.note} {
  module {
  }
  module @"inner one" attributes {sym_visibility = "private"} {
    %a = builtin.unrealized_conversion_cast to i32
    %b:2 = unrealized_conversion_cast %a, %later : i32, f32 to i8, index {note}
    unrealized_conversion_cast to i1
    %later = builtin.unrealized_conversion_cast %a : i32 to f32
  }
}
