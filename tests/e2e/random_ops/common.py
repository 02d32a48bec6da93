"""What builders share: attributes, regions, and operands of a wanted shape."""

import jax.numpy as jnp
import numpy as np
from jax import lax
from random_program import COMPLEX, DTYPES, FLOATS, BeyondJaxError, require, tensor_type

from .sizes import as_size, dims, vector

BUILDERS = []
# Those whose ops have twins, and which `lower` takes.
RUNNABLE = []


def builder(weight=1, runs=True):
    def register(function):
        BUILDERS.extend([function] * weight)
        RUNNABLE.extend([function] * weight * runs)
        return function

    return register


def array(values, element="i64"):
    listed = ", ".join(str(value).lower() for value in values)
    return f"array<{element}: {listed}>" if listed else f"array<{element}>"


def arrays(**lists):
    return ", ".join(f"{name} = {array(values)}" for name, values in lists.items())


def fields(**lists):
    return ", ".join(f"{name} = {value}" for name, value in lists.items() if value != [])


def at(shape, axes):
    return tuple(shape[axis] for axis in axes)


def others(rank, *taken):
    return [axis for axis in range(rank) if not any(axis in axes for axes in taken)]


def replaced(shape, axis, size):
    return (*shape[:axis], size, *shape[axis + 1 :])


def one_shape(*shapes):
    require(len(set(shapes)) == 1, BeyondJaxError)
    return shapes[0]


def literal(value, element):
    if element == COMPLEX:
        return f"({value:.1f}, 0.0)"
    if element == "i1":
        return str(bool(value)).lower()
    return f"{value:.1f}" if element in FLOATS else str(value)


def constant(p, value, element, shape=(), op="constant"):
    text = f"value = dense<{literal(value, element)}> : {tensor_type(shape, element)}"
    return p.add(
        op,
        [],
        element,
        lambda: shape,
        lambda: np.full(shape, value, DTYPES[element]),
        text,
        static=1,
    )


def convert(p, x, element, static=None):
    dtype = DTYPES[element]
    return p.add("convert", [x], element, one_shape, lambda x: x.astype(dtype), static=static)


def loosen(p, x):
    """The same tensor, with a type that declares no size."""
    return x if set(x.declared) <= {"?"} else convert(p, x, x.element, static=0)


def clamp(p, x, low, high):
    operands = [constant(p, low, x.element), x, constant(p, high, x.element)]
    return p.add("clamp", operands, x.element, lambda _, x, __: x, lax.clamp)


def plain(p, op, twin, *operands):
    return p.add(op, operands, operands[0].element, one_shape, twin)


def given_shape(sizes):
    require(min(sizes, default=0) >= 0)
    return sizes


def iota(p, sizes, axis, element):
    return p.add(
        "dynamic_iota",
        [vector(p, sizes)],
        element,
        given_shape,
        lambda shape: lax.broadcasted_iota(DTYPES[element], shape, axis),
        f"iota_dimension = {axis}",
    )


def splat(p, sizes, value, element):
    return p.add(
        "dynamic_broadcast_in_dim",
        [constant(p, value, element), vector(p, sizes)],
        element,
        lambda _, shape: given_shape(shape),
        lambda x, shape: lax.broadcast(x, shape),
        arrays(broadcast_dimensions=[]),
    )


def tensor_of(p, sizes, element):
    """A tensor that has these sizes at the witness: an old one, a new argument, or a made one."""
    sizes = [as_size(p, size) for size in sizes]
    shape = tuple(p.run.values[size] for size in sizes)
    old = [x for x in p.tensors if x.shape == shape and x.element == element]
    if old and p.chance(0.5):
        return p.choice(old)
    if not p.is_isolated and p.chance(0.85):
        return p.input_of(sizes, element)
    if not sizes:
        return constant(p, 1, element)
    if p.chance(0.3):
        return splat(p, sizes, 1, element)
    made = iota(p, sizes, p.random.randrange(len(sizes)), "i32")
    return made if element == "i32" else convert(p, made, element)


def like(p, x, element=None):
    return tensor_of(p, dims(p, x), element or x.element)


def scalar_region(elements, lines, results):
    """Its arguments are `%a0`, `%a1`, ... A line is `(op, operands, element, attributes)`."""
    known = {f"%a{index}": tensor_type([], element) for index, element in enumerate(elements)}
    text = f"{{ ^bb0({', '.join(f'{name}: {type_}' for name, type_ in known.items())}):"

    def call(op, operands, attributes, result):
        listed = [f"%{name}" for name in operands.split()]
        signature = f"({', '.join(known[name] for name in listed)}) -> ({result})"
        return f'"stablehlo.{op}"({", ".join(listed)}) {{{attributes}}} : {signature}'

    for index, (op, operands, element, attributes) in enumerate(lines):
        known[f"%r{index}"] = tensor_type([], element)
        text += f" %r{index} = {call(op, operands, attributes, known[f'%r{index}'])}"
    return f"{text} {call('return', results, '', '')} }}"


def direction(name, dialect="stablehlo"):
    return f"comparison_direction = #{dialect}<comparison_direction {name}>"


def comparator(name, elements):
    """Compares the first two of its arguments."""
    return scalar_region(elements, [("compare", "a0 a1", "i1", direction(name))], "r0")


def combiner(op, *elements):
    """Applies the op to each pair of arguments."""
    count = len(elements)
    lines = [(op, f"a{i} a{i + count}", element, "") for i, element in enumerate(elements)]
    return scalar_region(elements * 2, lines, " ".join(f"r{i}" for i in range(count)))


def some_monoid(p, element):
    """An op, its twin, and a start that may be folded in any number of times."""
    if element == "i1":
        choices = [("or", lax.bitwise_or, 0), ("and", lax.bitwise_and, 1), ("add", jnp.add, 0)]
    else:
        choices = [("add", lax.add, 0)] * 2
        if element != COMPLEX:
            choices += [("maximum", lax.max, 0), ("minimum", lax.min, 3)]
        if element not in (*FLOATS, COMPLEX):
            choices += [("multiply", lax.mul, 1), ("xor", lax.bitwise_xor, 0)]
    return p.choice(choices)
