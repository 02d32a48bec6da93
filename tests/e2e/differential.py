"""Takes random programs through Shapewright, and compares the outcome with their rules and JAX.

As a program, this is the long run. It prints each seed that fails, and what it counted.
"""

import argparse
import collections
import json
import re
import sys
import tempfile
import traceback
import warnings
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

import jax
import jax.numpy as jnp
import numpy as np
import shapewright
from driver import Compiled, RefusedError, assert_close, evaluate, is_accepted
from jax.interpreters import mlir
from random_ops import BUILDERS, RUNNABLE
from random_program import (
    DTYPES,
    MOST_COMPUTED,
    MOST_INFERRED,
    BeyondJaxError,
    IllegalError,
    Kind,
    Program,
    Run,
    as_list,
    shape_at,
)

counts = collections.Counter()


def build(seed, builders, ops, odds):
    program = Program(seed, builders)
    program.grow(ops)
    program.finish(odds)
    return program


def for_formulas(seed):
    return build(seed, BUILDERS, ops=6, odds=1)


def for_numbers(seed):
    return build(seed, RUNNABLE, ops=5, odds=0.1)


def infer(text, **options):
    with warnings.catch_warnings(action="ignore", category=shapewright.ShapeWarning):
        return json.loads(shapewright.infer(text, **options).to_json())


def compare_shapes(report, sizes, shapes):
    for result, shape in zip(report["results"], shapes, strict=True):
        for formula, size in zip(result["shape"], shape, strict=True):
            try:
                assert evaluate(report, formula, sizes) == size, f"{formula} != {size} at {sizes}"
                counts["sizes compared"] += 1
            except NameError as missing:
                assert any(symbol["name"] == missing.name for symbol in report["symbols"])
                counts["sizes that are data"] += 1


def is_decisive(report):
    return report["exact"] and not report["checks"]


def check_formulas(program):
    report = infer(program.text, **program.options())
    counts["exact programs"] += is_decisive(report)
    samples = list(program.samples(10, MOST_INFERRED))
    for sizes, shapes in samples:
        counts["illegal samples" if shapes is None else "legal samples"] += 1
        if shapes is not None:
            assert is_accepted(report, sizes), f"refuses {sizes}"
            compare_shapes(report, sizes, shapes)
        elif report["exact"]:
            assert not is_accepted(report, sizes), f"accepts {sizes}"
    check_refined(program, *program.choice(samples))


def compare_types(program, refined, sizes, shapes):
    declared = re.search(r"@main\(.*?\)( -> .*)? \{", refined)[1] or ""
    for type_, shape in zip(re.findall(r"tensor<((?:[\d?]+x)*)", declared), shapes, strict=True):
        for written, size in zip(type_.split("x")[:-1], shape, strict=True):
            assert written in (str(size), "?"), f"refine gives {type_} for {shape} at {sizes}"
            assert written != "?" or program.has_data_sizes or refined.remarks, sizes


def check_refined(program, sizes, shapes):
    try:
        refined = shapewright.refine(program.text, **program.options(sizes))
    except shapewright.ShapeError as error:
        assert shapes is None, f"refine refuses {sizes}: {error}"
        counts["refused by refine"] += 1
        return
    if shapes is None:
        fixed = infer(program.text, **program.options(sizes))
        assert not is_decisive(fixed), f"refine accepts {sizes}"
        return
    counts["refined"] += 1
    compare_types(program, refined, sizes, shapes)
    if (again := shapewright.refine(refined)) != refined:
        assert program.has_data_sizes, f"refining again changes it at {sizes}"
        compare_types(program, again, sizes, shapes)
        counts["changed by refining again"] += 1


class JaxRun(Run):
    """The twins, applied to arrays."""

    def supply(self, argument, wanted):
        return self.values[argument]

    def apply(self, step, operands):
        shapes = as_list(step.rule(*(getattr(x, "shape", x) for x in operands)))
        if step.twin is None:
            return shapes
        if all(0 in shape for shape in shapes):
            return [
                jnp.zeros(shape, DTYPES[x.element])
                for shape, x in zip(shapes, step.results, strict=True)
            ]
        # XLA's rewrites across ops are not all right: one merges slices that clamp.
        return jax.lax.optimization_barrier(as_list(step.twin(*operands)))


def compute(program, samples):
    """What JAX gives at each of these legal sizes. One compilation serves them all."""

    def run_all(inputs):
        return [
            JaxRun(sizes, MOST_COMPUTED).call(
                program.main,
                *(
                    array if x.kind is Kind.TENSOR else shape_at(x, sizes)
                    for x, array in zip(program.main.arguments, arrays, strict=True)
                ),
            )
            for sizes, arrays in zip(samples, inputs, strict=True)
        ]

    options = {"xla_backend_optimization_level": 0, "xla_cpu_use_fusion_emitters": False}
    with jax.enable_x64():
        results = jax.jit(run_all, compiler_options=options)(list(map(program.inputs, samples)))
        return jax.tree.map(np.asarray, results)


