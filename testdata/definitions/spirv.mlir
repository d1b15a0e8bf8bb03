spirv.func @imported(f32 {test.in}) -> (f32 {test.out}) "Pure" attributes {
  linkage_attributes = #spirv.linkage_attributes<linkage_name = "sin", linkage_type = <Import>>
}

spirv.func @idle() "None" attributes {sym_visibility = "private"} {
  spirv.Return {note}
}

spirv.func @"odd name"(%x: f32 loc("here"), %unused: i32) -> f32 "Inline|Const" {
  spirv.FunctionCall @idle() {note} : () -> ()
  %y = spirv.FunctionCall @imported(%x) : (f32) -> f32
  spirv.ReturnValue %y {note} : f32
}
