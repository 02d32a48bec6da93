// Each kind of op whose types are tied to something stays valid.
// RUN: shapewright reify %s | shapewright-opt --allow-unregistered-dialect | FileCheck %s
// RUN: shapewright refine %s | shapewright-opt --allow-unregistered-dialect | FileCheck %s --check-prefix=REFINE

// CHECK: memref.alloca() : memref<2x6xf32>
// CHECK: memref.collapse_shape {{.*}} into memref<12xf32>
// CHECK: output_shape [2, 2, 3] {{.*}} into memref<2x2x3xf32>
// CHECK: memref.realloc %{{[a-z_]*}} : memref<12xf32> to memref<6xf32>
// CHECK: memref.view {{.*}} to memref<2x3xf32>
// CHECK: memref.subview {{.*}} to memref<2xf32, strided<[1], offset: ?>>
// CHECK: bufferization.to_tensor {{.*}} to tensor<2x6xf32>
// CHECK: "my.use"(%{{.*}}, %c2) : (memref<?x?xf32>, index)
func.func @memrefs(%x: memref<?x?xf32>, %n: index, %bytes: memref<?xi8>) -> (memref<?xf32>, memref<?x?x?xf32>, memref<?xf32>, memref<?x?xf32>, memref<?xf32, strided<[1], offset: ?>>, tensor<?x?xf32>) {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %c0 = arith.constant 0 : index
  %a = memref.alloca(%c2, %c6) : memref<?x?xf32>
  %0 = memref.collapse_shape %a [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %1 = memref.expand_shape %a [[0], [1, 2]] output_shape [%c2, %c2, %n] : memref<?x?xf32> into memref<?x?x?xf32>
  %2 = memref.realloc %0(%c6) : memref<?xf32> to memref<?xf32>
  %3 = memref.view %bytes[%c0][%c2, %n] : memref<?xi8> to memref<?x?xf32>
  %4 = memref.subview %a[%c0, 0] [1, %c2] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %5 = bufferization.to_tensor %a : memref<?x?xf32> to tensor<?x?xf32>
  "my.region"() ({ %q = memref.dim %a, %c0 : memref<?x?xf32>
    "my.use"(%a, %q) : (memref<?x?xf32>, index) -> () }) : () -> ()
  linalg.copy ins(%a : memref<?x?xf32>) outs(%x : memref<?x?xf32>)
  return %0, %1, %2, %3, %4, %5 : memref<?xf32>, memref<?x?x?xf32>, memref<?xf32>, memref<?x?xf32>, memref<?xf32, strided<[1], offset: ?>>, tensor<?x?xf32>
}

// CHECK: stablehlo.while({{.*}}) : tensor<4xf32>
// CHECK: affine.for {{.*}} -> (tensor<4xf32>)
// CHECK: tensor.extract_slice {{.*}} to tensor<0xf32>
// CHECK: arith.cmpf {{.*}} : tensor<4xf32>
// CHECK: tensor.insert_slice {{.*}} [1, 4] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
// CHECK: tosa.while_loop {{.*}} -> tensor<4xf32>
// CHECK: scf.index_switch {{.*}} -> tensor<4xf32>
// REFINE-LABEL: @main
// REFINE-NOT: ?
func.func @main(%x: tensor<4xf32>, %p: tensor<i1>, %f: f32, %k: index) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xi1>, tensor<?xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %d = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %0 = stablehlo.while(%i = %d) : tensor<?xf32> cond { stablehlo.return %p : tensor<i1> } do { %n = stablehlo.negate %i : tensor<?xf32>
    stablehlo.return %n : tensor<?xf32> }
  %1 = affine.for %i = 0 to 3 iter_args(%a = %d) -> tensor<?xf32> { %n = math.exp %a : tensor<?xf32>
    affine.yield %n : tensor<?xf32> }
  %2 = tensor.extract_slice %x[%c4] [%c0] [1] : tensor<4xf32> to tensor<?xf32>
  %3 = arith.cmpf olt, %1, %0 : tensor<?xf32>
  %4 = tensor.splat %f[%c4] : tensor<?xf32>
  %e = tensor.empty(%c4, %c4) : tensor<?x?xf32>
  %5 = tensor.insert_slice %4 into %e[%k, 0] [1, %c4] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  %6 = "tosa.while_loop"(%d) ({ ^bb0(%a: tensor<?xf32>): tosa.yield %p : tensor<i1> }, { ^bb0(%a: tensor<?xf32>): %n = tosa.abs %a : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %n : tensor<?xf32> }) : (tensor<?xf32>) -> tensor<?xf32>
  %7 = scf.index_switch %k -> tensor<?xf32> case 1 { scf.yield %4 : tensor<?xf32> } default { %s = arith.select %3, %4, %d : tensor<?xi1>, tensor<?xf32>
    scf.yield %s : tensor<?xf32> }
  return %0, %1, %2, %3, %4, %5, %6, %7 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xi1>, tensor<?xf32>, tensor<?x?xf32>, tensor<?xf32>, tensor<?xf32>
}
