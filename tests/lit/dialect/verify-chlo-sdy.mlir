// CHLO and sdy ops that break a constraint.
//
// RUN: shapewright-opt %s -split-input-file -verify-diagnostics

func.func @binary_shapes(%a: tensor<4xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{must have one shape}}
  %0 = "chlo.zeta"(%a, %b) : (tensor<4xf32>, tensor<3xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @test_result(%a: tensor<4xf32>) {
  // expected-error @below {{its rule gives tensor<4xi1>}}
  %0 = "chlo.is_inf"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @constant_like_type(%a: tensor<4xf32>) {
  // expected-error @below {{its rule gives tensor<4xi32>}}
  %0 = "chlo.constant_like"(%a) <{value = 1 : i32}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @broadcast_sizes(%a: tensor<4x4xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{equal, or one of them 1, but got 4 and 3}}
  %0 = "chlo.broadcast_add"(%a, %b) : (tensor<4x4xf32>, tensor<3xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @broadcast_types(%a: tensor<4xf32>, %b: tensor<4xi32>) {
  // expected-error @below {{element type}}
  %0 = "chlo.broadcast_add"(%a, %b) : (tensor<4xf32>, tensor<4xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @broadcast_axes(%a: tensor<4x4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{the list of broadcast axes}}
  %0 = "chlo.broadcast_add"(%a, %b) <{broadcast_dimensions = array<i64: 2>}> : (tensor<4x4xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @top_k_too_many(%a: tensor<4xf32>) {
  // expected-error @below {{k must be at most the last size, but got 5 and 4}}
  %0:2 = "chlo.top_k"(%a) <{k = 5}> : (tensor<4xf32>) -> (tensor<5xf32>, tensor<5xi32>)
  return
}

// -----

func.func @top_k_scalar(%a: tensor<f32>) {
  // expected-error @below {{cannot be a scalar}}
  %0:2 = "chlo.top_k"(%a) <{k = 1}> : (tensor<f32>) -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @ragged_without_groups(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<2xi64>) {
  // expected-error @below {{a free ragged axis needs one group axis}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0], rhs_group_dimensions = []>}> : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<2xi64>) -> tensor<4x4xf32>
  return
}

// -----

func.func @ragged_contraction_with_groups(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<2xi64>) {
  // expected-error @below {{only a free ragged axis takes a group axis}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1], rhs_group_dimensions = [1]>}> : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<2xi64>) -> tensor<4x4xf32>
  return
}

// -----

func.func @ragged_group_count(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<2xi64>) {
  // expected-error @below {{one slice for each group, but got 4 and 2}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [0], rhs_group_dimensions = [1]>}> : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<2xi64>) -> tensor<4xf32>
  return
}

// -----

func.func @ragged_batched_sizes(%a: tensor<4x4xf32>, %b: tensor<4x4xf32>, %c: tensor<3x2xi64>) {
  // expected-error @below {{batched like the left operand}}
  %0 = "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1], rhs_group_dimensions = []>}> : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<3x2xi64>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @scan_lengths(%a: tensor<4xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{the scanned sizes must be equal}}
  %0:2 = chlo.scan(%a, %b) inits () dimension=0 {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x, %y : tensor<f32>, tensor<f32>
  } : (tensor<4xf32>, tensor<3xf32>) -> (tensor<4xf32>, tensor<4xf32>)
  return
}

// -----

func.func @scan_slice(%a: tensor<4x4xf32>, %b: tensor<f32>) {
  // expected-error @below {{argument 0 of the body is declared tensor<f32>}}
  %0:2 = chlo.scan(%a) inits (%b) dimension=0 {
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x, %y : tensor<f32>, tensor<f32>
  } : (tensor<4x4xf32>, tensor<f32>) -> (tensor<4xf32>, tensor<f32>)
  return
}

// -----

func.func @scan_carry(%a: tensor<4x4xf32>, %b: tensor<f32>) {
  // expected-error @below {{the next carries must be (tensor<f32>)}}
  %0:2 = chlo.scan(%a) inits (%b) dimension=0 {
  ^bb0(%x: tensor<4xf32>, %y: tensor<f32>):
    stablehlo.return %x, %x : tensor<4xf32>, tensor<4xf32>
  } : (tensor<4x4xf32>, tensor<f32>) -> (tensor<4x4xf32>, tensor<4xf32>)
  return
}

// -----

func.func @no_mesh(%a: tensor<4x4xf32>) {
  // expected-error @below {{there is no mesh @grid}}
  %0 = sdy.sharding_constraint %a <@grid, [{}, {}]> : tensor<4x4xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @sharding_rank(%a: tensor<4x4xf32>) {
  // expected-error @below {{a sharding of 1 axes cannot apply to rank 2}}
  %0 = sdy.sharding_constraint %a <@grid, [{}]> : tensor<4x4xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @no_axis(%a: tensor<4x4xf32>) {
  // expected-error @below {{the mesh has no axis "z"}}
  %0 = sdy.sharding_constraint %a <@grid, [{"z"}, {}]> : tensor<4x4xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @axis_twice(%a: tensor<4x4xf32>) {
  // expected-error @below {{uses the axis "x" twice}}
  %0 = sdy.sharding_constraint %a <@grid, [{"x"}, {}], replicated={"x"}> : tensor<4x4xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @axis_part(%a: tensor<4x4xf32>) {
  // expected-error @below {{must divide it}}
  %0 = sdy.sharding_constraint %a <@grid, [{"y":(1)2}, {}]> : tensor<4x4xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @uneven_parts(%a: tensor<4xf32>) {
  // expected-error @below {{a multiple of the number of devices that share it, but got 4 and 3}}
  %0 = sdy.manual_computation(%a) in_shardings=[<@grid, [{"y"}]>] out_shardings=[<@grid, [{"y"}]>] manual_axes={"x", "y"} (%x: tensor<1xf32>) {
    sdy.return %x : tensor<1xf32>
  } : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @wrong_part(%a: tensor<4xf32>) {
  // expected-error @below {{must have its declared sizes, but got 2 and 4}}
  %0 = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}]>] out_shardings=[<@grid, [{"x"}]>] manual_axes={"x", "y"} (%x: tensor<4xf32>) {
    sdy.return %x : tensor<4xf32>
  } : (tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=3]>
func.func @wrong_whole(%a: tensor<4xf32>) {
  // expected-error @below {{its rule gives tensor<4xf32>}}
  %0 = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x"}]>] out_shardings=[<@grid, [{"x"}]>] manual_axes={"x", "y"} (%x: tensor<2xf32>) {
    sdy.return %x : tensor<2xf32>
  } : (tensor<4xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @named_argument(%a: tensor<4xf32>) {
  // expected-error @below {{the arguments of the body must be (tensor<4xf32>)}}
  sdy.named_computation<"f">(%a) (%x: tensor<4xi32>) {
    sdy.return
  } : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @dynamic_constant() {
  // expected-error @+1 {{a constant must have a static shape}}
  %0 = "chlo.constant"() {value = dense<1.0> : tensor<4xf32>} : () -> tensor<?xf32>
  return
}
