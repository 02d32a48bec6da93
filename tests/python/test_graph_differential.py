"""Random graphs: the DSL's shapes, requirements and numbers against NumPy's.

For a long run: SEED=1000 FORMULAS=20000 NUMBERS=300 pytest tests/python/test_graph_differential.py
"""

import os

import numpy as np
import pytest
import shapewright as sw
from random_graphs import Graph

FIRST = int(os.environ.get("SEED", "0"))


def seeds(variable, default):
    return range(FIRST, FIRST + int(os.environ.get(variable, default)))


def evaluate(formula, sizes):
    return eval(str(formula), {"min": min, "max": max}, sizes)


def check_formulas(seed):
    g = Graph(seed, steps=6)
    report = sw.infer(g.graph.to_mlir())
    for sizes in g.sample_sizes(8):
        arrays, where = g.run(sizes), f"seed {seed} at {sizes}:\n{g}"
        is_legal = arrays is not None
        assert all(evaluate(need, sizes) for need in g.graph.requirements()) == is_legal, where
        assert (report.violated(**sizes) is None) == is_legal, where
        for name, result in zip(g.lines, report.results, strict=True) if is_legal else ():
            assert evaluate(g.scope[name].shape, sizes) == arrays[name].shape, f"{name}, {where}"
            assert result.shape_at(**sizes) == arrays[name].shape, f"{name}, {where}"


@pytest.mark.parametrize("first", seeds("FORMULAS", 200)[::50])
def test_shapes_and_requirements(first):
    for seed in range(first, first + 50):
        check_formulas(seed)


@pytest.mark.parametrize("seed", seeds("NUMBERS", 2))
def test_numbers(seed):
    g = Graph(seed, steps=8)
    print(g)
    function = sw.compile(g.graph)
    for sizes in g.sample_sizes(8):
        inputs, arrays = g.make_inputs(sizes), g.run(sizes)
        if arrays is None:
            with pytest.raises(sw.ShapeError):
                function(*inputs.values())
            continue
        for name, got in zip(g.lines, function(*inputs.values()), strict=True):
            where = f"{name} at {sizes}"
            np.testing.assert_allclose(got, arrays[name], 1e-4, 1e-4, err_msg=where, strict=True)
