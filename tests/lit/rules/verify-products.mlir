// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Contractions and convolutions.
// A function is named after the constraint of the specification that it breaks.

func.func @dot_general_c1(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{equally many batch axes}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0, 1], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c2(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{equally many contracted axes}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [1, 2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c3(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{the left operand's batching and contraction both name axis 0}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [0], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c8(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{the right operand's contraction names axis 3}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [3]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c9(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{batch sizes must be equal, but got 3 and 2}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [1], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c10(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{contracted sizes must be equal, but got 4 and 5}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [2]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c11(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{at most one precision}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>,
      precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGH>, #stablehlo<precision HIGH>]}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c12(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2x3x5xf32>}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x4xf32>
  return
}

// -----

func.func @dot_general_c13(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xcomplex<f32>>) {
  // expected-error @+1 {{complex operands must have one element type}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xcomplex<f32>>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_mixed_floats_are_legal(%a: tensor<2x3x4xbf16>, %b: tensor<2x4x5xf32>) {
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xbf16>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c14(%a: tensor<2x3x4x!quant.uniform<i8:f32, 0.5:1>>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{the right operand must be quantised}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4x!quant.uniform<i8:f32, 0.5:1>>, tensor<2x4x5xf32>) -> tensor<2x3x5x!quant.uniform<i8:f32, 0.5:1>>
  return
}

// -----

func.func @dot_general_c15(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @+1 {{zero points of 0}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf32>, tensor<2x4x5x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c16(%a: tensor<2x3x2xf32>, %b: tensor<2x2x5x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) {
  // expected-error @+1 {{a contracted axis must not be quantised}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x2xf32>, tensor<2x2x5x!quant.uniform<i8:f32:1, {0.5, 0.25}>>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c20(%a: tensor<2x3x4xf16>, %b: tensor<2x4x5x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{the type that the right operand expresses}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}
      : (tensor<2x3x4xf16>, tensor<2x4x5x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_general_c21(%a: tensor<2x3x4xf32>, %b: tensor<2x4x5xf32>) {
  // expected-error @+1 {{no room for a precision}}
  %0 = "stablehlo.dot_general"(%a, %b) {dot_dimension_numbers = #stablehlo.dot<
        lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
        lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>,
      precision_config = [#stablehlo<precision HIGH>, #stablehlo<precision HIGH>],
      algorithm = #stablehlo.dot_algorithm<
        lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32,
        lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1,
        allow_imprecise_accumulation = false>}
      : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  return
}

// -----

func.func @dot_rank(%a: tensor<2x3x4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{vectors or matrices}}
  %0 = "stablehlo.dot"(%a, %b) : (tensor<2x3x4xf32>, tensor<4xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @dot_result(%a: tensor<1x4xf32>, %b: tensor<4x3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<1x3xf32>}}
  %0 = "stablehlo.dot"(%a, %b) : (tensor<1x4xf32>, tensor<4x3xf32>) -> tensor<1x4xf32>
  return
}

// -----

func.func @einsum_sizes(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) {
  // expected-error @+1 {{axes with the subscript 'j' must have one size, but got 3 and 4}}
  %0 = "stablehlo.einsum"(%a, %b) {einsum_config = "ij,jk->ik"}
      : (tensor<2x3xf32>, tensor<4x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @unary_einsum_rank(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{the subscripts 'ijk' do not fit rank 2}}
  %0 = "stablehlo.unary_einsum"(%a) {einsum_config = "ijk->i"} : (tensor<2x3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @convolution_c1(%a: tensor<2x4x9xf32>, %b: tensor<6x4xf32>) {
  // expected-error @+1 {{one rank, not 3 and 2}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c2(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{the list of strides must have length 1, not 2}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, window_strides = array<i64: 1, 1>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c3(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{a stride must be positive}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, window_strides = array<i64: 0>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c4(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{a low and a high column}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, padding = dense<0> : tensor<2xi64>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c6(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{an input dilation must be positive}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, lhs_dilation = array<i64: 0>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c8(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{a window dilation must be positive}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, rhs_dilation = array<i64: -1>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c9(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{the list of reversals must have length 1}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, window_reversal = array<i1: true, true>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c10(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{the batch must split evenly}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 3 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c12(%a: tensor<2x4x9x9xf32>, %b: tensor<6x4x3x3xf32>) {
  // expected-error @+1 {{the layout of the input must have length 4, not 3}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9x9xf32>, tensor<6x4x3x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c14(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{over all groups, but got 4 and 8}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 2 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c16(%a: tensor<2x4x9xf32>, %b: tensor<6x1x3xf32>) {
  // expected-error @+1 {{the output features must split evenly}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 4 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x1x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c23(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{cannot both be grouped}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 2 : i64, batch_group_count = 2 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c25(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2x6x8xf32>}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64, window_strides = array<i64: 2>, lhs_dilation = array<i64: 2>, rhs_dilation = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c27(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf16>) {
  // expected-error @+1 {{input and kernel must have one element type}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf16>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @convolution_c29(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3x!quant.uniform<i8:f32:2, {0.5, 0.25, 2.0}>>) {
  // expected-error @+1 {{only the axis of the output features}}
  %0 = "stablehlo.convolution"(%a, %b) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3x!quant.uniform<i8:f32:2, {0.5, 0.25, 2.0}>>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @dynamic_conv_c4(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{the padding must have the shape [1, 2], not [2]}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>, tensor<2xi32>) -> tensor<2x6x7xf32>
  return
}

// -----

func.func @dynamic_conv_c25(%a: tensor<2x4x9xf32>, %b: tensor<6x4x3xf32>) {
  %c = stablehlo.constant dense<[[1, 2]]> : tensor<1x2xi32>
  // expected-error @+1 {{but its rule gives tensor<2x6x10xf32>}}
  %0 = "stablehlo.dynamic_conv"(%a, %b, %c) {dimension_numbers = #stablehlo.conv<[b, f, 0]x[o, i, 0]->[b, f, 0]>,
      feature_group_count = 1 : i64, batch_group_count = 1 : i64}
      : (tensor<2x4x9xf32>, tensor<6x4x3xf32>, tensor<1x2xi32>) -> tensor<2x6x7xf32>
  return
}
