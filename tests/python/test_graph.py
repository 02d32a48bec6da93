"""The binding of the graph DSL. The ops' numbers are the business of the conformance suite."""

import json
import struct

import ml_dtypes
import numpy as np
import pytest
import shapewright as sw

INDICES = [
    np.s_[0],
    np.s_[-1, 1:],
    np.s_[:3],
    np.s_[2:-1:2],
    np.s_[..., None, ::-1],
    np.s_[5:0:-2, -2],
    np.s_[-9:, :0],
    np.s_[: np.int64(-1), np.int8(-2)],
]


def test_indexing_is_numpys():
    g = sw.Graph()
    x = g.input("x", sw.f32, [g.dim("n", min=1), 4])
    for number, index in enumerate(INDICES):
        g.output(f"y{number}", x[index])
    g.output("picked", x[:, g.constant([3, -4], sw.i32)])
    function = sw.compile(g)
    for rows in (1, 2, 7):
        array = np.arange(rows * 4, dtype=np.float32).reshape(rows, 4)
        for got, index in zip(function(array), [*INDICES, np.s_[:, [3, -4]]], strict=True):
            np.testing.assert_array_equal(got, array[index], strict=True)


def test_a_negative_formula_counts_from_the_end():
    def parts(x, k):
        return x[-k:], x[:-k], x[k - 2 :], x[: 2 - k : -1], x[-k - 1 :], x[-k]

    g = sw.Graph()
    k = g.dim("k")
    x = g.input("x", sw.f32, [g.dim("n", min=1)])
    g.input("other", sw.f32, [k])
    for number, part in enumerate(parts(x, k)):
        g.output(f"y{number}", part)
    function = sw.compile(g)
    for n, k in [(1, 0), (1, 1), (5, 0), (5, 1), (5, 3), (5, 5)]:
        array = np.arange(n, dtype=np.float32)
        for got, expected in zip(function(array, [0] * k), parts(array, k), strict=True):
            np.testing.assert_array_equal(got, expected, strict=True)


def test_results_belong_to_the_caller():
    g = sw.Graph()
    x = g.input("x", sw.f32, [g.dim("n"), 128])
    table = np.random.default_rng(0).random((128, 128), np.float32)
    constant, twice = g.constant(table), x * 2
    for number, result in enumerate([x, x[1:], twice, twice, constant, constant.mT]):
        g.output(f"y{number}", result)
    function = sw.compile(g)
    assert repr(function).startswith("<compiled [x: f32[?, 128]] -> [y0: f32[?, 128], ")

    array = sw.pin(table)
    first = function(array)
    assert not first[2].flags.owndata, "a large result is not copied"
    for result in first:
        result += 1
    expected = [table, table[1:], table * 2, table * 2, table, table.T]
    for before, now, value in zip(first, function(array), expected, strict=True):
        np.testing.assert_array_equal(before, value + 1)
        np.testing.assert_array_equal(now, value)


def test_operators_control_flow_and_weights(tmp_path):
    w = np.float32([[1, 2], [3, 4]])
    header = json.dumps({"fc.w": {"dtype": "F32", "shape": [2, 2], "data_offsets": [0, 16]}})
    file = tmp_path / "w.safetensors"
    file.write_bytes(struct.pack("<Q", len(header)) + header.encode() + w.tobytes())

    g = sw.Graph()
    n = g.dim("n", min=1)
    x = g.input("x", sw.f32, [n, 2])
    with g.scope("fc"):
        y = (1 - x @ g.parameter("w", sw.f32, [2, 2]).mT) ** 2 / n
    [y] = sw.cond(sw.sum(x) > 0, lambda: [-y], lambda: [y])
    g.output("y", y)
    g.output("half", sw.mean(x, axis=0, keepdims=True).astype(sw.bf16))
    assert y.shape == (n, 2)
    assert sw.infer(g).results[0].shape == ("n", 2)

    array = np.float32([[1, 2], [3, 6]])
    got, half = sw.compile(g, parameters=file)(array)
    np.testing.assert_allclose(got, -((1 - array @ w.T) ** 2) / 2, rtol=1e-5)
    np.testing.assert_array_equal(half, np.array([[2, 4]], ml_dtypes.bfloat16), strict=True)


def test_keyword_arguments_reach_the_layers():
    g = sw.Graph()
    h = g.dim("h", min=4, multiple_of=4)
    x = g.input("x", sw.f32, [1, 4, h, 8])
    kernel = g.constant(np.ones((6, 2, 3, 3), np.float32))
    assert sw.conv2d(x, kernel, stride=2, padding=(1, 1), groups=2).shape == (1, 6, h // 2, 4)
    assert sw.max_pool2d(x, 2, stride=(4, 1)).shape == (1, 4, h // 4, 7)
    assert sw.upsample(x, 2, mode="linear").shape == (1, 4, 2 * h, 16)
    assert sw.pad(x, [(h, 1), (0, 2)]).shape == (1, 4, 2 * h + 1, 10)
    assert sw.einsum("bchw,bcgw->bhg", x, x).shape == (1, h, h)
    assert sw.top_k(x, 3)[1].dtype is sw.i32
    assert sw.attention(x, x, x, causal=True).shape == sw.group_norm(x, 2).shape == x.shape
    assert g.nodes()[-1].file == __file__


@pytest.mark.parametrize(
    ("mistake", "fragment"),
    [
        (lambda x: x @ x, "matmul"),
        (lambda x: x + x.astype(sw.i32), "add"),
        (lambda x: x[0, 0, 0], "too many indices"),
        (lambda x: x[:, 7], "narrow"),
        (lambda x: bool(x.shape[0] > 1), "depends on the input sizes"),
        (lambda x: x.graph.constant([1.0]), "give a dtype"),
        (lambda x: x.graph.constant([1.5], sw.i32), "i32 cannot hold"),
        (lambda x: x.graph.constant(np.array([300]), sw.i8), "i8 cannot hold"),
        (lambda x: x.graph.constant([[1], [1, 2]], sw.f32), "constant: "),
        (lambda x: x[:, 1.5:], "float cannot index"),
        (lambda x: x[-x.shape[0] - 1], "outside an axis"),
        (lambda x: sw.cond(sw.sum(x, None) > 0, lambda: x, lambda: x), "return a list of tensors"),
    ],
)
def test_errors_point_at_the_python_line(mistake, fragment):
    g = sw.Graph()
    x = g.input("x", sw.f32, [g.dim("n", max=2), 3])
    with pytest.raises(sw.ShapeError, match=fragment) as raised:
        mistake(x)
    assert str(raised.value).startswith(f"{__file__}:{mistake.__code__.co_firstlineno}: ")
    assert sw.relu(x).shape == x.shape


def test_the_package_exports_all_that_is_bound():
    internal = {"CompileOptions", "Executable", "Job", "Scope", "SizeOptions"}
    bound = {name for name in dir(sw._core) if not name.startswith("_")}
    assert bound - internal <= set(sw.__all__)
