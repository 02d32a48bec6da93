"""A small Llama-style decoder in JAX: one step, with a key-value cache that grows."""

from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array

VOCABULARY, WIDTH, HEADS, KV_HEADS, HEAD_WIDTH = 96, 32, 4, 2, 8


class Layer(NamedTuple):
    query: Array
    key: Array
    value: Array
    output: Array
    up: Array
    down: Array


class Weights(NamedTuple):
    embedding: Array
    layers: list[Layer]


def make_weights(layers: int) -> Weights:
    random = np.random.default_rng(0)

    def matrix(rows: int, columns: int) -> Array:
        return jnp.asarray(random.normal(0, rows**-0.5, (rows, columns)), jnp.float32)

    kv_width = KV_HEADS * HEAD_WIDTH
    sizes = [(WIDTH, WIDTH), (WIDTH, kv_width), (WIDTH, kv_width), (WIDTH, WIDTH)]
    sizes += [(WIDTH, 2 * WIDTH), (2 * WIDTH, WIDTH)]
    return Weights(
        matrix(VOCABULARY, WIDTH),
        [Layer(*(matrix(*size) for size in sizes)) for _ in range(layers)],
    )


def normalise(x: Array) -> Array:
    return x * jax.lax.rsqrt(jnp.mean(x * x, axis=-1, keepdims=True) + 1e-6)


def split_heads(x: Array) -> Array:
    batch, length, width = x.shape
    return x.reshape(batch, length, width // HEAD_WIDTH, HEAD_WIDTH).transpose(0, 2, 1, 3)


def rotate(x: Array, positions: Array) -> Array:
    half = HEAD_WIDTH // 2
    angles = positions[:, None] * 10000.0 ** (-jnp.arange(half) / half)
    cos, sin = jnp.cos(angles), jnp.sin(angles)
    first, second = x[..., :half], x[..., half:]
    return jnp.concatenate([first * cos - second * sin, second * cos + first * sin], axis=-1)


def attend(layer: Layer, x: Array, keys: Array, values: Array) -> tuple[Array, Array, Array]:
    batch, length, _ = x.shape
    past = keys.shape[2]
    positions = past + jnp.arange(length)
    query = rotate(split_heads(x @ layer.query), positions)
    keys = jnp.concatenate([keys, rotate(split_heads(x @ layer.key), positions)], axis=2)
    values = jnp.concatenate([values, split_heads(x @ layer.value)], axis=2)

    grouped = query.reshape(batch, KV_HEADS, HEADS // KV_HEADS, length, HEAD_WIDTH)
    scores = jnp.einsum("bhgqd,bhkd->bhgqk", grouped, keys) * HEAD_WIDTH**-0.5
    visible = jnp.arange(past + length) <= positions[:, None]
    shares = jax.nn.softmax(jnp.where(visible, scores, -1e30))
    mixed = jnp.einsum("bhgqk,bhkd->bqhgd", shares, values)
    return mixed.reshape(batch, length, WIDTH) @ layer.output, keys, values


def step(tokens: Array, cache: list[Array], weights: Weights) -> tuple[Array, list[Array]]:
    """The logits of `tokens`, and the cache extended by them: keys, then values, per layer."""
    x = weights.embedding[tokens]
    grown = []
    for layer, keys, values in zip(weights.layers, cache[::2], cache[1::2], strict=True):
        attended, keys, values = attend(layer, normalise(x), keys, values)
        x = x + attended
        x = x + jax.nn.silu(normalise(x) @ layer.up) @ layer.down
        grown += [keys, values]
    return normalise(x) @ weights.embedding.T, grown


def export(weights: Weights) -> jax.export.Exported:
    """The step, for any batch `b`, number of new tokens `s` and cache length `past`."""
    b, s, past = jax.export.symbolic_shape("b, s, past")
    tokens = jax.ShapeDtypeStruct((b, s), jnp.int32)
    cached = jax.ShapeDtypeStruct((b, KV_HEADS, past, HEAD_WIDTH), jnp.float32)
    return jax.export.export(jax.jit(step))(tokens, [cached] * 2 * len(weights.layers), weights)
