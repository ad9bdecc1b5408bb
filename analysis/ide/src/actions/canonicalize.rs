//! Canonicalizes the selection, or the function around the cursor.
//!
//! ```mlir
//! %zero = arith.constant 0 : i32
//! %sum = arith.addi %x, %zero : i32
//! return %sum : i32
//! ```
//! becomes
//! ```mlir
//! return %x : i32
//! ```

use std::collections::BTreeMap;

use super::selection::keys;
use super::{Offers, Refusal, Selection};
use crate::edit::{Reach, Workpiece};

/// How many ops a refusal names.
const MOST_NAMED: usize = 3;

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let ready = selection.extent().map(|extent| selection.trial_for(extent));
    offers.add_rewrite("refactor.rewrite.canonicalize", "Canonicalize selection", ready, || {
        let pipeline = document.pipeline(&document.config().canonicalizer())?;
        let mut piece = Workpiece::new(document, &keys(&selection.ops_or_function()?), Reach::Near)?;
        piece.run(&pipeline)?;
        if piece.is_changed() {
            return Ok(piece);
        }
        Err(piece.unknown_rewrites().unwrap_or_else(|| "there is nothing to simplify".into()))
    });
}

impl Workpiece<'_> {
    /// Says which of the selected ops may have folds or patterns that we do not know, if any.
    pub(super) fn unknown_rewrites(&self) -> Option<Refusal> {
        let mut defs = BTreeMap::new();
        for &selected in &self.selected {
            self.ir.op(selected).walk(&mut |op| _ = defs.insert(op.name(), op.def()));
        }
        defs.retain(|_, def| !self.document().knows_rewrites_of(def));

        let mut names: Vec<String> = defs.keys().take(MOST_NAMED).map(|name| format!("'{name}'")).collect();
        if defs.len() > MOST_NAMED {
            names.push(format!("{} more", defs.len() - MOST_NAMED));
        }
        let last = names.pop()?;
        let names = if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) };
        Some(format!("nothing was simplified, but the folds and patterns of {names} are not known here").into())
    }
}
