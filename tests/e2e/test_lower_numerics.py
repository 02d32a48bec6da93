"""Loops, random numbers, linear algebra and Fourier transforms give JAX's numbers."""

import jax
import jax.numpy as jnp
import numpy as np
from family import Family
from jax import lax
from jax.scipy import linalg

ARGUMENTS = {
    "x": ("b, n", np.float32),
    "a": ("b, n, n", np.float32),
    "signal": ("b, 3, 74", np.float32),
    "key": ("4,", np.uint32, 0, 2**32),
}
SAMPLES = [{"b": 1, "n": 1}, {"b": 3, "n": 6}]
family = Family(ARGUMENTS, SAMPLES)
# For a TPU, JAX writes StableHLO's own linear algebra instead of calls to LAPACK.
portable = Family(ARGUMENTS, SAMPLES, platform="tpu")


@family.case
def scan_and_its_gradient(x):
    def total(x):
        return lax.scan(lambda h, column: (jnp.tanh(h + column),) * 2, x[:, 0], x.T)[1].sum()

    return jax.value_and_grad(total)(x)


@family.case
def loops(x):
    return (
        lax.while_loop(lambda x: jnp.abs(x).sum() < 50, lambda x: 2 * x, x),
        lax.fori_loop(1, x.shape[1], lambda i, x: x.at[:, i].add(x[:, i - 1]), x),
    )


@family.case
def constants_overwritten_in_a_loop(x):
    def accumulate(table):
        def step(i, total):
            at, table_now = jnp.arange(x.shape[1]) % 3, jnp.asarray(table())
            updates = (x[0] * i + 1).astype(table_now.dtype)
            return total / 2 + table_now.at[at].add(updates) + table_now.at[i % 3].set(1)

        return lax.fori_loop(0, x.shape[1], step, jnp.ones(3))

    tables = [lambda: jnp.zeros(3), lambda: jnp.arange(3) * 0, lambda: np.float32([3, 1, 2])]
    return [accumulate(table) for table in tables]


@family.case
def branches(x):
    arms = [jnp.sin, jnp.cos, lambda x: x[::-1]]
    return lax.cond(x.sum() > 0, *arms[:2], x), lax.switch(x.shape[0] - 1, arms, x)


@family.case
def random_numbers(x, key):
    threefry = jax.random.wrap_key_data(key[:2])
    return jax.random.normal(threefry, x.shape), jax.random.categorical(threefry, x)


@family.case
def random_bits(x, key):
    return [lax.rng_bit_generator(key, x.shape, dtype) for dtype in (np.uint32, np.uint8)]


def dominant(a):
    return a + 4 * jnp.eye(a.shape[-1])


@portable.case
@family.case
def cholesky(a):
    return jnp.linalg.cholesky(dominant(a @ a.mT))


@portable.case
@family.case
def triangular_systems(a, x):
    right = x[:, None, :]
    z = lax.complex(dominant(a), a.mT)
    return (
        linalg.solve_triangular(dominant(a), right.mT, lower=True),
        linalg.solve_triangular(a, a, trans="T", lower=True, unit_diagonal=True),
        lax.linalg.triangular_solve(dominant(a), right, left_side=False),
        lax.linalg.triangular_solve(z, right + 0j, transpose_a=True, conjugate_a=True).imag,
    )


@family.case
def general_systems(a, x):
    return jnp.linalg.solve(dominant(a)[:, ::-1], x[..., None]), jnp.linalg.slogdet(a)


@family.case
def fourier_transforms(signal):
    spectrum = jnp.fft.rfft(signal)
    plane = jnp.fft.ifft2(lax.complex(signal[..., :64], signal[..., 10:]))
    return spectrum.real, spectrum.imag, plane.imag, jnp.fft.irfft2(spectrum[..., :5], (3, 9))


test_matches_jax = family.make_test()
test_portable_ops_match_jax = portable.make_test()
