// RUN: shapewright-opt %s --split-input-file --verify-diagnostics --mlir-disable-threading

// The verifier remembers ops that passed. Each faulty op here differs from the
// legal one before it in one respect only.

func.func @attribute(%x: tensor<?x2xf32>) {
  %0 = stablehlo.transpose %x, dims = [0, 1] : (tensor<?x2xf32>) -> tensor<3x2xf32>
  // expected-error @+1 {{is declared}}
  %1 = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x2xf32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @result(%x: tensor<?x2xf32>) {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x2xf32>) -> tensor<2x3xf32>
  // expected-error @+1 {{is declared}}
  %1 = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x2xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @constant(%x: tensor<?xf32>) {
  %four = stablehlo.constant dense<4> : tensor<1xi32>
  %five = stablehlo.constant dense<5> : tensor<1xi32>
  %0 = stablehlo.dynamic_reshape %x, %four : (tensor<?xf32>, tensor<1xi32>) -> tensor<4xf32>
  // expected-error @+1 {{'stablehlo.dynamic_reshape' op}}
  %1 = stablehlo.dynamic_reshape %x, %five : (tensor<?xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @same_value_twice(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %0 = stablehlo.concatenate %x, %y, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<3xf32>
  // expected-error @+1 {{is declared}}
  %1 = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<3xf32>
  return
}
