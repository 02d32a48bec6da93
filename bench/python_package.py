"""The Python package beside the program, `jax.export` and IREE's own Python call."""

import sys
from collections.abc import Iterator

import iree.runtime as rt
import jax_decoder
import numpy as np
from harness import BIN, PROGRAM, Row, process, race

PACKAGE = BIN.parent / "python"
sys.path.append(str(PACKAGE))
import shapewright as sw  # noqa: E402


def build_decoder(layers: int) -> str:
    """The decoder of examples/demo, in the DSL."""
    g = sw.Graph()
    b, s, past = (g.dim(name, min=1) for name in ("b", "s", "past"))
    table = g.parameter("embedding", sw.f32, [96, 32])
    x = sw.embedding(table, g.input("tokens", sw.i32, [b, s]))
    caches = [g.input(f"cache{index}", sw.f32, [b, 2, past, 8]) for index in range(2 * layers)]
    positions = g.iota(sw.i32, [s]) + past

    def dense(x: sw.Tensor, name: str, width: int) -> sw.Tensor:
        return x @ g.parameter(name, sw.f32, [x.shape[-1], width])

    def heads(x: sw.Tensor, name: str, count: int) -> sw.Tensor:
        return sw.transpose(sw.reshape(dense(x, name, 8 * count), [b, s, count, 8]), 1, 2)

    for layer in range(layers):
        with g.scope(str(layer)):
            normal = sw.rms_norm(x)
            keys = sw.concat([caches[2 * layer], sw.rope(heads(normal, "key", 2), positions)], 2)
            values = sw.concat([caches[2 * layer + 1], heads(normal, "value", 2)], 2)
            query = sw.rope(heads(normal, "query", 4), positions)
            mixed = sw.transpose(sw.attention(query, keys, values, causal=True), 1, 2)
            x = x + dense(sw.reshape(mixed, [b, s, 32]), "output", 32)
            x = x + dense(sw.silu(dense(sw.rms_norm(x), "up", 64)), "down", 32)
        g.output(f"keys{layer}", keys)
        g.output(f"values{layer}", values)
    g.output("logits", sw.linear(sw.rms_norm(x), table))
    return g.to_mlir()


def call_rows() -> Iterator[Row]:
    g = sw.Graph()
    x = g.input("x", sw.f32, [g.dim("n"), 256])
    g.output("y", sw.gelu(x @ g.constant(np.ones((256, 256), np.float32))))
    function = sw.compile(g)
    config = rt.Config("local-task")
    main = rt.load_vm_module(rt.VmModule.mmap(config.vm_instance, str(function.path)), config).main
    for count in (1, 512):
        array = np.ones((count, 256), np.float32)
        ours, theirs = race(lambda a=array: function(a), lambda a=array: main(a).to_host())  # type: ignore[misc]
        work = f"Python, a compiled dense layer on {count} x 256"
        yield Row(work, ours, "IREE's own Python call", theirs, goal=1.1)


def rows() -> Iterator[Row]:
    path = jax_decoder.export(jax_decoder.LAYERS)
    ours, theirs = race(lambda: sw.infer(path), process([PROGRAM, "infer", path]))
    work = f"Python, `infer`, {jax_decoder.describe(path)}"
    yield Row(work, ours, "the program", theirs, goal=1.2)

    weights = jax_decoder.decoder.make_weights(18)
    ours, theirs = race(lambda: build_decoder(18), lambda: jax_decoder.decoder.export(weights))
    yield Row("Python, building and exporting 18 layers", ours, "`jax.export`", theirs, goal=1 / 10)
    yield from call_rows()

    importing = f"import sys; sys.path.append({str(PACKAGE)!r}); import shapewright"
    [ours] = race(process([sys.executable, "-c", importing]), seconds=1)
    yield Row("Starting Python and `import shapewright`", ours, "the limit", 0.1, goal=1)
