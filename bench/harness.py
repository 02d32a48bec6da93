"""What every benchmark shares: timing side by side, and the row that it reports.

A file of this folder joins `make bench` by defining `rows() -> Iterator[Row]`.
"""

import os
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = Path(os.environ.get("SHAPEWRIGHT", ROOT / "build/bin/shapewright")).resolve()
BIN = PROGRAM.parent
MLIR_OPT = "/usr/lib/llvm-22/bin/mlir-opt"
SCRATCH = ROOT / "build/bench"

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Row:
    """One comparison. The goal, if there is one, bounds `ours / theirs` from above."""

    work: str
    ours: float
    peer: str
    theirs: float
    goal: float | None = None
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


def process(command: Command) -> Callable[[], None]:
    """A whole process as something to time. Its output is discarded."""

    def run() -> None:
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        if done.returncode:
            raise RuntimeError(f"{command} failed:\n{done.stderr.decode()[:2000]}")

    return run


def race(
    *contenders: Callable[[], object], seconds: float = 3, least_rounds: int = 3
) -> list[float]:
    """The least time of each, taken in turns so that all meet the same noise."""
    best = [float("inf")] * len(contenders)
    deadline = time.perf_counter() + seconds
    rounds = 0
    while rounds < least_rounds or time.perf_counter() < deadline:
        for index, contender in enumerate(contenders):
            start = time.perf_counter()
            contender()
            best[index] = min(best[index], time.perf_counter() - start)
        rounds += 1
    return best


def cached(name: str, make: Callable[[], str]) -> Path:
    """A generated input, kept under build/ between runs."""
    path = SCRATCH / name
    if not path.exists():
        text = make()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return path
