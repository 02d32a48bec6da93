"""Random programs in MLIR's dialects, run by mlir-runner before and after each rewrite.

For a long run: SEED=1000 PROGRAMS=500 COMPILED=50 pytest tests/e2e/test_mlir_differential.py
"""

import os
import re
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from driver import Compiled, RefusedError, shapewright
from random_mixed import Program, T, make_input, through_buffers
from random_rare import RARE_OPS, buffer_views, select

LLVM = Path("/usr/lib/llvm-22")
TO_LLVM = (
    "builtin.module(lift-cf-to-scf,"
    "func.func(tosa-to-tensor,tosa-to-linalg-named,"
    "tosa-to-linalg,convert-elementwise-to-linalg),"
    "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
    "function-boundary-type-conversion=identity-layout-map},"
    "convert-linalg-to-loops,convert-bufferization-to-memref,memref-expand,"
    "expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,arith-expand,convert-to-llvm,reconcile-unrealized-casts)"
)
LIBRARIES = ",".join(
    str(LLVM / f"lib/libmlir_{name}.so") for name in ("runner_utils", "c_runner_utils")
)
TIMEOUT = int(os.environ.get("TIMEOUT", "120"))
FIRST = int(os.environ.get("SEED", "0"))

MAKE_INPUT = f"""
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @input(%rows: index, %columns: index) -> {T} {{
  %0 = tensor.generate %rows, %columns {{
  ^bb0(%i: index, %j: index):
    %1 = affine.apply affine_map<(i, j) -> ((3 * i + j) mod 7)>(%i, %j)
    %2 = arith.index_cast %1 : index to i32
    tensor.yield %2 : i32
  }} : {T}
  return %0 : {T}
}}
"""


def add_caller(module, samples):
    """The module, with a function that calls `main` at each sample and prints its results."""
    signature = re.search(r"@main\(.*", module)[0]
    types = re.findall(r"tensor<[^>]*>", signature)
    inputs, outputs = types[:2], types[2:]
    lines = []
    for s, (*shapes, k) in enumerate(samples):
        for i, ((rows, columns), declared) in enumerate(zip(shapes, inputs, strict=True)):
            lines += [
                f"%r{s}{i} = arith.constant {rows} : index",
                f"%c{s}{i} = arith.constant {columns} : index",
                f"%t{s}{i} = call @input(%r{s}{i}, %c{s}{i}) : (index, index) -> {T}",
                f"%x{s}{i} = tensor.cast %t{s}{i} : {T} to {declared}",
            ]
        lines += [
            f"%k{s} = arith.constant {k} : index",
            f"%y{s}:{len(outputs)} = call @main(%x{s}0, %x{s}1, %k{s})"
            f" : ({', '.join(inputs)}, index) -> ({', '.join(outputs)})",
        ]
        for i, declared in enumerate(outputs):
            lines += [
                f"%u{s}{i} = tensor.cast %y{s}#{i} : {declared} to tensor<*xi32>",
                f"call @printMemrefI32(%u{s}{i}) : (tensor<*xi32>) -> ()",
            ]
    caller = MAKE_INPUT + "func.func @run() {\n" + "\n".join(lines) + "\nreturn\n}\n"
    if "module {" in module:
        return module[: module.rindex("}")] + caller + "}"
    return module + caller


def execute(module, samples):
    opt = [LLVM / "bin/mlir-opt", "--mlir-disable-threading", f"--pass-pipeline={TO_LLVM}"]
    text = add_caller(module, samples)
    lowered = subprocess.run(opt, input=text, capture_output=True, text=True, timeout=TIMEOUT)
    assert lowered.returncode == 0, lowered.stderr[:3000]
    runner = [LLVM / "bin/mlir-runner", "-e", "run", "--entry-point-result=void", "-O0"]
    runner.append(f"--shared-libs={LIBRARIES}")
    return subprocess.run(
        runner, input=lowered.stdout, capture_output=True, text=True, timeout=TIMEOUT
    )


def assert_results(module, program, count):
    done = execute(module, program.samples[:count])
    assert done.returncode == 0, done.stdout[-300:] + done.stderr[:1000]
    printed = re.findall(r"data = \s*(\[\[.*?\]\])", done.stdout, re.DOTALL)
    expected = [result.at[sample] for sample in range(count) for result in program.results]
    for text, array in zip(printed, expected, strict=True):
        np.testing.assert_array_equal(np.array(eval(text), np.int32), array, strict=True)


