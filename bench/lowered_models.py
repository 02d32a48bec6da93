"""Lowered dynamic models against their static exports, both running in IREE."""

import subprocess
from collections.abc import Callable, Iterator
from typing import Any

import iree.compiler.tools
import iree.runtime
import jax
import jax.numpy as jnp
import numpy as np
from harness import PROGRAM, Row, race
from jax import export, lax

Shapes = list[tuple[int, ...]]
Model = Callable[..., jax.Array]

WIDTH, HEADS, LAYERS = 384, 6, 2


def normalise(x: jax.Array) -> jax.Array:
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)


def transformer(x: jax.Array, *weights: jax.Array) -> jax.Array:
    batch, length, _ = x.shape
    for first in range(0, len(weights), 4):
        attend, project, widen, narrow = weights[first : first + 4]
        mixed = (normalise(x) @ attend).reshape(batch, length, 3, HEADS, WIDTH // HEADS)
        q, k, v = (mixed[:, :, part] for part in range(3))
        scores = jnp.einsum("bqhd,bkhd->bhqk", q, k) / np.sqrt(WIDTH // HEADS)
        scores = jnp.where(jnp.tri(length, dtype=bool), scores, -1e9)
        heads = jnp.einsum("bhqk,bkhd->bqhd", jax.nn.softmax(scores), v)
        x += heads.reshape(x.shape) @ project
        x += jax.nn.gelu(normalise(x) @ widen) @ narrow
    return x


LAYER: Shapes = [
    (WIDTH, 3 * WIDTH),
    (WIDTH, WIDTH),
    (WIDTH, 4 * WIDTH),
    (4 * WIDTH, WIDTH),
]


def convolve(x: jax.Array, kernel: jax.Array, stride: int = 1) -> jax.Array:
    return lax.conv_general_dilated(
        x,
        kernel,
        (stride, stride),
        [(kernel.shape[0] // 2,) * 2] * 2,
        dimension_numbers=("NHWC", "HWIO", "NHWC"),
        feature_group_count=x.shape[-1] // kernel.shape[2],
    )


def resnet(x: jax.Array, *kernels: jax.Array) -> jax.Array:
    stem, first, second, down, third, shortcut, depthwise = kernels
    x = jax.nn.relu(convolve(x, stem, 2))
    padding = ((0, 0), (1, 1), (1, 1), (0, 0))
    x = lax.reduce_window(x, -np.inf, lax.max, (1, 3, 3, 1), (1, 2, 2, 1), padding)
    x = jax.nn.relu(x + convolve(jax.nn.relu(convolve(x, first)), second))
    x = jax.nn.relu(convolve(x, shortcut, 2) + convolve(jax.nn.relu(convolve(x, down, 2)), third))
    return convolve(x, depthwise).mean((1, 2))


RESNET: Shapes = [
    (7, 7, 3, 64),
    (3, 3, 64, 64),
    (3, 3, 64, 64),
    (3, 3, 64, 128),
    (3, 3, 128, 128),
    (1, 1, 64, 128),
    (3, 3, 1, 128),
]


def export_text(model: Model, shapes: list[Any]) -> str:
    specs = [jax.ShapeDtypeStruct(shape, np.float32) for shape in shapes]
    return str(export.export(jax.jit(model))(*specs).mlir_module())


def load(text: str, arrays: list[np.ndarray]) -> Callable[[], np.ndarray]:
    """The module on one thread, with its inputs already on the device."""
    binary = iree.compiler.tools.compile_str(
        text, target_backends=["llvm-cpu"], extra_args=["--iree-llvmcpu-target-cpu=host"]
    )
    config = iree.runtime.Config("local-sync")
    module = iree.runtime.VmModule.copy_buffer(config.vm_instance, binary)
    main = iree.runtime.load_vm_module(module, config).main
    inputs = [iree.runtime.asdevicearray(config.device, array) for array in arrays]
    return lambda: main(*inputs).to_host()


def compare(name: str, model: Model, spec: str, shape: tuple[int, ...], weights: Shapes) -> Row:
    random = np.random.RandomState(0)
    arrays = [random.normal(0, 1, shape).astype(np.float32)]
    arrays += [random.normal(0, 0.05, each).astype(np.float32) for each in weights]
    dynamic = export_text(model, [export.symbolic_shape(spec), *weights])
    lowered = subprocess.check_output([PROGRAM, "lower", "-"], input=dynamic, text=True)
    ours, theirs = load(lowered, arrays), load(export_text(model, [shape, *weights]), arrays)
    np.testing.assert_allclose(ours(), theirs(), rtol=1e-2, atol=1e-3)
    work = f"{name}, lowered as [{spec}] and run at {list(shape)}"
    our_time, their_time = race(ours, theirs, seconds=4)
    return Row(work, our_time, "its static export", their_time, goal=1.15)


def rows() -> Iterator[Row]:
    yield compare("Transformer", transformer, f"b, s, {WIDTH}", (2, 128, WIDTH), LAYERS * LAYER)
    yield compare("ResNet", resnet, "b, h, w, 3", (2, 224, 224, 3), RESNET)
