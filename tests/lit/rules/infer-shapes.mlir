// The formulas and conditions that ops give when their sizes are symbols.

// RUN: shapewright infer %s --entry layout --shape 0=a,b --shape 1=c,d | FileCheck %s --check-prefix=LAYOUT
// LAYOUT: results
// LAYOUT-NEXT: 0 [b + d, a]
// LAYOUT-NEXT: 1 [max(a + 1, 3*a - 1), b - 2]
// LAYOUT-NEXT: 2 [2, a, b]
// LAYOUT-NEXT: 3 [a, b, 4]
// LAYOUT-NEXT: requires
// LAYOUT-NEXT: a == c stablehlo.
// LAYOUT-NEXT: b >= 2 stablehlo.
// LAYOUT-EMPTY:
func.func @layout(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>)
    -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<2x?x?xf32>, tensor<?x?x4xi8>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.concatenate %x, %y, dim = 1 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = stablehlo.pad %x, %zero, low = [1, -2], high = [0, 0], interior = [2, 0] : (tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
  %3 = stablehlo.broadcast %x, sizes = [2] : (tensor<?x?xf32>) -> tensor<2x?x?xf32>
  %4 = stablehlo.bitcast_convert %x : (tensor<?x?xf32>) -> tensor<?x?x4xi8>
  return %1, %2, %3, %4 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<2x?x?xf32>, tensor<?x?x4xi8>
}

// A dynamic size may be a 1 that stretches.
// RUN: shapewright infer %s --entry stretch --shape 0=a --shape 1=b | FileCheck %s --check-prefix=STRETCH
// STRETCH: results
// STRETCH-NEXT: 0 [b]
// STRETCH-NEXT: requires
// STRETCH-NEXT: a == b or a == 1 stablehlo.
// STRETCH-EMPTY:
func.func @stretch(%x: tensor<?xf32>, %like: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %like, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %0 = stablehlo.dynamic_broadcast_in_dim %x, %shape, dims = [0] : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: shapewright infer %s --entry bounded --shape 0=n | FileCheck %s --check-prefix=BOUNDED
// BOUNDED: results
// BOUNDED-NEXT: 0 [2, n//2]
// BOUNDED-NEXT: requires
// BOUNDED-NEXT: n % 2 == 0 stablehlo.
// BOUNDED-NEXT: n <= 1{{[67]}} stablehlo.
// BOUNDED-EMPTY:
func.func @bounded(%x: tensor<?xf32>) -> tensor<2x?xf32, #stablehlo.bounds<?, 8>> {
  %0 = stablehlo.reshape %x : (tensor<?xf32>) -> tensor<2x?xf32, #stablehlo.bounds<?, 8>>
  return %0 : tensor<2x?xf32, #stablehlo.bounds<?, 8>>
}

// RUN: shapewright infer %s --entry products --shape 0=b,m,k --shape 1=j,n | FileCheck %s --check-prefix=PRODUCTS
// PRODUCTS: results
// PRODUCTS-NEXT: 0 [b, m, n]
// PRODUCTS-NEXT: 1 [n, b]
// PRODUCTS-NEXT: requires
// PRODUCTS-NEXT: k == j stablehlo.
// PRODUCTS-EMPTY:
func.func @products(%x: tensor<?x?x?xf32>, %w: tensor<?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?xf32>) {
  %0 = stablehlo.dot_general %x, %w, contracting_dims = [2] x [0] : (tensor<?x?x?xf32>, tensor<?x?xf32>) -> tensor<?x?x?xf32>
  %1 = stablehlo.einsum %x, %w, config = "bmk,kn->nb" : (tensor<?x?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?x?xf32>, tensor<?x?xf32>
}

// A strided convolution in two groups, and a transposed one.
// RUN: shapewright infer %s --entry windows --shape 0=b,c,w | FileCheck %s --check-prefix=WINDOWS
// WINDOWS: results
// WINDOWS-NEXT: 0 [b, 6, max((w - 3)//2, 0)]
// WINDOWS-NEXT: 1 [b, 6, max(2*w, 1)]
// WINDOWS-NEXT: requires
// WINDOWS-NEXT: c == 4 stablehlo.
// WINDOWS-EMPTY:
func.func @windows(%x: tensor<?x?x?xf32>, %k: tensor<6x2x5xf32>, %t: tensor<6x4x2xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %0 = stablehlo.convolution(%x, %k) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {stride = [2]}
      {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<?x?x?xf32>, tensor<6x2x5xf32>) -> tensor<?x?x?xf32>
  %1 = stablehlo.convolution(%x, %t) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0], window = {pad = [[1, 1]], lhs_dilate = [2]}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<?x?x?xf32>, tensor<6x4x2xf32>) -> tensor<?x?x?xf32>
  return %0, %1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// Even one row cannot be taken from an empty table.
// RUN: shapewright infer %s --entry lookup --shape 0=v,8 --shape 1=b,s | FileCheck %s --check-prefix=LOOKUP
// LOOKUP: results
// LOOKUP-NEXT: 0 [b, s, 8]
// LOOKUP-NEXT: requires
// LOOKUP-NEXT: v >= 1 stablehlo.
// LOOKUP-EMPTY:
func.func @lookup(%table: tensor<?x8xf32>, %ids: tensor<?x?xi32>) -> tensor<?x?x8xf32> {
  %0 = "stablehlo.gather"(%table, %ids) {slice_sizes = array<i64: 1, 8>, dimension_numbers = #stablehlo.gather<
      offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>}
      : (tensor<?x8xf32>, tensor<?x?xi32>) -> tensor<?x?x8xf32>
  return %0 : tensor<?x?x8xf32>
}

// The last branch of a case also takes every index out of range.
// RUN: shapewright infer %s --entry branches --shape 0=a --shape 1=b | FileCheck %s --check-prefix=BRANCHES
// BRANCHES: results
// BRANCHES-NEXT: 0 [b if a == 0 else a]
// BRANCHES-NEXT: All sizes are legal.
func.func @branches(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %0 = "stablehlo.case"(%n) ({
    stablehlo.return %y : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Without a bound, nothing says how far a size may grow.
// RUN: shapewright infer %s --entry unknown_room | FileCheck %s --check-prefix=ROOM
// ROOM: Other sizes may be illegal too
func.func @unknown_room(%x: tensor<?xf32>, %n: tensor<i32>) -> tensor<?xf32> {
  %0 = stablehlo.set_dimension_size %x, %n, dim = 0 : (tensor<?xf32>, tensor<i32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
