// No op here has a definition.
net.graph @top(%in: !net.wire, %clock: i1) -> !net.wire {
  %late_user = net.buffer %late : !net.wire
  %late = net.delay %in by 3
      clocked %clock
      : !net.wire
  %q = net.query<%in : !net.wire> key("a" :: "b") : i1
  %sum = net.fold (%acc = %in) over [%late, %late_user] {
    %step = net.mix %acc, %late {weight = 2} : !net.wire
    net.yield %step
  } until {
    net.yield %acc
  }
  %out = net.instance "u0" @leaf(x: %sum: !net.wire) -> (y: !net.wire)
  net.tile (%in) <- (%late)  net.fence
  net.switch %q {default: ^end}
^end:
  net.output %out : !net.wire
}
net.graph @leaf(%x: !net.wire) -> !net.wire {
  net.output %x : !net.wire
}
net.graph @spare(%x: !net.wire)
