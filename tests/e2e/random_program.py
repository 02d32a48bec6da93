"""Builds one computation twice: as StableHLO text full of `?`, and as a JAX function."""

import dataclasses
import operator
import random
from collections.abc import Callable

import jax
import numpy as np

NAMES = "abc"
F32, I32 = "tensor<f32>", "tensor<i32>"


class IllegalError(Exception):
    """The sizes break a constraint that JAX does not test."""


def require(condition):
    if not condition:
        raise IllegalError


def dynamic(rank, element="f32"):
    return f"tensor<{'?x' * rank}{element}>"


@dataclasses.dataclass(eq=False)
class Tensor:
    name: str
    type: str
    shape: tuple  # at the sizes that the program is built around

    @property
    def rank(self):
        return len(self.shape)


@dataclasses.dataclass
class Size:
    """An i32 scalar, and how to work it out from the arrays computed so far."""

    name: str
    of: Callable


def truncated(a, b):
    return abs(a) // b * (1 if a >= 0 else -1)


ARITHMETIC = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "minimum": min,
    "maximum": max,
    "divide": truncated,
    "remainder": lambda a, b: a - b * truncated(a, b),
}


class Program:
    """Each op is kept only if it is legal at one set of sizes, the witness."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.witness = {name: self.random.choice([2, 3, 4, 4, 6]) for name in NAMES}
        self.lines, self.functions, self.steps, self.count = [], [], [], 0
        self.specs = [
            [
                self.random.choice([*NAMES, *NAMES, 1, 2, 4])
                for _ in range(self.random.randint(1, 3))
            ]
            for _ in range(self.random.randint(2, 3))
        ]
        self.arguments = []
        for index, (spec, shape) in enumerate(
            zip(self.specs, self.shapes(self.witness), strict=True)
        ):
            sizes = "".join("?x" if isinstance(size, str) else f"{size}x" for size in spec)
            self.arguments.append(Tensor(f"%arg{index}", f"tensor<{sizes}f32>", shape))
        self.tensors = list(self.arguments)

    def shapes(self, sizes):
        return [tuple(sizes.get(size, size) for size in spec) for spec in self.specs]

    def options(self, sizes=None):
        specs = self.shapes(sizes or {})
        return [f"--shape={index}={','.join(map(str, spec))}" for index, spec in enumerate(specs)]

    # Text.

    def emit(self, text):
        self.count += 1
        self.lines.append(f"  %v{self.count} = {text}")
        return f"%v{self.count}"

    def scalar(self, value):
        return self.emit(f"stablehlo.constant dense<{value:.1f}> : {F32}")

    def size(self, size):
        if isinstance(size, Size):
            return size
        return Size(self.emit(f"stablehlo.constant dense<{size}> : {I32}"), lambda _: size)

    def dim(self, x, axis):
        name = self.emit(
            f"stablehlo.get_dimension_size {x.name}, dim = {axis} : ({x.type}) -> {I32}"
        )
        return Size(name, lambda arrays: arrays[x].shape[axis])

    def dims(self, x):
        return [self.dim(x, axis) for axis in range(x.rank)]

    def compute(self, op, a, b):
        a, b = self.size(a), self.size(b)
        name = self.emit(f"stablehlo.{op} {a.name}, {b.name} : {I32}")
        return Size(name, lambda arrays: ARITHMETIC[op](a.of(arrays), b.of(arrays)))

    def vector(self, sizes):
        """The name and type of a vector of sizes, and how to work it out."""
        sizes = [self.size(size) for size in sizes]
        one, whole = "tensor<1xi32>", f"tensor<{len(sizes)}xi32>"
        parts = [self.emit(f"stablehlo.reshape {size.name} : ({I32}) -> {one}") for size in sizes]
        types = ", ".join([one] * len(sizes))
        name = self.emit(
            f"stablehlo.concatenate {', '.join(parts)}, dim = 0 : ({types}) -> {whole}"
        )
        return name, whole, lambda arrays: tuple(size.of(arrays) for size in sizes)

    # Choices.

    def pick(self, fits=lambda x: True):
        candidates = [x for x in self.tensors if x.rank > 0 and fits(x)]
        require(candidates)
        return self.random.choice(candidates + candidates[-2:] * 2)

    def axis(self, x):
        return self.random.randrange(x.rank)

    def some_size(self, depth=2):
        x = self.pick()
        size = self.dim(x, self.axis(x))
        for _ in range(self.random.randint(0, depth)):
            op = self.random.choice(list(ARITHMETIC))
            constant = op in ("divide", "remainder", "multiply") or self.random.random() < 0.6
            size = self.compute(
                op, size, self.random.randint(1, 3) if constant else self.some_size(0)
            )
        return size

    # Building.

    def add(self, text, rank, twin, element="f32"):
        """Adds the op whose text lacks its result type. `twin` computes it from the arrays."""
        known = {x: jax.ShapeDtypeStruct(x.shape, self.dtype(x)) for x in self.everything}
        shape = jax.eval_shape(
            lambda leaves: twin(dict(zip(known, leaves, strict=True))), list(known.values())
        ).shape
        require(np.prod(shape) <= 2000 and rank <= 4)
        type_ = dynamic(rank, element)
        tensor = Tensor(
            self.emit(f"{text} -> {type_}" if text.endswith(")") else text), type_, shape
        )
        self.steps.append((tensor, twin))
        if element == "f32":
            self.tensors.append(tensor)
        return tensor

    @property
    def everything(self):
        return self.arguments + [tensor for tensor, _ in self.steps]

    @staticmethod
    def dtype(x):
        return np.float32 if x.type.endswith("f32>") else np.int32

    def grow(self, builders, count):
        for _ in range(20 * count):
            before = len(self.lines), len(self.steps), len(self.tensors)
            try:
                self.random.choice(builders)(self)
            except (IllegalError, TypeError, ValueError):
                del self.lines[before[0] :], self.steps[before[1] :], self.tensors[before[2] :]
                continue
            count -= 1
            if count == 0:
                break
        self.results = self.tensors[len(self.arguments) :]
        return self

    def text(self):
        arguments = ", ".join(f"{x.name}: {x.type}" for x in self.arguments)
        types = ", ".join(x.type for x in self.results)
        names = ", ".join(x.name for x in self.results)
        main = [f"func.func @main({arguments}) -> ({types}) {{", *self.lines]
        return "\n".join([*main, f"  return {names} : {types}", "}", *self.functions, ""])

    # The twin.

    def __call__(self, *inputs):
        arrays = dict(zip(self.arguments, inputs, strict=True))
        for tensor, twin in self.steps:
            arrays[tensor] = twin(arrays)
        return [arrays[x] for x in self.results]

    def result_shapes(self, sizes):
        """What JAX makes of these sizes: None if they are illegal."""
        inputs = [jax.ShapeDtypeStruct(shape, np.float32) for shape in self.shapes(sizes)]
        try:
            return [result.shape for result in jax.eval_shape(self.__call__, *inputs)]
        except (IllegalError, TypeError, ValueError):
            return None

    def inputs(self, sizes):
        uniform = np.random.default_rng(0).uniform
        return [uniform(-1, 1, shape).astype(np.float32) for shape in self.shapes(sizes)]

    def sample_sizes(self, count):
        """The witness, then sizes near it and far from it, with many a 0 and a 1."""
        yield self.witness
        for _ in range(count - 1):
            near = self.random.random()
            yield {
                name: size
                if self.random.random() < near
                else self.random.choice([0, 0, 1, 1, *range(2, 10)])
                for name, size in self.witness.items()
            }
