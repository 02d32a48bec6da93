// Contents are followed through small integer tensors. Each function shows what
// it computed as the shape of an iota.

// RUN: shapewright infer %s --entry moves --shape 0=a,b | FileCheck %s --check-prefix=MOVES
// MOVES: results
// MOVES-NEXT: 0 [9, a, b, a]
// MOVES-NEXT: 1 [a, b, 9]
// MOVES-NEXT: 2 [b, 9]
// MOVES-NEXT: All sizes are legal.
func.func @moves(%x: tensor<?x?xf32>) -> (tensor<?x?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>) {
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %picks = stablehlo.constant dense<[2, 0]> : tensor<2xi32>
  %a = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %b = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  // [[a, a], [b, 9]]
  %top = stablehlo.broadcast_in_dim %a, dims = [] : (tensor<i32>) -> tensor<1x2xi32>
  %corner = stablehlo.reshape %b : (tensor<i32>) -> tensor<1x1xi32>
  %bottom = stablehlo.pad %corner, %nine, low = [0, 0], high = [0, 1], interior = [0, 0] : (tensor<1x1xi32>, tensor<i32>) -> tensor<1x2xi32>
  %square = stablehlo.concatenate %top, %bottom, dim = 0 : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  // [9, a, b, a]
  %turned = stablehlo.transpose %square, dims = [1, 0] : (tensor<2x2xi32>) -> tensor<2x2xi32>
  %flat = stablehlo.reshape %turned : (tensor<2x2xi32>) -> tensor<4xi32>
  %four = stablehlo.reverse %flat, dims = [0] : tensor<4xi32>
  // The start of the slice is clamped to 1.
  %tail = stablehlo.dynamic_slice %four, %nine, sizes = [3] : (tensor<4xi32>, tensor<i32>) -> tensor<3xi32>
  %head = stablehlo.slice %four [0:1] : (tensor<4xi32>) -> tensor<1xi32>
  %three = stablehlo.dynamic_update_slice %tail, %head, %nine : (tensor<3xi32>, tensor<1xi32>, tensor<i32>) -> tensor<3xi32>
  %two = "stablehlo.gather"(%four, %picks) {slice_sizes = array<i64: 1>, dimension_numbers = #stablehlo.gather<
      collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>} : (tensor<4xi32>, tensor<2xi32>) -> tensor<2xi32>
  %0 = stablehlo.dynamic_iota %four, dim = 0 : (tensor<4xi32>) -> tensor<?x?x?x?xf32>
  %1 = stablehlo.dynamic_iota %three, dim = 0 : (tensor<3xi32>) -> tensor<?x?x?xf32>
  %2 = stablehlo.dynamic_iota %two, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0, %1, %2 : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>
}

