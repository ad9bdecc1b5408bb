func.func @narrow_index(%x: index) -> index {
  %r = arith.muli %x, %x overflow<nsw> : index
  return %r : index
}
// after convert-arith-to-llvm{index-bitwidth=32}:
// | func.func @narrow_index(%arg0: index) -> index {
// |   %0 = builtin.unrealized_conversion_cast %arg0 : index to i32
// |   %1 = llvm.mul %0, %0 overflow<nsw> : i32
// |   %2 = builtin.unrealized_conversion_cast %1 : i32 to index
// |   return %2 : index
// | }

// -----

func.func @small_constants_fold_at_any_width() -> index {
  %c12 = arith.constant 12 : index
  %c4 = arith.constant 4 : index
  %r = arith.divui %c12, %c4 : index
  return %r : index
}
// after convert-arith-to-llvm{index-bitwidth=32}:
// | func.func @small_constants_fold_at_any_width() -> index {
// |   %0 = llvm.mlir.constant(12 : index) : i32
// |   %1 = llvm.mlir.constant(4 : index) : i32
// |   %2 = llvm.mlir.constant(3 : index) : i32
// |   %3 = builtin.unrealized_conversion_cast %2 : i32 to index
// |   return %3 : index
// | }

// -----

func.func @negative_constant_depends_on_the_width() -> index {
  %c-1 = arith.constant -1 : index
  %c1 = arith.constant 1 : index
  %r = arith.shrui %c-1, %c1 : index
  return %r : index
}
// LLVM differs: it shifts 64 bits, and so gives -1
// after convert-arith-to-llvm{index-bitwidth=32}:
// | func.func @negative_constant_depends_on_the_width() -> index {
// |   %0 = llvm.mlir.constant(-1 : index) : i32
// |   %1 = llvm.mlir.constant(1 : index) : i32
// |   %2 = llvm.lshr %0, %1 : i32
// |   %3 = builtin.unrealized_conversion_cast %2 : i32 to index
// |   return %3 : index
// | }

// -----

func.func @tensors_stay(%x: tensor<2xi8>, %y: tensor<2xi8>) -> tensor<2xi8> {
  %r = arith.addi %x, %y : tensor<2xi8>
  return %r : tensor<2xi8>
}
// unchanged by convert-arith-to-llvm

// -----

func.func @flags(%x: f32, %y: f32) -> i1 {
  %a = arith.addf %x, %y fastmath<reassoc, nnan> : f32
  %b = arith.truncf %a downward : f32 to f16
  %r = arith.cmpf ult, %b, %b : f16
  return %r : i1
}
// after convert-arith-to-llvm:
// | func.func @flags(%arg0: f32, %arg1: f32) -> i1 {
// |   %0 = llvm.fadd %arg0, %arg1 {fastmathFlags = #llvm.fastmath<nnan, reassoc>} : f32
// |   %1 = llvm.intr.experimental.constrained.fptrunc %0 downward ignore : f32 to f16
// |   %2 = llvm.fcmp "ult" %1, %1 : f16
// |   return %2 : i1
// | }

// -----

func.func @index_casts(%x: i8) -> i64 {
  %a = arith.index_castui %x : i8 to index
  %b = arith.index_cast %a : index to i16
  %c = arith.extsi %b : i16 to i64
  %d = arith.index_cast %a : index to i64
  %r = arith.ori %c, %d : i64
  return %r : i64
}
// after convert-arith-to-llvm:
// | func.func @index_casts(%arg0: i8) -> i64 {
// |   %0 = llvm.zext %arg0 : i8 to i64
// |   %1 = llvm.trunc %0 : i64 to i16
// |   %2 = llvm.sext %1 : i16 to i64
// |   %3 = llvm.or %2, %0 : i64
// |   return %3 : i64
// | }

// -----

func.func @rows_of_a_vector(%x: vector<2x1x3xi8>, %y: vector<2x1x3xi8>) -> vector<2x1x3xi8> {
  %r = arith.subi %x, %y : vector<2x1x3xi8>
  return %r : vector<2x1x3xi8>
}
// after convert-arith-to-llvm:
// | func.func @rows_of_a_vector(%arg0: vector<2x1x3xi8>, %arg1: vector<2x1x3xi8>) -> vector<2x1x3xi8> {
// |   %0 = builtin.unrealized_conversion_cast %arg1 : vector<2x1x3xi8> to !llvm.array<2 x array<1 x vector<3xi8>>>
// |   %1 = builtin.unrealized_conversion_cast %arg0 : vector<2x1x3xi8> to !llvm.array<2 x array<1 x vector<3xi8>>>
// |   %2 = llvm.mlir.poison : !llvm.array<2 x array<1 x vector<3xi8>>>
// |   %3 = llvm.extractvalue %1[0, 0] : !llvm.array<2 x array<1 x vector<3xi8>>> 
// |   %4 = llvm.extractvalue %0[0, 0] : !llvm.array<2 x array<1 x vector<3xi8>>> 
// |   %5 = llvm.sub %3, %4 : vector<3xi8>
// |   %6 = llvm.insertvalue %5, %2[0, 0] : !llvm.array<2 x array<1 x vector<3xi8>>> 
// |   %7 = llvm.extractvalue %1[1, 0] : !llvm.array<2 x array<1 x vector<3xi8>>> 
// |   %8 = llvm.extractvalue %0[1, 0] : !llvm.array<2 x array<1 x vector<3xi8>>> 
// |   %9 = llvm.sub %7, %8 : vector<3xi8>
// |   %10 = llvm.insertvalue %9, %6[1, 0] : !llvm.array<2 x array<1 x vector<3xi8>>> 
// |   %11 = builtin.unrealized_conversion_cast %10 : !llvm.array<2 x array<1 x vector<3xi8>>> to vector<2x1x3xi8>
// |   return %11 : vector<2x1x3xi8>
// | }

