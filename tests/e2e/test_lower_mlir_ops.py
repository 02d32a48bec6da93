"""Ops of tensor, affine and TOSA that IREE does not take, against NumPy.

`random_rare` has more of them.
"""

import numpy as np
from driver import Compiled, assert_close, shapewright

M, CUBE, PLACES = "tensor<?x?xf32>", "tensor<?x?x?xf32>", "tensor<?x?xi32>"


def compile_(text, folder, results):
    return Compiled(shapewright("lower", "-", text=text), folder, results)


def test_gathers_and_scatters(tmp_path):
    pairs, kept = "tensor<?x2xi32>", "tensor<?x1x?x1xf32>"
    text = f"""
    func.func @main(%x: {CUBE}, %at: {pairs}, %rows: {PLACES}, %new: {CUBE})
        -> ({M}, {kept}, {CUBE}, {CUBE}) {{
      %0 = tensor.gather %x[%at] gather_dims([0, 2]) : ({CUBE}, {pairs}) -> {M}
      %1 = tensor.gather %x[%at] gather_dims([0, 2]) : ({CUBE}, {pairs}) -> {kept}
      %minus = arith.negf %0 : {M}
      %2 = tensor.scatter %minus into %x[%at] scatter_dims([0, 2]) unique
        : ({M}, {CUBE}, {pairs}) -> {CUBE}
      %3 = tosa.scatter %x, %rows, %new : ({CUBE}, {PLACES}, {CUBE}) -> {CUBE}
      return %0, %1, %2, %3 : {M}, {kept}, {CUBE}, {CUBE}
    }}"""
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    at, rows = np.int32([[1, 3], [0, 2], [1, 0]]), np.int32([[2, 0], [1, 2]])
    new = 100 + x[:, :2]
    picked = x[at[:, 0], :, at[:, 1]]
    negated, renewed = x.copy(), x.copy()
    negated[at[:, 0], :, at[:, 1]] = -picked
    renewed[np.arange(2)[:, None], rows] = new
    expected = picked, picked[:, None, :, None], negated, renewed
    assert_close(compile_(text, tmp_path, 4)(x, at, rows, new), expected)


def test_affine_control_flow_and_padding_that_varies(tmp_path):
    text = f"""
    func.func @main(%x: {M}) -> {M} {{
      %c0 = arith.constant 0 : index
      %n = tensor.dim %x, %c0 : {M}
      %0 = affine.for %i = 1 to %n step 2 iter_args(%sum = %x) -> {M} {{
        %next = arith.addf %sum, %x : {M}
        affine.yield %next : {M}
      }}
      %1 = affine.if affine_set<()[n] : (n - 3 >= 0, n mod 2 == 0)>()[%n] -> {M} {{
        %padded = tensor.pad %0 low[1, 0] high[0, %n] {{
        ^bb0(%i: index, %j: index):
          %column = arith.index_cast %j : index to i32
          %filler = arith.sitofp %column : i32 to f32
          tensor.yield %filler : f32
        }} : {M} to {M}
        affine.yield %padded : {M}
      }} else {{
        affine.yield %0 : {M}
      }}
      return %1 : {M}
    }}"""
    compiled = compile_(text, tmp_path, 1)
    for n in 2, 4, 5:
        x = np.arange(2 * n, dtype=np.float32).reshape(n, 2)
        expected = x * (1 + n // 2)
        if n == 4:
            columns = np.tile(np.arange(2 + n, dtype=np.float32), (n + 1, 1))
            columns[1:, :2] = expected
            expected = columns
        assert_close(compiled(x), [expected])


def test_arms_that_are_empty_or_alike_keep_their_own_sizes(tmp_path):
    text = f"""
    func.func @main(%x: {M}, %y: {M}) -> ({M}, {M}) {{
      %c0 = arith.constant 0 : index
      %n = tensor.dim %x, %c0 : {M}
      %m = tensor.dim %y, %c0 : {M}
      %first = arith.cmpi ult, %n, %m : index
      %0 = arith.select %first, %x, %y : {M}
      %1 = scf.if %first -> {M} {{
        %2 = arith.negf %y : {M}
        scf.yield %2 : {M}
      }} else {{
        %2 = arith.negf %x : {M}
        scf.yield %2 : {M}
      }}
      return %0, %1 : {M}, {M}
    }}"""
    compiled = compile_(text, tmp_path, 2)
    short, tall = np.ones((1, 5), np.float32), np.full((4, 2), 2, np.float32)
    for inputs in (short, tall), (tall, short):
        assert_close(compiled(*inputs), [short, -tall])
