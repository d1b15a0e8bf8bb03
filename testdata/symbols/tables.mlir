#link = {to = @state}
!handle = !x.handle<@state>
"x.global"() {sym_name = "state"} : () -> ()
func.func @a(%h: !handle) attributes {x.link = #link} {
  "x.use"(%h) : (!handle) -> ()
  return
}
func.func @b() attributes {x.link = #link} {
  %h = "x.open"() : () -> !x.handle<@state>
  "x.close"(%h) : (!x.handle<@state>) -> ()
  return
}
module @lib {
  func.func private @inner()
  "x.export"() {what = @inner} : () -> ()
  func.func @caller() {
    call @inner() : () -> ()
    return
  }
}
