"""The ops of a random program. Each function adds one, as text and as its JAX twin."""

import jax.numpy as jnp
import numpy as np
from jax import lax
from random_program import F32, I32, dynamic, require

BUILDERS = []


def builder(function):
    BUILDERS.append(function)
    return function


def array(values):
    return f"array<i64: {', '.join(map(str, values))}>"


def region(op, result=F32):
    body = f"stablehlo.{op} %x, %y : " + (F32 if result == F32 else f"({F32}, {F32}) -> {result}")
    return f"{{ ^bb0(%x: {F32}, %y: {F32}): %z = {body}  stablehlo.return %z : {result} }}"


def iota(p, sizes, axis, element="f32"):
    name, type_, of = p.vector(sizes)

    def twin(a):
        require(min(of(a)) >= 0)
        return lax.broadcasted_iota(np.float32 if element == "f32" else np.int32, of(a), axis)

    return p.add(
        f"stablehlo.dynamic_iota {name}, dim = {axis} : ({type_})", len(sizes), twin, element
    )


def elementwise(p, op, twin, *xs):
    text = f"{op} {', '.join(x.name for x in xs)} : ({', '.join(x.type for x in xs)})"
    return p.add(text, max(x.rank for x in xs), lambda a: twin(*(a[x] for x in xs)))


def same_shape(function):
    def checked(x, y):
        require(x.shape == y.shape)
        return function(x, y)

    return checked


def varied(p, sizes):
    """A tensor of these sizes whose elements differ along every axis."""
    total = iota(p, sizes, 0)
    for axis in range(1, len(sizes)):
        wave = elementwise(p, "stablehlo.cosine", lax.cos, total)
        total = elementwise(p, "stablehlo.add", lax.add, wave, iota(p, sizes, axis))
        del p.tensors[-4:-1]
    result = elementwise(p, "stablehlo.sine", lax.sin, total)
    del p.tensors[-2:]
    return result


@builder
def fresh(p):
    sizes = [p.some_size() for _ in range(p.random.randint(1, 2))]
    iota(p, sizes, p.random.randrange(len(sizes)))


@builder
def binary(p):
    x = p.pick()
    y = p.pick(lambda y: y.shape == x.shape and y is not x)
    elementwise(p, "stablehlo.subtract", same_shape(lax.sub), x, y)


@builder
def numpy_broadcast(p):
    x = p.pick()
    elementwise(p, "chlo.broadcast_add", jnp.add, x, p.pick(lambda y: y is not x))


@builder
def concatenate(p):
    x = p.pick()
    y, axis = p.pick(lambda y: y.rank == x.rank), p.axis(x)
    text = f"stablehlo.concatenate {x.name}, {y.name}, dim = {axis} : ({x.type}, {y.type})"
    p.add(text, x.rank, lambda a: lax.concatenate([a[x], a[y]], axis))


@builder
def transpose_or_reverse(p):
    x = p.pick()
    axes = p.random.sample(range(x.rank), x.rank)
    op, twin, axes = p.random.choice(
        [("transpose", lax.transpose, axes), ("reverse", lax.rev, axes[:1])]
    )
    p.add(
        f"stablehlo.{op} {x.name}, dims = {axes} : ({x.type})", x.rank, lambda a: twin(a[x], axes)
    )


@builder
def reduce(p):
    x = p.pick()
    axis = p.axis(x)
    text = f"stablehlo.reduce({x.name} init: {p.scalar(0)}) applies stablehlo.add"
    p.add(
        f"{text} across dimensions = [{axis}] : ({x.type}, {F32})",
        x.rank - 1,
        lambda a: a[x].sum(axis),
    )


@builder
def reshape(p):
    x = p.pick()
    sizes, axis, kind = p.dims(x), p.axis(x), p.random.randrange(4)
    if kind == 0:
        factor = p.random.randint(1, 3)
        sizes[axis : axis + 1] = [p.compute("divide", sizes[axis], factor), factor][
            :: p.random.choice([1, -1])
        ]
    elif kind == 1:
        require(axis > 0)
        sizes[axis - 1 : axis + 1] = [p.compute("multiply", sizes[axis - 1], sizes[axis])]
    elif kind == 2:
        p.random.shuffle(sizes)
    else:
        sizes = p.dims(p.pick(lambda y: np.prod(y.shape) == np.prod(x.shape)))
    name, type_, of = p.vector(sizes)
    text = f"stablehlo.dynamic_reshape {x.name}, {name} : ({x.type}, {type_})"

    def twin(a):
        require(np.prod(of(a)) == a[x].size)
        return lax.reshape(a[x], of(a))

    p.add(text, len(sizes), twin)


