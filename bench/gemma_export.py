"""The memory that building and exporting Gemma 3 270M takes, beside the size of its weights."""

import subprocess
from collections.abc import Iterator

from harness import BIN, SCRATCH, Row

GOAL_MB = 100
WEIGHTS_MB = 268_098_176 * 2 / 1e6


def rows() -> Iterator[Row]:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    export = [BIN.parent / "examples/gemma3", SCRATCH / "gemma3.mlir"]
    # A child of this process would start with our own peak as its high-water mark.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *export], capture_output=True, check=True)
    peak = int(done.stderr) * 1024 / 1e6
    yield Row(
        "build and export Gemma 3 270M: peak memory",
        peak,
        "its bf16 weights",
        WEIGHTS_MB,
        goal=GOAL_MB / WEIGHTS_MB,
        unit="MB",
    )
