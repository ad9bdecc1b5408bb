use mlir_core::Module;
use mlir_syntax::{ModuleText, PrintOptions};

use crate::Builtins;

/// These print in another spelling than they have in memory, so no case can hold them.
#[test]
fn unusual_bits_are_read_as_mlir_reads_them() {
    for (written, printed) in [
        ("dense<\"0xFF1F\"> : tensor<2xf4E2M1FN>", "dense<[-6.000000e+00, -6.000000e+00]>"),
        ("0x3FFF4000000000000000 : f80", "constant 0x"),
        ("{a.b = array<ui1: true>, a.c = distinct[0x1]<>} 0 : i8", "array<ui1: true>"),
    ] {
        let module = Module::parse(&format!("%a = arith.constant {written}"), &Builtins).unwrap();
        let text = module.print(PrintOptions { local_scope: true, ..PrintOptions::default() });
        assert!(text.contains(printed), "{text}");
    }
}
