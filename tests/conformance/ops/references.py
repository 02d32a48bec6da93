"""What each case must give, in NumPy and in f64. A function has its case's name and inputs."""

import math
from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

DTYPES = {
    "bool": np.bool_,
    "i8": np.int8,
    "i16": np.int16,
    "i32": np.int32,
    "i64": np.int64,
    "u8": np.uint8,
    "u16": np.uint16,
    "u32": np.uint32,
    "u64": np.uint64,
    "f32": np.float32,
    "f64": np.float64,
}


def draw(random, name, type_name, shape):
    """An input. Integers repeat, are negative and are out of range as indices."""
    if type_name == "bool":
        values = random.random(shape) < 0.6
    elif name == "positive":
        values = random.uniform(0.2, 3, shape)
    elif name == "halves":
        values = random.integers(-6, 7, shape) / 2
    elif name == "special":
        values = random.choice([-np.inf, -1, 0, 0.5, 1, 1, 2, np.inf, np.nan], shape)
    elif name == "nonzero":
        values = random.choice([-7, -3, -2, -1, 1, 2, 3, 5], shape)
    elif name == "distinct":
        values = random.permutation(7)[: shape[0]]
    elif type_name[0] == "f":
        values = random.normal(0, 2 if name == "x" else 1, shape)
    else:
        values = random.integers(-9, 10, shape)
    return np.asarray(values).astype(DTYPES[type_name])


def compute(name, inputs):
    with np.errstate(invalid="ignore"):
        return globals()[name](
            *(x.astype(np.float64) if x.dtype.kind == "f" else x for x in inputs)
        )


erf = np.vectorize(math.erf)


def gelu(x):
    return x / 2 * (1 + erf(x / math.sqrt(2)))


def softmax(x, axis=-1):
    weights = np.exp(x - x.max(axis, keepdims=True))
    return weights / weights.sum(axis, keepdims=True)


def standardise(x, axes):
    return (x - x.mean(axes, keepdims=True)) / np.sqrt(x.var(axes, keepdims=True) + 1e-5)


# Elements, reductions and types


def arithmetic(x, y, column):
    return {
        "add, subtract": (x + y) - (1 - column) + len(y),
        "multiply, divide": 2 * x * column / y + 3 / y,
        "negate": -x,
        "pow": y**x + x**3 + 2**x,
        "remainder": x % y + x % -y,
        "floorDivide": x // y,
        "minimum, maximum": np.minimum(x, y) * np.maximum(0.5, column),
        "clamp": np.clip(x, -0.5, y),
    }


def integers(x, y):
    return {
        "floorDivide": x // y,
        "remainder": x % y,
        "pow": x ** (abs(y) % 4),
        "abs, sign, relu": abs(x) + 20 * np.sign(y) + 100 * np.maximum(x, 0),
        "and, or, xor, not": (x & y) + 3 * (x | 5) + 7 * (x ^ ~y),
    }


def logic(x, y, p, q):
    return {
        "comparisons": np.stack([x == y, x != y, x < y, x <= 0, x < 1, x >= y]),
        "and, or, xor, not": (p & q) ^ (~p | (x > 0)),
        "order of booleans": np.maximum(p, q) ^ (p < q) ^ p.min(0),
        "where": np.where(q, x, 7) + np.where(p, -1, y),
        "cast": y.astype(int) + p + 2 * x.astype(bool),
    }


def functions(x, y, halves):
    return {
        "abs, sign": abs(x) + 10 * np.sign(halves),
        "floor, ceil, round": np.floor(x) + 10 * np.ceil(x) + 100 * np.round(halves),
        "sqrt, rsqrt": np.sqrt(y) + 3 / np.sqrt(y),
        "exp, expm1": np.exp(-x) + 3 * np.expm1(x),
        "log, log1p": np.log(y) + 3 * np.log1p(y),
        "log2, log10": np.log2(y) + 3 * np.log10(y),
        "sin, cos": np.sin(x) + 3 * np.cos(x),
        "erf": erf(x),
    }


def activations(x):
    return {
        "relu, leakyRelu": np.maximum(x, 0) + 3 * np.maximum(x, 0.2 * x),
        "elu": np.where(x > 0, x, 1.5 * np.expm1(x)),
        "gelu": gelu(x),
        "geluTanh": x / 2 * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))),
        "silu": x / (1 + np.exp(-x)),
        "sigmoid, tanh": 1 / (1 + np.exp(-x)) + 3 * np.tanh(x),
        "softmax": softmax(x),
        "logSoftmax": np.log(softmax(x, 0)),
    }


