sdy.mesh @none = <[]>
sdy.mesh @third = <[], device_ids=[2]>
sdy.mesh @grid = <["x"=4, "y"=2], device_ids=[7, 6, 5, 4, 3, 2, 1, 0]>

func.func @annotations(%a: tensor<8x6xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x", ?}p1, {?}]>})
    -> (tensor<8x6xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x":(1)2}, {}], replicated={"y"}>}) {
  %ones = sdy.constant dense<1.0> : tensor<8x6xf32>
  %sum = stablehlo.add %a, %ones {sdy.sharding = #sdy.sharding_per_value<[<@third, []>]>} : tensor<8x6xf32>
  %edge = sdy.data_flow_edge %sum sharding=<@none, [{}, {}]> : tensor<8x6xf32>
  %rows = sdy.sharding_constraint %edge <mesh<["z"=8]>, [{"z"}, {}]> : tensor<8x6xf32>
  %columns = sdy.reshard %rows <@grid, [{}, {"y"}]> : tensor<8x6xf32>
  %barred = sdy.propagation_barrier %columns allowed_direction=BACKWARD : tensor<8x6xf32>
  sdy.sharding_group %barred group_id=3 : tensor<8x6xf32>
  return %barred : tensor<8x6xf32>
}

// -----

sdy.mesh @grid = <["x"=4, "y"=2]>

func.func @computations(%a: tensor<8x?xf32>, %b: tensor<6xf32>) {
  %manual = sdy.manual_computation(%a) in_shardings=[<@grid, [{"x", "y"}, {}]>] out_shardings=[<@grid, [{}, {}]>]
      manual_axes={"x"} (%part: tensor<2x?xf32>) {
    sdy.return %part : tensor<2x?xf32>
  } : (tensor<8x?xf32>) -> tensor<2x?xf32>
  %named = sdy.named_computation<"step">(%b) out_shardings=[<@grid, [{"y"}]>] (%whole: tensor<6xf32>) {
    sdy.return %whole : tensor<6xf32>
  } : (tensor<6xf32>) -> tensor<6xf32>
  return
}

// -----

sdy.mesh @grid = <["x"=2, "y"=2]>

func.func @collectives(%a: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x"}, {}]>},
                       %b: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{}, {}], unreduced=max{"y"}>}) {
  %whole = sdy.all_gather [{"x"}, {}] %a out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
  %blocks = sdy.all_slice [{}, {"y"}] %a out_sharding=<@grid, [{"x"}, {"y"}]> : tensor<8x8xf32>
  %columns = sdy.all_to_all [{"x"}: 0->1] %a out_sharding=<@grid, [{}, {"x"}]> : tensor<8x8xf32>
  %moved = sdy.collective_permute %a out_sharding=<@grid, [{"y"}, {}]> : tensor<8x8xf32>
  %terms = sdy.replicated_to_unreduced {"y"} %a out_sharding=<@grid, [{"x"}, {}], unreduced={"y"}> : tensor<8x8xf32>
  %sums = sdy.reduce_scatter [{}, {"y"}] %terms out_sharding=<@grid, [{"x"}, {"y"}]> : tensor<8x8xf32>
  %greatest = sdy.all_reduce max {"y"} %b out_sharding=<@grid, [{}, {}]> : tensor<8x8xf32>
  return
}
