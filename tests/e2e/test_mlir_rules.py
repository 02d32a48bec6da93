"""The rules of MLIR's own dialects against runs of random programs.

MLIR inserts its run-time checks and compiles a batch of programs at once. Each sample runs in a
process of its own, forked from the compiled code, so that an illegal one can stop.

SHAPEWRIGHT_SEEDS=FIRST:LAST chooses other programs.
"""

import json
import os
import random
import re
import resource
import subprocess
from pathlib import Path

import pytest
from driver import attempt, evaluate, is_accepted
from random_mlir import M, Program

LLVM = Path(os.environ.get("SHAPEWRIGHT_LLVM", "/usr/lib/llvm-22"))
FIRST, LAST = map(int, os.environ.get("SHAPEWRIGHT_SEEDS", "0:40").split(":"))
BATCH, SAMPLES = 20, 16
OPTIONS = ["--shape", "0=a,b", "--shape", "1=c,d", "--value", "2=k"]

PIPELINE = """
--convert-shape-to-std --convert-shape-constraints --generate-runtime-verification=verbose-level=0
--empty-tensor-to-alloc-tensor --verify-each=false
--one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops"
--generate-runtime-verification=verbose-level=0 --convert-bufferization-to-memref
--convert-linalg-to-loops --memref-expand --expand-strided-metadata --lower-affine --arith-expand
--convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts
"""

PRELUDE = """
func.func private @fork() -> i32
func.func private @wait(i64) -> i32
func.func private @signal(i32, i64) -> i64
func.func private @fflush(i64) -> i32
func.func private @_exit(i32)
func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()
func.func private @show(%size: index) {
  %wide = arith.index_cast %size : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printComma() : () -> ()
  return
}
"""


def make_samples(seed):
    pick = random.Random(seed).choice
    samples = []
    for _ in range(SAMPLES):
        # Sizes that repeat are the likeliest to be legal.
        pool = [pick(range(7)) for _ in range(pick([1, 2, 4]))]
        samples.append({**{name: pick(pool) for name in "abcd"}, "k": pick(range(-2, 6))})
    return samples


def make_trial(seed, count):
    """A function that prints a line for a sample: the sizes of the results, if there are any."""
    shown = "\n".join(
        f"%s{i}_{axis} = tensor.dim %r#{i}, %c{axis} : {M}\n"
        f"func.call @show(%s{i}_{axis}) : (index) -> ()"
        for i in range(count)
        for axis in (0, 1)
    )
    return f"""
func.func @try{seed}(%a: index, %b: index, %c: index, %d: index, %k: index) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %null = arith.constant 0 : i64
  %zero = arith.constant 0 : i32
  %abort = arith.constant 6 : i32
  call @fflush(%null) : (i64) -> i32
  %pid = call @fork() : () -> i32
  %child = arith.cmpi eq, %pid, %zero : i32
  scf.if %child {{
    func.call @signal(%abort, %null) : (i32, i64) -> i64
    %x = tensor.empty(%a, %b) : {M}
    %y = tensor.empty(%c, %d) : {M}
    %r:{count} = func.call @p{seed}(%x, %y, %k) : ({M}, {M}, index) -> ({", ".join([M] * count)})
    {shown}
    func.call @fflush(%null) : (i64) -> i32
    func.call @_exit(%zero) : (i32) -> ()
  }}
  call @wait(%null) : (i64) -> i32
  call @printNewline() : () -> ()
  return
}}
"""


def run_all(programs):
    """For each program and sample in turn, the sizes of the results, or None if it was stopped."""
    text = PRELUDE
    calls = [f"%n{value + 2} = arith.constant {value} : index" for value in range(-2, 7)]
    for seed, program in programs.items():
        text += program.text(f"p{seed}", guarded=True) + make_trial(seed, len(program.results))
        for sizes in make_samples(seed):
            values = ", ".join(f"%n{value + 2}" for value in sizes.values())
            calls.append(f"call @try{seed}({values}) : ({', '.join(['index'] * 5)}) -> ()")
    calls += ["%null = arith.constant 0 : i64", "call @fflush(%null) : (i64) -> i32", "return"]
    text += "func.func @main() {\n" + "\n".join(calls) + "\n}"

    passes = [flag.replace('"', "") for flag in re.findall(r'--[^\s"]+(?:"[^"]*")?', PIPELINE)]
    lowered = subprocess.run(
        [LLVM / "bin/mlir-opt", *passes], input=text, capture_output=True, text=True
    )
    assert lowered.returncode == 0, lowered.stderr[:3000]
    library = LLVM / "lib/libmlir_c_runner_utils.so"
    ran = subprocess.run(
        [LLVM / "bin/mlir-runner", "-O0", "--entry-point-result=void", f"--shared-libs={library}"],
        input=lowered.stdout,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (0, 0)),
    )
    assert ran.returncode == 0, ran.stderr[:3000]
    lines = [line for line in ran.stdout.split("\n")[:-1] if not re.search("[a-z]", line)]
    assert len(lines) == len(programs) * SAMPLES
    return [[int(size) for size in re.findall(r"-?\d+", line)] or None for line in lines]


def find_faults(program, samples, outcomes):
    done = attempt("infer", "-", "--json", *OPTIONS, text=program.text("main"))
    assert done.returncode in (0, 1), done.stderr
    report = json.loads(done.stdout) if done.returncode == 0 else None
    for sizes, actual in zip(samples, outcomes, strict=True):
        accepted = report is not None and is_accepted(report, sizes)
        if actual is None:
            if accepted and report["exact"]:
                yield f"{sizes} is illegal but accepted"
            continue
        # MLIR's checks skip an op that has nothing to do, so that a run proves less.
        has_empty = 0 in actual or 0 in sizes.values()
        if not accepted:
            if not has_empty:
                yield f"{sizes} is legal but refused"
        elif not (has_empty and report["checks"]):
            unknown = {s["name"] for s in report["symbols"] if s["kind"] in ("data", "opaque")}
            formulas = [size for result in report["results"] for size in result["shape"]]
            for formula, size in zip(formulas, actual, strict=True):
                known = not unknown & set(re.findall(r"\w+", formula))
                if known and evaluate(report, formula, sizes) != size:
                    yield f"`{formula}` should be {size} at {sizes}"


@pytest.mark.parametrize("first", range(FIRST, LAST, BATCH))
def test_formulas_and_conditions_match_runs(first):
    programs = {seed: Program(seed) for seed in range(first, min(first + BATCH, LAST))}
    outcomes = run_all(programs)
    assert None in outcomes and any(outcomes), "the samples must be of both kinds"
    faults = []
    for index, (seed, program) in enumerate(programs.items()):
        own = outcomes[index * SAMPLES : (index + 1) * SAMPLES]
        if fault := next(find_faults(program, make_samples(seed), own), None):
            faults.append(f"seed {seed}: {fault}")
    assert not faults, "\n".join(faults)
