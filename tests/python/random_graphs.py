"""Random graphs, as lines of Python that run both on the DSL and on `eager`'s NumPy arrays.

A maker gives a line, or a line and what it needs of sizes beyond what `eager` checks. Values are
small whole numbers, so that they are exact; a smooth function's result is an output only.
"""

import random
import warnings
from dataclasses import dataclass

import eager
import numpy as np
import shapewright as sw

NAMES = ("n", "m", "k")
MAKERS = []


@dataclass
class Line:
    expression: str
    needs: str = "True"
    is_exact: bool = True


class Graph:
    def __init__(self, seed, steps):
        self.random = random.Random(seed)
        self.graph = sw.Graph()
        self.witness = {name: self.random.randint(1, 5) for name in NAMES}
        self.scope = vars(sw) | {name: self.graph.dim(name) for name in NAMES}
        self.scope |= {"iota": self.graph.iota, "constant": self.graph.constant, "np": np}
        self.inputs, self.lines, self.operands = {}, {}, []
        for name in NAMES:
            shape = [name, *(self.pick(*NAMES, "1", "2", "4") for _ in range(self.number(0, 3)))]
            self.random.shuffle(shape)
            self.add_input(self.pick("f32", "f32", "i32"), shape)
        self.arrays = self.run(self.witness)
        while len(self.lines) < steps:
            self.try_to_grow()
        for name in self.lines:
            self.graph.output(name, self.scope[name])

    def __str__(self):
        inputs = [f"{name} = {dtype}{shape}" for name, (dtype, shape) in self.inputs.items()]
        lines = [f"{name} = {line.expression}" for name, line in self.lines.items()]
        return "\n".join([*inputs, *lines, f"# legal at {self.witness}"])

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self, least, most):
        return self.random.randint(least, most)

    def size(self):
        """A formula that is never negative."""
        a, b = self.pick(*NAMES), self.pick(*NAMES, 1, 2, 3)
        formulas = [a, b, f"{a} + {b}", f"{a}*{b}", f"{a}//2", f"{a} % 3", f"min_dim({a}, {b})"]
        return str(self.pick(*formulas, 0, 1, 2))

    def weight(self, *shape):
        return f"constant(np.float32((np.arange({np.prod(shape)}) * 3 % 5 - 2).reshape({shape})))"

    def value(self, dtype=None, ranks=range(7)):
        """The name of an earlier value. Raises IndexError if none suits."""
        return self.random.choice(
            [
                name
                for name in self.operands[-8:]
                if self.scope[name].ndim in ranks and dtype in (None, self.scope[name].dtype)
            ]
        )

    def add_input(self, dtype, shape):
        name = f"x{len(self.inputs)}"
        self.inputs[name] = dtype, shape
        sizes = [eval(size, self.scope) for size in shape]
        self.scope[name] = self.graph.input(name, self.scope[dtype], sizes)
        self.operands.append(name)

    def try_to_grow(self):
        maker = self.random.choice(MAKERS)
        try:
            line = maker(self)
        except IndexError:
            return
        line = line if isinstance(line, Line) else Line(line)
        result = compute(line, self.arrays)
        if result is None or result.size > 2000 or result.ndim > 6:
            return
        name = f"v{len(self.lines)}"
        self.lines[name], self.arrays[name] = line, result
        try:
            self.scope[name] = eval(line.expression, self.scope)
        except sw.Error as error:
            raise AssertionError(f"a legal call was refused:\n{self}") from error
        if line.is_exact:
            self.operands.append(name)

    def make_inputs(self, sizes):
        generator = np.random.default_rng(0)
        return {
            name: generator.integers(-3, 4, [eval(size, {}, sizes) for size in shape]).astype(
                getattr(eager, dtype)
            )
            for name, (dtype, shape) in self.inputs.items()
        }

    def run(self, sizes):
        """All values at these sizes, or None if they are illegal."""
        scope = vars(eager) | sizes | self.make_inputs(sizes) | {"constant": np.asarray}
        for name, line in self.lines.items():
            scope[name] = compute(line, scope)
            if scope[name] is None:
                return None
        return scope

    def sample_sizes(self, count):
        yield self.witness
        for _ in range(count - 1):
            changed = self.random.sample(NAMES, self.number(1, 3))
            yield self.witness | {name: self.pick(0, 1, 1, 2, 3, 4, 6) for name in changed}


def compute(line, scope):
    try:
        with warnings.catch_warnings(action="ignore"):
            eager.need(eval(line.needs, scope))
            return np.asarray(eval(line.expression, scope))
    except (ValueError, IndexError):
        return None


def maker(function):
    MAKERS.append(function)
    return function


def along(g, dtype=None, ranks=range(1, 7)):
    """A value and one of its axes."""
    x = g.value(dtype, ranks)
    return x, g.number(0, g.scope[x].ndim - 1)


