// Shape arithmetic that the sizes settle becomes a constant.
// RUN: shapewright refine %s --shape 0=2,6 | shapewright-opt | FileCheck %s --implicit-check-not=tosa.dim

// CHECK: %[[SHAPE:.*]] = tosa.const_shape {values = dense<[-1, 2]>
// CHECK-NEXT: tosa.reshape %arg0, %[[SHAPE]] {{.*}} -> tensor<6x2xf32>
func.func @main(%x: tensor<?x6xf32>) -> tensor<?x?xf32> {
  %rows = tosa.dim %x {axis = 0 : i32} : (tensor<?x6xf32>) -> !tosa.shape<1>
  %rest = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %shape = tosa.concat_shape %rest, %rows : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %shape : (tensor<?x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
