"""More ops for `random_mixed` to draw: those whose types are tied to something in a rarer way."""

import numpy as np
from random_mixed import SHAPE, SIZE, T, need

V, B = "tensor<?xi32>", "memref<?x?xi32>"
EXTENTS = "tensor<?xindex>"
SIZES = f"%_n = tensor.dim $0, %c0 : {T}\n%_m = tensor.dim $0, %c1 : {T}\n"


def tall_tensor(p):
    """MLIR 22 crashes on a slice that keeps one of two unit axes, if it has a stride."""
    x = p.tensor()
    need(x.at[0].shape[0] > 2)
    return x


def splat(p):
    return p.emit(
        f"%_s = tensor.splat %seven[$1, $2] : {T}\n%_e = tensor.extract $0[%c0, %c0] : {T}\n"
        f"%r = tensor.insert %_e into %_s[%c0, %c0] : {T}",
        lambda x, *shape: np.where(np.indices(shape).any(0), np.int32(7), x[0, 0]),
        p.tensor(),
        p.size(),
        p.size(),
    )


def every_other_of_a_column(p):
    return p.emit(
        f"{SIZES}%_h = affine.apply affine_map<(n) -> (n ceildiv 2)>(%_n)\n"
        f"%_v = tensor.extract_slice $0[0, 0] [%_h, 1] [2, 1] : {T} to {V}\n"
        f"%_e = bufferization.alloc_tensor($1, %_h) : {T}\n"
        f"%r = linalg.broadcast ins(%_v : {V}) outs(%_e : {T}) dimensions = [0]",
        lambda x, rows: np.tile(x[::2, 0], (rows, 1)),
        tall_tensor(p),
        p.size(),
    )


def matmul(p):
    return p.emit(
        f"{SIZES}%_k = tensor.dim $1, %c1 : {T}\n%_e = tensor.splat %seven[%_n, %_k] : {T}\n"
        f"%r = linalg.matmul ins($0, $1 : {T}, {T}) outs(%_e : {T}) -> {T}",
        lambda x, y: x @ y + 7,
        p.tensor(),
        p.tensor(),
    )


def two_results(p):
    """Each row's sum takes the place of its first element."""
    whole, row = "affine_map<(i, j) -> (i, j)>", "affine_map<(i, j) -> (i)>"
    return p.emit(
        f"{SIZES}%_e = tensor.empty(%_n, %_m) : {T}\n%_z = tensor.splat %seven[%_n] : {V}\n"
        f"%_g:2 = linalg.generic {{indexing_maps = [{whole}, {whole}, {row}],"
        f' iterator_types = ["parallel", "reduction"]}}'
        f" ins($0 : {T}) outs(%_e, %_z : {T}, {V}) {{\n"
        "^bb0(%_a: i32, %_b: i32, %_c: i32):\n%_s = arith.addi %_a, %_c : i32\n"
        f"linalg.yield %_a, %_s : i32, i32\n}} -> ({T}, {V})\n"
        f"%r = tensor.insert_slice %_g#1 into %_g#0[0, 0] [%_n, 1] [1, 1] : {V} into {T}",
        lambda x: np.concatenate([x.sum(1, np.int32, keepdims=True) + 7, x[:, 1:]], 1),
        p.tensor(),
    )


def in_tiles(p):
    """Each tile of rows is padded to its full length, and cut back."""
    step = p.random.randint(2, 3)
    tile = "[%_i, 0] [%_t, %_m] [1, 1]"
    return p.emit(
        f"{SIZES}%_e = tensor.empty(%_n, %_m) : {T}\n"
        f"%r = scf.forall (%_i) = (0) to (%_n) step ({step}) shared_outs(%_o = %_e) -> {T} {{\n"
        f"%_t = affine.min affine_map<(i)[n] -> ({step}, n - i)>(%_i)[%_n]\n"
        f"%_h = affine.apply affine_map<(t) -> ({step} - t)>(%_t)\n"
        f"%_s = tensor.extract_slice $0{tile} : {T} to {T}\n"
        "%_p = tensor.pad %_s low[0, 0] high[%_h, 0] {\n"
        f"^bb0(%_a: index, %_b: index):\ntensor.yield %seven : i32\n}} : {T} to {T}\n"
        f"%_d = arith.addi %_p, %_p : {T}\n%_k = tensor.dim %_s, %c0 : {T}\n"
        f"%_c = tensor.extract_slice %_d[0, 0] [%_k, %_m] [1, 1] : {T} to {T}\n"
        "scf.forall.in_parallel {\ntensor.parallel_insert_slice %_c into"
        f" %_o[%_i, 0] [%_k, %_m] [1, 1] : {T} into {T}\n}}\n}}",
        lambda x: 2 * x,
        p.tensor(),
    )


def choose(p, text):
    return p.emit(text, lambda n, x, y: x if n == 2 else y, p.size(), p.tensor(), p.tensor())


def switch(p):
    arms = f"case 2 {{ scf.yield $1 : {T} }}\ndefault {{ scf.yield $2 : {T} }}"
    return choose(p, f"%r = scf.index_switch $0 -> {T}\n{arms}")


def select(p):
    test = "%_two = arith.constant 2 : index\n%_c = arith.cmpi eq, $0, %_two : index"
    return choose(p, f"{test}\n%r = arith.select %_c, $1, $2 : {T}")


def unranked(p):
    return p.emit(
        f"%_u = tensor.cast $0 : {T} to tensor<*xi32>\n%_k = tensor.rank %_u : tensor<*xi32>\n"
        "%_l = arith.subi %_k, %c1 : index\n%r = tensor.dim %_u, %_l : tensor<*xi32>",
        lambda x: x.shape[1],
        p.tensor(),
    )


