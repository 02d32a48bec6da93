"""Runs the examples of the README and the manual. tests/packages runs those in C++ and CMake."""

import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import shapewright as sw
from driver import PROGRAM
from manual import PAGES, ROOT, blocks, printed_by
from references.calls import save_weights

# These lines set up a machine or start a suite of tests.
SETUP = re.compile(r"^(make |pip |micromamba |.*\btests/).*\n", re.M)
SCRIPTS = {
    name: rest for name, text in blocks("sh").items() if (rest := SETUP.sub("", text).strip())
}


def each(examples):
    return pytest.mark.parametrize("block", examples.values(), ids=examples.keys())


def shell(command, folder):
    programs = [Path(PROGRAM).parent, Path(sys.executable).parent, "/usr/lib/llvm-22/bin"]
    path = ":".join([*map(str, programs), os.environ["PATH"]])
    return subprocess.run(
        ["sh", "-ec", command],
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


@each(blocks("console"))
def test_console_example(block, tmp_path):
    """`...` stands for any lines."""
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", ""), re.M
    ):
        done = shell(command, tmp_path)
        pattern = re.escape(shown).replace(re.escape("...\n"), r"(.*\n)*")
        assert re.fullmatch(pattern, done.stdout), done.stdout
        assert (done.returncode != 0) == ("error: " in shown)


@each(SCRIPTS)
def test_shell_example(block, tmp_path):
    (tmp_path / "build").symlink_to(Path(PROGRAM).parents[1])
    g = sw.Graph()
    x = g.input("x", sw.f32, [g.dim("n"), 6])
    g.output("y", x @ g.parameter("w", sw.f32, [6, 2]))
    g.save(tmp_path / "model.mlir")
    np.save(tmp_path / "x.npy", np.ones((4, 6), np.float32))
    save_weights(tmp_path / "model.safetensors", {"w": np.ones((6, 2), np.float32)})
    done = shell(block, tmp_path)
    assert done.returncode == 0, done.stdout


@each(blocks("python"))
def test_python_example(block, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == printed_by(block)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\w`?\]\((?!https?:|#)([^)# ]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target
