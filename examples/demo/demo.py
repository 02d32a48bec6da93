"""`make demo`: takes a JAX decoder with symbolic sizes through Shapewright and IREE."""

import os
import subprocess
import sys
from pathlib import Path

import decoder
import jax
import numpy as np
from numpy.typing import ArrayLike

SHAPEWRIGHT = os.environ.get("SHAPEWRIGHT", "shapewright")
CPU = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
]
LAYERS = 2


def heading(text: str) -> None:
    print(f"\n== {text}", flush=True)


def succeed(*command: str) -> None:
    print(
        "$", Path(command[0]).name, *(word for word in command[1:] if word not in CPU), flush=True
    )
    subprocess.run(command, check=True)


def refusal(*command: str, marker: str) -> str:
    """What a command that must fail says from `marker` on."""
    done = subprocess.run(command, capture_output=True, text=True)
    _, found, rest = done.stderr.partition(marker)
    if done.returncode <= 0 or not found:
        sys.exit(f"{command[0]} should have refused, but exited {done.returncode}:\n{done.stderr}")
    return (marker + rest).splitlines()[0].split("; ; invoking")[0][:200]


def invocation(inputs: list[ArrayLike]) -> list[str]:
    command = ["iree-run-module", "--module=decoder.vmfb", "--function=main"]
    for index, array in enumerate(inputs):
        np.save(f"input{index}.npy", array)
        command.append(f"--input=@input{index}.npy")
    return command


def make_inputs(b: int, s: int, past: int) -> tuple[jax.Array, list[jax.Array]]:
    random = np.random.default_rng(past)
    tokens = random.integers(decoder.VOCABULARY, size=(b, s), dtype=np.int32)
    shape = (2 * LAYERS, b, decoder.KV_HEADS, past, decoder.HEAD_WIDTH)
    return jax.numpy.asarray(tokens), list(jax.numpy.asarray(random.normal(size=shape)))


def compare_with_jax(weights: decoder.Weights, b: int, s: int, past: int) -> None:
    arguments = (*make_inputs(b, s, past), weights)
    expected = jax.tree.leaves(jax.jit(decoder.step)(*arguments))
    outputs = [f"output{index}.npy" for index in range(len(expected))]
    command = invocation(jax.tree.leaves(arguments)) + [f"--output=@{name}" for name in outputs]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    got = [np.load(name) for name in outputs]
    for ours, theirs in zip(got, expected, strict=True):
        np.testing.assert_allclose(ours, np.asarray(theirs), rtol=1e-3, atol=1e-4, strict=True)
    error = max(np.abs(ours - theirs).max() for ours, theirs in zip(got, expected, strict=True))
    print(
        f"b={b} s={s} past={past}: logits {list(got[0].shape)}, cache {list(got[1].shape)},"
        f" within {error:.0e} of JAX"
    )


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)

    heading("Export a decoder from JAX, with symbolic batch, length and cache size")
    weights = decoder.make_weights(LAYERS)
    Path("decoder.mlir").write_text(decoder.export(weights).mlir_module())
    print("wrote", folder / "decoder.mlir")

    heading("Its shapes, and which sizes are legal")
    succeed(SHAPEWRIGHT, "infer", "decoder.mlir")

    heading("IREE alone refuses it")
    print(refusal("iree-compile", *CPU, "decoder.mlir", "-o", os.devnull, marker="error: "))

    heading("Lower it, and compile it once")
    succeed(SHAPEWRIGHT, "lower", "decoder.mlir", "-o", "lowered.mlir")
    succeed("iree-compile", *CPU, "lowered.mlir", "-o", "decoder.vmfb")

    heading("Run that one module at three sizes")
    for b, s, past in [(1, 7, 1), (2, 1, 12), (3, 4, 40)]:
        compare_with_jax(weights, b, s, past)

    heading("Give it 11 cached values for 12 cached keys")
    tokens, cache = make_inputs(b=2, s=1, past=12)
    cache[1] = cache[1][:, :, :11]
    print(refusal(*invocation(jax.tree.leaves((tokens, cache, weights))), marker="illegal sizes: "))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
