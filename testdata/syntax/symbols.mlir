func.func private @f()
func.func private @f2()
func.func private @k()
module @km {
  func.func private @k()
  "x.inside"() {ref = @k} : () -> ()
}
"x.outside"() {inner = @km::@k, outer = @k, longer = @f2} : () -> ()
func.func @refers() {
  %p = func.constant @f : () -> ()
  call @"f"() : () -> ()
  "x.note"() {ref = @f, text = "@f"} : () -> () // @f
  %t = "x.typed"() : () -> !x.handle<@f>
  return
}
func.func @captures(%flag: i1) {
  %k = "x.make"() : () -> i32
  scf.if %flag {
    "x.use"(%k) : (i32) -> ()
  }
  return
}
