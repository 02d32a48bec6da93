// RUN: split-file %s %t
// RUN: shapewright lower --target std %t/legal.mlir | shapewright-opt | FileCheck %t/legal.mlir
// RUN: not shapewright lower --target std %t/value.mlir 2>&1 | FileCheck %t/value.mlir

//--- legal.mlir
// CHECK-LABEL: @proved
// CHECK-NEXT: arith.negf
// CHECK-NEXT: return
func.func @proved(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %y = arith.negf %x : tensor<?x4xf32>
  %a = shape.shape_of %x : tensor<?x4xf32> -> !shape.shape
  %b = shape.shape_of %y : tensor<?x4xf32> -> !shape.shape
  %row = shape.const_shape [4] : !shape.shape
  %0 = shape.cstr_eq %a, %b : !shape.shape, !shape.shape
  %1 = shape.cstr_broadcastable %a, %row : !shape.shape, !shape.shape
  %2 = shape.const_witness true
  %all = shape.assuming_all %0, %1, %2
  %3 = shape.assuming %all -> tensor<?x4xf32> {
    shape.assuming_yield %y : tensor<?x4xf32>
  }
  return %3 : tensor<?x4xf32>
}

// A constraint does not prove itself, but it proves those after it.
// CHECK-LABEL: @once
// CHECK: %[[N:.*]] = tensor.dim %arg0
// CHECK: %[[M:.*]] = tensor.dim %arg1
// CHECK: %[[SAME:.*]] = arith.cmpi eq, %[[N]], %[[M]]
// CHECK: cf.assert %[[SAME]], "the shapes must be equal"
// CHECK-NOT: cf.assert
func.func @once(%x: tensor<?xf32>, %y: tensor<?xf32>) {
  %a = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %b = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %0 = shape.cstr_eq %a, %b : tensor<1xindex>, tensor<1xindex>
  %1 = shape.cstr_broadcastable %b, %a : tensor<1xindex>, tensor<1xindex>
  return
}

// A broadcast that comes first takes over the test.
// CHECK-LABEL: @broadcast_first
// CHECK-COUNT-1: cf.assert %{{.*}}, "the shapes must broadcast together"
func.func @broadcast_first(%a: tensor<1xindex>, %b: tensor<1xindex>) {
  %0 = shape.broadcast %a, %b : tensor<1xindex>, tensor<1xindex> -> tensor<1xindex>
  %1 = shape.cstr_broadcastable %a, %b : tensor<1xindex>, tensor<1xindex>
  return
}

// What a branch tests is not known after it.
// CHECK-LABEL: @in_a_branch
// CHECK: scf.if
// CHECK-NEXT: cf.assert %arg1, "first"
// CHECK: cf.assert %arg1, "second"
func.func @in_a_branch(%c: i1, %holds: i1) {
  scf.if %c {
    %0 = shape.cstr_require %holds, "first"
  }
  %1 = shape.cstr_require %holds, "second"
  return
}

// Nothing can be proved of extents whose number is not known.
// CHECK-LABEL: @any_rank
// CHECK: scf.for
// CHECK: cf.assert
func.func @any_rank(%a: !shape.shape, %b: !shape.shape) {
  %0 = shape.cstr_broadcastable %a, %b : !shape.shape, !shape.shape
  return
}

//--- value.mlir
// CHECK: value.mlir:3:8: error: cannot lower 'shape.value_of'
func.func @main(%x: !shape.value_shape) -> tensor<?xf32> {
  %0 = shape.value_of %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}
