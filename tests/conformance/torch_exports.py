"""Takes torch-mlir's exports through infer, refine and lower, against PyTorch's numbers.

`make conformance-torch` runs this with pytest. `make test` does not, as it needs PyTorch.
"""

import re

import pytest
from driver import Compiled, assert_close, attempt, infer, is_accepted, result_shapes, shapewright
from recording import HERE, record

EXPORTS = record("networks", "export_all", HERE.parents[1] / "build/conformance/torch")


def each(is_right):
    chosen = [export for export in EXPORTS if export.is_right == is_right]
    return pytest.mark.parametrize("export", chosen, ids=lambda export: export.name)


def name_sizes(export):
    return [f"--shape={position}={shape}" for position, shape in enumerate(export.shapes)]


def fix_sizes(export, sizes):
    return name_sizes(export) + [f"--dim={name}={size}" for name, size in sizes.items()]


@each(is_right=True)
def test_one_module_serves_all_sizes(export, tmp_path):
    report = infer(export.text, *name_sizes(export))
    lowered = shapewright("lower", "-", *name_sizes(export), text=export.text)
    compiled = Compiled(lowered, tmp_path, len(report["results"]))
    for sizes, inputs, expected in export.calls:
        assert is_accepted(report, sizes)
        assert result_shapes(report, sizes) == [result.shape for result in expected]
        assert_close(compiled(*inputs), expected)


@each(is_right=True)
def test_refined_module_is_static(export, tmp_path):
    sizes, inputs, expected = export.calls[0]
    refined = shapewright("refine", "-", *fix_sizes(export, sizes), text=export.text)
    assert not re.search(r"tensor<(\d+x)*\?", refined)
    compiled = Compiled(shapewright("lower", "-", text=refined), tmp_path, len(expected))
    assert_close(compiled(*inputs), expected)


@each(is_right=False)
def test_wrong_static_size_is_found(export):
    sizes = dict.fromkeys(export.calls[0][0], 6)
    done = attempt("check", "-", *fix_sizes(export, sizes), text=export.text)
    assert done.returncode == 1
    blamed = re.search(r"error: '([\w.]+)' op", done.stderr)[1]
    assert blamed in ("tensor.cast", "linalg.generic", "tosa.transpose_conv2d"), done.stderr
