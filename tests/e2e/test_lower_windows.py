"""Products, convolutions and windows give JAX's numbers at every size."""

import jax
import jax.numpy as jnp
import numpy as np
from family import Family
from jax import lax

family = Family(
    {
        "x": ("b, h, w, 4", np.float32),
        "half": ("b, 3, h, w", np.float16),
        "k": ("3, 2, 4, 6", np.float32),
        "wide": ("2, 2, 32, 8", np.float32),
        "i": ("b, w", np.int8, -100, 100),
    },
    [{"b": 1, "h": 3, "w": 3}, {"b": 2, "h": 8, "w": 5}],
    constraints=["h >= 3", "w >= 3"],
)


def convolve(x, k, strides=(1, 1), padding="SAME", **options):
    layout = ("NHWC", "HWIO", "NHWC")
    return lax.conv_general_dilated(x, k, strides, padding, dimension_numbers=layout, **options)


@family.case
def pool_of_a_widened_input(half):
    return lax.reduce_window(half.astype("f4"), 0.0, lax.add, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")


@family.case
def one_window_with_input_left_over(x, k):
    return convolve(x[:, :1, :3], k, (3, 2), [(1, 2), (0, 0)])


@family.case
def products(x, k, i):
    return (
        jnp.einsum("bhwc,bvwc->wbhv", x, x),
        jnp.einsum("bhwc,cf->bfhw", x, k[0, 0]),
        jnp.vdot(x, x),
        lax.dot(i, i.T, preferred_element_type=np.int32),
        (lax.complex(x[0, 0], x[0, 1]) @ k[0, 0].astype(np.complex64)).imag,
    )


@family.case
def convolutions(x, k):
    return (
        convolve(x, k, (2, 1)),
        convolve(x, k, padding=((2, 1), (-1, 2)), rhs_dilation=(2, 1)),
        convolve(x, k[:1, :1], (2, 2)),
        lax.conv(x.transpose(0, 3, 1, 2)[..., 0], k[0].T, (1,), "VALID"),
    )


@family.case
def many_channels(x, wide):
    return convolve(jnp.tile(x, 8), wide, (1, 2))


@family.case
def grouped_convolutions(x, k):
    return (
        convolve(x, k[:, :, :2], feature_group_count=2),
        convolve(x, k[:, :, :1, :4], (2, 2), feature_group_count=4),
        convolve(jnp.concatenate([x, -x]), k, batch_group_count=2),
    )


@family.case
def transposed_convolution(x, k):
    return lax.conv_transpose(x, k, (2, 2), "SAME")


@family.case
def convolution_gradients(x, k):
    return jax.grad(lambda x, k: (convolve(x, k, rhs_dilation=(1, 2)) ** 2).sum(), (0, 1))(x, k)


@family.case
def pools(x):
    size, one = (1, 2, 3, 1), (1, 1, 1, 1)
    return (
        lax.reduce_window(x, -np.inf, lax.max, size, (1, 2, 2, 1), "SAME"),
        lax.reduce_window(x, 0.0, lax.add, size, one, "VALID", (1, 2, 2, 1), (1, 2, 1, 1)),
        lax.reduce_window(x, 0.0, lax.add, (1, x.shape[1] - 1, 1, 1), one, "VALID"),
    )


@family.case
def pool_gradient(x):
    def pool(x):
        return lax.reduce_window(x, -np.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), "SAME")

    return jax.grad(lambda x: (pool(x) ** 2).sum())(jnp.round(4 * x))


@family.case
def cumulations(x, i):
    return (
        jnp.cumsum(x, 1),
        lax.cummax(i, 1, reverse=True),
        lax.cumprod(x, 3),
        lax.cumlogsumexp(x[0, 0, :, 0]),
    )


test_matches_jax = family.make_test()
