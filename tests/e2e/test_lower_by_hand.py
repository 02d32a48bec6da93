"""Ops and sizes that JAX never exports, 0 among them, against NumPy."""

import re

import numpy as np
import pytest
from driver import Compiled, assert_close, shapewright

HEADER = """
!s = tensor<f32>
!i = tensor<i32>
!v = tensor<?xf32>
!m = tensor<?x?xf32>
sdy.mesh @mesh = <["a"=2]>
func.func @other(%t: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.custom_call @unknown(%t) : (!s) -> !s
  return %0 : !s
}
func.func @main(%x: !m {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {}]>}, %v: !v, %w: !v,
                %at: tensor<?xi32>) -> (TYPES) {
  %zero = stablehlo.constant dense<0.0> : !s
  %one = stablehlo.constant dense<1> : !i
"""
# `w` is as long as `v`, or has one element.
OPTIONS = ["--shape=0=r,c", "--shape=1=c", "--shape=3=c"]
SAMPLES = [(3, 4, 4), (2, 5, 1), (1, 1, 1), (0, 3, 3), (2, 0, 0)]
CASES = {}


def case(text):
    """The last line of the text lists the results, each with its type."""

    def register(oracle):
        CASES[oracle.__name__] = (text, oracle)

    return register


@case("""
  %sum = chlo.broadcast_add %x, %w : (!m, !v) -> !m
  %less = chlo.broadcast_compare %v, %x {comparison_direction = #chlo<comparison_direction LT>}
      : (!v, !m) -> tensor<?x?xi1>
  %like = "chlo.constant_like"(%w) {value = 2.0 : f32} : (!v) -> !v
  %least = chlo.broadcast_select %less, %like, %zero : (tensor<?x?xi1>, !v, !s) -> !m
  %sum: !m; %least: !m""")
def broadcasts_that_may_stretch(x, v, w, at):
    return x + w, np.where(v < x, np.float32(2), np.float32(0))


@case("""
  %dot = stablehlo.dot %x, %v : (!m, !v) -> !v
  %gram = stablehlo.einsum %x, %x, config = "ij,ik->kj" : (!m, !m) -> !m
  %ones = "chlo.constant_like"(%x) {value = 1.0 : f32} : (!m) -> !m
  %count = stablehlo.reduce(%ones init: %zero) applies stablehlo.add across dimensions = [0, 1]
      : (!m, !s) -> !s
  %dot: !v; %gram: !m; %count: !s""")
def products(x, v, w, at):
    return x @ v, x.T @ x, np.float32(x.size)


@case("""
  %new:2 = "stablehlo.scatter"(%v, %at, %at, %v, %at) <{scatter_dimension_numbers =
      #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0],
                         index_vector_dim = 1>}> ({
  ^bb0(%a: !s, %i: !i, %b: !s, %j: !i):
    %total = stablehlo.add %a, %b : !s
    %hits = stablehlo.add %i, %one : !i
    stablehlo.return %total, %hits : !s, !i
  }) : (!v, tensor<?xi32>, tensor<?xi32>, !v, tensor<?xi32>) -> (!v, tensor<?xi32>)
  %new#0: !v; %new#1: tensor<?xi32>""")
def scatter_to_two_targets(x, v, w, at):
    fits = (at >= 0) & (at < len(v))
    totals, hits = v.copy(), at.copy()
    np.add.at(totals, at[fits], v[fits])
    np.add.at(hits, at[fits], 1)
    return totals, hits


@case("""
  %picked = "stablehlo.torch_index_select"(%x, %at) {dim = 1 : i64, batch_dims = 0 : i64}
      : (!m, tensor<?xi32>) -> !m
  %sorted = "stablehlo.sort"(%x) <{dimension = 0 : i64}> ({
  ^bb0(%a: !s, %b: !s):
    %p = stablehlo.cosine %a : !s
    %q = stablehlo.cosine %b : !s
    %before = stablehlo.compare LT, %p, %q : (!s, !s) -> tensor<i1>
    stablehlo.return %before : tensor<i1>
  }) : (!m) -> !m
  %picked: !m; %sorted: !m""")
def selection_and_sort(x, v, w, at):
    picked = x[:, at.clip(0, len(v) - 1)]
    return picked, np.take_along_axis(x, np.argsort(np.cos(x), 0), 0)


@case("""
  %padded = stablehlo.pad %x, %zero, low = [1, 0], high = [0, 2], interior = [1, 0] : (!m, !s) -> !m
  %pooled = "stablehlo.reduce_window"(%padded, %zero) <{window_dimensions = array<i64: 2, 1>}> ({
  ^bb0(%a: !s, %b: !s):
    %c = stablehlo.add %a, %b : !s
    stablehlo.return %c : !s
  }) : (!m, !s) -> !m
  %pooled: !m""")
