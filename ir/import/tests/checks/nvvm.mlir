func.func @f(%a: vector<2xf16>) {
  // expected-error @+1 {{unimplemented variant for MMA shape <16, 16, 8>}}
  %0 = nvvm.mma.sync A[%a, %a] B[%a] C[%a, %a] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 16, n = 16, k = 8>} : (vector<2xf16>, vector<2xf16>, vector<2xf16>) -> !llvm.struct<(vector<2xf16>, vector<2xf16>)>
  return
}

// -----

func.func @f(%a: i32, %c: f32, %id: i16) {
  // expected-error @+1 {{unsupported Geom for mma with block scaling}}
  %0 = nvvm.mma.block_scale A[%a] B[%a] C[%c] scaleA[%a, %id, %id] scaleB[%a, %id, %id] {shape = #nvvm.shape<m = 16, n = 16, k = 32>, multiplicandAPtxType = #nvvm.mma_type<e4m3>, multiplicandBPtxType = #nvvm.mma_type<e4m3>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (i32, i32, f32) -> !llvm.struct<(f32)>
  return
}

// -----

func.func @f(%p: !llvm.ptr, %n: i64) {
  // expected-error @+1 {{only 0 is supported for initVal, got 1}}
  nvvm.st.bulk %p, size = %n, init = 1 : !llvm.ptr
  return
}
