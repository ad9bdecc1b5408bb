use crate::testing::{rejects, round_trip};

#[test]
fn prints_functions_and_globals() {
    round_trip(
        r#"llvm.mlir.global private hidden unnamed_addr constant @text("ab") {addr_space = 0 : i32}
           llvm.func @printf(!llvm.ptr {llvm.noalias}, ...) -> i32
           llvm.func internal fastcc @f(%arg0: i32, %arg1: !llvm.struct<"s", packed (i32, array<2 x ptr<1>>)>) {
             %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
             %1 = llvm.mlir.addressof @text : !llvm.ptr
             %2 = llvm.getelementptr inbounds|nuw %1[%0, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i8)>
             %3 = llvm.call tail @printf(%2, %0) vararg(!llvm.func<i32 (ptr, ...)>) ["t"(%0 : i32)] : (!llvm.ptr, i32) -> i32
             llvm.call %1(%3) : !llvm.ptr, (i32) -> ()
             %4 = llvm.load volatile %1 atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
             %5 = llvm.icmp "slt" %4, %0 : i32
             %6 = llvm.extractvalue %arg1[1, 0] : !llvm.struct<"s", packed (i32, array<2 x ptr<1>>)>
             llvm.switch %0 : i32, ^bb1 [
               -1: ^bb2(%5 : i1)
             ]
           ^bb1:  // pred: ^bb0
             llvm.unreachable
           ^bb2(%7: i1):  // pred: ^bb0
             llvm.return
           }"#,
    );
}

#[test]
fn keeps_a_recursive_struct() {
    round_trip(r#"llvm.func @f(!llvm.struct<"node", (i32, struct<"node">)>)"#);
}

#[test]
fn rejects_what_upstream_does() {
    for (op, error) in [
        ("llvm.sext %i : i32 to i16", "integer width of the output type is smaller or equal"),
        ("llvm.fadd %i, %i : i32", "operand #0 must be floating point LLVM type or"),
        ("llvm.mlir.constant(1 : i32) : f32", "expected integer type"),
        ("llvm.mlir.undef : !llvm.array<2 x void>", "invalid array element type: '!llvm.void'"),
        ("llvm.call @f(%i) : (i32) -> i32", "incorrect number of operands (1) for callee (expecting: 2)"),
        ("llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8)>", "to be constant"),
        ("llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32", "unsupported ordering 'release'"),
    ] {
        rejects(&format!("llvm.func @f(%i: i32, %p: !llvm.ptr) {{\n  %0 = {op}\n  llvm.return\n}}"), error);
    }
}
