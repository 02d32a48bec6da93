"""Programs that are large in one way each, as functions of a count."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

V = "tensor<?xf32>"
I32, I1, F32 = "tensor<i32>", "tensor<i1>", "tensor<f32>"
LIST = "tensor<1xi32>"

Generator = TypeVar("Generator", bound=Callable[[int], str])

PROGRAMS: dict[str, tuple[Callable[[int], str], int]] = {}
"""By description: the generator, and the count that is measured beside a tenth of it."""


def program(what: str, count: int) -> Callable[[Generator], Generator]:
    def register(make: Generator) -> Generator:
        PROGRAMS[what] = make, count
        return make

    return register


def function(
    body: Iterable[str],
    returned: Sequence[str],
    arguments: Sequence[str] = (V,),
    result: str = V,
    name: str = "@main",
) -> str:
    """The arguments are %a0, %a1 and so on. All results have one type."""
    head = ", ".join(f"%a{i}: {type}" for i, type in enumerate(arguments))
    types = ", ".join([result] * len(returned))
    lines = [*body, f"return {', '.join(returned)} : {types}"]
    return f"func.func {name}({head}) -> ({types}) {{\n  " + "\n  ".join(lines) + "\n}\n"


def chain(
    count: int,
    step: Callable[[int, str], str],
    arguments: Sequence[str] = (V,),
    constants: Sequence[str] = (),
) -> str:
    """`step(i, x)` makes %x{i} from the value `x`, which starts as the first argument."""
    steps = (step(i, f"%x{i - 1}" if i else "%a0") for i in range(count))
    return function([*constants, *steps], [f"%x{count - 1}"], arguments, arguments[0])


def integer(name: str, value: int, type: str = I32) -> str:
    return f"{name} = stablehlo.constant dense<{value}> : {type}"


def size(name: str, x: str) -> str:
    return f"{name} = stablehlo.get_dimension_size {x}, dim = 0 : ({V}) -> {I32}"


def call(name: str, callee: str, x: str) -> str:
    return f"{name} = func.call {callee}({x}) : ({V}) -> {V}"


def pad(name: str, x: str, high: int = 1) -> str:
    widths = f"low = [0], high = [{high}], interior = [0]"
    return f"{name} = stablehlo.pad {x}, %zero, {widths} : ({V}, {F32}) -> {V}"


def concatenate(name: str, parts: Sequence[str]) -> str:
    types = ", ".join([V] * len(parts))
    return f"{name} = stablehlo.concatenate {', '.join(parts)}, dim = 0 : ({types}) -> {V}"


def require(i: int, lhs: str, relation: str, rhs: str) -> str:
    return f"""%ok{i} = stablehlo.compare {relation}, {lhs}, {rhs} : ({I32}, {I32}) -> {I1}
  stablehlo.custom_call @shape_assertion(%ok{i})
    {{error_message = "no", has_side_effect = true}} : ({I1}) -> ()"""


def names(prefix: str, count: int) -> list[str]:
    return [f"%{prefix}{i}" for i in range(count)]


ZERO = f"%zero = stablehlo.constant dense<0.0> : {F32}"
INDEXES = [f"%c{i} = arith.constant {i} : index" for i in range(3)]
INDEXES.append("%zero = arith.constant 0.0 : f32")

# Functions


@program("functions", 10_000)
def functions(count: int) -> str:
    callees = (
        function([ZERO, pad("%y", "%a0")], ["%y"], name=f"private @f{i}") for i in range(count)
    )
    return chain(count, lambda i, x: call(f"%x{i}", f"@f{i}", x)) + "".join(callees)


@program("public functions that share a callee", 10_000)
def entries(count: int) -> str:
    text = function([f"%y = stablehlo.tanh %a0 : {V}"], ["%y"], name="private @shared")
    for name in ["@main", *(f"@f{i}" for i in range(count))]:
        text += function([call("%y", "@shared", "%a0")], ["%y"], name=name)
    return text


@program("calls, each inside the last", 10_000)
def deep_calls(count: int, visibility: str = "private") -> str:
    text = function([], ["%a0"], name=f"private @f{count}")
    for i in reversed(range(count)):
        body = [ZERO, pad("%y", "%a0"), call("%z", f"@f{i + 1}", "%y")]
        text += function(body, ["%z"], name=f"{visibility} @f{i}" if i else "@main")
    return text


@program("public functions, each calling the last", 10_000)
def deep_entries(count: int) -> str:
    return deep_calls(count, "public")


@program("calls in a tree that doubles", 10_000)
def call_tree(count: int) -> str:
    """Each leaf meets another size, and has a condition on it."""
    leaf = [ZERO, size("%n", "%a0"), integer("%k", 100_000), require(0, "%n", "NE", "%k")]
    text = function([*leaf, pad("%y", "%a0")], ["%y"], name="private @f1")
    needed, done = [count], {1}
    while needed:
        if (leaves := needed.pop()) not in done:
            done.add(leaves)
            left, right = leaves // 2, leaves - leaves // 2
            needed += left, right
            body = [call("%y", f"@f{left}", "%a0"), call("%z", f"@f{right}", "%y")]
            text += function(body, ["%z"], name=f"private @f{leaves}")
    return text + function([call("%y", f"@f{count}", "%a0")], ["%y"])


# Symbols and conditions


@program("arguments and results, each with its own size", 5_000)
def symbols(count: int) -> str:
    body = [ZERO, *(pad(f"%x{i}", f"%a{i}") for i in range(count))]
    return function(body, names("x", count), [V] * count)


@program("sizes that must be equal", 5_000)
def equal_sizes(count: int) -> str:
    """From the last argument to the first, so that each fact outdates the one before."""
    return chain(
        count, lambda i, x: f"%x{i} = stablehlo.add {x}, %a{count - 1 - i} : {V}", [V] * count
    )


@program("operands of one concatenation", 10_000)
def wide_concatenation(count: int) -> str:
    return function([concatenate("%y", names("a", count))], ["%y"], [V] * count)


@program("concatenations, each adding a size", 5_000)
def long_concatenation(count: int) -> str:
    return chain(count, lambda i, x: concatenate(f"%x{i}", [x, f"%a{i}"]), [V] * count)


@program("conditions that order the sizes", 10_000)
def ordered_sizes(count: int) -> str:
    body = [size(f"%n{i}", f"%a{i}") for i in range(count)]
    body += [require(i, f"%n{i - 1}", "LE", f"%n{i}") for i in range(1, count)]
    return function(body, ["%a0"], [V] * count)


@program("conditions on one size", 10_000)
def excluded_sizes(count: int) -> str:
    body = [size("%n", "%a0")]
    for i in range(count):
        body += [integer(f"%k{i}", 3 * i + 5), require(i, "%n", "NE", f"%k{i}")]
    return function(body, ["%a0"])


@program("conditions on a growing sum", 2_000)
def bounded_sums(count: int) -> str:
    def step(i: int, x: str) -> str:
        lines = [concatenate(f"%x{i}", [x, f"%a{i}"]), size(f"%n{i}", f"%x{i}")]
        lines += [integer(f"%k{i}", 100 * (i + 1)), require(i, f"%n{i}", "LE", f"%k{i}")]
        return "\n  ".join(lines)

    return chain(count, step, [V] * count)


@program("ops without a rule", 10_000)
def unknown_ops(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""%y{i} = stablehlo.custom_call @unknown({x}) : ({V}) -> {V}
  %x{i} = stablehlo.add %y{i}, %a0 : {V}"""

    return chain(count, step)


