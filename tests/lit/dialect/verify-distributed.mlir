// Collectives, asynchronous ops, I/O and tuples that break a constraint.
//
// RUN: shapewright-opt %s -split-input-file -verify-diagnostics

func.func @all_gather_c1(%a: tensor<4xf32>) {
  // expected-error @below {{the gathered axis}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 1, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @all_gather_c2(%a: tensor<4xf32>) {
  // expected-error @below {{process 0 is named twice}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 0]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @all_gather_c4(%a: tensor<4xf32>) {
  // expected-error @below {{process 1 is in no group}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @all_gather_c5(%a: tensor<4xf32>) {
  // expected-error @below {{need a positive channel id}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, use_global_device_ids, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @all_gather_c6(%a: tensor<4xf32>) {
  // expected-error @below {{its rule gives tensor<8xf32>}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<12xf32>
  return
}

// -----

func.func @all_gather_over_partitions(%a: tensor<4xf32>) {
  // expected-error @below {{must grow by a whole factor}}
  %0 = "stablehlo.all_gather"(%a) <{all_gather_dim = 0, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<10xf32>
  return
}

// -----

func.func @all_reduce_c5(%a: tensor<4xf32>) {
  // expected-error @below {{cannot accumulate in i32}}
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<i32>, %y: tensor<i32>):
    stablehlo.return %x : tensor<i32>
  }) : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @all_reduce_c7(%a: tensor<4xf32>) {
  // expected-error @below {{its rule gives tensor<4xf64>}}
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f64>, %y: tensor<f64>):
    stablehlo.return %x : tensor<f64>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @all_reduce_flat_groups(%a: tensor<4xf32>) {
  // expected-error @below {{a table of rank 2}}
  %0 = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[0, 1]> : tensor<2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @all_to_all_c2(%a: tensor<3xf32>) {
  // expected-error @below {{must split into 2 equal parts}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 0, split_count = 2, split_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @all_to_all_c3(%a: tensor<4xf32>) {
  // expected-error @below {{the joined axis}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 1, split_count = 2, split_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @all_to_all_c8(%a: tensor<4xf32>) {
  // expected-error @below {{as many processes as the split count}}
  %0 = "stablehlo.all_to_all"(%a) <{concat_dimension = 0, split_count = 4, split_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @collective_broadcast_c2(%a: tensor<4xf32>) {
  // expected-error @below {{cannot have the number -1}}
  %0 = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[0, -1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @collective_broadcast_roots(%a: tensor<4xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{one root for each other operand}}
  %0 = "stablehlo.collective_broadcast"(%a, %b) <{has_dynamic_root, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @collective_reduce_nothing() {
  // expected-error @below {{at least one tensor}}
  "stablehlo.collective_reduce"() <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : () -> ()
  return
}

// -----

func.func @collective_permute_c1(%a: tensor<4xf32>) {
  // expected-error @below {{a table of pairs}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[0, 1]> : tensor<2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @collective_permute_c2(%a: tensor<4xf32>) {
  // expected-error @below {{twice as a source}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [0, 2]]> : tensor<2x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @collective_permute_c3(%a: tensor<4xf32>) {
  // expected-error @below {{twice as a target}}
  %0 = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1], [2, 1]]> : tensor<2x2xi64>}> : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @reduce_scatter_c1(%a: tensor<5xf32>) {
  // expected-error @below {{must split into 2 equal parts}}
  %0 = "stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_scatter_over_partitions(%a: tensor<4xf32>) {
  // expected-error @below {{must shrink by a whole factor}}
  %0 = "stablehlo.reduce_scatter"(%a) <{scatter_dimension = 0, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> ({
  ^bb0(%x: tensor<f32>, %y: tensor<f32>):
    stablehlo.return %x : tensor<f32>
  }) : (tensor<4xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @replica_id_signed() {
  // expected-error @below {{its rule gives tensor<ui32>}}
  %0 = "stablehlo.replica_id"() : () -> tensor<i32>
  return
}

// -----

func.func @async_start_c2(%a: tensor<4xf32>) {
  // expected-error @below {{only a collective or a slice}}
  %0 = "stablehlo.async_start"(%a) ({
  ^bb0(%x: tensor<4xf32>):
    %y = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %y : tensor<4xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  return
}

// -----

func.func @async_start_c4(%a: tensor<4xf32>) {
  // expected-error @below {{the types in the future must be (tensor<1xf32>)}}
  %0 = "stablehlo.async_start"(%a) ({
  ^bb0(%x: tensor<4xf32>):
    %y = stablehlo.slice %x [0:1] : (tensor<4xf32>) -> tensor<1xf32>
    stablehlo.return %y : tensor<1xf32>
  }) : (tensor<4xf32>) -> !stablehlo.future<tensor<4xf32>>
  return
}

// -----

func.func @async_done_c1(%a: !stablehlo.future<tensor<4xf32>>) {
  // expected-error @below {{its rule gives tensor<4xf32>}}
  %0 = "stablehlo.async_done"(%a) : (!stablehlo.future<tensor<4xf32>>) -> tensor<4xi32>
  return
}

// -----

func.func @infeed_c2(%a: !stablehlo.token) {
  // expected-error @below {{each result but the last must be a tensor}}
  %0:2 = "stablehlo.infeed"(%a) : (!stablehlo.token) -> (!stablehlo.token, !stablehlo.token)
  return
}

// -----

func.func @infeed_c3(%a: !stablehlo.token) {
  // expected-error @below {{the last result must be a token}}
  %0 = "stablehlo.infeed"(%a) : (!stablehlo.token) -> tensor<4xf32>
  return
}

// -----

func.func @infeed_layout(%a: !stablehlo.token) {
  // expected-error @below {{a list of axes for each tensor}}
  %0:2 = "stablehlo.infeed"(%a) <{layout = []}> : (!stablehlo.token) -> (tensor<4xf32>, !stablehlo.token)
  return
}

// -----

func.func @send_c5(%a: tensor<4xf32>, %b: !stablehlo.token) {
  // expected-error @below {{needs a channel of type 2, not 3}}
  %0 = "stablehlo.send"(%a, %b) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>, is_host_transfer = true}> : (tensor<4xf32>, !stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @recv_c5(%a: !stablehlo.token) {
  // expected-error @below {{needs a channel of type 1, not 3}}
  %0 = "stablehlo.recv"(%a) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 3>}> : (!stablehlo.token) -> !stablehlo.token
  return
}

// -----

func.func @tuple_c1(%a: tensor<4xf32>) {
  // expected-error @below {{its rule gives tensor<4xf32>}}
  %0 = "stablehlo.tuple"(%a) : (tensor<4xf32>) -> tuple<tensor<4xi32>>
  return
}

// -----

func.func @tuple_of_nothing() {
  // expected-error @below {{must be the empty tuple}}
  %0 = "stablehlo.tuple"() : () -> tuple<tensor<4xi32>>
  return
}

// -----

func.func @get_tuple_element_c1(%a: tuple<tensor<4xf32>>) {
  // expected-error @below {{a tuple of 1 has no element 1}}
  %0 = "stablehlo.get_tuple_element"(%a) <{index = 1 : i32}> : (tuple<tensor<4xf32>>) -> tensor<4xf32>
  return
}

// -----

func.func @optimization_barrier_c1(%a: tensor<4xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{the number of results must be 2, not 1}}
  %0 = "stablehlo.optimization_barrier"(%a, %b) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