def compare_arrays(got, expected):
    for index, (ours, theirs) in enumerate(zip(got, expected, strict=True)):
        if theirs.dtype.kind in "biu":
            np.testing.assert_array_equal(ours, theirs, f"result {index}", strict=True)
        elif theirs.dtype == np.float16:
            np.testing.assert_allclose(
                ours, theirs, 0.01, 0.01, err_msg=f"result {index}", strict=True
            )
        else:
            assert_close([ours], [theirs])


def check_numbers(program):
    """Now and then, the program is first refined for one set of sizes."""
    samples = list(program.samples(6, MOST_COMPUTED))
    legal = [sizes for sizes, shapes in samples if shapes is not None]
    if program.chance(0.15):
        legal, samples = [program.choice(legal)], []
        lowered = shapewright.lower(shapewright.refine(program.text, **program.options(legal[0])))
        counts["refined first"] += 1
    else:
        lowered = shapewright.lower(program.text, **program.options())
    with tempfile.TemporaryDirectory() as folder:
        compiled = Compiled(lowered, folder, len(program.main.yields))
        for sizes, expected in zip(legal, compute(program, legal), strict=True):
            counts["legal samples"] += 1
            try:
                compare_arrays(compiled(*program.inputs(sizes)), expected)
            except (AssertionError, RefusedError) as error:
                raise AssertionError(f"at {sizes}: {error}") from None
        for sizes in (sizes for sizes, shapes in samples if shapes is None):
            counts["illegal samples"] += 1
            try:
                compiled(*program.inputs(sizes))
            except RefusedError as error:
                assert "illegal sizes: " in str(error), f"at {sizes}: {error}"
            else:
                raise AssertionError(f"accepts {sizes}")


class CheckedRun(Run):
    """Holds each rule against the shapes that JAX gives its twin."""

    def apply(self, step, operands):
        if step.twin is None:
            return super().apply(step, operands)
        given = dict(zip(step.operands, operands, strict=True))
        tensors = [x for x in given if x.kind is Kind.TENSOR]

        def twin(*arrays):
            known = given | dict(zip(tensors, arrays, strict=True))
            return as_list(step.twin(*(known[x] for x in step.operands)))

        try:
            with jax.enable_x64():
                structs = [jax.ShapeDtypeStruct(given[x], DTYPES[x.element]) for x in tensors]
                theirs = [result.shape for result in jax.eval_shape(twin, *structs)]
        except (TypeError, ValueError, ArithmeticError, IndexError, IllegalError):
            theirs = None
        counts["ops compared"] += 1
        try:
            ours = super().apply(step, operands)
        except IllegalError as error:
            assert theirs is None or isinstance(error, BeyondJaxError), f"{step.text} {operands}"
            raise
        # JAX refuses some empty results that the specification allows.
        is_excused = theirs is None and all(0 in shape for shape in ours)
        assert ours == theirs or is_excused, f"{step.text} {operands}: {ours} != {theirs}"
        return ours


def check_rules(program):
    for sizes, _ in program.samples(3, MOST_INFERRED):
        program.result_shapes(CheckedRun(sizes, MOST_INFERRED))
    # jaxlib's verifier infers the static types anew. It lacks a few ops and types.
    with mlir.make_ir_context():
        try:
            mlir.ir.Module.parse(program.text)
        except mlir.ir.MLIRError:
            return
        mlir.ir.Module.parse(shapewright.refine(program.text, **program.options(program.witness)))
        counts["refined and verified by jaxlib"] += 1


KINDS = {
    "formulas": (for_formulas, check_formulas),
    "numbers": (for_numbers, check_numbers),
    "rules": (for_formulas, check_rules),
}


def examine(kind, seed, shows):
    """What went wrong with one program, if anything did, and what was counted."""
    make, check = KINDS[kind]
    counts.clear()
    program = make(seed)
    if shows:
        print(f"// {program.options()}\n{program.text}", flush=True)
    try:
        check(program)
    except Exception as error:
        gist = " ".join(f"{type(error).__name__}: {error}".split())[:400]
        return traceback.format_exc() if shows else gist, counts
    return None, counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0, help="that of the first program")
    parser.add_argument("--show", action="store_true", help="print each program and traceback")
    arguments = parser.parse_args()
    # The work is done in another process, so that a crash is one failure among others.
    worker, totals = ProcessPoolExecutor(1), collections.Counter(programs=0, failures=0)
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        if sys.stderr.isatty():
            print(seed, end="\r", file=sys.stderr)
        try:
            failure, counted = worker.submit(examine, arguments.kind, seed, arguments.show).result()
        except BrokenProcessPool:
            worker, failure, counted = ProcessPoolExecutor(1), "the process died", {}
        totals.update(counted, programs=1, failures=int(failure is not None))
        if failure:
            print(f"seed {seed}: {failure}", flush=True)
    print(*(f"{count:,} {name}" for name, count in totals.items()), sep=", ")
    return 1 if totals["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
