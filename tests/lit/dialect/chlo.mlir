// This file is written as we print it. We, IREE and jaxlib must each read it as the
// same program, and we must read what they print.
//
// RUN: shapewright-opt %s -o %t
// RUN: grep . %t > %t.lines && grep -Ev '^(//|$)' %s | diff %t.lines -
// RUN: shapewright-opt %s -mlir-print-op-generic -mlir-print-debuginfo | shapewright-opt | diff %t -
// RUN: shapewright-opt %s -emit-bytecode | shapewright-opt | diff %t -
// RUN: iree-opt %t -mlir-print-op-generic -mlir-print-debuginfo | shapewright-opt | diff %t -
// RUN: python %S/Inputs/through_jaxlib.py %t %t.generic %t.custom
// RUN: shapewright-opt %t.generic | diff %t -
// RUN: shapewright-opt %t.custom | diff %t -

module {
  func.func @elementwise(%arg0: tensor<4xf32>, %arg1: tensor<4xi32>, %arg2: tensor<4xcomplex<f32>>, %arg3: tensor<*xf32>) {
    %0 = chlo.acos %arg0 : tensor<4xf32> -> tensor<4xf32>
    %1 = chlo.acosh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %2 = chlo.asin %arg0 : tensor<4xf32> -> tensor<4xf32>
    %3 = chlo.asinh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %4 = chlo.atan %arg0 : tensor<4xf32> -> tensor<4xf32>
    %5 = chlo.atanh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %6 = chlo.bessel_i1e %arg0 : tensor<4xf32> -> tensor<4xf32>
    %7 = chlo.conj %arg0 : tensor<4xf32> -> tensor<4xf32>
    %8 = chlo.cosh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %9 = chlo.digamma %arg0 : tensor<4xf32> -> tensor<4xf32>
    %10 = chlo.erf %arg0 : tensor<4xf32> -> tensor<4xf32>
    %11 = chlo.erf_inv %arg0 : tensor<4xf32> -> tensor<4xf32>
    %12 = chlo.erfc %arg0 : tensor<4xf32> -> tensor<4xf32>
    %13 = chlo.lgamma %arg0 : tensor<4xf32> -> tensor<4xf32>
    %14 = chlo.sinh %arg0 : tensor<4xf32> -> tensor<4xf32>
    %15 = chlo.square %arg0 : tensor<4xf32> -> tensor<4xf32>
    %16 = chlo.tan %arg0 : tensor<4xf32> -> tensor<4xf32>
    %17 = chlo.is_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %18 = chlo.is_neg_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %19 = chlo.is_pos_inf %arg0 : tensor<4xf32> -> tensor<4xi1>
    %20 = chlo.next_after %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %21 = chlo.polygamma %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %22 = chlo.zeta %arg0, %arg0 : tensor<4xf32>, tensor<4xf32> -> tensor<4xf32>
    %23 = chlo._asin_acos_kernel %arg2 : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
    %24 = chlo.mulhi %arg1, %arg1 : tensor<4xi32>, tensor<4xi32> -> tensor<4xi32>
    %25 = chlo.erf %arg3 {my.note} : tensor<*xf32> -> tensor<*xf32>
    return
  }
  func.func @broadcasting(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<4xi32>, %arg3: tensor<i32>, %arg4: tensor<4x4xf32>, %arg5: tensor<i1>) {
    %0 = chlo.broadcast_add %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %1 = chlo.broadcast_atan2 %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %2 = chlo.broadcast_divide %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %3 = chlo.broadcast_maximum %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %4 = chlo.broadcast_minimum %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %5 = chlo.broadcast_multiply %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %6 = chlo.broadcast_next_after %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %7 = chlo.broadcast_polygamma %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %8 = chlo.broadcast_power %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %9 = chlo.broadcast_remainder %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %10 = chlo.broadcast_subtract %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %11 = chlo.broadcast_zeta %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    %12 = chlo.broadcast_and %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %13 = chlo.broadcast_or %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %14 = chlo.broadcast_xor %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %15 = chlo.broadcast_shift_left %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %16 = chlo.broadcast_shift_right_arithmetic %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %17 = chlo.broadcast_shift_right_logical %arg2, %arg3 : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
    %18 = chlo.broadcast_add %arg4, %arg0 {broadcast_dimensions = array<i64: 0>} : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
    %19 = chlo.broadcast_complex %arg0, %arg1 : (tensor<4xf32>, tensor<f32>) -> tensor<4xcomplex<f32>>
    %20 = chlo.broadcast_compare %arg0, %arg1 {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction LE>} : (tensor<4xf32>, tensor<f32>) -> tensor<4xi1>
    %21 = chlo.broadcast_select %arg5, %arg0, %arg1 : (tensor<i1>, tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
    return
  }
  func.func @others(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<2x4x3xf32>, %arg3: tensor<2xi64>) {
    %0 = chlo.constant dense<1.000000e+00> : tensor<4xf32>
    %1 = "chlo.constant_like"(%arg0) <{value = 2 : i32}> : (tensor<4x4xf32>) -> tensor<4x4xi32>
    %values, %indices = chlo.top_k(%arg1, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
    %2 = "chlo.ragged_dot"(%arg0, %arg2, %arg3) <{precision_config = [#chlo<precision HIGH>, #chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<4x4xf32>, tensor<2x4x3xf32>, tensor<2xi64>) -> tensor<4x3xf32>
    %outputs, %carries = chlo.scan(%arg0) inits (%arg1) dimension=1 attributes {is_reverse = true} {
    ^bb0(%arg4: tensor<4xf32>, %arg5: tensor<4xf32>):
      stablehlo.return %arg4, %arg5 : tensor<4xf32>, tensor<4xf32>
    } : (tensor<4x4xf32>, tensor<4xf32>) -> (tensor<4x4xf32>, tensor<4xf32>)
    return
  }
}
