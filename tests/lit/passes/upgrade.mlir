// shapewright-opt reads older TOSA, whichever way its passes are given.
// RUN: shapewright-opt %s | FileCheck %s
// RUN: shapewright-opt %s --shapewright-refine="shape=0=n,6 assume='n == 2'" --symbol-dce | FileCheck %s --check-prefixes=CHECK,REFINED
// RUN: shapewright-opt %s --pass-pipeline="builtin.module(shapewright-refine{shape=0=2,6},func.func(cse))" \
// RUN:   | FileCheck %s --check-prefixes=CHECK,REFINED
// RUN: sed 's/{new_shape.*>}/<&>/' %s | shapewright-opt | FileCheck %s

// The stock mlir-opt has to leave verifying to the pass.
// RUN: mlir-opt %s --load-pass-plugin=%build/lib/ShapewrightPlugin.so --mlir-very-unsafe-disable-verifier-on-parsing \
// RUN:   --pass-pipeline="builtin.module(shapewright-upgrade-tosa)" | FileCheck %s

// What is upgraded is verified.
// RUN: sed 's/?x3xf32/?x3xi32/' %s | not shapewright-opt 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: 'tosa.reshape' op result is declared tensor<?x3xi32>, but its rule gives {{.*}}f32

// CHECK: %[[SHAPE:.*]] = tosa.const_shape {values = dense<[-1, 3]>
// CHECK: tosa.reshape %arg0, %[[SHAPE]]
// REFINED-SAME: -> tensor<4x3xf32>
// CHECK: tosa.reshape
// REFINED-SAME: -> tensor<4x3xf32>
func.func @main(%x: tensor<?x6xf32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %0 = "tosa.reshape"(%x) {new_shape = array<i64: -1, 3>} : (tensor<?x6xf32>) -> tensor<?x3xf32>
  %1 = "tosa.reshape"(%0) {new_shape = array<i64: -9223372036854775808, 3>} : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %0, %1 : tensor<?x3xf32>, tensor<?x3xf32>
}
