"""Random programs in MLIR's own dialects, with NumPy's value for each op at a few input sizes.

An op is added only if it is legal at every sample. An assertion may fail at the last sample,
which from then on is expected to abort.
"""

import random
import re
from dataclasses import dataclass

import numpy as np

T = "tensor<?x?xi32>"
SHAPE, SIZE = "!shape.shape", "!shape.size"
LIMIT = 12

# Lowered for shapes of any rank, whatever their callers pass.
LIBRARY = f"""
func.func private @double(%x: {T}) -> {T} {{
  %0 = tensor.concat dim(0) %x, %x : ({T}, {T}) -> {T}
  return %0 : {T}
}}
func.func private @rotate(%s: {SHAPE}, %at: {SIZE}) -> {SHAPE} {{
  %0:2 = "shape.split_at"(%s, %at) : ({SHAPE}, {SIZE}) -> ({SHAPE}, {SHAPE})
  %1 = shape.concat %0#1, %0#0 : {SHAPE}, {SHAPE} -> {SHAPE}
  return %1 : {SHAPE}
}}
func.func private @stretch(%a: {SHAPE}, %b: {SHAPE}) -> {SHAPE} {{
  %w = shape.cstr_broadcastable %a, %b : {SHAPE}, {SHAPE}
  %0 = shape.assuming %w -> {SHAPE} {{
    %1 = shape.broadcast %a, %b : {SHAPE}, {SHAPE} -> {SHAPE}
    shape.assuming_yield %1 : {SHAPE}
  }}
  return %0 : {SHAPE}
}}
"""


class IllegalError(Exception):
    """The op that was drawn does not fit the samples."""


@dataclass
class Value:
    name: str
    at: list


def make_input(shape):
    return (np.add.outer(3 * np.arange(shape[0]), np.arange(shape[1])) % 7).astype(np.int32)


