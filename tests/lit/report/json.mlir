// RUN: shapewright infer %s --json --shape 0=n,_ | FileCheck %s
// RUN: shapewright infer %s --json --shape 0=n,_ --all | FileCheck %s --check-prefix=ALL
// RUN: shapewright infer %s --shape 0=n,_ | FileCheck %s --check-prefix=TEXT

// CHECK:      "entry": "main",
// CHECK:      {"name":"n","kind":"input","origin":"argument 0, axis 0"},
// CHECK-NEXT: {"name":"k1","kind":"input","origin":"the value of argument 2","signed":true},
// CHECK-NEXT: {"name":"q0","kind":"opaque","origin":"result 0 of 'my.filter', axis 0","location":"{{.*}}json.mlir:{{[0-9]+}}:13"}
// CHECK:      "arguments": [
// CHECK-NEXT: {"type":"tensor<?x6xf32>","shape":["n","6"]},
// CHECK-NEXT: {"type":"tensor<i32>","shape":[]},
// CHECK-NEXT: {"type":"tensor<i32>","shape":[],"value":"k1"}
// CHECK:      "results": [
// CHECK-NEXT: {"type":"tensor<?x4xf32>","shape":["3*(n//2)","4"]},
// CHECK-NEXT: {"type":"tensor<?xf32>","shape":["k1"]},
// CHECK-NEXT: {"type":"tensor<?xf32>","shape":["q0"]},
// CHECK-NEXT: {"type":"tensor<*xf32>","shape":null}
// CHECK:      "requires": [
// CHECK-NEXT: {"condition":"n % 2 == 0","op":"stablehlo.dynamic_reshape","location":"{{.*}}json.mlir:[[#@LINE+20]]:11"},
// CHECK-NEXT: {"condition":"k1 >= 0",
// CHECK:      "checks": [],
// CHECK-NEXT: "exact": false

// ALL: {"name":"%x","function":"main",
// ALL: {"name":"%rows","function":"main","location":"{{.*}}","type":"tensor<?x4xf32>","shape":["3*(n//2)","4"]}
// ALL: {"name":"%kept#1",

// TEXT: q0 no rule gives it result 0 of 'my.filter', axis 0
func.func @main(%x: tensor<?x6xf32>, %seed: tensor<i32>, %count: tensor<i32>)
    -> (tensor<?x4xf32>, tensor<?xf32>, tensor<?xf32>, tensor<*xf32>) {
  %three = stablehlo.constant dense<[3, 4]> : tensor<2xi32>
  %two = stablehlo.constant dense<[2, 1]> : tensor<2xi32>
  %one = stablehlo.constant dense<1> : tensor<1xi32>
  %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x6xf32>) -> tensor<i32>
  %v = stablehlo.reshape %n : (tensor<i32>) -> tensor<1xi32>
  %pair = stablehlo.concatenate %v, %one, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %product = stablehlo.multiply %pair, %three : tensor<2xi32>
  %shape = stablehlo.divide %product, %two : tensor<2xi32>
  %rows = stablehlo.dynamic_reshape %x, %shape : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  %length = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32>
  %ramp = stablehlo.dynamic_iota %length, dim = 0 : (tensor<1xi32>) -> tensor<?xf32>
  %kept:2 = "my.filter"(%ramp) : (tensor<?xf32>) -> (tensor<?xf32>, tensor<*xf32>)
  return %rows, %ramp, %kept#0, %kept#1 : tensor<?x4xf32>, tensor<?xf32>, tensor<?xf32>, tensor<*xf32>
}
