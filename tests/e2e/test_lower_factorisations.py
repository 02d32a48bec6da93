"""QR, eigenvalues and singular values, which JAX exports for a CPU as calls to LAPACK."""

import jax.numpy as jnp
import numpy as np
from family import Family
from jax import lax

ARGUMENTS = {"a": ("b, m, n", np.float32), "z": ("b, 5, 3", np.float32)}
SAMPLES = [{"b": 1, "m": 1, "n": 1}, {"b": 2, "m": 7, "n": 4}, {"b": 4, "m": 3, "n": 12}]
family = Family(ARGUMENTS, SAMPLES)


def awkward(a):
    """Some of the batch have rank 1, rank 0, or elements whose squares overflow."""
    kind = jnp.arange(a.shape[0])[:, None, None]
    scale = jnp.where(kind == 3, 1e25, 1.0)
    return jnp.where(kind == 1, a[:, :1], jnp.where(kind == 2, 0, a)) * scale, scale


def parts(*arrays):
    return [part for array in arrays for part in (array.real, array.imag)]


@family.case
def qr(z):
    return parts(*jnp.linalg.qr(lax.complex(z, z[:, ::-1]), "complete"))


# The signs of these vectors are free, so their products are compared.
@family.case
def eigenvalues(a):
    a, scale = awkward(a)
    vectors, values = lax.linalg.eigh(a @ (a / scale).mT - scale, symmetrize_input=False)
    values /= scale[:, 0]
    return values, vectors * values[:, None] @ vectors.mT, vectors.mT @ vectors


@family.case
def singular_values(a):
    a, scale = awkward(a)
    u, values, v = jnp.linalg.svd(a, full_matrices=False)
    values /= scale[:, 0]
    return values, u * values[:, None] @ v, u.mT @ u, v @ v.mT


test_matches_jax = family.make_test()
