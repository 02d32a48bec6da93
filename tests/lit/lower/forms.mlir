// The forms that IREE makes fast. Their numbers are tested end to end.

// RUN: shapewright lower %s --entry heads --shape 0=b,s,384 | FileCheck %s --check-prefix=HEADS
// RUN: shapewright lower %s --entry column | FileCheck %s --check-prefix=COLUMN
// RUN: shapewright lower %s --entry cumulative | FileCheck %s --check-prefix=SCAN
// RUN: shapewright lower %s --entry bounded | FileCheck %s --check-prefix=PLAIN --implicit-check-not=sdy

// A reshape touches only the axes that change.
// HEADS: tensor.collapse_shape %arg0 {{\[}}[0, 1], [2]]
// HEADS: tensor.expand_shape %{{.*}} {{\[}}[0], [1, 2]]
func.func @heads(%x: tensor<?x?x384xf32>) -> tensor<?x6x64xf32> {
  %b = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?x384xf32>) -> tensor<i32>
  %s = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?x384xf32>) -> tensor<i32>
  %rows = stablehlo.multiply %b, %s : tensor<i32>
  %first = stablehlo.reshape %rows : (tensor<i32>) -> tensor<1xi32>
  %rest = stablehlo.constant dense<[6, 64]> : tensor<2xi32>
  %shape = stablehlo.concatenate %first, %rest, dim = 0 : (tensor<1xi32>, tensor<2xi32>) -> tensor<3xi32>
  %0 = stablehlo.dynamic_reshape %x, %shape : (tensor<?x?x384xf32>, tensor<3xi32>) -> tensor<?x6x64xf32>
  return %0 : tensor<?x6x64xf32>
}

// A gather of one window is a slice, whose start is clamped.
// COLUMN-NOT: linalg.generic
// COLUMN: tensor.extract_slice %arg0[3] [1] [1]
func.func @column(%x: tensor<4xf32>) -> tensor<f32> {
  %i = stablehlo.constant dense<9> : tensor<1xi32>
  %0 = "stablehlo.gather"(%x, %i) <{slice_sizes = array<i64: 1>, dimension_numbers =
      #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 0>}>
      : (tensor<4xf32>, tensor<1xi32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// A cumulative window takes linear time.
// SCAN: "iree_linalg_ext.scan"
func.func @cumulative(%x: tensor<?x100xf32>) -> tensor<?x100xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = "stablehlo.reduce_window"(%x, %zero) <{window_dimensions = array<i64: 1, 100>,
      padding = dense<[[0, 0], [99, 0]]> : tensor<2x2xi64>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %c = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %c : tensor<f32>
  }) : (tensor<?x100xf32>, tensor<f32>) -> tensor<?x100xf32>
  return %0 : tensor<?x100xf32>
}

// A bound becomes a guard. Shardings and other functions go.
// PLAIN-NOT: func.func
// PLAIN: func.func @bounded(%arg0: tensor<?xf32>) -> tensor<?xf32>
// PLAIN: cf.assert {{.*}} <= 8 must hold
// PLAIN-NOT: {{func.func|bounds}}
sdy.mesh @mesh = <["a"=2]>
!bounded = tensor<?xf32, #stablehlo.bounds<8>>
func.func @bounded(%x: !bounded {sdy.sharding = #sdy.sharding<@mesh, [{"a"}]>}) -> !bounded {
  %0 = stablehlo.negate %x {sdy.sharding = #sdy.sharding_per_value<[<@mesh, [{"a"}]>]>} : !bounded
  return %0 : !bounded
}
