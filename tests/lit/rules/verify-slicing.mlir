// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Ops that cut, join or pad tensors.
// A function is named after the constraint of the specification that it breaks.

func.func @concatenate_c1(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{one element type}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0 : i64}
      : (tensor<2xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @concatenate_c2(%a: tensor<2x?xf32>, %b: tensor<2x3xf32>, %c: tensor<2x4xf32>) {
  // expected-error @+1 {{axes that are not joined, but got 3 and 4}}
  %0 = "stablehlo.concatenate"(%a, %b, %c) {dimension = 0 : i64}
      : (tensor<2x?xf32>, tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<6x?xf32>
  return
}

// -----

func.func @concatenate_c2_rank(%a: tensor<2xf32>, %b: tensor<2x1xf32>) {
  // expected-error @+1 {{one rank, not 1 and 2}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0 : i64}
      : (tensor<2xf32>, tensor<2x1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concatenate_c3() {
  // expected-error @+1 {{there must be an operand}}
  %0 = "stablehlo.concatenate"() {dimension = 0 : i64} : () -> tensor<0xf32>
  return
}

// -----

func.func @concatenate_c4(%a: tensor<f32>, %b: tensor<f32>) {
  // expected-error @+1 {{names axis 0}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0 : i64}
      : (tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @concatenate_c6(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<5xf32>}}
  %0 = "stablehlo.concatenate"(%a, %b) {dimension = 0 : i64}
      : (tensor<2xf32>, tensor<3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @pad_value(%a: tensor<2xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{operand 1 must have rank 0}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 0>, edge_padding_high = array<i64: 0>, interior_padding = array<i64: 0>}
      : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @pad_c1(%a: tensor<2xf32>, %b: tensor<f16>) {
  // expected-error @+1 {{one element type}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 0>, edge_padding_high = array<i64: 0>, interior_padding = array<i64: 0>}
      : (tensor<2xf32>, tensor<f16>) -> tensor<2xf32>
  return
}

// -----

func.func @pad_c2(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{the high padding must have length 1, not 0}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 0>, edge_padding_high = array<i64>, interior_padding = array<i64: 0>}
      : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @pad_c3(%a: tensor<2xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{interior padding must not be negative}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 0>, edge_padding_high = array<i64: 0>, interior_padding = array<i64: -1>}
      : (tensor<2xf32>, tensor<f32>) -> tensor<1xf32>
  return
}

// -----

func.func @pad_c4(%a: tensor<3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{but its rule gives tensor<10xf32>}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: 1>, edge_padding_high = array<i64: 2>, interior_padding = array<i64: 2>}
      : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @pad_c4_negative(%a: tensor<3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{crop more than there is}}
  %0 = "stablehlo.pad"(%a, %b) {edge_padding_low = array<i64: -2>, edge_padding_high = array<i64: -2>, interior_padding = array<i64: 0>}
      : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_pad_c2(%a: tensor<3xf32>, %b: tensor<f32>, %c: tensor<2xi32>, %d: tensor<1xi32>, %e: tensor<1xi32>) {
  // expected-error @+1 {{the low padding must have the shape [1], not [2]}}
  %0 = "stablehlo.dynamic_pad"(%a, %b, %c, %d, %e)
      : (tensor<3xf32>, tensor<f32>, tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @slice_c2(%a: tensor<5xf32>) {
  // expected-error @+1 {{the list of limits must have length 1}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0>, limit_indices = array<i64: 2, 2>, strides = array<i64: 1>}
      : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_c3_start(%a: tensor<5xf32>) {
  // expected-error @+1 {{must not start before 0}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: -1>, limit_indices = array<i64: 1>, strides = array<i64: 1>}
      : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_c3_order(%a: tensor<5xf32>) {
  // expected-error @+1 {{must not start after its limit}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 3>, limit_indices = array<i64: 2>, strides = array<i64: 1>}
      : (tensor<5xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @slice_c3_limit(%a: tensor<5xf32>) {
  // expected-error @+1 {{must end within the operand, but got 6 and 5}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0>, limit_indices = array<i64: 6>, strides = array<i64: 1>}
      : (tensor<5xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @slice_c4(%a: tensor<5xf32>) {
  // expected-error @+1 {{a stride must be positive}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0>, limit_indices = array<i64: 2>, strides = array<i64: 0>}
      : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @slice_c5(%a: tensor<5xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3xf32>}}
  %0 = "stablehlo.slice"(%a) {start_indices = array<i64: 0>, limit_indices = array<i64: 5>, strides = array<i64: 2>}
      : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @real_dynamic_slice_limit(%a: tensor<5xf32>, %b: tensor<1xi32>, %d: tensor<1xi32>) {
  %c = stablehlo.constant dense<6> : tensor<1xi32>
  // expected-error @+1 {{must end within the operand}}
  %0 = "stablehlo.real_dynamic_slice"(%a, %b, %c, %d)
      : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return
}

// -----

func.func @dynamic_slice_c2(%a: tensor<5x5xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{the list of starts must have length 2}}
  %0 = "stablehlo.dynamic_slice"(%a, %b) {slice_sizes = array<i64: 1, 1>}
      : (tensor<5x5xf32>, tensor<i32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @dynamic_slice_c3(%a: tensor<5x5xf32>, %b: tensor<i32>, %c: tensor<i64>) {
  // expected-error @+1 {{the starts must have one element type}}
  %0 = "stablehlo.dynamic_slice"(%a, %b, %c) {slice_sizes = array<i64: 1, 1>}
      : (tensor<5x5xf32>, tensor<i32>, tensor<i64>) -> tensor<1x1xf32>
  return
}

// -----

func.func @dynamic_slice_c4(%a: tensor<5xf32>, %b: tensor<i32>) {
  // expected-error @+1 {{the slice must fit in the operand}}
  %0 = "stablehlo.dynamic_slice"(%a, %b) {slice_sizes = array<i64: 6>}
      : (tensor<5xf32>, tensor<i32>) -> tensor<6xf32>
  return
}

// -----

func.func @dynamic_update_slice_c2(%a: tensor<5xf32>, %b: tensor<2xi32>, %c: tensor<i32>) {
  // expected-error @+1 {{one element type}}
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c)
      : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @dynamic_update_slice_c3(%a: tensor<5xf32>, %b: tensor<f32>, %c: tensor<i32>) {
  // expected-error @+1 {{the operand's rank 1, not 0}}
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c)
      : (tensor<5xf32>, tensor<f32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @dynamic_update_slice_c6(%a: tensor<5xf32>, %b: tensor<6xf32>, %c: tensor<i32>) {
  // expected-error @+1 {{the update must fit in the operand}}
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c)
      : (tensor<5xf32>, tensor<6xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @dynamic_update_slice_start(%a: tensor<5xf32>, %b: tensor<2xf32>, %c: tensor<1xi32>) {
  // expected-error @+1 {{operand 2 must have rank 0}}
  %0 = "stablehlo.dynamic_update_slice"(%a, %b, %c)
      : (tensor<5xf32>, tensor<2xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----

func.func @torch_index_select_result(%a: tensor<4x5x6xf32>, %b: tensor<4x2xi32>) {
  // expected-error @+1 {{but its rule gives tensor<4x2x6xf32>}}
  %0 = "stablehlo.torch_index_select"(%a, %b) {dim = 1 : i64, batch_dims = 1 : i64}
      : (tensor<4x5x6xf32>, tensor<4x2xi32>) -> tensor<4x2x2x6xf32>
  return
}
