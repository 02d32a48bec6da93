"""`refine` and `reify` on MLIR's own dialects, beside mlir-opt's passes, as whole processes."""

from collections.abc import Callable, Iterator
from pathlib import Path

from harness import BIN, MLIR_OPT, PROGRAM, Row, cached, process, race

PEER = "reify, resolve dims, canonicalize and cse"
PEER_PASSES = [
    "--reify-result-shapes",
    "--resolve-shaped-type-result-dims",
    "--canonicalize",
    "--cse",
]


def tosa_network(ops: int) -> Path:
    """Blocks of conv, tanh, add, reduce and sub, in which only the input has static sizes."""

    def make() -> str:
        t, weights, zero = "tensor<?x?x?x?xf32>", "tensor<8x3x3x8xf32>", "tensor<1xf32>"
        window = (
            "dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>"
        )
        lines, x, x_type = [], "%x", "tensor<1x32x32x8xf32>"
        head = f"func.func @main(%x: {x_type}, %w: {weights}, %b: tensor<8xf32>) -> {t} {{\n"
        head += f'  %z = "tosa.const"() <{{values = dense<0.0> : {zero}}}> : () -> {zero}\n'
        for i in range(ops // 5):
            lines += [
                f"%c{i} = tosa.conv2d {x}, %w, %b, %z, %z {{acc_type = f32, {window}}}"
                f" : ({x_type}, {weights}, tensor<8xf32>, {zero}, {zero}) -> {t}",
                f"%t{i} = tosa.tanh %c{i} : ({t}) -> {t}",
                f"%a{i} = tosa.add %t{i}, {x} : ({t}, {x_type}) -> {t}",
                f"%r{i} = tosa.reduce_max %a{i} {{axis = 3 : i32}} : ({t}) -> tensor<?x?x?x1xf32>",
                f"%s{i} = tosa.sub %a{i}, %r{i} : ({t}, tensor<?x?x?x1xf32>) -> {t}",
            ]
            x, x_type = f"%s{i}", t
        return head + "".join(f"  {line}\n" for line in lines) + f"  return {x} : {t}\n}}\n"

    return cached(f"tosa-{ops}.mlir", make)


def chain(name: str, t: str, steps: int, step: Callable[[int], list[str]]) -> Path:
    """A function in which step `i` makes `%x{i + 1}` of `%x{i}`."""

    def make() -> str:
        lines = ["%c0 = arith.constant 0 : index", "%zero = arith.constant 0.0 : f32"]
        lines += [line for i in range(steps) for line in step(i)]
        body = "".join(f"  {line}\n" for line in [*lines, f"return %x{steps} : {t}"])
        return f"func.func @main(%x0: {t}, %n: index) -> {t} {{\n{body}}}\n"

    return cached(f"{name}-{steps}.mlir", make)


def slices_and_pads(steps: int) -> Path:
    """Each step asks the batch of the last, slices `n` rows, and pads them by `256 - n`.

    Both tools leave one `tensor.dim`, of the argument, and give each padding 256 rows.
    """
    t = "tensor<?x?x64xf32>"

    def step(i: int) -> list[str]:
        return [
            f"%b{i} = tensor.dim %x{i}, %c0 : {t}",
            f"%s{i} = tensor.extract_slice %x{i}[0, 0, 0] [%b{i}, %n, 64] [1, 1, 1] : {t} to {t}",
            f"%p{i} = affine.apply affine_map<()[s0] -> (256 - s0)>()[%n]",
            f"%x{i + 1} = tensor.pad %s{i} low[0, 0, 0] high[0, %p{i}, 0] {{",
            "^bb0(%i: index, %j: index, %k: index):",
            "  tensor.yield %zero : f32",
            f"}} : {t} to {t}",
        ]

    return chain("refilled", t, steps, step)


def growing_slices(steps: int) -> Path:
    """Each step asks the length of the last, cuts one row off, and pads two on.

    No two steps get the same answer, and mlir-opt is linear on such a chain.
    """
    t = "tensor<?x64xf32>"

    def step(i: int) -> list[str]:
        return [
            f"%d{i} = tensor.dim %x{i}, %c0 : {t}",
            f"%n{i} = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%d{i}]",
            f"%s{i} = tensor.extract_slice %x{i}[1, 0] [%n{i}, 64] [1, 1] : {t} to {t}",
            f"%x{i + 1} = tensor.pad %s{i} low[0, 0] high[2, 0] {{",
            "^bb0(%i: index, %j: index):",
            "  tensor.yield %zero : f32",
            f"}} : {t} to {t}",
        ]

    return chain("growing", t, steps, step)


def rows() -> Iterator[Row]:
    for ops, goal in (200, 1 / 6), (100_000, 1 / 1.5):
        path = tosa_network(ops)
        ours, theirs = race(
            process([PROGRAM, "refine", path]),
            process([MLIR_OPT, "--tosa-infer-shapes", path]),
            least_rounds=7,
        )
        yield Row(f"`refine`, {ops:,} TOSA ops", ours, "`--tosa-infer-shapes`", theirs, goal)

    short, long = slices_and_pads(6_000), slices_and_pads(60_000)
    ours, ours_long = race(*(process([PROGRAM, "reify", path]) for path in (short, long)))
    (theirs,) = race(process([MLIR_OPT, *PEER_PASSES, short]), seconds=0, least_rounds=1)
    work = "`reify`, 6,000 slice-and-pad steps"
    yield Row(work, ours, PEER, theirs, goal=1 / 30)
    yield Row("`reify`, 60,000 steps", ours_long, "6,000 steps", ours, goal=12)
    read, read_long = race(
        *(process([BIN / "bench-read", path, "print"]) for path in (short, long))
    )
    yield Row("only reading and printing the 60,000 steps", read_long, "6,000 steps", read)

    path = growing_slices(6_000)
    ours, theirs = race(process([PROGRAM, "reify", path]), process([MLIR_OPT, *PEER_PASSES, path]))
    yield Row("`reify`, 6,000 steps that each add a row", ours, PEER, theirs)
