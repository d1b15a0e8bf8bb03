// RUN: toy-opt %s -pass-pipeline='builtin.module(old.kernel(fold))' -split-input-file | FileCheck %s

// Each old.add folds, and old.add_wide does not. This is about old.add.
// CHECK-LABEL: old.kernel @old.add
// CHECK-NOT: {{old\.add|old\.sub}}
// CHECK: "old.add"(%{{.+}}) {size = 4, sizes = [1]}
// CHECK: old.show "old.add failed"
old.kernel @old.add(%x: !old.word) attributes {old.fast} {
  %0 = "old.add"(%x) {size = 4, sizes = [1]} : (!old.word) -> tensor<2x!old<"word">>
  %1 = old.add_wide %x size = 4 {
    mode = #old.mode<{size = 1}>,
    size // The `size` has any size.
  } : !old.word
  old.show "old.add failed" loc("old.mlir":1:1)
  bold.match ops{["old.add"]}
}

// -----

// expected-error @+1 {{'old.add' op needs 'size'}}
"old.add"(%missing) : (i1) -> ()
