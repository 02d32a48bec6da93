// RUN: shapewright infer %s --entry views --shape 0=n,m --shape 1=bytes | FileCheck %s --check-prefix=VIEWS
// RUN: shapewright infer %s --entry overwritten | FileCheck %s --check-prefix=OVERWRITTEN
// RUN: shapewright infer %s --entry transfers --shape 0=n --shape 1=m | FileCheck %s --check-prefix=TRANSFERS

// VIEWS:      results
// VIEWS-NEXT: 0 [m, n] f32
// VIEWS-NEXT: 1 [m] f32
// VIEWS-NEXT: 2 [n] f32
// VIEWS-NEXT: 3 [m] f32
// VIEWS-NEXT: requires
// VIEWS-NEXT: n >= 2 memref.subview
// VIEWS-NEXT: {{bytes >= 4\*n \+ 8|4\*n \+ 8 <= bytes}} memref.view
func.func @views(%x: memref<?x?xf32>, %raw: memref<?xi8>)
    -> (memref<?x?xf32, strided<[1, ?]>>, memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>, memref<?xf32>) {
  %c8 = arith.constant 8 : index
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %x : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %0 = memref.transpose %x (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  %1 = memref.subview %x[1, 0] [1, %sizes#1] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %2 = memref.view %raw[%c8][%sizes#0] : memref<?xi8> to memref<?xf32>
  %small = memref.alloc() : memref<2xf32>
  %3 = memref.realloc %small(%sizes#1) : memref<2xf32> to memref<?xf32>
  return %0, %1, %2, %3 : memref<?x?xf32, strided<[1, ?]>>, memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>, memref<?xf32>
}

// A buffer may be written at any time, so what it held is not what it holds.
// OVERWRITTEN:      results
// OVERWRITTEN-NEXT: 0 [[[FIRST:u[0-9]+]]] f32
// OVERWRITTEN-NOT:  1 [[[FIRST]]]
// OVERWRITTEN:      unknown sizes
func.func @overwritten(%other: index) -> (memref<?xf32>, memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %five = arith.constant dense<5> : tensor<1xindex>
  %buffer = bufferization.to_buffer %five : tensor<1xindex> to memref<1xindex>
  %before = memref.load %buffer[%c0] : memref<1xindex>
  memref.store %other, %buffer[%c0] : memref<1xindex>
  %after = memref.load %buffer[%c0] : memref<1xindex>
  %0 = memref.alloc(%before) : memref<?xf32>
  %1 = memref.alloc(%after) : memref<?xf32>
  return %0, %1 : memref<?xf32>, memref<?xf32>
}

// TRANSFERS:      results
// TRANSFERS-NEXT: 0 [n] f32
// TRANSFERS-NEXT: requires
// TRANSFERS-NEXT: n == m bufferization.materialize_in_destination
func.func @transfers(%x: memref<?xf32>, %target: memref<?xf32>) -> tensor<?xf32> {
  %any = memref.cast %x : memref<?xf32> to memref<*xf32>
  %again = memref.cast %any : memref<*xf32> to memref<?xf32>
  %clone = bufferization.clone %again : memref<?xf32> to memref<?xf32>
  %value = bufferization.to_tensor %clone : memref<?xf32> to tensor<?xf32>
  %0 = bufferization.alloc_tensor() copy(%value) : tensor<?xf32>
  bufferization.materialize_in_destination %0 in writable %target : (tensor<?xf32>, memref<?xf32>) -> ()
  return %0 : tensor<?xf32>
}
