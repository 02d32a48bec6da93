// A constraint that the options prove goes, and the options are tested instead.
// RUN: shapewright lower --target std %s --shape 0=n,3 --shape 1=n,3 | shapewright-opt | FileCheck %s
// RUN: shapewright reify %s --shape 0=n,3 --shape 1=n,3 | shapewright-opt | FileCheck %s --check-prefix=REIFY

// No axis is read before it is known to be there.
// CHECK-NOT: tensor.dim
// CHECK: cf.assert %{{.*}}, "illegal sizes: argument 1 must have rank 2"
// CHECK: cf.assert %{{.*}}, "illegal sizes: argument 0, axis 1 ('x') must equal 3"
// CHECK: cf.assert %{{.*}}, "illegal sizes: argument 1, axis 0 ('y') must equal n, where n is argument 0, axis 0 ('x')"
// CHECK: cf.assert %{{.*}}, "illegal sizes: argument 1, axis 1 ('y') must equal 3"
// CHECK-NEXT: return
// REIFY-COUNT-4: cf.assert
func.func @main(%x: memref<?x?xf32>, %y: tensor<*xf32>) {
  %a = shape.shape_of %x : memref<?x?xf32> -> tensor<?xindex>
  %b = shape.shape_of %y : tensor<*xf32> -> tensor<?xindex>
  %equal = shape.cstr_eq %a, %b : tensor<?xindex>, tensor<?xindex>
  return
}
