"""Ops on each element, with and without broadcasting."""

import jax.numpy as jnp
import numpy as np
from jax import lax
from random_program import (
    ANY,
    COMPLEX,
    DTYPES,
    FLOATS,
    INTEGERS,
    NUMBERS,
    ORDERED,
    REALS,
    SIGNED,
    require,
)

from .common import (
    arrays,
    builder,
    clamp,
    constant,
    convert,
    direction,
    like,
    literal,
    one_shape,
    scalar_region,
    tensor_of,
)
from .sizes import COMPARISONS, dims, some_size

BITS, SINGLE = (*INTEGERS, "i1"), ("f32",)
INEXACT = (*SINGLE, COMPLEX)
UNIT, POSITIVE, SMALL = (-0.5, 0.5), (1, 3), (-3, 3)

# An op has its twin, the elements that it takes, and the range to which operands are clamped.
EXACT_UNARY = {
    "abs": (lax.abs, FLOATS + SIGNED),
    "ceil": (lax.ceil, FLOATS),
    "count_leading_zeros": (lax.clz, INTEGERS),
    "floor": (lax.floor, FLOATS),
    "negate": (lax.neg, NUMBERS),
    "not": (lax.bitwise_not, BITS),
    "popcnt": (lax.population_count, INTEGERS),
    "round_nearest_afz": (lax.round, FLOATS),
    "round_nearest_even": (jnp.rint, FLOATS),
    "sign": (lax.sign, FLOATS + SIGNED),
    "chlo.conj": (jnp.conj, INEXACT),
    "chlo.square": (lax.square, INEXACT),
}
ROUNDED_UNARY = {
    "cbrt": (lax.cbrt, SINGLE, SMALL),
    "cosine": (lax.cos, FLOATS, SMALL),
    "exponential": (lax.exp, FLOATS, SMALL),
    "exponential_minus_one": (lax.expm1, SINGLE, SMALL),
    "log": (lax.log, FLOATS, POSITIVE),
    "log_plus_one": (lax.log1p, SINGLE, POSITIVE),
    "logistic": (lax.logistic, FLOATS, SMALL),
    "rsqrt": (lax.rsqrt, FLOATS, POSITIVE),
    "sine": (lax.sin, FLOATS, SMALL),
    "sqrt": (lax.sqrt, FLOATS, POSITIVE),
    "tan": (lax.tan, SINGLE, UNIT),
    "tanh": (lax.tanh, FLOATS, SMALL),
    **{
        f"chlo.{name}": (getattr(lax, name), SINGLE, bounds)
        for bounds, listed in (
            (UNIT, "acos asin atanh erf_inv tan"),
            (POSITIVE, "acosh digamma lgamma"),
            (SMALL, "asinh atan bessel_i1e cosh erf erfc sinh"),
        )
        for name in listed.split()
    },
}
EXACT_BINARY = {
    "add": (jnp.add, ANY),
    "and": (lax.bitwise_and, BITS),
    "maximum": (lax.max, ORDERED),
    "minimum": (lax.min, ORDERED),
    "multiply": (jnp.multiply, ANY),
    "or": (lax.bitwise_or, BITS),
    "remainder": (lax.rem, REALS, None, POSITIVE),
    "shift_left": (lax.shift_left, INTEGERS, None, POSITIVE),
    "shift_right_arithmetic": (lax.shift_right_arithmetic, INTEGERS, None, POSITIVE),
    "shift_right_logical": (lax.shift_right_logical, INTEGERS, None, POSITIVE),
    "subtract": (lax.sub, NUMBERS),
    "xor": (lax.bitwise_xor, BITS),
}
ROUNDED_BINARY = {
    "atan2": (lax.atan2, SINGLE, SMALL, POSITIVE),
    "divide": (lax.div, REALS, None, POSITIVE),
    "power": (jnp.power, ("f32", "i32"), POSITIVE, POSITIVE),
    "chlo.mulhi": (lax.mulhi, ("i32", "ui32")),
    "chlo.next_after": (lax.nextafter, SINGLE),
    "chlo.polygamma": (lax.polygamma, SINGLE, (2, 2), POSITIVE),
    "chlo.zeta": (lax.zeta, SINGLE, (2, 3), POSITIVE),
}
# These change the element type.
CHANGING = {
    "abs": (lax.abs, [COMPLEX], "f32"),
    "imag": (jnp.imag, INEXACT, "f32"),
    "real": (jnp.real, INEXACT, "f32"),
    "is_finite": (lax.is_finite, FLOATS, "i1"),
    "chlo.is_inf": (jnp.isinf, FLOATS, "i1"),
    "chlo.is_neg_inf": (jnp.isneginf, FLOATS, "i1"),
    "chlo.is_pos_inf": (jnp.isposinf, FLOATS, "i1"),
}


