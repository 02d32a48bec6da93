// Text that cannot be read, and ops whose structure or element types are wrong.
//
// RUN: shapewright-opt %s -split-input-file -verify-diagnostics

func.func @unknown_op(%a: tensor<4xf32>) {
  // expected-error @below {{unregistered operation 'stablehlo.frobnicate'}}
  "stablehlo.frobnicate"(%a) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @unknown_attribute(%a: tensor<4xf32>) {
  // expected-error @below {{StableHLO has no attribute 'frobnicate'}}
  %0 = stablehlo.abs %a {my.note = #stablehlo.frobnicate<>} : tensor<4xf32>
  return
}

// -----

func.func @short_signature(%a: tensor<4xf32>) {
  // expected-error @below {{needs the types of 2 operands and of one result}}
  %0 = stablehlo.add %a, %a : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @too_few_operands(%a: tensor<4xf32>) {
  // expected-error @below {{expected 2 operands, but found 1}}
  %0 = stablehlo.add %a : tensor<4xf32>
  return
}

// -----

func.func @attribute_of_wrong_kind(%a: tensor<4xf32>) {
  // expected-error @below {{attribute 'result_accuracy' failed to satisfy constraint}}
  %0 = stablehlo.log %a {result_accuracy = 1} : tensor<4xf32>
  return
}

// -----

func.func @complex_of_reals(%a: tensor<4xf32>) {
  // expected-error @below {{a ranked tensor of complex numbers}}
  %0 = stablehlo.complex %a, %a : tensor<4xf32>
  return
}

// -----

func.func @select_with_one_type(%a: tensor<4xi1>) {
  // expected-error @below {{expected ','}}
  %0 = stablehlo.select %a, %a, %a : tensor<4xi1> loc(unknown)
  return
}

// -----

func.func @bad_format(%a: tensor<4xf32>) {
  // expected-error @below {{needs a format such as e5m10}}
  %0 = stablehlo.reduce_precision %a, format = e5 : tensor<4xf32>
  return
}

// -----

func.func @applies_ordered(%a: tensor<4xf32>, %b: tensor<f32>) {
  // expected-error @below {{a commutative StableHLO op}}
  %0 = stablehlo.reduce(%a init: %b) applies stablehlo.divide across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @while_types(%a: tensor<4xf32>) {
  // expected-error @below {{got 1 operands and 2 types}}
  %0:2 = stablehlo.while(%x = %a) : tensor<4xf32>, tensor<4xf32> cond {} do {}
  return
}

// -----

func.func @role_twice(%a: tensor<4x4xf32>) {
  // expected-error @below {{must each come once}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, b]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @spatial_gap(%a: tensor<4x4xf32>) {
  // expected-error @below {{must each come once}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, 1, f]x[i, o]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @window_field(%a: tensor<4x4xf32>) {
  // expected-error @below {{'strides' is none of stride, pad}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[i, o]->[b, f], window = {strides = []} {batch_group_count = 1, feature_group_count = 1} : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @field_twice(%a: tensor<4xf32>) {
  // expected-error @below {{'offset_dims' is given twice}}
  %0 = stablehlo.abs %a {my.note = #stablehlo.gather<offset_dims = [], offset_dims = [0]>} : tensor<4xf32>
  return
}

// -----

func.func @negative_bound(%a: tensor<4xf32>) {
  // expected-error @below {{a bound cannot be negative}}
  %0 = stablehlo.abs %a {my.note = #stablehlo.bounds<-1>} : tensor<4xf32>
  return
}

// -----

func.func @bound_on_static_size(%a: tensor<4xf32>) {
  // expected-error @below {{axis 0 has a static size}}
  %0 = stablehlo.abs %a : tensor<4xf32, #stablehlo.bounds<4>>
  return
}

// -----

func.func @bounds_of_other_rank(%a: tensor<4xf32>) {
  // expected-error @below {{needs as many bounds}}
  %0 = stablehlo.abs %a : tensor<?xf32, #stablehlo.bounds<4, 4>>
  return
}

// -----

func.func @tolerance_without_mode(%a: tensor<4xf32>) {
  // expected-error @below {{only the mode TOLERANCE takes tolerances}}
  %0 = stablehlo.abs %a {my.note = #stablehlo.result_accuracy<ulps = 1, mode = #stablehlo.result_accuracy_mode<HIGHEST>>} : tensor<4xf32>
  return
}

// -----

func.func @no_passes(%a: tensor<4xf32>) {
  // expected-error @below {{must be positive}}
  %0 = stablehlo.abs %a {my.note = #stablehlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 0, allow_imprecise_accumulation = false>} : tensor<4xf32>
  return
}

// -----

func.func @unknown_algorithm(%a: tensor<4xf32>) {
  // expected-error @below {{no device implements this dot algorithm}}
  %0 = stablehlo.abs %a {my.note = #stablehlo.dot_algorithm<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f16, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>} : tensor<4xf32>
  return
}

// -----

func.func @open_axis_first(%a: tensor<4xf32>) {
  // expected-error @below {{'?' must be last}}
  %0 = stablehlo.abs %a {my.note = #sdy.sharding<@grid, [{?, "x"}]>} : tensor<4xf32>
  return
}

// -----

func.func @empty_mesh_axis(%a: tensor<4xf32>) {
  // expected-error @below {{the size of a mesh axis must be positive}}
  %0 = stablehlo.abs %a {my.note = #sdy.mesh<["x"=0]>} : tensor<4xf32>
  return
}

// -----

func.func @floats_for_bits(%a: tensor<4xf32>) {
  // expected-error @below {{must be a ranked tensor of booleans or integers}}
  %0 = stablehlo.and %a, %a : tensor<4xf32>
  return
}

// -----

func.func @odd_width(%a: tensor<4xi7>) {
  // expected-error @below {{must be a ranked tensor of}}
  %0 = stablehlo.abs %a : tensor<4xi7>
  return
}

// -----

func.func @unranked(%a: tensor<*xf32>) {
  // expected-error @below {{must be a ranked tensor of}}
  %0 = stablehlo.abs %a : tensor<*xf32>
  return
}

// -----

func.func @zero_point_out_of_range(%a: tensor<4x!quant.uniform<i4:f32, 0.5:8>>) {
  // expected-error @below {{quantised values}}
  %0 = stablehlo.uniform_dequantize %a : (tensor<4x!quant.uniform<i4:f32, 0.5:8>>) -> tensor<4xf32>
  return
}

// -----

func.func @too_few_scales(%a: tensor<4x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) {
  // expected-error @below {{quantised values}}
  %0 = stablehlo.uniform_dequantize %a : (tensor<4x!quant.uniform<i8:f32:0, {0.5, 0.25}>>) -> tensor<4xf32>
  return
}

// -----

func.func @input_without_initial_value(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  // expected-error @below {{each input has one initial value}}
  %0 = "stablehlo.reduce"(%a, %b, %c) <{dimensions = array<i64: 0>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4xf32>, tensor<4xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @empty_region(%a: tensor<i32>) {
  // expected-error @below {{one block that ends in 'stablehlo.return'}}
  "stablehlo.case"(%a) ({}) : (tensor<i32>) -> ()
  return
}

// -----

func.func private @other(tensor<4xi32>)
func.func @declared_decomposition(%a: tensor<4xf32>) {
  // expected-error @below {{must have the types of @other}}
  stablehlo.composite "my.op" %a {decomposition = @other} : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @no_decomposition() {
  // expected-error @below {{names @nowhere, which is not a function}}
  stablehlo.composite "my.op" {decomposition = @nowhere} : () -> ()
  return
}
