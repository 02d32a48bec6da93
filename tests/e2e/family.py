"""Many JAX functions, exported with symbolic sizes as one module and compiled once."""

import functools
import inspect
import tempfile

import jax
import numpy as np
import pytest
from driver import Compiled, assert_close, shapewright
from jax import export


class Family:
    """Cases that share their arguments, which they pick by name.

    An argument is `(shape, dtype)` or `(shape, dtype, low, high)`.
    """

    def __init__(self, arguments, samples, constraints=(), platform="cpu"):
        self.arguments, self.samples = arguments, samples
        self.constraints, self.platform = constraints, platform
        self.cases = {}

    def case(self, function):
        self.cases[function.__name__] = function
        return function

    def run_all(self, *arrays):
        named = dict(zip(self.arguments, arrays, strict=True))
        return {
            name: function(*(named[wanted] for wanted in inspect.signature(function).parameters))
            for name, function in self.cases.items()
        }

    def export(self):
        scope = export.SymbolicScope(self.constraints)
        specs = [
            jax.ShapeDtypeStruct(export.symbolic_shape(shape, scope=scope), dtype)
            for shape, dtype, *_ in self.arguments.values()
        ]
        function = jax.jit(self.run_all, keep_unused=True)
        return export.export(function, platforms=[self.platform])(*specs)

    def make_inputs(self, sizes):
        random = np.random.RandomState(0)
        for shape, dtype, *bounds in self.arguments.values():
            extents = eval(f"[{shape}]", {}, dict(sizes))
            values = random.uniform(*(bounds or (-1, 1)), extents)
            if np.dtype(dtype).kind in "iu":
                values = np.floor(values)
            yield np.asarray(values).astype(dtype)

    @functools.cached_property
    def outcomes(self):
        """For each sample, what IREE and JAX give for each case."""
        exported = self.export()
        lowered = shapewright("lower", "-", text=exported.mlir_module())
        with tempfile.TemporaryDirectory() as folder:
            compiled = Compiled(lowered, folder, len(exported.out_avals))
            inputs = [list(self.make_inputs(sizes)) for sizes in self.samples]
            return [
                (exported.out_tree.unflatten(compiled(*arrays)), jax.jit(self.run_all)(*arrays))
                for arrays in inputs
            ]

    def check(self, name):
        for got, expected in self.outcomes:
            for ours, theirs in zip(
                *map(jax.tree.leaves, (got[name], expected[name])), strict=True
            ):
                if theirs.dtype.kind == "f":
                    assert_close([ours], [np.asarray(theirs)])
                else:
                    np.testing.assert_array_equal(ours, np.asarray(theirs), strict=True)

    def make_test(self):
        @pytest.mark.parametrize("name", self.cases)
        def test(name):
            self.check(name)

        return test
