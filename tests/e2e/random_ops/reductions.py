"""Reductions, windows and sorting."""

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from random_program import DTYPES, FLOATS, ORDERED, REALS, BeyondJaxError, require

from .common import (
    arrays,
    at,
    builder,
    combiner,
    comparator,
    constant,
    convert,
    direction,
    iota,
    like,
    loosen,
    one_shape,
    others,
    replaced,
    scalar_region,
    some_monoid,
    tensor_of,
)
from .sizes import as_size, compute, dim, dims, either, known, pairs, some_size, vector


def as_function(p, region):
    """Makes a function of a `scalar_region`, and gives the attribute that calls it."""
    name = "@" + p.fresh_name()[1:]
    signature, body = region.removeprefix("{ ^bb0").split("):", 1)
    results = body.rpartition(" : ")[2].partition(" -> ")[0]
    body = body.replace("stablehlo.return", "func.return")
    p.functions.append(f"func.func private {name}{signature}) -> {results} {{{body}\n")
    return f"called_computations = [{name}]"


@builder(4)
def reduce(p):
    x = p.pick()
    axes = p.some_of(range(x.rank), 1)
    op, combine, start = some_monoid(p, x.element)
    result = p.add(
        "reduce",
        [x, constant(p, start, x.element)],
        x.element,
        lambda x, _: at(x, others(len(x), axes)),
        # XLA may leave out a start that is not the op's identity.
        lambda x, start: combine(lax.reduce(x, start, combine, axes), start),
        arrays(dimensions=axes),
        [combiner(op, x.element)],
    )
    p.offer(result)


@builder()
def argmax(p):
    x = p.pick(REALS)
    axis, elements = p.axis(x), [x.element, "i32"]
    lines = [
        ("compare", "a0 a2", "i1", direction("GT")),
        ("compare", "a0 a2", "i1", direction("EQ")),
        ("compare", "a1 a3", "i1", direction("LT")),
        ("and", "r1 r2", "i1", ""),
        ("or", "r0 r3", "i1", ""),
        ("select", "r4 a0 a2", x.element, ""),
        ("select", "r4 a1 a3", "i32", ""),
    ]

    def choose(a, b):
        wins = (a[0] > b[0]) | ((a[0] == b[0]) & (a[1] < b[1]))
        return jnp.where(wins, a[0], b[0]), jnp.where(wins, a[1], b[1])

    results = p.add(
        "reduce",
        [x, iota(p, dims(p, x), axis, "i32"), *(constant(p, 0, name) for name in elements)],
        elements,
        lambda x, places, *_: [at(one_shape(x, places), others(len(x), [axis]))] * 2,
        lambda *xs: list(choose(lax.reduce(xs[:2], xs[2:], choose, [axis]), xs[2:])),
        arrays(dimensions=[axis]),
        [scalar_region(elements * 2, lines, "r5 r6")],
    )
    p.offer(results)


