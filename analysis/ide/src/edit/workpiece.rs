//! A mutable copy of a section, which remembers where each of its parts came from.

use mlir_core::{BlockId, Ir, Key, Mapping, Op, OpId, ValueId};
use mlir_passes::{Journal, PassManager, check_copy};
use mlir_syntax::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::align::Alignment;
use super::write::Scribe;
use super::{TextEdit, naming, surroundings};
use crate::{Document, Refusal};

/// How much of the section a change needs to see.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    /// The selected ops and their surroundings, which is enough for local rewrites.
    Near,
    Whole,
}

pub(crate) struct Workpiece<'d> {
    pub(super) document: &'d Document<'d>,
    pub(crate) ir: Ir,
    /// The implicit module.
    pub(crate) root: OpId,
    pub(crate) selected: Vec<OpId>,
    pub(crate) journal: Journal,
    /// Ops to print anew although they have not changed, each with whether in generic form.
    pub(crate) reprinted: FxHashMap<OpId, bool>,
    /// Ops that passes must neither replace nor move.
    pub(crate) pinned: FxHashSet<OpId>,
    /// The copy as it was made. Its ids are those of `ir`.
    pub(super) before: Ir,
    pub(super) mapping: Mapping,
    /// Where each op, value and block of `before` is in the document.
    pub(super) ops: Vec<Key<OpId>>,
    pub(super) values: FxHashMap<ValueId, Key<ValueId>>,
    pub(super) blocks: FxHashMap<BlockId, Key<BlockId>>,
    /// The text in which new names must not collide with old ones.
    pub(super) units: Vec<Span>,
}

impl<'d> Workpiece<'d> {
    /// The selected ops are in one section. Only they, and the uses of what they define, can be changed.
    pub(crate) fn new(document: &'d Document<'d>, selected: &[Key<OpId>], reach: Reach) -> Result<Self, Refusal> {
        let view = document.parse.view();
        let selected: Vec<Op> = selected.iter().map(|&op| view.op(op)).collect();
        let first = *selected.first().ok_or("no op is selected")?;
        selected.iter().try_for_each(|&op| document.require_valid(op))?;
        let (mut ir, mut mapping) = (Ir::default(), Mapping::default());
        if reach == Reach::Near {
            mapping.thinned = surroundings::of(document, &view, &selected);
        }
        let root = ir.import_op(first.ancestors().last().unwrap_or(first), &mut mapping);
        // An op's location is kept as text, but an argument's is printed.
        let segments = mapping.blocks.keys().map(|block| block.segment).collect();
        let section = document.parse.segments[first.segment.index as usize].section;
        for (argument, location) in document.parse.aliased_argument_locations(section, &segments) {
            if let Some(&copy) = mapping.values.get(&argument) {
                ir.set_argument_location(copy, Some(location.clone()));
            }
        }
        let copies: FxHashMap<_, _> = mapping.ops.iter().copied().collect();
        let mut units: Vec<Span> = selected.iter().map(|&op| unit_of(document, op)).collect();
        units.dedup();
        Ok(Self {
            document,
            before: ir.clone(),
            ir,
            root,
            selected: selected.iter().map(|op| copies[&op.key()]).collect(),
            journal: Journal::default(),
            reprinted: FxHashMap::default(),
            pinned: FxHashSet::default(),
            ops: mapping.ops.iter().map(|(original, _)| *original).collect(),
            values: mapping.values.iter().chain(&mapping.captured).map(|(original, copy)| (*copy, *original)).collect(),
            blocks: mapping.blocks.iter().map(|(original, copy)| (*copy, *original)).collect(),
            mapping,
            units,
        })
    }

    /// Lets passes at it, restricted to the selection and to what earlier passes made.
    pub(crate) fn change<T>(&mut self, work: impl FnOnce(&mut PassManager, OpId) -> T) -> T {
        let workspace = self.document.workspace;
        let dialects = workspace.dialects(&self.document.path, self.document.text());
        let cancelled = || workspace.is_cancelled();
        let made = self.ir.op_ids().skip(self.before.op_count());
        let mut manager = PassManager::new(&mut self.ir, &dialects);
        // The copy may be invalid where it is not selected. The result is verified as text.
        manager.verify_each = false;
        manager.editor.select(self.selected.iter().copied().chain(made));
        manager.editor.pinned.clone_from(&self.pinned);
        manager.editor.cancelled = Some(&cancelled);
        manager.editor.journal = Some(std::mem::take(&mut self.journal));
        let outcome = work(&mut manager, self.root);
        self.journal = manager.editor.journal.take().unwrap_or_default();
        mlir_core::cancel::poll();
        outcome
    }