// -----

func.func @unsigned_division_rounds_up(%x: i32, %y: i32) -> i32 {
  %r = arith.ceildivui %x, %y : i32
  return %r : i32
}
// after convert-arith-to-llvm:
// | func.func @unsigned_division_rounds_up(%arg0: i32, %arg1: i32) -> i32 {
// |   %0 = llvm.mlir.constant(0 : i32) : i32
// |   %1 = llvm.icmp "eq" %arg0, %0 : i32
// |   %2 = llvm.mlir.constant(1 : i32) : i32
// |   %3 = llvm.sub %arg0, %2 : i32
// |   %4 = llvm.udiv %3, %arg1 : i32
// |   %5 = llvm.add %4, %2 : i32
// |   %6 = llvm.select %1, %0, %5 : i1, i32
// |   return %6 : i32
// | }

// -----

func.func @signed_division_rounds_up(%x: i32, %y: i32) -> i32 {
  %r = arith.ceildivsi %x, %y : i32
  return %r : i32
}
// after convert-arith-to-llvm:
// | func.func @signed_division_rounds_up(%arg0: i32, %arg1: i32) -> i32 {
// |   %0 = llvm.mlir.constant(0 : i32) : i32
// |   %1 = llvm.mlir.constant(1 : i32) : i32
// |   %2 = llvm.sdiv %arg0, %arg1 : i32
// |   %3 = llvm.mul %2, %arg1 : i32
// |   %4 = llvm.icmp "ne" %arg0, %3 : i32
// |   %5 = llvm.icmp "slt" %arg0, %0 : i32
// |   %6 = llvm.icmp "slt" %arg1, %0 : i32
// |   %7 = llvm.icmp "eq" %5, %6 : i1
// |   %8 = llvm.and %4, %7 : i1
// |   %9 = llvm.add %2, %1 : i32
// |   %10 = llvm.select %8, %9, %2 : i1, i32
// |   return %10 : i32
// | }

// -----

func.func @signed_division_rounds_down(%x: i32, %y: i32) -> i32 {
  %r = arith.floordivsi %x, %y : i32
  return %r : i32
}
// after convert-arith-to-llvm:
// | func.func @signed_division_rounds_down(%arg0: i32, %arg1: i32) -> i32 {
// |   %0 = llvm.sdiv %arg0, %arg1 : i32
// |   %1 = llvm.mul %0, %arg1 : i32
// |   %2 = llvm.icmp "ne" %arg0, %1 : i32
// |   %3 = llvm.mlir.constant(0 : i32) : i32
// |   %4 = llvm.icmp "slt" %arg0, %3 : i32
// |   %5 = llvm.icmp "slt" %arg1, %3 : i32
// |   %6 = llvm.icmp "ne" %4, %5 : i1
// |   %7 = llvm.and %2, %6 : i1
// |   %8 = llvm.mlir.constant(-1 : i32) : i32
// |   %9 = llvm.add %0, %8 : i32
// |   %10 = llvm.select %7, %9, %0 : i1, i32
// |   return %10 : i32
// | }

// -----

func.func @sum_with_carry(%x: i32, %y: i32) -> (i32, i1) {
  %r:2 = arith.addui_extended %x, %y : i32, i1
  return %r#0, %r#1 : i32, i1
}
// after convert-arith-to-llvm:
// | func.func @sum_with_carry(%arg0: i32, %arg1: i32) -> (i32, i1) {
// |   %0 = "llvm.intr.uadd.with.overflow"(%arg0, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
// |   %1 = llvm.extractvalue %0[0] : !llvm.struct<(i32, i1)> 
// |   %2 = llvm.extractvalue %0[1] : !llvm.struct<(i32, i1)> 
// |   return %1, %2 : i32, i1
// | }

// -----

func.func @halves_of_a_product(%x: i32, %y: i32) -> (i32, i32) {
  %r:2 = arith.mulsi_extended %x, %y : i32
  return %r#0, %r#1 : i32, i32
}
// after convert-arith-to-llvm:
// | func.func @halves_of_a_product(%arg0: i32, %arg1: i32) -> (i32, i32) {
// |   %0 = llvm.sext %arg0 : i32 to i64
// |   %1 = llvm.sext %arg1 : i32 to i64
// |   %2 = llvm.mul %0, %1 : i64
// |   %3 = llvm.trunc %2 : i64 to i32
// |   %4 = llvm.mlir.constant(32 : i64) : i64
// |   %5 = llvm.lshr %2, %4 : i64
// |   %6 = llvm.trunc %5 : i64 to i32
// |   return %3, %6 : i32, i32
// | }

// -----

func.func @choice_of_buffers(%p: i1, %x: memref<?xf32>, %y: memref<?xf32>) -> memref<?xf32> {
  %r = arith.select %p, %x, %y : memref<?xf32>
  return %r : memref<?xf32>
}
// after convert-arith-to-llvm:
// | func.func @choice_of_buffers(%arg0: i1, %arg1: memref<?xf32>, %arg2: memref<?xf32>) -> memref<?xf32> {
// |   %0 = builtin.unrealized_conversion_cast %arg2 : memref<?xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// |   %1 = builtin.unrealized_conversion_cast %arg1 : memref<?xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// |   %2 = llvm.select %arg0, %1, %0 : i1, !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
// |   %3 = builtin.unrealized_conversion_cast %2 : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> to memref<?xf32>
// |   return %3 : memref<?xf32>
// | }
