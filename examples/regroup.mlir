// Regroups rows of 6 into rows of 4, which works for an even number of rows.
func.func @main(%rows: tensor<?x6xf32>) -> tensor<?x4xf32> {
  %six = stablehlo.constant dense<6> : tensor<i32>
  %four = stablehlo.constant dense<4> : tensor<i32>
  %width = stablehlo.constant dense<4> : tensor<1xi32>

  %n = stablehlo.get_dimension_size %rows, dim = 0 : (tensor<?x6xf32>) -> tensor<i32>
  %count = stablehlo.multiply %n, %six : tensor<i32>
  %m = stablehlo.divide %count, %four : tensor<i32>
  %height = stablehlo.reshape %m : (tensor<i32>) -> tensor<1xi32>
  %shape = stablehlo.concatenate %height, %width, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %result = stablehlo.dynamic_reshape %rows, %shape : (tensor<?x6xf32>, tensor<2xi32>) -> tensor<?x4xf32>
  return %result : tensor<?x4xf32>
}
