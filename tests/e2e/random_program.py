"""A random StableHLO program full of `?`, and what it means at any sizes.

Each op is a step with a rule and a twin. The rule is the specification on plain integers: it takes
shapes, and gives shapes or raises `IllegalError`. The twin is the same op in JAX, on arrays. Both
see a size as an integer, and a list of sizes as a tuple.
"""

import contextlib
import dataclasses
import enum
import math
import random
from collections.abc import Callable

import numpy as np

DTYPES = {
    "f32": np.float32,
    "f16": np.float16,
    "i1": np.bool_,
    "i8": np.int8,
    "i32": np.int32,
    "i64": np.int64,
    "ui8": np.uint8,
    "ui32": np.uint32,
    "ui64": np.uint64,
    "complex<f32>": np.complex64,
}
COMPLEX = "complex<f32>"
FLOATS, SIGNED, UNSIGNED = ("f32", "f16"), ("i8", "i32", "i64"), ("ui8", "ui32")
INTEGERS = SIGNED + UNSIGNED
REALS = FLOATS + INTEGERS
NUMBERS = (*REALS, COMPLEX)
ORDERED = (*REALS, "i1")
ANY = (*NUMBERS, "i1")
# The most elements of a tensor at the witness, in a run, and in a shape alone.
MOST_BUILT, MOST_COMPUTED, MOST_INFERRED = 3000, 20_000, 2**24


class IllegalError(Exception):
    """The sizes break a constraint."""


class BeyondJaxError(IllegalError):
    """They break one that JAX does not test."""


class TooLargeError(Exception):
    """A size is near to wrapping, or a tensor takes too long to compute."""


def require(condition, error=IllegalError):
    if not condition:
        raise error


def tensor_type(sizes, element):
    return f"tensor<{''.join(f'{size}x' for size in sizes)}{element}>"


class Kind(enum.Enum):
    TENSOR = enum.auto()
    SIZE = enum.auto()
    OTHER = enum.auto()


@dataclasses.dataclass(eq=False)
class Value:
    name: str
    kind: Kind
    element: str
    type: str
    # A tensor's shape at the witness, and the sizes that its type declares.
    shape: tuple = ()
    declared: tuple = ()
    # For a size, the constant or the name that it is, if it plainly is one.
    spelling: int | str | None = None
    # For an argument, that of each size.
    spec: tuple | None = None

    @property
    def rank(self):
        return len(self.shape)


@dataclasses.dataclass(eq=False)
class Step:
    text: str
    operands: list
    results: list
    rule: Callable
    twin: Callable | None
    # Most steps make a size from sizes, and those take a shorter path.
    is_arithmetic: bool = False


@dataclasses.dataclass(eq=False)
class Block:
    """As an operand of a step, this is a function from its arguments to what it yields."""

    arguments: list
    steps: list = dataclasses.field(default_factory=list)
    yields: list = dataclasses.field(default_factory=list)

    def body(self, terminator):
        lines = [step.text for step in self.steps if step.text]
        ending = f'"{terminator}"({names(self.yields)}) : ({types(self.yields)}) -> ()'
        return "\n".join([*lines, ending])

    def signature(self):
        return ", ".join(f"{x.name}: {x.type}" for x in self.arguments)

    def as_region(self):
        return f"{{ ^bb0({self.signature()}):\n{self.body('stablehlo.return')} }}"

    def as_function(self, name):
        head = f"func.func {name}({self.signature()}) -> ({types(self.yields)})"
        return f"{head} {{\n{self.body('func.return')}\n}}\n"


def names(values):
    return ", ".join(x.name for x in values)


def types(values):
    return ", ".join(x.type for x in values)


def passes_on(rule):
    """Marks the rule of an op that only hands values around. It is its own twin."""
    rule.passes_on = True
    return rule


