// RUN: shapewright refine %s --shape 0=2 --shape 1=5 -o %t && FileCheck %s < %t
// RUN: shapewright refine %t | diff - %t
// RUN: iree-opt %t > /dev/null

// A callee is cloned for each shape, but not for each constant that it is given.
// CHECK-LABEL: func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<5xf32>) -> (tensor<4xf32>, tensor<10xf32>, tensor<4xf32>, tensor<2xf32>, tensor<?xf32>)
// CHECK-NOT: get_dimension_size
// CHECK: call @twice(%arg0, %{{.*}}) : (tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
// CHECK: call @[[OTHER:twice_[0-9]+]](%arg1, %{{.*}}) : (tensor<5xf32>, tensor<i32>) -> tensor<10xf32>
// CHECK: call @twice(%arg0, %{{.*}})
// CHECK: stablehlo.composite "my.ramp" {decomposition = @ramp} : () -> tensor<2xf32>
// CHECK: %[[LOOSE:.*]] = stablehlo.convert %arg0 : (tensor<2xf32>) -> tensor<?xf32>
// CHECK: call @elsewhere(%[[LOOSE]])
func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %0 = call @twice(%x, %one) : (tensor<?xf32>, tensor<i32>) -> tensor<?xf32>
  %1 = call @twice(%y, %one) : (tensor<?xf32>, tensor<i32>) -> tensor<?xf32>
  %2 = call @twice(%x, %two) : (tensor<?xf32>, tensor<i32>) -> tensor<?xf32>
  %3 = stablehlo.composite "my.ramp" %n {decomposition = @ramp} : (tensor<i32>) -> tensor<?xf32>
  %4 = call @elsewhere(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// CHECK: func.func private @twice(%arg0: tensor<2xf32>
func.func private @twice(%x: tensor<?xf32>, %unused: tensor<i32>) -> tensor<?xf32> {
  %0 = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK: func.func private @ramp() -> tensor<2xf32>
// CHECK-NEXT: stablehlo.iota
func.func private @ramp(%n: tensor<i32> {jax.global_constant = "n"}) -> tensor<?xf32> {
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @elsewhere(tensor<?xf32>) -> tensor<?xf32>
// CHECK: func.func private @[[OTHER]](%arg0: tensor<5xf32>
// CHECK-NOT: func.func