@builder
def broadcast(p):
    x = p.pick()
    sizes = [p.some_size(1) if p.random.random() < 0.4 else size for size in p.dims(x)]
    added = p.axis(x)
    sizes.insert(added, p.some_size(1))
    axes = [axis for axis in range(len(sizes)) if axis != added]
    name, type_, of = p.vector(sizes)
    text = (
        f"stablehlo.dynamic_broadcast_in_dim {x.name}, {name}, dims = {axes} : ({x.type}, {type_})"
    )
    p.add(text, len(sizes), lambda a: lax.broadcast_in_dim(a[x], of(a), axes))


def per_axis(p, x, axis, usual, special):
    return p.vector([special if other == axis else usual(other) for other in range(x.rank)])


@builder
def slice_(p):
    x = p.pick()
    axis, choice = p.axis(x), p.random.choice
    vectors = [
        per_axis(p, x, axis, lambda _: 0, choice([0, 1, p.some_size()])),
        per_axis(
            p, x, axis, lambda other: p.dim(x, other), choice([p.dim(x, axis), p.some_size()])
        ),
        per_axis(p, x, axis, lambda _: 1, choice([1, 1, 2, 3])),
    ]
    names, types, values = zip(*vectors, strict=True)
    text = f"stablehlo.real_dynamic_slice {x.name}, {', '.join(names)} : ({x.type}, {', '.join(types)})"
    p.add(text, x.rank, lambda a: lax.slice(a[x], *(of(a) for of in values)))


@builder
def pad(p):
    x = p.pick()
    axis, choice = p.axis(x), p.random.choice
    amounts = [
        choice([0, 1, -1, p.some_size()]),
        choice([0, 2, -2, p.some_size()]),
        choice([0, 0, 1, 2]),
    ]
    names, types, values = zip(
        *(per_axis(p, x, axis, lambda _: 0, n) for n in amounts), strict=True
    )
    text = f"stablehlo.dynamic_pad {x.name}, {p.scalar(7)}, {', '.join(names)} : ({x.type}, {F32}, {', '.join(types)})"
    p.add(
        text,
        x.rank,
        lambda a: lax.pad(a[x], 7.0, list(zip(*(of(a) for of in values), strict=True))),
    )


@builder
def update_slice(p):
    x = p.pick()
    y = p.pick(lambda y: y.rank == x.rank and y is not x)
    starts = [p.some_size() for _ in range(x.rank)]
    text = f"stablehlo.dynamic_update_slice {x.name}, {y.name}, {', '.join(start.name for start in starts)}"
    p.add(
        f"{text} : ({x.type}, {y.type}{f', {I32}' * x.rank})",
        x.rank,
        lambda a: lax.dynamic_update_slice(a[x], a[y], [max(start.of(a), 0) for start in starts]),
    )


@builder
def dot(p):
    x, y = p.pick(), p.pick()
    left, right = p.random.sample(range(x.rank), x.rank), p.random.sample(range(y.rank), y.rank)
    batch = p.random.randrange(min(x.rank, y.rank, 2))
    numbers = (left[:1], right[:1]), (left[1 : 1 + batch], right[1 : 1 + batch])
    text = f"stablehlo.dot_general {x.name}, {y.name}, "
    text += f"batching_dims = {numbers[1][0]} x {numbers[1][1]}, " * batch
    text += f"contracting_dims = {numbers[0][0]} x {numbers[0][1]} : ({x.type}, {y.type})"
    p.add(text, x.rank + y.rank - 2 - batch, lambda a: lax.dot_general(a[x], a[y], numbers))


def window(p, rank, axis):
    def one(choices, usual):
        return [p.random.choice(choices) if other == axis else usual for other in range(rank)]

    pads = [[0, 0], [0, 0], [1, 1], [0, 2]]
    return (
        one([1, 2, 3], 1),
        one([1, 2, 3], 1),
        one(pads, [0, 0]),
        one([1, 1, 2], 1),
        one([1, 1, 2], 1),
    )