// RUN: shapewright infer %s --entry reduction --shape 0=n | FileCheck %s --check-prefix=REDUCTION
// REDUCTION: results
// REDUCTION-NEXT: 0 [n*(n + 1)]
// REDUCTION-NEXT: All sizes are legal.
func.func @reduction(%x: tensor<?xf32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = func.call @length(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %steps = stablehlo.iota dim = 0 : tensor<2xi32>
  %twice = stablehlo.concatenate %n, %n, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %factors = stablehlo.add %twice, %steps : tensor<2xi32>
  %product = stablehlo.reduce(%factors init: %one) applies stablehlo.multiply across dimensions = [0] : (tensor<2xi32>, tensor<i32>) -> tensor<i32>
  %size = stablehlo.reshape %product : (tensor<i32>) -> tensor<1xi32>
  %0 = func.call @show(%size) : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// RUN: shapewright infer %s --entry bits --shape 0=n | FileCheck %s --check-prefix=BITS
// BITS: results
// BITS-NEXT: 0 [4*(n//4)]
// BITS-NEXT: 1 [n//8]
// BITS-NEXT: 2 [1 if n >= 4 else 0]
// BITS-NEXT: All sizes are legal.
func.func @bits(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %three = stablehlo.constant dense<3> : tensor<1xi32>
  %n = func.call @length(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %mask = stablehlo.not %three : tensor<1xi32>
  %rounded = stablehlo.and %n, %mask : tensor<1xi32>
  %eighth = stablehlo.shift_right_logical %n, %three : tensor<1xi32>
  // Booleans saturate when they are added.
  %long = stablehlo.compare GT, %n, %three : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  %either = stablehlo.add %long, %long : tensor<1xi1>
  %flag = stablehlo.convert %either : (tensor<1xi1>) -> tensor<1xi32>
  %0 = func.call @show(%rounded) : (tensor<1xi32>) -> tensor<?xf32>
  %1 = func.call @show(%eighth) : (tensor<1xi32>) -> tensor<?xf32>
  %2 = func.call @show(%flag) : (tensor<1xi32>) -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// A quotient by 0 is -1, which is no size, and a remainder by 0 is the dividend.
// RUN: shapewright infer %s --entry quotient --shape 0=a --shape 1=b | FileCheck %s --check-prefix=QUOTIENT
// QUOTIENT: results
// QUOTIENT-NEXT: 0 [a//b]
// QUOTIENT-NEXT: requires
// QUOTIENT-NEXT: b >= 1 stablehlo.
// QUOTIENT-EMPTY:
// RUN: shapewright infer %s --entry remainder --shape 0=a --shape 1=0 | FileCheck %s --check-prefix=REMAINDER
// REMAINDER: results
// REMAINDER-NEXT: 0 [a]
// REMAINDER-NEXT: All sizes are legal.
func.func @quotient(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %a = func.call @length(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %b = func.call @length(%y) : (tensor<?xf32>) -> tensor<1xi32>
  %size = stablehlo.divide %a, %b : tensor<1xi32>
  %0 = func.call @show(%size) : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @remainder(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %a = func.call @length(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %b = func.call @length(%y) : (tensor<?xf32>) -> tensor<1xi32>
  %size = stablehlo.remainder %a, %b : tensor<1xi32>
  %0 = func.call @show(%size) : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// A slice from a clamped start that depends on data has a known length.
// RUN: shapewright infer %s --entry row --shape 0=n | FileCheck %s --check-prefix=ROW
// ROW: results
// ROW-NEXT: 0 [1]
// ROW-NEXT: requires
// ROW-NEXT: n >= 1 stablehlo.
// ROW-EMPTY:
func.func @row(%x: tensor<?xf32>, %scores: tensor<1xf32>) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0> : tensor<1xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %n = func.call @length(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %last = stablehlo.subtract %n, %one : tensor<1xi32>
  %wanted = stablehlo.convert %scores : (tensor<1xf32>) -> tensor<1xi32>
  %start = stablehlo.clamp %zero, %wanted, %last : tensor<1xi32>
  %limit = stablehlo.add %start, %one : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %one : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// A start that is data is left free, as in a dynamic_slice, so the conditions are
// not exact. One that is named is not, nor one whose limit does not move with it.
// RUN: shapewright infer %s --entry sliding --shape 0=n | FileCheck %s --check-prefix=SLIDING
// SLIDING: results
// SLIDING-NEXT: 0 [3]
// SLIDING-NEXT: requires
// SLIDING-NEXT: n >= 3 stablehlo.
// SLIDING-NEXT: Other sizes may be illegal too
// RUN: shapewright infer %s --entry from_argument --shape 0=n | FileCheck %s --check-prefix=SLIDING
// RUN: shapewright infer %s --entry from_argument --shape 0=n --value 1=k | FileCheck %s --check-prefix=NAMED
// NAMED: requires
// NAMED-NEXT: k >= 0 stablehlo.
// NAMED-NEXT: k + 3 <= n stablehlo.
// NAMED-EMPTY:
// RUN: shapewright infer %s --entry suffix --shape 0=n | FileCheck %s --check-prefix=SUFFIX
// SUFFIX: requires
// SUFFIX-NEXT: n >= 3 stablehlo.
// SUFFIX-NEXT: checks at run time
// SUFFIX-NEXT: u0 >= 0
// SUFFIX-NEXT: u0 <= 3
func.func @sliding(%x: tensor<?xf32>, %start: tensor<1xi32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %three = stablehlo.constant dense<3> : tensor<1xi32>
  %limit = stablehlo.add %start, %three : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %x, %start, %limit, %one : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @from_argument(%x: tensor<?xf32>, %k: tensor<i32>) -> tensor<?xf32> {
  %start = stablehlo.reshape %k : (tensor<i32>) -> tensor<1xi32>
  %0 = call @sliding(%x, %start) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
func.func @suffix(%x: tensor<?xf32>, %start: tensor<1xi32>) -> tensor<?xf32> {
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %three = stablehlo.constant dense<3> : tensor<1xi32>
  %0 = stablehlo.real_dynamic_slice %x, %start, %three, %one : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// The length of a range, computed in floats. An f32 would round a large size,
// and a tenth is no exact float, so those stay unknown.
// RUN: shapewright infer %s --entry floats --shape 0=n | FileCheck %s --check-prefix=FLOATS
// FLOATS: results
// FLOATS-NEXT: 0 [(n + 2)//3]
// FLOATS-NEXT: 1 [u0]
// FLOATS-NEXT: 2 [u1]
func.func @floats(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %three = stablehlo.constant dense<3.0> : tensor<1xf64>
  %tenth = stablehlo.constant dense<0.1> : tensor<1xf64>
  %n = func.call @length(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %wide = stablehlo.convert %n : (tensor<1xi32>) -> tensor<1xf64>
  %steps = stablehlo.divide %wide, %three : tensor<1xf64>
  %whole = stablehlo.ceil %steps : tensor<1xf64>
  %exact = stablehlo.convert %whole : (tensor<1xf64>) -> tensor<1xi32>
  %narrow = stablehlo.convert %n : (tensor<1xi32>) -> tensor<1xf32>
  %rounded = stablehlo.convert %narrow : (tensor<1xf32>) -> tensor<1xi32>
  %scaled = stablehlo.multiply %wide, %tenth : tensor<1xf64>
  %inexact = stablehlo.convert %scaled : (tensor<1xf64>) -> tensor<1xi32>
  %0 = func.call @show(%exact) : (tensor<1xi32>) -> tensor<?xf32>
  %1 = func.call @show(%rounded) : (tensor<1xi32>) -> tensor<?xf32>
  %2 = func.call @show(%inexact) : (tensor<1xi32>) -> tensor<?xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

func.func private @length(%x: tensor<?xf32>) -> tensor<1xi32> {
  %0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %1 = stablehlo.reshape %0 : (tensor<i32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}

func.func private @show(%size: tensor<1xi32>) -> tensor<?xf32> {
  %0 = stablehlo.dynamic_iota %size, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
