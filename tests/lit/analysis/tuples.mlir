// The sizes inside a tuple argument have names, and options can give them.
// RUN: shapewright infer %s | FileCheck %s
// RUN: shapewright infer %s --shape pair.1.1=m,_ --shape 0.0=2*k,3 | FileCheck %s --check-prefix=NAMED
// RUN: shapewright refine %s --dim n0=4 | FileCheck %s --check-prefix=REFINED
// RUN: not shapewright infer %s --shape 0=n 2>&1 | FileCheck %s --check-prefix=WHOLE
// RUN: not shapewright infer %s --shape 0.1.1=n 2>&1 | FileCheck %s --check-prefix=RANK
// RUN: not shapewright infer %s --shape 0.0=9,3 2>&1 | FileCheck %s --check-prefix=BOUND
// RUN: not shapewright infer %s --shape 0.0=min,3 2>&1 | FileCheck %s --check-prefix=WORD

// CHECK: n0 == n1
// CHECK: n2 == 3
// CHECK-DAG: n0 is argument 0.0, axis 0
// CHECK-DAG: n1 is argument 0.1.1, axis 0
// CHECK-DAG: n2 is argument 0.1.1, axis 1
// NAMED: m == 2*k
// REFINED: @main(%arg0: tuple<tensor<4x3xf32>, tuple<!stablehlo.token, tensor<4x3xf32>>>)
// WHOLE: name one of its tensors, such as 0.0
// RANK: argument 0.1.1 is tensor<?x?xf32>, which has rank 2, not 1
// BOUND: error: argument 0.0, axis 0 must be within its declared bound
// WORD: 'min' is a reserved word, and cannot name a size
!first = tensor<?x3xf32, #stablehlo.bounds<8, ?>>
!rest = tuple<!stablehlo.token, tensor<?x?xf32>>
func.func @main(%pair: tuple<!first, !rest>) -> tensor<?x3xf32> {
  %a = stablehlo.get_tuple_element %pair[0] : (tuple<!first, !rest>) -> !first
  %rest = stablehlo.get_tuple_element %pair[1] : (tuple<!first, !rest>) -> !rest
  %b = stablehlo.get_tuple_element %rest[1] : (!rest) -> tensor<?x?xf32>
  %0 = stablehlo.add %a, %b : (!first, tensor<?x?xf32>) -> tensor<?x3xf32>
  return %0 : tensor<?x3xf32>
}