def assert_same_behaviour(module, program):
    print(module)
    assert_results(module, program, len(program.samples) - program.aborts)
    if program.aborts:
        assert execute(module, program.samples[-1:]).returncode == -signal.SIGABRT


def to_std(module):
    lowered = shapewright("lower", "-", "--target", "std", text=module)
    assert "shape." not in lowered
    return lowered


def seeds(variable, default, always=()):
    count = int(os.environ.get(variable, default))
    return pytest.mark.parametrize("seed", sorted({*range(FIRST, FIRST + count), *always}))


def draw(seed, ops, without=()):
    """Every fourth program, which is one with shapes, is mostly of the rarer ops."""
    return Program(seed).grow(ops, RARE_OPS * 3 if seed % 4 == 3 else (), without)


# In 1108, an arm that never runs yields other sizes than the one that does.
@seeds("PROGRAMS", 12, always=[1108])
def test_rewrites_keep_results_and_assertions(seed):
    # MLIR's lowering takes the two tensors of a `select` to have one shape.
    program = draw(seed, ops=12, without=[select])
    text = program.text()
    print(program.samples, text)
    # MLIR cannot run all of the shape dialect, so NumPy alone speaks for such a program.
    runnable = to_std if program.with_shapes else str
    assert_same_behaviour(runnable(text), program)

    reified = shapewright("reify", "-", text=text)
    assert_same_behaviour(runnable(reified), program)

    first, second, k = program.samples[0]
    options = [f"--shape=0={first[0]},{first[1]}", f"--shape=1={second[0]},{second[1]}"]
    refined = shapewright("refine", "-", *options, f"--value=2={k}", text=text)
    print(refined)
    assert_results(runnable(refined), program, 1)
    if not re.search(r"scf\.(for|while)|cf\.br|cf\.cond_br", text):
        assert not re.search(r"(tensor|memref)<(\d+x)*\?|\.dim |cf\.assert|cstr_", main_of(refined))
        assert shapewright("refine", "-", text=refined) == refined


@pytest.mark.parametrize("command", [["reify"], ["lower", "--target=std"]])
def test_inputs_that_break_the_options_are_stopped(command):
    text = f"""func.func @main(%x: {T}, %y: {T}, %k: index) -> {T} {{
      %0 = tensor.concat dim(0) %x, %y : ({T}, {T}) -> {T}
      return %0 : {T}
    }}"""
    options = ["--shape=0=n,2", "--shape=1=2*n,_", "--value=2=k", "--assume=k > n"]
    module = shapewright(command[0], "-", *command[1:], *options, text=text)
    assert "sizes = [3, 2]" in execute(module, [((1, 2), (2, 2), 2)]).stdout
    for sample in ((1, 3), (2, 3), 2), ((1, 2), (3, 2), 2), ((1, 2), (2, 2), 1):
        assert execute(module, [sample]).returncode == -signal.SIGABRT


def main_of(module):
    return module.split("func.func")[1]


# Left to itself, IREE cannot compile 6 and 45, and mixes up sizes in 36 and 40.
# 34 has an arm that never runs, and 67 sums a filled tensor.
@seeds("COMPILED", 2, always=(6, 34, 36, 40, 45, 67))
def test_iree_runs_the_lowered_program(seed, tmp_path):
    program = draw(seed, ops=8, without=[through_buffers, buffer_views])
    # IREE's tools pass no `index`.
    text = program.text().replace("%k: index) ->", "%given: tensor<i32>) ->", 1)
    read = (
        "%k32 = tensor.extract %given[] : tensor<i32>\n%k = arith.index_cast %k32 : i32 to index\n"
    )
    text = text.replace("%seven =", read + "%seven =", 1)
    print(program.samples, text)
    compiled = Compiled(shapewright("lower", "-", text=text), tmp_path, len(program.results))
    for sample, (first, second, k) in enumerate(program.samples):
        inputs = make_input(first), make_input(second), np.array(k, np.int32)
        if program.aborts and sample == 2:
            with pytest.raises(RefusedError):
                compiled(*inputs)
            continue
        for got, result in zip(compiled(*inputs), program.results, strict=True):
            np.testing.assert_array_equal(got, result.at[sample], strict=True)
