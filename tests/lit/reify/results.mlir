// RUN: shapewright reify %s | shapewright-opt --allow-unregistered-dialect > %t
// RUN: FileCheck %s < %t
// Reifying again changes nothing.
// RUN: shapewright reify %t | shapewright-opt --allow-unregistered-dialect | diff %t -

// The dynamic parts cancel, although `arith` does the subtraction.
// CHECK-LABEL: @pad_up
// CHECK-SAME: -> tensor<1x?x64xf32>
// CHECK: tensor.extract_slice {{.*}} to tensor<1x?x64xf32>
// CHECK: } : tensor<1x?x64xf32> to tensor<1x256x64xf32>
// CHECK-NEXT: %[[OLD:.*]] = tensor.cast {{.*}} to tensor<1x?x64xf32>
// CHECK-NEXT: return %[[OLD]]
func.func @pad_up(%x: tensor<8x?x64xf32>, %n: index, %zero: f32) -> tensor<1x?x64xf32> {
  %full = arith.constant 256 : index
  %rows = tensor.extract_slice %x[0, 0, 0] [1, %n, 64] [1, 1, 1] : tensor<8x?x64xf32> to tensor<1x?x64xf32>
  %rest = arith.subi %full, %n : index
  %padded = tensor.pad %rows low[0, 0, 0] high[0, %rest, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %zero : f32
  } : tensor<1x?x64xf32> to tensor<1x?x64xf32>
  return %padded : tensor<1x?x64xf32>
}

