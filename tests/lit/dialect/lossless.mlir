// An op falls back to a longer form wherever its short one would lose something.
//
// RUN: shapewright-opt %s | shapewright-opt | FileCheck %s
// RUN: shapewright-opt %s -mlir-print-debuginfo | shapewright-opt -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s --check-prefix=LOC

// CHECK-LABEL: @loop_of_mixed_types
// CHECK: "stablehlo.while"(%arg0)
// CHECK: (tensor<4xf32>) -> tensor<?xf32>
func.func @loop_of_mixed_types(%x: tensor<4xf32>, %p: tensor<i1>) {
  %0 = "stablehlo.while"(%x) ({
  ^bb0(%v: tensor<?xf32>):
    stablehlo.return %p : tensor<i1>
  }, {
  ^bb0(%v: tensor<?xf32>):
    stablehlo.return %v : tensor<?xf32>
  }) : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// CHECK-LABEL: @vaguer_results
// CHECK-NEXT: "stablehlo.tuple"(%arg0) : (tensor<4xf32>) -> tuple<tensor<?xf32>>
// CHECK-NEXT: "stablehlo.optimization_barrier"(%arg0) : (tensor<4xf32>) -> tensor<?xf32>
// CHECK-NEXT: sdy.func_data_flow_edge %arg0 : (tensor<4xf32>) -> tensor<?xf32>
func.func @vaguer_results(%x: tensor<4xf32>) {
  %0 = "stablehlo.tuple"(%x) : (tensor<4xf32>) -> tuple<tensor<?xf32>>
  %1 = "stablehlo.optimization_barrier"(%x) : (tensor<4xf32>) -> tensor<?xf32>
  %2 = "sdy.func_data_flow_edge"(%x) : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// LOC-LABEL: @reductions
// LOC-NEXT: applies stablehlo.add {{.*}} loc("sum")
// LOC: reducer
// LOC-NEXT: stablehlo.add {{.*}} loc("inner")
func.func @reductions(%x: tensor<4xf32>, %z: tensor<f32>) {
  %0 = stablehlo.reduce(%x init: %z) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32> loc("sum")
  %1 = stablehlo.reduce(%x init: %z) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
   reducer(%a: tensor<f32>, %b: tensor<f32>) {
    %s = stablehlo.add %a, %b : tensor<f32> loc("inner")
    stablehlo.return %s : tensor<f32>
  }
  return
}

// Other spellings are read, and printed in the usual one.
// CHECK-LABEL: @other_spellings
// CHECK-SAME: #stablehlo.bounds<8>
// CHECK-SAME: a.permutation = #stablehlo.conv<[f, b]x[i, o]->[b, f]>
// CHECK-SAME: b.repeats = #stablehlo.conv<raw input_batch_dimension = 0, input_feature_dimension = 0,
// CHECK-SAME: c.comma = #stablehlo.scatter<update_window_dims = [1], index_vector_dim = 2>
// CHECK-NEXT: "stablehlo.constant"() <{value = dense<1> : tensor<i8>}>
// CHECK-NEXT: reverse = [true]
// CHECK-NEXT: stablehlo.custom_call @""()
func.func @other_spellings(%x: tensor<?xf32, #stablehlo.type_extensions<bounds = [8]>>, %y: tensor<1x1x1xf32>) attributes {
    a.permutation = #stablehlo.conv<raw input_batch_dimension = 1, kernel_output_feature_dimension = 1, output_feature_dimension = 1>,
    b.repeats = #stablehlo.conv<raw>,
    c.comma = #stablehlo.scatter<index_vector_dim = 2, update_window_dims = [1],>} {
  %0 = stablehlo.constant() <{value = dense<1> : tensor<i8>}> : () -> tensor<!quant.uniform<i8:f32, 0.5>>
  %1 = stablehlo.convolution(%y, %y) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {reverse = [1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  "stablehlo.custom_call"() <{call_target_name = ""}> : () -> ()
  return
}
