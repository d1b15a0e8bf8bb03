// Every Shardy op, with each optional clause.
!f = tensor<4x4xf32>
#rows = #sdy.sharding<@mesh, [{"x"}, {}]>

sdy.mesh @mesh = <["x"=2, "y"=2]>
sdy.mesh @"one device" = #sdy.mesh<[], device_ids=[3]> {note}

func.func @annotations(%f: !f, %g: !f, %h: !f) {
  %0 = sdy.constant dense<1.0> : !f
  %1 = sdy.sharding_constraint %f <@mesh, [{"x", ?}p1, {?}], replicated={"y"}> {note} : !f
  %2 = sdy.reshard %f <@mesh, [{}, {"x"}]> : !f
  %3 = sdy.data_flow_edge %g : !f
  %4 = sdy.data_flow_edge %h sharding=<@mesh, [{}, {}]> : !f
  %5 = sdy.propagation_barrier %f allowed_direction=BACKWARD : !f
  sdy.sharding_group %f group_id=7 : !f
  return
}

func.func @edge(%f: !f) {
  %0 = sdy.func_data_flow_edge %f : !f
  return
}

func.func @computations(%f: !f) {
  %0 = sdy.manual_computation(%f) in_shardings=[#rows] out_shardings=[<@mesh, [{"x"}, {}]>]
      manual_axes={"x"} (%part: tensor<2x4xf32> loc("part")) {
    sdy.return %part : tensor<2x4xf32>
  } {note} : (!f) -> !f
  sdy.manual_computation() in_shardings=[] out_shardings=[] manual_axes={} () {
    sdy.return
  } : () -> ()
  %1:2 = sdy.named_computation<"swap">(%f, %0) (%a: !f, %b: !f) {
    sdy.return {note} %b, %a : !f, !f
  } : (!f, !f) -> (!f, !f)
  %2 = sdy.named_computation<"same">(%f) in_shardings=[#rows] out_shardings=[#rows] (%a: !f) {
    sdy.return %a : !f
  } : (!f) -> !f
  return
}

func.func @collectives(%f: !f {sdy.sharding = #rows}) {
  %0 = sdy.all_gather [{"x"}, {}] %f out_sharding=<@mesh, [{}, {}]> {note} : !f
  %1 = sdy.all_slice [{"x"}, {}] %0 out_sharding=#rows : !f
  %2 = sdy.reduce_scatter [{}, {"y"}] %f out_sharding=<@mesh, [{"x"}, {"y"}]> : !f
  %3 = sdy.all_reduce {"y"} %f out_sharding=#rows : !f
  %4 = sdy.all_reduce {} %f out_sharding=#rows : !f
  %5 = sdy.all_to_all [{"x"}: 0->1] %f out_sharding=<@mesh, [{}, {"x"}]> : !f
  %6 = sdy.collective_permute %f out_sharding=<@mesh, [{"y"}, {}]> : !f
  %7 = sdy.sharded_to_unreduced [{"x"}, {}] %f out_sharding=<@mesh, [{}, {}], unreduced={"x"}> : !f
  %8 = sdy.replicated_to_unreduced {"y"} %f out_sharding=<@mesh, [{"x"}, {}], unreduced={"y"}> : !f
  return
}
