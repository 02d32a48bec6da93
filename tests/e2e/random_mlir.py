"""Seeded random programs in MLIR's own dialects, over matrices with dynamic sizes.

A program takes matrices of a x b and c x d, and an integer k, and returns all that it makes.
"""

import random
from contextlib import contextmanager

M = "tensor<?x?xf32>"
V = "tensor<?xf32>"
B = "memref<?x?xf32>"
ARGUMENTS = f"%x: {M}, %y: {M}, %k: index"

SAFE = ["addi", "subi", "subi", "muli", "minsi", "maxsi", "minui", "maxui"]
DIVISIONS = ["divsi", "remsi", "floordivsi", "ceildivsi"]
PREDICATES = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
MAPS = ["s0 floordiv 2 + s1", "(s0 - s1) ceildiv 3", "(s0 - 2 * s1) mod 4", "s0 * 2 - s1 + 1"]


class Program:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.count, self.depth = [], 0, 0
        self.matrices, self.integers = ["%x", "%y"], ["%k"]
        self.results = []
        self.zero = self.op("arith.constant 0.0 : f32")
        for _ in range(self.random.randint(2, 4)):
            self.results.append(self.step())
        # One integer is seen as it is, whatever its sign.
        shown = self.arith("maxsi", self.arith("addi", self.integer(), 30), 0)
        self.results.append(self.op(f"tensor.empty({shown}, {self.constant(1)}) : {M}"))

    def text(self, name, guarded=False):
        """With `guarded`, it also stops at undefined behaviour that MLIR has no check for."""
        types = ", ".join([M] * len(self.results))
        body = "\n".join(line for line in self.lines if guarded or "cf.assert" not in line)
        ending = f"return {', '.join(self.results)} : {types}"
        return f"func.func @{name}({ARGUMENTS}) -> ({types}) {{\n{body}\n{ending}\n}}\n"

    # Building blocks

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def op(self, text):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        return name

    def constant(self, value):
        return value if isinstance(value, str) else self.op(f"arith.constant {value} : index")

    def arith(self, kind, lhs, rhs):
        return self.op(f"arith.{kind} {self.constant(lhs)}, {self.constant(rhs)} : index")

    def compare(self, predicate, lhs, rhs):
        return self.op(
            f"arith.cmpi {predicate}, {self.constant(lhs)}, {self.constant(rhs)} : index"
        )

    def guard(self, predicate, lhs, rhs):
        self.lines.append(f'cf.assert {self.compare(predicate, lhs, rhs)}, "undefined"')
        return lhs

    def dim(self, matrix, axis):
        return self.op(f"tensor.dim {matrix}, {self.constant(axis)} : {M}")

    def dims(self, matrix):
        return self.dim(matrix, 0), self.dim(matrix, 1)

    def matrix(self):
        return self.random.choice(self.matrices + self.matrices[-1:])

    def filled(self, rows, columns):
        sizes = ", ".join(self.guard("sge", size, 0) for size in (rows, columns))
        empty = self.op(f"tensor.empty({sizes}) : {M}")
        return self.op(f"linalg.fill ins({self.zero} : f32) outs({empty} : {M}) -> {M}")

    @contextmanager
    def region(self, opening, closing="}", matrices=(), integers=()):
        self.lines.append(opening)
        outer = self.matrices, self.integers
        self.matrices, self.integers = [*outer[0], *matrices], [*outer[1], *integers]
        self.depth += 1
        yield
        self.depth -= 1
        self.matrices, self.integers = outer
        self.lines.append(closing)

    # Integers

    def leaf(self):
        kind = self.random.random()
        if kind < 0.5:
            return self.dim(self.matrix(), self.random.randrange(2))
        if kind < 0.7:
            return self.random.choice(self.integers)
        return self.constant(self.random.randint(0, 3))

    def integer(self, depth=2):
        pick = self.random.choice
        if depth == 0 or self.random.random() < 0.3:
            return self.leaf()
        lhs, rhs = self.integer(depth - 1), self.leaf()
        kind = self.random.randrange(9)
        if kind == 0:
            divisor = self.guard("ne", pick([rhs, self.constant(pick([2, 3, -2]))]), 0)
            return self.arith(pick(DIVISIONS), lhs, divisor)
        if kind == 1:
            natural = self.arith("maxsi", lhs, 0)
            return self.arith(pick(["divui", "remui", "ceildivui", "shrui"]), natural, pick([1, 3]))
        if kind == 2:
            return self.op(f"arith.select {self.condition()}, {lhs}, {rhs} : index")
        if kind == 3:
            first, second = self.random.sample(MAPS, 2)
            op, results = pick(
                [("apply", first), *((o, f"{first}, {second}") for o in ("min", "max"))]
            )
            return self.op(f"affine.{op} affine_map<()[s0, s1] -> ({results})>()[{lhs}, {rhs}]")
        if kind == 4:
            return self.op(f"index.{pick(['add', 'sub', 'mins', 'maxs'])} {lhs}, {rhs}")
        if kind == 5:
            return self.arith(pick(["andi", "ori", "xori", "shli", "shrsi"]), lhs, pick([1, 3]))
        if kind == 6:
            flag = self.op(f"arith.{pick(['extui', 'extsi'])} {self.condition()} : i1 to i32")
            return self.arith("addi", lhs, self.op(f"arith.index_cast {flag} : i32 to index"))
        return self.arith(pick(SAFE), lhs, rhs)

    def condition(self):
        return self.compare(self.random.choice(PREDICATES), self.leaf(), self.leaf())

    # Matrices

    def step(self):
        steps = [self.fill, self.slice, self.insert, self.pad, self.concat, self.regroup]
        steps += [self.matmul, self.add, self.convolve, self.cast, self.choose, self.broadcast]
        steps += [self.lookup, self.view]
        if self.depth < 2:
            steps += [self.branch] * 2
        if self.depth == 0:
            steps += [self.count_up] * 3 + [self.repeat]
        made = self.random.choice(steps)(self.matrix())
        self.matrices.append(made)
        return made

    def fill(self, _):
        return self.filled(self.integer(), self.integer(1))

    def window(self, size):
        """An offset, size and stride that often fit."""
        offset = self.random.choice([self.constant(0), self.constant(1), self.leaf()])
        stride = self.constant(self.random.choice([1, 1, 2]))
        rest = self.arith("divsi", self.arith("subi", size, offset), stride)
        return offset, self.guard("sge", self.random.choice([rest, self.integer(1)]), 0), stride

    def slice(self, x):
        rows, columns = self.dims(x)
        offset, size, stride = self.window(rows)
        where = f"[{offset}, 0] [{size}, {columns}] [{stride}, 1]"
        return self.op(f"tensor.extract_slice {x}{where} : {M} to {M}")

    def view(self, x):
        rows, columns = self.dims(x)
        offset, size, stride = self.window(columns)
        buffer = self.op(f"memref.alloc({rows}, {columns}) : {B}")
        strided = "memref<?x?xf32, strided<[?, ?], offset: ?>>"
        where = f"[0, {offset}] [{rows}, {size}] [1, {stride}]"
        part = self.op(f"memref.subview {buffer}{where} : {B} to {strided}")
        return self.op(f"bufferization.to_tensor {part} restrict : {strided} to {M}")

    def insert(self, x):
        part = self.matrix()
        where = f"[{self.leaf()}, 0] [{', '.join(self.dims(part))}] [1, 1]"
        return self.op(f"tensor.insert_slice {part} into {x}{where} : {M} into {M}")

    def pad(self, x):
        low, high = (self.guard("sge", self.integer(1), 0) for _ in range(2))
        body = f"^bb0({self.name()}: index, {self.name()}: index): tensor.yield {self.zero} : f32"
        return self.op(f"tensor.pad {x} low[{low}, 0] high[0, {high}] {{ {body} }} : {M} to {M}")

    def concat(self, x):
        y, axis = self.random.choice([x, self.matrix()]), self.random.randrange(2)
        self.guard("eq", self.dim(x, 1 - axis), self.dim(y, 1 - axis))
        return self.op(f"tensor.concat dim({axis}) {x}, {y} : ({M}, {M}) -> {M}")

    def regroup(self, x):
        count = self.arith("muli", *self.dims(x))
        columns = self.guard("sgt", self.leaf(), 0)
        rows = self.arith("divsi", count, columns)
        self.guard("eq", self.arith("muli", rows, columns), count)
        # The sizes that MLIR's folders give an expansion are not to be trusted.
        copy = self.filled(*self.dims(x))
        flat = self.op(f"tensor.collapse_shape {copy} [[0, 1]] : {M} into {V}")
        shape = self.op(f"tensor.from_elements {rows}, {columns} : tensor<2xindex>")
        return self.op(f"tensor.reshape {flat}({shape}) : ({V}, tensor<2xindex>) -> {M}")

    def matmul(self, x):
        y = self.matrix()
        out = self.filled(self.dim(x, 0), self.dim(y, 1))
        return self.op(f"linalg.matmul ins({x}, {y} : {M}, {M}) outs({out} : {M}) -> {M}")

    def add(self, x):
        out = self.filled(*self.dims(x))
        return self.op(f"linalg.add ins({x}, {self.matrix()} : {M}, {M}) outs({out} : {M}) -> {M}")

    def convolve(self, x):
        kernel = self.filled(self.constant(self.random.randint(1, 2)), self.constant(1))
        rows = self.arith("subi", self.dim(x, 0), self.random.randint(0, 2))
        out = self.filled(rows, self.random.choice([self.dim(x, 1), self.leaf()]))
        return self.op(f"linalg.conv_2d ins({x}, {kernel} : {M}, {M}) outs({out} : {M}) -> {M}")

    def cast(self, x):
        size = self.random.randint(1, 3)
        self.guard("eq", self.dim(x, 1), size)
        fixed = self.op(f"tensor.cast {x} : {M} to tensor<?x{size}xf32>")
        return self.op(f"tensor.cast {fixed} : tensor<?x{size}xf32> to {M}")

    def choose(self, x):
        return self.op(f"arith.select {self.condition()}, {x}, {self.matrix()} : {M}")

    def broadcast(self, x):
        vector = "tensor<2xindex>"
        shapes = [self.op(f"shape.shape_of {m} : {M} -> {vector}") for m in (x, self.matrix())]
        operands = f"{', '.join(shapes)} : {vector}, {vector}"
        self.op(f"shape.cstr_broadcastable {operands}")
        both = self.op(f"shape.broadcast {operands} -> tensor<?xindex>")
        read = f"shape.get_extent {both}, {{}} : tensor<?xindex>, index -> index"
        return self.filled(*(self.op(read.format(self.constant(axis))) for axis in (0, 1)))

    def lookup(self, x):
        sizes = ", ".join(self.guard("sge", self.leaf(), 0) for _ in range(2))
        made, row, column = self.name(), self.name(), self.name()
        opening = f"{made} = tensor.generate {sizes} {{ ^bb0({row}: index, {column}: index):"
        with self.region(opening, f"}} : {M}"):
            shifted = self.arith(self.random.choice(["addi", "subi"]), row, self.leaf())
            element = self.op(f"tensor.extract {x}[{shifted}, {column}] : {M}")
            self.lines.append(f"tensor.yield {element} : f32")
        return made

    def branch(self, x):
        made = self.name()
        with self.region(f"{made} = scf.if {self.condition()} -> {M} {{"):
            self.lines.append(f"scf.yield {self.step()} : {M}")
        with self.region("else {"):
            self.lines.append(f"scf.yield {self.random.choice([self.step, lambda: x])()} : {M}")
        return made

    def count_up(self, x):
        made, counter, carried = self.name(), self.name(), self.name()
        lower, step = (
            self.constant(self.random.randint(0, 1)),
            self.constant(self.random.randint(1, 2)),
        )
        bounds = (
            f"{counter} = {lower} to {self.random.choice(['%k', self.dim('%y', 0)])} step {step}"
        )
        opening = f"{made} = scf.for {bounds} iter_args({carried} = {x}) -> {M} {{"
        with self.region(opening, matrices=[carried], integers=[counter]):
            change = self.random.choice(
                [self.pad, self.slice, self.insert, self.fill, self.add, self.grow]
            )
            self.lines.append(f"scf.yield {change(carried)} : {M}")
        return made

    def grow(self, x):
        """In a loop: by the counter, or by what is left of the loop's range."""
        rows, columns = self.dims(x)
        counter, end = self.integers[-1], self.random.choice(["%k", self.dim("%y", 0)])
        tile = self.arith("minsi", self.arith("subi", end, counter), self.random.randint(1, 2))
        return self.filled(self.arith("addi", rows, self.random.choice([counter, tile])), columns)

    def repeat(self, x):
        """Grows a matrix until it is long enough."""
        made, before, after, limit = self.name(), self.name(), self.name(), self.leaf()
        with self.region(f"{made} = scf.while ({before} = {x}) : ({M}) -> {M} {{"):
            short = self.compare(self.random.choice(["slt", "sle"]), self.dim(before, 0), limit)
            self.lines.append(f"scf.condition({short}) {before} : {M}")
        with self.region(f"do {{ ^bb0({after}: {M}):"):
            rows, columns = self.dims(after)
            longer = self.filled(self.arith("addi", rows, self.random.randint(1, 3)), columns)
            self.lines.append(f"scf.yield {longer} : {M}")
        return made
