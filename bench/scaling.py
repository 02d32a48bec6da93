"""What ten times the input costs, and the memory that inline weights take.

`make bench` shows the worst case of each command. Run this file to see every case. Times are CPU
times of whole processes.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import large_programs
from harness import BIN, MLIR_OPT, PROGRAM, SCRATCH, Command, Row, cached

GOAL = 12
WEIGHTS_MB = int(os.environ.get("WEIGHTS_MB", 100))
COMMANDS = {
    "infer": [],
    "infer --all --json": [],
    "check": [],
    "refine": [],
    "reify": [],
    "lower": [],
    "lower --target std": [],
    "view": ["-o", str(SCRATCH / "scaling.html")],
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def measure(command: Command) -> Cost:
    # A child of this process would start with our own peak as its high-water mark.
    peak = SCRATCH / "peak"
    with subprocess.Popen(
        ["/usr/bin/time", "-f", "%M", "-o", peak, *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": str(BIN.parent / "python")},
    ) as child:
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return Cost(usage.ru_utime + usage.ru_stime, int(peak.read_text()) * 1024 / 1e6)


@dataclass(frozen=True)
class Growth:
    what: str
    small: Cost
    large: Cost

    @property
    def in_time(self) -> float:
        return self.large.seconds / self.small.seconds

    @property
    def in_memory(self) -> float:
        return self.large.megabytes / self.small.megabytes


def grow(what: str, small: Command, large: Command) -> Growth:
    """A miss is measured twice more, as it may be noise."""
    runs: list[tuple[Cost, Cost]] = []
    while True:
        runs.append((measure(small), measure(large)))
        least = (min(costs, key=lambda cost: cost.seconds) for costs in zip(*runs, strict=True))
        growth = Growth(what, *least)
        if growth.in_time <= GOAL or len(runs) == 3:
            return growth


def in_python(call: str, path: Path) -> Command:
    script = f"import sys, shapewright as sw; path = sys.argv[1]; sw.{call}"
    return [sys.executable, "-W", "ignore", "-c", script, path]


def growths() -> Iterator[tuple[str, Growth]]:
    """Each with the way in which the product was used."""
    SCRATCH.mkdir(parents=True, exist_ok=True)
    small, large = SCRATCH / "scaling-small.mlir", SCRATCH / "scaling-large.mlir"
    for what, (make, count) in large_programs.PROGRAMS.items():
        what = f"{count:,} {what}"
        small.write_text(make(count // 10))
        large.write_text(make(count))
        for name, extra in COMMANDS.items():
            command: Command = [PROGRAM, *name.split(), *extra]
            if name != "lower" or make is not large_programs.unknown_ops:
                yield f"`{name}`", grow(what, [*command, small], [*command, large])
        call = "infer(path)"
        yield "Python's `infer`", grow(what, in_python(call, small), in_python(call, large))

    graphs = BIN / "bench-graphs"
    for line in subprocess.check_output([graphs], text=True).splitlines():
        name, number = line.split()
        tenth = str(int(number) // 10)
        what = f"{int(number):,} {name}"
        yield "The DSL", grow(what, [graphs, name, tenth], [graphs, name, number])


def weight_rows() -> Iterator[Row]:
    forms = {
        form: cached(f"weights-{WEIGHTS_MB}-{make.__name__}.mlir", lambda m=make: m(WEIGHTS_MB))  # type: ignore[misc]
        for form, make in large_programs.WEIGHTS.items()
    }
    peer = [MLIR_OPT, "--allow-unregistered-dialect"]
    for form, path in list(forms.items()):
        forms[f"{form}, as bytecode"] = bytecode = path.with_suffix(".mlirbc")
        if not bytecode.exists():
            subprocess.run([*peer, "--emit-bytecode", path, "-o", bytecode], check=True)

    for form, path in forms.items():
        peaks = {
            f"`{name}`": measure([PROGRAM, *name.split(), *extra, path]).megabytes
            for name, extra in COMMANDS.items()
        }
        for name, extra in ("infer", ""), ("lower", f", output={os.devnull!r}"):
            peaks[f"Python's `{name}`"] = measure(in_python(f"{name}(path{extra})", path)).megabytes
        worst = max(peaks, key=lambda name: peaks[name])
        work = f"Most memory with {WEIGHTS_MB:,} MB of weights in {form}: {worst}"
        yield Row(work, peaks[worst], "`mlir-opt`", measure([*peer, path]).megabytes, 1, "MB")


def rows() -> Iterator[Row]:
    found = list(growths())
    for use in dict(found):
        worst = max((g for other, g in found if other == use), key=lambda g: g.in_time)
        work = f"{use}, steepest: {worst.what}"
        yield Row(work, worst.large.seconds, "a tenth as many", worst.small.seconds, GOAL)

    use, worst = max(found, key=lambda pair: pair[1].in_memory)
    work = f"Memory, steepest: {use}, {worst.what}"
    yield Row(work, worst.large.megabytes, "a tenth as many", worst.small.megabytes, GOAL, "MB")
    yield from weight_rows()


if __name__ == "__main__":
    for use, g in growths():
        time = f"{g.large.seconds * 1000:6.0f} ms {g.in_time:5.1f}x"
        print(f"{g.what:55} {use:22} {time} {g.large.megabytes:6.0f} MB {g.in_memory:5.1f}x")
