"""Generates the benchmark's inputs. Each function takes a size, and yields the text in pieces."""
import array
import random


def model(size):
    """Functions of elementwise layers on tensors, in custom form."""
    tensor = "tensor<1x12x64x128xf32>"
    yield "#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>\nmodule {\n"
    for function in range(size // 4000):
        yield f"  func.func @layer{function}(%0: {tensor}, %bias: {tensor}) -> {tensor} {{\n"
        for i in range(1, 1001):
            yield (f"    %empty_{i} = tensor.empty() : {tensor}\n"
                   f"    %{i} = linalg.generic {{indexing_maps = [#map, #map, #map], iterator_types = "
                   f'["parallel", "parallel", "parallel", "parallel"]}} ins(%{i - 1}, %bias : {tensor}, '
                   f"{tensor}) outs(%empty_{i} : {tensor}) {{\n"
                   "    ^bb0(%in: f32, %in_0: f32, %out: f32):\n"
                   "      %sum = arith.addf %in, %in_0 : f32\n"
                   "      linalg.yield %sum : f32\n"
                   f"    }} -> {tensor}\n")
        yield f"    return %1000 : {tensor}\n  }}\n"
    yield "}\n"


def flat(size, separator="\n"):
    """One function of short ops."""
    rng = random.Random(1)
    yield f"func.func @f(%0: i32) -> i32 {{{separator}"
    for i in range(1, size):
        name = "addi" if i % 2 else "muli"
        yield f"  %{i} = arith.{name} %{i - 1}, %{max(0, i - rng.randint(1, 50))} : i32{separator}"
    yield f"  return %{size - 1} : i32{separator}}}\n"


def line(size):
    """The same on one line."""
    return flat(size, " ")


def weights(size):
    """Constants of 2 MB each, and one small function."""
    digits = random.Random(1).randbytes(1 << 20).hex().upper()
    for i in range(size):
        yield f'memref.global constant @w{i} : memref<262144xf32> = dense<"0x{i:08X}{digits[8:]}">\n'
    yield from flat(2)


def users(size):
    """One constant with many users."""
    yield "func.func @f(%a: i32) {\n  %c = arith.constant 1 : i32\n"
    for i in range(size):
        yield f"  %{i} = arith.addi %a, %c : i32\n"
    yield "  return\n}\n"


def symbols(size):
    """Many functions that call one."""
    yield "func.func private @callee(i32) -> i32\n"
    for i in range(size):
        yield (f"func.func @f{i}(%a: i32) -> i32 {{\n  %0 = call @callee(%a) : (i32) -> i32\n"
               "  return %0 : i32\n}\n")


def blocks(size):
    """A chain of blocks that use one value."""
    yield "func.func @f(%a: i32) {\n  %c = arith.constant 1 : i32\n  cf.br ^bb1\n"
    for i in range(1, size):
        yield f"^bb{i}:\n  %{i} = arith.addi %a, %c : i32\n  cf.br ^bb{i + 1}\n"
    yield f"^bb{size}:\n  return\n}}\n"


def aliases(size):
    """An alias for each op."""
    for i in range(size):
        yield f"#a{i} = [{i}, @g]\n"
    yield "func.func private @g()\nfunc.func @f() {\n"
    for i in range(size):
        yield f'  "my.op"() {{key = #a{i}}} : () -> ()\n'
    yield "  return\n}\n"


def chunks(size):
    """A log of small dumps."""
    for i in range(size):
        yield f"// -----// IR Dump After Pass{i} //----- //\n"
        yield from flat(3)


def log(size):
    """Dumps of 750 KB each."""
    dump = "".join(model(8000))
    dump = dump[:dump.rindex("    %empty_", 0, 750_000)] + "  }\n}\n\n"
    for i in range(size):
        yield f"// -----// IR Dump After Pass{i} //----- //\n{dump}"


def names(size):
    """Ops of a thousand names."""
    yield "func.func @f(%0: i32) {\n"
    for i in range(1, size):
        yield f"  %{i} = my.op{i % 1000} %{i - 1} : i32\n"
    yield "  return\n}\n"


def calls(size):
    """One function calls a straight callee and a branching one in turn."""
    yield ("func.func private @twice(%x: i32) -> i32 {\n"
           "  %y = arith.addi %x, %x : i32\n  return %y : i32\n}\n"
           "func.func private @same(%x: i32) -> i32 {\n  cf.br ^end\n^end:\n  return %x : i32\n}\n"
           "func.func @f(%v0: i32) -> i32 {\n")
    for i in range(size):
        yield f"  %v{i + 1} = call @{('twice', 'same')[i % 2]}(%v{i}) : (i32) -> i32\n"
    yield f"  return %v{size} : i32\n}}\n"


def kernels(size):
    """Functions of 20 ops on memory, with loops, named values, comments, calls and many types."""
    rng = random.Random(1)
    for i in range(size // 20):
        rows, columns = rng.randint(2, 999), rng.randint(2, 999)
        matrix = f"memref<{rows}x{columns}xf32>"
        yield (f"// Scales a matrix of {rows} rows.\n"
               f"memref.global \"private\" constant @table{i} : memref<4xf32> = "
               f"dense<[{i}.0, {rows}.0, {columns}.5, 1.0]>\n"
               f"func.func private @activate{i}(%x: f32) -> f32 {{\n"
               f"  %limit = arith.constant {rows}.0 : f32\n"
               "  %y = arith.minimumf %x, %limit : f32\n  return %y : f32\n}\n"
               f"func.func @kernel{i}(%in: {matrix}, %out: {matrix}, %scale: f32) {{\n"
               "  %c0 = arith.constant 0 : index\n  %c1 = arith.constant 1 : index\n"
               f"  %rows = arith.constant {rows} : index\n"
               f"  %columns = arith.constant {columns} : index\n"
               f"  %table = memref.get_global @table{i} : memref<4xf32>\n"
               "  %bias = memref.load %table[%c1] : memref<4xf32>\n"
               "  scf.for %i = %c0 to %rows step %c1 {\n"
               "    scf.for %j = %c0 to %columns step %c1 {\n"
               f"      %x{i % 7} = memref.load %in[%i, %j] : {matrix}\n"
               f"      %product = arith.mulf %x{i % 7}, %scale : f32 loc(\"k.py\":{i}:9)\n"
               "      %sum = arith.addf %product, %bias : f32\n"
               f"      %y = func.call @activate{i}(%sum) : (f32) -> f32\n"
               f"      memref.store %y, %out[%i, %j] : {matrix}\n"
               "    }\n  }\n  return\n}\n")


def network(size):
    """One function of tensor ops whose types seldom repeat, with constants and a callee."""
    rng, width = random.Random(1), 64
    yield ("func.func private @activate0(%x: f32) -> f32 {\n"
           "  %y = math.tanh %x : f32\n  return %y : f32\n}\n"
           "func.func @kernel0(%v0: tensor<8x64xf32>, %scale: f32) -> tensor<8x?xf32> {\n")
    layers = max(1, size // 8)
    for i in range(layers):
        old, width = width, rng.randint(2, 4096)
        before, weight, after = (f"tensor<{a}x{b}xf32>" for a, b in ((8, old), (old, width), (8, width)))
        yield (f"  %w{i} = arith.constant dense<{rng.random():.6e}> : {weight}\n"
               f"  %s{i} = call @activate0(%scale) : (f32) -> f32\n"
               f"  %b{i} = tensor.splat %s{i} : {after}\n"
               f"  %m{i} = linalg.matmul ins(%v{i}, %w{i} : {before}, {weight}) outs(%b{i} : {after}) -> {after}\n"
               f"  %p{i} = arith.mulf %m{i}, %b{i} : {after} loc(\"net.py\":{i}:9)\n"
               f"  %a{i} = arith.addf %p{i}, %b{i} : {after} // the bias\n"
               f"  %e{i} = math.exp %a{i} : {after}\n"
               f"  %v{i + 1} = arith.divf %e{i}, %a{i} : {after}\n")
    yield (f"  %out = tensor.cast %v{layers} : {after} to tensor<8x?xf32>\n"
           "  return %out : tensor<8x?xf32>\n}\n")


def suite(size):
    """A lit test with a case in each chunk."""
    yield "// RUN: mlir-opt %s --split-input-file --cse | FileCheck %s\n\n"
    for i in range(size):
        yield (("\n// -----\n\n" if i else "") +
               f"// The second sum repeats the first.\n// CHECK-LABEL: func.func @case{i}(\n"
               f"// CHECK-SAME: %[[X:.+]]: i{i % 60 + 2})\n"
               f"func.func @case{i}(%x: i{i % 60 + 2}) -> i{i % 60 + 2} {{\n"
               f"  // CHECK-NEXT: %[[SUM:.+]] = arith.addi %[[X]], %[[X]] {{tag}}\n"
               f"  %a = arith.addi %x, %x {{tag}} : i{i % 60 + 2}\n"
               f"  %b = arith.addi %x, %x {{tag}} : i{i % 60 + 2}\n"
               "  // CHECK-NEXT: arith.muli %[[SUM]], %[[SUM]]\n"
               f"  %c = arith.muli %a, %b : i{i % 60 + 2}\n  return %c : i{i % 60 + 2}\n}}\n")


def tensors(size):
    """One function with constants of a million bytes of ordinary floats each."""
    rng = random.Random(1)
    digits = array.array("f", (rng.gauss(0, 1) for _ in range(500 * 500))).tobytes().hex().upper()
    yield "func.func @main() {\n"
    for i in range(size):
        yield (f'  %w{i} = arith.constant dense<"0x{digits[8 * i:]}{digits[:8 * i]}"> : '
               "tensor<500x500xf32>\n")
    yield "  return\n}\n"
