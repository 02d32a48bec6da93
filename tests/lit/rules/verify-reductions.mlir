// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Ops that apply a region to elements.
// A function is named after the constraint of the specification that it breaks.

func.func @reduce_c1(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>, %c: tensor<f32>, %d: tensor<f32>) {
  // expected-error @+1 {{the inputs must have one shape}}
  %0:2 = "stablehlo.reduce"(%a, %b, %c, %d) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>, %x2: tensor<f32>, %x3: tensor<f32>):
    stablehlo.return %x0, %x0 : tensor<f32>, tensor<f32>
  }) {dimensions = array<i64: 1>}
      : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<f32>, tensor<f32>) -> (tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @reduce_c2(%a: tensor<2x3xf32>, %b: tensor<f16>) {
  // expected-error @+1 {{an input and its initial value must have one element type}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f16>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c3(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{the number of results must be 1, not 2}}
  %0:2 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f32>) -> (tensor<2xf32>, tensor<2xf32>)
  return
}

// -----

func.func @reduce_c3_empty() {
  // expected-error @+1 {{at least one input}}
  "stablehlo.reduce"() ({
    stablehlo.return
  }) {dimensions = array<i64>} : () -> ()
  return
}

// -----

func.func @reduce_c4(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{names axis 2}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 2>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c5(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{names axis 1 twice}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1, 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c6_arguments(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{the reducer must take 2 arguments, not 1}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c6_results(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{one value for each input, not 0 for 1}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c6_halves(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{each half of the reducer's arguments must be (tensor<f32>), not (tensor<f64>)}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f64>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c6_narrower(%a: tensor<2x3xi32>, %b: tensor<i32>) {
  // expected-error @+1 {{elements of i32 cannot accumulate in i16}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<i16>, %x1: tensor<i16>):
    stablehlo.return %x0 : tensor<i16>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi16>
  return
}

// -----

func.func @reduce_c6_vector(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{must work on scalars}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<3xf32>, %x1: tensor<3xf32>):
    stablehlo.return %x0 : tensor<3xf32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c6_initial(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{an initial value must have the shape}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_c7(%a: tensor<2x3xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{but its rule gives tensor<2xf32>}}
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  return
}

// -----

func.func @reduce_wider_is_legal(%a: tensor<2x3xi8>, %b: tensor<i8>) {
  %0 = "stablehlo.reduce"(%a, %b) ({
  ^bb0(%x0: tensor<i32>, %x1: tensor<i32>):
    stablehlo.return %x0 : tensor<i32>
  }) {dimensions = array<i64: 1>} : (tensor<2x3xi8>, tensor<i8>) -> tensor<2xi32>
  return
}

// -----

func.func @reduce_window_c4(%a: tensor<8xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{window sizes must have length 1, not 2}}
  %0 = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2, 2>} : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @reduce_window_c5(%a: tensor<8xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{a window must not be empty}}
  %0 = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 0>} : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @reduce_window_c8(%a: tensor<8xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{input dilations must have length 1}}
  %0 = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, base_dilations = array<i64: 1, 1>}
      : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @reduce_window_c12(%a: tensor<8xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{paddings must have length 1, not 2}}
  %0 = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, padding = dense<0> : tensor<2x2xi64>}
      : (tensor<8xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @reduce_window_c15(%a: tensor<8xf32>, %b: tensor<f32>) {
  // expected-error @+1 {{but its rule gives tensor<4xf32>}}
  %0 = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
      : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  return
}

// -----

func.func @reduce_window_no_windows_is_legal(%a: tensor<8xf32>, %b: tensor<f32>) {
  %0 = "stablehlo.reduce_window"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 11>} : (tensor<8xf32>, tensor<f32>) -> tensor<0xf32>
  return
}

// -----

func.func @select_and_scatter_c1(%a: tensor<8xf32>, %b: tensor<4xf16>, %c: tensor<f32>) {
  // expected-error @+1 {{operand and source must have one element type}}
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
      : (tensor<8xf32>, tensor<4xf16>, tensor<f32>) -> tensor<8xf32>
  return
}

// -----

func.func @select_and_scatter_c2(%a: tensor<8xf32>, %b: tensor<5xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{one element for each window (axis 0), but got 5 and 4}}
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
      : (tensor<8xf32>, tensor<5xf32>, tensor<f32>) -> tensor<8xf32>
  return
}

// -----

func.func @select_and_scatter_c9(%a: tensor<8xf32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{the result of the selector must be (tensor<i1>)}}
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
      : (tensor<8xf32>, tensor<4xf32>, tensor<f32>) -> tensor<8xf32>
  return
}

// -----

func.func @select_and_scatter_c11(%a: tensor<8xf32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  // expected-error @+1 {{but its rule gives tensor<8xf32>}}
  %0 = "stablehlo.select_and_scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {window_dimensions = array<i64: 2>, window_strides = array<i64: 2>}
      : (tensor<8xf32>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @sort_c2(%a: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3xf32>}}
  %0 = "stablehlo.sort"(%a) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimension = 0 : i64} : (tensor<3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @sort_c3(%a: tensor<3xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{the inputs must have one shape}}
  %0:2 = "stablehlo.sort"(%a, %b) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>, %x2: tensor<f32>, %x3: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimension = 0 : i64} : (tensor<3xf32>, tensor<4xf32>) -> (tensor<3xf32>, tensor<4xf32>)
  return
}

// -----

func.func @sort_c4(%a: tensor<3xf32>) {
  // expected-error @+1 {{names axis -2}}
  %0 = "stablehlo.sort"(%a) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimension = -2 : i64} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @sort_c5(%a: tensor<3xi32>) {
  // expected-error @+1 {{the arguments of the comparator must be (tensor<i32>, tensor<i32>)}}
  %0 = "stablehlo.sort"(%a) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }) {dimension = -1 : i64} : (tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @map_c3(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{increasing order}}
  %0 = "stablehlo.map"(%a) ({
  ^bb0(%x0: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 1, 0>} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @map_c4_arguments(%a: tensor<3xf32>) {
  // expected-error @+1 {{the arguments of the computation}}
  %0 = "stablehlo.map"(%a) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {dimensions = array<i64: 0>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @map_c4_result(%a: tensor<3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<3xi8>}}
  %0 = "stablehlo.map"(%a) ({
  ^bb0(%x0: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i8>
    stablehlo.return %y0 : tensor<i8>
  }) {dimensions = array<i64: 0>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}
