// --diff checks a pass against a golden file. New value names, locations or layout do not break it.

// RUN: %mlir-opt --cse --mlir-print-debuginfo %s | %mlir-clone --diff %s.expected -

func.func @norm(%x: f32) -> f32 {
  %a = arith.mulf %x, %x : f32
  %b = arith.mulf %x, %x : f32
  %sum = arith.addf %a, %b : f32
  return %sum : f32
}
