// RUN: shapewright infer %s --entry grows --shape 0=p --value 2=k --assume "k >= 0" | FileCheck %s --check-prefix=GROWS
// RUN: shapewright infer %s --entry reads_each --shape 0=n --value 1=k | FileCheck %s --check-prefix=EACH
// RUN: not shapewright infer %s --entry reads_each --shape 0=3 --value 1=5 2>&1 | FileCheck %s --check-prefix=BEYOND
// RUN: shapewright infer %s --entry until_done --shape 0=p | FileCheck %s --check-prefix=UNTIL

// A size that grows by a fixed step is a formula of the trip count.
// GROWS: results
// GROWS-NEXT: 0 [p + 3*k]
// GROWS-NEXT: All sizes are legal.
func.func @grows(%cache: tensor<?xf32>, %new: tensor<3xf32>, %steps: tensor<i32>) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %0:2 = stablehlo.while(%i = %zero, %x = %cache) : tensor<i32>, tensor<?xf32>
  cond {
    %more = stablehlo.compare LT, %i, %steps, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %longer = stablehlo.concatenate %x, %new, dim = 0 : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
    stablehlo.return %next, %longer : tensor<i32>, tensor<?xf32>
  }
  return %0#1 : tensor<?xf32>
}

// What every iteration requires becomes a condition on the first and the last.
// EACH: requires
// EACH: {{k <= n|n >= k}}
// EACH-NOT: checks
// EACH-NOT: Other sizes
// BEYOND: error: {{.*}} must end within the operand, but [[I:u[0-9]+]] <= 2 fails in the last iteration
// BEYOND: note: [[I]] is the value of argument 0 of a block in 'stablehlo.while', which changes as the loop runs
func.func @reads_each(%x: tensor<?xf32>, %steps: tensor<i32>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %stride = stablehlo.constant dense<1> : tensor<1xi32>
  %0 = stablehlo.while(%i = %zero) : tensor<i32>
  cond {
    %more = stablehlo.compare LT, %i, %steps, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %start = stablehlo.reshape %i : (tensor<i32>) -> tensor<1xi32>
    %limit = stablehlo.reshape %next : (tensor<i32>) -> tensor<1xi32>
    %item = stablehlo.real_dynamic_slice %x, %start, %limit, %stride : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
    stablehlo.return %next : tensor<i32>
  }
  return %0 : tensor<i32>
}

// With a test on data the size has no formula.
// UNTIL: results
// UNTIL-NEXT: 0 [[[SIZE:u[0-9]+]]]
// UNTIL: [[SIZE]] depends on data result 1 of 'stablehlo.while', axis 0
func.func @until_done(%cache: tensor<?xf32>, %new: tensor<3xf32>, %start: tensor<f32>) -> tensor<?xf32> {
  %0:2 = stablehlo.while(%a = %start, %x = %cache) : tensor<f32>, tensor<?xf32>
  cond {
    %more = stablehlo.is_finite %a : (tensor<f32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.exponential %a : tensor<f32>
    %longer = stablehlo.concatenate %x, %new, dim = 0 : (tensor<?xf32>, tensor<3xf32>) -> tensor<?xf32>
    stablehlo.return %next, %longer : tensor<f32>, tensor<?xf32>
  }
  return %0#1 : tensor<?xf32>
}

// What the body requires of a size says nothing of the test that ends the loop.
// RUN: shapewright refine %s --entry doubles_once | FileCheck %s --check-prefix=ONCE
// ONCE: stablehlo.while({{.*}}) : tensor<i1>, tensor<?xf32>
func.func @doubles_once(%one: tensor<1xf32>) -> tensor<?xf32> {
  %true = stablehlo.constant dense<true> : tensor<i1>
  %start = stablehlo.convert %one : (tensor<1xf32>) -> tensor<?xf32>
  %0:2 = stablehlo.while(%on = %true, %x = %start) : tensor<i1>, tensor<?xf32>
  cond {
    stablehlo.return %on : tensor<i1>
  } do {
    %twice = stablehlo.concatenate %x, %x, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    %sum = stablehlo.add %x, %one : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
    %false = stablehlo.constant dense<false> : tensor<i1>
    stablehlo.return %false, %twice : tensor<i1>, tensor<?xf32>
  }
  return %0#1 : tensor<?xf32>
}
