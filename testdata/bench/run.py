"""Times mlir-clone beside mlir-opt and cat, and shows how it grows with its input.

usage: run.py PROGRAM FOLDER [speed] [features] [cores] [growth] [pipe] [selectors]

Inputs are generated into FOLDER once. Output goes to a file there. README.md has the method.
"""
import resource
import shlex
import statistics
import subprocess
import sys
import time
from collections import namedtuple
from pathlib import Path

sys.dont_write_bytecode = True
import workloads  # noqa: E402

Time = namedtuple("Time", "clock user")  # seconds
ROUNDS = 7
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


def run(*command):
    (folder / "output").unlink(missing_ok=True)
    with (folder / "output").open("w") as output:
        start, user = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        status = subprocess.run(command, stdout=output).returncode
        if status not in (0, "--diff" in command):
            sys.exit(f"{shlex.join(map(str, command))} exits with {status}")
        return Time(time.perf_counter() - start,
                    resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - user)


def peak(command):
    """In MiB."""
    run("time", "-f", "%M", "-o", folder / "peak", *command)
    return int((folder / "peak").read_text().split()[-1]) / 1024


def combine(average, times):
    return Time(*map(average, zip(*times)))


def compare(*commands, repeats=()):
    """The median time of each. They take turns, so that a slow spell of the machine hits all."""
    counts = repeats or [1] * len(commands)
    rounds = [[combine(statistics.mean, [run(*command) for _ in range(count)])
               for command, count in zip(commands, counts)] for _ in range(ROUNDS)]
    return [combine(statistics.median, times) for times in zip(*rounds)]


def speed():
    print(f"{'workload':10}{'MB':>7}{'seconds':>9}{'mlir-opt':>10}{'cat':>8}{'speed-up':>10}"
          f"{'MiB':>6}{'mlir-opt':>10}")
    for label, shape, size, selector in [("model", "model", 280_000, "func.func"),
                                         ("generic", "generic", 140_000, "func.func"),
                                         ("flat", "flat", 1_000_000, "arith.addi"),
                                         ("weights", "weights", 100, "func.func"),
                                         ("small", "flat", 2, "func.func")]:
        path = generate(shape, size)
        commands = [program, selector, path], [*MLIR_OPT, path], ["cat", path]
        ours, peer, floor = (t.clock for t in compare(*commands))
        print(f"{label:10}{path.stat().st_size / 1e6:7.1f}{ours:9.4f}{peer:10.3f}{floor:8.4f}"
              f"{peer / ours:9.1f}x{peak(commands[0]):6.0f}{peak(commands[1]):10.0f}", flush=True)


# OTHER stands for a copy of the input with other names for its kernels and one op changed.
ON_OPS = """
func.func
arith.addf
arith.addf --no-operands
arith.addf --times 3
arith.addf --replace-uses --erase
arith.constant --per-use
--together arith.addf:defs(1)
--only-clones arith.addf
--delete arith.mulf --drop-uses
@activate* --rename x_{name}
--replace arith.addf --set my.tag
--replace arith.addf --op-name arith.subf
--replace @* --map f32=f64
@kernel* --bind %scale=2
--generic
--strip locations
--strip comments
--strip unused
--inline func.call
--outline --each arith.addf
--outline --each --unique --copy-constants arith.addf
--extract @kernel0
--extract --each arith.addf
--extract --each --unique arith.addf
--extract @kernel0//arith.addf:nth(-1):defs(memory)
--rewrite '%m = arith.mulf %a, %b : $T ; %r = arith.addf %m, %c : $T => %r = math.fma %a, %b, %c : $T'
--count --match '%m = arith.mulf %a, %b : $T ; %r = arith.addf %m, %c : $T'
--rename-op arith.addf=my.add
--link OTHER
--link --only-needed OTHER
--diff OTHER
--list arith.addf(arith.mulf:uses(1),_)
--count *[value]
--json *
--stats *
--dot func.func
arith.addf --then --strip comments
"""
ON_TESTS = """
@case1 --name copy
@case* --rename x_{name}
--delete @case1
--extract @case1
--extract --each @case*
--rename-op arith.addi=my.add
--rename-attr tag=label
"""
ON_TENSORS = """
--weights elide
--weights splat
--weights arguments
--weights-to FOLDER/weights.safetensors
--replace @main --map f32=bf16
"""
ON_LOGS = """
--count arith.addf
--chunk 2 --cat
--history arith.addf
--diff -s @layer0
"""


