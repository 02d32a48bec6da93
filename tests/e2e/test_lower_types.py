"""The rewritten ops give JAX's numbers for element types that `arith` treats apart."""

import jax.numpy as jnp
import numpy as np
from family import Family
from jax import lax

family = Family(
    {"x": ("b, n", np.int32, 0, 4), "i": ("n,", np.int32, -1, 6)},
    [{"b": 2, "n": 5}],
    constraints=["n >= 2"],
)


def add_case(dtype):
    def case(x, i):
        t = lax.complex(x / 1, x / 2) if dtype == np.complex64 else x.astype(dtype)
        zero = np.zeros((), dtype)
        add = lax.bitwise_or if dtype == np.bool_ else lax.add
        results = [
            t.at[i].max(t[i]) if dtype == np.bool_ else t.at[i].add(t[i]),
            lax.pad(t, zero, [(1, 0, 1), (0, 1, 0)]),
            t @ t.T,
            lax.reduce_window(t, zero, add, (1, 2), (1, 1), "VALID"),
            lax.reduce_window(t, zero, add, (1, t.shape[1]), (1, 1), [(0, 0), (t.shape[1] - 1, 0)]),
            jnp.sort(t),
            t == t,
            t > t[::-1],
            t ^ t if dtype == np.bool_ else t - t,
        ]
        if dtype == np.complex64:
            return [result.real + 3 * result.imag for result in results]
        return [result.astype(np.float32) for result in results]

    case.__name__ = np.dtype(dtype).name
    family.case(case)


for each in (np.bool_, np.uint8, jnp.bfloat16, np.complex64):
    add_case(each)

test_matches_jax = family.make_test()
