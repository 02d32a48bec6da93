"""Takes whole JAX exports through infer, refine and lower, and compares the numbers with JAX's."""

import jax
import numpy as np
import pytest
from driver import Compiled, assert_close, infer, is_accepted, result_shapes, shapewright
from jax.extend.backend import get_backend
from jax_models import MODELS
from references.calls import make_inputs, split


def export(name):
    model = MODELS[name]
    scope = jax.export.SymbolicScope(model.constraints)
    specs = [
        jax.ShapeDtypeStruct(
            jax.export.symbolic_shape(sizes, scope=scope), np.int32 if limit else np.float32
        )
        for sizes, limit in map(split, model.inputs)
    ]
    return jax.export.export(jax.jit(model.function))(*specs).mlir_module()


def sample(name, sizes):
    """Inputs of these sizes, and what JAX computes from them."""
    inputs = make_inputs(MODELS[name].inputs, sizes)
    return inputs, [
        np.asarray(leaf) for leaf in jax.tree.leaves(jax.jit(MODELS[name].function)(*inputs))
    ]


def run_in_jaxlib(text, inputs):
    backend = get_backend("cpu")
    executable = backend.compile_and_load(text, backend.devices()[:1])
    return [
        np.asarray(result) for result in executable.execute([jax.device_put(x) for x in inputs])
    ]


@pytest.mark.parametrize("name", MODELS)
def test_model(name, tmp_path):
    text = export(name)
    report = infer(text)
    compiled = Compiled(shapewright("lower", "-", text=text), tmp_path, len(report["results"]))
    for sizes in reversed(MODELS[name].samples):
        inputs, expected = sample(name, sizes)
        assert is_accepted(report, sizes)
        assert result_shapes(report, sizes) == [result.shape for result in expected]
        assert_close(compiled(*inputs), expected)
    assert report["exact"], report["checks"]
    assert not is_accepted(report, dict.fromkeys(sizes, 0))

    refined = shapewright(
        "refine", "-", *(f"--dim={name}={size}" for name, size in sizes.items()), text=text
    )
    assert "?" not in refined
    assert_close(run_in_jaxlib(refined, inputs), expected)
