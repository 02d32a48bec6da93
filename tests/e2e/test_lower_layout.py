"""Reshapes, broadcasts, slices, pads and elementwise ops give JAX's numbers at every size."""

import jax.numpy as jnp
import numpy as np
from family import Family
from jax import lax
from jax.scipy import special

family = Family(
    {
        "x": ("b, n", np.float32),
        "y": ("b, n, 6", np.float32),
        "u": ("b, n", np.uint32, 0, 2**32),
        "k": ("", np.int32, 2, 3),
    },
    [{"b": 1, "n": 1}, {"b": 3, "n": 2}, {"b": 2, "n": 9}],
)


@family.case
def reshapes(x, y):
    b, n = x.shape
    return (
        x.reshape(n, b) * 2,
        y.reshape(b * n, 2, 3) + 1,
        y.reshape(b, 3 * n, 2, 1) + 1,
        (y.reshape(6, n, b) + 1).reshape(2 * b, 3 * n) * 2,
        y.transpose(2, 0, 1).reshape(-1),
    )


@family.case
def broadcasts(x, y):
    return x[:, :, None] * y, x[:, None, :] - x[:, :, None], jnp.tile(x, (2, x.shape[0]))


@family.case
def sizes_as_data(x):
    b, n = x.shape
    return x / n, jnp.array([b, n // 2, (b - n) % 3, (b - n) // 2]), jnp.eye(b, n)


@family.case
def slices(x, y):
    return x[:, 1:], x[:, ::2], y[-1, ::-1, 1:5:3], x[:, : x.shape[1] // 2], jnp.roll(x, 1, 1)


@family.case
def clamped_slices(y, k):
    b, n, _ = y.shape
    return (
        lax.dynamic_slice(y, (0, k, 3 * k), (b, 1, 2)),
        lax.dynamic_update_slice(y, -y[:, :1, :2], (0, k, 3 * k)),
        lax.dynamic_update_slice(y, -y[:1], (jnp.array(n - b), 0, 0)),
    )


@family.case
def pads(x, y):
    b, n = x.shape
    return (
        jnp.pad(x, ((1, 0), (n, b))),
        lax.pad(y, 7.0, [(0, 0, 1), (-1, 2, 0), (-2, -1, 2)]),
        lax.pad(x, x[0, 0], [(n - b, b, 0), (0, 1, b)]),
        jnp.pad(x, 1, mode="edge"),
    )


@family.case
def concatenations(x, u):
    return jnp.concatenate([x, x[:, 1:], 2 * x], 1), jnp.stack([u, u + 1])


@family.case
def unsigned(u):
    return u.T // 3, u.max(0), jnp.flip(u, 1) >> 3, u.reshape(-1).astype(np.float32)


@family.case
def bitcasts(u):
    narrow = lax.bitcast_convert_type(u, np.uint8)
    return narrow, lax.bitcast_convert_type(narrow[..., ::-1], np.int32)


@family.case
def complex_numbers(x):
    z = jnp.pad(lax.complex(x, 1 - x).T, 1).reshape(-1)
    return jnp.abs(z), (z[::-1] * z).imag


@family.case
def reduced_precision(x):
    return [
        lax.bitcast_convert_type(lax.reduce_precision(x * scale, *bits), np.int32).astype(np.int16)
        for scale, bits in [(1, (8, 20)), (3, (8, 9))]
    ] + [lax.reduce_precision(x * 20, 3, 1), lax.reduce_precision(x, 2, 0)]


@family.case
def special_functions(x):
    return special.erf(x), special.erfinv(x / 2), special.gammaln(x + 2), jnp.arcsin(x), jnp.sinh(x)


@family.case
def reductions(x, y):
    return y.sum((0, 2)), x.argmax(1), x[:, 1:].sum(1), jnp.clip(x, -0.2, 0.3).var(0)


test_matches_jax = family.make_test()
