// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Elementwise ops.
// A function is named after the constraint of the specification that it breaks.

func.func @add_c1_size(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{the operands must have one shape (axis 1), but got 3 and 4}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @add_c1_rank(%a: tensor<3xf32>, %b: tensor<1x3xf32>) {
  // expected-error @+1 {{[3] and [1, 3] differ in rank}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<3xf32>, tensor<1x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @add_c1_element(%a: tensor<3xf32>, %b: tensor<3xf16>) {
  // expected-error @+1 {{must have one element type, not f32 and f16}}
  %0 = "stablehlo.add"(%a, %b) : (tensor<3xf32>, tensor<3xf16>) -> tensor<3xf32>
  return
}

// -----

func.func @negate_c1_result(%a: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3xf32>}}
  %0 = "stablehlo.negate"(%a) : (tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @multiply_c1_most_static(%a: tensor<?x3xf32>, %b: tensor<2x?xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2x3xf32>}}
  %0 = "stablehlo.multiply"(%a, %b) : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @multiply_own_scales_are_legal(%a: tensor<2x!quant.uniform<i8:f32, 0.5:1>>, %b: tensor<2x!quant.uniform<i8:f32, 0.25:3>>) {
  %0 = "stablehlo.multiply"(%a, %b)
      : (tensor<2x!quant.uniform<i8:f32, 0.5:1>>, tensor<2x!quant.uniform<i8:f32, 0.25:3>>) -> tensor<2x!quant.uniform<i8:f32, 0.5>>
  return
}

// -----

func.func @add_c2(%a: tensor<2x!quant.uniform<i8:f32, 0.5:1>>, %b: tensor<2xf32>) {
  // expected-error @+1 {{must all be quantised}}
  %0 = "stablehlo.add"(%a, %b)
      : (tensor<2x!quant.uniform<i8:f32, 0.5:1>>, tensor<2xf32>) -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  return
}

// -----

