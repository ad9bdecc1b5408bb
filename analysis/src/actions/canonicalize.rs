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

use super::selection::keys;
use super::{Offers, Selection};
use crate::edit::{Reach, Workpiece};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let (document, ready) = (selection.document, selection.extent().map(|extent| selection.is_worth_trying(extent)));
    offers.add_rewrite("refactor.rewrite.canonicalize", "Canonicalize selection", ready, || {
        let pipeline = document.pipeline(&document.config().canonicalizer())?;
        let mut piece = Workpiece::new(document, &keys(&selection.ops_or_function()?), Reach::Near)?;
        piece.run(&pipeline)?;
        if piece.is_changed() { Ok(piece) } else { Err("there is nothing to simplify".into()) }
    });
}
