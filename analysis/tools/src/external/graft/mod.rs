//! Makes our IR equal to what a child process printed, reusing each op that the child left as it was. Those then keep
//! their text, names and comments.
//!
//! This file chooses the ops to take back. For each, `pairing` finds which of the child's ops are ours, and `rebuild`
//! arranges those, and makes the others, as the output has them.

mod pairing;
mod rebuild;

use mlir_core::def::Traits;
use mlir_core::{Attr, AttrKind, Op, OpId, Part, Position};
use mlir_passes::Editor;
use rustc_hash::FxHashSet;

/// The child saw all of `top`. What it did to `op` is taken, or with a selection, what it did to the functions around that.
pub(super) fn take_back(editor: &mut Editor, top: OpId, op: OpId, output: Op) -> Result<(), String> {
    let mut targets = Vec::new();
    collect_wholly_selected(editor, editor.op(op), &mut targets);
    if targets.is_empty() {
        return Err("select a function, since this pass cannot be restricted to less".into());
    }
    for target in targets {
        let source =
            counterpart(editor.op(target), top, output).ok_or("its output no longer has the selected function")?;
        if target != top && holds_distinct(source) {
            return Err("run it on the whole module, since its output numbers `distinct` attributes anew".into());
        }
        rebuild::make_equal(editor, target, source);
        if target != top {
            add_new_symbols(editor, target, source);
        }
    }
    Ok(())
}

fn ops_directly_in(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(|region| region.ops())
}

/// Visits each attribute of the op, and of the ops in it.
fn visit_attrs(root: Op, mut visit: impl FnMut(Part)) {
    root.walk(&mut |op| {
        for (_, value) in op.attrs() {
            visit(Part::Attr(value));
        }
    });
}

fn holds_distinct(root: Op) -> bool {
    fn search(part: Part, found: &mut bool) {
        *found |= matches!(part, Part::Attr(attr) if matches!(attr.kind(), AttrKind::Distinct { .. }));
        if !*found && part.contents().aliased {
            part.for_each_part(&mut |inner| search(inner, found));
        }
    }
    let mut found = false;
    visit_attrs(root, |attr| search(attr, &mut found));
    found
}

/// The outermost ops that are selected, or that are functions whose whole body is.
fn collect_wholly_selected(editor: &Editor, op: Op, found: &mut Vec<OpId>) {
    let is_body_selected =
        || ops_directly_in(op).next().is_some() && ops_directly_in(op).all(|inner| editor.is_selected(inner.id));
    if editor.is_selected(op.id) || (!op.has(Traits::SYMBOL_TABLE) && is_body_selected()) {
        found.push(op.id);
    } else if op.def().might_have(Traits::SYMBOL_TABLE) {
        for inner in ops_directly_in(op).filter(|inner| inner.regions().len() > 0) {
            collect_wholly_selected(editor, inner, found);
        }
    }
}

/// The op of the output with the same path of symbol names. Those with the same name, or with none, go by their order.
fn counterpart<'o>(op: Op, top: OpId, output: Op<'o>) -> Option<Op<'o>> {
    if op.id == top {
        return Some(output);
    }
    let has_its_name = |other: &Op| other.symbol_name() == op.symbol_name();
    let position = op.parent_region()?.ops().filter(has_its_name).position(|other| other == op)?;
    let table = counterpart(op.parent()?, top, output)?;
    table.regions().next()?.ops().filter(has_its_name).nth(position)
}

/// Copies the symbols that the function now names and the child made, such as an outlined function.
fn add_new_symbols(editor: &mut Editor, function: OpId, source: Op) {
    let Some(their_table) = source.parent_region() else { return };
    let our_symbols = editor.op(function).parent_region().into_iter().flat_map(|table| table.ops());
    let mut known: FxHashSet<Attr> = our_symbols.filter_map(|op| op.symbol_name().cloned()).collect();

    let mut pending = vec![source];
    while let Some(op) = pending.pop() {
        for name in symbols_named_in(op) {
            let is_new = known.insert(name.clone());
            if is_new && let Some(symbol) = their_table.ops().find(|op| op.symbol_name() == Some(&name)) {
                let copy = editor.ir_mut().import_op(symbol, &mut Default::default());
                editor.ir_mut().insert(copy, Position::Before(function));
                pending.push(symbol);
            }
        }
    }
}

/// Of a nested reference, only the first name.
fn symbols_named_in(root: Op) -> Vec<Attr> {
    fn search(part: Part, names: &mut Vec<Attr>) {
        match part {
            Part::Attr(attr) if let Some(path) = attr.as_symbol_path() => names.extend(path.first().cloned()),
            _ if part.contents().symbols => part.for_each_part(&mut |inner| search(inner, names)),
            _ => {}
        }
    }
    let mut names = Vec::new();
    visit_attrs(root, |attr| search(attr, &mut names));
    names
}