func.func @add_c3(%a: tensor<2x!quant.uniform<i8:f32, 0.5:1>>, %b: tensor<2x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @+1 {{one storage type}}
  %0 = "stablehlo.add"(%a, %b)
      : (tensor<2x!quant.uniform<i8:f32, 0.5:1>>, tensor<2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2x!quant.uniform<i16:f32, 0.5>>
  return
}

// -----

func.func @add_c4(%a: tensor<2x!quant.uniform<i8:f32, 0.5:1>>, %b: tensor<2x!quant.uniform<i8:f16, 0.5>>) {
  // expected-error @+1 {{must express one type}}
  %0 = "stablehlo.add"(%a, %b)
      : (tensor<2x!quant.uniform<i8:f32, 0.5:1>>, tensor<2x!quant.uniform<i8:f16, 0.5>>) -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  return
}

// -----

func.func @add_c5(%a: tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>, %b: tensor<2x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @+1 {{per axis exactly if an operand is}}
  %0 = "stablehlo.add"(%a, %b)
      : (tensor<2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>, tensor<2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2x!quant.uniform<i8:f32, 0.5:1>>
  return
}

// -----

func.func @add_c6(%a: tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>, %b: tensor<2x2x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @+1 {{along one axis}}
  %0 = "stablehlo.add"(%a, %b)
      : (tensor<2x2x!quant.uniform<i8:f32:0, {0.5, 0.25}>>, tensor<2x2x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 0.25}>>
  return
}

// -----

func.func @abs_c2(%a: tensor<3xcomplex<f64>>) {
  // expected-error @+1 {{but its rule gives tensor<3xf64>}}
  %0 = "stablehlo.abs"(%a) : (tensor<3xcomplex<f64>>) -> tensor<3xf32>
  return
}

// -----

func.func @real_c2(%a: tensor<3xcomplex<f32>>) {
  // expected-error @+1 {{but its rule gives tensor<3xf32>}}
  %0 = "stablehlo.real"(%a) : (tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @complex_c1(%a: tensor<3xf32>, %b: tensor<3xf64>) {
  // expected-error @+1 {{the two parts must have one element type}}
  %0 = "stablehlo.complex"(%a, %b) : (tensor<3xf32>, tensor<3xf64>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @complex_c3(%a: tensor<3xf64>, %b: tensor<3xf64>) {
  // expected-error @+1 {{but its rule gives tensor<3xcomplex<f64>>}}
  %0 = "stablehlo.complex"(%a, %b) : (tensor<3xf64>, tensor<3xf64>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @is_finite_result(%a: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3xi1>}}
  %0 = "stablehlo.is_finite"(%a) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @convert_c1(%a: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3xi32>}}
  %0 = "stablehlo.convert"(%a) : (tensor<3xf32>) -> tensor<1x3xi32>
  return
}

// -----

func.func @bitcast_convert_c1_narrower(%a: tensor<3xi32>) {
  // expected-error @+1 {{but its rule gives tensor<3x2xi16>}}
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<3xi32>) -> tensor<3xi16>
  return
}

// -----

func.func @bitcast_convert_c1_wider(%a: tensor<3xi16>) {
  // expected-error @+1 {{the last axis must fill one element of the result, but got 3 and 2}}
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<3xi16>) -> tensor<i32>
  return
}

// -----

func.func @bitcast_convert_c1_scalar(%a: tensor<i16>) {
  // expected-error @+1 {{too few bits}}
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<i16>) -> tensor<i32>
  return
}

// -----

func.func @bitcast_convert_c2(%a: tensor<3xf64>) {
  // expected-error @+1 {{both be complex}}
  %0 = "stablehlo.bitcast_convert"(%a) : (tensor<3xf64>) -> tensor<3xcomplex<f32>>
  return
}

// -----

func.func @compare_c1(%a: tensor<3xi32>, %b: tensor<3xui32>) {
  // expected-error @+1 {{one element type}}
  %0 = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>}
      : (tensor<3xi32>, tensor<3xui32>) -> tensor<3xi1>
  return
}

// -----

func.func @compare_c2(%a: tensor<3xi32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{one shape}}
  %0 = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>}
      : (tensor<3xi32>, tensor<2xi32>) -> tensor<3xi1>
  return
}

// -----

func.func @compare_c3(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{elements of f32 cannot be compared as SIGNED}}
  %0 = "stablehlo.compare"(%a, %b) {comparison_direction = #stablehlo<comparison_direction LT>, compare_type = #stablehlo<comparison_type SIGNED>}
      : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return
}

// -----

func.func @select_c1(%a: tensor<2xi1>, %b: tensor<3xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{the predicate must be a scalar or have the shape}}
  %0 = "stablehlo.select"(%a, %b, %c)
      : (tensor<2xi1>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @select_c2(%a: tensor<i1>, %b: tensor<3xf32>, %c: tensor<3xi32>) {
  // expected-error @+1 {{the two choices must have one element type}}
  %0 = "stablehlo.select"(%a, %b, %c) : (tensor<i1>, tensor<3xf32>, tensor<3xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @clamp_c1(%a: tensor<1xf32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{a bound must be a scalar or have the shape}}
  %0 = "stablehlo.clamp"(%a, %b, %c) : (tensor<1xf32>, tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @clamp_c3(%a: tensor<f32>, %b: tensor<3xf32>, %c: tensor<f64>) {
  // expected-error @+1 {{one element type}}
  %0 = "stablehlo.clamp"(%a, %b, %c) : (tensor<f32>, tensor<3xf32>, tensor<f64>) -> tensor<3xf32>
  return
}

// -----

func.func @convert_quantised(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{cannot convert quantised values}}
  %0 = stablehlo.convert %x : (tensor<2x!quant.uniform<i8:f32, 0.5>>) -> tensor<2xf32>
  return
}
