!q = !quant.uniform<i8:f32, 0.5:3>

func.func @casts(%x: f32, %t: tensor<2xi8>) {
  %0 = quant.qcast %x : f32 to !q
  %1 = quant.dcast %0 {note} : !q to f32
  %2 = quant.scast %t : tensor<2xi8> to tensor<2x!q>
  return
}