class Run:
    """The rules, applied at some sizes. A name that `sizes` lacks gets the size that suits."""

    def __init__(self, sizes, limit):
        self.sizes, self.limit, self.values = sizes, limit, {}

    def call(self, block, *arguments):
        self.values.update(zip(block.arguments, arguments, strict=True))
        for step in block.steps:
            self.take(step)
        return [self.values[x] for x in block.yields]

    def read(self, operand):
        if isinstance(operand, Block):
            return lambda *arguments: self.call(operand, *arguments)
        return self.values[operand]

    def take(self, step):
        if step.is_arithmetic:
            size = step.rule(*[self.values[x] for x in step.operands])
            if type(size) is int and abs(size) >= MOST_INFERRED:
                raise TooLargeError
            self.values[step.results[0]] = size
            return
        operands = [self.read(operand) for operand in step.operands]
        if not step.text:
            outcomes = [self.supply(step.results[0], operands)]
        elif hasattr(step.rule, "passes_on"):
            outcomes = step.rule(*operands)
        else:
            outcomes = self.apply(step, operands)
        for result, outcome in zip(step.results, outcomes, strict=True):
            self.values[result] = outcome
            self.check(result, getattr(outcome, "shape", outcome))

    def supply(self, argument, wanted):
        for size, value in zip(argument.spec, wanted, strict=True):
            if isinstance(size, str):
                self.sizes.setdefault(size, max(value, 0))
        return shape_at(argument, self.sizes)

    def apply(self, step, operands):
        return as_list(step.rule(*operands))

    def check(self, result, outcome):
        if result.kind is Kind.TENSOR:
            require(math.prod(size or 1 for size in outcome) <= self.limit, TooLargeError)
            for declared, size in zip(result.declared, outcome, strict=False):
                require(declared in ("?", size), BeyondJaxError)


def as_list(outcome):
    return outcome if isinstance(outcome, list) else [outcome]


def shape_at(argument, sizes):
    """For an argument that is a size, its value."""
    spec = tuple(sizes.get(size, size) for size in argument.spec)
    return spec if argument.kind is Kind.TENSOR else spec[0]


