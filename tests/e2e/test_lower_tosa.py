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


def zero_point(name, value):
    return f'%{name} = "tosa.const"() <{{values = dense<{value}> : {BYTE}}}> : () -> {BYTE}'


BYTES, BYTE, SUMS = "tensor<?x?x?x2xi8>", "tensor<1xi8>", "tensor<?x?x?x?xi32>"
INTEGER_RESULTS = f"{SUMS}, {BYTES}, {BYTES}, {SUMS}"
POOL = """{acc_type = i32, kernel = array<i64: 3, 2>, pad = array<i64: 1, 1, 1, 0>,
      stride = array<i64: 2, 1>}"""

# The second pool saturates.
INTEGERS = f"""
func.func @main(%x: {BYTES}, %w: tensor<3x3x2x2xi8>, %bias: tensor<3xi32>) -> ({INTEGER_RESULTS}) {{
  {zero_point("low", -100)}
  {zero_point("high", 7)}
  {shape("scale", [4, 2, 6, 2])}
  {shape("offset", [-1, -2])}
  {shape("border", [1, 2])}
  %0 = tosa.transpose_conv2d %x, %w, %bias, %low, %high
    {{acc_type = i32, out_pad = array<i64: -1, 0, 1, 1>, stride = array<i64: 2, 1>}}
    : ({BYTES}, tensor<3x3x2x2xi8>, tensor<3xi32>, {BYTE}, {BYTE}) -> {SUMS}
  %1 = tosa.avg_pool2d %x, %high, %high {POOL} : ({BYTES}, {BYTE}, {BYTE}) -> {BYTES}
  %2 = tosa.avg_pool2d %x, %low, %high {POOL} : ({BYTES}, {BYTE}, {BYTE}) -> {BYTES}
  %3 = tosa.resize %x, %scale, %offset, %border {{mode = BILINEAR}}
    : ({BYTES}, !tosa.shape<4>, {PAIR}, {PAIR}) -> {SUMS}
  return %0, %1, %2, %3 : {INTEGER_RESULTS}
}}
"""
SHAPES = (2, 5, 4, 2), (3, 3, 2, 2), (3,)


def run_both_ways(text, results, inputs, folders):
    sizes = [f"--shape={i}={','.join(map(str, x.shape))}" for i, x in enumerate(inputs)]
    static = shapewright("refine", "-", *sizes, text=text)
    for version in text, static:
        lowered = shapewright("lower", "-", text=version)
        yield Compiled(lowered, folders.mktemp("module"), results)(*inputs)


def test_dynamic_sizes_give_what_static_ones_do(tmp_path_factory):
    random = np.random.RandomState(0)
    inputs = [random.uniform(-1, 1, sizes).astype(np.float32) for sizes in SHAPES]
    assert_close(*run_both_ways(PROGRAM, 6, inputs, tmp_path_factory))


def test_integers_are_exact(tmp_path_factory):
    random = np.random.RandomState(0)
    types = np.int8, np.int8, np.int32
    inputs = [random.randint(-128, 128, *drawn) for drawn in zip(SHAPES, types, strict=True)]
    for ours, theirs in zip(*run_both_ways(INTEGERS, 4, inputs, tmp_path_factory), strict=True):
        np.testing.assert_array_equal(ours, theirs, strict=True)


def test_shape_operands_may_be_computed(tmp_path):
    matrix, one = "tensor<?x?xf32>", "!tosa.shape<1>"
    text = f"""
    func.func @main(%x: {matrix}, %filler: {ONE}) -> {matrix} {{
      {shape("one", [1])}
      %rows = tosa.dim %x {{axis = 0 : i32}} : ({matrix}) -> {one}
      %edges = tosa.concat_shape %one, %rows, %rows, %one
        : ({one}, {one}, {one}, {one}) -> !tosa.shape<4>
      %0 = tosa.pad %x, %edges, %filler : ({matrix}, !tosa.shape<4>, {ONE}) -> {matrix}
      %start = tosa.concat_shape %rows, %one : ({one}, {one}) -> {PAIR}
      %size = tosa.concat_shape %rows, %rows : ({one}, {one}) -> {PAIR}
      %1 = tosa.slice %0, %start, %size : ({matrix}, {PAIR}, {PAIR}) -> {matrix}
      return %1 : {matrix}
    }}"""
    compiled = Compiled(shapewright("lower", "-", text=text), tmp_path, 1)
    for rows in 1, 3:
        x = np.arange(2 * rows, dtype=np.float32).reshape(rows, 2)
        padded = np.pad(x, [(1, rows), (rows, 1)], constant_values=9)
        assert_close(compiled(x, np.float32([9])), [padded[rows : 2 * rows, 1 : 1 + rows]])


WINDOW = """{acc_type = f32, pad = array<i64: 1, 1, 0, 1>, stride = array<i64: 2, 1>,
      dilation = array<i64: 1, 2>}"""
OPEN_WEIGHTS = f"""
func.func @main(%x: {ANY}, %w: {ANY}, %bias: tensor<?xf32>, %each: {ANY}) -> ({ANY}, {ANY}) {{
  %z = "tosa.const"() <{{values = dense<0.0> : {ONE}}}> : () -> {ONE}
  %0 = tosa.conv2d %x, %w, %bias, %z, %z {WINDOW}
    : ({ANY}, {ANY}, tensor<?xf32>, {ONE}, {ONE}) -> {ANY}
  %1 = tosa.depthwise_conv2d %x, %each, %z, %z, %z {WINDOW}
    : ({ANY}, {ANY}, {ONE}, {ONE}, {ONE}) -> {ANY}
  return %0, %1 : {ANY}, {ANY}
}}
"""


def test_weights_may_have_dynamic_sizes(tmp_path_factory):
    random = np.random.RandomState(0)
    inputs = [random.uniform(-1, 1, sizes).astype(np.float32) for sizes in (*SHAPES, (3, 2, 2, 3))]
    assert_close(*run_both_ways(OPEN_WEIGHTS, 2, inputs, tmp_path_factory))
