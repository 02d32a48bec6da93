"""Building and exporting a symbolic decoder with the graph DSL, and compiling its header.

These are CPU times, because a busy machine interrupts a long run more surely than a short one.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator

from harness import BIN, ROOT, Row, cached, process

sys.path.append(str(ROOT / "examples/demo"))
import decoder

LAYERS = 18
HEADER_GOAL_SECONDS = 2


def least_cpu_time(work: Callable[[], object]) -> float:
    def once() -> float:
        before = sum(os.times()[:4])
        work()
        return sum(os.times()[:4]) - before

    return min(once() for _ in range(5))


def build_and_export(layers: int) -> float:
    return float(subprocess.check_output([BIN / "bench-dsl", str(layers)]))


def compile_including(*headers: str) -> list[str]:
    source = cached(
        f"include-{len(headers)}.cpp", lambda: "".join(f"#include <{name}>\n" for name in headers)
    )
    return ["clang++-22", "-std=c++20", f"-I{ROOT}/include", "-c", str(source), "-o", "/dev/null"]


def rows() -> Iterator[Row]:
    weights = decoder.make_weights(LAYERS)
    theirs = least_cpu_time(lambda: decoder.export(weights).mlir_module())
    ours = build_and_export(LAYERS)
    work = "build and export a symbolic decoder"
    yield Row(f"{work}, {LAYERS} layers", ours, "`jax.export`", theirs, goal=1 / 20)
    large = build_and_export(10 * LAYERS)
    yield Row(f"{work}, {10 * LAYERS} layers", large, f"{LAYERS} layers", ours, goal=12)

    ours = least_cpu_time(process(compile_including("shapewright/shapewright.h")))
    standard = compile_including("functional", "memory", "string", "variant", "vector")
    theirs = least_cpu_time(process(standard))
    goal = HEADER_GOAL_SECONDS / theirs
    yield Row("compile `#include <shapewright.h>`", ours, "its standard headers", theirs, goal)
