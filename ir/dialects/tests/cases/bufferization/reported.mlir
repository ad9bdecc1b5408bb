// LLVM differs: it shares the buffer among the iterations
func.func @bump(%t: tensor<2xi32>, %n: index, %out: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %b = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
    %old = memref.load %b[%c0] : memref<2xi32>
    %new = arith.addi %old, %old : i32
    memref.store %new, %b[%c0] : memref<2xi32>
    memref.store %new, %out[%c0] : memref<2xi32>
  }
  return
}
// unchanged by loop-invariant-code-motion
// unchanged by canonicalize
