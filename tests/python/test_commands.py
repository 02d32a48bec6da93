"""The commands as Python functions, in one process with JAX and IREE."""

import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import shapewright as sw
from jax.interpreters import mlir
from jaxlib.mlir import ir

REGROUP = Path(__file__).resolve().parents[2] / "examples/regroup.mlir"


def layer(x, weights, *, scale):
    y = jnp.tanh(x.reshape(-1, 4) @ weights["w"]) * scale
    return {"y": y, "rest": (y.sum(0), x > 0)}


@pytest.fixture(scope="module")
def exported():
    x = jax.ShapeDtypeStruct(jax.export.symbolic_shape("b, 4*n"), np.float32)
    return jax.export.export(jax.jit(layer))(x, {"w": np.ones((4, 3), np.float32)}, scale=2.0)


@pytest.fixture(scope="module")
def compiled(exported):
    return sw.compile(exported)


def test_every_kind_of_program(exported, tmp_path):
    text = exported.mlir_module()
    path = tmp_path / "modèle 1.mlir"
    path.write_text(text)
    with mlir.make_ir_context():
        module = ir.Module.parse(text)
    for program in (exported, text, text.encode("utf-16"), path, str(path), module):
        assert sw.infer(program).results[2].shape == ("b*n", 3)
    with pytest.raises(TypeError, match="got int"):
        sw.infer(3)


def test_formulas_print_compare_and_evaluate():
    report = sw.infer(REGROUP, shapes={"rows": ("n", None)}, all_values=True)
    rows, width = report.results[0].shape
    assert (str(rows), rows(n=10), int(width)) == ("3*(n//2)", 15, 4)
    assert rows == "3*n//2"
    assert rows != "n"
    assert rows >= report.arguments[0].shape[0]
    with pytest.raises(sw.ShapeError, match="cannot tell"):
        assert rows < 100
    with pytest.raises(sw.Error, match="needs a value for n"):
        rows()
    with pytest.raises(sw.ShapeError, match="cannot be -2"):
        report.violated(n=-2)
    assert rows(n=np.int32(2**31 - 2)) == 3 * (2**30 - 1)
    assert np.zeros(width).shape == (4,)

    assert report.violated(n=4) is None
    assert report.violated(n=5).op == "stablehlo.dynamic_reshape"
    assert [report.proves(claim) for claim in ("n != 3", "n == 3", "n == 4")] == [True, False, None]
    assert report.values[-1].name == "%result"
    assert json.loads(report.to_json())["exact"] is report.exact is True
    assert pickle.loads(pickle.dumps(report)).results[0].shape_at(n=2) == (3, 4)


def test_a_notebook_table_keeps_names_as_text():
    text = REGROUP.read_text().replace("@main", '@"<script>"')
    table = sw.infer(text)._repr_html_()
    assert "&lt;script&gt;" in table
    assert "<script>" not in table
    assert "n0 % 2 == 0" in table


def test_rewrites(tmp_path):
    assert "tensor<6x4xf32>" in sw.refine(REGROUP, shapes={0: "n,6"}, dims={"n": 4})
    assert "--dim n0=N" in sw.refine(REGROUP).remarks
    assert "cf.assert" in sw.lower(REGROUP)
    for command in sw.refine, sw.reify, sw.lower:
        returned, written = command(REGROUP), command(REGROUP, output=tmp_path / "out.mlir")
        assert (tmp_path / "out.mlir").read_text() == returned
        assert (written, written.remarks) == ("", returned.remarks)
    with pytest.raises(sw.FileError, match="missing"):
        sw.lower(REGROUP, output=tmp_path / "missing/out.mlir")
    with pytest.warns(sw.ShapeWarning, match="only empty inputs"):
        sw.check(REGROUP, assume="n0 <= 1")

    sized = """func.func @main(%x: tensor<3xf32>) -> !shape.shape {
      %0 = shape.shape_of %x : tensor<3xf32> -> !shape.shape
      return %0 : !shape.shape }"""
    assert "!shape" not in sw.lower(sized, target="std")
    assert "shape_of" not in sw.reify(sized)
    sw.view(REGROUP, tmp_path / "page.html")
    assert "dynamic_reshape" in (tmp_path / "page.html").read_text()


