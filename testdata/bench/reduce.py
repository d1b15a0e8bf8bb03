"""Reduces generated inputs on which passes of mlir-opt fail, beside mlir-reduce.

usage: reduce.py PROGRAM FOLDER [failures] [large]

README.md has the method.
"""
import os
import random
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
import workloads  # noqa: E402

MLIR_OPT = "mlir-opt-22 --mlir-disable-threading"
PEER_SECONDS = 60
program, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve() / "reduce"


def layers(rng):
    """One long function on tensors. One op cannot be bufferized."""
    tensor = "tensor<8x64xf32>"
    yield f"func.func @model(%0: {tensor}) -> {tensor} {{\n"
    for i in range(1, 2001):
        other = max(0, i - rng.randint(1, 20))
        if i == 1234:
            yield f"  %{i} = tosa.reverse %{i - 1} {{axis = 1 : i32}} : ({tensor}) -> {tensor}\n"
        else:
            yield (f"  %{i} = linalg.{rng.choice(['add', 'mul', 'sub'])} ins(%{i - 1}, %{other} : "
                   f"{tensor}, {tensor}) outs(%{i - 1} : {tensor}) -> {tensor}\n")
    yield f"  return %2000 : {tensor}\n}}\n"


def nests(rng, count, odd_one, odd_op):
    """Loop nests over a buffer, of which one holds `odd_op`."""
    yield "  %c0 = arith.constant 0 : index\n  %c1 = arith.constant 1 : index\n"
    for nest in range(count):
        yield ("  scf.for %i = %c0 to %n step %c1 {\n    scf.for %j = %c0 to %n step %c1 {\n"
               "      %0 = memref.load %m[%i, %j] : memref<64x64xf32>\n")
        length = rng.randint(2, 6)
        for i in range(1, length + 1):
            yield f"      %{i} = arith.{rng.choice(['addf', 'mulf'])} %{i - 1}, %0 : f32\n"
        yield odd_op if nest == odd_one else ""
        yield f"      memref.store %{length}, %m[%j, %i] : memref<64x64xf32>\n    }}\n  }}\n"


def kernels(rng):
    """Functions of loops that call each other. One writes a vector of two dimensions."""
    write = ("      %v = vector.broadcast %1 : f32 to vector<2x4xf32>\n"
             "      vector.transfer_write %v, %m[%i, %j] {in_bounds = [true, true]} : "
             "vector<2x4xf32>, memref<64x64xf32>\n")
    for function in range(40):
        yield f"func.func @kernel{function}(%m: memref<64x64xf32>, %n: index) {{\n"
        yield from nests(rng, 5, 2 if function == 17 else None, write)
        if function:
            yield f"  call @kernel{rng.randrange(function)}(%m, %n) : (memref<64x64xf32>, index) -> ()\n"
        yield "  return\n}\n"


def branches(rng):
    """One function of loops, to be lowered to blocks. One allocates a buffer of two unknown sizes."""
    alloc = ("      %t = memref.alloc(%i, %j) : memref<?x?xf32>\n"
             "      func.call @use(%t) : (memref<?x?xf32>) -> ()\n")
    yield "func.func private @use(memref<?x?xf32>)\n"
    yield "func.func @kernel(%m: memref<64x64xf32>, %n: index) {\n"
    yield from nests(rng, 100, 61, alloc)
    yield "  return\n}\n"


FAILURES = [
    (layers, "", "--one-shot-bufferize", "op was not bufferized"),
    (kernels, "", "--flatten-memref", "requires a permutation_map"),
    (branches, "--convert-scf-to-cf", "--flatten-memref", "incorrect number of dynamic sizes"),
]


def op_count(path):
    return int(subprocess.run([program, "--count", "*", path], capture_output=True).stdout)


def write_test(name, check, status):
    """A script that counts its runs, saves the shortest file that passes `check`, and then exits
    with `status`. The saved file is all that a reducer leaves if it is stopped."""
    calls, best, test = (folder / f"{name}.{ending}" for ending in ("calls", "best", "test"))
    calls.write_text("")
    best.write_bytes((folder / f"{name}.mlir").read_bytes())
    calls, saved = shlex.quote(str(calls)), shlex.quote(str(best))
    test.write_text(f'#!/bin/sh\nprintf . >>{calls}\n{check} || exit {1 - status}\n'
                    f'[ $(wc -c <"$1") -ge $(wc -c <{saved}) ] || cp "$1" {saved}\nexit {status}\n')
    test.chmod(0o755)
    return test


def figures(name, result, start):
    return op_count(result), (folder / f"{name}.calls").stat().st_size, time.perf_counter() - start


def ours(name, check, jobs):
    test, result = write_test(name, check, 0), folder / f"{name}.{jobs}.out"
    start = time.perf_counter()
    subprocess.run(["time", "-f", "%M", "-o", folder / "peak", program, "--reduce", shlex.quote(str(test)),
                    "-j", str(jobs), folder / f"{name}.mlir", "-o", result], check=True)
    return figures(name, result, start)


def peer(name, check):
    """mlir-reduce takes a test that fails for one that is interesting."""
    test, start = write_test(name, check, 1), time.perf_counter()
    with subprocess.Popen(["mlir-reduce-22", folder / f"{name}.mlir", "-o", folder / f"{name}.peer",
                           f"-reduction-tree=traversal-mode=0 test={test}"], start_new_session=True,
                          stderr=subprocess.DEVNULL, env={**os.environ, "TMPDIR": str(folder)}) as process:
        try:
            process.wait(PEER_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
    return *figures(name, folder / f"{name}.best", start), process.returncode


def failures():
    print(f"{'case':10}{'ops':>6} |{'left':>5}{'tests':>6}{'s':>6}{'-j 2, s':>9} | mlir-reduce: left, tests, s, status")
    for generate, lowering, option, message in FAILURES:
        name = generate.__name__
        text = "".join(generate(random.Random(1)))
        subprocess.run([*MLIR_OPT.split(), *lowering.split(), "-o", folder / f"{name}.mlir"],
                       input=text, text=True, check=True)
        check = (f'{{ {MLIR_OPT} {option} "$1" 2>&1 >/dev/null | grep -q "{message}" && '
                 f'{MLIR_OPT} "$1" >/dev/null 2>&1; }}')
        (left, tests, alone), (_, _, paired) = ours(name, check, 1), ours(name, check, 2)
        assert (folder / f"{name}.1.out").read_bytes() == (folder / f"{name}.2.out").read_bytes()
        print(f"{name:10}{op_count(folder / f'{name}.mlir'):6} |{left:5}{tests:6}{alone:6.1f}{paired:9.1f} |"
              "{:7}{:7}{:7.1f}{:5}".format(*peer(name, check)), flush=True)


def large():
    """With a test that takes almost no time, nearly all is the reducer's own."""
    path = folder / "large.mlir"
    pieces = list(workloads.model(280_000))
    pieces[30_500] = pieces[30_500].replace("arith.addf", "arith.remf")
    path.write_text("".join(pieces))
    left, tests, seconds = ours("large", 'grep -q arith.remf "$1"', 1)
    peak = int((folder / "peak").read_text()) / 1024
    print(f"{path.stat().st_size / 1e6:.1f} MB, {op_count(path)} ops: {left} left after {tests} tests, "
          f"in {seconds:.1f} s and {peak:.0f} MiB")


folder.mkdir(parents=True, exist_ok=True)
for part in (large, failures):
    if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
        part()
