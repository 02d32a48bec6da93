// Options speak of the entry's arguments, whose types stay, so they are tested.
// RUN: shapewright reify %s --shape 0=6 | FileCheck %s
// CHECK: @main(%arg0: tensor<?xf32>) -> tensor<?xf32>
// CHECK: cf.assert %{{.*}}, "illegal sizes: argument 0, axis 0 ('x') must equal 6"
// CHECK: tensor.concat {{.*}} -> tensor<12xf32>

// A name alone says nothing, and needs no test.
// RUN: shapewright reify %s --shape 0=n | FileCheck %s --check-prefix=NAMED
// NAMED-NOT: {{cf.assert|tensor.dim}}

// They cannot speak for the callers of a function.
// RUN: shapewright reify %s --entry twice --shape 0=6 2>&1 | FileCheck %s --check-prefix=CALLED
// CALLED: warning: the size options are not used
// CALLED-NOT: tensor<12xf32>

// RUN: not shapewright reify %s --shape 0=6 --assume "6 < 5" 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: error:

func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = call @twice(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
func.func @twice(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: shapewright reify %s --entry unsigned --value 0=3 | shapewright-opt | FileCheck %s --check-prefix=UNSIGNED
// UNSIGNED: arith.index_castui %{{.*}} : i32 to index
func.func @unsigned(%count: ui32) {
  return
}
