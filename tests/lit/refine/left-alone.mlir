// RUN: shapewright refine %s --entry recursion --shape 0=4 -o %t && FileCheck %s --check-prefix=RECURSION < %t
// RUN: shapewright refine %t --entry recursion | diff - %t
// RUN: shapewright refine %s --entry bounded --shape 0=3 --value 1=5 -o %t && FileCheck %s --check-prefix=BOUNDED < %t
// RUN: shapewright refine %t --entry bounded --value 1=5 | diff - %t
// RUN: not shapewright check %s --entry bounded --shape 0=9 2>&1 | FileCheck %s --check-prefix=BEYOND

// RECURSION: @recursion(%arg0: tensor<4xf32>)
// RECURSION: call @forever(%{{.*}}) : (tensor<?xf32>) -> tensor<?xf32>
// RECURSION-NOT: @forever_
func.func @recursion(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @forever(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

func.func private @forever(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = call @forever(%x) : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The bound is the room that the size may grow into.
// BOUNDED: @bounded(%arg0: tensor<3xf32>,
// BOUNDED: set_dimension_size {{.*}} : (tensor<?xf32, #stablehlo.bounds<8>>,
// BEYOND: error: argument 0, axis 0 must be within its declared bound
func.func @bounded(%x: tensor<?xf32, #stablehlo.bounds<8>>, %n: tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<8>> {
  %0 = stablehlo.set_dimension_size %x, %n, dim = 0 : (tensor<?xf32, #stablehlo.bounds<8>>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<8>>
  return %0 : tensor<?xf32, #stablehlo.bounds<8>>
}

// A future that leaves the function keeps its type, so what goes into it must too.
// RUN: shapewright refine %s --entry starts --shape 0=3 2> /dev/null | FileCheck %s --check-prefix=FUTURE
// FUTURE: }) : (tensor<?xf32>) -> !stablehlo.future<tensor<?xf32>>
func.func @starts(%x: tensor<?xf32>) -> !stablehlo.future<tensor<?xf32>> {
  %0 = "stablehlo.async_start"(%x) ({
  ^bb0(%own: tensor<?xf32>):
    %moved = "stablehlo.collective_permute"(%own) {source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>} : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %moved : tensor<?xf32>
  }) : (tensor<?xf32>) -> !stablehlo.future<tensor<?xf32>>
  return %0 : !stablehlo.future<tensor<?xf32>>
}

// A branch that the sizes make illegal keeps its types, and a remark says so.
// RUN: shapewright refine %s --entry illegal_branch --shape 0=4 2>&1 | FileCheck %s --check-prefix=ILLEGAL
// ILLEGAL: left-alone.mlir:[[@LINE+3]]:{{.*}} remark: sizes stay dynamic from here to the end of the block: no legal input runs this code
func.func @illegal_branch(%x: tensor<?xf32>, %flag: tensor<i1>) -> tensor<?xf32> {
  %0 = "stablehlo.if"(%flag) ({
    %head = stablehlo.slice %x [0:8] : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %head : tensor<?xf32>
  }, {
    stablehlo.return %x : tensor<?xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