def agree(g, names, axes=range(-6, 0)):
    """That the values broadcast along the axes, where only a literal 1 stretches."""
    needs = []
    for axis in axes:
        shapes = [(name, g.scope[name].shape) for name in names if g.scope[name].ndim >= -axis]
        sizes = [f"{name}.shape[{axis}]" for name, shape in shapes if str(shape[axis]) != "1"]
        needs.append(f"len({{{', '.join(sizes)}}}) <= 1")
    return " and ".join(needs)


def signed(g, ranks=range(7)):
    return g.value(g.pick(sw.f32, sw.f32, sw.i32), ranks)


# Elements


@maker
def binary(g):
    x = signed(g)
    y = g.value(g.scope[x].dtype)
    forms = ["{} + {}", "{} - {}", "{} * {}", "minimum({}, {})", "{} < {}", "{} == {}"]
    forms += ["{0} // ({1}*{1} + 1)", "{0} % (-{1}*{1} - 2)"]
    return Line(g.pick(*forms).format(x, y), agree(g, [x, y]))


@maker
def choice(g):
    x = g.value()
    names = [g.value(sw.boolean), x, g.value(g.scope[x].dtype)]
    return Line("where({}, {}, {})".format(*names), agree(g, names))


@maker
def unary(g):
    forms = ["-{}", "sign({})", "relu({})", "clamp({}, -1, 2)", f"{{}} + ({g.size()})", "{} > 0"]
    return g.pick(*forms).format(signed(g))


@maker
def conversion(g):
    x = g.value()
    narrow = f"cast(clamp(cast({x}, i32), 0, 99), {g.pick('f16', 'i8', 'i64', 'u8', 'u32')})"
    return g.pick(f"cast({x}, f32)", f"cast({x}, i32)", narrow)


@maker
def positions(g):
    shape = [g.size() for _ in range(g.number(1, 3))]
    return f"iota({g.pick('f32', 'i32')}, [{', '.join(shape)}], {g.number(0, len(shape) - 1)})"


@maker
def smooth(g):
    x, axis = along(g, sw.f32)
    forms = [f"tanh({x})", f"gelu({x})", f"softmax({x}, {axis})", f"layer_norm({x})"]
    forms += [f"mean({x}, {axis})", f"variance({x}, {axis}, keepdims=True)"]
    if g.scope[x].ndim >= 2:
        forms.append(f"group_norm({x}, 2)")
    return Line(g.pick(*forms), is_exact=False)


# Layout


@maker
def regroup(g):
    x, axis = along(g)
    shape = g.pick(f"[-1, {g.size()}]", f"[{g.size()}, -1, 2]", f"[{g.size()}, {g.size()}]")
    return g.pick(
        f"reshape({x}, {shape})",
        f"reshape({x}, {x}.shape[::-1])",
        f"flatten({x}, {g.number(0, axis)}, {axis})",
        f"squeeze({x}, {axis})",
        f"unsqueeze({x}, {axis})",
    )


@maker
def reorder(g):
    x, axis = along(g)
    order = g.random.sample(range(g.scope[x].ndim), g.scope[x].ndim)
    return g.pick(f"permute({x}, {order})", f"transpose({x}, {axis}, -1)", f"flip({x}, {axis})")


@maker
def grow(g):
    x = g.value(ranks=range(1, 6))
    return g.pick(
        f"tile({x}, [{g.size()}, {g.size()}])",
        f"broadcast_to({x}, [{g.size()}, *{x}.shape])",
        f"pad({x}, [({g.size()}, {g.size()} - 1)], 1)",
    )


@maker
def join(g):
    x, axis = along(g)
    y = g.value(g.scope[x].dtype, [g.scope[x].ndim])
    return f"{g.pick('concat', 'concat', 'stack')}([{x}, {y}, {x}], {axis})"


@maker
def part(g):
    x, axis = along(g)
    return g.pick(
        f"slice({x}, {axis}, {g.size()}, {g.size()}, {g.number(1, 3)})",
        f"narrow({x}, {axis}, {g.size()}, {g.size()})",
        f"split({x}, 2, {axis})[{g.number(0, 1)}]",
        f"unfold({x}, {axis}, {g.size()}, {g.number(1, 2)})",
    )


@maker
def index(g):
    x = g.value(ranks=range(1, 7))

    def bound():
        return g.pick("", "", g.number(-4, 4), g.size())

    parts = [
        g.pick(g.number(-2, 2), f"{bound()}:{bound()}:{g.pick('', '', 2, -1, -2)}")
        for _ in range(g.number(1, g.scope[x].ndim))
    ]
    parts.insert(g.number(0, len(parts)), g.pick("...", "None"))
    return f"{x}[{', '.join(map(str, parts))}]"