def split_index(p):
    return p.emit(
        "%_p:2 = affine.delinearize_index $0 into ($1) : index, index\n"
        "%r = affine.linearize_index [%_p#0, %_p#1] by (3) : index",
        lambda index, basis: index // basis * 3 + index % basis,
        p.size(),
        p.size(),
    )


def tosa_layout(p):
    axis = p.random.randrange(2)
    along = f"{{axis = {axis} : i32}}"
    edges = "!tosa.shape<4>"
    padding = (
        f"%_s = tosa.const_shape {{values = dense<[1, 0, 0, 2]> : tensor<4xindex>}} : () -> {edges}"
        "\n%_z = tensor.from_elements %seven : tensor<1xi32>\n"
    )
    text, compute = p.random.choice(
        [
            (f"%r = tosa.transpose $0 {{perms = array<i32: 1, 0>}} : ({T})", lambda x, _: x.T),
            (f"%r = tosa.reverse $0 {along} : ({T})", lambda x, _: np.flip(x, axis)),
            (f"%r = tosa.concat $0, $1 {along} : ({T}, {T})", lambda *x: np.concatenate(x, axis)),
            (f"%r = tosa.maximum $0, $1 : ({T}, {T})", np.maximum),
            (
                f"{padding}%r = tosa.pad $0, %_s, %_z : ({T}, {edges}, tensor<1xi32>)",
                lambda x, _: np.pad(x, [(1, 0), (0, 2)], constant_values=7),
            ),
        ]
    )
    return p.emit(f"{text} -> {T}", compute, p.tensor(), p.tensor())


def buffer_views(p):
    """The transpose, through a view of the flattened buffer."""
    turned, flat = "memref<?x?xi32, strided<[1, ?]>>", "memref<?xi32>"
    return p.emit(
        f"{SIZES}%_b = memref.alloc(%_n, %_m) : {B}\n"
        f"bufferization.materialize_in_destination $0 in writable %_b : ({T}, {B}) -> ()\n"
        "%_base, %_offset, %_size:2, %_stride:2 = memref.extract_strided_metadata %_b"
        f" : {B} -> memref<i32>, index, index, index, index, index\n"
        f"%_f = memref.collapse_shape %_b [[0, 1]] : {B} into {flat}\n"
        f"%_all = memref.dim %_f, %c0 : {flat}\n%_rows = arith.divui %_all, %_size#1 : index\n"
        "%_v = memref.reinterpret_cast %_f to offset: [0], sizes: [%_rows, %_m],"
        f" strides: [%_m, 1] : {flat} to memref<?x?xi32, strided<[?, 1]>>\n"
        "%_t = memref.transpose %_v (i, j) -> (j, i)"
        f" : memref<?x?xi32, strided<[?, 1]>> to {turned}\n"
        f"%_one = arith.addi %_offset, %_stride#1 : index\n%_k = memref.dim %_t, %_one : {turned}\n"
        f"%_a = memref.alloc(%_m, %_k) : {B}\nmemref.copy %_t, %_a : {turned} to {B}\n"
        f"%r = bufferization.to_tensor %_a restrict : {B} to {T}",
        lambda x: x.T,
        p.tensor(),
    )


def meet(p):
    a, b = p.shape(), p.shape()
    p.check(f"%r = shape.meet $0, $1 : {SHAPE}, {SHAPE} -> {SHAPE}", tuple.__eq__, a, b)
    return p.emit(f"%r = shape.any $0, $1 : {SHAPE}, {SHAPE} -> {SHAPE}", lambda a, _: a, a, b)


def through_extents(p):
    return p.emit(
        f"%_e = shape.to_extent_tensor $0 : {SHAPE} -> {EXTENTS}\n"
        "%_c = shape.const_shape [1, 1, 1] : tensor<3xindex>\n"
        f"%_b = shape.broadcast %_e, %_c : {EXTENTS}, tensor<3xindex> -> {EXTENTS}\n"
        f"%r = shape.from_extent_tensor %_b : {EXTENTS}",
        lambda shape: np.broadcast_shapes(shape, (1, 1, 1)),
        p.shape(),
    )


def witnesses(p):
    p.check(
        '%_c = arith.cmpi ule, $0, $1 : index\n%_a = shape.cstr_require %_c, "drawn"\n'
        f"%_b = shape.cstr_eq $2, $2 : {SHAPE}, {SHAPE}\n%r = shape.assuming_all %_a, %_b\n"
        "shape.assuming %r {\n}",
        lambda a, b, _: a <= b,
        p.size(),
        p.size(),
        p.shape(),
    )


def rank_and_dim(p):
    def compute(shape, x):
        need(shape)
        return len(shape) + x.shape[1]

    return p.emit(
        f"%_k = shape.rank $0 : {SHAPE} -> {SIZE}\n%_d = shape.dim $1, %c1 : {T}, index -> index\n"
        f"%_s = shape.add %_k, %_d : {SIZE}, index -> {SIZE}\n"
        f"%r = shape.size_to_index %_s : {SIZE}",
        compute,
        p.shape(),
        p.tensor(),
    )


RARE_OPS = [
    *(splat, every_other_of_a_column, matmul, two_results, in_tiles, switch, select, unranked),
    *(split_index, tosa_layout, tosa_layout, buffer_views),
    *(meet, through_extents, witnesses, rank_and_dim),
]
