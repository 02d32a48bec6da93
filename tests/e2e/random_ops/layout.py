"""Ops that make, move, cut and join tensors."""

import math

import jax.numpy as jnp
from jax import lax
from random_program import DTYPES, REALS, BeyondJaxError, require

from .common import (
    arrays,
    at,
    builder,
    constant,
    given_shape,
    iota,
    one_shape,
    replaced,
    splat,
    tensor_of,
)
from .sizes import as_size, compute, dim, dims, either, known, some_size, some_sizes, vector


def static_tensor(p):
    return p.pick(fits=lambda x: "?" not in x.declared or p.chance(0.05))


@builder(2)
def fresh(p):
    sizes, element = some_sizes(p, 1, 3), p.some_element(REALS)
    axis = p.random.randrange(len(sizes))
    if all(isinstance(size, int) for size in sizes):
        shape = tuple(sizes)

        def twin():
            return lax.broadcasted_iota(DTYPES[element], shape, axis)

        text = f"iota_dimension = {axis}"
        p.offer(p.add("iota", [], element, lambda: shape, twin, text, static=1))
    else:
        p.offer(iota(p, sizes, axis, element) if p.chance(0.7) else splat(p, sizes, 2, element))


def concatenate_all(p, parts, axis):
    def rule(*shapes):
        require(len({replaced(shape, axis, 0) for shape in shapes}) == 1)
        return replaced(shapes[0], axis, sum(shape[axis] for shape in shapes))

    def twin(*xs):
        return lax.concatenate(xs, axis)

    return p.add("concatenate", parts, parts[0].element, rule, twin, f"dimension = {axis}")


@builder(3)
def concatenate(p):
    x = p.pick()
    axis = p.axis(x)
    parts = [x]
    for _ in range(p.choice([0, 1, 1, 1, 2])):
        if p.chance(0.5):
            parts.append(p.pick([x.element], lambda y: y.rank == x.rank))
        else:
            parts.append(tensor_of(p, replaced(dims(p, x), axis, either(p, 1, 2)), x.element))
    p.offer(concatenate_all(p, p.shuffled(parts), axis))


@builder(2)
def transpose(p):
    x = p.pick()
    order = p.shuffled(range(x.rank))
    rule, twin = lambda x: at(x, order), lambda x: lax.transpose(x, order)
    p.offer(p.add("transpose", [x], x.element, rule, twin, arrays(permutation=order)))


@builder()
def reverse(p):
    x = p.pick()
    axes = p.some_of(range(x.rank))
    text = arrays(dimensions=axes)
    p.offer(p.add("reverse", [x], x.element, one_shape, lambda x: lax.rev(x, axes), text))


def reshaped(shape, sizes):
    require(math.prod(given_shape(sizes)) == math.prod(shape))
    return sizes


@builder(4)
def dynamic_reshape(p):
    x = p.pick()
    sizes, axis, kind = dims(p, x), p.axis(x), p.random.randrange(6)
    if kind == 0:
        factor = p.random.randint(1, 3)
        sizes[axis : axis + 1] = p.shuffled([compute(p, "divide", sizes[axis], factor), factor])
    elif kind in (1, 2):
        require(axis > 0)
        sizes[axis - 1 : axis + 1] = [compute(p, "multiply", sizes[axis - 1], sizes[axis])]
    elif kind == 3:
        sizes = p.shuffled(sizes)
    elif kind == 4:
        sizes = dims(p, p.pick(fits=lambda y: math.prod(y.shape) == math.prod(x.shape)))
    else:
        sizes[axis : axis + 1] = p.choice([[], [1, sizes[axis]]])
    p.offer(p.add("dynamic_reshape", [x, vector(p, sizes)], x.element, reshaped, jnp.reshape))


@builder()
def reshape(p):
    x = static_tensor(p)
    shape = tuple(p.choice([p.shuffled((*x.shape, 1)), [math.prod(x.shape)]]))
    rule, twin = lambda x: reshaped(x, shape), lambda x: jnp.reshape(x, shape)
    p.offer(p.add("reshape", [x], x.element, rule, twin, static=1))


def broadcast_in_dim(axes, kept=()):
    def rule(shape, sizes):
        stretches = zip(shape, at(given_shape(sizes), axes), strict=True)
        require(all(size in (1, wanted) for size, wanted in stretches))
        require(all(shape[axis] == sizes[axes[axis]] for axis in kept), BeyondJaxError)
        return sizes

    def twin(x, sizes):
        order = sorted(range(len(axes)), key=axes.__getitem__)
        return lax.broadcast_in_dim(lax.transpose(x, order), sizes, sorted(axes))

    return rule, twin


def scattered_sizes(p, own, added):
    """The sizes in one list, and where `own` ones went."""
    rank = len(own) + len(added)
    axes = p.random.sample(range(rank), len(own))
    axes = axes if p.chance(0.3) else sorted(axes)
    return [own[axes.index(i)] if i in axes else added.pop() for i in range(rank)], axes


@builder(3)
def dynamic_broadcast(p):
    x = p.pick(fits=lambda x: x.rank < 4)
    own = [some_size(p, 1) if p.chance(0.3) else size for size in dims(p, x)]
    sizes, axes = scattered_sizes(p, own, some_sizes(p, 0, 2))
    kept = p.some_of(range(x.rank)) if p.chance(0.2) else []
    text = arrays(broadcast_dimensions=axes, known_nonexpanding_dimensions=kept)
    operands, meaning = [x, vector(p, sizes)], broadcast_in_dim(axes, kept)
    p.offer(p.add("dynamic_broadcast_in_dim", operands, x.element, *meaning, text))


