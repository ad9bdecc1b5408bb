//! Keeps passes from losing the attributes that a user has put on ops.

use mlir_core::{Key, Name, NamedAttr, OpId};
use mlir_syntax::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reach, Workpiece};
use crate::{Document, Refusal};

/// Pinning one op can send a rewrite to another. After this many tries, all that have attributes are pinned.
const TRIES: usize = 4;

/// An op that a pipeline would have rewritten or deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct KeptOp {
    pub name: Name,
    pub span: Span,
    /// One that would have been lost.
    pub attribute: Name,
}

impl<'d> Workpiece<'d> {
    /// Changes a copy of all of a section, and starts over with those ops pinned that lost an attribute.
    pub(crate) fn keeping_attributes(
        document: &'d Document<'d>,
        root: Key<OpId>,
        change: impl Fn(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(Self, Vec<KeptOp>), Refusal> {
        let mut pinned = FxHashSet::default();
        let mut kept = Vec::new();
        for tries in 0.. {
            let mut piece = Self::new(document, &[root], Reach::Whole)?;
            if tries == TRIES {
                pinned.extend(piece.ops_with_attributes());
            }
            piece.pinned.clone_from(&pinned);
            change(&mut piece)?;
            let losses = piece.lost_attributes();
            if losses.is_empty() {
                kept.sort_by_key(|op: &KeptOp| op.span);
                return Ok((piece, kept));
            }
            for (op, attribute) in losses {
                let name = piece.before.op(op).name();
                if !pinned.insert(op) {
                    return Err(format!("'{name}' would lose its attribute '{attribute}'").into());
                }
                let span = document.parse.spans(piece.ops[op.as_u32() as usize]).name;
                kept.push(KeptOp { name, span, attribute });
            }
        }
        unreachable!("once all are pinned, any loss is refused")
    }

    fn ops_with_attributes(&self) -> impl Iterator<Item = OpId> {
        self.before.op_ids().filter(|&op| self.before.op(op).discardable_attrs().next().is_some())
    }

    /// Each original op with an attribute that neither it, nor a copy of it, nor what replaced it still has.
    fn lost_attributes(&self) -> Vec<(OpId, Name)> {
        let originals: Vec<OpId> = self.ops_with_attributes().collect();
        if originals.is_empty() {
            return Vec::new();
        }
        let mut present = FxHashSet::default();
        self.ir.op(self.root).walk(&mut |op| _ = present.insert(op.id));
        let mut derived = FxHashMap::<OpId, Vec<OpId>>::default();
        for &(from, to) in self.journal.cloned_ops.iter().chain(&self.journal.carried_attrs) {
            derived.entry(from).or_default().push(to);
        }
        // A conversion replaces an op's results by those of a new op, with no pattern.
        let defining_op = |value| self.ir.value(value).defining_op().map(|op| op.id);
        for &(old, new) in &self.journal.replaced {
            if let Some((from, to)) = defining_op(old).zip(defining_op(new))
                && to.as_u32() as usize >= self.before.op_count()
            {
                derived.entry(from).or_default().push(to);
            }
        }
        let survives = |original: OpId, (name, value): &NamedAttr| {
            let mut seen = FxHashSet::default();
            let mut pending = vec![original];
            while let Some(op) = pending.pop() {
                if present.contains(&op) && self.ir.op(op).stored_attr(name) == Some(value) {
                    return true;
                }
                pending.extend(derived.get(&op).into_iter().flatten().filter(|&&next| seen.insert(next)));
            }
            false
        };
        let loss = |op: OpId| {
            let (name, _) = self.before.op(op).discardable_attrs().find(|attr| !survives(op, attr))?;
            Some((op, *name))
        };
        originals.into_iter().filter_map(loss).collect()
    }
}
