//! Types belong to the whole process, so this has one to itself.
#![expect(unsafe_code, reason = "it frees types as the server does")]

use std::path::Path;

use mlir_core::collectable_bytes;
use mlir_core::def::Dialects;
use mlir_dialects::Builtins;
use mlir_syntax::{Syntax, SyntaxForm};
use mlir_workspace::{Host, Options, Text};

#[test]
fn types_that_edits_leave_behind_are_freed() {
    the_built_in_dialects_hold_nothing_collectable();
    typing_in_a_large_type_takes_bounded_memory();
}

/// They outlive every collection, so this is what makes one safe.
fn the_built_in_dialects_hold_nothing_collectable() {
    for dialect in Builtins.names().into_iter().map(|name| Builtins.get(name).unwrap()) {
        for def in dialect.ops.values() {
            if let Some(Syntax { form: SyntaxForm::Format(format), .. }) = def.get() {
                assert!(format.compile(def).is_ok());
            }
        }
    }
    assert_eq!(collectable_bytes(), 0);
}

fn typing_in_a_large_type_takes_bounded_memory() {
    const LARGE: usize = 100_000;
    let path = Path::new("/nowhere/test.mlir");
    let head = "func.func private @f(tensor<4xf32, \"";
    let mut host = Host::new(Options { builtin_only: true, ..Options::default() });
    host.open(path, Text::new(format!("{head}{}\">)\nfunc.retrun\n", "x".repeat(LARGE))));

    for _ in 0..100 {
        let snapshot = host.snapshot();
        assert_eq!(snapshot.ir_file(path).errors().len(), 1);
        snapshot.note_settled();
        drop(snapshot);
        assert!((LARGE..15 * LARGE).contains(&collectable_bytes()), "{}", collectable_bytes());

        host.edit(path, (head.len()..head.len()).into(), "y");
        // SAFETY: there is no other host, and nothing is kept of the snapshots.
        unsafe { host.collect_garbage() };
    }
    assert!(host.text(path).contains(&"y".repeat(100)));
}
