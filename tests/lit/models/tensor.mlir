// RUN: shapewright infer %s --entry slices --shape 0=n,m --value 1=k --assume "k >= 0" | FileCheck %s --check-prefix=SLICES
// RUN: shapewright infer %s --entry regroup --shape 0=a,b,4 | FileCheck %s --check-prefix=REGROUP
// RUN: shapewright infer %s --entry contents --shape 0=a,b | FileCheck %s --check-prefix=CONTENTS
// RUN: shapewright infer %s --entry lookup --shape 0=n --shape 1=m | FileCheck %s --check-prefix=LOOKUP
// RUN: shapewright infer %s --entry stacked --shape 0=n,m --shape 1=k,1 --assume "n >= 1" | FileCheck %s --check-prefix=STACKED
// RUN: shapewright infer %s --entry unranked --shape 0=n,3 | FileCheck %s --check-prefix=UNRANKED
// RUN: shapewright check %s --entry dead_code

// A unit axis is dropped where the type says so, and a stride spreads a slice.
// SLICES:      results
// SLICES-NEXT: 0 [k] f32
// SLICES-NEXT: 1 [n, m] f32
// SLICES-NEXT: requires
// SLICES-NEXT: n >= 3 tensor.extract_slice
// SLICES-NEXT: {{m >= 2\*k - 1|2\*k <= m \+ 1|m \+ 1 >= 2\*k}} tensor.extract_slice
// SLICES-NEXT: {{n >= k|k <= n}} tensor.insert_slice
// SLICES-NEXT: m >= 1 tensor.insert_slice
func.func @slices(%x: tensor<?x?xf32>, %k: index) -> (tensor<?xf32>, tensor<?x?xf32>) {
  %0 = tensor.extract_slice %x[2, 0] [1, %k] [1, 2] : tensor<?x?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %x[0, 0] [%k, 1] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %0, %1 : tensor<?xf32>, tensor<?x?xf32>
}

// REGROUP:      results
// REGROUP-NEXT: 0 [a, 4*b] f32
// REGROUP-NEXT: 1 [a//2, 2, 4*b] f32
// REGROUP-NEXT: requires
// REGROUP-NEXT: a % 2 == 0 tensor.expand_shape
func.func @regroup(%x: tensor<?x?x4xf32>) -> (tensor<?x?xf32>, tensor<?x2x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.collapse_shape %x [[0], [1, 2]] : tensor<?x?x4xf32> into tensor<?x?xf32>
  %rows = tensor.dim %0, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %0, %c1 : tensor<?x?xf32>
  %half = arith.shrui %rows, %c1 : index
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%half, 2, %columns] : tensor<?x?xf32> into tensor<?x2x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x2x?xf32>
}

// Sizes are followed through the ops that move small tensors about.
// CONTENTS:      results
// CONTENTS-NEXT: 0 [b, 1, 1, a] f32
// CONTENTS-NOT:  requires
func.func @contents(%x: tensor<?x?xf32>) -> tensor<?x?x?x?xf32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %rank = tensor.rank %x : tensor<?x?xf32>
  %sizes = tensor.generate %rank {
  ^bb0(%axis: index):
    %size = tensor.dim %x, %axis : tensor<?x?xf32>
    tensor.yield %size : index
  } : tensor<?xindex>
  %last = tensor.extract_slice %sizes[1] [1] [1] : tensor<?xindex> to tensor<1xindex>
  %ones = tensor.splat %c1 : tensor<3xindex>
  %joined = tensor.concat dim(0) %last, %ones : (tensor<1xindex>, tensor<3xindex>) -> tensor<4xindex>
  %c0 = arith.constant 0 : index
  %first = tensor.extract %sizes[%c0] : tensor<?xindex>
  %shape = tensor.insert %first into %joined[%c3] : tensor<4xindex>
  %0 = tensor.reshape %x(%shape) : (tensor<?x?xf32>, tensor<4xindex>) -> tensor<?x?x?x?xf32>
  return %0 : tensor<?x?x?x?xf32>
}

// What each point of a body needs becomes a condition on the sizes.
// LOOKUP:      requires
// LOOKUP-NEXT: {{.*(n >= m|m <= n).*}} tensor.extract
// LOOKUP-NOT:  checks
func.func @lookup(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %y, %c0 : tensor<?xf32>
  %0 = tensor.generate %m {
  ^bb0(%i: index):
    %element = tensor.extract %x[%i] : tensor<?xf32>
    tensor.yield %element : f32
  } : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// STACKED:      results
// STACKED-NEXT: 0 [k, m] f32
// STACKED-NEXT: 1 [k, 1, m] f32
// STACKED-NEXT: 2 [n, m] f32
// STACKED-NOT:  requires
func.func @stacked(%x: tensor<?x?xf32>, %at: tensor<?x1xindex>) -> (tensor<?x?xf32>, tensor<?x1x?xf32>, tensor<?x?xf32>) {
  %0 = tensor.gather %x[%at] gather_dims([0]) : (tensor<?x?xf32>, tensor<?x1xindex>) -> tensor<?x?xf32>
  %1 = tensor.gather %x[%at] gather_dims([0]) : (tensor<?x?xf32>, tensor<?x1xindex>) -> tensor<?x1x?xf32>
  %2 = tensor.scatter %0 into %x[%at] scatter_dims([0]) unique : (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x1xindex>) -> tensor<?x?xf32>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<?x1x?xf32>, tensor<?x?xf32>
}

// UNRANKED:      results
// UNRANKED-NEXT: 0 [n, 3] i32
func.func @unranked(%x: tensor<?x3xf32>) -> tensor<*xi32> {
  %0 = tensor.cast %x : tensor<?x3xf32> to tensor<*xf32>
  %1 = math.exp %0 : tensor<*xf32>
  %2 = tensor.bitcast %1 : tensor<*xf32> to tensor<*xi32>
  return %2 : tensor<*xi32>
}

// An index out of bounds is wrong only where it is read.
func.func @dead_code(%x: tensor<4xf32>, %fallback: f32) -> f32 {
  %c5 = arith.constant 5 : index
  %never = arith.constant false
  %0 = scf.if %never -> f32 {
    %element = tensor.extract %x[%c5] : tensor<4xf32>
    scf.yield %element : f32
  } else {
    scf.yield %fallback : f32
  }
  return %0 : f32
}
