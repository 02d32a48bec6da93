"""The wheel in dist/, in a new environment that is never activated."""

import re
import subprocess
import venv
import zipfile

import numpy as np
import pytest
from manual import ROOT, blocks, printed_by

EXAMPLES = {name: block for name, block in blocks("python").items() if name.startswith("README")}


@pytest.fixture(scope="module")
def wheel():
    [found] = ROOT.glob("dist/shapewright-*.whl")
    return found


@pytest.fixture(scope="module")
def home(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    venv.create(folder / "env", with_pip=True)
    install = ["install", "--quiet", "--no-compile", "--constraint", ROOT / "requirements.txt"]
    subprocess.run([folder / "env/bin/pip", *install, f"{wheel}[iree]", "jax"], check=True)
    return folder


def run(home, *command):
    env = {"HOME": home, "PATH": "/usr/bin"}
    done = subprocess.run(command, cwd=home, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_contents(wheel):
    assert "-manylinux_" in wheel.name
    names = zipfile.ZipFile(wheel).namelist()
    assert {"shapewright/_core.pyi", "shapewright/py.typed"} <= set(names)
    assert all(re.match(r"shapewright(/|-.*\.(data|dist-info)/)", name) for name in names)


def test_only_the_systems_libraries_are_needed(home):
    [extension] = home.glob("env/lib/*/site-packages/shapewright/*.so")
    for binary in (extension, home / "env/bin/shapewright"):
        needed = set(re.findall(r"lib([\w+-]+)\.so", run(home, "ldd", binary)))
        assert {"c"} <= needed <= {"stdc++", "gcc_s", "m", "c"}


@pytest.mark.parametrize("block", EXAMPLES.values(), ids=EXAMPLES.keys())
def test_readme_example(home, block):
    assert run(home, "env/bin/python", "-c", block).splitlines() == printed_by(block)


def test_the_command_finds_iree(home):
    x = np.arange(24, dtype=np.float32).reshape(4, 6)
    np.save(home / "x.npy", x)
    run(
        home, "env/bin/shapewright", "run", ROOT / "examples/regroup.mlir", "--input=x.npy", "-oout"
    )
    np.testing.assert_array_equal(np.load(home / "out/result0.npy"), x.reshape(6, 4))
