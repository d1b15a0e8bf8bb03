func.func @indexes(%a: index) {
  %b = index.constant -12
  %c = index.constant {note} 0x20
  %yes = index.bool.constant true
  %no = index.bool.constant {note} false
  %less = index.cmp ult(%a, %b)
  %same = index.cmp eq(%a, %c) {note}
  %narrow = index.casts %a : index to i16
  %wide = index.castu %narrow : i16 to index
  %bits = index.sizeof
  %add = index.add %a, %b {note}
  %sub = index.sub %a, %b
  %mul = index.mul %a, %b
  %divs = index.divs %a, %b
  %divu = index.divu %a, %b
  %rems = index.rems %a, %b
  %remu = index.remu %a, %b
  %ceildivs = index.ceildivs %a, %b
  %ceildivu = index.ceildivu %a, %b
  %floordivs = index.floordivs %a, %b
  %maxs = index.maxs %a, %b
  %maxu = index.maxu %a, %b
  %mins = index.mins %a, %b
  %minu = index.minu %a, %b
  %shl = index.shl %a, %b
  %shrs = index.shrs %a, %b
  %shru = index.shru %a, %b
  %and = index.and %a, %b
  %or = index.or %a, %b
  %xor = index.xor %a, %b
  return
}