def interior_padding_and_window(x, v, w, at):
    padded = np.zeros((max(2 * len(x), 1), len(v) + 2), np.float32)
    padded[1::2, :-2] = x
    return (padded[1:] + padded[:-1],)


@case("""
  %signal = stablehlo.broadcast_in_dim %zero, dims = [] : (!s) -> tensor<1xf32>
  %line = stablehlo.concatenate %v, %signal, dim = 0 : (!v, tensor<1xf32>) -> !v
  %size = stablehlo.get_dimension_size %line, dim = 0 : (!v) -> !i
  %length = stablehlo.reshape %size : (!i) -> tensor<1xi32>
  %units = stablehlo.constant dense<1> : tensor<2xi32>
  %shape = stablehlo.concatenate %units, %length, dim = 0
      : (tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  %image = stablehlo.dynamic_reshape %line, %shape : (!v, tensor<3xi32>) -> tensor<1x1x?xf32>
  %taps = stablehlo.constant dense<[[[1.0, 10.0]]]> : tensor<1x1x2xf32>
  %out = stablehlo.convolution(%image, %taps) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
      window = {reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64}
      : (tensor<1x1x?xf32>, tensor<1x1x2xf32>) -> tensor<1x1x?xf32>
  %out: tensor<1x1x?xf32>""")
def reversed_convolution(x, v, w, at):
    line = np.append(v, np.float32(0))
    return ((10 * line[:-1] + line[1:])[None, None],)


@case("""
  %train:3 = "stablehlo.batch_norm_training"(%x, %v, %v) {epsilon = 0.5 : f32, feature_index = 1}
      : (!m, !v, !v) -> (!m, !v, !v)
  %grad:3 = "stablehlo.batch_norm_grad"(%x, %v, %train#1, %train#2, %train#0)
      {epsilon = 0.5 : f32, feature_index = 1} : (!m, !v, !v, !v, !m) -> (!m, !v, !v)
  %train#0: !m; %grad#0: !m; %grad#1: !v""")
def batch_normalisation(x, v, w, at):
    def mean(values):
        return values.sum(0) / max(len(x), 1)

    deviation = np.sqrt(mean((x - mean(x)) ** 2) + 0.5)
    z = (x - mean(x)) / deviation
    y = z * v + v
    return y, (y - mean(y) - z * mean(y * z)) * v / deviation, (y * z).sum(0)


@case("""
  %rows = stablehlo.get_dimension_size %x, dim = 0 : (!m) -> !i
  %token = stablehlo.after_all : !stablehlo.token
  %loop:3 = stablehlo.while(%k = %one, %all = %v, %t = %token) : !i, !v, !stablehlo.token
  cond {
    %more = stablehlo.compare LE, %k, %rows : (!i, !i) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %k, %one : !i
    %negated = stablehlo.negate %all : !v
    %longer = stablehlo.concatenate %all, %negated, dim = 0 : (!v, !v) -> !v
    stablehlo.return %next, %longer, %t : !i, !v, !stablehlo.token
  }
  %total = stablehlo.reduce(%v init: %zero) applies stablehlo.add across dimensions = [0]
      : (!v, !s) -> !s
  %positive = stablehlo.compare GT, %total, %zero : (!s, !s) -> tensor<i1>
  %either = "stablehlo.if"(%positive) ({ stablehlo.return %loop#1 : !v },
                                       { stablehlo.return %w : !v }) : (tensor<i1>) -> !v
  %flipped = stablehlo.reverse %either, dims = [0] : !v
  %loop#1: !v; %flipped: !v""")
def lengths_that_change(x, v, w, at):
    grown = v
    for _ in x:
        grown = np.concatenate([grown, -grown])
    return grown, (grown if v.sum() > 0 else w)[::-1]


@case("""
  %pair = stablehlo.tuple %x, %v : tuple<!m, !v>
  %first = stablehlo.get_tuple_element %pair[0] : (tuple<!m, !v>) -> !m
  %held = stablehlo.optimization_barrier %first : !m
  %placed = sdy.sharding_constraint %held <@mesh, [{"a"}, {}]> : !m
  %mapped = "stablehlo.map"(%placed, %x) <{dimensions = array<i64: 0, 1>}> ({
  ^bb0(%a: !s, %b: !s):
    %c = stablehlo.atan2 %a, %b : !s
    stablehlo.return %c : !s
  }) : (!m, !m) -> !m
  %mapped: !m""")
