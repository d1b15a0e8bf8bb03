func.func @logic(%a: i4, %b: i4, %c: i1) {
  %0 = comb.add %a, %b, %a {sv.namehint = "sum"} : i4
  %1 = comb.and bin %a : i4
  %2 = comb.mul %a, %b : i4
  %3 = comb.or %a, %b : i4
  %4 = comb.xor %a, %b : i4
  %5 = comb.divs %a, %b : i4
  %6 = comb.divu bin %a, %b : i4
  %7 = comb.mods %a, %b : i4
  %8 = comb.modu %a, %b : i4
  %9 = comb.shl %a, %b : i4
  %10 = comb.shrs %a, %b : i4
  %11 = comb.shru %a, %b : i4
  %12 = comb.sub %a, %b : i4
  %13 = comb.icmp slt %a, %b : i4
  %14 = comb.icmp bin wne %a, %b : i4
  %15 = comb.mux bin %c, %a, %b : i4
  %16 = comb.parity %a : i4
  %17 = comb.reverse %a : i4
  %18 = comb.extract %a from 1 : (i4) -> i2
  %19 = comb.replicate %a : (i4) -> i12
  %20 = comb.concat %a, %c, %18 : i4, i1, i2
  %21 = comb.concat :
  %22 = comb.truth_table %c, %13 -> [false, true, true, false]
  %23 = comb.truth_table %c -> [1, 0]
  return
}
