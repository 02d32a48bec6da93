"""Matrix products and convolutions."""

import jax.numpy as jnp
from jax import lax
from random_program import DTYPES, NUMBERS, BeyondJaxError, require

from .common import array, arrays, at, builder, clamp, fields, others, tensor_of
from .elementwise import broadcast_shape
from .reductions import count_windows, padding, some_window
from .sizes import compute, dim, dims, either, pairs, some_size, some_sizes

WIDER = {"f16": "f32", "i8": "i32", "ui8": "ui32"}


def some_product_type(p, x):
    return WIDER.get(x.element, x.element) if p.chance(0.5) else x.element


def contraction(contracted, batch, element):
    def rule(x, y):
        require(all(at(x, left) == at(y, right) for left, right in (contracted, batch)))
        free = [others(len(shape), contracted[i], batch[i]) for i, shape in enumerate((x, y))]
        return at(x, batch[0] + free[0]) + at(y, free[1])

    def twin(x, y):
        return lax.dot_general(*(z.astype(DTYPES[element]) for z in (x, y)), (contracted, batch))

    return rule, twin


@builder(4)
def dot_general(p):
    x = p.pick(NUMBERS)
    shared = p.some_of(range(x.rank))
    if p.chance(0.3):
        y = p.pick([x.element], lambda y: y.rank >= len(shared))
        places = p.random.sample(range(y.rank), len(shared))
    else:
        sizes = [*at(dims(p, x), shared), *some_sizes(p, 0, 2)]
        order = p.shuffled(range(len(sizes)))
        y = tensor_of(p, at(sizes, order), x.element)
        places = [order.index(i) for i in range(len(shared))]
    split, element = p.random.randint(0, len(shared)), some_product_type(p, x)
    contracted, batch = (shared[:split], places[:split]), (shared[split:], places[split:])
    text = fields(
        lhs_batching_dimensions=batch[0],
        rhs_batching_dimensions=batch[1],
        lhs_contracting_dimensions=contracted[0],
        rhs_contracting_dimensions=contracted[1],
    )
    text = f"dot_dimension_numbers = #stablehlo.dot<{text}>"
    p.offer(p.add("dot_general", [x, y], element, *contraction(contracted, batch, element), text))


@builder()
def dot(p):
    x = p.pick(NUMBERS, lambda x: x.rank in (1, 2))
    y = tensor_of(p, [dim(p, x, x.rank - 1), *some_sizes(p, 0, 1)], x.element)
    meaning = contraction(([x.rank - 1], [0]), ([], []), x.element)
    p.offer(p.add("dot", [x, y], x.element, *meaning))


@builder(2)
def einsum(p):
    x = p.pick(NUMBERS)
    # The first axes may go under an ellipsis.
    hidden = p.random.randint(0, x.rank) if p.chance(0.3) else None
    terms, operands = [[p.choice("ijklm") for _ in x.shape[hidden:]]], [x]
    if p.chance(0.7):
        sizes = dict(zip(terms[0], dims(p, x)[hidden:], strict=True)) | {"n": either(p, 2)}
        terms.append(p.some_of(sizes))
        leading = [p.choice([size, size, 1]) for size in p.choice([[], dims(p, x)[: hidden or 0]])]
        operands.append(tensor_of(p, leading + [sizes[name] for name in terms[1]], x.element))
    letters = [letter for term in terms for letter in term]
    is_implicit = p.chance(0.2)
    once = sorted(letter for letter in letters if letters.count(letter) == 1)
    result = once if is_implicit else p.some_of(sorted(set(letters)))
    dots = "" if hidden is None else "..."
    equation = ",".join(dots + "".join(term) for term in terms)
    equation += "" if is_implicit else f"->{dots}{''.join(result)}"

    def rule(*shapes):
        sizes, leading = {}, []
        for term, shape in zip(terms, shapes, strict=True):
            leading.append(shape[: len(shape) - len(term)])
            for letter, size in zip(term, shape[len(leading[-1]) :], strict=True):
                require(sizes.setdefault(letter, size) == size, BeyondJaxError)
        return broadcast_shape(*leading) + at(sizes, result)

    def twin(*xs):
        return jnp.einsum(equation, *xs).astype(xs[0].dtype)

    op = "einsum" if len(operands) == 2 else "unary_einsum"
    p.offer(p.add(op, operands, x.element, rule, twin, f'einsum_config = "{equation}"'))


