// RUN: shapewright refine %s --shape 0=4 -o %t && FileCheck %s --implicit-check-not="?" < %t
// RUN: shapewright refine %t | diff - %t

// A function goes with the branch that was its only caller. One that never had
// a caller is the user's business.
// CHECK: @main
// CHECK-NOT: @only_if_empty
// CHECK-NOT: @inner
// CHECK: @spare
// Locations are written as they were read.
// CHECK-NOT: = loc(#loc
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %empty = stablehlo.compare EQ, %n, %zero : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = "stablehlo.if"(%empty) ({
    %1 = func.call @only_if_empty(%x) : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %1 : tensor<?xf32>
  }, {
    %1 = stablehlo.negate %x : tensor<?xf32> loc("model.py":3:4)
    stablehlo.return %1 : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @only_if_empty(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @inner(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @inner(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}

func.func private @spare() {
  return
}
