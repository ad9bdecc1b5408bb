// Valid ops whose custom form would lose something, or be refused.
func.func @devices_without_operands(%n: i32) {
  "acc.parallel"() <{asyncOperandsDeviceType = [#acc.device_type<none>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : () -> ()
  "acc.parallel"() <{numWorkersDeviceType = [#acc.device_type<none>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : () -> ()
  "acc.parallel"() <{hasWaitDevnum = [false], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : () -> ()
  "acc.parallel"() <{asyncOnly = [#acc.device_type<nvidia>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : () -> ()
  "acc.parallel"() <{waitOnly = [#acc.device_type<nvidia>], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : () -> ()
  "acc.parallel"(%n) <{asyncOnly = [#acc.device_type<nvidia>], asyncOperandsDeviceType = [#acc.device_type<none>], operandSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({ acc.yield }) : (i32) -> ()
  return
}
"acc.routine"() <{bindStrName = ["other"], func_name = @devices_without_operands, sym_name = "bound"}> : () -> ()
"acc.routine"() <{func_name = @devices_without_operands, gang = [#acc.device_type<nvidia>], sym_name = "gangs"}> : () -> ()
// -----
func.func @modifiers_without_their_clause(%n: i32) {
  "omp.wsloop"() <{order_mod = #omp<order_mod reproducible>, operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0>}> ({
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
  }) : () -> ()
  "omp.wsloop"() <{schedule_simd, operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0>}> ({
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
  }) : () -> ()
  "omp.wsloop"() <{private_needs_barrier, operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0>}> ({
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
  }) : () -> ()
  "omp.wsloop"() <{reduction_mod = #omp<reduction_modifier(inscan)>, operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0>}> ({
    omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) { omp.yield }
  }) : () -> ()
  return
}
// -----
func.func @members_without_indices(%p: !llvm.ptr) {
  %member = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(to) capture(ByCopy) -> !llvm.ptr
  %map = "omp.map.info"(%p, %member) <{map_capture_type = #omp<variable_capture_kind(ByCopy)>, map_type = #omp<clause_map_flags to>, operandSegmentSizes = array<i32: 1, 0, 1, 0>, var_type = i32}> : (!llvm.ptr, !llvm.ptr) -> !llvm.ptr
  return
}
// -----
func.func @flag_in_an_absent_group(%p: !llvm.ptr) {
  "nvvm.prefetch"(%p) <{cacheLevel = #nvvm<prefetch_cache_level L1>, in_param_space}> : (!llvm.ptr) -> ()
  return
}
// -----
func.func @dictionary_where_a_region_may_stand(%op: !transform.any_op) {
  %call = "transform.func.cast_and_call"(%op) <{function_name = @f, operandSegmentSizes = array<i32: 1, 0, 0, 0>}> ({
  }) {team.owner} : (!transform.any_op) -> !transform.any_op
  return
}
// -----
spirv.module Logical GLSL450 {
  "spirv.SpecConstant"() <{default_value = 1 : i32, sym_name = "narrow_id"}> {spec_id = 1 : i32} : () -> ()
}
// -----
func.func @arguments_that_no_clause_implies() {
  "omp.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>}> ({
  ^bb0(%extra: i32):
    omp.terminator
  }) : () -> ()
  "spirv.mlir.selection"() <{selection_control = #spirv.selection_control<None>}> ({
  ^bb0(%extra: i32):
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }) : () -> ()
  return
}
