//! A mutable copy of a section, which remembers where each of its parts came from.

use mlir_core::def::Traits;
use mlir_core::{Attr, BlockId, Ir, Key, Location, Mapping, Op, OpId, ValueId, Versions};
use mlir_passes::{Journal, PassManager, check_copy};
use mlir_syntax::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::align::Alignment;
use super::naming::Names;
use super::write::OpWriter;
use super::{TextEdit, surroundings};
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
    /// Those that must read what is written.
    pub(crate) versions: Versions,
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
        for &op in &selected {
            document.require_valid(op)?;
        }

        let mut ir = Ir::default();
        let mut mapping = Mapping::default();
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
            versions: document.versions_to_write(),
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
        self.forget_unknown_locations();
        mlir_core::cancel::poll();
        outcome
    }

    /// In text, what has no known location is written with none.
    fn forget_unknown_locations(&mut self) {
        let is_unknown = |location: Option<&Attr>| location.and_then(Attr::as_location) == Some(&Location::Unknown);
        for &op in &self.journal.relocated_ops {
            if is_unknown(self.ir.op(op).location()) {
                self.ir.set_location(op, None);
            }
        }
        for &argument in &self.journal.relocated_arguments {
            if is_unknown(self.ir.value(argument).location()) {
                self.ir.set_argument_location(argument, None);
            }
        }
    }

    fn section(&self) -> u32 {
        self.document.parse.segments[self.ops[self.root.as_u32() as usize].segment as usize].section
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
        let view = self.document.parse.view();
        let alignment = Alignment::of(self);
        let names = Names::assign(self, &view, &alignment);
        let edits = self.document.tidy(OpWriter::new(self, &view, &alignment, &names).edits());
        if self.journal.relocated_ops.is_empty() && self.journal.relocated_arguments.is_empty() {
            edits
        } else {
            self.document.without_unused_locations(self.section(), edits)
        }
    }

    /// Checks that its section of the edited document reads back as what the copy now is.
    pub(crate) fn confirm(&self, edited: &Document, edits: &[TextEdit]) -> Result<(), Refusal> {
        let refusal = |name: &str| format!("'{name}' cannot be written so that it reads back the same").into();
        let section = edited.parse.sections.get(self.section() as usize).ok_or_else(|| refusal("the result"))?;
        let view = edited.parse.view();
        let root = view.op(edited.parse.root(section));
        if self.mapping.thinned.is_empty() {
            return check_copy(self.ir.op(self.root), root, &|_| false).map_err(refusal);
        }

        // The edited document also has the ops that were not copied. They are known by where their names stood.
        let names = self.ops.iter().map(|&op| self.document.parse.spans(op).name);
        let copied: FxHashSet<u32> = names.filter(|name| !name.is_empty()).map(|name| name.start).collect();
        let old_offsets = OldOffsets::new(edits);
        let was_left_out = |op: Op| {
            let name = edited.parse.spans(op.key()).name;
            !name.is_empty() && old_offsets.of(name.start).is_some_and(|old| !copied.contains(&old))
        };
        check_copy(self.ir.op(self.root), root, &was_left_out).map_err(refusal)
    }

    /// The attributes that were dropped with ops that the text has.
    pub(crate) fn dropped_attrs(&self) -> Vec<String> {
        let mut names: Vec<String> = self.journal.dropped_attrs.iter().map(|dropped| dropped.name.to_owned()).collect();
        names.sort();
        names.dedup();
        names
    }
}

/// The function or the like that the op is in.
fn unit_of(document: &Document, op: Op) -> Span {
    let is_unit = |op: &Op| {
        op.parent_def().is_none_or(|parent| parent.has(Traits::SYMBOL_TABLE))
            && op.results().is_empty()
            && op.regions().len() > 0
    };
    document.span_of(std::iter::once(op).chain(op.ancestors()).find(is_unit).unwrap_or(op))
}

/// Maps offsets in an edited text back to the old one. It has each edit's new text, and where its old text ended.
struct OldOffsets(Vec<(Span, u32)>);

impl OldOffsets {
    fn new(edits: &[TextEdit]) -> Self {
        let mut placed = Vec::new();
        let mut old_end = 0;
        let mut new_end = 0;
        for edit in edits {
            let new_start = new_end + edit.span.start.saturating_sub(old_end);
            old_end = edit.span.end;
            new_end = new_start + edit.text.len() as u32;
            placed.push((Span::new(new_start, new_end), old_end));
        }
        Self(placed)
    }

    /// `None` within new text.
    fn of(&self, offset: u32) -> Option<u32> {
        match self.0[..self.0.partition_point(|(new, _)| new.start <= offset)].last() {
            Some((new, old_end)) => offset.checked_sub(new.end).map(|distance| old_end + distance),
            None => Some(offset),
        }
    }
}