@builder()
def static_broadcast(p):
    if p.chance(0.5):
        x, sizes = p.pick(), (p.random.randint(0, 3),)
        rule, twin = lambda x: sizes + x, lambda x: lax.broadcast(x, sizes)
        p.offer(p.add("broadcast", [x], x.element, rule, twin, arrays(broadcast_sizes=sizes)))
        return
    x = static_tensor(p)
    sizes, axes = scattered_sizes(p, [3 if size == 1 else size for size in x.shape], [2])
    meaning = [lambda x, f=f: f(x, tuple(sizes)) for f in broadcast_in_dim(axes)]
    text = arrays(broadcast_dimensions=axes)
    p.offer(p.add("broadcast_in_dim", [x], x.element, *meaning, text, static=1))


def sliced(shape, starts, limits, strides):
    axes = list(zip(shape, starts, limits, strides, strict=True))
    require(all(0 <= start <= limit <= size and step > 0 for size, start, limit, step in axes))
    return tuple(len(range(start, limit, step)) for _, start, limit, step in axes)


@builder(3)
def real_dynamic_slice(p):
    x = p.pick()
    starts, limits, strides = [0] * x.rank, dims(p, x), [1] * x.rank
    for axis in {p.axis(x), p.axis(x)}:
        starts[axis] = either(p, 0, 1)
        limits[axis] = p.choice([limits[axis], some_size(p)])
        strides[axis] = either(p, 1, 1, 1, 2, 3)
    # A start that is data is taken to clamp, which the specification does not say.
    if p.has_data_sizes:
        starts = [start if isinstance(start, int) else 1 for start in starts]
    operands = [x, *(vector(p, sizes) for sizes in (starts, limits, strides))]
    p.offer(p.add("real_dynamic_slice", operands, x.element, sliced, lax.slice))


@builder()
def slice_(p):
    x = p.pick()
    limits = [p.random.randint(min(size, 1), size) for size in x.shape]
    lists = [p.choice([0, 0, 1]) for _ in limits], limits, [p.choice([1, 1, 2]) for _ in limits]
    text = arrays(start_indices=lists[0], limit_indices=lists[1], strides=lists[2])
    rule, twin = lambda x: sliced(x, *lists), lambda x: lax.slice(x, *lists)
    p.offer(p.add("slice", [x], x.element, rule, twin, text))


def some_starts(p, x):
    if p.chance(0.3):
        element = p.choice(["i32", "i64", "ui32"])
        return [tensor_of(p, [], element) for _ in x.shape]
    return [as_size(p, either(p, 0, 1)) for _ in x.shape]


def fitted(block, shape):
    require(all(0 <= size <= room for size, room in zip(block, shape, strict=True)))
    return block


def not_negative(starts):
    """JAX counts a negative start from the end."""
    return [jnp.maximum(start, 0) for start in starts]


@builder()
def dynamic_slice(p):
    x = p.pick()
    sizes = tuple(p.random.randint(min(size, 1), size) for size in x.shape)
    result = p.add(
        "dynamic_slice",
        [x, *some_starts(p, x)],
        x.element,
        lambda x, *_: fitted(sizes, x),
        lambda x, *starts: lax.dynamic_slice(x, not_negative(starts), sizes),
        arrays(slice_sizes=sizes),
    )
    p.offer(result)


@builder(2)
def update_slice(p):
    x = p.pick()
    if p.chance(0.5):
        update = p.pick([x.element], lambda y: y.rank == x.rank)
    else:
        update = tensor_of(p, replaced(dims(p, x), p.axis(x), either(p, 1, 2)), x.element)

    def rule(x, update, *_):
        fitted(update, x)
        return x

    def twin(x, update, *starts):
        return lax.dynamic_update_slice(x, update, not_negative(starts))

    p.offer(p.add("dynamic_update_slice", [x, update, *some_starts(p, x)], x.element, rule, twin))


def padded(shape, _, lows, highs, interiors):
    require(min(interiors) >= 0)
    axes = zip(shape, lows, highs, interiors, strict=True)
    return given_shape(tuple(low + n + max(n - 1, 0) * gap + high for n, low, high, gap in axes))


def pad_twin(x, filler, *lists):
    return lax.pad(x, filler, list(zip(*lists, strict=True)))


@builder(4)
def pad(p):
    x, is_dynamic = p.pick(), p.chance(0.6)
    filler = constant(p, 7, x.element) if p.chance(0.7) else tensor_of(p, [], x.element)
    lists = [[0] * x.rank for _ in range(3)]
    for axis in {p.axis(x), p.axis(x)}:
        for amounts, choices in zip(
            lists, [(0, 1, -1), (0, 2, -2), (0,) * 6 + (1, 2)], strict=True
        ):
            amounts[axis] = either(p, *choices) if is_dynamic else p.choice(choices)
    if is_dynamic:
        operands = [x, filler, *(vector(p, amounts) for amounts in lists)]
        p.offer(p.add("dynamic_pad", operands, x.element, padded, pad_twin))
    else:
        text = arrays(
            edge_padding_low=lists[0], edge_padding_high=lists[1], interior_padding=lists[2]
        )
        meaning = [lambda x, filler, f=f: f(x, filler, *lists) for f in (padded, pad_twin)]
        p.offer(p.add("pad", [x, filler], x.element, *meaning, text))


@builder()
def set_dimension_size(p):
    x = p.pick()
    axis = p.axis(x)
    # What lies past the operand's end is not defined.
    size = compute(p, "minimum", some_size(p), dim(p, x, axis))
    result = p.add(
        "set_dimension_size",
        [x, known(p, "convert", [size], int, element="i32")],
        x.element,
        lambda x, size: given_shape(replaced(x, axis, size)),
        lambda x, size: lax.slice(x, [0] * x.ndim, replaced(x.shape, axis, size)),
        f"dimension = {axis}",
    )
    p.offer(result)
