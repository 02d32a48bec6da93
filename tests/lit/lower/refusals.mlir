// RUN: split-file %s %t
// RUN: not shapewright lower %t/ops.mlir 2>&1 | FileCheck %t/ops.mlir --implicit-check-not=func.func
// RUN: not shapewright lower %t/recursion.mlir 2>&1 | FileCheck %t/recursion.mlir
// RUN: not shapewright lower %t/overflow.mlir 2>&1 | FileCheck %t/overflow.mlir

//--- ops.mlir
// Every op that cannot be lowered is listed, in callees and loops too.
func.func private @elsewhere(tensor<?xf32>) -> tensor<?xf32>

func.func private @helper(%x: tensor<?xf32>) -> tensor<?xf32> {
  // CHECK: ops.mlir:[[@LINE+1]]:8: error: cannot lower '@mine' for IREE: its target is not known
  %0 = stablehlo.custom_call @mine(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func @main(%x: tensor<?xf32>, %p: tensor<i1>) -> tensor<?xf32> {
  %0 = call @helper(%x) : (tensor<?xf32>) -> tensor<?xf32>
  %1 = stablehlo.add %0, %x : tensor<?xf32>
  %2 = "stablehlo.if"(%p) ({
    // CHECK: ops.mlir:[[@LINE+1]]:10: error: cannot lower 'stablehlo.collective_permute' for IREE: it talks to other devices
    %3 = "stablehlo.collective_permute"(%1) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}
        : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %3 : tensor<?xf32>
  }, {
    // CHECK: ops.mlir:[[@LINE+1]]:10: error: cannot lower 'my.op' for IREE: no lowering is known
    %3 = "my.op"(%1) : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %3 : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  // CHECK: ops.mlir:[[@LINE+1]]:8: error: cannot lower 'func.call' for IREE: its callee must have a body
  %4 = call @elsewhere(%2) : (tensor<?xf32>) -> tensor<?xf32>
  return %4 : tensor<?xf32>
}

//--- recursion.mlir
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  // CHECK: recursion.mlir:[[@LINE+1]]:8: error: cannot lower this call for IREE: @main is recursive
  %0 = call @main(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- overflow.mlir
func.func @main(%x: tensor<?xf32>, %filler: tensor<f32>) -> tensor<?xf32> {
  // CHECK: error: cannot lower 'stablehlo.pad' for IREE: {{.*}} a size that does not fit in 64 bits
  %0 = stablehlo.pad %x, %filler, low = [-9223372036854775808], high = [9223372036854775807], interior = [0]
      : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
