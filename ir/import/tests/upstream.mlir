func.func @acc(%n: index, %w: i32, %m: memref<4xf32>, %p: !llvm.ptr) {
  %in = acc.copyin varPtr(%m : memref<4xf32>) async -> memref<4xf32>
  %raw = acc.create varPtr(%p : !llvm.ptr) varType(f32) -> !llvm.ptr
  acc.parallel dataOperands(%in : memref<4xf32>) num_gangs({%w : i32, %n : index} [#acc.device_type<nvidia>]) wait({devnum: %w : i32, %n : index}) {
    acc.loop gang({num=%w : i32, static=%n : index}) vector control(%i : index) = (%n : index) to (%n : index) step (%n : index) {
      acc.yield
    } attributes {independent = [#acc.device_type<none>]}
    acc.yield
  }
  acc.copyout accPtr(%in : memref<4xf32>) to varPtr(%m : memref<4xf32>)
  return
}
acc.routine @routine func(@acc) bind("other") gang(dim: 1 : i64)
// -----
omp.private {type = private} @own : i32
func.func private @copy(!llvm.ptr, !llvm.ptr)
func.func @omp(%n: i32, %p: !llvm.ptr, %size: i64) {
  %map = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(always, tofrom) capture(ByRef) -> !llvm.ptr
  %gone = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(delete) capture(ByCopy) -> !llvm.ptr
  %kept = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(exit_release_or_enter_alloc) capture(ByRef) -> !llvm.ptr
  %none = omp.map.info var_ptr(%p : !llvm.ptr, i32) map_clauses(storage) capture(ByRef) -> !llvm.ptr
  omp.target depend(taskdependin -> %p : !llvm.ptr) map_entries(%map -> %inside : !llvm.ptr) {
    omp.terminator
  }
  omp.parallel allocate(%size : i64 -> %p : !llvm.ptr) proc_bind(close) private(@own %p -> %mine : !llvm.ptr) {
    omp.wsloop order(reproducible:concurrent) schedule(dynamic = %n : i32, monotonic, simd) {
      omp.loop_nest (%i, %j) : i32 = (%n, %n) to (%n, %n) inclusive step (%n, %n) collapse(2) {
        omp.yield
      }
    }
    omp.single copyprivate(%p -> @copy : !llvm.ptr) {
      omp.atomic.write %p = %n hint(contended, speculative) memory_order(seq_cst) : !llvm.ptr, i32
      omp.terminator
    }
    omp.taskloop grainsize(strict, %size : i64) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.simd aligned(%p : !llvm.ptr -> 32 : i64) {
      omp.loop_nest (%i) : i32 = (%n) to (%n) step (%n) {
        omp.yield
      }
    }
    omp.terminator
  }
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @kernel(%x: f32) workgroup(%shared : memref<4xf32, 3>) private(%own : memref<1xf32, 5>) kernel {
      %id = gpu.thread_id y
      %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
      gpu.return
    }
  }
  func.func @host(%n: index, %x: f32) {
    %start = gpu.wait async
    %done = gpu.launch async [%start] blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
      %lane = gpu.warp_execute_on_lane_0(%g)[32] args(%x : f32) -> (f32) {
      ^bb0(%y: f32):
        gpu.yield %y : f32
      }
      gpu.terminator
    }
    gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32)
    return
  }
}
// -----
module attributes {transform.with_named_sequence} {
  transform.named_sequence @main(%root: !transform.any_op {transform.consumed}, %size: !transform.param<i64> {transform.readonly}) {
    %first = transform.get_operand %root[except(0, 1)] : (!transform.any_op) -> !transform.any_value
    %run = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %size, "top-down" = false} to %root : (!transform.any_op, !transform.param<i64>) -> !transform.any_op
    transform.sequence %run : !transform.any_op failures(propagate) {
    ^bb0(%inner: !transform.any_op):
      transform.apply_patterns to %inner {
      } : !transform.any_op
    }
    %parts = transform.structured.split %run after 4 {dimension = 0} : !transform.any_op
    %tiled, %loop = transform.structured.tile_using_forall %parts tile_sizes [2, %size] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
// -----
tosa.variable @state = dense<1> : tensor<2xi32>
tosa.variable @later : tensor<2xi32>
func.func @tosa(%x: tensor<4xf32>, %c: tensor<i1>) {
  %0 = tosa.maximum %x, %x {nan_mode = IGNORE} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = tosa.argmax %x {axis = 0 : i32} : (tensor<4xf32>) -> tensor<i32>
  %2 = tosa.cond_if %c (%a = %x) : tensor<i1> (tensor<4xf32>) -> tensor<4xf32> {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %a : tensor<4xf32>
  } else {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %a : tensor<4xf32>
  }
  %3 = tosa.while_loop (%a = %c) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %a : tensor<i1>
  } do {
  ^bb0(%a: tensor<i1>):
    tosa.yield %a : tensor<i1>
  }
  return
}
// -----
emitc.include <"math.h">
emitc.global static @table : !emitc.array<2xi32> = dense<[1, 2]>
emitc.global @count : i32 = 3
emitc.func @emitc(%c: i1, %n: i32) {
  emitc.if %c {
    emitc.verbatim "a"
  } else {
    emitc.verbatim "b"
  }
  emitc.for %i = %n to %n step %n : i32 {
    emitc.switch %i : i32
    case 1 {
      emitc.yield
    }
    default {
    }
  }
  emitc.return
}
// -----
// We print this in generic form.
emitc.func @expression(%n: i32) {
  %sum = emitc.expression %n : (i32) -> i32 {
    %0 = emitc.add %n, %n : (i32, i32) -> i32
    emitc.yield %0 : i32
  }
  emitc.return
}
// -----
async.func @async(%token: !async.token, %value: !async.value<f32>) -> !async.token {
  %done, %result = async.execute [%token] (%value as %x: !async.value<f32>) -> !async.value<f32> {
    async.yield %x : f32
  }
  %y = async.await %result : !async.value<f32>
  async.return
}
// -----
ml_program.global private mutable @weights(dense<4> : tensor<4xi32>) : tensor<4xi32>
func.func @shape(%witness: !shape.witness, %zero: index) {
  %weights = ml_program.global_load @weights : tensor<4xi32>
  %shape = shape.const_shape [1, 2] : tensor<2xindex>
  %count = shape.assuming %witness -> (index) {
    %last = shape.reduce(%shape, %zero) : tensor<2xindex> -> index {
    ^bb0(%i: index, %size: index, %before: index):
      shape.yield %size : index
    }
    shape.assuming_yield %last : index
  }
  return
}
// -----
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @input bind(0, 1) : !spirv.ptr<f32, Uniform>
  spirv.SpecConstant @limit spec_id(2) = 4 : i32
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i32
    %pair = spirv.Constant dense<1.0> : vector<2xf32>
    %yes = spirv.Constant true
    %at = spirv.mlir.addressof @input : !spirv.ptr<f32, Uniform>
    %x = spirv.Load "Uniform" %at ["Aligned", 4] : f32
    %own = spirv.Variable init(%one) : !spirv.ptr<i32, Function>
    spirv.Store "Function" %own, %one : i32
    %y = spirv.CompositeExtract %pair[1 : i32] : vector<2xf32>
    %both = spirv.CompositeInsert %x, %pair[0 : i32] : f32 into vector<2xf32>
    %z = spirv.GL.Fma %x, %y, %y : f32
    spirv.mlir.selection {
      spirv.BranchConditional %yes, ^then, ^merge
    ^then:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 2, 3
}
// -----
%loads_its_dialect = arith.constant 0 : i32
pdl_interp.func @rewrite(%range: !pdl.range<value>, %attr: !pdl.attribute) {
  pdl_interp.foreach %value : !pdl.value in %range {
    %op = pdl_interp.create_operation "arith.addi"(%value : !pdl.value) {"key" = %attr} -> <inferred>
    %all = pdl_interp.create_range %value : !pdl.value
    pdl_interp.continue
  } -> ^end
^end:
  pdl_interp.finalize
}
// -----
#file = #llvm.di_file<"a.c" in "/">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#rows = #sparse_tensor.encoding<{ map = (d0, d1) -> (d0 : dense, d1 : compressed) }>
func.func private @aliases(tensor<4x4xf32, #rows>) attributes {file = #file, type = #int}
// -----
// We print this in generic form.
emitc.func @repeat(%c: i1) {
  emitc.do {
    emitc.verbatim "c"
  } while {
    %again = emitc.expression %c : (i1) -> i1 {
      %not = emitc.logical_not %c : i1
      emitc.yield %not : i1
    }
    emitc.yield %again : i1
  }
  emitc.return
}
// -----
shape.function_library @library {
  shape.func @same(%x: !shape.value_shape) -> !shape.shape {
    %shape = shape.shape_of %x : !shape.value_shape -> !shape.shape
    shape.return %shape : !shape.shape
  }
} mapping {math.absf = @same}
// -----
// We print this in generic form.
func.func @unroll(%n: i32) {
  %loop = omp.new_cli
  omp.canonical_loop(%loop) %i : i32 in range(%n) {
    omp.terminator
  }
  omp.unroll_heuristic(%loop)
  return
}
// -----
func.func @product(%a: f64, %c: f64) {
  %0 = nvvm.mma.sync A[%a] B[%a] C[%c, %c] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}
// -----
spirv.module Logical GLSL450 {
  spirv.func @spin(%again: i1) "None" {
    spirv.mlir.loop {
      spirv.Branch ^header
    ^header:
      spirv.BranchConditional %again [5, 1], ^continue, ^merge
    ^continue:
      spirv.Branch ^header
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
