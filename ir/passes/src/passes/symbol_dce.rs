//! Deletes the symbols that nothing can reach.

use mlir_core::def::Traits;
use mlir_core::{Attr, OpId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::symbols::{Reference, Tables, is_hidden, references};
use crate::{Editor, PassError};

pub(super) fn run(editor: &mut Editor, id: OpId) -> Result<(), PassError> {
    let root = editor.op(id);
    if !root.has(Traits::SYMBOL_TABLE) {
        let message =
            format!("'{}' op was scheduled to run under SymbolDCE, but does not define a symbol table", root.name());
        return Err(PassError::Failed { op: id, message });
    }
    let mut unreached = FxHashSet::default();
    let mut by_name = FxHashMap::<Attr, Vec<OpId>>::default();
    root.walk(&mut |op| {
        let in_table = || op.parent().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
        if is_hidden(op, root) && in_table() && op.is_unused() && editor.may_move(op.id) {
            unreached.insert(op.id);
            if let Some(name) = op.symbol_name() {
                by_name.entry(name.clone()).or_default().push(op.id);
            }
        }
    });
    // All but those symbols is live, and so is each symbol that something live names.
    let mut tables = Tables::default();
    let mut pending = vec![root];
    while let Some(op) = pending.pop() {
        pending.extend(op.regions().flat_map(|region| region.ops()).filter(|op| !unreached.contains(&op.id)));
        references(op, &mut |reference| {
            let targets = match reference {
                Reference::Path(path) => tables.resolve(op, path).into_vec(),
                Reference::Mention(name) => by_name.remove(&name).unwrap_or_default(),
            };
            for target in targets {
                if unreached.remove(&target) {
                    pending.push(editor.op(target));
                }
            }
        });
    }
    for op in unreached {
        editor.erase(op);
    }
    Ok(())
}