@maker
def triangle(g):
    return f"{g.pick('tril', 'triu')}({signed(g, range(2, 7))}, {g.size()} - 1)"


# Positions that are data


@maker
def lookup(g):
    x, axis = along(g)
    return g.pick(
        f"gather({x}, {g.value(sw.i32)}, {axis})",
        f"take_along_axis({x}, cast({x} > 0, i32) * 3 - 1, {axis})",
    )


@maker
def write(g):
    x = signed(g, range(1, 7))
    indices, axis = g.value(sw.i32), g.number(0, g.scope[x].ndim - 1)
    return f"scatter({x}, {indices}, sum({x}) % 3, {axis}, mode={g.pick('add', 'min', 'max')!r})"


@maker
def blocks(g):
    x = g.value(ranks=range(1, 4))
    rank, start = g.scope[x].ndim, f"sum({g.value(sw.i32)})"
    starts = ", ".join(g.pick(start, g.size()) for _ in range(rank))
    return g.pick(
        f"dynamic_slice({x}, [{starts}], [{', '.join(g.size() for _ in range(rank))}])",
        f"dynamic_update_slice({x}, {g.value(g.scope[x].dtype, [rank])}, [{starts}])",
    )


# Along axes


@maker
def reduction(g):
    x, axis = along(g, g.pick(sw.f32, sw.i32))
    name = g.pick("sum", "max", "min", "argmax", "argmin")
    axes = axis if name.startswith("arg") else tuple({axis, 0})
    return g.pick(f"{name}({x}, {axes}, keepdims={g.pick(True, False)})", f"cumsum({x}, {axis})")


@maker
def order(g):
    x, axis = along(g)
    return g.pick(
        f"{g.pick('sort', 'argsort')}({x}, {axis}, descending={g.pick(True, False)})",
        f"top_k({x}, {g.size()}, {axis})[{g.number(0, 1)}]",
    )


# Products and windows


@maker
def product(g):
    x = signed(g, range(1, 5))
    y = g.value(g.scope[x].dtype, range(1, 5))
    if g.scope[x].ndim >= 2 and g.pick(True, False):
        return g.pick(f"{x} @ {x}.mT", f"einsum('...ij,...ik->k...j', {x}, {x})")
    return Line(f"{x} @ {y}", agree(g, [x, y], [-4, -3]))


@maker
def attend(g):
    x = g.value(sw.f32, [3, 4])
    keys = f"concat([{x}, {x} % 2], -2)"
    options = f"causal={g.pick(True, False)}, window={g.pick(None, 2)}"
    return Line(f"attention({x}, {keys}, -{keys}, {options})", is_exact=False)


def image(g):
    x = g.value(sw.f32, range(3, 6))
    return x, g.scope[x].ndim - 2, g.arrays[x].shape[1]


@maker
def convolution(g):
    x, rank, channels = image(g)
    groups = g.pick(*(count for count in range(1, channels + 1) if channels % count == 0))
    kernel = [g.number(1, 3) for _ in range(rank)]
    options = f"stride={g.number(1, 3)}, padding={g.number(0, 2)}, dilation={g.number(1, 2)}"
    options += f", groups={groups}"
    forward = g.weight(groups * g.number(1, 2), channels // groups, *kernel)
    backward = g.weight(channels, g.number(1, 2), *kernel)
    return g.pick(
        f"conv{rank}d({x}, {forward}, {options})",
        f"conv_transpose{rank}d({x}, {backward}, {options}, output_padding={g.number(0, 1)})",
    )


@maker
def pooling(g):
    x, rank, _ = image(g)
    window = g.number(1, 3)
    given = f"{x}, {window}, stride={g.number(1, 3)}, padding={g.number(0, window - 1)}"
    average = f"avg_pool{rank}d({given}, count_padding={g.pick(True, False)})"
    return g.pick(f"max_pool{rank}d({given})", Line(average, is_exact=False))


@maker
def resizing(g):
    x, rank, _ = image(g)
    given = f"{x}, [{', '.join(g.size() for _ in range(rank))}]"
    blend = Line(f"resize({given}, mode='linear')", is_exact=False)
    return g.pick(f"upsample({x}, 2)", f"resize({given}, mode='nearest')", blend)


# Control


@maker
def control(g):
    x = signed(g)
    zero = f"sum(cast({x}, i32)) * 0"
    return g.pick(
        f"cond(sum({x}) > 0, lambda: [{x} + 1], lambda: [-{x}])[0]",
        f"while_loop([{zero}, {x}], lambda s: s[0] < {g.size()},"
        f" lambda s: [s[0] + 1, (s[1] + {x}) % 5])[1]",
        f"subgraph('part', [{x}], lambda s: [s[0] * ({g.size()})])[0]",
    )
