// RUN: shapewright refine %s --entry branch --shape 0=3 | FileCheck %s --check-prefix=BRANCH
// RUN: shapewright refine %s --entry loop --shape 0=3 --value 1=2 -o %t 2> %t.err
// RUN: FileCheck %s --check-prefix=LOOP < %t
// RUN: FileCheck %s --check-prefix=WHY < %t.err
// RUN: shapewright refine %t --entry loop | diff - %t
// RUN: iree-opt %t > /dev/null

// A branch that the sizes decide gives way to the arm that runs. The other one
// would not even be valid at these sizes.
// BRANCH: @branch(%arg0: tensor<3xf32>) -> tensor<3xf32>
// BRANCH-NEXT: stablehlo.negate %arg0 : tensor<3xf32>
// BRANCH-NEXT: return
func.func @branch(%x: tensor<?xf32>) -> tensor<?xf32> {
  %five = stablehlo.constant dense<5> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %long = stablehlo.compare GT, %n, %five, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
  %0 = "stablehlo.if"(%long) ({
    %head = stablehlo.slice %x [0:5] : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %head : tensor<?xf32>
  }, {
    %all = stablehlo.negate %x : tensor<?xf32>
    stablehlo.return %all : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// What a loop keeps becomes static. What it changes has to stay dynamic in it.
// LOOP: @loop(%arg0: tensor<3xf32>, %arg1: tensor<i32>) -> (tensor<3xf32>, tensor<9xf32>)
// LOOP: stablehlo.while({{.*}}) : tensor<i32>, tensor<3xf32>, tensor<?xf32>
// WHY: remark: sizes that depend on u{{[0-9]+}} (argument 2 of a block in 'stablehlo.while', axis 0) stay dynamic
func.func @loop(%x: tensor<?xf32>, %steps: tensor<i32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %0:3 = stablehlo.while(%i = %zero, %state = %x, %log = %x) : tensor<i32>, tensor<?xf32>, tensor<?xf32>
  cond {
    %more = stablehlo.compare LT, %i, %steps, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %new = stablehlo.tanh %state : tensor<?xf32>
    %longer = stablehlo.concatenate %log, %new, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %next, %new, %longer : tensor<i32>, tensor<?xf32>, tensor<?xf32>
  }
  return %0#1, %0#2 : tensor<?xf32>, tensor<?xf32>
}

// A size that the arm yields to nobody goes with the branch.
// RUN: shapewright refine %s --entry yields_in_vain --shape 0=3 | FileCheck %s --check-prefix=VAIN
// VAIN: @yields_in_vain(%arg0: tensor<3xf32>) -> tensor<3xf32>
// VAIN-NEXT: return %arg0
func.func @yields_in_vain(%x: tensor<?xf32>) -> tensor<?xf32> {
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %0:2 = "stablehlo.case"(%n) ({
    %twice = stablehlo.add %n, %n : tensor<i32>
    stablehlo.return %x, %twice : tensor<?xf32>, tensor<i32>
  }) : (tensor<i32>) -> (tensor<?xf32>, tensor<i32>)
  return %0#0 : tensor<?xf32>
}

// Sizes that are illegal in a loop that never runs do not become constants.
// RUN: shapewright refine %s --entry never_runs --shape 0=0 2> /dev/null | shapewright check - --entry never_runs
func.func @never_runs(%x: tensor<?xf32>) -> tensor<i32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %0 = stablehlo.while(%i = %zero) : tensor<i32>
  cond {
    %more = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %less = stablehlo.subtract %n, %one : tensor<i32>
    %sizes = stablehlo.reshape %less : (tensor<i32>) -> tensor<1xi32>
    %ramp = stablehlo.dynamic_iota %sizes, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next : tensor<i32>
  }
  return %0 : tensor<i32>
}
