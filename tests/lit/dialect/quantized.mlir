// This file is written as we print it. We and IREE must read it as the same
// program, and we must read what IREE prints.
//
// RUN: shapewright-opt %s -o %t
// RUN: grep . %t > %t.lines && grep -Ev '^(//|$)' %s | diff %t.lines -
// RUN: shapewright-opt %s -mlir-print-op-generic -mlir-print-debuginfo | shapewright-opt | diff %t -
// RUN: shapewright-opt %s -emit-bytecode | shapewright-opt | diff %t -
// RUN: iree-opt %t -mlir-print-op-generic -mlir-print-debuginfo | shapewright-opt | diff %t -

module {
  func.func @quantized(%arg0: tensor<4xf32>) {
    %0 = stablehlo.uniform_quantize %arg0 : (tensor<4xf32>) -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>
    %1 = stablehlo.uniform_quantize %0 : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<4x!quant.uniform<u4:f32:0, {5.000000e-01,2.500000e-01:1,2.000000e+00,4.000000e+00}>>
    %2 = stablehlo.uniform_dequantize %0 : (tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<4xf32>
    %3 = "stablehlo.constant"() <{value = dense<3> : tensor<4xi8>}> : () -> tensor<4x!quant.uniform<i8:f32, 5.000000e-01:1>>
    return
  }
}