def test_one_family_of_errors(tmp_path):
    with pytest.raises(sw.ShapeError, match=r"regroup.mlir:12:13: error: .* 30 and 28"):
        sw.check(REGROUP, shapes={0: (5, 6)})
    with pytest.raises(sw.FileError, match="No such file"):
        sw.infer(tmp_path / "absent.mlir")
    with pytest.raises(sw.FileError, match="is not MLIR"):
        sw.infer("Dear reader,\n")
    with pytest.raises(sw.Error, match="has rank 2"):
        sw.infer(REGROUP, shapes={0: "n"})
    with pytest.raises(TypeError, match="'shape'"):
        sw.infer(REGROUP, shape={0: "n"})
    with pytest.raises(sw.FileError, match=r"^'absent': No such file"):
        sw.compile(REGROUP, parameters="absent")
    with pytest.raises(sw.IreeError, match=r"^iree-compile failed"):
        sw.compile(REGROUP, flags="--nonsense")
    latin = tmp_path / os.fsdecode(b"caf\xe9.mlir")
    latin.write_bytes(REGROUP.read_bytes())
    with pytest.raises(sw.ShapeError, match=r"caf..mlir:12:13: error"):
        sw.check(latin, shapes={0: (5, 6)})
    assert all(issubclass(kind, sw.Error) for kind in (sw.ShapeError, sw.FileError, sw.IreeError))


@pytest.mark.parametrize("shape", [(1, 4), (3, 8), (100, 400)])
@pytest.mark.parametrize("store", [np.asarray, np.asfortranarray, jnp.asarray, sw.pin])
def test_an_export_takes_and_gives_its_pytrees(compiled, shape, store):
    random = np.random.default_rng(0)
    x, weights = random.normal(size=shape).astype(np.float32), {"w": random.normal(size=(4, 3))}
    got, expected = compiled(store(x), weights, scale=3), layer(x, weights, scale=3)
    assert jax.tree.structure(got) == jax.tree.structure(expected)
    for ours, theirs in zip(jax.tree.leaves(got), jax.tree.leaves(expected), strict=True):
        np.testing.assert_allclose(ours, np.asarray(theirs), rtol=1e-3, atol=1e-2, strict=True)


def test_wrong_arguments_are_refused_and_the_function_still_works(compiled):
    weights = {"w": np.ones((4, 3))}
    with pytest.raises(sw.ShapeError, match=r"^illegal sizes: argument 0, axis 1 .* equal 4\*n"):
        compiled(np.ones((2, 6)), weights, scale=1)
    with pytest.raises(sw.ShapeError, match=r"must be float32\[\?, \?\], but is int64\[2, 4\]"):
        compiled(np.ones((2, 4), np.int64), weights, scale=1)
    with pytest.raises(sw.ShapeError, match="argument 0"):
        compiled([[1.0], [1.0, 2.0]], weights, scale=1)
    with pytest.raises(sw.ShapeError, match="not as they were exported"):
        compiled(np.ones((2, 4)))
    assert compiled(np.ones((2, 4)), weights, scale=1)["y"].shape == (2, 3)


def test_threads(compiled):
    def work(rows):
        assert sw.infer(REGROUP, shapes={0: (2 * rows, 6)}).results[0].shape == (3 * rows, 4)
        return len(compiled(np.ones((rows, 4)), {"w": np.ones((4, 3))}, scale=1)["y"])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(1, 40))) == list(range(1, 40))


def test_import_leaves_numpy_and_iree_for_later():
    code = "import shapewright, sys; assert not {'numpy', 'iree'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(sw.__file__).parents[1])


def test_an_argument_that_is_read_in_place_is_not_written():
    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n"), np.float32)
    update = sw.compile(jax.export.export(jax.jit(lambda x: x.at[0].set(7)))(spec))
    x = sw.pin(np.zeros(100_000, np.float32))
    assert (update(x).sum(), x.sum()) == (7, 0)


def test_writing_a_file_leaves_the_signal_handlers_alone(tmp_path):
    code = f"""if True:
        import pathlib, shapewright
        def caught():
            return pathlib.Path("/proc/self/status").read_text().split("SigCgt:")[1].split()[0]
        before = caught()
        shapewright.view({str(REGROUP)!r}, {str(tmp_path / "page.html")!r})
        assert caught() == before"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(sw.__file__).parents[1])
