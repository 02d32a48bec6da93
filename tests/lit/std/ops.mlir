// RUN: shapewright lower --target std %s | shapewright-opt | FileCheck %s --implicit-check-not=shape.

// CHECK: @declared(index, tensor<?xindex>) -> i1
func.func private @declared(!shape.size, !shape.shape) -> !shape.witness

// Types change in signatures, calls and regions.
// CHECK-LABEL: @types(%arg0: index, %arg1: tensor<?xindex>, %arg2: i1) -> tensor<?xindex>
// CHECK: %[[PASSED:.*]] = call @declared(%arg0, %arg1) : (index, tensor<?xindex>) -> i1
// CHECK: cf.assert %[[PASSED]]
// CHECK: scf.if %arg2 -> (tensor<?xindex>)
// CHECK: tensor.from_elements %arg0, %arg0 : tensor<2xindex>
func.func @types(%n: !shape.size, %s: !shape.shape, %c: i1) -> !shape.shape {
  %w = call @declared(%n, %s) : (!shape.size, !shape.shape) -> !shape.witness
  %0 = shape.assuming %w -> !shape.shape {
    %1 = scf.if %c -> !shape.shape {
      %2 = shape.from_extents %n, %n : !shape.size, !shape.size
      scf.yield %2 : !shape.shape
    } else {
      scf.yield %s : !shape.shape
    }
    shape.assuming_yield %1 : !shape.shape
  }
  return %0 : !shape.shape
}

// With a known rank there is no loop, and no tensor on the way.
// CHECK-LABEL: @known_rank
// CHECK-NOT: {{scf|tensor.from|tensor.generate}}
// CHECK: tensor.from_elements %{{.*}}, %c3, %c5, %dim : tensor<4xindex>
// CHECK-NOT: {{scf|tensor.from|tensor.generate}}
// CHECK: return
func.func @known_rank(%x: tensor<?x?x3xf32>) -> (!shape.shape, !shape.size) {
  %at = shape.const_size 1
  %five = shape.const_shape [5] : !shape.shape
  %s = shape.shape_of %x : tensor<?x?x3xf32> -> !shape.shape
  %head, %tail = "shape.split_at"(%s, %at) : (!shape.shape, !shape.size) -> (!shape.shape, !shape.shape)
  %0 = shape.concat %tail, %five : !shape.shape, !shape.shape -> !shape.shape
  %1 = shape.concat %0, %head : !shape.shape, !shape.shape -> !shape.shape
  %2 = shape.reduce(%1, %at) : !shape.shape -> !shape.size {
  ^bb0(%axis: index, %extent: !shape.size, %most: !shape.size):
    %3 = shape.max %extent, %most : !shape.size, !shape.size -> !shape.size
    shape.yield %3 : !shape.size
  }
  return %1, %2 : !shape.shape, !shape.size
}

// CHECK-LABEL: @unknown_rank
// CHECK: tensor.rank %arg0
// CHECK: tensor.generate
// CHECK: scf.for
// CHECK: arith.muli
func.func @unknown_rank(%x: tensor<*xf32>) -> !shape.size {
  %s = shape.shape_of %x : tensor<*xf32> -> !shape.shape
  %0 = shape.num_elements %s : !shape.shape -> !shape.size
  return %0 : !shape.size
}

// Division rounds down.
// CHECK-LABEL: @sizes
// CHECK: cf.assert %{{.*}}, "the divisor must not be 0"
// CHECK: arith.floordivsi
// CHECK: cf.assert %{{.*}}, "no match"
func.func @sizes(%a: index, %b: !shape.size, %buffer: memref<?xf32>) -> index {
  %zero = shape.const_size 0
  %0 = shape.div %a, %b : index, !shape.size -> !shape.size
  %1 = shape.dim %buffer, %zero : memref<?xf32>, !shape.size -> !shape.size
  %2 = shape.meet %0, %1, error = "no match" : !shape.size, !shape.size -> !shape.size
  %3 = "shape.debug_print"(%2) : (!shape.size) -> !shape.size
  %4 = shape.size_to_index %3 : !shape.size
  return %4 : index
}

// CHECK-LABEL: @values
// CHECK: cf.assert %{{.*}}, "the value must have the shape it is given"
// CHECK: return %{{.*}} : tensor<?xi32>, tensor<?xindex>, index
func.func @values(%x: tensor<2xi32>, %s: tensor<?xindex>) -> (tensor<?xi32>, tensor<?xindex>, !shape.size) {
  %given = shape.from_extent_tensor %s : tensor<?xindex>
  %both = shape.with_shape %x, %given : tensor<2xi32>, !shape.shape
  %0 = shape.value_of %both : tensor<?xi32>
  %1 = shape.value_as_shape %both : !shape.value_shape -> !shape.shape
  %2 = shape.any %1, %1 : !shape.shape, !shape.shape -> !shape.shape
  %3 = shape.to_extent_tensor %2 : !shape.shape -> tensor<?xindex>
  %4 = shape.rank %2 : !shape.shape -> !shape.size
  return %0, %3, %4 : tensor<?xi32>, tensor<?xindex>, !shape.size
}

// CHECK-LABEL: module @library
// CHECK: func.func @same(%arg0: tensor<?xindex>) -> tensor<?xindex>
shape.function_library @library {
  func @same(%x: !shape.value_shape) -> !shape.shape {
    %0 = shape.shape_of %x : !shape.value_shape -> !shape.shape
    shape.return %0 : !shape.shape
  }
} mapping {
  my.op = @same
}

// CHECK-LABEL: @tensor_of_sizes(%arg0: tensor<2xindex>) -> index
func.func @tensor_of_sizes(%sizes: tensor<2x!shape.size>) -> !shape.size {
  %c0 = arith.constant 0 : index
  %0 = tensor.extract %sizes[%c0] : tensor<2x!shape.size>
  return %0 : !shape.size
}
