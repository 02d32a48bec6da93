// RUN: shapewright-opt %s -split-input-file -verify-diagnostics -o /dev/null

// Branches, loops and calls.
// A function is named after the constraint of the specification that it breaks.

func.func @if_predicate(%a: tensor<1xi1>) {
  // expected-error @+1 {{operand 0 must have rank 0}}
  "stablehlo.if"(%a) ({
    stablehlo.return
  }, {
    stablehlo.return
  }) : (tensor<1xi1>) -> ()
  return
}

// -----

func.func @if_c1(%a: tensor<i1>) {
  // expected-error @+1 {{a branch must take no arguments}}
  "stablehlo.if"(%a) ({
  ^bb0(%x0: tensor<f32>):
    stablehlo.return
  }, {
    stablehlo.return
  }) : (tensor<i1>) -> ()
  return
}

// -----

func.func @if_c2(%a: tensor<i1>) {
  // expected-error @+1 {{the results of branch 1 must be (tensor<2xf32>), not (tensor<3xf32>)}}
  %0 = "stablehlo.if"(%a) ({
    %y0 = stablehlo.custom_call @any() : () -> tensor<2xf32>
    stablehlo.return %y0 : tensor<2xf32>
  }, {
    %y0 = stablehlo.custom_call @any() : () -> tensor<3xf32>
    stablehlo.return %y0 : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<?xf32>
  return
}

// -----

func.func @if_c3(%a: tensor<i1>) {
  // expected-error @+1 {{but its rule gives tensor<2xf32>}}
  %0 = "stablehlo.if"(%a) ({
    %y0 = stablehlo.custom_call @any() : () -> tensor<2xf32>
    stablehlo.return %y0 : tensor<2xf32>
  }, {
    %y0 = stablehlo.custom_call @any() : () -> tensor<2xf32>
    stablehlo.return %y0 : tensor<2xf32>
  }) : (tensor<i1>) -> tensor<3xf32>
  return
}

// -----

func.func @case_index(%a: tensor<i64>) {
  // expected-error @+1 {{the index must be an i32}}
  "stablehlo.case"(%a) ({
    stablehlo.return
  }) : (tensor<i64>) -> ()
  return
}

// -----

func.func @case_c1(%a: tensor<i32>) {
  // expected-error @+1 {{at least one branch}}
  "stablehlo.case"(%a) : (tensor<i32>) -> ()
  return
}

// -----

func.func @case_c4(%a: tensor<i32>) {
  // expected-error @+1 {{the number of results must be 1, not 2}}
  %0:2 = "stablehlo.case"(%a) ({
    %y0 = stablehlo.custom_call @any() : () -> tensor<f32>
    stablehlo.return %y0 : tensor<f32>
  }) : (tensor<i32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @while_c1_arguments(%a: tensor<f32>) {
  // expected-error @+1 {{the arguments of the condition must be (tensor<f32>)}}
  %0 = "stablehlo.while"(%a) ({
  ^bb0(%x0: tensor<i32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @while_c1_result(%a: tensor<f32>) {
  // expected-error @+1 {{the result of the condition must be (tensor<i1>)}}
  %0 = "stablehlo.while"(%a) ({
  ^bb0(%x0: tensor<f32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<1xi1>
    stablehlo.return %y0 : tensor<1xi1>
  }, {
  ^bb0(%x0: tensor<f32>):
    stablehlo.return %x0 : tensor<f32>
  }) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @while_c2(%a: tensor<2xf32>) {
  // expected-error @+1 {{the results of the body must be (tensor<2xf32>)}}
  %0 = "stablehlo.while"(%a) ({
  ^bb0(%x0: tensor<2xf32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<2xf32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<3xf32>
    stablehlo.return %y0 : tensor<3xf32>
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @while_c3(%a: tensor<2xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2xf32>}}
  %0 = "stablehlo.while"(%a) ({
  ^bb0(%x0: tensor<2xf32>):
    %y0 = stablehlo.custom_call @any() : () -> tensor<i1>
    stablehlo.return %y0 : tensor<i1>
  }, {
  ^bb0(%x0: tensor<2xf32>):
    stablehlo.return %x0 : tensor<2xf32>
  }) : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @composite_c1() {
  // expected-error @+1 {{the form 'namespace.op', not 'gelu'}}
  "stablehlo.composite"() {name = "gelu", decomposition = @body} : () -> ()
  return
}
func.func private @body() {
  return
}

// -----

func.func @custom_call_config() {
  // expected-error @+1 {{must be a string unless api_version is 4}}
  "stablehlo.custom_call"() {call_target_name = "f",
      backend_config = {}} : () -> ()
  return
}

// -----

func.func @custom_call_lone_layouts(%a: tensor<f32>) {
  // expected-error @+1 {{must be given together}}
  "stablehlo.custom_call"(%a) {call_target_name = "f",
      operand_layouts = [dense<> : tensor<0xindex>]} : (tensor<f32>) -> ()
  return
}

// -----

func.func @custom_call_layout(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{a layout names axis 1 twice}}
  "stablehlo.custom_call"(%a) {call_target_name = "f",
      operand_layouts = [dense<1> : tensor<2xindex>], result_layouts = []} : (tensor<2x3xf32>) -> ()
  return
}

// -----

func.func @custom_call_alias_operand(%a: tensor<f32>) {
  // expected-error @+1 {{names operand 1}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      output_operand_aliases = [#stablehlo.output_operand_alias<
        output_tuple_indices = [], operand_index = 1, operand_tuple_indices = []>]}
      : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @custom_call_alias_member(%a: tensor<f32>) {
  // expected-error @+1 {{a member that its tuple lacks}}
  %0:2 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      output_operand_aliases = [#stablehlo.output_operand_alias<
        output_tuple_indices = [2], operand_index = 0, operand_tuple_indices = []>]}
      : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @custom_call_alias_type(%a: tensor<2xf32>) {
  // expected-error @+1 {{but its rule gives tensor<2xf32>}}
  %0:2 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      output_operand_aliases = [#stablehlo.output_operand_alias<
        output_tuple_indices = [1], operand_index = 0, operand_tuple_indices = []>]}
      : (tensor<2xf32>) -> (tensor<f32>, tensor<3xf32>)
  return
}

// -----

func.func @custom_call_alias_in_tuple(%a: tensor<2xf32>) {
  // expected-error @+1 {{a result that aliases an operand must be (tensor<2xf32>)}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      output_operand_aliases = [#stablehlo.output_operand_alias<
        output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>]}
      : (tensor<2xf32>) -> tuple<tensor<3xf32>>
  return
}

// -----

func.func @custom_call_fresh_buffer() {
  // expected-error @+1 {{a buffer result must be in exactly one alias}}
  %0 = "stablehlo.custom_call"() {call_target_name = "f"} : () -> memref<2xf32>
  return
}

// -----

func.func @custom_call_updated_buffer_is_legal(%a: memref<2xf32>) {
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      output_operand_aliases = [#stablehlo.output_operand_alias<
        output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]}
      : (memref<2xf32>) -> memref<2xf32>
  return
}

// -----

func.func @custom_call_shape_operand() {
  %a = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  // expected-error @+1 {{but its rule gives tensor<2x3xf32>}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      indices_of_shape_operands = dense<0> : tensor<1xi64>} : (tensor<2xi32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @custom_call_missing_shape_operand(%a: tensor<2xi32>) {
  // expected-error @+1 {{an operand that the call lacks}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "f",
      indices_of_shape_operands = dense<-1> : tensor<1xi64>} : (tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @custom_call_assertion(%a: tensor<i32>) {
  // expected-error @+1 {{a boolean scalar first}}
  "stablehlo.custom_call"(%a) {call_target_name = "shape_assertion"} : (tensor<i32>) -> ()
  return
}

// -----

func.func @custom_call_top_k(%a: tensor<4xf32>) {
  %b = stablehlo.constant dense<5> : tensor<i32>
  // expected-error @+1 {{k must not exceed}}
  %0:2 = "stablehlo.custom_call"(%a, %b) {call_target_name = "stablehlo.dynamic_top_k"}
      : (tensor<4xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  return
}

// -----

func.func @custom_call_top_k_of_scalar(%a: tensor<f32>, %b: tensor<i32>) {
  // expected-error @+1 {{names axis -1}}
  %0:2 = "stablehlo.custom_call"(%a, %b) {call_target_name = "stablehlo.dynamic_top_k"}
      : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @custom_call_window_operands(%a: tensor<4xf32>) {
  // expected-error @+1 {{must call one reducer}}
  %0 = "stablehlo.custom_call"(%a) {call_target_name = "stablehlo.dynamic_reduce_window"}
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @custom_call_random_bits(%a: tensor<2xui64>) {
  // expected-error @+1 {{must have length 2, not 1}}
  %0:2 = "stablehlo.custom_call"(%a) {call_target_name = "stablehlo.dynamic_rng_bit_generator"}
      : (tensor<2xui64>) -> (tensor<2xui64>, tensor<?xui32>)
  return
}

// -----

func.func @unranked_in_region(%x: tensor<4xf32>, %again: tensor<i1>) {
  // expected-error @+1 {{a region cannot take or yield an unranked tensor}}
  %0 = "stablehlo.while"(%x) ({
  ^bb0(%y: tensor<*xf32>):
    stablehlo.return %again : tensor<i1>
  }, {
  ^bb0(%y: tensor<4xf32>):
    stablehlo.return %y : tensor<4xf32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