def reductions(x):
    return {
        "sum": x.sum((0, 2)),
        "mean": x.mean(2, keepdims=True),
        "variance": x.var((0, 1), keepdims=True, ddof=1),
        "max": x.max(1),
        "min": x.min(),
        "cumsum": x.cumsum(-1),
    }


def order(x, y):
    ranks = np.unique(x, return_inverse=True)[1].reshape(x.shape)
    top = np.argsort(-y, -1, kind="stable")[..., : y.shape[-1] // 2]
    return {
        "argmax": x.argmax(-1),
        "argmin": y.swapaxes(0, 1).reshape(2, -1).argmin(1).reshape(1, 2, 1),
        "sort": np.sort(x, 0),
        "argsort": np.argsort(-ranks, -1, kind="stable"),
        "topK values": np.take_along_axis(y, top, -1),
        "topK indices": top,
    }


def narrow_floats(x, w, k):
    y = softmax(standardise(gelu(x @ w / 4), -1))
    return {
        "f16": y,
        "bf16": y,
        "outer product": np.outer(x[:, 0], x[:, 0]),
        "conv1d, widened weight": convolve(x[None], k.swapaxes(0, 1)[..., :2]),
        "avgPool2d": windows(np.tile(w.reshape(1, 4, 4, 4), (len(x), 1)), (2, 2), 2).mean(-1),
        "rope": rope(x, np.arange(len(x)))["interleaved"],
        "f16 to bf16": x,
    }


def doubles(x):
    return {"arithmetic": np.sqrt(x * x + 1e-9) / 3 + x.mean(), "erf": erf(x)}


def narrow_integers(x):
    def mix(y):
        return (np.where(y > 5, y // 7, y % 11) + np.maximum(y, 3) + np.sign(y)).astype(np.int64)

    mixed = {name: mix(x.astype(DTYPES[name]) * 29) for name in DTYPES if name[0] in "iu"}
    return mixed | {"cumsum and flip of u8": x.cumsum()[::-1] % 256}


def constants(x):
    n = len(x)
    other = (n - 9) // 2 + (n - 9) % (n + 1) + (3 - n * n) // (n + 2)
    return {
        "constant": x * [0.5, -1, 2] + [1, 2, 3],
        "many booleans": np.arange(201) % 7 == 0,
        "full": np.full((n + 1, 2), n * n),
        "iota": np.tile(np.arange(2 * n), (2, 1)),
        "size arithmetic": other + min(n, 3) * math.ceil(n / 4),
    }


# Layout, indexing and control


def reshape(x):
    return {"reshape": x.reshape(-1, 2)}


def concat(x, y):
    return {"concat": np.concatenate([x, y], 1)}


def flatten(x):
    return {"flatten": x.reshape(len(x), -1)}


def axes(x):
    n, _, m, _ = x.shape
    return {
        "squeeze, unsqueeze": x[None, :, 0, :, :, None],
        "transpose": x.swapaxes(-1, -2),
        "permute": x.transpose(2, 0, 3, 1),
        "flip": np.flip(x, (0, 3)),
        "broadcastTo": np.broadcast_to(x, (2, n, n, m, 4)),
        "tile": np.tile(x, (m, 2, 1)),
        "stack": np.stack([x, -x], -2),
    }


def parts(x):
    n, m = x.shape
    return {
        "slice": x[:, 1:-1:3],
        "narrow": x[-2:-1],
        "split": np.split(x, 3, 1)[1],
        "splitSizes": x[:, 1 + n :],
        "pad": np.pad(x, ((1, 0), (2, 3)), constant_values=0.5),
        "pad to a multiple": np.pad(x, ((0, 0), (0, -m % 8))),
        "unfold": sliding_window_view(x, 3, 1)[:, ::2],
        "tril, triu": np.tril(x) + 2 * np.triu(x, n - 1),
    }


def blocks(x, start, update):
    def block(starts, sizes):
        firsts = np.clip(starts, 0, np.subtract(x.shape, sizes))
        return tuple(map(slice, firsts, firsts + sizes))

    n, m = x.shape
    updated = x.copy()
    updated[block((0, abs(start)), update.shape)] = update
    return {
        "dynamicSlice": x[block((1, start), (1, 3))],
        "dynamicSlice of named sizes": x[block((5, abs(start)), (n - 1, m // 2))],
        "dynamicUpdateSlice": updated,
    }


def take(x, i, axis=0, how=np.take):
    return how(x, np.clip(i, -x.shape[axis], x.shape[axis] - 1), axis)


def gather(table, i):
    return {"gather": take(table, i)}


def indexing(x, i, one, j, table):
    return {
        "gather inner axis": take(x, i, 1),
        "gather one": take(x, one),
        "indexSelect": take(x, j, 1),
        "embedding": take(table, i),
        "takeAlongAxis": take(x, i, 1, np.take_along_axis),
    }


def scatter(x, i, distinct, u, v, w):
    def write(target, indices, updates, combine):
        result = target.copy()
        updates = np.broadcast_to(updates, indices.shape + target.shape[1:])
        for place, row in np.ndenumerate(indices):
            if -len(target) <= row < len(target):
                result[row] = combine(result[row], updates[place])
        return result

    return {
        "replace": write(x, distinct, u, lambda _, new: new),
        "add": write(x.T, i, np.moveaxis(v, 0, -1), np.add).T,
        "max": write(x, i, w, np.maximum),
    }


def control(x, flag, a, b):
    branches = [x[::-1], x * len(x)]
    state = x
    for step in range(len(x)):
        state = state / 2 + x * step
    return {
        "cond": branches[int(flag)] - 2 * branches[int(~flag)],
        "whileLoop": state,
        "subgraph": np.tanh((np.tanh(x * a) + 1) * b) + 1,
    }


# Products, windows and norms


def matmul(x, w):
    return {"matmul": x @ w}


def products(x, y, w, v, bias, cube):
    return {
        "matmul, broadcasting": x @ y,
        "matmul, vectors": v @ y + v @ v,
        "linear": x @ w.T + bias,
        "einsum": np.einsum("...ij,...ji,kj->k...", x, y, w),
        "einsum, diagonal": np.einsum("iij", cube),
    }


def attention(q, k, v, keep, shift):
    def attend(q, k, v, visible=True, shift=0, scale=8**-0.5):
        k, v = (np.repeat(x, q.shape[1] // x.shape[1], 1) for x in (k, v))
        return softmax(np.where(visible, q @ k.swapaxes(-1, -2) * scale + shift, -1e300)) @ v

    keys = np.arange(k.shape[2])
    back = keys[-q.shape[2] :, None] - keys
    return {
        "causal, grouped, sliding": attend(q, k, v, (back >= 0) & (back < 3)),
        "boolean mask": attend(k, k, v, keep),
        "added mask": attend(q, q, q, shift=shift, scale=0.1),
    }


def rope(x, positions):
    def turn(pairs, base):
        return pairs * np.exp(1j * positions[:, None] / base ** (np.arange(4) / 4))

    halves = turn(x[..., :4] + 1j * x[..., 4:], 10000)
    return {
        "halves": np.concatenate([halves.real, halves.imag], -1),
        "interleaved": turn(x.view(np.complex128), 50).view(np.float64),
    }


def taps(sizes, kernel, stride, dilation):
    """For each place in the kernel, what it meets of a tensor in `sizes` steps."""
    for place in np.ndindex(*kernel):
        firsts = np.multiply(place, dilation)
        steps = np.broadcast_to(stride, firsts.shape)
        yield place, (..., *map(slice, firsts, firsts + (sizes - 1) * steps + 1, steps))


def windows(x, kernel, stride=1, padding=0, dilation=1, fill=0):
    """`[batch, channels, places..., kernel elements]`"""
    edges = np.broadcast_to(padding, (len(kernel), 2))
    x = np.pad(x, [(0, 0), (0, 0), *edges], constant_values=fill)
    sizes = (x.shape[2:] - np.subtract(kernel, 1) * dilation - 1) // stride + 1
    return np.stack([x[met] for _, met in taps(sizes, kernel, stride, dilation)], -1)


def convolve(x, w, groups=1, **options):
    patches = np.split(windows(x, w.shape[2:], **options), groups, 1)
    filters = np.split(w.reshape(*w.shape[:2], -1), groups)
    pairs = zip(patches, filters, strict=True)
    return np.concatenate([np.einsum("nc...k,ock->no...", *pair) for pair in pairs], 1)


def spread(x, w, stride=1, padding=0, extra=0, dilation=1, groups=1):
    """A transposed convolution: each element of the input adds a copy of the kernel."""
    sizes = np.array(x.shape[2:])
    full = (sizes - 1) * stride + np.subtract(w.shape[2:], 1) * dilation + 1 + extra
    result = np.zeros((len(x), groups * w.shape[1], *full))
    for place, met in taps(sizes, w.shape[2:], stride, dilation):
        pairs = zip(np.split(x, groups, 1), np.split(w[..., *place], groups), strict=True)
        result[met] += np.concatenate([np.einsum("nc...,co->no...", *pair) for pair in pairs], 1)
    return result[..., *(slice(padding, size - padding) for size in full)]


def conv1d(x, weight):
    return {"conv1d": convolve(x, weight)}


def conv2d(x, a, bias, b, d, c):
    return {
        "stride, padding, bias": convolve(x, a, stride=2, padding=1) + bias[:, None, None],
        "groups, dilation": convolve(x, b, 2, padding=[(0, 1), (2, 0)], dilation=(2, 1)),
        "one window, with room to spare": convolve(x[..., :4], d, stride=2),
        "depthwise": convolve(x, c, 4, padding=1),
    }


def volumes(x, w):
    cubes = windows(x, (2, 2, 2), 2)
    return {
        "conv3d": convolve(x, w, stride=(1, 2, 1), padding=[(1, 1), (0, 0), (0, 0)]),
        "convTranspose3d": spread(x, w),
        "maxPool3d, avgPool3d": cubes.max(-1) + 3 * cubes.mean(-1),
    }


def conv_transpose(x, a, bias, b):
    line = x.reshape(*x.shape[:2], -1)
    return {
        "convTranspose2d": spread(x, a, stride=2, padding=1, extra=(1, 0)) + bias[:, None, None],
        "convTranspose1d": spread(line, b, stride=3, padding=4, dilation=2, groups=2),
    }


def maxpool2d(x):
    return {"maxPool2d": windows(x, (2, 2), 2).max(-1)}


def avgpool2d(x):
    return {"avgPool2d": windows(x, (2, 2), 2).mean(-1)}


def pooling(x):
    line = x.reshape(*x.shape[:2], -1)
    return {
        "maxPool1d, padded": windows(line, [3], 2, 1, fill=-np.inf).max(-1),
        "avgPool1d, padded": windows(line, [3], 3, 1).mean(-1),
        "avgPool2d, padding not counted": np.nanmean(windows(x, (3, 2), 1, 1, fill=np.nan), -1),
        "global pools": (line.max(-1) + 3 * line.mean(-1))[..., None, None],
    }


def resizing(x):
    def resize(sizes, place):
        """`place` gives where in the input each element of the result lies."""
        result = x
        for axis, size in enumerate(sizes, 2):
            old = x.shape[axis]
            places, known = place(np.arange(size), old, size), np.arange(old)
            result = np.apply_along_axis(partial(np.interp, places, known), axis, result)
        return result

    h, w = x.shape[2:]
    return {
        "upsample, nearest": x.repeat(2, 2).repeat(3, 3),
        "upsample, bilinear": resize((2 * h, 2 * w), lambda i, *_: (i + 0.5) / 2 - 0.5),
        "resize, nearest": resize((w + 1, 3), lambda i, old, new: i * old // new),
        "resize, aligned corners": resize(
            (w + 1, 3), lambda i, old, new: i * (old - 1) / (new - 1)
        ),
    }


def norms(x, w, b, scale, shift, mean, variance):
    w, b, mean, variance = (vector[:, None] for vector in (w, b, mean, variance))
    return {
        "layerNorm": standardise(x, (1, 2)) * scale + shift,
        "rmsNorm": x / np.sqrt((x * x).mean(-1, keepdims=True) + 0.1),
        "batchNorm": (x - mean) / np.sqrt(variance + 1e-5) * w + b,
        "groupNorm": standardise(x.reshape(len(x), 2, -1), -1).reshape(x.shape) * w + b,
    }
