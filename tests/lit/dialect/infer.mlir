// The formulas and conditions of CHLO, sdy, collective and numerical ops.

sdy.mesh @grid = <["x"=2, "y"=3]>

// RUN: shapewright infer %s --entry collectives --shape 0=n,m | FileCheck %s --check-prefix=COLLECTIVES
// COLLECTIVES: results
// COLLECTIVES-NEXT: 0 [3*n, m]
// COLLECTIVES-NEXT: 1 [n, m//3]
// COLLECTIVES-NEXT: 2 [3*n, m//3]
// COLLECTIVES: m % 3 == 0
func.func @collectives(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = "stablehlo.all_gather"(%x) <{all_gather_dim = 0, replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = "stablehlo.reduce_scatter"(%x) <{scatter_dimension = 1, replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = "stablehlo.all_to_all"(%x) <{concat_dimension = 0, split_count = 3, split_dimension = 1, replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>}> : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>
}

// With a channel, a group also spans an unknown number of partitions.
// RUN: shapewright infer %s --entry partitions --shape 0=n | FileCheck %s --check-prefix=PARTITIONS
// PARTITIONS: results
// PARTITIONS-NEXT: 0 [u0]
func.func @partitions(%x: tensor<?xf32>) -> (tensor<?xf32>) {
  %0 = "stablehlo.all_gather"(%x) <{all_gather_dim = 0, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>}> : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Another process holds other numbers, so they are not followed.
// RUN: shapewright infer %s --entry exchanged | FileCheck %s --check-prefix=EXCHANGED
// EXCHANGED: results
// EXCHANGED-NEXT: 0 [u0]
func.func @exchanged() -> (tensor<?xf32>) {
  %size = stablehlo.constant dense<5> : tensor<1xi32>
  %theirs = "stablehlo.collective_permute"(%size) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<1xi32>) -> tensor<1xi32>
  %0 = stablehlo.dynamic_iota %theirs, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: shapewright infer %s --entry tuples --shape 0=n --shape 1=m | FileCheck %s --check-prefix=TUPLES
// TUPLES: results
// TUPLES-NEXT: 0 [m]
// TUPLES-NEXT: 1 [n]
func.func @tuples(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %pair = stablehlo.tuple %x, %y : tuple<tensor<?xf32>, tensor<?xf32>>
  %0 = stablehlo.get_tuple_element %pair[1] : (tuple<tensor<?xf32>, tensor<?xf32>>) -> tensor<?xf32>
  %1 = stablehlo.optimization_barrier %x : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?xf32>
}

// RUN: shapewright infer %s --entry numerics --shape 0=b,n,m --shape 1=c,k,r | FileCheck %s --check-prefix=NUMERICS
// NUMERICS: results
// NUMERICS-NEXT: 0 [b, n, 9]
// NUMERICS-NEXT: 1 [b, n, 5]
// NUMERICS: n == m
// NUMERICS-NEXT: b == c
// NUMERICS-NEXT: n == k
// NUMERICS-NEXT: r == 9
func.func @numerics(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xcomplex<f32>>) {
  %l = stablehlo.cholesky %a : tensor<?x?x?xf32>
  %0 = "stablehlo.triangular_solve"(%l, %b) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %1 = stablehlo.fft %b, type = RFFT, length = [9] : (tensor<?x?x?xf32>) -> tensor<?x?x?xcomplex<f32>>
  return %0, %1 : tensor<?x?x?xf32>, tensor<?x?x?xcomplex<f32>>
}

// RUN: shapewright infer %s --entry broadcasts --shape 0=n,1 --shape 1=m | FileCheck %s --check-prefix=BROADCASTS
// BROADCASTS: results
// BROADCASTS-NEXT: 0 [n, m]
// BROADCASTS-NEXT: 1 [m if n == 1 else n, 1]
// BROADCASTS: n == m or n == 1 or m == 1
func.func @broadcasts(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = chlo.broadcast_add %x, %y : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  %1 = chlo.broadcast_add %x, %y {broadcast_dimensions = array<i64: 0>} : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// max(3*n, [7, 0])
// RUN: shapewright infer %s --entry size_arithmetic --shape 0=n | FileCheck %s --check-prefix=SIZE-ARITHMETIC
// SIZE-ARITHMETIC: results
// SIZE-ARITHMETIC-NEXT: 0 [max(3*n, 7), 3*n]
func.func @size_arithmetic(%x: tensor<?xf32>) -> (tensor<?x?xf32>) {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %three = "chlo.constant_like"(%n) <{value = 3 : i32}> : (tensor<i32>) -> tensor<i32>
  %least = chlo.constant dense<[7, 0]> : tensor<2xi32>
  %thrice = chlo.broadcast_multiply %n, %three : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %short = chlo.broadcast_compare %thrice, %least {comparison_direction = #chlo<comparison_direction LT>} : (tensor<i32>, tensor<2xi32>) -> tensor<2xi1>
  %shape = chlo.broadcast_select %short, %least, %thrice : (tensor<2xi1>, tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// RUN: shapewright infer %s --entry ragged --shape 0=m,k --shape 1=g,k,n --shape 2=k,n --shape 3=h | FileCheck %s --check-prefix=RAGGED
// RAGGED: results
// RAGGED-NEXT: 0 [m, n]
// RAGGED-NEXT: 1 [g, m, n]
// RAGGED-NEXT: 2 [m, 3]
// RAGGED: g == h
// RAGGED-NEXT: k >= 3
func.func @ragged(%x: tensor<?x?xf32>, %w: tensor<?x?x?xf32>, %y: tensor<?x?xf32>, %sizes: tensor<?xi32>) -> (tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>) {
  %0 = "chlo.ragged_dot"(%x, %w, %sizes) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?xi32>) -> tensor<?x?xf32>
  %1 = "chlo.ragged_dot"(%x, %y, %sizes) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1], rhs_group_dimensions = []>}> : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?xi32>) -> tensor<?x?x?xf32>
  %2:2 = chlo.top_k(%x, k = 3) : tensor<?x?xf32> -> (tensor<?x?xf32>, tensor<?x?xi32>)
  return %0, %1, %2#0 : tensor<?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>
}

// RUN: shapewright infer %s --entry scan --shape 0=d,t --shape 1=d | FileCheck %s --check-prefix=SCAN
// SCAN: results
// SCAN-NEXT: 0 [2*d, t]
// SCAN-NEXT: 1 [d]
// SCAN: All sizes are legal.
func.func @scan(%x: tensor<?x?xf32>, %init: tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>) {
  %0:2 = chlo.scan(%x) inits (%init) dimension=1 {
  ^bb0(%slice: tensor<?xf32>, %carry: tensor<?xf32>):
    %both = stablehlo.concatenate %slice, %carry, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %both, %carry : tensor<?xf32>, tensor<?xf32>
  } : (tensor<?x?xf32>, tensor<?xf32>) -> (tensor<?x?xf32>, tensor<?xf32>)
  return %0#0, %0#1 : tensor<?x?xf32>, tensor<?xf32>
}

// A carry that grows has no formula.
// RUN: shapewright infer %s --entry growing_scan --shape 0=d,t --shape 1=d | FileCheck %s --check-prefix=GROWING-SCAN
// GROWING-SCAN: results
// GROWING-SCAN-NEXT: 0 [u0]
func.func @growing_scan(%x: tensor<?x?xf32>, %init: tensor<?xf32>) -> (tensor<?xf32>) {
  %0 = chlo.scan(%x) inits (%init) dimension=1 {
  ^bb0(%slice: tensor<?xf32>, %carry: tensor<?xf32>):
    %both = stablehlo.concatenate %slice, %carry, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %both : tensor<?xf32>
  } : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: shapewright infer %s --entry sharded --shape 0=n,m | FileCheck %s --check-prefix=SHARDED
// RUN: shapewright refine %s --entry sharded --shape 0=6,5 | FileCheck %s --check-prefix=PART
// PART: sdy.return %{{.*}} : tensor<3x5xf32>
// SHARDED: results
// SHARDED-NEXT: 0 [n//2, 2*m]
// SHARDED-NEXT: 1 [m, n]
// SHARDED: n % 2 == 0
func.func @sharded(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %placed = sdy.sharding_constraint %x <@grid, [{"x"}, {"y"}]> : tensor<?x?xf32>
  %0 = sdy.manual_computation(%placed) in_shardings=[<@grid, [{"x"}, {"y"}]>] out_shardings=[<@grid, [{}, {"x"}]>] manual_axes={"x"} (%part: tensor<?x?xf32>) {
    sdy.return %part : tensor<?x?xf32>
  } : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = sdy.named_computation<"flip">(%x) (%y: tensor<?x?xf32>) {
    %flipped = stablehlo.transpose %y, dims = [1, 0] : (tensor<?x?xf32>) -> tensor<?x?xf32>
    sdy.return %flipped : tensor<?x?xf32>
  } : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}