def count_windows(shape, sizes, strides, spreads, dilations, pads):
    require(min([*sizes, *strides, *spreads, *dilations], default=1) > 0, BeyondJaxError)
    counts = []
    for length, size, stride, spread, dilation, (low, high) in zip(
        shape, sizes, strides, spreads, dilations, pads, strict=True
    ):
        padded = low + (length and (length - 1) * spread + 1) + high
        extent = (size - 1) * dilation + 1
        counts.append(0 if extent > padded else (padded - extent) // stride + 1)
    return tuple(counts)


def some_window(p, rank, axes):
    """The arguments of `count_windows` that follow the shape."""
    usual = [
        ([1, 2, 2, 3, 3, 5], 1),
        ([1, 1, 2, 3], 1),
        ([1, 1, 1, 2], 1),
        ([1, 1, 1, 2], 1),
        ([[0, 0], [0, 0], [1, 1], [0, 2], [2, 0], [-1, 1]], [0, 0]),
    ]
    return [
        [p.choice(choices) if axis in axes else flat for axis in range(rank)]
        for choices, flat in usual
    ]


def padding(pads):
    return f"padding = dense<{pads or ''}> : tensor<{len(pads)}x2xi64>"


def image_or_any(p, elements):
    """A tensor and the axes to slide along. An image with many channels takes another path."""
    if p.chance(0.2):
        sizes = [some_size(p, 0), some_size(p, 1), some_size(p, 1), 8]
        return tensor_of(p, sizes, p.some_element(elements)), [1, 2]
    x = p.pick(elements)
    return x, {p.axis(x), p.axis(x)}


def pool_twin(combine):
    def twin(x, start, sizes, strides, spreads, dilations, pads):
        gaps = [(*pad, spread - 1) for pad, spread in zip(pads, spreads, strict=True)]
        x = lax.pad(x, start, gaps)
        # XLA's own numbers are wrong for some dilated windows, so it gives only the shape.
        pooled = lax.reduce_window(x, start, combine, sizes, strides, "VALID", None, dilations)
        for axis, count in enumerate(pooled.shape):
            taps = np.arange(sizes[axis]) * dilations[axis]
            places = np.arange(count)[:, None] * strides[axis] + taps
            x = lax.reduce(jnp.take(x, places, axis), start, combine, [axis + 1])
        return combine(x, start)

    return twin


def pooled(shape, _, *window):
    return count_windows(shape, *window)


@builder(4)
def reduce_window(p):
    x, axes = image_or_any(p, ORDERED)
    window = some_window(p, x.rank, axes)
    op, combine, start = some_monoid(p, x.element)
    text = arrays(
        window_dimensions=window[0],
        window_strides=window[1],
        base_dilations=window[2],
        window_dilations=window[3],
    )
    result = p.add(
        "reduce_window",
        [x, constant(p, start, x.element)],
        x.element,
        *(lambda x, start, f=f: f(x, start, *window) for f in (pooled, pool_twin(combine))),
        f"{text}, {padding(window[4])}",
        [combiner(op, x.element)],
    )
    p.offer(result)


@builder(2)
def dynamic_reduce_window(p):
    x = p.pick(ORDERED)
    axis, is_cumulative = p.axis(x), p.chance(0.6)
    window = some_window(p, x.rank, [] if is_cumulative else [axis])
    if is_cumulative:
        window[0][axis] = compute(p, "maximum", dim(p, x, axis), 1)
        window[4][axis] = p.shuffled([compute(p, "subtract", window[0][axis], 1), 0])
    else:
        window[p.random.randrange(4)][axis] = some_size(p)
        window[4][axis] = [either(p, 0, 1), either(p, 0, 1)]
    op, combine, start = some_monoid(p, x.element)
    lists = [*(vector(p, sizes) for sizes in window[:4]), pairs(p, window[4])]
    text = 'call_target_name = "stablehlo.dynamic_reduce_window", '
    text += as_function(p, combiner(op, x.element))
    operands = [x, constant(p, start, x.element), *lists]
    p.offer(p.add("custom_call", operands, x.element, pooled, pool_twin(combine), text))


@builder(runs=False)
def scan(p):
    x = p.pick(REALS)
    axis = p.axis(x)
    start = loosen(p, tensor_of(p, at(dims(p, x), others(x.rank, [axis])), x.element))
    with p.nested([start, start], isolated=True) as body:
        body.yields = [p.add("add", body.arguments, start, one_shape)] * 2

    def rule(x, start):
        return [x, one_shape(start, at(x, others(len(x), [axis])))]

    text = f"dimension = {axis}, operandSegmentSizes = array<i32: 1, 1>"
    text += ", resultSegmentSizes = array<i32: 1, 1>"
    p.offer(p.add("chlo.scan", [x, start], [x.element] * 2, rule, None, text, [body.as_region()]))


@builder(2)
def select_and_scatter(p):
    x, axes = image_or_any(p, FLOATS)
    sizes, strides, _, _, pads = some_window(p, x.rank, axes)
    pads, ones = [[max(amount, 0) for amount in pad] for pad in pads], [1] * x.rank
    # A window that holds only padding selects nothing in one compiler, and something in another.
    require(all(max(pad) < size for pad, size in zip(pads, sizes, strict=True)))
    counts = []
    for length, size, stride, pad in zip(dims(p, x), sizes, strides, pads, strict=True):
        reach = compute(p, "add", length, sum(pad) - size + stride)
        counts.append(compute(p, "divide", compute(p, "maximum", reach, 0), stride))

    def rule(x, source, _):
        require(source == count_windows(x, sizes, strides, ones, ones, pads), BeyondJaxError)
        return x

    def twin(x, source, _):
        def pool(x):
            return lax.reduce_window(x, -np.inf, lax.max, sizes, strides, pads)

        if source.size == 0:
            return jnp.zeros_like(x)
        return jax.vjp(pool, x)[1](source)[0]

    result = p.add(
        "select_and_scatter",
        [x, tensor_of(p, counts, x.element), constant(p, 0, x.element)],
        x.element,
        rule,
        twin,
        f"{arrays(window_dimensions=sizes, window_strides=strides)}, {padding(pads)}",
        [comparator("GE", [x.element] * 2), combiner("add", x.element)],
    )
    p.offer(result)


@builder(2)
def sort(p):
    x = p.pick(ORDERED)
    axis = p.axis(x)
    operands = [x, like(p, x, p.some_element(REALS))] if p.chance(0.5) else [x]
    elements = [y.element for y in operands]
    results = p.add(
        "sort",
        operands,
        elements,
        lambda *xs: [one_shape(*xs)] * len(xs),
        lambda *xs: list(lax.sort(xs, axis)),
        f"dimension = {axis - p.choice([0, x.rank])}, is_stable = true",
        [comparator("LT", [element for element in elements for _ in range(2)])],
    )
    p.offer(results)


@builder(2)
def top_k(p):
    # By way of integers, since the sign of a zero would count.
    x = p.pick(("i8", "i32", "ui8", "ui32"))
    x = convert(p, x, "f32") if p.chance(0.5) else x
    k, elements = either(p, 1, 2), [x.element, "i32"]

    def rule(x, k):
        require(0 <= k <= x[-1])
        return [replaced(x, len(x) - 1, k)] * 2

    def twin(x, k):
        return list(lax.top_k(x, k))

    if not isinstance(k, int):
        text = 'call_target_name = "stablehlo.dynamic_top_k"'
        p.offer(p.add("custom_call", [x, k], elements, rule, twin, text))
        return
    op, text = p.choice(
        [
            ("chlo.top_k", f"k = {k}"),
            ("custom_call", f'call_target_name = "mhlo.topk", mhlo.attributes = {{k = {k}}}'),
        ]
    )
    p.offer(p.add(op, [x], elements, lambda x: rule(x, k), lambda x: twin(x, k), text))


@builder()
def count_elements(p):
    """A size that the analysis cannot follow, since it is a sum of ones."""
    x = p.pick()
    ones = p.add(
        "chlo.constant_like",
        [iota(p, [dim(p, x, p.axis(x))], 0, p.size_type)],
        p.size_type,
        one_shape,
        lambda x: np.ones(x.shape, DTYPES[p.size_type]),
        f"value = 1 : {p.size_type}",
    )
    operands, regions = [ones, as_size(p, 0)], [combiner("add", p.size_type)]
    text = arrays(dimensions=[0])
    p.sizes.append(known(p, "reduce", operands, lambda x, _: x[0], text, regions=regions))
    p.has_data_sizes = True
    p.offer(iota(p, [p.sizes[-1]], 0, p.some_element(REALS)))