def need(holds):
    if not holds:
        raise IllegalError


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.with_shapes = seed % 2 == 1
        self.samples = [self.draw_sample(tied=index < 2) for index in range(3)]
        self.aborts = False
        self.lines, self.count = [], 0
        self.tensors = [
            Value(f"%x{i}", [make_input(sample[i]) for sample in self.samples]) for i in range(2)
        ]
        self.sizes = [Value("%k", [sample[2] for sample in self.samples])]
        self.shapes = []
        # MLIR cannot run a branch whose tensors are proved empty.
        for size in self.sizes + [self.dim(x, axis) for x in self.tensors for axis in (0, 1)]:
            self.check('%r = arith.cmpi sge, $0, %c1 : index\ncf.assert %r, "empty"', bool, size)

    def draw_sample(self, tied):
        rows, other, columns, k = (self.random.randint(1, 4) for _ in range(4))
        return (rows, 3 if tied else columns), (rows if tied else other, columns), k

    def grow(self, ops, more=(), without=()):
        builders = [*TENSOR_OPS, *(SHAPE_OPS * 2 if self.with_shapes else []), *more]
        builders = [builder for builder in builders if builder not in without]
        while ops:
            mark = len(self.lines)
            try:
                made = self.random.choice(builders)(self)
                if made and isinstance(made.at[0], np.ndarray):
                    need(all(0 < size <= LIMIT for x in made.at for size in x.shape))
                    self.tensors.append(made)
                elif made and isinstance(made.at[0], tuple):
                    need(all(len(x) <= 5 for x in made.at))
                    self.shapes.append(made)
                elif made:
                    need(all(0 < x <= LIMIT for x in made.at))
                    self.sizes.append(made)
                ops -= 1
            except IllegalError:
                del self.lines[mark:]
        # The first tensor is only measured, so that its producer may go.
        sizes = [self.dim(x, axis) for x in self.tensors[-3:] for axis in (0, 1)]
        sizes += [count_elements(self, shape) for shape in self.shapes[-2:]] + self.sizes[-2:]
        self.results = [*self.tensors[-2:], self.gather(sizes)]
        return self

    def emit(self, text, compute, *inputs):
        """Adds ops. `%r` is their result, and any other `%_name` is their own."""
        self.count += 1
        name = f"%v{self.count}"
        live = range(len(self.samples) - self.aborts)
        try:
            at = [compute(*(value.at[sample] for value in inputs)) for sample in live]
        except (ValueError, IndexError) as error:
            raise IllegalError from error
        text = (
            re.sub(r"%r\b", name, text).replace("%_", f"{name}_").replace("^_", f"^b{self.count}")
        )
        self.lines.append(re.sub(r"\$(\d)", lambda match: inputs[int(match[1])].name, text))
        return Value(name, at)

    def check(self, text, holds, *inputs):
        """Adds an assertion."""
        passed = self.emit(text, holds, *inputs).at
        need(all(passed[:2]))
        self.aborts |= not passed[-1]

    def pick(self, pool):
        need(pool)
        return self.random.choice(pool[-4:] if self.random.random() < 0.7 else pool)

    def tensor(self):
        return self.pick(self.tensors)

    def shape(self):
        return self.pick(self.shapes) if self.shapes else shape_of(self)

    def size(self):
        roll = self.random.random()
        if roll < 0.25:
            return self.constant(self.random.randint(1, 4))
        return self.pick(self.sizes) if roll < 0.5 else self.dim(self.tensor())

    def constant(self, number):
        return self.emit(f"%r = arith.constant {number} : index", lambda: number)

    def dim(self, x, axis=None):
        axis = self.random.randrange(2) if axis is None else axis
        return self.emit(f"%r = tensor.dim $0, %c{axis} : {T}", lambda x: x.shape[axis], x)

    def gather(self, sizes):
        casts = "".join(
            f"%_{i} = arith.index_cast {size.name} : index to i32\n" for i, size in enumerate(sizes)
        )
        elements = ", ".join(f"%_{i}" for i in range(len(sizes)))
        row = f"tensor<1x{len(sizes)}xi32>"
        return self.emit(
            f"{casts}%_row = tensor.from_elements {elements} : {row}\n"
            f"%r = tensor.cast %_row : {row} to {T}",
            lambda *values: np.array([values], np.int32),
            *sizes,
        )

    def text(self):
        types = ", ".join([T] * len(self.results))
        body = "\n".join(self.lines)
        library = LIBRARY if self.with_shapes else LIBRARY[: LIBRARY.index("func.func private @ro")]
        return (
            f"func.func @main(%x0: {T}, %x1: {T}, %k: index) -> ({types}) {{\n"
            "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"
            f"%seven = arith.constant 7 : i32\n{body}\n"
            f"return {', '.join(result.name for result in self.results)} : {types}\n}}\n{library}"
        )


