"""Times mlir-clone beside mlir-opt and cat, and shows how it grows with its input.

usage: run.py PROGRAM FOLDER [speed] [growth] [selectors]

Inputs are generated into FOLDER once. Output goes to a file there. Each time is the median of
five runs of the whole process; memory is its peak resident size.
"""
import shlex
import subprocess
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
import workloads  # noqa: E402

MLIR_OPT = ["mlir-opt-22", "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false",
            "--mlir-disable-threading"]
program, folder = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2])


def generate(shape, size):
    path = folder / f"{shape}-{size}.mlir"
    if not path.exists():
        partial = path.with_suffix(".partial")
        with partial.open("w") as file:
            if shape == "generic":
                subprocess.run([*MLIR_OPT, "--mlir-print-op-generic", "--mlir-print-debuginfo"],
                               stdin=generate("model", size).open(), stdout=file, check=True)
            else:
                file.writelines(getattr(workloads, shape)(size))
        partial.rename(path)
    return path


def measure(*command):
    """Seconds and MiB."""
    def run(*prefix):
        with (folder / "output").open("w") as output:
            start = time.perf_counter()
            subprocess.run([*prefix, *command], stdout=output, check=True)
            return time.perf_counter() - start
    run("time", "-f", "%M", "-o", folder / "peak")
    return sorted(run() for _ in range(5))[2], int((folder / "peak").read_text()) / 1024


def speed():
    print(f"{'workload':10}{'MB':>7}{'seconds':>9}{'mlir-opt':>10}{'cat':>8}{'speed-up':>10}"
          f"{'MiB':>6}{'mlir-opt':>10}")
    for label, shape, size, selector in [("model", "model", 280_000, "func.func"),
                                         ("generic", "generic", 140_000, "func.func"),
                                         ("flat", "flat", 1_000_000, "arith.addi"),
                                         ("weights", "weights", 100, "func.func"),
                                         ("small", "flat", 2, "func.func")]:
        path = generate(shape, size)
        (ours, our_peak), (peer, peer_peak) = measure(program, selector, path), measure(*MLIR_OPT, path)
        print(f"{label:10}{path.stat().st_size / 1e6:7.1f}{ours:9.4f}{peer:10.3f}"
              f"{measure('cat', path)[0]:8.4f}{peer / ours:9.1f}x{our_peak:6.0f}{peer_peak:10.0f}", flush=True)


def growth():
    print(f"{'shape':9}{'size':>8}{'seconds':>9}{'at 10x':>8}{'time':>7}{'memory':>8}  command")
    for shape, size, arguments in [("model", 280_000, "func.func"),
                                   ("flat", 300_000, "--replace-uses arith.addi"),
                                   ("flat", 300_000, "--list '*'"),
                                   ("flat", 100_000, "--extract return:defs"),
                                   ("line", 200_000, "arith.addi"),
                                   ("line", 200_000, "--list '*'"),
                                   ("users", 30_000, "--per-use %c"),
                                   ("symbols", 30_000, "--replace @callee --name renamed"),
                                   ("symbols", 10_000, "--extract --each '@f*'"),
                                   ("blocks", 30_000, "--per-use %c"),
                                   ("aliases", 30_000, "--replace @g --name h"),
                                   ("aliases", 30_000, "--extract @f"),
                                   ("chunks", 30_000, "--split-input-file arith.addi")]:
        small, large = (measure(program, *shlex.split(arguments), generate(shape, n)) for n in (size, 10 * size))
        print(f"{shape:9}{size:8}{small[0]:9.3f}{large[0]:8.3f}{large[0] / small[0]:6.1f}x"
              f"{large[1] / small[1]:7.1f}x  {arguments}", flush=True)


def selectors():
    path, selector_file = generate("names", 500_000), folder / "selectors"
    selector_file.write_text("".join(f"my.op{i}\n" for i in range(1000)))
    one, many = measure(program, "-c", "my.op0", path)[0], measure(program, "-c", "-f", selector_file, path)[0]
    print(f"500,000 ops: one selector {one:.3f} s, 1,000 selectors {many:.3f} s, {many / one:.2f}x")


folder.mkdir(parents=True, exist_ok=True)
for part in (speed, growth, selectors):
    if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
        part()
        print()
