// RUN: shapewright refine %s --dim w=4 -o %t 2> %t.err && FileCheck %s < %t
// RUN: FileCheck %s --check-prefix=WHY < %t.err
// RUN: shapewright refine %t | diff - %t
// RUN: not shapewright refine %s --dim w=0 2>&1 | FileCheck %s --check-prefix=REFUSED

// The assertion on the width is settled. That on the rows must stay, although
// it is the very thing that gives both arguments the name `n`.
// CHECK: func.func @main(%arg0: tensor<?x4xf32>, %arg1: tensor<?xf32>) -> tensor<?x4xf32>
// CHECK-NOT: width
// CHECK: @shape_assertion({{.*}}rows differ
// CHECK-NOT: width
// CHECK: call @wrapped(%{{.*}}, %arg0) : (tensor<i32>, tensor<?x4xf32>)
// WHY: remark: sizes that depend on n (argument 0, axis 0) stay dynamic: fix it with --dim n=N
// WHY-NOT: remark
// REFUSED: error: {{.*}}the width must be positive
func.func @main(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<?x?xf32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %w = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  %m = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %wide = stablehlo.compare GE, %w, %one, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%wide) {error_message = "the width must be positive", has_side_effect = true} : (tensor<i1>) -> ()
  %same = stablehlo.compare EQ, %n, %m, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%same) {error_message = "rows differ", has_side_effect = true} : (tensor<i1>) -> ()
  %0 = call @wrapped(%n, %w, %x) : (tensor<i32>, tensor<i32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

func.func private @wrapped(%n: tensor<i32> {jax.global_constant = "n"}, %w: tensor<i32> {jax.global_constant = "w"}, %x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
