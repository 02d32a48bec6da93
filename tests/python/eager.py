"""The DSL's functions on NumPy arrays, written from their documentation.

Each raises ValueError for sizes that the documentation calls illegal.
"""

from functools import partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from ops import references

f16, f32, i8, i32, i64, u8, u32 = map(np.dtype, ["f2", "f4", "i1", "i4", "i8", "u1", "u4"])
min_dim, max_dim = min, max
minimum, maximum, where, clamp = np.minimum, np.maximum, np.where, np.clip
floor, sign, tanh, sin = np.floor, np.sign, np.tanh, np.sin
concat, stack, tile, permute = np.concatenate, np.stack, np.tile, np.transpose
transpose, unsqueeze, squeeze, flip = np.swapaxes, np.expand_dims, np.squeeze, np.flip
tril, triu, broadcast_to = np.tril, np.triu, np.broadcast_to


def need(*conditions):
    if not all(conditions):
        raise ValueError("illegal sizes")


def cast(x, dtype):
    return x.astype(dtype)


def iota(dtype, shape, axis):
    return np.indices(shape, dtype)[axis]


def relu(x):
    return np.maximum(x, 0)


def gelu(x):
    return references.gelu(x).astype(f32) if x.size else x


# Layout


def reshape(x, shape):
    need(-1 not in shape or 0 not in shape)
    return x.reshape(shape)


def flatten(x, first, last):
    merged = int(np.prod(x.shape[first : last + 1]))
    return x.reshape(*x.shape[:first], merged, *x.shape[last + 1 :])


def pad(x, widths, value):
    return np.pad(x, [(0, 0)] * (x.ndim - len(widths)) + widths, constant_values=value)


def slice(x, axis, start, stop, step=1):
    need(0 <= start <= stop <= x.shape[axis])
    return np.take(x, np.arange(start, stop, step), axis) if stop > start else narrow(x, axis, 0, 0)


def narrow(x, axis, start, length):
    need(0 <= start <= start + length <= x.shape[axis])
    return np.moveaxis(np.moveaxis(x, axis, 0)[start : start + length], 0, axis)


def split(x, count, axis):
    return np.split(x, count, axis)


def unfold(x, axis, size, step):
    need(size >= 1)
    windows = sliding_window_view(x, size, axis)
    return np.take(windows, np.arange(0, windows.shape[axis], step), axis)


# Positions that are data


def gather(x, indices, axis):
    need(x.shape[axis] >= 1)
    return references.take(x, indices, axis)


def take_along_axis(x, indices, axis):
    need(x.size >= 1)
    return references.take(x, indices, axis, np.take_along_axis)


def scatter(x, indices, updates, axis, mode):
    result = np.moveaxis(x, axis, 0).copy()
    inside = (-len(result) <= indices) & (indices < len(result))
    combine = {"add": np.add, "min": np.minimum, "max": np.maximum}[mode]
    combine.at(result, indices[inside], updates)
    return np.moveaxis(result, 0, axis)


def block(x, starts, sizes):
    need(*(0 <= size <= limit for size, limit in zip(sizes, x.shape, strict=True)))
    firsts = np.clip(starts, 0, np.subtract(x.shape, sizes))
    return tuple(np.s_[first : first + size] for first, size in zip(firsts, sizes, strict=True))


def dynamic_slice(x, starts, sizes):
    return x[block(x, starts, sizes)]


def dynamic_update_slice(x, update, starts):
    result = x.copy()
    result[block(x, starts, update.shape)] = update
    return result


# Along axes


def sum(x, axis=None, keepdims=False):
    return x.sum(axis, x.dtype, keepdims=keepdims)


def cumsum(x, axis):
    return x.cumsum(axis, x.dtype)


def extreme(function, x, axis, keepdims):
    need(*(x.shape[each] >= 1 for each in np.atleast_1d(axis)))
    return function(x, axis, keepdims=keepdims)


