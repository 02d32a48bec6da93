// A loop of TOSA alone needs no cast, not even for its predicate.
// RUN: shapewright refine %s | shapewright-opt | FileCheck %s --implicit-check-not=tensor.cast --implicit-check-not='*'

// CHECK: tosa.yield %{{[0-9]+}} : tensor<i1>
func.func @main(%first: tensor<i32>, %limit: tensor<i32>) -> tensor<*xi32> {
  %0 = tosa.while_loop (%i = %first) : (tensor<i32>) -> tensor<*xi32> {
    %more = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<*xi1>
    tosa.yield %more : tensor<*xi1>
  } do {
  ^bb0(%i: tensor<*xi32>):
    %next = tosa.add %i, %limit : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
    tosa.yield %next : tensor<*xi32>
  }
  return %0 : tensor<*xi32>
}