def any_tensor(p, elements=ANY):
    return p.pick(elements, lambda x: True)


def broadcast_shape(*shapes):
    result = []
    for back in range(max(map(len, shapes)), 0, -1):
        sizes = {shape[-back] for shape in shapes if len(shape) >= back} - {1}
        require(len(sizes) <= 1)
        result.append(min(sizes, default=1))
    return tuple(result)


def partner(p, x, element, broadcasts):
    if not broadcasts:
        return like(p, x, element)
    if p.chance(0.5):
        return any_tensor(p, [element])
    sizes = dims(p, x)[p.random.randint(0, x.rank) :]
    return tensor_of(p, [p.choice([size, size, 1]) for size in sizes], element)


def apply(p, op, operands, element, twin, broadcasts, attributes=""):
    if not broadcasts:
        return p.add(op, operands, element, one_shape, twin, attributes)
    return p.add(
        f"chlo.broadcast_{op.removeprefix('chlo.')}",
        operands,
        element,
        broadcast_shape,
        lambda *xs: twin(*jnp.broadcast_arrays(*xs)),
        attributes,
    )


def from_table(p, table, arity):
    op = p.choice(list(table))
    twin, elements, *ranges = table[op]
    broadcasts = arity == 2 and op != "chlo.mulhi" and p.chance(0.5)
    x = any_tensor(p, elements)
    operands = [x] if arity == 1 else p.shuffled([x, partner(p, x, x.element, broadcasts)])
    for index, bounds in enumerate(ranges):
        if bounds:
            operands[index] = clamp(p, operands[index], *bounds)
    return apply(p, op, operands, x.element, twin, broadcasts)


@builder(2)
def exact_unary(p):
    p.offer(from_table(p, EXACT_UNARY, 1))


@builder(3)
def rounded_unary(p):
    p.offer(from_table(p, ROUNDED_UNARY, 1), is_exact=False)


@builder(6)
def exact_binary(p):
    p.offer(from_table(p, EXACT_BINARY, 2))


@builder(2)
def rounded_binary(p):
    p.offer(from_table(p, ROUNDED_BINARY, 2), is_exact=False)


@builder()
def changing(p):
    op = p.choice(list(CHANGING))
    twin, elements, element = CHANGING[op]
    p.offer(p.add(op, [any_tensor(p, elements)], element, one_shape, twin), is_exact=op != "abs")


@builder()
def complex_(p):
    x, broadcasts = any_tensor(p, SINGLE), p.chance(0.5)
    operands = [x, partner(p, x, "f32", broadcasts)]
    p.offer(apply(p, "complex", operands, COMPLEX, lax.complex, broadcasts))


@builder(runs=False)
def arcsine_kernel(p):
    p.offer(p.add("chlo._asin_acos_kernel", [any_tensor(p, [COMPLEX])], COMPLEX, one_shape))


