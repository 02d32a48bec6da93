"""Batch normalisation, linear algebra, Fourier transforms and random numbers."""

import jax.numpy as jnp
from jax import lax
from random_program import COMPLEX, DTYPES, BeyondJaxError, require

from .common import (
    arrays,
    builder,
    clamp,
    constant,
    direction,
    given_shape,
    iota,
    like,
    one_shape,
    others,
    plain,
    splat,
    tensor_of,
)
from .sizes import dim, dims, some_size, some_sizes, vector


@builder(2)
def batch_norm(p):
    x = p.pick(["f32"])
    axis, op = p.axis(x), p.choice(["inference", "training", "grad"])
    rest = tuple(others(x.rank, [axis]))
    vectors = [
        tensor_of(p, [dim(p, x, axis)], "f32")
        for _ in range({"inference": 4, "training": 2, "grad": 3}[op])
    ]
    if op != "training":
        vectors[-1] = clamp(p, vectors[-1], 1, 3)
    operands = [x, *vectors] + ([like(p, x)] if op == "grad" else [])

    def rule(x, *shapes):
        one_shape((x[axis],), *shapes[: len(vectors)])
        one_shape(x, *shapes[len(vectors) :])
        return [x] + [(x[axis],)] * 2 * (op != "inference")

    def inference(x, *vectors):
        scale, offset, mean, variance = (jnp.expand_dims(y, rest) for y in vectors)
        return [(x - mean) / jnp.sqrt(variance + 0.5) * scale + offset]

    def training(x, scale, offset):
        moments = jnp.mean(x, rest), jnp.var(x, rest)
        return [*inference(x, scale, offset, *moments), *moments]

    def grad(x, scale, mean, variance, slope):
        [standard] = inference(x, jnp.ones_like(scale), jnp.zeros_like(scale), mean, variance)
        means = [jnp.mean(y, rest, keepdims=True) for y in (slope, slope * standard)]
        centred, zeros = slope - means[0] - standard * means[1], jnp.zeros_like(scale)
        sums = [jnp.sum(y, rest) for y in (slope * standard, slope)]
        return [*inference(centred, scale, zeros, zeros, variance), *sums]

    twin = {"inference": inference, "training": training, "grad": grad}[op]
    elements = ["f32"] * (1 if op == "inference" else 3)
    text = f"epsilon = 0.5 : f32, feature_index = {axis}"
    p.offer(p.add(f"batch_norm_{op}", operands, elements, rule, twin, text), is_exact=False)


def some_matrices(p, batch, size):
    """Square at the witness, and far from singular."""
    sizes = [*batch, size, some_size(p, 0) if p.chance(0.2) else size]
    places = [iota(p, sizes, len(batch) + i, "i32") for i in range(2)]
    diagonal = p.add("compare", places, "i1", one_shape, lax.eq, direction("EQ"))
    rest = clamp(p, tensor_of(p, sizes, "f32"), -0.5, 0.5)
    operands = [diagonal, splat(p, sizes, 64, "f32"), rest]
    return p.add("select", operands, "f32", one_shape, lax.select)


def square(shape):
    require(shape[-1] == shape[-2])
    return shape


@builder()
def cholesky(p):
    a, lower = some_matrices(p, some_sizes(p, 0, 1), some_size(p, 1)), p.chance(0.5)

    def twin(a):
        factor = lax.linalg.cholesky(a if lower else a.mT, symmetrize_input=False)
        return factor if lower else factor.mT

    factor = p.add("cholesky", [a], "f32", square, twin, f"lower = {str(lower).lower()}")
    p.offer(plain(p, "negate", lax.neg, factor), is_exact=False)


@builder()
def triangular_solve(p):
    b = p.pick(["f32"], lambda x: x.rank >= 2)
    flags = {name: p.chance(0.5) for name in ("left_side", "lower", "unit_diagonal")}
    sizes, side, transposes = dims(p, b), -2 if flags["left_side"] else -1, p.chance(0.5)

    def rule(a, b):
        require(square(a)[-1] == b[side])
        require(a[:-2] == b[:-2], BeyondJaxError)
        return b

    def twin(a, b):
        return lax.linalg.triangular_solve(a, b, transpose_a=transposes, **flags)

    text = "".join(f"{name} = {str(flag).lower()}, " for name, flag in flags.items())
    text += f"transpose_a = #stablehlo<transpose {'TRANSPOSE' if transposes else 'NO_TRANSPOSE'}>"
    operands = [some_matrices(p, sizes[:-2], sizes[side]), b]
    p.offer(p.add("triangular_solve", operands, "f32", rule, twin, text), is_exact=False)


@builder()
def fft(p):
    kind = p.choice(["FFT", "IFFT", "RFFT", "IRFFT"])
    lengths = tuple(p.choice([1, 2, 3, 4, 6, 8]) for _ in range(p.choice([1, 1, 2])))
    halved = (*lengths[:-1], lengths[-1] // 2 + 1)
    before, after = (halved if kind == name else lengths for name in ("IRFFT", "RFFT"))
    x = tensor_of(p, [*some_sizes(p, 0, 2), *before], "f32" if kind == "RFFT" else COMPLEX)

    def rule(shape):
        if kind in ("FFT", "IFFT"):
            return shape
        require(shape[-len(before) :] == before, BeyondJaxError)
        return shape[: -len(before)] + after

    def twin(x):
        return lax.fft(x, kind, lengths if "R" in kind else x.shape[-len(lengths) :])

    text = f"fft_type = #stablehlo<fft_type {kind}>, {arrays(fft_length=lengths)}"
    element = "f32" if kind == "IRFFT" else COMPLEX
    p.offer(p.add("fft", [x], element, rule, twin, text), is_exact=False)


@builder()
def random_bits(p):
    sizes, element = some_sizes(p, 1, 2), p.choice(["ui8", "ui32", "ui32", "ui64"])
    state, is_static = tensor_of(p, [2], "ui64"), all(isinstance(size, int) for size in sizes)
    name = p.choice(["DEFAULT", "PHILOX"] + ["THREE_FRY"] * is_static)
    algorithm = getattr(lax.RandomAlgorithm, f"RNG_{name}")
    text = f"rng_algorithm = #stablehlo<rng_algorithm {name}>"

    def rule(state, shape):
        return [state, given_shape(shape)]

    def twin(state, shape):
        return list(lax.rng_bit_generator(state, shape, DTYPES[element], algorithm))

    if is_static:
        meaning = [lambda state, f=f: f(state, tuple(sizes)) for f in (rule, twin)]
        results = p.add("rng_bit_generator", [state], ["ui64", element], *meaning, text, static=1)
    else:
        text += ', call_target_name = "stablehlo.dynamic_rng_bit_generator"'
        results = p.add(
            "custom_call", [state, vector(p, sizes)], ["ui64", element], rule, twin, text
        )
    p.offer(results, is_exact=False)


@builder(runs=False)
def rng(p):
    operands = [constant(p, 0, "f32"), constant(p, 1, "f32"), vector(p, some_sizes(p, 1, 3))]
    text = "rng_distribution = #stablehlo<rng_distribution UNIFORM>"
    p.offer(p.add("rng", operands, "f32", lambda _, __, shape: given_shape(shape), None, text))


@builder(runs=False)
def quantize(p):
    coded = p.add("uniform_quantize", [p.pick(["f32"])], "!quant.uniform<i8:f32, 0.5:3>", one_shape)
    p.offer(p.add("uniform_dequantize", [coded], "f32", one_shape))
