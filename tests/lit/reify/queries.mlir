// RUN: shapewright reify %s | shapewright-opt --allow-unregistered-dialect | FileCheck %s

// Producers that were only measured go, and two doublings cost one op.
// CHECK-LABEL: @only_measured
// CHECK-NOT: tensor.concat
// CHECK: %[[N:.*]] = tensor.dim %arg0
// CHECK-NOT: tensor.concat
// CHECK: %[[SIZE:.*]] = arith.muli {{.*}}%[[N]]
// CHECK-NEXT: return %[[SIZE]]
func.func @only_measured(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.concat dim(0) %x, %x : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.concat dim(0) %0, %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = tensor.dim %1, %c0 : tensor<?xf32>
  return %2 : index
}

// The program's own value is the answer, if it is no more work.
// CHECK-LABEL: @reuse
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %arg1
// CHECK-NEXT: return %[[SUM]]
func.func @reuse(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %sum = arith.addi %a, %b : index
  %0 = memref.alloc(%sum) : memref<?xf32>
  %1 = memref.dim %0, %c0 : memref<?xf32>
  return %1 : index
}

// CHECK-LABEL: @shapes
// CHECK-NOT: tosa.transpose
// CHECK: %[[N:.*]] = tensor.dim %arg0
// CHECK: tensor.from_elements %c3, %[[N]] : tensor<2xindex>
// CHECK: shape.from_extents %c3, %[[N]]
func.func @shapes(%x: tensor<?x3xf32>) -> (tensor<?xindex>, !shape.shape) {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<?x3xf32>) -> tensor<?x?xf32>
  %1 = shape.shape_of %0 : tensor<?x?xf32> -> tensor<?xindex>
  %2 = shape.shape_of %0 : tensor<?x?xf32> -> !shape.shape
  return %1, %2 : tensor<?xindex>, !shape.shape
}

// An op without a rule is asked itself, once, and the rest goes on.
// CHECK-LABEL: @no_rule
// CHECK: %[[OWN:.*]] = "my.op"
// CHECK-NEXT: %[[N:.*]] = tensor.dim %[[OWN]]
// CHECK-NEXT: return %[[N]], %[[N]]
func.func @no_rule() -> (index, index) {
  %c0 = arith.constant 0 : index
  %0 = "my.op"() : () -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  %2 = arith.negf %0 : tensor<?xf32>
  %3 = tensor.dim %2, %c0 : tensor<?xf32>
  return %1, %3 : index, index
}

// What an assertion establishes holds after it, and not before, in a branch too.
// CHECK-LABEL: @before_and_after
// CHECK: %[[N:.*]] = tensor.dim %arg0
// CHECK: arith.negf %arg0 : tensor<?xf32>
// CHECK: arith.cmpi eq, %[[N]], %c4
// CHECK: cf.assert
// CHECK: arith.negf %{{.*}} : tensor<4xf32>
func.func @before_and_after(%x: tensor<?xf32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  scf.if %c {
    %0 = arith.negf %x : tensor<?xf32>
    %n = tensor.dim %0, %c0 : tensor<?xf32>
    %ok = arith.cmpi eq, %n, %c4 : index
    cf.assert %ok, "four"
    %1 = arith.negf %0 : tensor<?xf32>
    "my.use"(%1) : (tensor<?xf32>) -> ()
  }
  return
}

// A branch's condition holds inside it alone.
// CHECK-LABEL: @under_a_test
// CHECK: %[[N:.*]] = tensor.dim %arg0
// CHECK: scf.if
// CHECK-NEXT: "my.use"(%c4)
// CHECK: "my.use"(%[[N]])
func.func @under_a_test(%x: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = arith.negf %x : tensor<?xf32>
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %is_four = arith.cmpi eq, %n, %c4 : index
  scf.if %is_four {
    %1 = tensor.dim %0, %c0 : tensor<?xf32>
    "my.use"(%1) : (index) -> ()
  }
  %2 = tensor.dim %0, %c0 : tensor<?xf32>
  "my.use"(%2) : (index) -> ()
  return
}

// The addition takes equal sizes on trust, so it cannot settle an assertion.
// CHECK-LABEL: @not_enforced
// CHECK: %[[COPY:.*]] = arith.negf %arg1
// CHECK: %[[M:.*]] = tensor.dim %[[COPY]]
// CHECK: arith.cmpi eq, %{{.*}}, %[[M]]
func.func @not_enforced(%a: tensor<?xf32>, %b: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %sum = arith.addf %a, %b : tensor<?xf32>
  %copy = arith.negf %b : tensor<?xf32>
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %m = tensor.dim %copy, %c0 : tensor<?xf32>
  %ok = arith.cmpi eq, %n, %m : index
  cf.assert %ok, "equal"
  return
}

// A size that a callee reads from data cannot be read here.
// CHECK-LABEL: @from_a_callee
// CHECK: %[[MADE:.*]] = call @make
// CHECK: tensor.dim %[[MADE]]
func.func @from_a_callee(%sizes: memref<index>) -> index {
  %c0 = arith.constant 0 : index
  %0 = call @make(%sizes) : (memref<index>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}
func.func private @make(%sizes: memref<index>) -> tensor<?xf32> {
  %0 = memref.load %sizes[] : memref<index>
  %1 = tensor.empty(%0) : tensor<?xf32>
  return %1 : tensor<?xf32>
}

// A rank keeps no producer alive.
// CHECK-LABEL: @rank
// CHECK-NEXT: %[[TWO:.*]] = arith.constant 2
// CHECK-NEXT: return %[[TWO]]
func.func @rank(%x: tensor<?x?xf32>) -> index {
  %0 = tosa.exp %x : (tensor<?x?xf32>) -> tensor<*xf32>
  %1 = tensor.rank %0 : tensor<*xf32>
  return %1 : index
}

// Arithmetic that equal answers make the same is done once.
// CHECK-LABEL: @same_arithmetic
// CHECK: %[[HALF:.*]] = affine.apply
// CHECK-NEXT: return %[[HALF]], %[[HALF]]
func.func @same_arithmetic(%x: tensor<?xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  %y = math.exp %x : tensor<?xf32>
  %m = tensor.dim %y, %c0 : tensor<?xf32>
  %1 = affine.apply affine_map<(n) -> (n floordiv 2)>(%m)
  return %0, %1 : index, index
}
