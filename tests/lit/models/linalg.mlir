// RUN: shapewright infer %s --entry product --shape 0=m,k --shape 1=l,n --shape 2=p,q | FileCheck %s --check-prefix=PRODUCT
// RUN: shapewright check %s --entry strided --shape 0=1,9,1 --shape 1=1,4,1
// RUN: not shapewright check %s --entry strided --shape 0=1,8,1 --shape 1=1,4,1 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: shapewright check %s --entry strided --shape 0=1,0,1 --shape 1=1,0,1
// RUN: shapewright check %s --entry reversed --shape 0=8 --shape 1=8
// RUN: not shapewright check %s --entry reversed --shape 0=8 --shape 1=9 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// RUN: shapewright infer %s --entry counters --shape 0=n --shape 1=m | FileCheck %s --check-prefix=COUNTERS
// RUN: shapewright infer %s --entry tiles --shape 0=n,m --shape 1=p,q,8 --shape 2=r,8 --shape 3=s | FileCheck %s --check-prefix=TILES
// RUN: shapewright infer %s --entry others --shape 0=n,m --shape 1=p,q --shape 2=r | FileCheck %s --check-prefix=OTHERS
// RUN: shapewright infer %s --entry winograd --shape 0=n,10,10,c --shape 1=6,6,t,u,m,d | FileCheck %s --check-prefix=WINOGRAD
// RUN: shapewright infer %s --entry contents --shape 0=a,b | FileCheck %s --check-prefix=CONTENTS

// PRODUCT:      results
// PRODUCT-NEXT: 0 [m, n] f32
// PRODUCT-NEXT: requires
// PRODUCT-NEXT: k == l linalg.matmul
// PRODUCT-NEXT: m == p linalg.matmul
// PRODUCT-NEXT: n == q linalg.matmul
func.func @product(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %out: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// The input must hold the last window, if there is one.
// SHORT: error: 'linalg.conv_1d_nwc_wcf' op an index into operand 0 must be within the size of its axis, but got 8 and 8
func.func @strided(%x: memref<1x?x1xf32>, %out: memref<1x?x1xf32>, %kernel: memref<3x1x1xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
      ins(%x, %kernel : memref<1x?x1xf32>, memref<3x1x1xf32>) outs(%out : memref<1x?x1xf32>)
  return
}

// NEGATIVE: error: 'linalg.generic' op an index into operand 0 must be within the size of its axis, but got -1 and 8
func.func @reversed(%x: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xf32>) outs(%out : tensor<?xf32>) {
  ^bb0(%in: f32, %unused: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Two readings of one counter agree.
// COUNTERS:      requires
// COUNTERS-NEXT: {{.*2\*m.*}} tensor.extract
// COUNTERS-NOT:  checks
func.func @counters(%x: tensor<?xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%out : tensor<?xf32>) {
  ^bb0(%unused: f32):
    %i = linalg.index 0 : index
    %again = linalg.index 0 : index
    %twice = arith.addi %i, %again : index
    %element = tensor.extract %x[%twice] : tensor<?xf32>
    linalg.yield %element : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// TILES:      requires
// TILES-NEXT: n % 8 == 0 linalg.pack
// TILES-NEXT: m == p linalg.pack
// TILES-NEXT: {{q == n//8|n//8 == q|n == 8\*q}} linalg.pack
// TILES-NEXT: {{.*r.*s.*|.*s.*r.*}} linalg.unpack
func.func @tiles(%x: tensor<?x?xf32>, %packed: tensor<?x?x8xf32>, %rows: tensor<?x8xf32>, %flat: tensor<?xf32>) -> (tensor<?x?x8xf32>, tensor<?xf32>) {
  %0 = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [8] into %packed : tensor<?x?xf32> -> tensor<?x?x8xf32>
  %1 = linalg.unpack %rows inner_dims_pos = [0] inner_tiles = [8] into %flat : tensor<?x8xf32> -> tensor<?xf32>
  return %0, %1 : tensor<?x?x8xf32>, tensor<?xf32>
}

// OTHERS:      results
// OTHERS-NEXT: 0 [m] f32
// OTHERS-NEXT: requires
// OTHERS-NEXT: n == p linalg.softmax
// OTHERS-NEXT: m == q linalg.softmax
// OTHERS-NEXT: m == r linalg.reduce
func.func @others(%x: tensor<?x?xf32>, %out: tensor<?x?xf32>, %sums: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.softmax dimension(1) ins(%x : tensor<?x?xf32>) outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = linalg.reduce { arith.addf } ins(%0 : tensor<?x?xf32>) outs(%sums : tensor<?xf32>) dimensions = [0]
  return %1 : tensor<?xf32>
}

// WINOGRAD:      results
// WINOGRAD-NEXT: 0 [6, 6, 2, 2, n, c] f32
func.func @winograd(%x: tensor<?x10x10x?xf32>, %out: tensor<6x6x?x?x?x?xf32>) -> tensor<6x6x?x?x?x?xf32> {
  %0 = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<?x10x10x?xf32>) outs(%out : tensor<6x6x?x?x?x?xf32>) -> tensor<6x6x?x?x?x?xf32>
  return %0 : tensor<6x6x?x?x?x?xf32>
}

// Sizes are followed through a tiny op, here a sum and then a product.
// CONTENTS:      results
// CONTENTS-NEXT: 0 [4*a*b] f32
func.func @contents(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %shape = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
  %sizes = arith.index_cast %shape : tensor<2xindex> to tensor<2xi64>
  %pair = tensor.empty() : tensor<2xi64>
  %doubled = linalg.add ins(%sizes, %sizes : tensor<2xi64>, tensor<2xi64>) outs(%pair : tensor<2xi64>) -> tensor<2xi64>
  %one = arith.constant 1 : i64
  %single = tensor.empty() : tensor<i64>
  %start = linalg.fill ins(%one : i64) outs(%single : tensor<i64>) -> tensor<i64>
  %product = linalg.reduce { arith.muli } ins(%doubled : tensor<2xi64>) outs(%start : tensor<i64>) dimensions = [0]
  %count = tensor.extract %product[] : tensor<i64>
  %size = arith.index_cast %count : i64 to index
  %0 = tensor.empty(%size) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
