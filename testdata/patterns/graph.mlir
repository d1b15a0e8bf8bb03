hw.module @m(in %clk: !seq.clock, out o: i8) {
  %s = comb.add %zero, %r : i8
  %x = comb.xor %ones, %s : i8
  %r = seq.compreg %x, %clk : i8
  %zero = hw.constant 0 : i8
  %ones = hw.constant -1 : i8
  %self = comb.add %self, %zero : i8
  hw.output %s : i8
}
