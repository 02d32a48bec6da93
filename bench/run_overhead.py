"""What `run` adds to running a module that is already compiled."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import PROGRAM, SCRATCH, Row, cached, process, race

ADD = """\
func.func @main(%x: tensor<?x64xf32>) -> tensor<?x64xf32> {
  %0 = stablehlo.add %x, %x : tensor<?x64xf32>
  return %0 : tensor<?x64xf32>
}
"""


def rows() -> Iterator[Row]:
    source, cache, array = cached("add.mlir", lambda: ADD), SCRATCH / "cache", SCRATCH / "x.npy"
    np.save(array, np.ones((1000, 64), np.float32))
    settings = ["env", f"SHAPEWRIGHT_CACHE={cache}"]
    ours = process([*settings, PROGRAM, "run", source, "--input", array, "-o", SCRATCH / "out"])
    ours()
    module = max(cache.glob("*.vmfb"), key=os.path.getmtime)
    runner = Path(sys.executable).with_name("iree-run-module")
    files = [f"--module={module}", f"--input=@{array}", f"--output=@{SCRATCH / 'y.npy'}"]
    mine, theirs = race(ours, process([runner, *files]))
    yield Row("`run` of a small cached program", mine, "pip's `iree-run-module`", theirs)