def arithmetic(p):
    op, compute = p.random.choice(
        [
            ("addi", lambda a, b: a + b),
            ("subi", lambda a, b: a - b),
            ("muli", lambda a, b: a * b),
            ("minsi", min),
            ("maxsi", max),
            ("ceildivsi", lambda a, b: -(-a // b)),
            ("remui", lambda a, b: a % b),
        ]
    )
    return p.emit(f"%r = arith.{op} $0, $1 : index", compute, p.size(), p.size())


def assertion(p):
    name, holds = p.random.choice([("eq", lambda a, b: a == b), ("sle", lambda a, b: a <= b)])
    text = f'%r = arith.cmpi {name}, $0, $1 : index\ncf.assert %r, "drawn"'
    p.check(text, holds, p.size(), p.size())


def claim(p):
    """A static size that holds at the samples, as an exporter would declare it."""
    x = p.tensor()
    columns = x.at[0].shape[1]
    need(all(value.shape[1] == columns for value in x.at[: 3 - p.aborts]))
    static = f"tensor<?x{columns}xi32>"
    text = f"%_s = tensor.cast $0 : {T} to {static}\n%r = tensor.cast %_s : {static} to {T}"
    return p.emit(text, lambda x: x, x)


def fill(p):
    return p.emit(
        f"%_e = tensor.empty($0, $1) : {T}\n"
        f"%r = linalg.fill ins(%seven : i32) outs(%_e : {T}) -> {T}",
        lambda rows, columns: np.full((rows, columns), 7, np.int32),
        p.size(),
        p.size(),
    )


def generate(p):
    return p.emit(
        "%r = tensor.generate $0, $1 {\n^bb0(%_i: index, %_j: index):\n"
        f"%_e = arith.index_cast %_j : index to i32\ntensor.yield %_e : i32\n}} : {T}",
        lambda rows, columns: np.tile(np.arange(columns, dtype=np.int32), (rows, 1)),
        p.size(),
        p.size(),
    )


def take_last(x, rows, columns):
    need(rows <= x.shape[0] and columns <= x.shape[1])
    return x[x.shape[0] - rows :, :columns]


def slice_(p):
    return p.emit(
        f"%_n = tensor.dim $0, %c0 : {T}\n%_o = arith.subi %_n, $1 : index\n"
        f"%r = tensor.extract_slice $0[%_o, 0] [$1, $2] [1, 1] : {T} to {T}",
        take_last,
        p.tensor(),
        p.size(),
        p.size(),
    )


def insert(p):
    def compute(part, whole):
        take_last(whole, *part.shape)
        result = whole.copy()
        result[: part.shape[0], : part.shape[1]] = part
        return result

    part = p.tensor()
    return p.emit(
        f"%r = tensor.insert_slice $0 into $1[0, 0] [{p.dim(part, 0).name}, {p.dim(part, 1).name}]"
        f" [1, 1] : {T} into {T}",
        compute,
        part,
        p.tensor(),
    )


def pad_up(p):
    x, axis, goal = p.tensor(), p.random.randrange(2), p.random.randint(4, 8)
    rest = p.random.choice(
        [
            f"%_g = arith.constant {goal} : index\n%_p = arith.subi %_g, $1 : index",
            f"%_p = affine.apply affine_map<(d) -> ({goal} - d)>($1)",
        ]
    )
    return p.emit(
        f"{rest}\n%r = tensor.pad $0 low[0, 0] high[{['%_p, 0', '0, %_p'][axis]}] {{\n"
        f"^bb0(%_i: index, %_j: index):\ntensor.yield %seven : i32\n}} : {T} to {T}",
        lambda x, n: np.pad(x, [(0, (goal - n) * (i == axis)) for i in (0, 1)], constant_values=7),
        x,
        p.dim(x, axis),
    )


def concat(p):
    axis = p.random.randrange(2)
    text = f"%r = tensor.concat dim({axis}) $0, $1 : ({T}, {T}) -> {T}"
    return p.emit(text, lambda *parts: np.concatenate(parts, axis), p.tensor(), p.tensor())


def add(p):
    def compute(x, y):
        need(x.shape == y.shape)
        return x + y

    text = p.random.choice(
        [
            f"%r = linalg.add ins($0, $1 : {T}, {T}) outs($1 : {T}) -> {T}",
            f"%r = arith.addi $0, $1 : {T}",
        ]
    )
    return p.emit(text, compute, p.tensor(), p.tensor())


def tosa(p):
    if p.random.random() < 0.5:
        return p.emit(f"%r = tosa.add $0, $1 : ({T}, {T}) -> {T}", np.add, p.tensor(), p.tensor())
    return p.emit(f"%r = tosa.abs $0 : ({T}) -> {T}", np.abs, p.tensor())


def transpose(p):
    x = p.tensor()
    return p.emit(
        f"%_e = tensor.empty($2, $1) : {T}\n"
        f"%r = linalg.transpose ins($0 : {T}) outs(%_e : {T}) permutation = [1, 0]",
        lambda x, *_: x.T,
        x,
        p.dim(x, 0),
        p.dim(x, 1),
    )


def regroup(p):
    # MLIR 22 cannot run an expansion into two dynamic sizes.
    rows = p.random.randint(1, 2)
    wide = f"tensor<{rows}x?xi32>"
    expand = (
        f"%_w = tensor.expand_shape %_f [[0, 1]] output_shape [{rows}, %_m]"
        f" : tensor<?xi32> into {wide}\n%r = tensor.cast %_w : {wide} to {T}"
    )
    reshape = (
        "%_s = tensor.from_elements $1, %_m : tensor<2xindex>\n"
        f"%r = tensor.reshape %_f(%_s) : (tensor<?xi32>, tensor<2xindex>) -> {T}"
    )
    split, count = p.random.choice([(expand, p.constant(rows)), (reshape, p.size())])
    return p.emit(
        f"%_f = tensor.collapse_shape $0 [[0, 1]] : {T} into tensor<?xi32>\n"
        f"%_n = tensor.dim %_f, %c0 : tensor<?xi32>\n%_m = arith.divui %_n, $1 : index\n{split}",
        lambda x, rows: x.reshape(rows, -1),
        p.tensor(),
        count,
    )


def through_buffers(p):
    plain, view = "memref<?x?xi32>", "memref<?x?xi32, strided<[?, 1], offset: ?>>"
    return p.emit(
        f"%_b = bufferization.to_buffer $0 read_only : {T} to {plain}\n"
        f"%_n = memref.dim %_b, %c0 : {plain}\n%_o = arith.subi %_n, $1 : index\n"
        f"%_v = memref.subview %_b[%_o, 0] [$1, $2] [1, 1] : {plain} to {view}\n"
        f"%_m = memref.dim %_v, %c1 : {view}\n%_a = memref.alloc($1, %_m) : {plain}\n"
        f"memref.copy %_v, %_a : {view} to {plain}\n"
        f"%r = bufferization.to_tensor %_a restrict : {plain} to {T}",
        take_last,
        p.tensor(),
        p.size(),
        p.size(),
    )


def call(p):
    text = f"%r = func.call @double($0) : ({T}) -> {T}"
    return p.emit(text, lambda x: np.concatenate([x, x]), p.tensor())


def branch(p):
    doubled = f"%_d = tensor.concat dim(1) $2, $2 : ({T}, {T}) -> {T}"
    text = p.random.choice(
        [
            f"%r = scf.if %_c -> {T} {{\n{doubled}\nscf.yield %_d : {T}\n}} else {{\n"
            f"scf.yield $3 : {T}\n}}",
            f"cf.cond_br %_c, ^_then, ^_join($3 : {T})\n^_then:\n{doubled}\n"
            f"cf.br ^_join(%_d : {T})\n^_join(%r: {T}):",
        ]
    )
    return p.emit(
        f"%_c = arith.cmpi slt, $0, $1 : index\n{text}",
        lambda a, b, x, y: np.concatenate([x, x], 1) if a < b else y,
        p.size(),
        p.size(),
        p.tensor(),
        p.tensor(),
    )


def loop(p):
    step, compute = p.random.choice(
        [
            (f"arith.addi %_x, $0 : {T}", lambda x, n: x * (n + 1)),
            (
                f"tensor.concat dim(0) %_x, $0 : ({T}, {T}) -> {T}",
                lambda x, n: np.tile(x, (n + 1, 1)),
            ),
        ]
    )
    text = p.random.choice(
        [
            f"%r = scf.for %_i = %c0 to $1 step %c1 iter_args(%_x = $0) -> {T} {{\n"
            f"%_y = {step}\nscf.yield %_y : {T}\n}}",
            f"%_n, %r = scf.while (%_i = %c0, %_t = $0) : (index, {T}) -> (index, {T}) {{\n"
            f"%_c = arith.cmpi slt, %_i, $1 : index\nscf.condition(%_c) %_i, %_t : index, {T}\n"
            f"}} do {{\n^bb0(%_j: index, %_x: {T}):\n%_y = {step}\n"
            f"%_k = arith.addi %_j, %c1 : index\nscf.yield %_k, %_y : index, {T}\n}}",
        ]
    )
    return p.emit(text, compute, p.tensor(), p.size())


def shape_of(p):
    if p.random.random() < 0.3:
        text = "%r = shape.from_extents $0, %c1 : index, index"
        return p.emit(text, lambda size: (size, 1), p.size())
    return p.emit(f"%r = shape.shape_of $0 : {T} -> {SHAPE}", lambda x: x.shape, p.tensor())


def rotate(p):
    def compute(shape):
        need(abs(at) <= len(shape))
        return shape[at:] + shape[:at]

    at = p.random.randint(-2, 2)
    split = p.random.choice(
        [
            f'%_p:2 = "shape.split_at"($0, %_i) : ({SHAPE}, index) -> ({SHAPE}, {SHAPE})\n'
            f"%r = shape.concat %_p#1, %_p#0 : {SHAPE}, {SHAPE} -> {SHAPE}",
            "%_s = shape.index_to_size %_i\n"
            f"%r = func.call @rotate($0, %_s) : ({SHAPE}, {SIZE}) -> {SHAPE}",
        ]
    )
    return p.emit(f"%_i = arith.constant {at} : index\n{split}", compute, p.shape())


def combine(p):
    def pairwise(choose):
        return lambda a, b: tuple(choose(x, y) for x, y in zip(a, b, strict=True))

    op, compute = p.random.choice(
        [("concat", lambda a, b: a + b), ("max", pairwise(max)), ("min", pairwise(min))]
    )
    text = f"%r = shape.{op} $0, $1 : {SHAPE}, {SHAPE} -> {SHAPE}"
    return p.emit(text, compute, p.shape(), p.shape())


def broadcasts(a, b):
    return all(x == y or 1 in (x, y) for x, y in zip(a[::-1], b[::-1], strict=False))


def broadcast(p):
    a, b = p.shape(), p.shape()
    if p.random.random() < 0.5:
        p.check(f"%r = shape.cstr_broadcastable $0, $1 : {SHAPE}, {SHAPE}", broadcasts, a, b)
    text = p.random.choice(
        [
            f"%r = shape.broadcast $0, $1 : {SHAPE}, {SHAPE} -> {SHAPE}",
            f"%r = func.call @stretch($0, $1) : ({SHAPE}, {SHAPE}) -> {SHAPE}",
        ]
    )
    return p.emit(text, np.broadcast_shapes, a, b)


def constrain(p):
    text = f"%r = shape.cstr_eq $0, $1 : {SHAPE}, {SHAPE}"
    p.check(text, lambda a, b: a == b, p.shape(), p.shape())


def predicate(p):
    op, holds = p.random.choice([("is_broadcastable", broadcasts), ("shape_eq", tuple.__eq__)])
    return p.emit(
        f"%_c = shape.{op} $0, $1 : {SHAPE}, {SHAPE}\n%r = arith.select %_c, $2, %c1 : index",
        lambda a, b, size: size if holds(a, b) else 1,
        p.shape(),
        p.shape(),
        p.size(),
    )


def count_elements(p, shape):
    text = f"%_n = shape.num_elements $0 : {SHAPE} -> {SIZE}\n%r = shape.size_to_index %_n : {SIZE}"
    return p.emit(text, lambda shape: int(np.prod(shape)), shape)


def reduce(p):
    """The extents, weighted by their axes and divided by the first."""
    return p.emit(
        f"%_z = shape.const_size 1\n%_s = shape.reduce($0, %_z) : {SHAPE} -> {SIZE} {{\n"
        f"^bb0(%_i: index, %_e: {SIZE}, %_a: {SIZE}):\n"
        f"%_w = shape.mul %_i, %_e : index, {SIZE} -> {SIZE}\n"
        f"%_t = shape.add %_a, %_w : {SIZE}, {SIZE} -> {SIZE}\nshape.yield %_t : {SIZE}\n}}\n"
        f"%_f = shape.get_extent $0, %c0 : {SHAPE}, index -> {SIZE}\n"
        f"%_q = shape.div %_s, %_f : {SIZE}, {SIZE} -> {SIZE}\n"
        f"%r = shape.size_to_index %_q : {SIZE}",
        lambda shape: (1 + sum(axis * size for axis, size in enumerate(shape))) // shape[0],
        p.shape(),
    )


TENSOR_OPS = [
    *(arithmetic, assertion, claim, fill, generate, slice_, insert, pad_up, pad_up, concat),
    *(add, tosa, transpose, regroup, through_buffers, call, branch, loop),
]
SHAPE_OPS = [shape_of, rotate, combine, broadcast, constrain, predicate, reduce]
