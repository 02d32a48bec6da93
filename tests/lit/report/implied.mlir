// RUN: shapewright infer %s --entry implied --shape 0=n | FileCheck %s --check-prefix=IMPLIED
// RUN: shapewright infer %s --entry protects --shape 0=n --shape 1=m | FileCheck %s --check-prefix=PROTECTS

// A condition that a later one implies is left out.
// IMPLIED: requires
// IMPLIED-NEXT: n >= 8 stablehlo.slice
// IMPLIED-EMPTY:
func.func @implied(%x: tensor<?xf32>) {
  %0 = stablehlo.slice %x [0:1] : (tensor<?xf32>) -> tensor<1xf32>
  %1 = stablehlo.slice %x [0:8] : (tensor<?xf32>) -> tensor<8xf32>
  return
}

// It stays if a condition between the two divides by its size.
// PROTECTS: requires
// PROTECTS-NEXT: n >= 1 stablehlo.slice
// PROTECTS-NEXT: {{m ?// ?n}}
// PROTECTS-NEXT: n >= 8 stablehlo.slice
func.func @protects(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %0 = stablehlo.slice %x [0:1] : (tensor<?xf32>) -> tensor<1xf32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %m = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %ratio = stablehlo.divide %m, %n : tensor<i32>
  %shape = stablehlo.reshape %ratio : (tensor<i32>) -> tensor<1xi32>
  %1 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<3xf32>
  %2 = stablehlo.slice %x [0:8] : (tensor<?xf32>) -> tensor<8xf32>
  return
}
