// RUN: split-file %s %t

// RUN: shapewright refine %t/linalg.mlir --shape 0=6,4 --shape 1=6,4 > %t/once
// RUN: FileCheck %t/linalg.mlir --implicit-check-not='?' --implicit-check-not=tensor.dim \
// RUN:   --implicit-check-not=cf.assert --implicit-check-not=tensor.cast < %t/once
// RUN: shapewright refine %t/once | diff %t/once -
// RUN: shapewright refine %t/linalg.mlir --shape 0=_,4 | FileCheck %t/linalg.mlir --check-prefix=SOME

// RUN: shapewright refine %t/mixed.mlir --shape 0=3 --shape 1=1 | FileCheck %t/mixed.mlir --implicit-check-not=shape.
// RUN: shapewright refine %t/tosa.mlir | FileCheck %t/tosa.mlir --implicit-check-not='?'
// RUN: shapewright refine %t/loop.mlir --shape 0=2 > %t/once
// RUN: FileCheck %t/loop.mlir < %t/once
// RUN: shapewright refine %t/once | diff %t/once -
// RUN: shapewright refine %t/blocks.mlir --shape 0=2 | FileCheck %t/blocks.mlir --implicit-check-not='?'
// RUN: shapewright refine %t/data.mlir | FileCheck %t/data.mlir

//--- linalg.mlir
// CHECK: -> tensor<20xf32>
// CHECK: tensor.empty() : tensor<6x4xf32>
// CHECK: tensor.extract_slice %{{.*}}[1, 0] [5, 4] [1, 1]
// An assertion stays until static sizes settle it.
// SOME: cf.assert
// SOME: tensor.empty(%{{.*}}) : tensor<?x4xf32>
func.func @main(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xf32>
  %m = tensor.dim %x, %c1 : tensor<?x?xf32>
  %other = tensor.dim %y, %c0 : tensor<?x?xf32>
  %ok = arith.cmpi eq, %n, %other : index
  cf.assert %ok, "equal"
  %0 = tensor.empty(%n, %m) : tensor<?x?xf32>
  %1 = linalg.add ins(%x, %y : tensor<?x?xf32>, tensor<?x?xf32>) outs(%0 : tensor<?x?xf32>) -> tensor<?x?xf32>
  %fewer = arith.subi %n, %c1 : index
  %2 = tensor.extract_slice %1[%c1, 0] [%fewer, %m] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %3 = tensor.collapse_shape %2 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %3 : tensor<?xf32>
}

//--- mixed.mlir
// CHECK: -> tensor<3xf32>
// CHECK-NEXT: stablehlo.broadcast_in_dim %arg1
// CHECK-NEXT: return
func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %a = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %b = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %w = shape.cstr_broadcastable %a, %b : tensor<1xindex>, tensor<1xindex>
  %0 = shape.assuming %w -> tensor<?xf32> {
    %both = shape.broadcast %a, %b : tensor<1xindex>, tensor<1xindex> -> tensor<1xindex>
    %1 = stablehlo.dynamic_broadcast_in_dim %y, %both, dims = [0] : (tensor<?xf32>, tensor<1xindex>) -> tensor<?xf32>
    shape.assuming_yield %1 : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

//--- tosa.mlir
// CHECK: -> tensor<2x6xf32>
// CHECK: tosa.cond_if {{.*}} -> tensor<2x6xf32>
func.func @main(%x: tensor<3x4xf32>, %c: tensor<i1>) -> tensor<*xf32> {
  %s = tosa.const_shape {values = dense<[2, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %s : (tensor<3x4xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %1 = "tosa.cond_if"(%c, %0) ({
  ^bb0(%a: tensor<?x?xf32>):
    %2 = tosa.abs %a : (tensor<?x?xf32>) -> tensor<?x?xf32>
    tosa.yield %2 : tensor<?x?xf32>
  }, {
  ^bb0(%a: tensor<?x?xf32>):
    tosa.yield %a : tensor<?x?xf32>
  }) : (tensor<i1>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = tosa.exp %1 : (tensor<?x?xf32>) -> tensor<*xf32>
  return %3 : tensor<*xf32>
}

//--- loop.mlir
// What grows in a loop is dynamic there, and static after it.
// CHECK: -> tensor<8xf32>
// CHECK: scf.for {{.*}} -> (tensor<?xf32>)
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%all = %x) -> tensor<?xf32> {
    %1 = tensor.concat dim(0) %all, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %1 : tensor<?xf32>
  }
  return %0 : tensor<?xf32>
}

//--- blocks.mlir
// Sizes decide the first branch, and the arms of the second agree.
// CHECK: -> tensor<2xf32>
// CHECK-NEXT: cf.br
// CHECK: cf.cond_br %arg1
func.func @main(%x: tensor<?xf32>, %c: i1) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %is_empty = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %is_empty, ^early, ^choose
^early:
  %none = tensor.empty(%c0) : tensor<?xf32>
  return %none : tensor<?xf32>
^choose:
  cf.cond_br %c, ^negate, ^done(%x : tensor<?xf32>)
^negate:
  %0 = arith.negf %x : tensor<?xf32>
  cf.br ^done(%0 : tensor<?xf32>)
^done(%1: tensor<?xf32>):
  return %1 : tensor<?xf32>
}

//--- data.mlir
// The assertion alone fixes this size, so the type must not take it for granted.
// CHECK: tensor.empty(%{{.*}}) : tensor<?xf32>
// CHECK: cf.assert
// CHECK: arith.negf %{{.*}} : tensor<4xf32>
func.func @main(%size: tensor<1xindex>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.extract %size[%c0] : tensor<1xindex>
  %0 = tensor.empty(%n) : tensor<?xf32>
  %m = tensor.dim %0, %c0 : tensor<?xf32>
  %ok = arith.cmpi eq, %m, %c4 : index
  cf.assert %ok, "four"
  %1 = arith.negf %0 : tensor<?xf32>
  return %1 : tensor<?xf32>
}