def feature_table(rows, shapes, peer_flags=()):
    """How many times faster than mlir-opt each row is on each shape, and its memory."""
    paths = [generate(*shape) for shape in shapes]
    peers = [[*MLIR_OPT, *peer_flags, path] for path in paths]
    peer_times = [time.clock for time in compare(*peers)]
    print("".join(f"{shape:>10}{path.stat().st_size / 1e6:5.1f} MB" for (shape, _), path in zip(shapes, paths)))
    print("".join(f"{seconds:8.3f} s{peak(peer):4.0f} MiB" for seconds, peer in zip(peer_times, peers)) + "  mlir-opt")
    for row in rows.strip().splitlines():
        commands = [[program, *(other(path) if word == "OTHER" else word.replace("FOLDER", str(folder))
                                for word in shlex.split(row)), path] for path in paths]
        print("".join(f"{peer / ours.clock:9.1f}x{peak(command):4.0f} MiB" for peer, ours, command
                      in zip(peer_times, compare(*commands), commands)) + f"  {row}", flush=True)
    print()


def other(path):
    copy = path.with_suffix(".other")
    copy.write_text(path.read_text().replace("@kernel", "@other").replace("addf", "subf"))
    return copy


def features():
    feature_table(ON_OPS, [("kernels", 20), ("kernels", 200_000), ("network", 200_000)])
    feature_table(ON_TESTS, [("suite", 2), ("suite", 5000)], ["--split-input-file"])
    feature_table(ON_TENSORS, [("tensors", 1), ("tensors", 50)])
    feature_table(ON_LOGS, [("log", 2), ("log", 20)], ["--split-input-file=//----- //"])


def cores():
    print(f"{'workload':10}{'MB':>7}{'-j 1':>8}{'all':>8}{'speed-up':>10}{'MiB':>6}  command")
    for shape, size, arguments, copies in [("model", 280_000, "func.func", 1),
                                           ("model", 280_000, "--extract @layer7", 1),
                                           ("model", 280_000, "--count arith.addf", 1),
                                           ("generic", 140_000, "func.func", 1),
                                           ("flat", 1_000_000, "arith.addi", 1),
                                           ("log", 1334, "--count arith.addf", 1),
                                           ("model", 4000, "--count arith.addf", 200)]:
        path = generate(shape, size)
        command = [program, *shlex.split(arguments), *[path] * copies]
        one, every = (t.clock for t in compare([*command, "-j1"], command))
        label = shape if copies == 1 else f"{copies} files"
        print(f"{label:10}{copies * path.stat().st_size / 1e6:7.1f}{one:8.3f}{every:8.3f}"
              f"{one / every:9.2f}x{peak(command):6.0f}  {arguments}", flush=True)


def growth():
    print(f"{'shape':9}{'size':>8}{'seconds':>9}{'at 10x':>8}{'time':>7}{'user':>7}{'memory':>8}  command")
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
                                   ("calls", 20_000, "--inline func.call"),
                                   ("flat", 20_000, "--outline --each arith.addi"),
                                   ("model", 28_000, "--replace func.func --map f32=f16"),
                                   ("chunks", 30_000, "--split-input-file arith.addi")]:
        commands = [[program, *shlex.split(arguments), generate(shape, n)] for n in (size, 10 * size)]
        small, large = compare(*commands, repeats=(10, 1))
        print(f"{shape:9}{size:8}{small.clock:9.3f}{large.clock:8.3f}"
              f"{large.clock / small.clock:6.1f}x{large.user / small.user:6.1f}x"
              f"{peak(commands[1]) / peak(commands[0]):7.1f}x  {arguments}", flush=True)


def pipe():
    for shape, size in [("model", 280_000), ("weights", 100)]:
        path = generate(shape, size)
        direct, piped = compare([program, "func.func", path],
                                ["sh", "-c", 'cat "$1" | "$0" func.func', program, path])
        print(f"{shape}: file {direct.clock:.3f} s, pipe {piped.clock:.3f} s")
    counting = ["sh", "-c", 'cat "$1" | "$0" --count arith.addf', program, generate("log", 1334)]
    print(f"log: pipe {compare(counting)[0].clock:.3f} s, {peak(counting):.0f} MiB")


def selectors():
    path, selector_file = generate("names", 500_000), folder / "selectors"
    selector_file.write_text("".join(f"my.op{i}\n" for i in range(1000)))
    one, many = compare([program, "-c", "my.op0", path], [program, "-c", "-f", selector_file, path])
    print(f"500,000 ops: one selector {one.clock:.3f} s, 1,000 selectors {many.clock:.3f} s")


folder.mkdir(parents=True, exist_ok=True)
for part in (speed, features, cores, growth, pipe, selectors):
    if part.__name__ in sys.argv[3:] or not sys.argv[3:]:
        part()
        print()
