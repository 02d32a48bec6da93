// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Ops that make, reshape or broadcast tensors.
// A function is named after the constraint of the specification that it breaks.

func.func @constant_c1() {
  // expected-error @+1 {{but its rule gives tensor<3xi32>}}
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<3xi32>} : () -> tensor<3xi64>
  return
}

// -----

func.func @constant_dynamic() {
  // expected-error @+1 {{static shape}}
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<3xi32>} : () -> tensor<?xi32>
  return
}

// -----

func.func @constant_storage_type_is_legal() {
  %0 = "stablehlo.constant"() {value = dense<1> : tensor<3xi8>}
      : () -> tensor<3x!quant.uniform<i8:f32, 0.5:1>>
  return
}

// -----

func.func @iota_c1() {
  // expected-error @+1 {{names axis 0, which rank 0 does not have}}
  %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<i32>
  return
}

// -----

func.func @iota_dynamic() {
  // expected-error @+1 {{must be static}}
  %0 = "stablehlo.iota"() {iota_dimension = 0 : i64} : () -> tensor<?xi32>
  return
}

// -----

func.func @dynamic_iota_c2(%a: tensor<2xi32>) {
  // expected-error @+1 {{but its rule gives}}
  %0 = "stablehlo.dynamic_iota"(%a) {iota_dimension = 0 : i64} : (tensor<2xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_iota_negative() {
  %a = stablehlo.constant dense<-1> : tensor<1xi32>
  // expected-error @+1 {{a size must not be negative, but got -1}}
  %0 = "stablehlo.dynamic_iota"(%a) {iota_dimension = 0 : i64} : (tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_iota_open_length(%a: tensor<?xi32>) {
  // expected-error @+1 {{a vector of a static length}}
  %0 = "stablehlo.dynamic_iota"(%a) {iota_dimension = 0 : i64} : (tensor<?xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @get_dimension_size_c1(%a: tensor<3xf32>) {
  // expected-error @+1 {{names axis 1}}
  %0 = "stablehlo.get_dimension_size"(%a) {dimension = 1 : i64} : (tensor<3xf32>) -> tensor<i32>
  return
}

// -----

func.func @get_dimension_size_result(%a: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<i32>}}
  %0 = "stablehlo.get_dimension_size"(%a) {dimension = 0 : i64} : (tensor<3xf32>) -> tensor<i64>
  return
}

// -----

func.func @set_dimension_size_vector(%a: tensor<3xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{the size must have the shape [], not [1]}}
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0 : i64}
      : (tensor<3xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @set_dimension_size_past_bound(%a: tensor<?xf32, #stablehlo.bounds<4>>) {
  %b = stablehlo.constant dense<5> : tensor<i32>
  // expected-error @+1 {{room that the operand has, but got 5 and 4}}
  %0 = "stablehlo.set_dimension_size"(%a, %b) {dimension = 0 : i64}
      : (tensor<?xf32, #stablehlo.bounds<4>>, tensor<i32>) -> tensor<?xf32>
  return
}

// -----

func.func @reshape_c1(%a: tensor<6xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2x3xf32>}}
  %0 = "stablehlo.reshape"(%a) : (tensor<6xf32>) -> tensor<2x3xi32>
  return
}

// -----

func.func @reshape_c1_scale(%a: tensor<6x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @+1 {{but its rule gives}}
  %0 = "stablehlo.reshape"(%a)
      : (tensor<6x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2x3x!quant.uniform<i8:f32, 0.25:3>>
  return
}

// -----

func.func @reshape_c2(%a: tensor<6xf32>) {
  // expected-error @+1 {{the number of elements must not change, but got 6 and 8}}
  %0 = "stablehlo.reshape"(%a) : (tensor<6xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @reshape_c2_for_no_size(%a: tensor<?x4xf32>) {
  // expected-error @+1 {{the number of elements must not change}}
  %0 = "stablehlo.reshape"(%a) : (tensor<?x4xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @reshape_c3(%a: tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) {
  // expected-error @+1 {{the axes before the quantised one}}
  %0 = "stablehlo.reshape"(%a)
      : (tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) -> tensor<2x3x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
  return
}

// -----

func.func @reshape_unbounded(%a: tensor<?xf32>) {
  // expected-error @+1 {{static but for one bounded axis}}
  %0 = "stablehlo.reshape"(%a) : (tensor<?xf32>) -> tensor<?x1xf32>
  return
}

// -----

func.func @dynamic_reshape_c2(%a: tensor<6xf32>) {
  %b = stablehlo.constant dense<[2, 2]> : tensor<2xi32>
  // expected-error @+1 {{but got 6 and 4}}
  %0 = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_reshape_c4(%a: tensor<?xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{but its rule gives}}
  %0 = "stablehlo.dynamic_reshape"(%a, %b) : (tensor<?xf32>, tensor<3xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @transpose_c2(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{names axis 1 twice}}
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 1>}
      : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @transpose_c3(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3x2xf32>}}
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 0>}
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @transpose_c4(%a: tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) {
  // expected-error @+1 {{but its rule gives}}
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 0>}
      : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
  return
}

// -----

func.func @transpose_moved_scales_are_legal(%a: tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) {
  %0 = "stablehlo.transpose"(%a) {permutation = array<i64: 1, 0>}
      : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>
  return
}

// -----

func.func @reverse_c2(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{names axis 0 twice}}
  %0 = "stablehlo.reverse"(%a) {dimensions = array<i64: 0, 0>}
      : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reverse_c3(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{names axis 2}}
  %0 = "stablehlo.reverse"(%a) {dimensions = array<i64: 2>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_negative(%a: tensor<3xf32>) {
  // expected-error @+1 {{must not be negative}}
  %0 = "stablehlo.broadcast"(%a) {broadcast_sizes = array<i64: -4>}
      : (tensor<3xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_c2(%a: tensor<3xf32>) {
  // expected-error @+1 {{must have length 1, not 2}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0, 1>}
      : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_c3(%a: tensor<3xf32>) {
  // expected-error @+1 {{names axis 2}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 2>}
      : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_c4(%a: tensor<1x3xf32>) {
  // expected-error @+1 {{names axis 1 twice}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 1, 1>}
      : (tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_c5(%a: tensor<3xf32>) {
  // expected-error @+1 {{stretch from 1, but got 3 and 2}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 0>}
      : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @broadcast_in_dim_c6(%a: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  // expected-error @+1 {{but its rule gives}}
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 1>}
      : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>
  return
}

// -----

func.func @broadcast_in_dim_repeated_scale_is_legal(%a: tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) {
  %0 = "stablehlo.broadcast_in_dim"(%a) {broadcast_dimensions = array<i64: 1>}
      : (tensor<1x!quant.uniform<i8:f32:0, {0.5}>>) -> tensor<3x2x!quant.uniform<i8:f32:1, {0.5, 0.5}>>
  return
}

// -----

func.func @dynamic_broadcast_in_dim_c5(%a: tensor<3xf32>) {
  %b = stablehlo.constant dense<[2, 4]> : tensor<2xi32>
  // expected-error @+1 {{but got 3 and 4}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 1>}
      : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim_c8(%a: tensor<?xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{both name axis 0}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>, known_expanding_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>}
      : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim_c9(%a: tensor<?xf32>, %b: tensor<1xi32>) {
  // expected-error @+1 {{expanding axes names axis 1}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>, known_expanding_dimensions = array<i64: 1>}
      : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_broadcast_in_dim_false_hint(%a: tensor<1xf32>) {
  %b = stablehlo.constant dense<4> : tensor<1xi32>
  // expected-error @+1 {{a nonexpanding axis must keep its size}}
  %0 = "stablehlo.dynamic_broadcast_in_dim"(%a, %b) {broadcast_dimensions = array<i64: 0>, known_nonexpanding_dimensions = array<i64: 0>}
      : (tensor<1xf32>, tensor<1xi32>) -> tensor<?xf32>
  return
}
