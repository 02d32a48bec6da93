"""What the graph DSL exports is plain StableHLO, which other tools read."""

import re
import subprocess
from pathlib import Path

import pytest
from driver import IREE_COMPILE, PROGRAM
from jax.interpreters import mlir
from jaxlib.mlir import ir


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    exporter = Path(PROGRAM).with_name("conformance-ops")
    subprocess.run([exporter, folder], stdout=subprocess.DEVNULL, check=True)
    texts = [path.read_text() for path in sorted(folder.glob("*/*.mlir"))]
    assert texts
    return texts


def test_jaxlib_verifies_them(exports):
    with mlir.make_ir_context():
        for text in exports:
            assert ir.Module.parse(text).operation.verify()


def test_iree_opt_verifies_them(exports):
    command = [Path(IREE_COMPILE).with_name("iree-opt"), "--split-input-file"]
    text = "\n// -----\n".join(exports)
    done = subprocess.run(command, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_they_use_no_other_dialect(exports):
    text = "".join(exports)
    assert set(re.findall(r'^ *(?:%\S+ = )?"?(\w+)\.\w+', text, re.M)) == {"func", "stablehlo"}
    assert "custom_call" not in text
