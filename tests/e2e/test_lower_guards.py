"""A lowered module refuses illegal inputs by name, before anything can crash."""

import numpy as np
import pytest
from driver import Compiled, RefusedError, assert_close, attempt, shapewright

PROGRAM = r"""
func.func @main(%x: tensor<?x4xf32> {shapewright.name = "left %s%n \"x\""}, %y: tensor<?x4xf32>,
                %z: tensor<?xf32>, %count: tensor<1xi32>, %parts: tensor<i32>)
    -> (tensor<?x4xf32>, tensor<?xf32>, tensor<?x?xf32>) {
  %sum = stablehlo.add %x, %y : tensor<?x4xf32>

  %zero = stablehlo.constant dense<0> : tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %head = stablehlo.real_dynamic_slice %z, %zero, %count, %one
      : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>

  %size = stablehlo.get_dimension_size %z, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %each = stablehlo.divide %size, %parts : tensor<i32>
  %rows = stablehlo.reshape %parts : (tensor<i32>) -> tensor<1xi32>
  %columns = stablehlo.reshape %each : (tensor<i32>) -> tensor<1xi32>
  %shape = stablehlo.concatenate %rows, %columns, dim = 0
      : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %split = stablehlo.dynamic_reshape %z, %shape : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %sum, %head, %split : tensor<?x4xf32>, tensor<?xf32>, tensor<?x?xf32>
}
"""
OPTIONS = [
    "--shape=0=b,4",
    "--shape=1=b,4",
    "--shape=2=2*n+4",
    "--value=4=p",
    "--assume=b <= 300000",
]


def make_inputs(x=2, y=2, z=6, count=3, parts=2):
    return [
        np.ones((x, 4), np.float32),
        np.ones((y, 4), np.float32),
        np.arange(z, dtype=np.float32),
        np.array([count], np.int32),
        np.array(parts, np.int32),
    ]


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    lowered = shapewright("lower", "-", *OPTIONS, text=PROGRAM)
    return Compiled(lowered, tmp_path_factory.mktemp("guards"), results=3)


@pytest.mark.parametrize("sizes", [{}, {"x": 0, "y": 0, "z": 4, "count": 0, "parts": 4}])
def test_legal_inputs_run(compiled, sizes):
    x, y, z, count, parts = inputs = make_inputs(**sizes)
    assert_close(compiled(*inputs), [x + y, z[: count[0]], z.reshape(parts, -1)])


@pytest.mark.parametrize(
    ("sizes", "fragments"),
    [
        ({"x": 300000}, ["argument 1, axis 0 ('y') must equal b", 'left %s%n "x"']),
        ({"y": 5}, ["argument 1, axis 0 ('y') must equal b"]),
        ({"z": 7}, ["argument 2, axis 0 ('z') must equal 2*n + 4"]),
        ({"z": 2}, ["n >= 0 must hold", "argument 2, axis 0"]),
        ({"x": 300001, "y": 300001}, ["b <= 300000 must hold", "--assume"]),
        ({"parts": 0}, ["p is the value of argument 4"]),
        ({"parts": -2}, ["p is the value of argument 4"]),
        ({"parts": 4}, ["stablehlo.dynamic_reshape"]),
        ({"count": 10**9}, ["stablehlo.real_dynamic_slice", "argument 3"]),
        ({"count": -1}, ["stablehlo.real_dynamic_slice"]),
    ],
)
def test_illegal_inputs_are_refused(compiled, sizes, fragments):
    with pytest.raises(RefusedError) as refusal:
        compiled(*make_inputs(**sizes))
    for fragment in fragments:
        assert fragment in str(refusal.value)


@pytest.mark.parametrize(
    "op",
    [
        "stablehlo.abs %x : (tensor<?x?xf32>) -> tensor<?x5xf32>",
        "tensor.cast %x : tensor<?x?xf32> to tensor<?x5xf32>",
    ],
)
def test_a_size_that_a_requirement_fixes_is_guarded_beside_a_free_one(op, tmp_path):
    program = f"""
    func.func @main(%x: tensor<?x?xf32>) -> tensor<?x5xf32> {{
      %y = {op}
      return %y : tensor<?x5xf32>
    }}"""
    compiled = Compiled(shapewright("lower", "-", "--shape=0=n,k", text=program), tmp_path, 1)
    x = np.arange(15, dtype=np.float32).reshape(3, 5)
    assert_close(compiled(x), [x])
    with pytest.raises(RefusedError, match="k == 5 must hold"):
        compiled(x.T.copy())


def test_a_failure_writes_nothing(tmp_path):
    unknown = PROGRAM.replace(
        "stablehlo.add %x, %y : tensor<?x4xf32>",
        "stablehlo.custom_call @mine(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>",
    )
    done = attempt("lower", "-", "-o", tmp_path / "out.mlir", text=unknown)
    assert done.returncode == 1
    assert "cannot lower '@mine'" in done.stderr
    assert not list(tmp_path.iterdir())


def test_sizes_inside_a_tuple_are_guarded(tmp_path):
    pair = "tuple<tensor<?x3xf32>, tensor<?x?xf32>>"
    text = f"""
      func.func @main(%pair: {pair}) -> tensor<?x3xf32> {{
        %x = stablehlo.get_tuple_element %pair[0] : ({pair}) -> tensor<?x3xf32>
        %y = stablehlo.get_tuple_element %pair[1] : ({pair}) -> tensor<?x?xf32>
        %0 = stablehlo.add %x, %y : (tensor<?x3xf32>, tensor<?x?xf32>) -> tensor<?x3xf32>
        return %0 : tensor<?x3xf32>
      }}"""
    module = Compiled(shapewright("lower", "-", text=text), tmp_path, 1)
    x = np.arange(12, dtype=np.float32).reshape(4, 3)
    assert_close(module(x, x), [x + x])
    with pytest.raises(RefusedError, match=r"argument 0\.1, axis 0"):
        module(x, x[:2])
