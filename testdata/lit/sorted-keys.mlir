// RUN: toy-opt %s | FileCheck %s

// CHECK: toy.add {alpha = [1, 2], beta = {alpha, "b c"}, gamma = {{.*}}}
// CHECK: toy.show
// CHECK-SAME: delta = 1
// CHECK-SAME: omega = 2
// CHECK-NOT: toy.{{add|shift}}
// CHECK-NOT: add
toy.add {alpha = [1, 2], beta = {alpha, "b c"}, gamma = 3}
toy.show {delta = 1, omega = 2}
