"""Small JAX networks of many kinds, each with symbolic input sizes."""

import dataclasses
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax


@dataclasses.dataclass
class Model:
    function: Callable
    inputs: tuple  # as references.calls.split reads them
    samples: list
    constraints: tuple


MODELS = {}


def model(*inputs, at, constraints=()):
    def register(function):
        MODELS[function.__name__] = Model(function, inputs, at, constraints)
        return function

    return register


def weight(*shape):
    random = np.random.default_rng(sum(shape) * len(shape))
    return jnp.asarray(random.normal(0, np.prod(shape[:-1]) ** -0.5, shape), jnp.float32)


def conv(x, size, channels, stride=1, **options):
    rank = x.ndim - 2
    layout = "N" + "DHW"[-rank:] + "C"
    kernel = weight(*[size] * rank, x.shape[-1] // options.get("feature_group_count", 1), channels)
    numbers = (layout, layout[1:-1] + "IO", layout)
    return lax.conv_general_dilated(
        x, kernel, [stride] * rank, "SAME", dimension_numbers=numbers, **options
    )


def attend(x, context, bias=0.0):
    query, key, value = x @ weight(8, 8), context @ weight(8, 8).T, jnp.tanh(context)
    return jax.nn.softmax(query @ key.mT / 3 + bias) @ value


@model(
    "b, h, w, 8",
    "b",
    "b, n, 8",
    at=[{"b": 2, "h": 3, "w": 5, "n": 4}, {"b": 1, "h": 1, "w": 1, "n": 1}],
)
def diffusion_block(x, time, text):
    b, h, w, c = x.shape
    groups = jax.nn.standardize(x.reshape(b, h, w, 2, 4), (1, 2, 4), algorithm="stable").reshape(
        x.shape
    )
    angles = time[:, None] * 2.0 ** jnp.arange(4)
    x = (
        x
        + conv(jax.nn.silu(groups), 3, c)
        + jnp.hstack([jnp.sin(angles), jnp.cos(angles)])[:, None, None]
    )
    x = x + attend(x.reshape(b, h * w, c), text).reshape(x.shape)
    return conv(x, 3, 4, stride=2)


@model(("b, q", 20), ("b, k", 20), at=[{"b": 2, "q": 3, "k": 19}, {"b": 1, "q": 1, "k": 1}])
def t5_relative_positions(queries, keys):
    table = weight(20, 8)
    offset = jnp.arange(keys.shape[1]) - jnp.arange(queries.shape[1])[:, None]
    far = 2 + (jnp.log(jnp.maximum(abs(offset), 1) / 2 + 0.01) / np.log(8) * 2).astype(jnp.int32)
    bucket = 4 * (offset > 0) + jnp.where(abs(offset) < 2, abs(offset), jnp.minimum(far, 3))
    return attend(table[queries], table[keys], weight(1, 8)[0][bucket])


@model("b, t, 7", at=[{"b": 2, "t": 5}, {"b": 1, "t": 1}])
def beam_search(logits):
    b, t, vocabulary = logits.shape

    def extend(i, state):
        scores, beams = state
        step = jax.nn.log_softmax(logits[:, i, None] + weight(7, 7)[beams[:, :, i]])
        scores, best = lax.top_k((scores[..., None] + step).reshape(b, -1), 3)
        beams = jnp.take_along_axis(beams, (best // vocabulary)[..., None], axis=1)
        return scores, beams.at[:, :, i + 1].set(best % vocabulary)

    start = jnp.tile(jnp.array([0.0, -9, -18]), (b, 1)), jnp.zeros((b, 3, t + 1), jnp.int32)
    return lax.fori_loop(0, t, extend, start)


@model("b, t, 4", at=[{"b": 2, "t": 9}, {"b": 1, "t": 1}])
def state_space_scan(x):
    mixed = lax.conv_general_dilated(
        x,
        weight(3, 1, 4),
        [1],
        [(2, 0)],
        dimension_numbers=("NWC", "WIO", "NWC"),
        feature_group_count=4,
    )
    rate = jax.nn.softplus(mixed @ weight(4, 4))

    def advance(state, step):
        state = jnp.exp(-step[0][..., None] * jnp.arange(1.0, 4)) * state + step[1][..., None]
        return state, state.sum(-1)

    _, y = lax.scan(
        advance,
        jnp.zeros((x.shape[0], 4, 3)),
        (rate.swapaxes(0, 1), mixed.swapaxes(0, 1)),
        reverse=True,
    )
    return y.swapaxes(0, 1)


@model("b, n", at=[{"b": 2, "n": 70}, {"b": 1, "n": 16}], constraints=("n >= 16",))
def spectrogram(audio):
    count = (audio.shape[1] - 16) // 8 + 1
    frames = audio[:, 8 * jnp.arange(count)[:, None] + jnp.arange(16)] * jnp.hanning(16)
    return jnp.log1p(abs(jnp.fft.rfft(frames)) ** 2 @ abs(weight(9, 5)))


@model("b, d, h, w, 2", at=[{"b": 1, "d": 4, "h": 5, "w": 3}, {"b": 2, "d": 1, "h": 1, "w": 1}])
def video_network(x):
    x = jax.nn.relu(conv(x, 3, 4, stride=2))
    x = lax.reduce_window(x, 0.0, lax.add, (1, 2, 2, 2, 1), (1, 2, 2, 2, 1), "SAME")
    return x, conv(x, 1, 3).mean((1, 2, 3))


@model("b, h, w, 3", at=[{"b": 2, "h": 3, "w": 4}, {"b": 1, "h": 1, "w": 1}])
def resizing(x):
    b, h, w, c = x.shape
    return (
        jax.image.resize(x, (b, 2 * h, 3 * w, c), "bilinear"),
        jax.image.resize(x, (b, 5, 5, c), "nearest"),
        jnp.repeat(x, 2, axis=1),
    )


@model("n, 4", "n", at=[{"n": 11}, {"n": 1}])
def box_suppression(boxes, scores):
    order = jnp.argsort(-scores)
    low, high = boxes[order, :2], boxes[order, :2] + abs(boxes[order, 2:]) + 0.5
    overlap = jnp.prod(
        jnp.clip(jnp.minimum(high[:, None], high) - jnp.maximum(low[:, None], low), 0), -1
    )
    later = jnp.triu(overlap > 0.3, 1)
    keep = lax.fori_loop(
        0, scores.shape[0], lambda i, keep: keep & ~(later[i] & keep[i]), scores[order] > -0.8
    )
    return jnp.where(keep, order, -1), jnp.nonzero(keep, size=4, fill_value=-1)[0]


@model(("b, s", 12), "12, 8", at=[{"b": 2, "s": 6}, {"b": 1, "s": 2}], constraints=("s >= 2",))
def transformer_gradient(tokens, table):
    def loss(table):
        x = jax.nn.standardize(table[tokens[:, :-1]])
        x = x + attend(x, x, jnp.where(jnp.tri(x.shape[1], dtype=bool), 0, -1e9))
        scores = jax.nn.log_softmax(jax.nn.gelu(x, approximate=False) @ table.T)
        return -jnp.take_along_axis(scores, tokens[:, 1:, None], -1).mean()

    return jax.value_and_grad(loss)(table)


@model("n, 8", at=[{"n": 7}, {"n": 1}])
def mixture_of_experts(x):
    gates, experts = lax.top_k(jax.nn.softmax(x @ weight(8, 4)), 2)
    chosen = jax.nn.one_hot(experts, 4) * gates[..., None]
    outputs = jnp.einsum("nke,nd,edf->nf", chosen, x, weight(4, 8, 8))
    return outputs, jnp.bincount(experts.ravel(), length=4), jnp.cumsum(chosen.sum(1), axis=0)


@model("n, 4", ("e", 3), ("e", 3), at=[{"n": 5, "e": 9}, {"n": 3, "e": 1}])
def graph_network(nodes, senders, receivers):
    messages = jnp.tanh(nodes[senders] @ weight(4, 4))
    peaks = jax.ops.segment_max(messages, receivers, nodes.shape[0])
    return nodes + jax.ops.segment_sum(
        jnp.exp(messages - peaks[receivers]), receivers, nodes.shape[0]
    )


@model("b, 2*h, 2*w, 8", at=[{"b": 2, "h": 2, "w": 3}, {"b": 1, "h": 1, "w": 1}])
def shifted_windows(x):
    b, h, w, c = x.shape
    cut = jnp.roll(x, (-1, -1), (1, 2)).reshape(b, h // 2, 2, w // 2, 2, c).swapaxes(2, 3)
    windows = cut.reshape(-1, 4, c)
    joined = attend(windows, windows).reshape(cut.shape).swapaxes(2, 3).reshape(x.shape)
    return jnp.roll(joined, (1, 1), (1, 2))


@model("b, n", at=[{"b": 2, "n": 9}, {"b": 1, "n": 1}])
def nucleus_sampling(logits):
    ranked = -jnp.sort(-logits)
    enough = jnp.cumsum(jax.nn.softmax(ranked), -1) - jax.nn.softmax(ranked) < 0.7
    least = jnp.where(enough, ranked, jnp.inf).min(-1, keepdims=True)
    dropped = jax.random.bernoulli(jax.random.key(1), 0.5, logits.shape)
    return jax.random.categorical(
        jax.random.key(0), jnp.where(logits >= least, logits, -1e9)
    ), dropped * logits


@model(
    "b, h, w, 4",
    at=[{"b": 2, "h": 6, "w": 5}, {"b": 1, "h": 3, "w": 3}],
    constraints=("h >= 3", "w >= 3"),
)
def super_resolution(x):
    b, h, w, _ = x.shape
    x = jnp.pad(x, ((0, 0), (1, 1), (1, 1), (0, 0)), "reflect")
    x = conv(conv(x, 3, 4, feature_group_count=4), 3, 8, rhs_dilation=(2, 2))[:, 1:-1, 1:-1]
    return x.reshape(b, h, w, 2, 2, 2).transpose(0, 1, 3, 2, 4, 5).reshape(b, 2 * h, 2 * w, 2)


@model("n, 3", at=[{"n": 12}, {"n": 1}])
def k_means(points):
    def improve(state):
        centres, _, rounds = state
        nearest = jnp.argmin(jnp.linalg.norm(points[:, None] - centres, axis=-1), -1)
        counts = jnp.zeros(2).at[nearest].add(1.0)[:, None]
        means = jnp.where(
            counts > 0, jnp.zeros((2, 3)).at[nearest].add(points) / jnp.maximum(counts, 1), centres
        )
        return means, abs(means - centres).max(), rounds + 1

    centres, _, rounds = lax.while_loop(
        lambda s: (s[1] > 1e-4) & (s[2] < 9), improve, (weight(2, 3), 1.0, 0)
    )
    return lax.cond(rounds > 2, lambda: points @ centres.T, lambda: -points[:, :2]), jnp.median(
        points, axis=0
    )


@model("b, t, 4", at=[{"b": 2, "t": 5}, {"b": 1, "t": 1}])
def recurrent_gradient(x):
    def loss(x):
        def cell(state, step):
            gate = jax.nn.sigmoid(step @ weight(4, 4) + state)
            state = gate * state + (1 - gate) * jnp.tanh(step)
            return state, state

        return (lax.scan(cell, jnp.zeros_like(x[:, 0]), x.swapaxes(0, 1))[1] ** 2).sum()

    return jax.grad(loss)(x)


@model("n, 3", "n", at=[{"n": 6}, {"n": 1}])
def gaussian_process(x, y):
    kernel = jnp.exp(-((x[:, None] - x) ** 2).sum(-1)) + jnp.eye(x.shape[0])
    return (
        jnp.diagonal(kernel),
        jnp.trace(kernel),
        kernel[::-1] @ y,
        jnp.outer(y, y)[1:, ::2],
        lax.cummax(y),
    )


@model("b, t, 6", ("b", 9), at=[{"b": 3, "t": 8}, {"b": 1, "t": 1}])
def greedy_ctc(logits, lengths):
    best = jnp.argmax(logits, -1)
    fresh = (best != jnp.pad(best, ((0, 0), (1, 0)))[:, :-1]) & (
        jnp.arange(best.shape[1]) < lengths[:, None]
    )
    places = jnp.where(fresh, jnp.cumsum(fresh, 1) - 1, best.shape[1])
    packed = jax.vmap(lambda row, at: jnp.zeros_like(row).at[at].set(row, mode="drop"))(
        best, places
    )
    half = logits.astype(jnp.bfloat16)
    return packed, jax.nn.logsumexp(half.astype(jnp.float32), axis=(1, 2)), jnp.var(logits, 1)