@builder
def pool(p):
    x = p.pick()
    sizes, strides, pads, base, spread = window(p, x.rank, p.axis(x))
    op, start, twin = p.random.choice([("add", 0, lax.add), ("maximum", -99, lax.max)])
    text = (
        f'"stablehlo.reduce_window"({x.name}, {p.scalar(start)}) <{{window_dimensions = {array(sizes)},'
        f" window_strides = {array(strides)}, base_dilations = {array(base)}, window_dilations = {array(spread)},"
        f" padding = dense<{pads}> : tensor<{x.rank}x2xi64>}}> ({region(op)}) : ({x.type}, {F32})"
    )
    p.add(
        text,
        x.rank,
        lambda a: lax.reduce_window(
            a[x], np.float32(start), twin, sizes, strides, pads, base, spread
        ),
    )


@builder
def cumulative_sum(p):
    x = p.pick()
    axis = p.axis(x)
    length = p.compute("maximum", p.dim(x, axis), 1)
    ones = p.vector([1] * x.rank)
    pads = [0] * 2 * x.rank
    pads[2 * axis] = p.compute("subtract", length, 1)
    flat, flat_type, _ = p.vector(pads)
    pairs = f"tensor<{x.rank}x2xi32>"
    padding = p.emit(f"stablehlo.reshape {flat} : ({flat_type}) -> {pairs}")
    reducer = f"@sum{p.count}"
    p.functions.append(
        f"func.func private {reducer}(%x: {F32}, %y: {F32}) -> {F32} {{"
        f" %z = stablehlo.add %x, %y : {F32}  return %z : {F32} }}"
    )
    operands = [
        x.name,
        p.scalar(0),
        per_axis(p, x, axis, lambda _: 1, length)[0],
        *[ones[0]] * 3,
        padding,
    ]
    text = (
        f"stablehlo.custom_call @stablehlo.dynamic_reduce_window({', '.join(operands)})"
        f" {{api_version = 2 : i32, called_computations = [{reducer}]}} : ({x.type}, {F32}{f', {ones[1]}' * 4}, {pairs})"
    )
    p.add(text, x.rank, lambda a: jnp.cumsum(a[x], axis))


@builder
def convolution(p):
    x = p.pick(lambda x: x.rank == 3)
    size, stride, pads, base, spread = window(p, 1, 0)
    groups = p.random.choice([1, 1, 2])
    kernel = varied(
        p, [size[0], p.compute("divide", p.dim(x, 2), groups), 2 * p.random.randint(1, 2)]
    )
    text = (
        f"stablehlo.convolution({x.name}, {kernel.name}) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f],"
        f" window = {{stride = {stride}, pad = {pads}, lhs_dilate = {base}, rhs_dilate = {spread}}}"
        f" {{batch_group_count = 1 : i64, feature_group_count = {groups} : i64}} : ({x.type}, {kernel.type})"
    )
    layout = ("NWC", "WIO", "NWC")
    p.add(
        text,
        3,
        lambda a: lax.conv_general_dilated(
            a[x], a[kernel], stride, pads, base, spread, layout, groups
        ),
    )


@builder
def gather(p):
    x = p.pick()
    axis = p.axis(x)
    indices = iota(p, [p.some_size(), 1], 0, "i32")
    name, type_, of = per_axis(p, x, axis, lambda other: p.dim(x, other), 1)
    offsets = [other for other in range(x.rank) if other != axis]
    text = (
        f'"stablehlo.dynamic_gather"({x.name}, {indices.name}, {name}) <{{dimension_numbers = #stablehlo.gather<'
        f"offset_dims = {offsets}, collapsed_slice_dims = [{axis}], start_index_map = [{axis}], index_vector_dim = 1>}}>"
        f" : ({x.type}, {indices.type}, {type_})"
    )
    numbers = lax.GatherDimensionNumbers(tuple(offsets), (axis,), (axis,))

    def twin(a):
        # StableHLO wants a slice to fit even if none is taken. JAX does not.
        require(a[x].shape[axis] >= 1)
        return lax.gather(a[x], a[indices], numbers, of(a), mode="clip")

    p.add(text, x.rank, twin)


