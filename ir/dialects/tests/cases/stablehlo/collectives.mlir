func.func @groups_of_two_sizes(%a: tensor<6xf32>) {
  %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @flat_groups(%a: tensor<6xf32>) {
  // expected-error @+1 {{replica groups should be a rank 2 tensor}}
  %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[0, 1]> : tensor<2xi64>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @global_ids_of_nobody(%a: tensor<6xf32>) {
  // expected-error @+1 {{if `use_global_device_ids` is set, the replica groups cannot be empty}}
  %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<> : tensor<0x0xi64>, use_global_device_ids, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @replica_in_two_groups(%a: tensor<6xf32>) {
  // expected-error @+1 {{replica id #0 seen more than once}}
  %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0], [0]]> : tensor<2x1xi64>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @replica_in_no_group(%a: tensor<6xf32>) {
  // expected-error @+1 {{replica id #1 not seen in replica groups}}
  %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @global_ids_without_a_channel(%a: tensor<6xf32>) {
  // expected-error @+1 {{channel_id must be positive when useGlobalDeviceIds is set but got: 0}}
  %r = "stablehlo.all_reduce"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, use_global_device_ids}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @computed_root(%a: tensor<6xf32>, %b: tensor<1xi32>) {
  %r = "stablehlo.collective_broadcast"(%a, %b) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, has_dynamic_root}> : (tensor<6xf32>, tensor<1xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @nothing_to_broadcast() {
  // expected-error @+1 {{collective_broadcast requires at least one data operand}}
  "stablehlo.collective_broadcast"() <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>}> : () -> ()
  return
}

// -----

func.func @root_missing(%a: tensor<6xf32>) {
  // expected-error @+1 {{collective_broadcast with has_dynamic_root=true requires at least two operands (data + root)}}
  %r = "stablehlo.collective_broadcast"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, has_dynamic_root}> : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @root_is_a_float(%a: tensor<6xf32>, %b: tensor<1xf32>) {
  // expected-error @+1 {{last operand of collective_broadcast with has_dynamic_root=true must be a rank-1 i32 tensor}}
  %r = "stablehlo.collective_broadcast"(%a, %b) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, has_dynamic_root}> : (tensor<6xf32>, tensor<1xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @two_roots_for_one_tensor(%a: tensor<6xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{last operand of collective_broadcast with has_dynamic_root=true must have the same number of elements as data operands (1), but got 2}}
  %r = "stablehlo.collective_broadcast"(%a, %b) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, has_dynamic_root}> : (tensor<6xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @scatters_thirds(%a: tensor<6x5xf32>) {
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @short_group(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{Invalid replica id -1}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 2], [1, -1]]> : tensor<2x2xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @scatter_drops_a_dimension(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{operand and result should have same rank}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @scatter_past_the_rank(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{scatter dim should be less than operand/result rank}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 2}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @empty_parts(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{result dimension size at scatter_dimension cannot be zero}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<0x5xf32>
  return
}

// -----

func.func @uneven_parts(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{operand scatter dimension has size 6, expected to be a multiple of result scatter dimension size 4}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<4x5xf32>
  return
}

// -----

func.func @scatter_changes_another_size(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{non scatter dimensions should be same for operand (5) and result (4)}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @scatter_changes_the_element(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{result element-type is expected to be 'f32', but got 'i32'}}
  %r = "stablehlo.reduce_scatter"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, scatter_dimension = 0}> ({
  ^bb0(%p0: tensor<f32>, %p1: tensor<f32>):
    stablehlo.return %p0 : tensor<f32>
  }) : (tensor<6x5xf32>) -> tensor<2x5xi32>
  return
}

// -----

func.func @gathers_thirds(%a: tensor<2x5xf32>) {
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<2x5xf32>) -> tensor<6x5xf32>
  return
}

// -----

func.func @two_results_for_one_operand(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{requires the same number of operands and results}}
  %r:2 = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<2x5xf32>) -> (tensor<6x5xf32>, tensor<6x5xf32>)
  return
}

// -----

func.func @gather_changes_the_element(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{requires the same element type for operand and result at index 0}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<2x5xf32>) -> tensor<6x5xf16>
  return
}

