hw.module @Registers(in %d : i8, in %clk : !seq.clock, in %on : i1) {
  %start = seq.initial () {
    %zero = hw.constant 0 : i8
    seq.yield %zero : i8
  } : () -> !seq.immutable<i8>
  %value = seq.from_immutable %start : (!seq.immutable<i8>) -> i8
  %plain = seq.compreg %d, %clk : i8
  %0 = seq.compreg sym @r name "given" %d, %clk reset %on, %value initial %start : i8
  %1 = seq.compreg.ce %d, %clk, %on powerOn %value : i8
  %delayed = seq.shiftreg[3] %d, %clk, %on reset %on, %value : i8
  %state = seq.firreg %d clock %clk sym @state reset async %on, %value preset 5 : i8
  %2 = seq.firreg %d clock %clk {name = "kept"} : i8
}

hw.module @Clocks(in %bit : i1) {
  %low = seq.const_clock low
  %clk = seq.to_clock %bit
  %back = seq.from_clock %clk
  %inverse = seq.clock_inv %clk
  %slow = seq.clock_div %clk by 2
  %gated = seq.clock_gate %clk, %bit, %back sym @gate
  %either = seq.clock_mux %bit, %slow, %gated
}

hw.module @Memories(in %at : i4, in %d : i8, in %mask : i2, in %clk : !seq.clock, in %on : i1) {
  %ram = seq.firmem 0, 1, old, port_order : <12 x 8, mask 2>
  %0 = seq.firmem.read_port %ram[%at], clock %clk enable %on : <12 x 8, mask 2>
  seq.firmem.write_port %ram[%at] = %d, clock %clk mask %mask : <12 x 8, mask 2>, i2
  %1 = seq.firmem.read_write_port %ram[%at] = %d if %on, clock %clk : !seq.firmem<12 x 8, mask 2>
  %grid = seq.hlmem @grid %clk, %on : <16x4xi8>
  %2 = seq.read %grid[%at, %mask] rden %on {latency = 0} : !seq.hlmem<16x4xi8>
  seq.write %grid[%at, %mask] %d wren %on {latency = 1} : !seq.hlmem<16x4xi8>
  %out, %full, %empty, %low = seq.fifo depth 4 almost_empty 1 in %d rdEn %on wrEn %on clk %clk rst %on : i8
}