mean, variance = np.mean, np.var
max, min = partial(extreme, np.max), partial(extreme, np.min)


def argmax(x, axis, keepdims):
    return extreme(np.argmax, x, axis, keepdims).astype(i32)


def argmin(x, axis, keepdims):
    return extreme(np.argmin, x, axis, keepdims).astype(i32)


def argsort(x, axis, descending):
    return np.argsort(-x.astype(float) if descending else x, axis, kind="stable").astype(i32)


def sort(x, axis, descending):
    return np.take_along_axis(x, argsort(x, axis, descending), axis)


def top_k(x, k, axis):
    return [narrow(order(x, axis, True), axis, 0, k) for order in (sort, argsort)]


def softmax(x, axis):
    return references.softmax(x, axis) if x.size else x


def layer_norm(x):
    return references.standardise(x, -1)


def group_norm(x, groups):
    need(x.shape[1] % groups == 0)
    return layer_norm(x.reshape(len(x), groups, -1)).reshape(x.shape) if x.size else x


# Products and windows

einsum = np.einsum


def attention(query, key, value, causal, window):
    queries, keys = query.shape[-2], key.shape[-2]
    back = np.arange(keys - queries, keys)[:, None] - np.arange(keys)
    visible = ((back >= 0) | (not causal)) & (back < (window or np.inf))
    scores = query @ key.mT / np.sqrt(f32.type(query.shape[-1]))
    return softmax(np.where(visible, scores, -1e30).astype(f32), -1) @ value


def windows(x, kernel, stride, padding, dilation=1, fill=0):
    reach = np.subtract(kernel, 1) * dilation + 1
    need(*(np.add(x.shape[2:], 2 * padding) >= reach))
    return references.windows(x, kernel, stride, padding, dilation, fill)


def convolve(x, weight, stride, padding, dilation, groups):
    need(x.shape[1] == weight.shape[1] * groups)
    windows(x, weight.shape[2:], stride, padding, dilation)
    return references.convolve(x, weight, groups, stride=stride, padding=padding, dilation=dilation)


def spread(x, weight, stride, padding, output_padding, dilation, groups):
    need(x.shape[1] == len(weight), *x.shape[2:])
    result = references.spread(x, weight, stride, padding, output_padding, dilation, groups)
    need(*result.shape[2:])
    return result.astype(f32)


def max_pool(x, window, stride, padding):
    need(*x.shape[2:])
    return windows(x, [window] * (x.ndim - 2), stride, padding, fill=-np.inf).max(-1)


def avg_pool(x, window, stride, padding, count_padding):
    need(*x.shape[2:])
    fill = 0 if count_padding else np.nan
    return np.nanmean(windows(x, [window] * (x.ndim - 2), stride, padding, fill=fill), -1)


conv1d = conv2d = conv3d = convolve
conv_transpose1d = conv_transpose2d = conv_transpose3d = spread
max_pool1d = max_pool2d = max_pool3d = max_pool
avg_pool1d = avg_pool2d = avg_pool3d = avg_pool


def resize(x, sizes, mode):
    need(*(size >= 1 for size in (*sizes, *x.shape[2:])))
    for axis, new in enumerate(sizes, 2):
        old = x.shape[axis]
        steps = np.arange(new)
        places = steps * old // new if mode == "nearest" else (steps + 0.5) * old / new - 0.5
        shares = np.stack([np.interp(places, np.arange(old), row) for row in np.eye(old)])
        x = np.moveaxis(np.moveaxis(x, axis, -1) @ shares.astype(f32), -1, axis)
    return x


def upsample(x, scale):
    for axis in range(2, x.ndim):
        x = x.repeat(scale, axis)
    return x


# Control


def cond(predicate, if_true, if_false):
    branches = if_false(), if_true()
    return branches[int(predicate)]


def while_loop(state, test, body):
    while test(state):
        state = body(state)
    return state


def subgraph(name, inputs, body):
    return body(inputs)
