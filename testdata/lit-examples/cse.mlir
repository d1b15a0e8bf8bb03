// One input tests a pass in several ways: mlir-clone makes the redundancy that CSE must remove.

// A duplicated chain is there before the pass, and gone after it.
// RUN: %mlir-clone --together --replace-uses --uses-in return math.sqrt:defs %s -o %t
// RUN: %mlir-opt %t | %FileCheck %s --check-prefix=TWICE
// RUN: %mlir-opt --cse %t | %FileCheck %s --check-prefix=ONCE

// TWICE-COUNT-2: math.sqrt
// ONCE: math.sqrt
// ONCE-NOT: math.sqrt

// A call may have effects, so its clones stay.
// RUN: %mlir-clone -n 2 func.call %s | %mlir-opt --cse | %FileCheck %s --check-prefix=CALLS

// CALLS-COUNT-3: call @log

func.func private @log(f32)

func.func @norm(%x: f32) -> f32 {
  %square = arith.mulf %x, %x : f32
  %root = math.sqrt %square : f32
  call @log(%root) : (f32) -> ()
  return %root : f32
}
