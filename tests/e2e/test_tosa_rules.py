"""TOSA's rules against MLIR's own verifier and inference, which see each sample as static sizes.

MLIR cannot run most TOSA ops on dynamic sizes, and what it does run checks nothing.
"""

import json
import random
import re
import subprocess

import pytest
from driver import attempt, evaluate, is_accepted
from test_mlir_rules import BATCH, FIRST, LAST, LLVM

IMAGE = "tensor<?x?x?x?xf32>"
SAMPLES = 12


def numbers(values):
    return ", ".join(map(str, values))


class Chain:
    """A few ops on an image of 1 x h x w x 2. ARGUMENT stands for its type."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.types = [], {"%x": "ARGUMENT"}
        self.one = self.constant([1])
        steps = [self.conv, self.depthwise, self.spread, self.pool, self.resize, self.pad]
        steps += [self.slice, self.tile, self.concat, self.add, self.reduce, self.transpose]
        self.images = ["%x"]
        for _ in range(self.random.randint(1, 3)):
            self.images.append(self.random.choice(steps)(self.images[-1]))

    def text(self, argument):
        body = "\n".join([*self.lines, f"return {self.images[-1]} : {IMAGE}"])
        text = f"func.func @main(%x: ARGUMENT) -> {IMAGE} {{\n{body}\n}}\n"
        return text.replace("ARGUMENT", argument)

    def op(self, name, operands, attributes="", result=IMAGE):
        value = f"%v{len(self.lines)}"
        signature = f"({numbers(self.types[operand] for operand in operands)}) -> {result}"
        self.lines.append(
            f'{value} = "tosa.{name}"({numbers(operands)}) {{{attributes}}} : {signature}'
        )
        self.types[value] = result
        return value

    def constant(self, sizes):
        tensor = f"tensor<{'x'.join(map(str, sizes))}xf32>"
        return self.op("const", [], f"values = dense<0.0> : {tensor}", tensor)

    def shape(self, values):
        dense = f"values = dense<[{numbers(values)}]> : tensor<{len(values)}xindex>"
        return self.op("const_shape", [], dense, f"!tosa.shape<{len(values)}>")

    def some(self, count, low, high):
        return [self.random.randint(low, high) for _ in range(count)]

    def arrays(self, **lists):
        return numbers(f"{name} = array<i64: {numbers(values)}>" for name, values in lists.items())

    def convolution(self, name, x, weight, **lists):
        operands = [x, self.constant(weight), self.constant([2]), self.one, self.one]
        return self.op(name, operands, f"acc_type = f32, {self.arrays(**lists)}")

    def window(self):
        return {
            "pad": self.some(4, 0, 2),
            "stride": self.some(2, 1, 2),
            "dilation": self.some(2, 1, 2),
        }

    def conv(self, x):
        return self.convolution("conv2d", x, [2, *self.some(2, 1, 3), 2], **self.window())

    def depthwise(self, x):
        return self.convolution("depthwise_conv2d", x, [*self.some(2, 1, 3), 2, 1], **self.window())

    def spread(self, x):
        lists = {"out_pad": self.some(4, 0, 2), "stride": self.some(2, 1, 3)}
        return self.convolution("transpose_conv2d", x, [2, *self.some(2, 1, 3), 2], **lists)

    def pool(self, x):
        lists = self.arrays(
            kernel=self.some(2, 2, 3), pad=self.some(4, 0, 1), stride=self.some(2, 1, 2)
        )
        return self.op("max_pool2d", [x], lists)

    def resize(self, x):
        # MLIR lets a side of 1 become any size, and the specification does not.
        padded = self.op("pad", [x, self.shape([0, 0, 1, 0, 1, 0, 0, 0]), self.one])
        scale = [*self.some(1, 2, 4), *self.some(1, 1, 2), *self.some(1, 2, 4), *self.some(1, 1, 2)]
        shapes = map(self.shape, [scale, self.some(2, -1, 1), self.some(2, -1, 1)])
        return self.op("resize", [padded, *shapes], "mode = #tosa.resize_mode<BILINEAR>")

    def pad(self, x):
        return self.op("pad", [x, self.shape([0, 0, *self.some(4, 0, 2), 0, 0]), self.one])

    def slice(self, x):
        start, size = [0, *self.some(2, 0, 2), 0], [1, *self.some(2, 1, 3), 2]
        return self.op("slice", [x, self.shape(start), self.shape(size)])

    def tile(self, x):
        return self.op("tile", [x, self.shape([1, *self.some(2, 1, 3), 1])])

    def concat(self, x):
        axis = self.random.randint(1, 2)
        return self.op("concat", [x, self.random.choice(self.images)], f"axis = {axis} : i32")

    def add(self, x):
        return self.op("add", [self.transpose(x), self.random.choice(self.images)])

    def reduce(self, x):
        return self.op("reduce_sum", [x], f"axis = {self.random.randint(1, 2)} : i32")

    def transpose(self, x):
        return self.op("transpose", [x], "perms = array<i32: 0, 2, 1, 3>")


def ask_mlir(texts):
    """The static shape that each program returns, or None where MLIR turns it down."""
    done = subprocess.run(
        [LLVM / "bin/mlir-opt", "--split-input-file", "--tosa-infer-shapes"],
        input="// -----\n".join(texts),
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1), done.stderr[-3000:]
    return [read_result(part) for part in done.stdout.split("// -----")]


def read_result(text):
    results = re.findall(r"= tosa\..* -> tensor<(.*)xf32>", text)
    # A slice that sticks out is left dynamic, and a window that does gets a negative size.
    if not results or any(re.search(r"[?-]", result) for result in results):
        return None
    return tuple(map(int, results[-1].split("x")))


@pytest.mark.parametrize("first", range(FIRST, LAST, 2 * BATCH))
def test_formulas_and_conditions_match_static_inference(first):
    asked, ours = [], []
    for seed in range(first, min(first + 2 * BATCH, LAST)):
        chain = Chain(seed)
        done = attempt("infer", "-", "--json", "--shape", "0=1,h,w,2", text=chain.text(IMAGE))
        assert done.returncode in (0, 1), done.stderr
        report = json.loads(done.stdout) if done.returncode == 0 else None
        for _ in range(SAMPLES):
            sizes = dict(zip("hw", chain.some(2, 1, 7), strict=True))
            asked.append(chain.text("tensor<1x{h}x{w}x2xf32>".format(**sizes)))
            shape = None
            if report and is_accepted(report, sizes):
                shape = tuple(
                    evaluate(report, size, sizes) for size in report["results"][0]["shape"]
                )
            ours.append((seed, sizes, shape))
    theirs = ask_mlir(asked)
    assert None in theirs and any(theirs), "the samples must be of both kinds"
    assert [(*own, other) for own, other in zip(ours, theirs, strict=True) if own[2] != other] == []