def ops_that_vanish(x, v, w, at):
    return (np.arctan2(x, x),)


@case("""
  %wide = stablehlo.convert %x : (!m) -> tensor<?x?xf64>
  %half = stablehlo.reduce_precision %wide, format = e5m2 : tensor<?x?xf64>
  %narrow = stablehlo.convert %half : (tensor<?x?xf64>) -> !m
  %narrow: !m""")
def reduced_precision_of_f64(x, v, w, at):
    fraction, exponent = np.frexp(x)
    return (np.ldexp(np.round(fraction * 8) / 8, exponent),)


@case("""
  %stretched = stablehlo.einsum %x, %w, config = "...,..." : (!m, !v) -> !m
  %rows = stablehlo.einsum %x, %v, config = "...k,k" : (!m, !v) -> !v
  %stretched: !m; %rows: !v""")
def einsums_that_leave_axes_unnamed(x, v, w, at):
    return x * w, x @ v


@case("""
  %n = stablehlo.get_dimension_size %v, dim = 0 : (!v) -> !i
  %long = stablehlo.compare GT, %n, %one : (!i, !i) -> tensor<i1>
  %sum = stablehlo.reduce(%v init: %zero) applies stablehlo.add across dimensions = [0]
      : (!v, !s) -> !s
  %positive = stablehlo.compare GT, %sum, %zero : (!s, !s) -> tensor<i1>
  %either = stablehlo.xor %long, %positive : tensor<i1>
  %same = chlo.broadcast_subtract %at, %at : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %either: tensor<i1>; %same: tensor<?xi32>""")
def booleans_from_the_host_and_integers_less_themselves(x, v, w, at):
    return (len(v) > 1) ^ (v.sum() > 0), at - at


@case("""
  %bits = stablehlo.bitcast_convert %v : (!v) -> tensor<?xui32>
  %high = chlo.mulhi %bits, %bits : tensor<?xui32>, tensor<?xui32> -> tensor<?xui32>
  %high: tensor<?xui32>""")
def high_half_of_an_unsigned_product(x, v, w, at):
    return ((v.view(np.uint32).astype(np.uint64) ** 2 >> 32).astype(np.uint32),)


@case("""
  %two = stablehlo.broadcast %v, sizes = [2] : (!v) -> !m
  %pairs = stablehlo.transpose %two, dims = [1, 0] : (!m) -> !m
  %ones = "chlo.constant_like"(%pairs) {value = 1.0 : f32} : (!m) -> !m
  %unit = "chlo.constant_like"(%v) {value = 1.0 : f32} : (!v) -> !v
  %by:3 = "stablehlo.batch_norm_grad"(%pairs, %v, %v, %unit, %ones)
      {epsilon = 0.0 : f32, feature_index = 0} : (!m, !v, !v, !v, !m) -> (!m, !v, !v)
  %by#2: !v""")
def batch_norm_of_a_constant_gradient(x, v, w, at):
    return (np.full_like(v, 2),)


def assemble():
    """The module, and for each case the positions of its results."""
    body, results, places = "", [], {}
    for name, (text, _) in CASES.items():
        renamed = re.sub(r"%(?!(?:x|v|w|at|zero|one)\b)", f"%{name}.", text)
        ops, _, listed = renamed.rpartition("\n")
        body += ops
        first = len(results)
        results += [result.strip().split(": ") for result in listed.split(";")]
        places[name] = slice(first, len(results))
    values, types = (", ".join(column) for column in zip(*results, strict=True))
    return f"{HEADER.replace('TYPES', types)}{body}\n  return {values} : {types}\n}}", places


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    text, places = assemble()
    count = max(place.stop for place in places.values())
    lowered = shapewright("lower", "-", *OPTIONS, text=text)
    compiled = Compiled(lowered, tmp_path_factory.mktemp("by_hand"), count)
    random = np.random.RandomState(0)
    found = []
    for r, c, stretched in SAMPLES:
        inputs = [
            random.uniform(-1, 1, shape).astype(np.float32) for shape in [(r, c), c, stretched]
        ]
        inputs.append(random.randint(-1, c + 1, c).astype(np.int32))
        outputs = compiled(*inputs)
        found.append((inputs, {name: outputs[place] for name, place in places.items()}))
    return found


@pytest.mark.parametrize("name", CASES)
def test_matches_numpy(runs, name):
    for inputs, outputs in runs:
        assert_close(outputs[name], [np.asarray(each) for each in CASES[name][1](*inputs)])
