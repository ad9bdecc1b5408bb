module {
  func.func @stray_spaces(%arg0: index, %arg1: tensor<4x2xf32>, %arg2: tensor<2x4xf32>) {
    scf.parallel (%arg3) = (%arg0) to (%arg0) step (%arg0) {
      memref.alloca_scope  {
        "test.x"() : () -> ()
      }
      scf.reduce 
    }
    %transposed = linalg.transpose ins(%arg1 : tensor<4x2xf32>) outs(%arg2 : tensor<2x4xf32>) permutation = [1, 0] 
    %thread_id_x = gpu.thread_id  x
    return
  }
  func.func @region_on_one_line(%arg0: vector<4xi1>, %arg1: vector<4xi32>) -> i32 {
    %0 = vector.mask %arg0 { vector.reduction <add>, %arg1 : vector<4xi32> into i32 } : vector<4xi1> -> i32
    return %0 : i32
  }
  func.func @inset_region(%arg0: tensor<4xf32>, %arg1: i1) {
    %mapped = linalg.map ins(%arg0 : tensor<4xf32>) outs(%arg0 : tensor<4xf32>)
      (%in: f32, %init: f32) {
        scf.if %arg1 {
          "test.x"() : () -> ()
        }
        linalg.yield %in : f32
      }
    return
  }
  llvm.func @flush_successors(%arg0: !llvm.ptr) {
    llvm.indirectbr %arg0 : !llvm.ptr, [
    ^bb1,
    ^bb2
    ]
  ^bb1:  // pred: ^bb0
    llvm.return
  ^bb2:  // pred: ^bb0
    llvm.return
  }
  "test.only_labels"() ({
  ^bb0:
  }, {
  ^bb0(%arg0: i1):
  }) : () -> ()
}

