// Readers of StableHLO compare some types exactly, and take `convert` only for
// values that are not quantised. IREE's is the one here that knows `quant`.
// RUN: shapewright refine %s --entry future --shape 0=4 -o %t && FileCheck %s --check-prefix=FUTURE < %t
// RUN: iree-opt %t -o /dev/null
// RUN: shapewright refine %s --entry quantised --shape 0=4 -o %t && FileCheck %s --check-prefix=QUANTISED < %t
// RUN: iree-opt %t -o /dev/null
// RUN: shapewright refine %s --entry external --shape 0=4 -o %t && FileCheck %s --check-prefix=EXTERNAL < %t
// RUN: iree-opt %t -o /dev/null
// RUN: shapewright refine %t --entry external | diff - %t
// RUN: shapewright infer %s --entry scales --shape 0=n | FileCheck %s --check-prefix=SCALES

// FUTURE: -> !stablehlo.future<tensor<8xf32>>
// FUTURE: async_done{{.*}} -> tensor<8xf32>
func.func @future(%x: tensor<?xf32>) -> tensor<?xf32> {
  %future = "stablehlo.async_start"(%x) ({
  ^bb0(%part: tensor<?xf32>):
    %all = "stablehlo.all_gather"(%part) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<?xf32>) -> tensor<?xf32>
    stablehlo.return %all : tensor<?xf32>
  }) : (tensor<?xf32>) -> !stablehlo.future<tensor<?xf32>>
  %0 = "stablehlo.async_done"(%future) : (!stablehlo.future<tensor<?xf32>>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// QUANTISED: stablehlo.uniform_quantize %arg0 : (tensor<4x!quant{{.*}}) -> tensor<?x!quant
!growing = tensor<?x!quant.uniform<i8:f32, 0.5>>
func.func @quantised(%x: !growing, %again: tensor<i1>) -> !growing {
  %0 = stablehlo.while(%y = %x) : !growing
  cond {
    stablehlo.return %again : tensor<i1>
  } do {
    %longer = stablehlo.concatenate %y, %y, dim = 0 : (!growing, !growing) -> !growing
    stablehlo.return %longer : !growing
  }
  return %0 : !growing
}

// A quantised axis has one element for each scale.
// SCALES: requires
// SCALES-NEXT: n == 2
func.func @scales(%x: tensor<?xf32>) {
  %0 = stablehlo.uniform_quantize %x : (tensor<?xf32>) -> tensor<?x!quant.uniform<i8:f32:0, {0.5, 0.25}>>
  return
}

// A declaration keeps its types, whatever is known of the sizes around it.
// EXTERNAL: @external(%arg0: tensor<4xf32>) -> (tensor<4xf32>, tuple<tensor<4xf32>>)
!pack = tuple<tensor<?xf32>>
func.func private @declared(!pack, !pack) -> (tensor<?xf32>, !pack)
func.func @external(%x: tensor<?xf32>) -> (tensor<?xf32>, !pack) {
  %pack = stablehlo.tuple %x : !pack
  %0:2 = call @declared(%pack, %pack) : (!pack, !pack) -> (tensor<?xf32>, !pack)
  %member = stablehlo.get_tuple_element %0#1[0] : (!pack) -> tensor<?xf32>
  %held = stablehlo.optimization_barrier %0#0 : tensor<?xf32>
  %reused = stablehlo.custom_call @in_place(%member) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<?xf32>) -> tensor<?xf32>
  %1 = stablehlo.add %held, %reused : tensor<?xf32>
  %2 = stablehlo.add %1, %x : tensor<?xf32>
  %3 = stablehlo.tuple %0#0 : !pack
  return %2, %3 : tensor<?xf32>, !pack
}
