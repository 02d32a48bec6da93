"""The models of examples/, as far as they go without PyTorch or downloads."""

import dataclasses
import math

import pytest
from driver import infer, is_accepted, result_shapes, shapewright
from models import EXAMPLES, MODELS, execute


@pytest.mark.parametrize("model", MODELS[:3], ids=lambda model: model.name)
def test_small_models_match_numpy(model, tmp_path):
    row = dataclasses.replace(model, output=tmp_path).check()
    assert row.passed, row.first_error


WHISPER_CACHE = (4, 3, 6, 9, 64)


@pytest.mark.parametrize(
    ("command", "sizes", "shapes", "illegal", "weights"),
    [
        (["leaf-embed"], {"batch": 2, "seq": 512}, [(2, 384)], {"seq": 513}, 22_565_376),
        (["leaf-embed", 64], {"batch": 2, "seq": 9}, [(2, 64)], {"seq": 0}, 22_590_016),
        (
            ["whisper"],
            {"fresh": 1, "encoded": 2, "steps": 1500, "seq": 4, "past": 5},
            [(3, 4, 51865), (3, 1500, 384), WHISPER_CACHE, WHISPER_CACHE],
            {"past": 445},
            37_760_640,
        ),
        (
            ["gemma3"],
            {"batch": 2, "seq": 3, "past": 600},
            [(2, 262144), *[(18, 2, 1, 603, 256)] * 2],
            {"past": 32766},
            268_098_176,
        ),
        (
            ["yolo"],
            {"batch": 1, "height": 640, "width": 640},
            [(1, 84, 8400)],
            {"width": 648},
            # The published count, less 16 fixed bins, plus the batch norms' statistics.
            3_157_200 - 16 + 2 * 5_296,
        ),
    ],
)
def test_full_size_models_export_and_lower(tmp_path, command, sizes, shapes, illegal, weights):
    path = tmp_path / "model.mlir"
    execute(EXAMPLES / command[0], path, *command[1:])
    report = infer(path.read_text())
    assert report["exact"] and result_shapes(report, sizes) == shapes
    assert is_accepted(report, sizes) and not is_accepted(report, sizes | illegal)
    arguments = [argument["shape"] for argument in report["arguments"]]
    static = [shape for shape in arguments if all(map(str.isdigit, shape))]
    assert sum(math.prod(map(int, shape)) for shape in static) == weights
    assert "stablehlo.dynamic_reshape" not in shapewright("lower", path, "--external-weights")