@builder()
def ragged_dot(p):
    """Groups cut up the rows, the contracted axis or the batch of [batch, row, depth]."""
    x, count = p.pick(["f32"], lambda x: x.rank in (2, 3)), either(p, 2, 3)
    *batch, rows, depth = range(x.rank)
    ragged, sizes = p.choice([rows, rows, depth, *batch]), dims(p, x)
    has_slices = ragged == rows
    y = tensor_of(p, [count] * has_slices + sizes[:rows] + [sizes[depth], either(p, 2)], "f32")
    leading = batch if ragged not in batch and p.chance(0.7) else []
    groups = clamp(p, tensor_of(p, [*at(sizes, leading), count], "i32"), 0, 2)
    contracted = [depth], [has_slices + len(batch)]
    batched = batch, [has_slices + axis for axis in batch]

    def rule(x, y, groups):
        require(x[:rows] + x[depth:] == y[has_slices:-1])
        require(groups[:-1] == at(x, leading) and (not has_slices or y[0] == groups[-1]))
        return groups[-1:] * (ragged == depth) + x[:depth] + y[-1:]

    def twin(x, y, groups):
        numbers = lax.RaggedDotDimensionNumbers((contracted, batched), [ragged], [0] * has_slices)
        return lax.ragged_dot_general(x, y, groups, numbers)

    text = fields(
        lhs_batching_dimensions=batched[0],
        rhs_batching_dimensions=batched[1],
        lhs_contracting_dimensions=contracted[0],
        rhs_contracting_dimensions=contracted[1],
        lhs_ragged_dimensions=[ragged],
        rhs_group_dimensions=[0] * has_slices,
    )
    text = f"ragged_dot_dimension_numbers = #chlo.ragged_dot<{text}>"
    p.offer(p.add("chlo.ragged_dot", [x, y, groups], "f32", rule, twin, text))


def layout_text(axes, letters):
    names = [*letters, *map(str, range(len(axes) - 2))]
    return f"[{', '.join(names[axes.index(axis)] for axis in range(len(axes)))}]"


@builder(5)
def convolution(p):
    # A layout lists the batch or output axis, the feature or input axis, and the spatial ones.
    if p.chance(0.5):
        x = p.pick(NUMBERS, lambda x: 2 <= x.rank <= 4)
        source = p.shuffled(range(x.rank))
        groups = p.choice([(1, 1), (1, 1), (2, 1), (1, 2)])
    else:
        # Many channels, and one channel for each group, take other paths.
        channels, groups = p.choice([(3, (1, 1)), (32, (1, 1)), (8, (8, 1)), (4, (2, 1))])
        sizes = [either(p, 1), *(some_size(p, 1) for _ in range(p.choice([1, 2, 2]))), channels]
        x = tensor_of(p, sizes, p.some_element(NUMBERS))
        source = [0, x.rank - 1, *range(1, x.rank - 1)]
    weights, target = p.shuffled(source), p.choice([source, p.shuffled(source)])
    count, element = x.rank - 2, some_product_type(p, x)
    taps, strides, spreads, dilations, pads = some_window(p, count, range(count))
    flips = [p.chance(0.15) for _ in taps]
    sizes = [
        compute(p, "multiply", either(p, 1, 1, 2), max(groups))
        if p.chance(0.3)
        else max(*groups, 2),
        compute(p, "divide", dim(p, x, source[1]), groups[0]),
        *(some_size(p, 1) if p.chance(0.1) else size for size in taps),
    ]
    kernel = tensor_of(p, [sizes[weights.index(axis)] for axis in range(x.rank)], x.element)

    def rule(x, kernel, pads=pads):
        (batch, features, *lengths), (outputs, inputs, *taps) = at(x, source), at(kernel, weights)
        require(features == inputs * groups[0] and outputs % max(groups) == 0)
        require(batch % groups[1] == 0)
        counts = count_windows(lengths, taps, strides, spreads, dilations, pads)
        sizes = batch // groups[1], outputs, *counts
        return tuple(sizes[target.index(axis)] for axis in range(len(sizes)))

    def twin(x, kernel, pads=pads):
        kernel = lax.rev(
            kernel, [axis for axis, flip in zip(weights[2:], flips, strict=True) if flip]
        )
        layouts = lax.ConvDimensionNumbers(*map(tuple, (source, weights, target)))
        x, kernel = (y.astype(DTYPES[element]) for y in (x, kernel))
        # XLA's convolution reads stray memory if its own padding is negative.
        gaps = [(0, 0, 0)] * x.ndim
        for axis, pad, spread in zip(source[2:], pads, spreads, strict=True):
            gaps[axis] = (*pad, spread - 1)
        x = lax.optimization_barrier(lax.pad(x, jnp.zeros((), x.dtype), gaps))
        return lax.conv_general_dilated(
            x, kernel, strides, "VALID", None, dilations, layouts, *groups
        )

    text = (
        f"{arrays(window_strides=strides, lhs_dilation=spreads, rhs_dilation=dilations)}"
        f", window_reversal = {array(flips, 'i1')}, dimension_numbers = #stablehlo.conv<"
        f"{layout_text(source, 'bf')}x{layout_text(weights, 'oi')}->{layout_text(target, 'bf')}>"
        f", feature_group_count = {groups[0]}, batch_group_count = {groups[1]}"
    )
    if count and p.chance(0.3):
        given = pairs(p, [[either(p, low), either(p, high)] for low, high in pads])
        p.offer(p.add("dynamic_conv", [x, kernel, given], element, rule, twin, text))
    else:
        p.offer(p.add("convolution", [x, kernel], element, rule, twin, f"{text}, {padding(pads)}"))
