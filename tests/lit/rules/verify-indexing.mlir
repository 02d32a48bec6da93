// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Gathers and scatters. Each is a variant of one that takes a run of three
// columns from a row of each of two matrices.
// A function is named after the constraint of the specification that it breaks.

func.func @gather_legal(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c1(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{add up to the operand's rank 3, not 2}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], operand_batching_dims = [0], start_indices_batching_dims = [0],
        start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c2(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{must be from 0 to 3, not 4}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 4>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c3(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{as long as the index map, but got 1 and 2}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1, 2], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c4(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{window axes must be in increasing order}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [3, 2], operand_batching_dims = [0], start_indices_batching_dims = [0],
        start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c5(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{window axes names axis 3}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [3], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c6(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{both name axis 0}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [0], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c7(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{collapsed axes must be in increasing order}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        collapsed_slice_dims = [2, 1], operand_batching_dims = [0], start_indices_batching_dims = [0],
        start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c9(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{at most 1 on a collapsed or batch axis, but got 2}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 2, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c12(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{at most 1 on a collapsed or batch axis}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 2, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c15(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{the index vector axis both name axis 2}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [2], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c16(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{index batch axes must have length 1, not 2}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0, 1], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c17(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{the same batch sizes, but got 2 and 7}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [1], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c18(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{the index map and the list of operand batch axes both name axis 0}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [0], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c20(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{a slice must have the operand's rank 3, not 2}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c21(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{a slice must fit in the operand, but got 5 and 4}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 5>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf32>
  return
}

// -----

func.func @gather_c22(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{but its rule gives tensor<2x7x3xf32>}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @gather_c23(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>) {
  // expected-error @+1 {{but its rule gives tensor<2x7x3xf32>}}
  %0 = "stablehlo.gather"(%a, %b) {slice_sizes = array<i64: 1, 1, 3>, dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>) -> tensor<2x7x3xf16>
  return
}

// -----

func.func @dynamic_gather_c20(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{slice sizes must have the shape [3], not [2]}}
  %0 = "stablehlo.dynamic_gather"(%a, %b, %c) {dimension_numbers = #stablehlo.gather<
        offset_dims = [2], collapsed_slice_dims = [1], operand_batching_dims = [0],
        start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2xi32>) -> tensor<2x7x?xf32>
  return
}

// -----

func.func @scatter_legal(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7x3xf32>) {
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7x3xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c4_rank(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7xf32>) {
  // expected-error @+1 {{the updates must have rank 3, not 2}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c4_count(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x6x3xf32>) {
  // expected-error @+1 {{one update for each index, but got 6 and 7}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x6x3xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c4_window(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7x5xf32>) {
  // expected-error @+1 {{an update window must fit in the operand}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7x5xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c6(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7x3xf64>) {
  // expected-error @+1 {{an input and its update must have one element type}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7x3xf64>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c21(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7x3xf32>) {
  // expected-error @+1 {{the index map names axis 3}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f32>, %x1: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [3], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7x3xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c23(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7x3xf32>) {
  // expected-error @+1 {{elements of f32 cannot accumulate in i32}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<i32>, %x1: tensor<i32>):
    stablehlo.return %x0 : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7x3xf32>) -> tensor<2x5x4xf32>
  return
}

// -----

func.func @scatter_c25(%a: tensor<2x5x4xf32>, %b: tensor<2x7x1xi32>, %c: tensor<2x7x3xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2x5x4xf64>}}
  %0 = "stablehlo.scatter"(%a, %b, %c) ({
  ^bb0(%x0: tensor<f64>, %x1: tensor<f64>):
    stablehlo.return %x0 : tensor<f64>
  }) {scatter_dimension_numbers = #stablehlo.scatter<
        update_window_dims = [2], inserted_window_dims = [1], input_batching_dims = [0],
        scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>}
      : (tensor<2x5x4xf32>, tensor<2x7x1xi32>, tensor<2x7x3xf32>) -> tensor<2x5x4xf32>
  return
}
