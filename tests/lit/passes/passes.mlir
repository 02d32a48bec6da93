// Each pass does what its command does.

// RUN: shapewright-opt %s --shapewright-check
// RUN: not shapewright-opt %s --shapewright-check="shape=0=3;1=4" 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: error: 'shape.cstr_eq' op {{.*}} 3 and 4

// RUN: not shapewright-opt %s --shapewright-refine="dim=z=1" 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: --dim z=1: no size is named 'z'

// RUN: shapewright-opt %s --shapewright-print-shapes="all shape=0=n;1=m assume='n % 2 == 0'" -o /dev/null 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SHAPES
// SHAPES: [2*n]
// SHAPES: shape.cstr_eq
// SHAPES: %concat

// RUN: shapewright-opt %s --shapewright-refine="shape=0=n;1=n dim=n=3" | FileCheck %s --check-prefix=REFINE
// REFINE: -> (tensor<6xf32>, index)

// RUN: shapewright-opt %s --shapewright-reify --shapewright-lower-to-std | FileCheck %s --check-prefix=STD
// STD: arith.muli
// STD: cf.assert

// RUN: shapewright-opt %s --shapewright-lower-for-iree | FileCheck %s --check-prefix=IREE
// IREE: cf.assert %{{.*}}, "illegal sizes:

// The stock mlir-opt takes the same passes from the plugin, and with them their
// rules. As a dialect plugin it also reads StableHLO.
// RUN: mlir-opt %s --load-pass-plugin=%build/lib/ShapewrightPlugin.so \
// RUN:   --pass-pipeline="builtin.module(shapewright-refine{shape=0=3;1=3},cse)" | FileCheck %s --check-prefix=REFINE
// RUN: mlir-opt %repository/examples/regroup.mlir --load-dialect-plugin=%build/lib/ShapewrightPlugin.so \
// RUN:   --pass-pipeline="builtin.module(shapewright-refine{shape=0=4,6})" | FileCheck %s --check-prefix=PLUGIN
// PLUGIN: stablehlo.reshape {{.*}} -> tensor<6x4xf32>

func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %a = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %b = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %w = shape.cstr_eq %a, %b : tensor<1xindex>, tensor<1xindex>
  %0 = tensor.concat dim(0) %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, index
}