class Program:
    """Each op is kept only if it is legal at one set of sizes, the witness."""

    def __init__(self, seed, builders):
        self.random = random.Random(seed)
        self.builders, self.count, self.functions = builders, 0, []
        self.choice, self.chance = self.random.choice, lambda odds: self.random.random() < odds
        self.free = {name: self.choice([2, 3, 4, 4, 6]) for name in "abc"}
        self.run = Run(dict(self.free), MOST_BUILT)
        self.witness = self.run.sizes
        self.size_type = self.choice(["i32", "i32", "i64"])
        self.usual = self.choice([*["f32"] * 9, *ANY])
        # The odds that a type declares a size.
        self.static = self.choice([*[0] * 6, 0.03, 0.03, 0.03, 1])
        # Whether a size may come from the contents of a tensor, or from a loop.
        self.has_data_sizes = False

        self.main = self.block = Block([])
        self.tensors, self.sizes, self.depth, self.is_isolated = [], [], 0, False
        self.unused = []
        for _ in range(self.random.randint(2, 3)):
            spec = [self.choice([*"abcabc", 1, 2, 4]) for _ in range(self.choice([1, 2, 2, 3, 3]))]
            if self.static == 1:
                spec = [self.witness.get(size, size) for size in spec]
            self.tensors.append(self.argument(spec, self.some_element()))
        if self.chance(0.2):
            self.free["k"] = self.witness["k"] = self.random.randint(0, 3)
            self.sizes.append(self.argument(["k"], self.size_type, Kind.SIZE))
        self.given = list(self.main.arguments)

    def some_element(self, allowed=ANY):
        return self.usual if self.usual in allowed and self.chance(0.85) else self.choice(allowed)

    def fresh_name(self):
        self.count += 1
        return f"%v{self.count}"

    def argument(self, spec, element, kind=Kind.TENSOR):
        x = Value(self.fresh_name(), kind, element, tensor_type([], element), spec=tuple(spec))
        self.run.values[x] = shape_at(x, self.witness)
        if kind is Kind.TENSOR:
            x.shape = self.run.values[x]
            x.declared = tuple("?" if isinstance(size, str) else size for size in spec)
            x.type = tensor_type(x.declared, element)
        self.main.arguments.append(x)
        return x

    def input_of(self, sizes, element):
        """A new argument of these sizes. One that is a formula gets a name of its own."""
        spec = []
        for size in sizes:
            value = self.run.values[size]
            require(value >= 0)
            if size.spelling is None:
                spec.append(f"n{len(self.witness)}")
                self.witness[spec[-1]] = value
            else:
                spec.append(size.spelling)
        x = self.argument(spec, element)
        self.block.steps.append(Step("", sizes, [x], None, None))
        return x

    def add(self, op, operands, element, rule, twin=None, attributes="", regions=(), static=None):
        """Adds an op, and gives its result, or its results if `element` is a list.

        An element is that of a tensor, or a `Value` whose kind and type the result takes. A `Block`
        among the operands is a region. `regions` are further ones, as text.
        """
        models = as_list(element)
        outcomes = as_list(rule(*map(self.run.read, operands)))
        results = []
        for model, outcome in zip(models, outcomes, strict=True):
            if isinstance(model, Value):
                x = Value(self.fresh_name(), model.kind, model.element, model.type)
                x.declared = model.declared
            else:
                odds = self.static if static is None else static
                x = Value(self.fresh_name(), Kind.TENSOR, model, "")
                x.declared = tuple(size if odds and self.chance(odds) else "?" for size in outcome)
                x.type = tensor_type(x.declared, model)
            if x.kind is Kind.TENSOR:
                require(len(outcome) <= 5)
                x.shape = outcome
            self.run.check(x, outcome)
            self.run.values[x] = outcome
            results.append(x)

        inputs = [x for x in operands if isinstance(x, Value)]
        if regions is not None:
            regions = [*regions, *(x.as_region() for x in operands if isinstance(x, Block))]
        text = f"{names(results)} = " if results else ""
        text += f'"{op if "." in op else f"stablehlo.{op}"}"({names(inputs)})'
        text += f" ({', '.join(regions)})" if regions else ""
        text += f" {{{attributes}}}" if attributes else ""
        text += f" : ({types(inputs)}) -> ({types(results)})"
        is_arithmetic = (
            len(results) == 1
            and len(inputs) == len(operands)
            and all(x.kind is Kind.SIZE for x in inputs + results)
        )
        self.block.steps.append(Step(text, list(operands), results, rule, twin, is_arithmetic))
        self.unused = [x for x in self.unused if x not in inputs]
        return results if isinstance(element, list) else results[0]

    def offer(self, results, is_exact=True):
        """Lets later ops take these, unless rounding might tip a comparison among them."""
        for x in as_list(results):
            self.unused.append(x)
            if is_exact:
                self.tensors.append(x)

    def pick(self, elements=ANY, fits=lambda x: x.rank > 0):
        candidates = [x for x in self.tensors if x.element in elements and fits(x)]
        require(candidates)
        return self.choice(candidates + candidates[-2:] * 2)

    def axis(self, x):
        return self.random.randrange(x.rank)

    def shuffled(self, items):
        return self.random.sample(list(items), len(items))

    def some_of(self, items, least=0):
        require(len(items) >= least)
        return self.random.sample(list(items), self.random.randint(least, len(items)))

    @contextlib.contextmanager
    def nested(self, arguments=(), isolated=False):
        """Builds a block whose arguments are like these values."""
        require(self.depth < 2)
        outer = self.block, self.tensors, self.sizes, self.depth, self.is_isolated, self.unused
        own = [
            dataclasses.replace(x, name=self.fresh_name(), spelling=None, spec=None)
            for x in arguments
        ]
        self.run.values.update(
            (x, self.run.values[given]) for x, given in zip(own, arguments, strict=True)
        )
        self.block, self.depth, self.unused = Block(own), self.depth + 1, []
        self.is_isolated |= isolated
        self.tensors, self.sizes = (
            ([] if isolated else visible) + [x for x in own if x.kind is kind]
            for visible, kind in ((self.tensors, Kind.TENSOR), (self.sizes, Kind.SIZE))
        )
        try:
            yield self.block
        finally:
            self.block, self.tensors, self.sizes, self.depth, self.is_isolated, self.unused = outer

    def grow(self, count):
        for _ in range(20 * count):
            if count == 0:
                break
            steps, arguments = self.block.steps, self.main.arguments
            before = len(steps), len(arguments), len(self.functions)
            pools = list(self.tensors), list(self.sizes), list(self.unused)
            try:
                self.choice(self.builders)(self)
                count -= 1
            except (IllegalError, TooLargeError):
                del steps[before[0] :], arguments[before[1] :], self.functions[before[2] :]
                self.tensors, self.sizes, self.unused = pools

    def finish(self, odds):
        """Returns what nothing uses, and other tensors with these odds, since that stops fusion."""
        others = [x for x in self.tensors if x not in self.unused and x.spec is None]
        self.main.yields = self.unused + [x for x in others if self.chance(odds)]
        used = {size for x in self.main.arguments for size in x.spec}
        self.witness = {name: size for name, size in self.witness.items() if name in used}
        self.text = self.main.as_function("@main") + "".join(self.functions)

    def options(self, sizes=None):
        """The keyword arguments that name the sizes, or else fix them."""
        options = {"shapes": {}, "values": {}}
        for index, x in enumerate(self.main.arguments):
            if x.spec:
                group = "shapes" if x.kind is Kind.TENSOR else "values"
                options[group][index] = shape_at(x, sizes or {})
        return options

    def result_shapes(self, run):
        """None if the run's sizes are illegal. Completes them."""
        run.values.update((x, shape_at(x, run.sizes)) for x in self.given)
        try:
            for step in self.main.steps:
                run.take(step)
            return [run.values[x] for x in self.main.yields]
        except IllegalError:
            return None
        finally:
            for name, size in self.witness.items():
                run.sizes.setdefault(name, size)

    def samples(self, count, limit):
        """Sizes, each with its `result_shapes`: the witness, then many a 0, 1 and near miss."""
        legal, seen = [], []
        for attempt in range(3 * count):
            if attempt == 0 or not self.witness:
                sizes = dict(self.witness)
            elif legal and self.chance(0.3):
                sizes = dict(self.choice(legal))
                name = self.choice(list(sizes))
                sizes[name] = self.choice([0, 1, sizes[name] + 1, abs(sizes[name] - 1)])
            else:
                near = self.random.random()
                sizes = {
                    name: size
                    if self.chance(near)
                    else self.choice([0, 0, 1, 1, *range(2, 10), 17])
                    for name, size in self.free.items()
                    if name in self.witness
                }
                if "k" in sizes and self.chance(0.2):
                    sizes["k"] = -sizes["k"]
            with contextlib.suppress(TooLargeError):
                shapes = self.result_shapes(Run(sizes, limit))
                if sizes not in seen:
                    seen.append(sizes)
                    legal += [sizes] * (shapes is not None)
                    yield sizes, shapes
            if len(seen) == count:
                return

    def inputs(self, sizes):
        """Small multiples of a half, with which most arithmetic is exact."""
        draw = np.random.default_rng(0).integers
        arrays = []
        for x in self.main.arguments:
            shape, dtype = shape_at(x, sizes), np.dtype(DTYPES[x.element])
            if x.kind is Kind.SIZE:
                array = shape
            elif dtype.kind in "fc":
                array = draw(-4, 5, shape) / 2 + (dtype.kind == "c" and 1j * draw(-2, 3, shape))
            else:
                array = draw(*{"b": (0, 2), "i": (-2, 6), "u": (0, 7)}[dtype.kind], shape)
            arrays.append(np.asarray(array).astype(dtype))
        return arrays