@builder(2)
def compare_and_select(p):
    x, name, broadcasts = any_tensor(p, ORDERED), p.choice(list(COMPARISONS)), p.chance(0.5)
    operands = [x, partner(p, x, x.element, broadcasts)]
    text = direction(name, "chlo" if broadcasts else "stablehlo")
    test = apply(p, "compare", operands, "i1", COMPARISONS[name], broadcasts, text)
    if p.chance(0.3):
        p.offer(test)
    elif broadcasts or p.chance(0.7):
        p.offer(apply(p, "select", [test, *operands], x.element, lax.select, broadcasts))
    else:
        operands.insert(0, tensor_of(p, [], "i1"))
        p.offer(p.add("select", operands, x.element, lambda _, *xs: one_shape(*xs), lax.select))


@builder()
def broadcast_along(p):
    x = p.pick(NUMBERS, lambda x: x.rank > 1)
    axis = p.axis(x)
    y = tensor_of(p, [dims(p, x)[axis]], x.element)

    def stand(shape):
        return (1,) * axis + shape + (1,) * (x.rank - 1 - axis)

    result = p.add(
        "chlo.broadcast_subtract",
        [x, y],
        x.element,
        lambda x, y: broadcast_shape(x, stand(y)),
        lambda x, y: x - y.reshape(stand(y.shape)),
        arrays(broadcast_dimensions=[axis]),
    )
    p.offer(result)


@builder(2)
def convert_(p):
    x, element = any_tensor(p, ORDERED), p.choice(ANY)
    if element == "f16" or (x.element in FLOATS and element in INTEGERS):
        x = x if x.element == "i1" else clamp(p, x, 0, 100)
    p.offer(convert(p, x, element))


@builder()
def bitcast(p):
    x = any_tensor(p, INTEGERS)
    element = p.choice(INTEGERS)
    before, after = (np.dtype(DTYPES[name]).itemsize for name in (x.element, element))
    if after > before:
        x = tensor_of(p, [*dims(p, x), after // before], x.element)

    def rule(shape):
        if after > before:
            require(shape[-1] * before == after)
            return shape[:-1]
        return shape + (before // after,) * (before > after)

    def twin(x):
        return lax.bitcast_convert_type(x, DTYPES[element])

    # Such large numbers would not convert to floats exactly.
    p.offer(p.add("bitcast_convert", [x], element, rule, twin), is_exact=after == 1)


@builder()
def reduce_precision(p):
    x, bits = any_tensor(p, FLOATS), (p.choice([2, 3, 5, 8]), p.choice([0, 1, 2, 10]))
    text = "exponent_bits = {} : i32, mantissa_bits = {} : i32".format(*bits)
    result = p.add(
        "reduce_precision",
        [x],
        x.element,
        one_shape,
        lambda x: lax.reduce_precision(x, *bits),
        text,
    )
    p.offer(result, is_exact=False)


@builder()
def map_(p):
    x = p.pick(REALS)
    lines = [("multiply", "a0 a1", x.element, ""), ("subtract", "r0 a1", x.element, "")]
    region = scalar_region([x.element] * 2, lines, "r1")
    text, operands = arrays(dimensions=range(x.rank)), [x, like(p, x)]
    p.offer(p.add("map", operands, x.element, one_shape, lambda x, y: x * y - y, text, [region]))


@builder()
def constants(p):
    x = any_tensor(p, REALS)
    if p.chance(0.5):
        op = p.choice(["constant", "chlo.constant"])
        p.offer(constant(p, 2, p.some_element(), x.shape, op))
    else:
        text = f"value = {literal(2, x.element)} : {x.element}"
        result = p.add(
            "chlo.constant_like", [x], x.element, one_shape, lambda x: jnp.full_like(x, 2), text
        )
        p.offer(result)


@builder()
def size_as_data(p):
    element = p.some_element(("f32", "i32", "i64"))
    dtype = DTYPES[element]
    p.offer(p.add("convert", [some_size(p)], element, lambda _: (), lambda n: np.array(n, dtype)))
