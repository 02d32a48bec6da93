// RUN: split-file --leading-lines %s %t
// RUN: not shapewright check %t/call.mlir --shape 0=n 2>&1 | FileCheck %s --check-prefix=CALL
// RUN: not shapewright check %t/facts.mlir --shape 0=n 2>&1 | FileCheck %s --check-prefix=FACTS
// RUN: not shapewright check %t/unreached.mlir 2>&1 | FileCheck %s --check-prefix=UNREACHED
// RUN: not shapewright infer %t/unreached.mlir 2>&1 | FileCheck %s --check-prefix=UNREACHED
// RUN: shapewright check %t/empty.mlir 2>&1 | FileCheck %s --check-prefix=EMPTY
// RUN: not shapewright check %t/wraps.mlir --shape 0=65536,65536 2>&1 | FileCheck %s --check-prefix=WRAPS
// RUN: not shapewright check %t/many.mlir 2>&1 | FileCheck %s --check-prefix=MANY
// RUN: not shapewright check %t/chance.mlir 2>&1 | FileCheck %s --check-prefix=CHANCE

//--- call.mlir
// An error gives both formulas, where each came from, and the way there.
// CALL: :[[@LINE+11]]:8: error: 'stablehlo.add' op {{.*}}, but got {{n \+ 1 and n|n and n \+ 1}}
// CALL-DAG: :[[@LINE+4]]:13: note: n + 1 is result 0 of 'stablehlo.concatenate', axis 0
// CALL-DAG: :[[@LINE+2]]:17: note: n is argument 0, axis 0
// CALL: :[[@LINE+3]]:8: note: reached through this call
func.func @main(%x: tensor<?xf32>, %one: tensor<1xf32>) -> tensor<?xf32> {
  %longer = stablehlo.concatenate %x, %one, dim = 0 : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
  %0 = call @sum(%longer, %x) : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @sum(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.add %a, %b : tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- facts.mlir
// A note points at the earlier op whose requirement is in the way.
// FACTS: :[[@LINE+4]]:8: error: 'stablehlo.add' op
// FACTS: :[[@LINE+2]]:8: note: n >= 8 holds because of this 'stablehlo.slice'
func.func @main(%x: tensor<?xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %0 = stablehlo.slice %x [0:8] : (tensor<?xf32>) -> tensor<8xf32>
  %1 = stablehlo.add %x, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

//--- unreached.mlir
func.func @main() {
  return
}

// UNREACHED: :[[@LINE+2]]:8: error: 'stablehlo.negate' op result is declared tensor<3xf32>, but its rule gives tensor<2xf32>
func.func private @unused(%x: tensor<2xf32>) -> tensor<3xf32> {
  %0 = stablehlo.negate %x : (tensor<2xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

//--- empty.mlir
// EMPTY: warning: only empty inputs are legal: see argument 0, axis 0
// EMPTY: note: 'stablehlo.add' needs n0 == 0
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = stablehlo.add %0, %x : tensor<?xf32>
  return %1 : tensor<?xf32>
}

//--- wraps.mlir
// WRAPS: error: 'stablehlo.dynamic_iota' op the sizes in operand 0 overflow i32
func.func @main(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %h = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %w = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  %area = stablehlo.multiply %h, %w : tensor<i32>
  %shape = stablehlo.reshape %area : (tensor<i32>) -> tensor<1xi32>
  %0 = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

//--- many.mlir
// A long formula gets notes on its first few names.
// MANY: error: 'stablehlo.concatenate' op result is declared tensor<1xf32>
// MANY-COUNT-4: note: n{{[0-3]}} is argument {{[0-3]}}, axis 0
// MANY-NOT: note:
!any = tensor<?xf32>
func.func @main(%a: !any, %b: !any, %c: !any, %d: !any, %e: !any, %f: tensor<2xf32>) {
  %0 = stablehlo.concatenate %a, %b, %c, %d, %e, %f, dim = 0 : (!any, !any, !any, !any, !any, tensor<2xf32>) -> tensor<1xf32>
  return
}

//--- chance.mlir
// A number that stands on two axes is traced by its value alone, and the note says so.
// CHANCE: note: 4 may come from argument 0
// CHANCE: note: 5 is argument 1, axis 0
func.func @main(%x: tensor<4x4xf32>, %y: tensor<5x3xf32>) -> tensor<4x3xf32> {
  %0 = stablehlo.dot %x, %y : (tensor<4x4xf32>, tensor<5x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}
