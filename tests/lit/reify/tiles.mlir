// Tiles that are operands become attributes once the packed type has them.
// RUN: shapewright reify %s | shapewright-opt | FileCheck %s
// RUN: shapewright refine %s --shape 0=20 | shapewright-opt | FileCheck %s --check-prefix=REFINE --implicit-check-not='?'

// CHECK: linalg.pack {{.*}} inner_tiles = [8] {{.*}} -> tensor<?x8xf32>
// REFINE: linalg.pack {{.*}} inner_tiles = [8] {{.*}} -> tensor<3x8xf32>
// REFINE: linalg.unpack {{.*}} inner_tiles = [8] {{.*}} : tensor<3x8xf32> -> tensor<20xf32>
func.func @main(%x: tensor<?xf32>, %zero: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %count = arith.ceildivui %n, %c8 : index
  %tiles = tensor.empty(%count, %c8) : tensor<?x?xf32>
  %0 = linalg.pack %x padding_value(%zero : f32) inner_dims_pos = [0] inner_tiles = [%c8]
    into %tiles : tensor<?xf32> -> tensor<?x?xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [%c8] into %x : tensor<?x?xf32> -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
