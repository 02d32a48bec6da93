"""Runs the examples of the README and the manual. In `console` ones, `...` stands for any lines."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from driver import PROGRAM

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    for page in PAGES:
        found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)
        for number, block in enumerate(found):
            yield pytest.param(block, id=f"{page.stem}-{number}")


@pytest.mark.parametrize("block", list(blocks("console")))
def test_console_example(block, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(PROGRAM).parent}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    for command, shown in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block.replace("\\\n", ""), re.M
    ):
        done = subprocess.run(
            f"{command} 2>&1",
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            text=True,
        )
        pattern = re.escape(shown).replace(re.escape("...\n"), r"(.*\n)*")
        assert re.fullmatch(pattern, done.stdout), done.stdout
        assert (done.returncode != 0) == ("error: " in shown)


@pytest.mark.parametrize(
    "block", [b for b in blocks("python") if "import shapewright" in b.values[0]]
)
def test_python_example(block, tmp_path, monkeypatch, capsys):
    """A comment after a `print` is what it prints."""
    monkeypatch.chdir(tmp_path)
    exec(block, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^print\(.*  # (.*)$", block, re.M)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\w`?\]\((?!https?:|#)([^)# ]+)[)#]", page.read_text()):
        assert (page.parent / target).exists(), target
