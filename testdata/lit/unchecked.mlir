// RUN: toy-opt %s --double | FileCheck %s

#wide = affine_map<(d0) -> (d0 * 2)>

// A sum becomes a shift.
toy.kernel @sum(%left: i32, %right: i32) -> i32 {
  %0 = toy.add %left, %right {map = #wide} : i32
  toy.loop %i = %left {
    toy.show %i, %0 : i32
  }
  toy.loop %i = %right {
    toy.show %i, %0 : i32
  }
  toy.return %0 : i32
}
