"""`refine --repair` on the modules that exporters write when they copy an operand's type."""

import numpy as np
import pytest
from driver import Compiled, assert_close, attempt, shapewright
from jax import lax

CONVOLUTION = (
    "stablehlo.convolution(%a, %b) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {}"
    " {batch_group_count = 1 : i64, feature_group_count = 1 : i64}"
)
GATHER = (
    '"stablehlo.gather"(%a, %b) <{dimension_numbers = #stablehlo.gather<offset_dims = [1],'
    " collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>,"
    " slice_sizes = array<i64: 1, 4>}>"
)
POOL = (
    '"stablehlo.reduce_window"(%a, %b) <{window_dimensions = array<i64: 1, 1, 2, 2>,'
    " window_strides = array<i64: 1, 1, 2, 2>}> ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):"
    " %z = stablehlo.maximum %x, %y : tensor<f32>  stablehlo.return %z : tensor<f32> })"
)


def noise(*shape):
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


STALE = {
    "matmul": (
        "stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]",
        (noise(1, 4), noise(4, 3)),
        np.matmul,
    ),
    "convolution": (
        CONVOLUTION,
        (noise(1, 3, 8), noise(4, 3, 3)),
        lambda a, b: lax.conv(a, b, [1], "VALID"),
    ),
    "gather": (GATHER, (noise(8, 4), np.int32([7, 0, 2])), lambda a, b: a[b]),
    "pool": (
        POOL,
        (noise(1, 3, 8, 8), np.float32(-np.inf)),
        lambda a, _: a.reshape(1, 3, 4, 2, 4, 2).max((3, 5)),
    ),
}


def type_of(array):
    return f"tensor<{''.join(f'{size}x' for size in array.shape)}{array.dtype.kind}32>"


@pytest.mark.parametrize("name", STALE)
def test_stale_result_and_all_that_follows(name, tmp_path):
    op, inputs, reference = STALE[name]
    stale, other = map(type_of, inputs)
    text = f"""
      func.func @main(%a: {stale}, %b: {other}) -> {stale} {{
        %0 = {op} : ({stale}, {other}) -> {stale}
        %1 = call @activate(%0) : ({stale}) -> {stale}
        %2 = stablehlo.add %0, %1 : {stale}
        return %2 : {stale}
      }}
      func.func private @activate(%x: {stale}) -> {stale} {{
        %0 = stablehlo.tanh %x : {stale}
        return %0 : {stale}
      }}"""
    expected = np.asarray(reference(*inputs))
    for command in ("check", "refine"):
        refused = attempt(command, "-", text=text)
        assert refused.returncode == 1
        assert f"declared {stale}, but its rule gives {type_of(expected)}" in refused.stderr

    repaired = attempt("refine", "-", "--repair", text=text)
    assert repaired.stderr.count("remark: repaired") == 5
    assert shapewright("refine", "-", text=repaired.stdout) == repaired.stdout
    assert_close(Compiled(repaired.stdout, tmp_path, 1)(*inputs), [expected + np.tanh(expected)])


def test_function_result_that_no_longer_matches(tmp_path):
    text = """
      func.func @main(%a: tensor<1x4xf32>) -> tensor<1x4xf32> {
        %0 = call @join(%a) : (tensor<1x4xf32>) -> tensor<1x4xf32>
        return %0 : tensor<1x4xf32>
      }
      func.func private @join(%a: tensor<1x4xf32>) -> tensor<1x4xf32> {
        %0 = stablehlo.concatenate %a, %a, dim = 1 : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x8xf32>
        return %0 : tensor<1x8xf32>
      }"""
    refused = attempt("check", "-", text=text)
    assert refused.returncode == 1
    assert "tensor<1x8xf32>" in refused.stderr

    repaired = shapewright("refine", "-", "--repair", text=text)
    a = noise(1, 4)
    assert_close(Compiled(repaired, tmp_path, 1)(a), [np.concatenate([a, a], 1)])
