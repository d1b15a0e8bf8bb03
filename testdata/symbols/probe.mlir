firrtl.circuit "Counter" {
  firrtl.module @Counter(out %tap: !firrtl.rwprobe<uint<4>>) {
    %state = firrtl.wire sym @state : !firrtl.uint<4>
    %probe = firrtl.ref.rwprobe <@Counter::@state> : !firrtl.rwprobe<uint<4>>
    firrtl.ref.define %tap, %probe : !firrtl.rwprobe<uint<4>>
  }
}
