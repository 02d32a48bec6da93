// RUN: shapewright infer %s --entry compute --shape 0=a,b,c | FileCheck %s --check-prefix=COMPUTE
// RUN: shapewright infer %s --entry constrain --shape 0=n,4 --shape 1=m --shape 2=p,q | FileCheck %s --check-prefix=CONSTRAIN
// RUN: shapewright infer %s --entry ask --shape 0=n --shape 1=3 | FileCheck %s --check-prefix=ASK
// RUN: shapewright infer %s --entry across_a_call --shape 0=n,5 | FileCheck %s --check-prefix=CALL
// RUN: not shapewright check %s --entry ranks_differ --shape 0=n,m 2>&1 | FileCheck %s --check-prefix=RANKS

// COMPUTE:      results
// COMPUTE-NEXT: 0 [c, a, b] f32
// COMPUTE-NEXT: 1 [a*b*c, (a + b + c)//2, 3] f32
// COMPUTE-NOT:  requires
func.func @compute(%x: tensor<?x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %shape = shape.shape_of %x : tensor<?x?x?xf32> -> !shape.shape
  %minus_one = arith.constant -1 : index
  %head, %tail = "shape.split_at"(%shape, %minus_one) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %rolled = shape.concat %tail, %head : !shape.shape, !shape.shape -> !shape.shape
  %extents = shape.to_extent_tensor %rolled : !shape.shape -> tensor<3xindex>
  %0 = tensor.reshape %x(%extents) : (tensor<?x?x?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>

  %zero = shape.const_size 0
  %two = shape.const_size 2
  %sum = shape.reduce(%shape, %zero) : !shape.shape -> !shape.size {
  ^bb0(%axis: index, %extent: !shape.size, %partial: !shape.size):
    %next = shape.add %partial, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  %half = shape.div %sum, %two : !shape.size, !shape.size -> !shape.size
  %count = shape.num_elements %shape : !shape.shape -> !shape.size
  %rank = shape.rank %shape : !shape.shape -> !shape.size
  %i = shape.size_to_index %count : !shape.size
  %j = shape.size_to_index %half : !shape.size
  %k = shape.size_to_index %rank : !shape.size
  %1 = tensor.empty(%i, %j, %k) : tensor<?x?x?xf32>
  return %0, %1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// CONSTRAIN:      results
// CONSTRAIN-NEXT: 0 [n, 4] f32
// CONSTRAIN-NEXT: requires
// CONSTRAIN-NEXT: {{m == 4 or m == 1|m == 1 or m == 4}} shape.cstr_broadcastable
// CONSTRAIN-NEXT: n == p shape.meet
// CONSTRAIN-NEXT: q == 4 shape.meet
// CONSTRAIN-NOT:  Other sizes
func.func @constrain(%x: tensor<?x4xf32>, %y: tensor<?xf32>, %z: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %a = shape.shape_of %x : tensor<?x4xf32> -> !shape.shape
  %b = shape.shape_of %y : tensor<?xf32> -> !shape.shape
  %c = shape.shape_of %z : tensor<?x?xf32> -> !shape.shape
  %fits = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  %given = shape.const_witness true
  %all = shape.assuming_all %fits, %given
  %0 = shape.assuming %all -> tensor<?x?xf32> {
    %both = shape.broadcast %a, %b : !shape.shape, !shape.shape -> !shape.shape
    %same = shape.meet %both, %c : !shape.shape, !shape.shape -> !shape.shape
    %shaped = shape.with_shape %z, %same : tensor<?x?xf32>, !shape.shape
    %value = shape.value_of %shaped : tensor<?x?xf32>
    shape.assuming_yield %value : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}

// A question requires nothing until the program acts on its answer.
// ASK:      requires
// ASK-NEXT: {{n == 3 or n == 1|n == 1 or n == 3}} cf.assert
// ASK-NOT:  shape.shape_eq
func.func @ask(%x: tensor<?xf32>, %y: tensor<?xf32>) -> i1 {
  %a = shape.shape_of %x : tensor<?xf32> -> tensor<?xindex>
  %b = shape.shape_of %y : tensor<?xf32> -> tensor<?xindex>
  %equal = shape.shape_eq %a, %b : tensor<?xindex>, tensor<?xindex>
  %fits = shape.is_broadcastable %a, %b : tensor<?xindex>, tensor<?xindex>
  cf.assert %fits, "the vectors must broadcast"
  return %equal : i1
}

// CALL:      results
// CALL-NEXT: 0 [5] f32
func.func @across_a_call(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %shape = shape.shape_of %x : tensor<?x?xf32> -> !shape.shape
  %size = func.call @second(%shape) : (!shape.shape) -> !shape.size
  %index = shape.size_to_index %size : !shape.size
  %0 = tensor.empty(%index) : tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func private @second(%shape: !shape.shape) -> !shape.size {
  %one = shape.const_size 1
  %0 = shape.get_extent %shape, %one : !shape.shape, !shape.size -> !shape.size
  return %0 : !shape.size
}

// RANKS: error: 'shape.cstr_eq' op the ranks must be equal, but got 2 and 1
func.func @ranks_differ(%x: tensor<*xf32>) {
  %a = shape.shape_of %x : tensor<*xf32> -> !shape.shape
  %b = shape.const_shape [3] : !shape.shape
  %0 = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  return
}