    pub(crate) fn document(&self) -> &'d Document<'d> {
        self.document
    }

    pub(crate) fn copy_of(&self, op: Op) -> Option<OpId> {
        self.ops.iter().position(|original| *original == op.key()).map(|index| OpId::from_u32(index as u32))
    }

    pub(crate) fn is_changed(&self) -> bool {
        check_copy(self.before.op(self.root), self.ir.op(self.root), &|_| false).is_err()
            || !self.journal.fired.is_empty()
    }

    /// The edits that turn the document's text into what the copy now is.
    pub(crate) fn edits(&self) -> Vec<TextEdit> {
        let (view, alignment) = (self.document.parse.view(), Alignment::of(self));
        let names = naming::assign(self, &view, &alignment);
        self.document.tidy(Scribe::new(self, &view, &alignment, &names).edits())
    }

    /// Checks that its section of the edited document reads back as what the copy now is.
    pub(crate) fn confirm(&self, edited: &Document, edits: &[TextEdit]) -> Result<(), Refusal> {
        let (section, view) = (
            self.document.parse.segments[self.ops[self.root.as_u32() as usize].segment as usize].section,
            edited.parse.view(),
        );
        let is_thinned = !self.mapping.thinned.is_empty();
        let copied: FxHashSet<u32> = (self.ops.iter().filter(|_| is_thinned))
            .map(|&op| self.document.parse.spans(op).name)
            .filter(|name| !name.is_empty())
            .map(|name| name.start)
            .collect();
        let origins = Origins::new(edits);
        let was_left_out = |op: Op| {
            let name = edited.parse.spans(op.key()).name;
            is_thinned && !name.is_empty() && origins.of(name.start).is_some_and(|old| !copied.contains(&old))
        };
        let root = edited.parse.sections.get(section as usize).map(|section| view.op(edited.parse.root(section)));
        match root.map(|root| check_copy(self.ir.op(self.root), root, &was_left_out)) {
            Some(Ok(())) => Ok(()),
            other => Err(format!(
                "'{}' cannot be written so that it reads back the same",
                other.and_then(Result::err).unwrap_or("the result")
            )
            .into()),
        }
    }

    /// The attributes that were dropped with ops that the text has.
    pub(crate) fn dropped_attrs(&self) -> Vec<String> {
        let mut names: Vec<String> = self.journal.dropped_attrs.iter().map(|dropped| dropped.name.to_owned()).collect();
        names.sort();
        names.dedup();
        names
    }
}

fn unit_of(document: &Document, op: Op) -> Span {
    let is_unit = |op: &Op| {
        op.parent_def().is_none_or(|parent| parent.has(mlir_core::def::Traits::SYMBOL_TABLE))
            && op.results().is_empty()
            && op.regions().len() > 0
    };
    document.span_of(std::iter::once(op).chain(op.ancestors()).find(is_unit).unwrap_or(op))
}

/// Maps offsets in an edited text back to the old one.
struct Origins(Vec<(Span, u32)>);

impl Origins {
    fn new(edits: &[TextEdit]) -> Self {
        let placed = edits.iter().scan(0u32, |shift, edit| {
            let start = edit.span.start.wrapping_add(*shift);
            *shift = (start + edit.text.len() as u32).wrapping_sub(edit.span.end);
            Some((Span::new(start, start + edit.text.len() as u32), edit.span.end))
        });
        Self(placed.collect())
    }

    /// `None` within new text.
    fn of(&self, offset: u32) -> Option<u32> {
        match self.0[..self.0.partition_point(|(new, _)| new.start <= offset)].last() {
            Some((new, old_end)) => offset.checked_sub(new.end).map(|distance| old_end + distance),
            None => Some(offset),
        }
    }
}
