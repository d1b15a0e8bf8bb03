!pair = !hw.struct<low: i4, "high half": array<2xi1>>
!word = !hw.typealias<@types::@word, !hw.array<5 x struct<bit: i1>>>

hw.type_scope @types {
  hw.typedecl @word, "word_t" : !hw.array<5 x struct<bit: i1>>
}

hw.generator.schema @ram, "Memory", ["depth"]
hw.module.generated @Ram, @ram(in %address : i4, out data : i8) attributes {depth = 16}
hw.module.extern private @Pad<WIDTH: i32 = 8, "odd name": none>(inout %pin : i1 loc(#pin), out i1 : i1)
hw.hierpath private @path [@Top::@pad, @Pad]

hw.module @Empty() {
}

hw.module @Top(in %a : i4 {hw.note}, out sum : i4 loc("sum"), in %0 "b b" : i4, inout %bus : i1) {
  %level = hw.instance "pad" sym @pad @Pad<WIDTH: i32 = 1, "odd name": none = "x">(pin: %bus: !hw.inout<i1>) -> (i1: i1) {doNotPrint}
  hw.instance "empty" @Empty() -> ()
  %named = hw.wire %late sym @tap : i4
  %1 = hw.wire %a name "given" : i4
  %late = hw.constant -3 : i4
  %true = hw.constant true
  hw.triggered negedge %level (%a) : i4 {
  ^bb0(%seen: i4):
  }
  hw.output %named : i4
}

hw.module @Aggregates<N: i32>(in %x : i4, in %i : i3, in %p : !pair, in %w : !word) {
  %n = hw.param.value i32 = #hw.param.decl.ref<"N">
  %bits = hw.aggregate_constant [true, false] : !hw.array<2xi1>
  %three = hw.array_create %x, %x, %x : i4
  %six = hw.array_concat %three, %three : !hw.array<3xi4>, !hw.array<3xi4>
  %element = hw.array_get %w[%i] : !word, i3
  %changed = hw.array_inject %six[%i], %x : !hw.array<6xi4>, i3
  %part = hw.array_slice %six[%i] : (!hw.array<6xi4>) -> !hw.array<2xi4>
  %flat = hw.bitcast %part : (!hw.array<2xi4>) -> i8
  %made = hw.struct_create (%x, %bits) : !pair
  %low, %high = hw.struct_explode %p : !pair
  %half = hw.struct_extract %p["high half"] : !pair
  %other = hw.struct_inject %p["low"], %x : !pair
  %either = hw.union_create "narrow", %x : !hw.union<wide: i8, narrow: i4 offset 2>
  %wide = hw.union_extract %either["wide"] : !hw.union<wide: i8, narrow: i4 offset 2>
  %idle = hw.enum.constant Idle : !hw.enum<Idle, Busy>
  %same = hw.enum.cmp %idle, %idle : !hw.enum<Idle, Busy>, !hw.enum<Idle, Busy>
}

#pin = loc("pads.v":3:1)
