"""Gathers, scatters and sorts give JAX's numbers, with indices out of bounds too."""

import jax
import jax.numpy as jnp
import numpy as np
from family import Family
from jax import lax

family = Family(
    {
        "x": ("b, n", np.float32),
        "y": ("n, b, 4", np.float32),
        "i": ("m,", np.int32, -3, 8),
        "j": ("b, m", np.int32, -1, 7),
        "u": ("b, n", np.uint32, 0, 2**32),
    },
    [{"b": 1, "n": 2, "m": 1}, {"b": 3, "n": 5, "m": 9}, {"b": 2, "n": 37, "m": 4}],
    constraints=["n >= 2"],
)


@family.case
def gathers(x, y, i, j, u):
    return (
        y[i],
        jnp.take(u, i, axis=1, mode="clip"),
        jnp.take_along_axis(x, j, axis=1, mode="fill", fill_value=9),
        y[i, :, i % 4],
        x[0].at[u[0]].get(mode="clip"),
        jax.vmap(lambda row, start: lax.dynamic_slice(row, (start,), (2,)))(x, j[:, 0]),
    )


@family.case
def scatters(x, y, i, j, u):
    return (
        y.at[i].add(y[i] * 2),
        x.at[:, i].max(j.astype(np.float32) / 7),
        u.at[:, i].min(jnp.uint32(2**31 + 5)),
        y.at[i, :, 1:3].multiply(2.0),
        jax.vmap(lambda row, at: row.at[at].add(1.0))(x, j),
        x.at[0, 1].set(5.0),
        x.at[:, i].apply(jnp.cos),
    )


@family.case
def window_partly_out_of_bounds(x, i):
    numbers = lax.ScatterDimensionNumbers((1,), (), (0,))
    return lax.scatter_add(x[0], i[:, None], jnp.ones((i.shape[0], 2)), numbers, mode="drop")


@family.case
def embedding_gradient(y, j):
    return jax.grad(lambda table: (table[j] ** 2).sum())(y[:, 0])


@family.case
def sorts(x, y, u):
    return jnp.sort(y, axis=0), jnp.sort(u), lax.sort((jnp.round(x), -x), num_keys=2)


@family.case
def sort_is_stable(x):
    return jnp.argsort(jnp.where(x > 0.7, jnp.nan, jnp.round(2 * x)))


@family.case
def top_k(x):
    return lax.top_k(x, 2), lax.top_k(jnp.round(x), x.shape[1] - 1), lax.approx_max_k(x, 2)


test_matches_jax = family.make_test()