@program("sizes that depend on data", 5_000)
def data_sizes(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""%k{i} = stablehlo.slice %a1 [{i}:{i + 1}] : (tensor<{count}xi32>) -> {LIST}
  %y{i} = stablehlo.dynamic_iota %k{i}, dim = 0 : ({LIST}) -> {V}
  {concatenate(f"%x{i}", [x, f"%y{i}"])}"""

    return chain(count, step, [V, f"tensor<{count}xi32>"])


# Long formulas


@program("strided convolutions", 1_000)
def convolutions(count: int, padding: int = 1) -> str:
    image, kernel = "tensor<?x?x?x4xf32>", "tensor<3x3x4x4xf32>"
    both = f"[{padding}, {padding}]"
    return chain(
        count,
        lambda i, x: (
            f"""%x{i} = stablehlo.convolution({x}, %a1)
    dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
    window = {{stride = [2, {2 + i % 2}], pad = [{both}, {both}]}}
    {{batch_group_count = 1 : i64, feature_group_count = 1 : i64}}
    : ({image}, {kernel}) -> {image}"""
        ),
        [image, kernel],
    )


@program("strided convolutions without padding", 1_000)
def valid_convolutions(count: int) -> str:
    return convolutions(count, padding=0)


@program("slices clamped by min and max", 300)
def clamps(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""%n{i} = tensor.dim {x}, %c0 : {V}
  %m{i} = tensor.dim %a{1 + i % 3}, %c0 : {V}
  %less{i} = arith.subi %n{i}, %c1 : index
  %low{i} = arith.maxsi %less{i}, %c0 : index
  %k{i} = arith.minsi %low{i}, %m{i} : index
  %s{i} = tensor.extract_slice {x}[0] [%k{i}] [1] : {V} to {V}
  %x{i} = tensor.concat dim(0) %s{i}, %a{1 + (i + 1) % 3} : ({V}, {V}) -> {V}"""

    return chain(count, step, [V] * 4, INDEXES)


@program("queries of a growing sum", 5_000)
def queries(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""%y{i} = tensor.concat dim(0) {x}, %a{i} : ({V}, {V}) -> {V}
  %n{i} = tensor.dim %y{i}, %c0 : {V}
  %x{i} = tensor.splat %zero[%n{i}] : {V}"""

    return chain(count, step, [V] * count, INDEXES)


@program("TOSA broadcasts, each with a new size", 2_000)
def broadcasts(count: int) -> str:
    return chain(
        count, lambda i, x: f"%x{i} = tosa.add {x}, %a{i} : ({V}, {V}) -> {V}", [V] * count
    )


@program("broadcasts in the shape dialect", 2_000)
def shape_broadcasts(count: int) -> str:
    s = "tensor<1xindex>"

    def step(i: int, x: str) -> str:
        return f"""%l{i} = shape.shape_of {x} : {V} -> {s}
  %r{i} = shape.shape_of %a{i % 4} : {V} -> {s}
  %w{i} = shape.cstr_broadcastable %l{i}, %r{i} : {s}, {s}
  %x{i} = shape.assuming %w{i} -> {V} {{
    %s = shape.broadcast %l{i}, %r{i} : {s}, {s} -> {s}
    %y = stablehlo.dynamic_broadcast_in_dim {x}, %s, dims = [0] : ({V}, {s}) -> {V}
    shape.assuming_yield %y : {V}
  }}"""

    return chain(count, step, [V] * 4)


# Control flow


@program("conditionals on a size", 2_000)
def conditionals(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""{size(f"%n{i}", x)}
  {integer(f"%k{i}", 7 * i % 100)}
  %p{i} = stablehlo.compare LT, %n{i}, %k{i} : ({I32}, {I32}) -> {I1}
  %x{i} = "stablehlo.if"(%p{i}) ({{
    {pad("%y", x)}
    stablehlo.return %y : {V}
  }}, {{
    stablehlo.return {x} : {V}
  }}) : ({I1}) -> {V}"""

    return chain(count, step, constants=[ZERO])


@program("conditionals with an arm that no size suits", 2_000)
def illegal_arms(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""{integer(f"%k{i}", 3 * i + 5)}
  %p{i} = stablehlo.compare EQ, %n, %k{i} : ({I32}, {I32}) -> {I1}
  %x{i} = "stablehlo.if"(%p{i}) ({{
    {pad("%y", x)}
    %z = stablehlo.add {x}, %y : {V}
    stablehlo.return %z : {V}
  }}, {{
    stablehlo.return {x} : {V}
  }}) : ({I1}) -> {V}"""

    return chain(count, step, constants=[ZERO, size("%n", "%a0")])


@program("arms of one case", 2_000)
def arms(count: int) -> str:
    regions = ", ".join(
        f"{{\n    {pad('%y', '%a0', i)}\n    stablehlo.return %y : {V}\n  }}" for i in range(count)
    )
    case = f'%x = "stablehlo.case"(%n) ({regions}) : ({I32}) -> {V}'
    return function([ZERO, size("%n", "%a1"), case], ["%x"], [V, V])


@program("diamonds of blocks", 2_000)
def diamonds(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""%k{i} = arith.constant {i} : index
  %p{i} = arith.cmpi slt, %n, %k{i} : index
  cf.cond_br %p{i}, ^side{i}, ^join{i}({x} : {V})
^side{i}:
  %y{i} = math.tanh {x} : {V}
  cf.br ^join{i}(%y{i} : {V})
^join{i}(%x{i}: {V}):"""

    return chain(count, step, constants=[*INDEXES, f"%n = tensor.dim %a0, %c0 : {V}"])


@program("cycles of blocks", 500)
def cycles(count: int) -> str:
    def step(i: int, x: str) -> str:
        return f"""cf.br ^head{i}(%c0, {x} : index, {V})
^head{i}(%i{i}: index, %x{i}: {V}):
  %p{i} = arith.cmpi slt, %i{i}, %n : index
  %j{i} = arith.addi %i{i}, %c1 : index
  %y{i} = math.tanh %x{i} : {V}
  cf.cond_br %p{i}, ^head{i}(%j{i}, %y{i} : index, {V}), ^exit{i}
^exit{i}:"""

    return chain(count, step, constants=[*INDEXES, f"%n = tensor.dim %a0, %c0 : {V}"])


def loop(name: str, x: str, inner: str, inside: Callable[[str, str], str]) -> str:
    """Runs %n times. `inside(inner, x)` makes the next value, named `inner`."""
    return f"""{name}_count, {name} = stablehlo.while({name}_i = %start, {name}_x = {x})
    : {I32}, {V}
  cond {{
    {name}_p = stablehlo.compare LT, {name}_i, %n : ({I32}, {I32}) -> {I1}
    stablehlo.return {name}_p : {I1}
  }} do {{
    {name}_j = stablehlo.add {name}_i, %one : {I32}
    {inside(inner, f"{name}_x")}
    stablehlo.return {name}_j, {inner} : {I32}, {V}
  }}"""


COUNTING = [ZERO, integer("%start", 0), integer("%one", 1), size("%n", "%a1")]


def nest(name: str, x: str, depth: int, innermost: Callable[[str, str], str]) -> str:
    if depth == 0:
        return innermost(name, x)
    return loop(name, x, f"%level{depth}", lambda z, y: nest(z, y, depth - 1, innermost))


def nested_loops(depth: int, innermost: Callable[[str, str], str] = pad) -> str:
    return function([*COUNTING, nest("%y", "%a0", depth, innermost)], ["%y"], [V, V])


@program("loops, each inside the last", 200)
def deep_loops(count: int) -> str:
    return nested_loops(count, lambda y, x: f"{y} = stablehlo.tanh {x} : {V}")


@program("nests of three loops that grow a tensor", 500)
def growing_loops(count: int) -> str:
    return chain(count, lambda i, x: nest(f"%x{i}", x, 3, pad), [V, V], COUNTING)


@program("values carried by one loop", 2_000)
def carried_values(count: int) -> str:
    types = ", ".join([V] * count)
    carried = ", ".join(f"%x{i} = %a{i}" for i in range(count))
    grown = "\n    ".join(
        f"%y{i} = tensor.concat dim(0) %x{i}, %a0 : ({V}, {V}) -> {V}" for i in range(count)
    )
    text = f"""%r:{count} = scf.for %i = %c0 to %n step %c1 iter_args({carried}) -> ({types}) {{
    {grown}
    scf.yield {", ".join(names("y", count))} : {types}
  }}"""
    body = [*INDEXES, f"%n = tensor.dim %a0, %c0 : {V}", text]
    return function(body, names("r#", count), [V] * count)


# Weights

LAYER = "tensor<1000x1000xf32>"
LAYER_MB = 4


def dense_layers(values: Iterable[str]) -> str:
    """In generic form, so that `mlir-opt` can read it too."""
    batch, x, body = "tensor<?x1000xf32>", "%a0", []
    for i, value in enumerate(values):
        body.append(f'%w{i} = "stablehlo.constant"() {{value = {value} : {LAYER}}} : () -> {LAYER}')
        body.append(f'%x{i} = "stablehlo.dot"({x}, %w{i}) : ({batch}, {LAYER}) -> {batch}')
        x = f"%x{i}"
    return function(body, [x], [batch], batch)


def random_layers(megabytes: int) -> list[str]:
    return [Random(i).randbytes(LAYER_MB * 10**6).hex() for i in range(megabytes // LAYER_MB)]


def hex_weights(megabytes: int) -> str:
    return dense_layers(f'dense<"0x{layer}">' for layer in random_layers(megabytes))


def resource_weights(megabytes: int) -> str:
    blobs = [f'w{i}: "0x04000000{layer}"' for i, layer in enumerate(random_layers(megabytes))]
    text = dense_layers(f"dense_resource<w{i}>" for i in range(len(blobs)))
    return text + "{-# dialect_resources: {builtin: {\n" + ",\n".join(blobs) + "\n}} #-}\n"


WEIGHTS = {"`dense`": hex_weights, "`dense_resource`": resource_weights}
