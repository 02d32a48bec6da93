"""Arithmetic on sizes, in the many ways that exporters spell it."""

import math
import operator

import numpy as np
from random_program import Kind, Value, tensor_type


def truncated(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


ARITHMETIC = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "minimum": min,
    "maximum": max,
    "divide": truncated,
    "remainder": lambda a, b: a - b * truncated(a, b),
}
# These take a small constant on the right.
BITS = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "power": operator.pow,
    "shift_left": operator.lshift,
    "shift_right_arithmetic": operator.rshift,
}
UNARY = {
    "abs": abs,
    "negate": operator.neg,
    "not": operator.invert,
    "sign": lambda a: (a > 0) - (a < 0),
}
COMPARISONS = {
    name.upper(): getattr(operator, name) for name in ["eq", "ne", "lt", "le", "gt", "ge"]
}


def known(p, op, operands, rule, attributes="", element=None, shape=(), regions=()):
    element = element or p.size_type
    model = Value("", Kind.SIZE, element, tensor_type(shape, element))
    return p.add(op, operands, model, rule, None, attributes, regions)


def known_constant(p, value, element=None):
    element, shape = element or p.size_type, np.shape(value)
    text = f"value = dense<{np.array(value).tolist() if 0 not in shape else ''}>"
    text += f" : {tensor_type(shape, element)}"
    return known(p, "constant", [], lambda: value, text, element, shape)


def as_size(p, size):
    if isinstance(size, Value):
        return size
    made = known_constant(p, size)
    made.spelling = size
    return made


def widen(p, size):
    return size if size.element == p.size_type else known(p, "convert", [size], lambda n: n)


def dim(p, x, axis):
    if x.declared[axis] != "?" and p.chance(0.8):
        return as_size(p, x.declared[axis])
    size = widen(
        p, known(p, "get_dimension_size", [x], lambda x: x[axis], f"dimension = {axis}", "i32")
    )
    size.spelling = x.spec and x.spec[axis]
    return size


def dims(p, x):
    return [dim(p, x, axis) for axis in range(x.rank)]


def compute(p, op, a, b):
    rule = ARITHMETIC.get(op) or BITS[op]
    name = f"chlo.broadcast_{op}" if p.chance(0.05) else op
    return known(p, name, [as_size(p, a), as_size(p, b)], rule)


def compare(p, a, b, name=None):
    name = name or p.choice(list(COMPARISONS))
    text = f"comparison_direction = #stablehlo<comparison_direction {name}>"
    return known(p, "compare", [as_size(p, a), as_size(p, b)], COMPARISONS[name], text, "i1")


def some_test(p):
    test = compare(p, some_size(p, 1), p.choice([1, 2, 4, None]) or some_size(p, 0))
    if p.chance(0.2):
        op = p.choice(["and", "or", "xor"])
        return known(p, op, [test, some_test(p)], BITS[op], element="i1")
    return known(p, "not", [test], operator.not_, element="i1") if p.chance(0.1) else test


def vector(p, sizes):
    if not any(isinstance(size, Value) for size in sizes):
        return known_constant(p, tuple(sizes))
    parts = [
        known(p, "reshape", [size], lambda n: (n,), shape=[1])
        if isinstance(size, Value)
        else known_constant(p, (size,))
        for size in sizes
    ]
    return known(
        p, "concatenate", parts, lambda *parts: sum(parts, ()), "dimension = 0", shape=[len(sizes)]
    )


def pairs(p, lows_and_highs):
    flat = vector(p, [size for pair in lows_and_highs for size in pair])
    return known(
        p,
        "reshape",
        [flat],
        lambda flat: tuple(zip(flat[::2], flat[1::2], strict=True)),
        shape=[len(lows_and_highs), 2],
    )


