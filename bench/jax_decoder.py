"""`infer` and `refine` on a JAX decoder of about 25,000 ops, and of ten times that."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from harness import BIN, PROGRAM, ROOT, SCRATCH, Row, cached, process, race
from jax.extend.mlir import refine_polymorphic_shapes
from jax.interpreters import mlir
from jaxlib.mlir import ir

sys.path.append(str(ROOT / "examples/demo"))
import decoder as decoder

LAYERS = 80
SIZES = {"b": 2, "s": 5, "past": 9}


def export(layers: int, locations: bool = False) -> Path:
    def make() -> str:
        text: str = decoder.export(decoder.make_weights(layers)).mlir_module()
        if locations:
            return text
        with mlir.make_ir_context():
            return str(ir.Module.parse(text))

    return cached(f"decoder{layers}{'-loc' * locations}.mlir", make)


def repeat(path: Path, times: int) -> Path:
    """The export with its layers many times over, which JAX would take minutes to write."""

    def make() -> str:
        text = path.read_text()
        name = "@_wrapped_jax_export_main"
        start = text.index(f"  func.func private {name}")
        function = text[start : text.index("\n  }\n", start) + 5]
        call = next(line for line in text.splitlines(keepends=True) if f"call {name}" in line)
        calls = (
            call.replace("%", f"%copy{i}_", 1).replace(name, f"@copy{i}") for i in range(1, times)
        )
        copies = (function.replace(name, f"@copy{i}") for i in range(1, times))
        return text[:start].replace(call, "".join(calls) + call) + "".join(copies) + text[start:]

    return cached(f"{path.stem}x{times}.mlir", make)


def describe(path: Path) -> str:
    ops = len(re.findall(r'^ +(%\S+ = )?"?(stablehlo\.|call |return)', path.read_text(), re.M))
    return f"{round(ops, -3):,} ops"


def with_static_arguments(path: Path) -> str:
    """jaxlib takes the sizes from the entry's signature, so it is given a static one."""
    text = path.read_text()
    start = text.index("func.func public @main")
    arrow = text.index(" -> ", start)
    b, s, past = SIZES.values()
    head = text[start:arrow].replace("?x?xi32", f"{b}x{s}xi32")
    head = re.sub(r"\?x(\d+)x\?x", rf"{b}x\g<1>x{past}x", head)
    results = text[arrow + 4 : text.index(" {\n", arrow)]
    plain_results = "(" + ", ".join(re.findall(r"tensor<[^>]*>", results)) + ")"
    static, dynamic = (re.findall(r"tensor<[^>]*>", part) for part in (head, text[start:arrow]))
    casts = "".join(
        f"    %in{i} = stablehlo.convert %arg{i} : ({fixed}) -> {loose}\n"
        for i, (fixed, loose) in enumerate(zip(static, dynamic, strict=True))
    )
    count = plain_results.count("tensor<")
    wrapper = (
        f"{head} -> {plain_results} {{\n{casts}"
        f"    %out:{count} = call @exported({', '.join(f'%in{i}' for i in range(len(static)))})"
        f" : ({', '.join(dynamic)}) -> {plain_results}\n"
        f"    return {', '.join(f'%out#{i}' for i in range(count))} : {plain_results[1:-1]}"
        "\n  }\n  "
    )
    return text[:start] + wrapper + text[start:].replace("public @main", "private @exported", 1)


def refine_with_jaxlib(text: str) -> str:
    refined = refine_polymorphic_shapes(
        text.encode(), enable_shape_assertions=True, validate_static_shapes=True
    )
    with mlir.make_ir_context():
        return str(ir.Module.parse(refined))


def infer_rows(path: Path, note: str = "") -> Iterator[Row]:
    ours, verified, parsed = race(
        process([PROGRAM, "infer", path]),
        process([BIN / "bench-read", path, "verify"]),
        process([BIN / "bench-read", path, "structure"]),
    )
    work = f"`infer`, JAX decoder, {describe(path)}{note}"
    yield Row(work, ours, "reading and verifying", verified, goal=1.3)
    yield Row(work, ours, "the same without shape rules", parsed)


def rows() -> Iterator[Row]:
    small = export(LAYERS)
    large = repeat(small, 10)
    yield from infer_rows(small)
    yield from infer_rows(large)
    yield from infer_rows(export(LAYERS, locations=True), ", with debug locations")

    dims = [f"--dim={name}={size}" for name, size in SIZES.items()]
    output = SCRATCH / "refined.mlir"
    static = with_static_arguments(small)
    ours, theirs, ours_large, copied = race(
        process([PROGRAM, "refine", small, *dims, "-o", output]),
        lambda: refine_with_jaxlib(static),
        process([PROGRAM, "refine", large, *dims, "-o", output]),
        process([BIN / "bench-read", small, "print"]),
    )
    work = f"`refine`, JAX decoder, {describe(small)}"
    yield Row(work, ours, "jaxlib's `refine_polymorphic_shapes`, text to text", theirs, goal=1 / 3)
    yield Row(work, ours, "reading and printing", copied)
    yield Row(f"`refine`, {describe(large)}", ours_large, describe(small), ours, goal=12)

    ours, ours_large = race(*(process([PROGRAM, "lower", path]) for path in (small, large)))
    yield Row(f"`lower`, JAX decoder, {describe(small)}", ours, "reading and printing", copied)
    yield Row(f"`lower`, {describe(large)}", ours_large, describe(small), ours, goal=12)
