"""Calling the program and IREE as a user does."""

import functools
import json
import os
import subprocess
from pathlib import Path

import iree.compiler.tools.binaries
import numpy as np
from iree._runtime import libs as runtime_libs

PROGRAM = str(Path(os.environ.get("SHAPEWRIGHT", "build/bin/shapewright")).resolve())
# The programs themselves: their wrappers on the path take longer to start than to run.
IREE_COMPILE = iree.compiler.tools.binaries.find_tool("iree-compile")
IREE_RUN = str(Path(runtime_libs.library_path) / "iree-run-module")
CPU = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
]


def attempt(*arguments, text=None, **options):
    command = [PROGRAM, *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, text=True, **options)


def shapewright(*arguments, text=None):
    done = attempt(*arguments, text=text)
    assert done.returncode == 0, done.stderr
    return done.stdout


def infer(text, *options):
    return json.loads(shapewright("infer", "-", "--json", *options, text=text))


@functools.lru_cache(maxsize=4096)
def parse(formula):
    return compile(formula, "<formula>", "eval")


def evaluate(report, formula, sizes):
    code, names = parse(formula), dict(sizes)
    for symbol in report["symbols"]:
        if symbol["kind"] == "derived" and symbol["name"] in code.co_names:
            names[symbol["name"]] = evaluate(report, symbol["definition"], sizes)
    return eval(code, {"__builtins__": {}, "min": min, "max": max}, names)


def is_accepted(report, sizes):
    return all(evaluate(report, needed["condition"], sizes) for needed in report["requires"])


def result_shapes(report, sizes):
    return [
        tuple(evaluate(report, size, sizes) for size in result["shape"])
        for result in report["results"]
    ]


class RefusedError(Exception):
    """The compiled module turned its inputs down, without crashing."""


class Compiled:
    """A module, compiled once by IREE."""

    def __init__(self, text, folder, results):
        self.folder, self.results = Path(folder), results
        command = [IREE_COMPILE, *CPU, "-", "-o", self.folder / "module.vmfb"]
        done = subprocess.run(command, input=text, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[:3000]

    def __call__(self, *arrays):
        command = [IREE_RUN, f"--module={self.folder / 'module.vmfb'}", "--function=main"]
        for index, array in enumerate(arrays):
            np.save(self.folder / f"in{index}.npy", array)
            command.append(f"--input=@{self.folder / f'in{index}.npy'}")
        outputs = [self.folder / f"out{index}.npy" for index in range(self.results)]
        command += [f"--output=@{output}" for output in outputs]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert 0 <= done.returncode < 128, f"the module crashed with status {done.returncode}"
        if done.returncode:
            raise RefusedError(done.stderr)
        return [np.load(output) for output in outputs]


def assert_close(got, expected):
    for ours, theirs in zip(got, expected, strict=True):
        scale = np.abs(np.nan_to_num(theirs, posinf=0, neginf=0)).max(initial=0)
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=1e-4 * scale + 1e-5, strict=True)
