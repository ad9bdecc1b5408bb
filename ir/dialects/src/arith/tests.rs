use crate::testing::{rejects, round_trip};

#[test]
fn prints_flags_predicates_and_result_names() {
    round_trip(
        "func.func @f(%arg0: i32, %arg1: vector<4xf32>) {
           %c-1_i32 = arith.constant -1 : i32
           %0 = arith.addi %arg0, %c-1_i32 overflow<nsw, nuw> : i32
           %1 = arith.divsi %arg0, %0 exact : i32
           %2 = arith.cmpf olt, %arg1, %arg1 fastmath<nnan,ninf> : vector<4xf32>
           %3 = arith.select %2, %arg1, %arg1 : vector<4xi1>, vector<4xf32>
           %4 = arith.truncf %3 downward : vector<4xf32> to vector<4xf16>
           %sum, %overflow = arith.addui_extended %0, %1 : i32, i1
           return
         }",
    );
}

#[test]
fn rejects_what_upstream_does() {
    let with_arguments = |op: &str| format!("func.func @f(%i: i32, %f: f32) {{\n  %0 = {op}\n  return\n}}");
    for (op, error) in [
        ("arith.addi %f, %f : f32", "'arith.addi' op operand #0 must be signless-integer-like, but got 'f32'"),
        ("arith.extsi %i : i32 to i16", "operand type 'i32' and result type 'i16' are cast incompatible"),
        ("arith.cmpi lt, %i, %i : i32", "to be one of: eq, ne, slt"),
        ("arith.constant 1 : si32", "integer return type must be signless"),
    ] {
        rejects(&with_arguments(op), error);
    }
}

#[test]
fn unusual_bits_are_read_as_mlir_reads_them() {
    for (written, printed) in [
        ("dense<\"0xFF1F\"> : tensor<2xf4E2M1FN>", "dense<[-6.000000e+00, -6.000000e+00]>"),
        ("0x3FFF4000000000000000 : f80", "constant 0x"),
        ("0x00008000000000000001 : f80", "constant 3.362"),
        ("{a.b = array<ui1: true>, a.c = distinct[0x1]<>} 0 : i8", "array<ui1: true>"),
    ] {
        let text = crate::testing::print(&crate::testing::parse(&format!("%a = arith.constant {written}")));
        assert!(text.contains(printed), "{text}");
    }
}
