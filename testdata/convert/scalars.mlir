func.func @mask(%x: !torch.vtensor<[4],f32>, %m: !torch.vtensor<[4],i1>) {
  %least = torch.constant.float -3.4028234663852886E+38
  %tiny = torch.constant.float 9.9999999999999998E-13
  %half = torch.constant.float 5.000000e-01
  %0 = torch.aten.masked_fill.Scalar %x, %m, %least : !torch.vtensor<[4],f32>, !torch.vtensor<[4],i1>, !torch.float -> !torch.vtensor<[4],f32>
  %1 = torch.aten.gt.Scalar %x, %tiny : !torch.vtensor<[4],f32>, !torch.float -> !torch.vtensor<[4],i1>
  %2 = torch.aten.gt.Scalar %x, %half : !torch.vtensor<[4],f32>, !torch.float -> !torch.vtensor<[4],i1>
  return
}
func.func @cast(%m: !torch.vtensor<[4],i1>) {
  %0 = torch.operator "onnx.Cast"(%m) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[4],i1>) -> !torch.vtensor<[4],f32>
  %1 = torch.operator "onnx.Cast"(%m) {torch.onnx.to = 1 : si64} : (!torch.vtensor<[4],i1>) -> !torch.vtensor<[4],f32>
  return
}