def through_a_list(p, size):
    """Puts the size in a list of three, changes that, and takes a size out again."""
    listed, index = vector(p, p.shuffled([size, some_size(p, 0), 2])), p.random.randrange(3)
    scalar, kind = tensor_type([], p.size_type), p.random.randrange(6)
    if kind == 0:
        op, rule, start = p.choice([("add", sum, 0), ("multiply", math.prod, 1)])
        region = (
            f"{{ ^bb0(%a0: {scalar}, %a1: {scalar}): %r0 = stablehlo.{op} %a0, %a1 : {scalar}"
            f" stablehlo.return %r0 : {scalar} }}"
        )
        operands, text = [listed, as_size(p, start)], "dimensions = array<i64: 0>"
        return known(p, "reduce", operands, lambda v, _: rule(v), text, regions=[region])
    if kind == 1:
        text = "dimensions = array<i64: 0>"
        listed = known(p, "reverse", [listed], lambda v: v[::-1], text, shape=[3])
    elif kind == 2:
        text = "broadcast_dimensions = array<i64>"
        same = known(p, "broadcast_in_dim", [size], lambda n: (n,) * 3, text, shape=[3])
        ramp = known(p, "iota", [], lambda: (0, 1, 2), "iota_dimension = 0", shape=[3])
        for other in (same, ramp):
            op = p.choice(["add", "subtract", "maximum"])
            listed = known(
                p,
                op,
                [listed, other],
                lambda u, v, op=op: tuple(map(ARITHMETIC[op], u, v)),
                shape=[3],
            )
    elif kind == 3:
        operands = [listed, vector(p, [size]), as_size(p, 4)]
        listed = known(p, "dynamic_update_slice", operands, lambda v, u, _: v[:2] + u, shape=[3])
    elif kind == 4:
        text = "edge_padding_low = array<i64: -1>, edge_padding_high = array<i64: -1>"
        text += ", interior_padding = array<i64: 1>"
        listed = known(p, "pad", [listed, size], lambda v, n: (n, v[1], n), text, shape=[3])

    if p.chance(0.3):
        text = "dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0]"
        text += ", start_index_map = [0], index_vector_dim = 0>, slice_sizes = array<i64: 1>"
        return known(p, "gather", [listed, vector(p, [index])], lambda v, _: v[index], text)
    if p.chance(0.5):
        op, operands, text = "dynamic_slice", [as_size(p, index)], "slice_sizes = array<i64: 1>"
    else:
        op, operands, text = "slice", [], f"start_indices = array<i64: {index}>"
        text += f", limit_indices = array<i64: {index + 1}>, strides = array<i64: 1>"
    one = known(p, op, [listed, *operands], lambda v, *_: (v[index],), text, shape=[1])
    return known(p, "reshape", [one], lambda v: v[0])


def through_floats(p, size):
    """As PyTorch scales a size."""
    op, by = p.choice([("multiply", 0.5), ("multiply", 1.5), ("divide", 2.0), ("divide", 4.0)])
    operands = [known(p, "convert", [size], float, element="f64"), known_constant(p, by, "f64")]
    rule = operator.mul if op == "multiply" else operator.truediv
    scaled = known(p, op, operands, rule, element="f64")
    if rounding := p.choice([None, "floor", "ceil"]):
        scaled = known(p, rounding, [scaled], getattr(math, rounding), element="f64")
    return known(p, "convert", [scaled], int)


def through_a_narrow_type(p, size):
    element, low = p.choice([("i8", -128), ("ui8", 0)])
    large = compute(p, "multiply", size, 50)
    narrow = known(p, "convert", [large], lambda n: (n - low) % 256 + low, element=element)
    return compute(p, "divide", widen(p, narrow), 32)


def through_a_choice(p, size):
    if p.chance(0.5):
        operands = [some_test(p), size, some_size(p, 0)]
        return known(p, "select", operands, lambda test, a, b: a if test else b)
    operands = [as_size(p, p.random.randint(0, 2)), size, some_size(p, 0)]
    return known(p, "clamp", operands, lambda low, n, high: min(max(n, low), high))


def through_bits(p, size):
    op = p.choice([*UNARY, *BITS, "shift_right_logical"])
    if op in UNARY:
        return known(p, op, [size], UNARY[op])
    # Not all of these have formulas.
    p.has_data_sizes = True
    if op in BITS:
        return compute(p, op, size, p.random.randint(1, 2))
    return known(p, op, [known(p, "abs", [size], abs), as_size(p, 1)], operator.rshift)


def through_arithmetic(p, size):
    op = p.choice(list(ARITHMETIC))
    if p.chance(0.7):
        return compute(p, op, size, p.choice([1, 2, 2, 3, 3, 2, 1, -2]))
    other = some_size(p, 0)
    if op in ("divide", "remainder"):
        other = compute(p, "maximum", other, 1)
    return compute(p, op, *([size, other] if op != "subtract" else p.shuffled([size, other])))


CHANGES = [
    *[through_arithmetic] * 20,
    *[through_a_list, through_a_choice, through_bits] * 2,
    through_floats,
    through_a_narrow_type,
]


def some_size(p, depth=2):
    if p.sizes and p.chance(0.3):
        size = p.choice(p.sizes)
    else:
        x = p.pick()
        size = dim(p, x, p.axis(x))
    for _ in range(p.random.randint(0, depth)):
        size = p.choice(CHANGES)(p, size)
    return size


def either(p, *numbers):
    """One of the numbers, or some size."""
    index = p.random.randint(0, len(numbers))
    return numbers[index] if index < len(numbers) else some_size(p)


def some_sizes(p, least, most):
    return [either(p, p.choice([1, 2, 3])) for _ in range(p.random.randint(least, most))]
