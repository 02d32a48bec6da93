"""Gathers and scatters, with every role that an axis can have."""

import dataclasses

import jax
import jax.numpy as jnp
from jax import lax
from random_program import COMPLEX, FLOATS, BeyondJaxError, require

from .common import (
    arrays,
    at,
    builder,
    combiner,
    constant,
    fields,
    like,
    one_shape,
    others,
    tensor_of,
)
from .sizes import dims, either, some_sizes, vector


def some_index_type(p):
    return p.choice(["i32", "i32", "i32", "i64", "ui32", "ui8"])


@dataclasses.dataclass
class Indexing:
    """The dimension numbers, which gather and scatter share."""

    rank: int
    batch: list
    collapsed: list
    indexed: list
    indices_batch: list
    vector_axis: int
    window_axes: list

    @property
    def kept(self):
        return others(self.rank, self.batch, self.collapsed)

    def stack(self, counts, window):
        """The shape of all windows together."""
        shape = list(counts)
        for axis, size in zip(self.window_axes, at(window, self.kept), strict=True):
            shape.insert(axis, size)
        return tuple(shape)

    def counts(self, operand, indices):
        require(indices[self.vector_axis :][:1] in ((), (len(self.indexed),)))
        require(at(operand, self.batch) == at(indices, self.indices_batch))
        return at(indices, others(len(indices), [self.vector_axis]))

    def for_jax(self, numbers, indices):
        """JAX wants the index vectors last."""
        if self.vector_axis == indices.ndim:
            indices = indices[..., None]
        moved = [axis - (axis > self.vector_axis) for axis in self.indices_batch]
        lists = self.window_axes, self.collapsed, self.indexed, self.batch, moved
        indices = jnp.moveaxis(indices, self.vector_axis, -1).astype(jnp.int64)
        return indices, numbers(*map(tuple, lists))

    def text(self, *names):
        lists = self.window_axes, self.collapsed, self.batch, self.indices_batch, self.indexed
        return fields(**dict(zip(names, lists, strict=True)), index_vector_dim=self.vector_axis)


def some_indexing(p, x):
    """The numbers, the indices, the sizes that count them, and the sizes of a window."""
    sizes = dims(p, x)
    batch = sorted(p.some_of(p.shuffled(range(x.rank))[1:])) if p.chance(0.3) else []
    indexed = p.some_of(others(x.rank, batch), 1)
    collapsed = [
        axis for axis in others(x.rank, batch) if p.chance(0.6 if axis in indexed else 0.1)
    ]
    window = [
        1 if axis in batch + collapsed else either(p, 1, 2) if p.chance(0.4) else size
        for axis, size in enumerate(sizes)
    ]

    listed = [*at(sizes, batch), *some_sizes(p, 0, 2)]
    order = p.shuffled(range(len(listed)))
    counts = list(at(listed, order))
    is_implicit = len(indexed) == 1 and p.chance(0.3)
    vector_axis = len(counts) if is_implicit or p.chance(0.6) else p.random.randint(0, len(counts))
    shape = counts[:vector_axis] + [len(indexed)] * (not is_implicit) + counts[vector_axis:]
    indices_batch = [order.index(i) + (order.index(i) >= vector_axis) for i in range(len(batch))]
    kept = x.rank - len(batch) - len(collapsed)
    window_axes = sorted(p.random.sample(range(kept + len(counts)), kept))
    numbers = Indexing(x.rank, batch, collapsed, indexed, indices_batch, vector_axis, window_axes)
    if all(isinstance(size, int) for size in shape) and p.chance(0.3):
        indices = constant(p, p.choice([0, 1, 5]), "i32", tuple(shape))
    else:
        indices = tensor_of(p, shape, some_index_type(p))
    return numbers, indices, counts, window


@builder(4)
def gather(p):
    x = p.pick()
    numbers, indices, _, window = some_indexing(p, x)

    def rule(x, indices, window):
        require(min(window) >= 0)
        # JAX lets a slice overhang if none is taken.
        require(all(size <= room for size, room in zip(window, x, strict=True)), BeyondJaxError)
        return numbers.stack(numbers.counts(x, indices), window)

    def twin(x, indices, window):
        return lax.gather(
            x, *numbers.for_jax(lax.GatherDimensionNumbers, indices), window, mode="clip"
        )

    text = numbers.text(
        "offset_dims",
        "collapsed_slice_dims",
        "operand_batching_dims",
        "start_indices_batching_dims",
        "start_index_map",
    )
    text = f"dimension_numbers = #stablehlo.gather<{text}>"
    if all(isinstance(size, int) for size in window):
        meaning = [lambda x, indices, f=f: f(x, indices, tuple(window)) for f in (rule, twin)]
        text += f", {arrays(slice_sizes=window)}"
        p.offer(p.add("gather", [x, indices], x.element, *meaning, text))
    else:
        operands = [x, indices, vector(p, window)]
        p.offer(p.add("dynamic_gather", operands, x.element, rule, twin, text))


@builder(4)
def scatter(p):
    x = p.pick()
    numbers, indices, counts, window = some_indexing(p, x)
    targets = [x, like(p, x)] if p.chance(0.15) else [x]
    count = len(targets)
    updates = [tensor_of(p, numbers.stack(counts, window), x.element) for _ in targets]
    choices = [("add", lax.scatter_add)] * 2 * (x.element != "i1")
    choices += [("maximum", lax.scatter_max), ("minimum", lax.scatter_min)] * (x.element != COMPLEX)
    choices += [("multiply", lax.scatter_mul)] * (x.element not in (*FLOATS, COMPLEX, "i1"))
    op, combine = p.choice(choices)

    def rule(*shapes):
        target, stacked = one_shape(*shapes[:count]), one_shape(*shapes[count + 1 :])
        counting = others(len(stacked), numbers.window_axes)
        require(at(stacked, counting) == numbers.counts(target, shapes[count]))
        fits = zip(at(stacked, numbers.window_axes), at(target, numbers.kept), strict=True)
        require(all(size <= room for size, room in fits))
        return [target] * count

    def twin(*xs):
        at, roles = numbers.for_jax(lax.ScatterDimensionNumbers, xs[count])
        return [combine(xs[i], at, xs[count + 1 + i], roles, mode="drop") for i in range(count)]

    text = numbers.text(
        "update_window_dims",
        "inserted_window_dims",
        "input_batching_dims",
        "scatter_indices_batching_dims",
        "scatter_dims_to_operand_dims",
    )
    text = f"scatter_dimension_numbers = #stablehlo.scatter<{text}>"
    elements, operands = [x.element] * count, [*targets, indices, *updates]
    p.offer(p.add("scatter", operands, elements, rule, twin, text, [combiner(op, *elements)]))


@builder()
def index_select(p):
    x = p.pick()
    axis = p.axis(x)
    batch = p.random.randint(0, min(axis, 1))
    index = tensor_of(p, dims(p, x)[:batch] + some_sizes(p, 0, 2), some_index_type(p))

    def rule(x, index):
        require(x[:batch] == index[:batch])
        shape = x[:axis] + index[batch:] + x[axis + 1 :]
        require(x[axis] > 0 or 0 in shape)
        return shape

    def twin(x, index):
        def take(x, index):
            return jnp.take(x, index.astype(jnp.int64), axis - batch, mode="clip")

        if x.shape[axis] == 0:
            return jnp.zeros(rule(x.shape, index.shape), x.dtype)
        return (jax.vmap(take) if batch else take)(x, index)

    text = f"dim = {axis}, batch_dims = {batch}"
    p.offer(p.add("torch_index_select", [x, index], x.element, rule, twin, text))
