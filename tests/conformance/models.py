"""Exports each model of examples/, compiles it once, and replays a reference's calls on it.

python tests/conformance/models.py [NAME...]
"""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from matrix import Row, print_matrix
from recording import execute, record

HERE = Path(__file__).resolve().parent
PROGRAM = Path(os.environ.get("SHAPEWRIGHT", "build/bin/shapewright")).resolve()
EXAMPLES = PROGRAM.parents[1] / "examples"
OUTPUT = HERE.parents[1] / "build/conformance/models"


@dataclass
class Model:
    name: str
    # A module of references/, which has a function named after the model.
    reference: str
    tolerance: float
    output: Path = OUTPUT
    # The example and its arguments, if the name does not say them.
    variant: tuple = ()

    @property
    def folder(self):
        return self.output / self.name

    @property
    def mlir(self):
        return self.output / f"{self.name}.mlir"

    def execute(self, *command):
        return execute(*command, env=os.environ | {"SHAPEWRIGHT_CACHE": str(self.folder / "cache")})

    def count_modules(self):
        return len(list(self.folder.glob("cache/*.vmfb")))

    def record(self):
        """The reference's weights and calls."""
        return record(self.reference, self.name.replace("-", "_"), self.folder)

    def export(self):
        self.output.mkdir(parents=True, exist_ok=True)
        example, *arguments = self.variant or [self.name]
        execute(EXAMPLES / example, self.mlir, *arguments)

    def call(self, weights, inputs):
        command = [PROGRAM, "run", self.mlir, "-o", self.folder]
        if weights:
            command += ["--parameters", weights]
        for index, array in enumerate(inputs):
            path = self.folder / f"{array if isinstance(array, str) else index}.npy"
            if not isinstance(array, str):
                np.save(path, array)
            command += ["--input", path]
        files = [Path(line.rpartition(": ")[0]) for line in self.execute(*command).splitlines()]
        return {file.stem: np.load(file) for file in files}

    def check(self):
        row, results = Row(self.name), []
        row.attempt("export", self.export)
        weights, calls = row.attempt("export", self.record) or (None, [])
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

        def compile_by_first_call():
            try:
                results.append(self.call(weights, calls[0].inputs))
            except RuntimeError:
                # If there is a module the fault is the run's, which will meet it again.
                if not self.count_modules():
                    raise

        def run():
            for call in calls[len(results) :]:
                results.append(self.call(weights, call.inputs))
            assert self.count_modules() == 1, f"compiled {self.count_modules()} times"

        def compare():
            for call, result in zip(calls, results, strict=True):
                for name, expected in call.expected.items():
                    row.compare(result[name], expected, self.tolerance)

        row.attempt("compile", compile_by_first_call)
        row.attempt("run", run)
        row.attempt("numbers", compare)
        return row


class Generator(Model):
    """An example that builds, compiles and calls its own graph, and prints tokens."""

    def export(self):
        assert (EXAMPLES / self.name).exists(), "the example is not built"

    def call(self, weights, inputs):
        printed = self.execute(EXAMPLES / self.name, weights, *inputs[0], *inputs[1])
        return {"tokens": np.array(printed.split(), np.int32)}


MODELS = [
    Model("grayscale", "small", 1e-6),
    Model("tiny-mlp", "small", 1e-5),
    Model("mnist-cnn", "small", 1e-5),
    Model("leaf-embed", "hub", 1e-5),
    Model("leaf-embed-projected", "hub", 1e-5, variant=("leaf-embed", 128)),
    Model("whisper", "hub", 1e-3),
    Model("gemma3", "hub", 1e-4),
    Model("yolo", "yolo", 1e-3),
    Generator("smollm2", "hub", 0),
]


def main(names):
    if unknown := set(names) - {model.name for model in MODELS}:
        return f"there is no model {', '.join(sorted(unknown))}"
    rows = []
    for model in MODELS:
        if not names or model.name in names:
            print(f"checking {model.name}", file=sys.stderr, flush=True)
            rows.append(model.check())
    return 0 if print_matrix("Model", rows) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
