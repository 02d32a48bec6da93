"""The TOSA ops that IREE takes only with static sizes, lowered once for all sizes.

The oracle is IREE's own lowering of the same ops, after `refine` has made them static.
"""

import numpy as np
from driver import Compiled, assert_close, shapewright

X, ANY, ONE = "tensor<?x?x?x2xf32>", "tensor<?x?x?x?xf32>", "tensor<1xf32>"
W, PAIR = "tensor<3x3x2x2xf32>", "!tosa.shape<2>"
RESIZE = f"({X}, !tosa.shape<4>, {PAIR}, {PAIR}) -> {ANY}"
RESULTS = f"{ANY}, {ANY}, {ANY}, {ANY}, {ANY}, tensor<*xf32>"


def shape(name, values):
    count = len(values)
    attribute = f"values = dense<{values}> : tensor<{count}xindex>"
    return f"%{name} = tosa.const_shape {{{attribute}}} : () -> !tosa.shape<{count}>"


PROGRAM = f"""
func.func @main(%x: {X}, %w: {W}, %bias: tensor<3xf32>) -> ({RESULTS}) {{
  %z = "tosa.const"() <{{values = dense<0.0> : {ONE}}}> : () -> {ONE}
  {shape("scale", [4, 2, 6, 2])}
  {shape("offset", [-1, -2])}
  {shape("border", [1, 2])}
  {shape("times", [1, 2, 3, 2])}
  {shape("rows", [-1, 2])}
  %0 = tosa.transpose_conv2d %x, %w, %bias, %z, %z
    {{acc_type = f32, out_pad = array<i64: -1, 0, 1, 1>, stride = array<i64: 2, 1>}}
    : ({X}, {W}, tensor<3xf32>, {ONE}, {ONE}) -> {ANY}
  %1 = tosa.avg_pool2d %x, %z, %z
    {{acc_type = f32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 1, 0>,
      stride = array<i64: 2, 1>}} : ({X}, {ONE}, {ONE}) -> {ANY}
  %2 = tosa.resize %x, %scale, %offset, %border {{mode = BILINEAR}} : {RESIZE}
  %3 = tosa.resize %x, %scale, %offset, %border {{mode = NEAREST_NEIGHBOR}} : {RESIZE}
  %4 = tosa.tile %x, %times : ({X}, !tosa.shape<4>) -> {ANY}
  %flat = tosa.reshape %x, %rows : ({X}, {PAIR}) -> tensor<?x2xf32>
  %5 = tosa.exp %flat : (tensor<?x2xf32>) -> tensor<*xf32>
  return %0, %1, %2, %3, %4, %5 : {RESULTS}
}}
"""


def test_dynamic_sizes_give_what_static_ones_do(tmp_path_factory):
    def compile_(text):
        lowered = shapewright("lower", "-", text=text)
        return Compiled(lowered, tmp_path_factory.mktemp("module"), 6)

    dynamic = compile_(PROGRAM)
    static = compile_(shapewright("refine", "-", "--shape=0=2,5,4,2", text=PROGRAM))
    random = np.random.RandomState(0)
    shapes = (2, 5, 4, 2), (3, 3, 2, 2), (3,)
    inputs = [random.uniform(-1, 1, sizes).astype(np.float32) for sizes in shapes]
    assert_close(dynamic(*inputs), static(*inputs))
