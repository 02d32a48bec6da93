"""A real_dynamic_slice from a start that is data moves to fit. One from a loop counter must fit."""

import jax
import numpy as np
import pytest
from driver import Compiled, RefusedError, infer, shapewright
from jax import lax

PROGRAM = """
func.func @main(%x: tensor<?xf32>, %start: tensor<1xi32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %three = stablehlo.constant dense<3> : tensor<1xi32>
  %limit = stablehlo.add %start, %three : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %one
      : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
"""


def test_start_is_clamped_and_length_is_guarded(tmp_path):
    module = Compiled(shapewright("lower", "-", text=PROGRAM), tmp_path, 1)
    x = np.arange(6, dtype=np.float32)
    for start, first in [(-4, 0), (2, 2), (3, 3), (4, 3), (1 << 30, 3)]:
        (got,) = module(x, np.array([start], np.int32))
        np.testing.assert_array_equal(got, x[first : first + 3])
    with pytest.raises(RefusedError):
        module(x[:2], np.array([0], np.int32))


def test_jax_clamps_a_loop_counter_itself(tmp_path):
    def overshoot(x):
        def add_row(i, total):
            return total + lax.dynamic_slice(x, (2 * i, 0), total.shape)

        return lax.fori_loop(-2, x.shape[0] + 3, add_row, x[:1])

    spec = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, b"), np.float32)
    text = jax.export.export(jax.jit(overshoot))(spec).mlir_module()
    report = infer(text)
    assert {needed["condition"] for needed in report["requires"]} == {"n >= 1", "b >= 1"}
    assert report["exact"]
    module = Compiled(shapewright("lower", "-", text=text), tmp_path, 1)
    for shape in [(1, 1), (5, 3)]:
        x = np.arange(1, 1 + np.prod(shape), dtype=np.float32).reshape(shape)
        np.testing.assert_array_equal(module(x)[0], overshoot(x))
