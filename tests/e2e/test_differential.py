"""Random dynamic StableHLO programs: our formulas, conditions and numbers against JAX's.

For a long run: SEED=1000 FORMULAS=5000 NUMBERS=200 pytest tests/e2e/test_differential.py
"""

import os

import jax
import pytest
from driver import (
    Compiled,
    RefusedError,
    assert_close,
    infer,
    is_accepted,
    result_shapes,
    shapewright,
)
from random_ops import BUILDERS
from random_program import Program

FIRST = int(os.environ.get("SEED", "0"))


def seeds(variable, default):
    return pytest.mark.parametrize(
        "seed", range(FIRST, FIRST + int(os.environ.get(variable, default)))
    )


def build(seed, ops):
    program = Program(seed).grow(BUILDERS, ops)
    print(program.options(), program.text(), sep="\n")
    return program


@seeds("FORMULAS", 60)
def test_formulas_and_conditions(seed):
    program = build(seed, ops=6)
    report = infer(program.text(), *program.options())
    assert report["exact"]
    for sizes in program.sample_sizes(12):
        expected = program.result_shapes(sizes)
        assert is_accepted(report, sizes) == (expected is not None), sizes
        if expected is not None:
            assert result_shapes(report, sizes) == expected, sizes

    refine = ["refine", "-"]
    refined = shapewright(*refine, *program.options(program.witness), text=program.text())
    assert shapewright(*refine, text=refined) == refined
    assert result_shapes(infer(refined), {}) == program.result_shapes(program.witness)
    assert "?" not in refined or "stablehlo.while" in refined


# Seed 7 has an argument whose size a requirement fixes.
@seeds("NUMBERS", 8)
def test_numbers(seed, tmp_path):
    program = build(seed, ops=8)
    lowered = shapewright("lower", "-", *program.options(), text=program.text())
    compiled = Compiled(lowered, tmp_path, len(program.results))
    for sizes in program.sample_sizes(6):
        print(sizes)
        inputs = program.inputs(sizes)
        if program.result_shapes(sizes) is None:
            with pytest.raises(RefusedError, match="illegal sizes: "):
                compiled(*inputs)
        else:
            assert_close(compiled(*inputs), jax.jit(program.__call__)(*inputs))
