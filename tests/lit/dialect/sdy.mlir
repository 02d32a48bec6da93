// This file is written as we print it. We and jaxlib must read it as the same
// program, and we must read what jaxlib prints.
//
// RUN: shapewright-opt %s -o %t
// RUN: grep . %t > %t.lines && grep -Ev '^(//|$)' %s | diff %t.lines -
// RUN: shapewright-opt %s -mlir-print-op-generic -mlir-print-debuginfo | shapewright-opt | diff %t -
// RUN: shapewright-opt %s -emit-bytecode | shapewright-opt | diff %t -
// RUN: python %S/Inputs/through_jaxlib.py %t %t.generic %t.custom
// RUN: shapewright-opt %t.generic | diff %t -
// RUN: shapewright-opt %t.custom | diff %t -

module {
  sdy.mesh @grid = <["x"=2, "y"=4]> {my.note}
  sdy.mesh @shuffled = <["x"=2], device_ids=[1, 0]>
  sdy.mesh @single = <[], device_ids=[3]>
  func.func @shardings(%arg0: tensor<4x4xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {?}]>}) {
    %0 = sdy.sharding_constraint %arg0 <@grid, [{"x", ?}p1, {"y":(2)2}], replicated={"y":(1)2}> : tensor<4x4xf32>
    %1 = sdy.reshard %arg0 <mesh<["z"=8]>, [{}, {}], unreduced={"z"}> : tensor<4x4xf32>
    %2 = sdy.propagation_barrier %arg0 allowed_direction=FORWARD : tensor<4x4xf32>
    %3 = sdy.constant dense<1.000000e+00> : tensor<4x4xf32>
    %4 = stablehlo.abs %arg0 : tensor<4x4xf32>
    %5 = sdy.data_flow_edge %4 sharding=<@grid, [{}, {}]> : tensor<4x4xf32>
    sdy.sharding_group %arg0 group_id=7 : tensor<4x4xf32>
    %6 = stablehlo.custom_call @kernel(%arg0) {sdy.sharding = #sdy.sharding_per_value<[<@grid, [{"x"}, {}]>]>, sdy.sharding_rule = #sdy.op_sharding_rule<([i, j])->([i, j]) {i=4, j=4}, custom>} : (tensor<4x4xf32>) -> tensor<4x4xf32>
    return
  }
  func.func @edge(%arg0: tensor<4x4xf32>) {
    %0 = sdy.func_data_flow_edge %arg0 : tensor<4x4xf32>
    return
  }
  func.func @collectives(%arg0: tensor<4x4xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>}, %arg1: tensor<4x4xf32> {sdy.sharding = #sdy.sharding<@grid, [{}, {}], unreduced={"y"}>}) {
    %0 = sdy.all_gather [{"x"}, {}] %arg0 out_sharding=<@grid, [{}, {}]> : tensor<4x4xf32>
    %1 = sdy.all_slice [{}, {"y"}] %arg0 out_sharding=<@grid, [{"x"}, {"y"}]> : tensor<4x4xf32>
    %2 = sdy.all_reduce {"y"} %arg1 out_sharding=<@grid, [{}, {}]> : tensor<4x4xf32>
    %3 = sdy.all_to_all [{"x"}: 0->1] %arg0 out_sharding=<@grid, [{}, {"x"}]> : tensor<4x4xf32>
    %4 = sdy.collective_permute %arg0 out_sharding=<@grid, [{"y":(1)2}, {}]> : tensor<4x4xf32>
    %5 = sdy.reduce_scatter [{"y"}, {}] %arg1 out_sharding=<@grid, [{"y"}, {}]> : tensor<4x4xf32>
    %6 = sdy.replicated_to_unreduced {"y"} %0 out_sharding=<@grid, [{}, {}], unreduced={"y"}> : tensor<4x4xf32>
    %7 = sdy.sharded_to_unreduced [{"x"}, {}] %arg0 out_sharding=<@grid, [{}, {}], unreduced={"x"}> : tensor<4x4xf32>
    return
  }
  func.func @bodies(%arg0: tensor<4x4xf32>) {
    %0 = sdy.manual_computation(%arg0) in_shardings=[<@grid, [{"x"}, {"y"}]>] out_shardings=[<@grid, [{}, {"x"}]>] manual_axes={"x"} (%arg1: tensor<2x4xf32>) {
      sdy.return %arg1 : tensor<2x4xf32>
    } {my.note} : (tensor<4x4xf32>) -> tensor<2x8xf32>
    %1 = sdy.named_computation<"block">(%arg0) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{}, {}]>] (%arg1: tensor<4x4xf32>) {
      sdy.return %arg1 : tensor<4x4xf32>
    } : (tensor<4x4xf32>) -> tensor<4x4xf32>
    sdy.named_computation<"nothing">() () {
      sdy.return
    } : () -> ()
    return
  }
}