// -----

func.func @negative_channel(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{channel_id cannot be negative when useGlobalDeviceIds is set}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0, use_global_device_ids, channel_handle = #stablehlo.channel_handle<handle = -2, type = 1>}> : (tensor<2x5xf32>) -> tensor<6x5xf32>
  return
}

// -----

func.func @gather_past_the_rank(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{all_gather_dim must be a valid index of operand}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 2}> : (tensor<2x5xf32>) -> tensor<6x5xf32>
  return
}

// -----

func.func @gathers_empty_parts(%a: tensor<0x5xf32>) {
  // expected-error @+1 {{dimension size of operand at 'all_gather_dim' cannot be zero}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<0x5xf32>) -> tensor<6x5xf32>
  return
}

// -----

func.func @gather_drops_a_dimension(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{operand and result must have the same rank}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<2x5xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @gather_changes_another_size(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{operand and result should have the same shape except for the dimension size at 'all_gather_dim'}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<2x5xf32>) -> tensor<6x4xf32>
  return
}

// -----

func.func @half_a_part(%a: tensor<2x5xf32>) {
  // expected-error @+1 {{result gather dimension has size 5, expected to be a multiple of operand gather dimension size 2}}
  %r = "stablehlo.all_gather"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, all_gather_dim = 0}> : (tensor<2x5xf32>) -> tensor<5x5xf32>
  return
}

// -----

func.func @exchanges_thirds(%a: tensor<6x5xf32>) {
  %r = "stablehlo.all_to_all"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, split_dimension = 0, concat_dimension = 1, split_count = 3}> : (tensor<6x5xf32>) -> tensor<2x15xf32>
  return
}

// -----

func.func @fewer_parts_than_devices(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{group size of replica_groups must be 2}}
  %r = "stablehlo.all_to_all"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, split_dimension = 0, concat_dimension = 1, split_count = 2}> : (tensor<6x5xf32>) -> tensor<2x15xf32>
  return
}

// -----

func.func @joins_past_the_rank(%a: tensor<6x5xf32>) {
  // expected-error @+1 {{AllToAll concat_dimension 2 is out-of-bounds for input rank 2}}
  %r = "stablehlo.all_to_all"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, split_dimension = 0, concat_dimension = 2, split_count = 3}> : (tensor<6x5xf32>) -> tensor<2x15xf32>
  return
}

// -----

func.func @uneven_split(%a: tensor<7x5xf32>) {
  // expected-error @+1 {{split dimension has size 7, expected to be a multiple of split_count 3}}
  %r = "stablehlo.all_to_all"(%a) <{replica_groups = dense<[[0, 1, 2]]> : tensor<1x3xi64>, split_dimension = 0, concat_dimension = 1, split_count = 3}> : (tensor<7x5xf32>) -> tensor<2x15xf32>
  return
}

// -----

func.func @flat_pairs(%a: tensor<6xf32>) {
  // expected-error @+1 {{expect source_target_pairs attribute to be of rank 2, but got rank 1}}
  %r = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[0, 1]> : tensor<2xi64>}> : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @triples(%a: tensor<6xf32>) {
  // expected-error @+1 {{expect source_target_pairs attribute of shape (N, 2), but got (1, 3)}}
  %r = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 1, 2]]> : tensor<1x3xi64>}> : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @negative_target(%a: tensor<6xf32>) {
  // expected-error @+1 {{replica ids in source_target_pairs must be >= 0.}}
  %r = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, -1]]> : tensor<1x2xi64>}> : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @two_senders_to_one(%a: tensor<6xf32>) {
  // expected-error @+1 {{duplicate targets not allowed.}}
  %r = "stablehlo.collective_permute"(%a) <{source_target_pairs = dense<[[0, 2], [1, 2]]> : tensor<2x2xi64>}> : (tensor<6xf32>) -> tensor<6xf32>
  return
}
