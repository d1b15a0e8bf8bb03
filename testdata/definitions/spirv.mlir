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

spirv.func @compare(%f: f32, %n: vector<2xi32>, %b: i1) "None" {
  %0 = spirv.FOrdEqual %f, %f : f32
  %1 = spirv.FOrdGreaterThan %f, %f : f32
  %2 = spirv.FOrdGreaterThanEqual %f, %f : f32
  %3 = spirv.FOrdLessThan %f, %f : f32
  %4 = spirv.FOrdLessThanEqual %f, %f : f32
  %5 = spirv.FOrdNotEqual %f, %f : f32
  %6 = spirv.FUnordEqual %f, %f : f32
  %7 = spirv.FUnordGreaterThan %f, %f : f32
  %8 = spirv.FUnordGreaterThanEqual %f, %f : f32
  %9 = spirv.FUnordLessThan %f, %f : f32
  %10 = spirv.FUnordLessThanEqual %f, %f : f32
  %11 = spirv.FUnordNotEqual %f, %f : f32
  %12 = spirv.IEqual %n, %n : vector<2xi32> {note}
  %13 = spirv.INotEqual %n, %n : vector<2xi32>
  %14 = spirv.LogicalAnd %b, %b : i1
  %15 = spirv.LogicalEqual %b, %b : i1
  %16 = spirv.LogicalNotEqual %b, %b : i1
  %17 = spirv.LogicalOr %b, %b : i1
  %18 = spirv.Ordered %f, %f : f32
  %19 = spirv.SGreaterThan %n, %n : vector<2xi32>
  %20 = spirv.SGreaterThanEqual %n, %n : vector<2xi32>
  %21 = spirv.SLessThan %n, %n : vector<2xi32>
  %22 = spirv.SLessThanEqual %n, %n : vector<2xi32>
  %23 = spirv.UGreaterThan %n, %n : vector<2xi32>
  %24 = spirv.UGreaterThanEqual %n, %n : vector<2xi32>
  %25 = spirv.ULessThan %n, %n : vector<2xi32>
  %26 = spirv.ULessThanEqual %n, %n : vector<2xi32>
  %27 = spirv.Unordered %f, %f : f32
  %28 = spirv.IsFinite %f : f32
  %29 = spirv.IsInf %f : f32
  %30 = spirv.IsNan %f : f32 {note}
  %31 = spirv.LogicalNot %b : i1
  spirv.Return
}
