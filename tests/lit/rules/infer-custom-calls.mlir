// A custom call keeps its declared shapes unless it says more.

// RUN: shapewright infer %s --entry attributes --shape 0=a,b | FileCheck %s --check-prefix=ATTRIBUTES
// ATTRIBUTES: results
// ATTRIBUTES-NEXT: 0 [a, b]
// ATTRIBUTES-NEXT: 1 [b]
// ATTRIBUTES-NEXT: 2 [a, b]
// ATTRIBUTES-NEXT: 3 [q0, 3]
func.func @attributes(%x: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?xi32>, tensor<?x?xf32>, tensor<?x3xf32>) {
  %n = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  %shape = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %0 = stablehlo.custom_call @in_place(%x) {output_operand_aliases = [#stablehlo.output_operand_alias<
      output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = stablehlo.custom_call @pivots(%x, %shape) {indices_of_shape_operands = dense<1> : tensor<1xi64>}
      : (tensor<?x?xf32>, tensor<1xi32>) -> tensor<?xi32>
  %2 = stablehlo.custom_call @Sharding(%x) : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = stablehlo.custom_call @unheard_of(%x) : (tensor<?x?xf32>) -> tensor<?x3xf32>
  return %0, %1, %2, %3 : tensor<?x?xf32>, tensor<?xi32>, tensor<?x?xf32>, tensor<?x3xf32>
}

// RUN: shapewright infer %s --entry largest --shape 0=a,b | FileCheck %s --check-prefix=LARGEST
// LARGEST: results
// LARGEST-NEXT: 0 [a, a]
// LARGEST-NEXT: 1 [a, 2]
// LARGEST-NEXT: 2 [1, b]
// LARGEST-NEXT: requires
// LARGEST-NEXT: a <= b stablehlo.
// LARGEST-NEXT: b >= 2 stablehlo.
// LARGEST-NEXT: a >= 1 stablehlo.
// LARGEST-EMPTY:
func.func @largest(%x: tensor<?x?xf32>, %lowest: tensor<f32>) -> (tensor<?x?xi32>, tensor<?x?xf32>, tensor<?x?xf32>) {
  %k = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %0:2 = stablehlo.custom_call @stablehlo.dynamic_top_k(%x, %k) : (tensor<?x?xf32>, tensor<i32>) -> (tensor<?x?xf32>, tensor<?x?xi32>)
  %1:2 = stablehlo.custom_call @mhlo.topk(%x) {mhlo.attributes = {k = 2 : i64}} : (tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xi32>)
  %2 = stablehlo.custom_call @ApproxTopK(%x, %lowest)
      {mhlo.backend_config = {aggregate_to_topk = true, reduction_dim = 0 : i64, top_k = 1 : i64}}
      : (tensor<?x?xf32>, tensor<f32>) -> tensor<?x?xf32>
  return %0#1, %1#0, %2 : tensor<?x?xi32>, tensor<?x?xf32>, tensor<?x?xf32>
}

// A cumulative sum has a window as long as its input.
// RUN: shapewright infer %s --entry cumulative --shape 0=n | FileCheck %s --check-prefix=CUMULATIVE
// CUMULATIVE: results
// CUMULATIVE-NEXT: 0 [n]
// CUMULATIVE-NEXT: requires
// CUMULATIVE-NEXT: n >= 1 stablehlo.
// CUMULATIVE-EMPTY:
func.func @cumulative(%x: tensor<?xf32>, %initial: tensor<f32>) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0> : tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %size = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %low = stablehlo.subtract %size, %one : tensor<1xi32>
  %pair = stablehlo.concatenate %low, %zero, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %padding = stablehlo.reshape %pair : (tensor<2xi32>) -> tensor<1x2xi32>
  %0 = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%x, %initial, %size, %one, %one, %one, %padding) {called_computations = [@add]}
      : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func private @add(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.add %a, %b : tensor<f32>
  return %0 : tensor<f32>
}

// An assertion is a condition. When it fails, its first sentences are the error.
// RUN: shapewright infer %s --entry asserted --shape 0=n | FileCheck %s --check-prefix=ASSERTED
// ASSERTED: requires
// ASSERTED-NEXT: n >= 3 stablehlo.
// ASSERTED-EMPTY:
// RUN: not shapewright check %s --entry asserted --shape 0=2 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: {{.*}} Too short. Got 2 of 3{{$}}
func.func @asserted(%x: tensor<?xf32>) {
  %least = stablehlo.constant dense<3> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %ok = stablehlo.compare GE, %n, %least : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%ok, %n, %least) {has_side_effect = true,
      error_message = "Too short. Got {0} of {1}. See the manual."} : (tensor<i1>, tensor<i32>, tensor<i32>) -> ()
  return
}

// An unknown target may refuse some sizes.
// RUN: shapewright infer %s --entry unknown_target | FileCheck %s --check-prefix=OPEN
// RUN: shapewright infer %s --entry unknown_target --shape 0=3 --json | FileCheck %s --check-prefix=FIXED
// OPEN: Other sizes may be illegal too
// FIXED: "exact": true
func.func @unknown_target(%x: tensor<?xf32>) -> tensor<f32> {
  %0 = stablehlo.custom_call @mystery(%x) : (tensor<?xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}