@builder
def scatter(p):
    x = p.pick()
    updates, axis = p.pick(lambda y: y.rank == x.rank), p.axis(x)
    indices = iota(p, [p.dim(updates, axis), 1], 0, "i32")
    windows = [other for other in range(x.rank) if other != axis]
    text = (
        f'"stablehlo.scatter"({x.name}, {indices.name}, {updates.name}) <{{scatter_dimension_numbers = #stablehlo.scatter<'
        f"update_window_dims = {windows}, inserted_window_dims = [{axis}], scatter_dims_to_operand_dims = [{axis}],"
        f" index_vector_dim = 1>}}> ({region('add')}) : ({x.type}, {indices.type}, {updates.type})"
    )
    numbers = lax.ScatterDimensionNumbers(tuple(windows), (axis,), (axis,))
    p.add(
        text, x.rank, lambda a: lax.scatter_add(a[x], a[indices], a[updates], numbers, mode="drop")
    )


@builder
def sort(p):
    x = p.pick()
    axis = p.axis(x)
    text = f'"stablehlo.sort"({x.name}) <{{dimension = {axis} : i64}}> ({region("compare LT,", "tensor<i1>")})'
    p.add(f"{text} : ({x.type})", x.rank, lambda a: lax.sort(a[x], axis))


def doubling(name, type_, axis, rank):
    return f"stablehlo.concatenate {name}, {name}, dim = {axis} : ({type_}, {type_}) -> {dynamic(rank)}"


@builder
def call(p):
    x = p.pick()
    axis, loose = p.axis(x), dynamic(x.rank)
    require(x.type == loose)
    callee = f"@double{x.rank}_{axis}"
    body = f"%y = {doubling('%x', loose, axis, x.rank)}  return %y : {loose}"
    if (
        function := f"func.func private {callee}(%x: {loose}) -> {loose} {{ {body} }}"
    ) not in p.functions:
        p.functions.append(function)
    p.add(
        f"func.call {callee}({x.name}) : ({loose})",
        x.rank,
        lambda a: jnp.concatenate([a[x]] * 2, axis),
    )


@builder
def branch(p):
    """Subtracts two tensors if one size is below another, and else doubles the first."""
    x = p.pick()
    y, axis, loose = p.pick(lambda y: y.rank == x.rank), p.axis(x), dynamic(x.rank)
    low, high = p.some_size(), p.some_size()
    test = p.emit(
        f"stablehlo.compare LT, {low.name}, {high.name}, SIGNED : ({I32}, {I32}) -> tensor<i1>"
    )
    require(
        all(
            "?" in (a, b) or a == b
            for a, b in zip(x.type[7:].split("x"), y.type[7:].split("x"), strict=True)
        )
    )
    arms = [
        f"stablehlo.subtract {x.name}, {y.name} : ({x.type}, {y.type}) -> {loose}",
        doubling(x.name, x.type, axis, x.rank),
    ]
    regions = ", ".join(f"{{ %z = {arm}  stablehlo.return %z : {loose} }}" for arm in arms)
    p.add(
        f'"stablehlo.if"({test}) ({regions}) : (tensor<i1>)',
        x.rank,
        lambda a: (
            same_shape(lax.sub)(a[x], a[y])
            if low.of(a) < high.of(a)
            else jnp.concatenate([a[x]] * 2, axis)
        ),
    )


@builder
def loop(p):
    """Appends one tensor to another as many times as some size says."""
    x = p.pick(lambda x: x.type == dynamic(x.rank))
    y, axis, trips = (
        p.pick(lambda y: y.rank == x.rank),
        p.axis(x),
        p.compute("minimum", p.some_size(), 3),
    )
    zero, one = p.size(0), p.size(1)
    p.count += 1
    name = f"%v{p.count}"
    p.lines.append(
        f"  {name}:2 = stablehlo.while(%i = {zero.name}, %x = {x.name}) : {I32}, {x.type}\n"
        f"  cond {{ %z = stablehlo.compare LT, %i, {trips.name}, SIGNED : ({I32}, {I32}) -> tensor<i1>"
        f"  stablehlo.return %z : tensor<i1> }}\n"
        f"  do {{ %j = stablehlo.add %i, {one.name} : {I32}"
        f"  %z = stablehlo.concatenate %x, {y.name}, dim = {axis} : ({x.type}, {y.type}) -> {x.type}"
        f"  stablehlo.return %j, %z : {I32}, {x.type} }}"
    )
    p.add(
        f"stablehlo.negate {name}#1 : ({x.type})",
        x.rank,
        lambda a: -lax.concatenate([a[x]] + [a[y]] * trips.of(a), axis),
    )
