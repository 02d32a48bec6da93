"""Projects outside the checkout, built with the system's compiler on the installed package."""

import math
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from driver import PROGRAM
from manual import ROOT, blocks
from references.calls import save_weights

HERE = Path(__file__).parent
RULE = ROOT / "examples/rule"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """The package, moved from where it was installed."""
    folder = tmp_path_factory.mktemp("package")
    run("cmake", "--install", Path(PROGRAM).parents[1], "--prefix", folder / "first")
    return (folder / "first").rename(folder / "prefix")


def build(project, prefix, *options, cmake_lists=None):
    """Builds a copy of the project, with the manual's C++ blocks beside it."""
    source = prefix.with_name(project.name)
    shutil.copytree(project, source)
    for name, block in blocks("cpp").items():
        (source / f"{name}.inc").write_text(block)
    if cmake_lists:
        (source / "CMakeLists.txt").write_text(cmake_lists)
    found = f"-DCMAKE_PREFIX_PATH={prefix}"
    env = os.environ | {"CMAKE_CXX_COMPILER_LAUNCHER": "ccache", "CCACHE_BASEDIR": prefix.parent}
    run("cmake", "-B", "out", "-G", "Ninja", found, *options, cwd=source, env=env)
    run("cmake", "--build", "out", cwd=source, env=env)
    return source / "out"


def test_the_dsl_needs_no_mlir(prefix, tmp_path):
    out = build(
        HERE / "graph",
        prefix,
        "-DCMAKE_DISABLE_FIND_PACKAGE_MLIR=ON",
        "-DCMAKE_DISABLE_FIND_PACKAGE_LLVM=ON",
        cmake_lists=blocks("cmake")["graph-0"],
    )
    needed = set(re.findall(r"lib([\w+-]+)\.so", run("ldd", out / "model")))
    assert needed == {"shapewright-graph", "stdc++", "gcc_s", "m", "c"}

    random = np.random.default_rng(0)
    x, w = (random.normal(size=shape).astype("f4") / 4 for shape in [(2, 3, 384), (384, 1536)])
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "mask.npy", np.eye(2, 3, dtype=bool))
    save_weights(tmp_path / "model.safetensors", {"dense.weight": w, "fill": np.zeros(3, "f4")})
    env = os.environ | {"SHAPEWRIGHT_IREE": Path(sys.executable).parent}
    printed = run(out / "model", cwd=tmp_path, env=env).splitlines()

    assert printed == ["[batch*seq, 1536]", "1 0 0 0 5 0 ", "blames the call: 1"]
    y = (x @ w).reshape(6, -1)
    expected = y * (1 + np.vectorize(math.erf)(y / math.sqrt(2))) / 4
    np.testing.assert_allclose(np.load(tmp_path / "dense.npy"), expected, atol=1e-4)
    np.testing.assert_allclose(np.load(tmp_path / "loop.npy"), np.tanh(np.tanh([1, 2])), atol=1e-5)
    layers = (tmp_path / "layers.mlir").read_text()
    assert (layers.count("func.func"), layers.count("call @block")) == (2, 12)
    assert "[batch*seq, 1536]" in run(prefix / "bin/shapewright", "infer", tmp_path / "dense.mlir")


def test_the_mlir_api(prefix):
    out = build(HERE / "mlir", prefix)
    assert run(out / "manual").splitlines() == ["h//4, h % 4 == 0", "tensor<6xf16>", "[len]"]
    assert "ShapeRuleOpInterface::Trait" in (out / "Ops.h.inc").read_text()


def test_a_rule_for_ones_own_op(prefix):
    assert "tensor<?x400xf32>" in run(build(RULE, prefix) / "own-dialect")


def test_each_cpp_example_is_run():
    sources = "".join(file.read_text() for file in [*HERE.glob("*/*.cpp"), *RULE.glob("*.cpp")])
    for name, block in blocks("cpp").items():
        is_excerpt = all(line.strip() in sources for line in block.splitlines())
        assert is_excerpt or f'#include "{name}.inc"' in sources, name


def test_the_tools_for_passes(prefix):
    [plugin] = prefix.glob("lib*/ShapewrightPlugin.so")
    arguments = [
        ROOT / "examples/regroup.mlir",
        "--pass-pipeline=builtin.module(shapewright-refine{shape=0=4,6})",
    ]
    refined = run(prefix / "bin/shapewright-opt", *arguments)
    assert "tensor<6x4xf32>" in refined
    assert refined == run("mlir-opt-22", f"--load-dialect-plugin={plugin}", *arguments)
