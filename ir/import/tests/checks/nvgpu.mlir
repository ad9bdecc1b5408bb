func.func @f(%a: memref<8xf32>, %i: index) {
  // expected-error @+1 {{destination memref must have a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)}}
  %0 = nvgpu.device_async_copy %a[%i], %a[%i], 4 : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%a: memref<8xf32>, %b: memref<8xi32, 3>, %i: index) {
  // expected-error @+1 {{source and destination must have the same element type}}
  %0 = nvgpu.device_async_copy %a[%i], %b[%i], 4 : memref<8xf32> to memref<8xi32, 3>
  return
}

// -----

func.func @f(%a: memref<8x8xf32>, %b: memref<8xf32, 3>, %i: index) {
  // expected-error @+1 {{expected 2 source indices, got 1}}
  %0 = nvgpu.device_async_copy %a[%i], %b[%i], 4 : memref<8x8xf32> to memref<8xf32, 3>
  return
}

// -----

func.func @f(%a: memref<64xf16, #gpu.address_space<workgroup>>, %i: index) {
  %0 = nvgpu.ldmatrix %a[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, #gpu.address_space<workgroup>> -> vector<4x2xf16>
  return
}

// -----

func.func @f(%a: memref<64xf16>, %i: index) {
  // expected-error @+1 {{expected nvgpu.ldmatrix srcMemref must have a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)}}
  %0 = nvgpu.ldmatrix %a[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16> -> vector<4x2xf16>
  return
}

// -----

func.func @f(%a: memref<64xf64, 3>, %i: index) {
  // expected-error @+1 {{nvgpu.ldmatrix works for 32b or lower}}
  %0 = nvgpu.ldmatrix %a[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf64, 3> -> vector<4x1xf64>
  return
}

// -----

func.func @f(%a: memref<64xf16, 3>, %i: index) {
  // expected-error @+1 {{results must be 2 dimensional vector}}
  %0 = nvgpu.ldmatrix %a[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<8xf16>
  return
}

// -----

func.func @f(%a: memref<64xf16, 3>, %i: index) {
  // expected-error @+1 {{expected vector register shape[1] = 2}}
  %0 = nvgpu.ldmatrix %a[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<4x1xf16>
  return
}

// -----

func.func @f(%a: memref<64xf16, 3>, %i: index) {
  // expected-error @+1 {{expected vector register shape[0] and numTiles to match}}
  %0 = nvgpu.ldmatrix %a[%i] {transpose = false, numTiles = 4 : i32} : memref<64xf16, 3> -> vector<2x2xf16>
  return
}

// -----

func.func @f(%a: vector<2x2xf16>) {
  // expected-error @+1 {{expected 256 warp-wide matrix A elements}}
  %0 = nvgpu.mma.sync(%a, %a, %a) {mmaShape = [16, 8, 16]} : (vector<2x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}
