"""Exports each case, compiles and runs it with this Python's IREE, and prints the matrix.

A static export goes to IREE as it is. A dynamic one is lowered, compiled once and run at two
sets of sizes; `infer` on it must give the formulas and conditions that the graph had.
"""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import driver
import numpy as np
from matrix import Row, print_matrix

from ops import references

# What users of other builders have seen go wrong: the inputs' shapes, then the result's.
PINNED_SHAPES = {
    "reshape": ["1x4", "2x2"],
    "matmul": ["1x4", "4x3", "1x3"],
    "concat": ["1x4", "1x4", "1x8"],
    "conv1d": ["1x3x8", "4x3x3", "1x4x6"],
    "gather": ["8x4", "3", "3x4"],
    "maxpool2d": ["1x3x8x8", "1x3x4x4"],
    "avgpool2d": ["1x3x8x8", "1x3x4x4"],
    "flatten": ["1x16x7x7", "1x784"],
}
TOLERANCES = {"narrow_floats": 2e-2, "doubles": 1e-14}
# Left to itself IREE computes f64 in f32, and its own libraries lack `exp` for f64.
FLAGS = {"doubles": ["--iree-input-demote-f64-to-f32=false", "--iree-llvmcpu-link-embedded=false"]}


class Compiled(driver.Compiled):
    def __init__(self, text, folder, case):
        self.folder, self.results = Path(folder), len(case["outputs"])
        flags = [*driver.CPU, *FLAGS.get(case["name"], []), "--mlir-disable-threading"]
        command = [driver.IREE_COMPILE, *flags, "-", "-o", self.folder / "module.vmfb"]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


def read_export(case):
    assert "error" not in case, case.get("error")
    text = Path(case["path"]).read_text()
    report = driver.infer(text)
    theirs = [value["shape"] for value in report["arguments"] + report["results"]]
    ours = [value["shape"] for value in case["inputs"] + case["outputs"]]
    assert theirs == ours, f"`infer` gives {theirs}, not {ours}"
    # `infer` leaves out a condition that later ones imply.
    names = [symbol["name"] for symbol in report["symbols"] if symbol["kind"] == "input"]
    for values in itertools.product(range(7), repeat=len(names)):
        sizes = dict(zip(names, values, strict=True))
        is_legal = all(driver.evaluate(report, needed, sizes) for needed in case["requires"])
        assert driver.is_accepted(report, sizes) == is_legal, f"`infer` differs at {sizes}"
    assert report["exact"], "`infer` is not exact"
    if not case["dynamic"]:
        assert "?" not in text, "a static export has a dynamic size"
        shapes = ["x".join(shape) for shape in ours]
        assert shapes == PINNED_SHAPES.get(case["name"], shapes), f"the shapes are {shapes}"
    return text


def draw_samples(case):
    """Each sample is the sizes by name, and the inputs."""
    for index in range(2 if case["dynamic"] else 1):
        sizes = {name: values[index] for name, values in case["samples"].items()}
        random = np.random.default_rng(index)
        yield (
            sizes,
            [
                references.draw(random, value["name"], value["type"], get_shape(value, sizes))
                for value in case["inputs"]
            ],
        )


def get_shape(value, sizes):
    return tuple(eval(size, {}, sizes) for size in value["shape"])


def check_numbers(row, case, index, runs):
    output = case["outputs"][index]
    for sizes, inputs, results in runs:
        got = results[index]
        assert got.shape == get_shape(output, sizes), f"the graph's shape is not {got.shape}"
        assert got.dtype == references.DTYPES[output["type"]], f"the type is not {got.dtype}"
        expected = references.compute(case["name"], inputs)[output["name"]]
        row.compare(got, expected, TOLERANCES.get(case["name"], 2e-5))


def check(case):
    """One row for each output, which share all stages but the last."""
    shared = Row(case["name"])
    with tempfile.TemporaryDirectory() as folder:
        text = shared.attempt("export", lambda: read_export(case))

        def compile_once():
            lowered = driver.shapewright("lower", "-", text=text) if case["dynamic"] else text
            return Compiled(lowered, folder, case)

        module = shared.attempt("compile", compile_once)
        runs = shared.attempt(
            "run",
            lambda: [(sizes, inputs, module(*inputs)) for sizes, inputs in draw_samples(case)],
        )
    if shared.first_error:
        return [shared]
    rows = []
    for index, output in enumerate(case["outputs"]):
        name = f"{case['name']}: {output['name']}" if len(case["outputs"]) > 1 else case["name"]
        row = replace(shared, name=name, outcomes=dict(shared.outcomes))
        row.attempt("numbers", lambda row=row, index=index: check_numbers(row, case, index, runs))
        rows.append(row)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the cases; by default all")
    parser.add_argument("--only", choices=["static", "dynamic"])
    parser.add_argument("--folder", default="build/conformance", help="where the exports go")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    exporter = Path(driver.PROGRAM).with_name("conformance-ops")
    listing = subprocess.run([exporter, options.folder], stdout=subprocess.PIPE, check=True)
    cases = [json.loads(line) for line in listing.stdout.splitlines()]
    assert PINNED_SHAPES.keys() <= {case["name"] for case in cases}
    cases = [case for case in cases if case["name"] in (options.names or [case["name"]])]
    passed = True
    with ThreadPoolExecutor(options.jobs) as pool:
        for kind in [options.only] if options.only else ["static", "dynamic"]:
            chosen = [case for case in cases if case["dynamic"] == (kind == "dynamic")]
            rows = [row for rows in pool.map(check, chosen) for row in rows]
            passed &= print_matrix(f"Ops, {kind}, IREE {version('iree-base-compiler')}", rows)
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
