"""Programs that IREE gets wrong or refuses, unless `lower` steers it round its own passes."""

import jax.numpy as jnp
import numpy as np
import pytest
from driver import Compiled, RefusedError, shapewright
from family import Family
from jax import lax

ARGUMENTS = {
    "x": ("n,", np.float32),
    "three": ("3,", np.float32),
    "at": ("n,", np.int32, -1, 5),
    "groups": ("2,", np.int32, 0, 3),
}
# For a TPU, JAX leaves a ragged product as one op.
family = Family(ARGUMENTS, [{"n": 1}, {"n": 5}], platform="tpu")


@family.case
def scatter_of_booleans_into_a_pad(x, at):
    return jnp.pad((x > 0).at[at].max(x < 0.5), 1)


@family.case
def two_pads_with_one_wide_number(three):
    z = lax.complex(three, three[::-1])
    return (jnp.pad(z, (1, 0), constant_values=7) - jnp.pad(z * z, (0, 1), constant_values=7)).real


@family.case
def two_updates_of_one_generated_tensor(at, x):
    square = (at[:, None] * at + 9).astype(np.uint32)
    ramp = jnp.arange(x.shape[0], dtype=np.float32)
    return (
        jnp.pad(square, [(0, 0), (3, 0)]) - 2 * jnp.pad(square, [(0, 0), (0, 3)]),
        ramp.at[at].add(x) * ramp.at[at[::-1]].add(x),
    )


@family.case
def transform_of_a_constant():
    return jnp.fft.irfft2(lax.broadcasted_iota(np.int32, (2, 8, 2), 1).astype(np.complex64))


@family.case
def loop_counter_as_a_byte(at):
    return lax.fori_loop(0, at.shape[0], lambda i, at: at + (i * 100).astype(np.uint8), at)


@family.case
def ragged_product(x, three, groups):
    return lax.ragged_dot(jnp.outer(x, three), jnp.arange(12.0).reshape(2, 3, 2), groups)


test_matches_jax = family.make_test()


def test_an_argument_that_is_updated_can_be_returned_as_it_was(tmp_path):
    program = """
    !v = tensor<3xui32>
    func.func @main(%x: !v, %part: tensor<1xui32>, %at: tensor<i32>) -> (!v, !v) {
      %new = stablehlo.dynamic_update_slice %x, %part, %at : (!v, tensor<1xui32>, tensor<i32>) -> !v
      return %new, %x : !v, !v
    }"""
    for element, dtype in [("ui32", np.uint32), ("f32", np.float32)]:
        lowered = shapewright("lower", "-", text=program.replace("ui32", element))
        new, old = Compiled(lowered, tmp_path, 2)(dtype([1, 2, 3]), dtype([9]), np.int32(1))
        assert (new.tolist(), old.tolist()) == ([1, 9, 3], [1, 2, 3])


def test_the_guard_on_an_argument_that_is_stored_stays(tmp_path):
    program = """
    !v = tensor<?xf32>
    func.func @main(%x: !v, %at: tensor<?x1xi32>, %updates: !v) -> !v {
      %0 = "stablehlo.scatter"(%x, %at, %updates) ({
      ^bb0(%old: tensor<f32>, %new: tensor<f32>):
        stablehlo.return %new : tensor<f32>
      }) {scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0],
          scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
        : (!v, tensor<?x1xi32>, !v) -> !v
      return %0 : !v
    }"""
    compiled = Compiled(shapewright("lower", "-", text=program), tmp_path, 1)
    x, at = np.zeros(3, np.float32), np.int32([[2], [0]])
    assert compiled(x, at, np.float32([5, 6]))[0].tolist() == [6, 0, 5]
    with pytest.raises(RefusedError, match="one update for each index"):
        compiled(x, at, np.float32([5]))
