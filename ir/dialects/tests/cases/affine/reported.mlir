func.func @with_no_rows_there_is_no_division(%total: index, %rows: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %row = %c0 to %rows step %c1 iter_args(%acc = %c0) -> index {
    %share = affine.apply affine_map<()[t, n] -> (t floordiv n)>()[%total, %rows]
    %next = arith.addi %acc, %share : index
    scf.yield %next : index
  }
  return %r : index
}
// LLVM differs: it divides before the loop, which traps.
// unchanged by loop-invariant-code-motion

// -----

func.func @attribute_on_a_dma(%tags: memref<8xi32>, %i: index) {
  "affine.dma_wait"(%tags, %i, %i) {tag_map = affine_map<(d0) -> (d0)>, stage = 2 : i32} : (memref<8xi32>, index, index) -> ()
  return
}
// LLVM differs: its printer drops the attribute.
