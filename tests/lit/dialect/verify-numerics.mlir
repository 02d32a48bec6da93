// Numerical ops that break a constraint.
//
// RUN: shapewright-opt %s -split-input-file -verify-diagnostics

func.func @batch_norm_training_c1(%a: tensor<4x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{the feature axis}}
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.5 : f32, feature_index = 2}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
  return
}

// -----

func.func @batch_norm_training_c2(%a: tensor<4x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf64>) {
  // expected-error @below {{element type}}
  %0:3 = "stablehlo.batch_norm_training"(%a, %b, %c) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf64>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
  return
}

// -----

func.func @batch_norm_inference_c6(%a: tensor<4x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>, %d: tensor<4xf32>, %e: tensor<3xf32>) {
  // expected-error @below {{one element for each feature, but got 4 and 3}}
  %0 = "stablehlo.batch_norm_inference"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<3xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @batch_norm_grad_c3(%a: tensor<4x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>, %d: tensor<4xf32>, %e: tensor<4x5xf32>) {
  // expected-error @below {{the operand and its gradient must have one shape}}
  %0:3 = "stablehlo.batch_norm_grad"(%a, %b, %c, %d, %e) <{epsilon = 0.5 : f32, feature_index = 0}> : (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4x5xf32>) -> (tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>)
  return
}

// -----

func.func @cholesky_c2(%a: tensor<4xf32>) {
  // expected-error @below {{a matrix needs two axes}}
  %0 = "stablehlo.cholesky"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @cholesky_c3(%a: tensor<2x3xf32>) {
  // expected-error @below {{must be square, but got 2 and 3}}
  %0 = "stablehlo.cholesky"(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @triangular_solve_c2(%a: tensor<4x4xf32>, %b: tensor<1x4x4xf32>) {
  // expected-error @below {{must have rank 2}}
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<1x4x4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @triangular_solve_c3(%a: tensor<4x4xf32>, %b: tensor<4x3xf32>) {
  // expected-error @below {{number of equations, but got 4 and 3}}
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = false, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<4x4xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @triangular_solve_batch(%a: tensor<2x4x4xf32>, %b: tensor<3x4x4xf32>) {
  // expected-error @below {{batch sizes must be equal}}
  %0 = "stablehlo.triangular_solve"(%a, %b) <{left_side = true, lower = true, transpose_a = #stablehlo<transpose NO_TRANSPOSE>, unit_diagonal = false}> : (tensor<2x4x4xf32>, tensor<3x4x4xf32>) -> tensor<3x4x4xf32>
  return
}

// -----

func.func @fft_c1(%a: tensor<4xcomplex<f32>>) {
  // expected-error @below {{fewer axes than the transform}}
  %0 = "stablehlo.fft"(%a) <{fft_length = array<i64: 4, 4>, fft_type = #stablehlo<fft_type FFT>}> : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @fft_c2(%a: tensor<4xf32>) {
  // expected-error @below {{IFFT needs an operand of complex numbers}}
  %0 = "stablehlo.fft"(%a) <{fft_length = array<i64: 4>, fft_type = #stablehlo<fft_type IFFT>}> : (tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @fft_c3(%a: tensor<4xcomplex<f32>>) {
  // expected-error @below {{1 to 3 axes, not 4}}
  %0 = "stablehlo.fft"(%a) <{fft_length = array<i64: 1, 1, 1, 4>, fft_type = #stablehlo<fft_type FFT>}> : (tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @fft_c4(%a: tensor<4xf32>) {
  // expected-error @below {{must fit the transform's lengths}}
  %0 = "stablehlo.fft"(%a) <{fft_length = array<i64: 6>, fft_type = #stablehlo<fft_type RFFT>}> : (tensor<4xf32>) -> tensor<4xcomplex<f32>>
  return
}

// -----

func.func @fft_c5(%a: tensor<4xcomplex<f32>>) {
  // expected-error @below {{its rule gives tensor<7xf32>}}
  %0 = "stablehlo.fft"(%a) <{fft_length = array<i64: 7>, fft_type = #stablehlo<fft_type IRFFT>}> : (tensor<4xcomplex<f32>>) -> tensor<6xf32>
  return
}

// -----

func.func @rng_c2(%a: tensor<i32>, %b: tensor<i32>, %c: tensor<2xi64>) {
  // expected-error @below {{a normal distribution needs floats}}
  %0 = "stablehlo.rng"(%a, %b, %c) <{rng_distribution = #stablehlo<rng_distribution NORMAL>}> : (tensor<i32>, tensor<i32>, tensor<2xi64>) -> tensor<?x?xi32>
  return
}

// -----

func.func @rng_vector_parameter(%a: tensor<4xf32>, %b: tensor<f32>, %c: tensor<2xi64>) {
  // expected-error @below {{operand 0 must have rank 0}}
  %0 = "stablehlo.rng"(%a, %b, %c) <{rng_distribution = #stablehlo<rng_distribution UNIFORM>}> : (tensor<4xf32>, tensor<f32>, tensor<2xi64>) -> tensor<?x?xf32>
  return
}

// -----

func.func @rng_bit_generator_c2(%a: tensor<3xui64>) {
  // expected-error @below {{must be 2 words}}
  %0:2 = "stablehlo.rng_bit_generator"(%a) <{rng_algorithm = #stablehlo<rng_algorithm THREE_FRY>}> : (tensor<3xui64>) -> (tensor<3xui64>, tensor<4xi32>)
  return
}

// -----

func.func @rng_bit_generator_dynamic(%a: tensor<3xui64>) {
  // expected-error @below {{must have a static shape}}
  %0:2 = "stablehlo.rng_bit_generator"(%a) <{rng_algorithm = #stablehlo<rng_algorithm PHILOX>}> : (tensor<3xui64>) -> (tensor<3xui64>, tensor<?x?xf32>)
  return
}

// -----

func.func @uniform_quantize_c2(%a: tensor<4xf16>) {
  // expected-error @below {{must stand for f16}}
  %0 = "stablehlo.uniform_quantize"(%a) : (tensor<4xf16>) -> tensor<4x!quant.uniform<i8:f32, 0.5:1>>
  return
}

// -----

func.func @uniform_dequantize_c2(%a: tensor<4x!quant.uniform<i8:f32, 0.5:1>>) {
  // expected-error @below {{its rule gives tensor<4xf32>}}
  %0 = "stablehlo.uniform_dequantize"(%a) : (tensor<4x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<4xf16>
  return
}

// -----

!matrix = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @solve_quantised(%a: !matrix) {
  // expected-error @+1 {{the matrices cannot be quantised}}
  %0 = "stablehlo.triangular_solve"(%a, %a) {left_side = true, lower = true, unit_diagonal = false, transpose_a = #stablehlo<transpose NO_TRANSPOSE>} : (!matrix, !matrix) -> !matrix
  return
}
