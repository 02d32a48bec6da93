// RUN: shapewright infer %s --entry by_size --shape 0=n --shape 1=m | FileCheck %s --check-prefix=SIZE
// RUN: shapewright infer %s --entry by_data --shape 0=n --shape 1=m | FileCheck %s --check-prefix=DATA
// RUN: shapewright infer %s --entry illegal_arm --shape 0=n | FileCheck %s --check-prefix=ARM
// RUN: not shapewright check %s --entry illegal_arm --shape 0=2 2>&1 | FileCheck %s --check-prefix=TAKEN
// RUN: shapewright infer %s --entry overflow_test --shape 0=n | FileCheck %s --check-prefix=WRAP

// What an arm requires holds only when the arm is taken.
// SIZE: 0 [{{n if n <= 3 else 2\*n|2\*n if n >= 4 else n|n if n < 4 else 2\*n}}]
// SIZE: requires
// SIZE-NEXT: {{n >= 4 or n == m|n == m or n >= 4}} stablehlo.add
func.func @by_size(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %four = stablehlo.constant dense<4> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %short = stablehlo.compare LT, %n, %four, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = "stablehlo.if"(%short) ({
    %sum = stablehlo.add %x, %y : tensor<?xf32>
    stablehlo.return %sum : tensor<?xf32>
  }, {
    %twice = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %twice : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Under a condition on data, it can be tested only at the op.
// DATA-NOT: requires
// DATA: checks at run time
// DATA-NEXT: n == m{{.*}} stablehlo.add
// DATA: unknown sizes
// DATA: depends on data result 0 of 'stablehlo.if', axis 0
func.func @by_data(%x: tensor<?xf32>, %y: tensor<?xf32>, %a: tensor<f32>) -> tensor<?xf32> {
  %test = stablehlo.is_finite %a : (tensor<f32>) -> tensor<i1>
  %0 = "stablehlo.if"(%test) ({
    %sum = stablehlo.add %x, %y : tensor<?xf32>
    stablehlo.return %sum : tensor<?xf32>
  }, {
    stablehlo.return %y : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// An arm that no size suits must not be taken, which is an error only if it is.
// ARM: requires
// ARM-NEXT: n >= 5
// TAKEN: branches.mlir:[[@LINE+7]]:{{[0-9]+}}: error: 'stablehlo.slice' op
func.func @illegal_arm(%x: tensor<?xf32>) -> tensor<?xf32> {
  %five = stablehlo.constant dense<5> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %short = stablehlo.compare LT, %n, %five, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = "stablehlo.if"(%short) ({
    // The comparison is the wrong way round.
    %head = stablehlo.slice %x [0:5] : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %head : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Data may wrap, so `k + 1 < k` rules no arm out.
// WRAP: results
// WRAP-NEXT: 0 [u{{[0-9]+}}]
func.func @overflow_test(%x: tensor<?xf32>, %k: tensor<i32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %next = stablehlo.add %k, %one : tensor<i32>
  %wraps = stablehlo.compare LT, %next, %k, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = "stablehlo.if"(%wraps) ({
    %twice = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %twice : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// An arm learns a size after it has passed the tensor to a callee. That walk of
// the callee must not serve a call outside the arm.
// RUN: shapewright infer %s --entry learns_late --shape 0=n | FileCheck %s --check-prefix=LATE
// LATE: results
// LATE-NEXT: 0 [2*n]
func.func @learns_late(%x: tensor<?xf32>, %test: tensor<i1>) -> tensor<?xf32> {
  %0 = "stablehlo.if"(%test) ({
    %own = stablehlo.negate %x : tensor<?xf32>
    %both = func.call @twice_over(%own) : (tensor<?xf32>) -> tensor<?xf32>
    %four = stablehlo.negate %own : (tensor<?xf32>) -> tensor<4xf32>
    stablehlo.return %x : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  %1 = func.call @twice_over(%0) : (tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}
func.func private @twice_over(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
