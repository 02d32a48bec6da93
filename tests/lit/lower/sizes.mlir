// RUN: split-file %s %t
// RUN: shapewright lower %t/once.mlir --shape 0=n,6 | FileCheck %t/once.mlir
// RUN: shapewright lower %t/guards.mlir --shape 0=n+3 --assume "(n - 4) % 3 == 0" \
// RUN:   | FileCheck %t/guards.mlir
// RUN: shapewright lower %t/fixed.mlir --shape 0=n --dim n=4 | FileCheck %t/fixed.mlir
// RUN: shapewright lower %t/data.mlir --shape 0=n | FileCheck %t/data.mlir

//--- once.mlir
// Size arithmetic leaves the device, is computed once, and is hoisted out of a loop.
// CHECK:      %[[N:.*]] = tensor.dim %arg0
// CHECK:      %[[ROWS:.*]] = arith.muli {{.*}}%[[N]]
// CHECK-NOT:  arith.muli
// CHECK:      tensor.expand_shape {{.*}} output_shape [%[[ROWS]], 2]
// CHECK:      cf.cond_br
// CHECK-NOT:  {{arith.muli|stablehlo.(multiply|concatenate|while)}}
// CHECK:      tensor.empty(%[[ROWS]])
// CHECK-NOT:  arith.muli
func.func @main(%x: tensor<?x6xf32>) -> tensor<?x2xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %three = stablehlo.constant dense<3> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x6xf32>) -> tensor<i32>
  %rows = stablehlo.multiply %n, %three : tensor<i32>
  %list = stablehlo.reshape %rows : (tensor<i32>) -> tensor<1xi32>
  %shape = stablehlo.concatenate %list, %two, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_reshape %x, %shape : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %loop:2 = stablehlo.while(%i = %zero, %sum = %y) : tensor<i32>, tensor<?x2xf32>
  cond {
    %more = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %ramp = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x2xf32>
    %more = stablehlo.add %sum, %ramp : tensor<?x2xf32>
    stablehlo.return %next, %more : tensor<i32>, tensor<?x2xf32>
  }
  return %loop#1 : tensor<?x2xf32>
}

//--- guards.mlir
// A name's sign is tested first, and an assumption before what relies on it.
// CHECK: cf.assert {{.*}}n >= 0 must hold, where n comes from argument 0, axis 0 ('x')
// CHECK: cf.assert {{.*}}% 3 {{.*}} must hold{{.*}}--assume
// CHECK: stablehlo.negate
func.func @main(%x: tensor<?xf32> {shapewright.name = "x"}) -> tensor<?xf32> {
  %0 = stablehlo.negate %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- fixed.mlir
// A fixed size is tested, then written into the inner types. The signature stays.
// CHECK: @main(%arg0: tensor<?xf32>) -> tensor<?xf32>
// CHECK: cf.assert {{.*}}n == 4 must hold
// CHECK: stablehlo.negate %{{.*}} : tensor<4xf32>
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.negate %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- data.mlir
// Arithmetic on sizes is rebuilt from its formula. That on data may wrap, so it stays.
// CHECK: arith.divui
// CHECK: %[[HALF:.*]] = tensor.from_elements
// CHECK: %[[SUM:.*]] = stablehlo.add %arg1, %[[HALF]]
// CHECK: stablehlo.subtract %[[SUM]], %arg1
func.func @main(%x: tensor<?xf32>, %seed: tensor<i32>) -> tensor<i32> {
  %two = stablehlo.constant dense<2> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %half = stablehlo.divide %n, %two : tensor<i32>
  %sum = stablehlo.add %seed, %half : tensor<i32>
  %back = stablehlo.subtract %sum, %seed : tensor<i32>
  return %back : tensor<i32>
}