// One operand speaks for all on the other axes.
// CHECK-LABEL: @concat
// CHECK: tensor.concat {{.*}} -> tensor<4x7x?xf32>
func.func @concat(%a: tensor<4x7x3xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %0 = tensor.concat dim(2) %a, %b : (tensor<4x7x3xf32>, tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// CHECK-LABEL: @nothing_to_gain
// CHECK-NOT: cast
func.func @nothing_to_gain(%a: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %0 = tensor.concat dim(0) %a, %a : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "my.op"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  return %1 : tensor<?x3xf32>
}

// A destination follows its result, and each result has its own.
// CHECK-LABEL: @destinations
// CHECK: %[[EMPTY:.*]] = tensor.empty() : tensor<5xf32>
// CHECK: %[[GIVEN:.*]] = tensor.cast %arg1 : tensor<?xf32> to tensor<5xf32>
// CHECK: outs(%[[EMPTY]], %[[GIVEN]] : tensor<5xf32>, tensor<5xf32>)
// CHECK: "my.use"(%{{.*}}) : (tensor<?xf32>) -> ()
#same = affine_map<(i) -> (i)>
func.func @destinations(%x: tensor<5xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %c5 = arith.constant 5 : index
  %empty = tensor.empty(%c5) : tensor<?xf32>
  %0:2 = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<5xf32>) outs(%empty, %out : tensor<?xf32>, tensor<?xf32>) {
  ^bb0(%in: f32, %a: f32, %b: f32):
    linalg.yield %in, %in : f32, f32
  } -> (tensor<?xf32>, tensor<?xf32>)
  "my.use"(%0#0) : (tensor<?xf32>) -> ()
  return %0#1 : tensor<?xf32>
}

// Size operands become attributes, in a slice that drops an axis too.
// CHECK-LABEL: @size_operands
// CHECK: tensor.extract_slice %arg0[0, 0, 0] [1, 6, %arg1] [1, 1, 1] {{.*}} to tensor<6x?xf32>
// CHECK: output_shape [2, 3, %arg1] : tensor<6x?xf32> into tensor<2x3x?xf32>
// CHECK: : tensor<2x3x?xf32> into tensor<6x?xf32>
func.func @size_operands(%x: tensor<?x?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.muli %c2, %c3 : index
  %0 = tensor.extract_slice %x[0, 0, 0] [1, %c6, %n] [1, 1, 1] : tensor<?x?x?xf32> to tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%c2, %c3, %n] : tensor<?x?xf32> into tensor<?x?x?xf32>
  %2 = tensor.collapse_shape %1 [[0, 1], [2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  return %2 : tensor<?x?xf32>
}

// A view's layout follows from the sizes of its source.
// CHECK-LABEL: @layouts
// CHECK: memref.alloc() : memref<4x4xf32>
// CHECK: memref.subview {{.*}} to memref<4x2xf32, strided<[4, 1], offset: 1>>
// CHECK: memref.transpose {{.*}} to memref<2x4xf32, strided<[1, 4], offset: 1>>
// CHECK: memref.cast {{.*}} to memref<?x?xf32, strided<[1, ?], offset: 1>>
func.func @layouts() -> memref<?x?xf32, strided<[1, ?], offset: 1>> {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %0 = memref.alloc(%c4, %c4) : memref<?x?xf32>
  %1 = memref.subview %0[0, 1] [%c4, %c2] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1], offset: 1>>
  %2 = memref.transpose %1 (i, j) -> (j, i) : memref<?x?xf32, strided<[?, 1], offset: 1>> to memref<?x?xf32, strided<[1, ?], offset: 1>>
  return %2 : memref<?x?xf32, strided<[1, ?], offset: 1>>
}

// CHECK-LABEL: @reinterpret
// CHECK: sizes: [%arg1, 3], strides: [%arg1, 1] {{.*}} to memref<?x3xf32, strided<[?, 1]>>
func.func @reinterpret(%x: memref<?xf32>, %n: index) -> memref<?x?xf32> {
  %c3 = arith.constant 3 : index
  %0 = memref.reinterpret_cast %x to offset: [0], sizes: [%n, %c3], strides: [%n, 1] : memref<?xf32> to memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// A loop carries the sizes that every iteration has, and no others.
// CHECK-LABEL: @loop
// CHECK: scf.for {{.*}} -> (tensor<?x3xf32>)
// CHECK: scf.yield %{{.*}} : tensor<?x3xf32>
func.func @loop(%row: tensor<1x3xf32>, %n: index) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = tensor.cast %row : tensor<1x3xf32> to tensor<?x?xf32>
  %0 = scf.for %i = %c0 to %n step %c1 iter_args(%rows = %first) -> tensor<?x?xf32> {
    %1 = tensor.concat dim(0) %rows, %row : (tensor<?x?xf32>, tensor<1x3xf32>) -> tensor<?x?xf32>
    scf.yield %1 : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}

// CHECK-LABEL: @parallel_loop
// CHECK: scf.forall {{.*}} -> (tensor<8xf32>)
// CHECK: tensor.parallel_insert_slice {{.*}} [1] [1] : tensor<1xf32> into tensor<8xf32>
func.func @parallel_loop(%x: tensor<8xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %out = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %0 = scf.forall (%i) in (8) shared_outs(%shared = %out) -> tensor<?xf32> {
    %1 = tensor.extract_slice %x[%i] [%c1] [1] : tensor<8xf32> to tensor<?xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %shared[%i] [%c1] [1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @arms
// CHECK: scf.if %arg0 -> (tensor<?x2xf32>)
func.func @arms(%c: i1, %a: tensor<3x2xf32>, %b: tensor<5x2xf32>) -> tensor<?x?xf32> {
  %0 = scf.if %c -> tensor<?x?xf32> {
    %1 = tosa.abs %a : (tensor<3x2xf32>) -> tensor<?x?xf32>
    scf.yield %1 : tensor<?x?xf32>
  } else {
    %1 = stablehlo.abs %b : (tensor<5x2xf32>) -> tensor<?x?xf32>
    scf.yield %1 : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}

// A body is not reified for what its one caller passes, but the caller learns
// from the body.
// CHECK-LABEL: @callee(
// CHECK-NOT: tensor<4xf32>
// CHECK-LABEL: @caller(
// CHECK: call @callee(%{{.*}}) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK: arith.negf %{{.*}} : tensor<4xf32>
func.func private @callee(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = arith.negf %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @caller(%x: tensor<4xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %1 = call @callee(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = arith.negf %1 : tensor<?xf32>
  return %2 : tensor<?xf32>
}
