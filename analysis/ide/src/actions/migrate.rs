//! Respells a file for another version of MLIR.
//!
//! For LLVM 24, `memref.alloc() {alignment = 64} : memref<4xf32>` becomes `memref.alloc() alignment = 64 : memref<4xf32>`.

use std::collections::{BTreeMap, BTreeSet};

use mlir_core::def::{Dialects, Standing};
use mlir_core::{Code, Key, NamedAttr, OpId, Version, Versions};
use mlir_syntax::{
    Dependence, Feature, Span, StrictProperties, Syntax, SyntaxForm, View, is_in_dictionary, written_attrs,
};

use super::{Computed, Offers, Refusal, Selection};
use crate::edit::{Reach, Workpiece};
use crate::{Document, TextEdit};

pub struct Migration {
    /// In order.
    pub edits: Vec<TextEdit>,
    /// What could not be respelled and why, with its span in the old text. In order.
    pub left: Vec<(Span, String)>,
}

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    let version = document.set_version().unwrap_or(Version::NEWEST);
    let title = format!("Respell this file for LLVM {version}");
    let compute = || respelled(document, version);
    if let Some(error) = selection.errors().find(|error| error.code == Code::WrongVersion) {
        offers.add_fix(error, title, compute);
        return;
    }
    let lines = document.whole_lines(selection.span);
    if document.parse.dependences().any(|own| lines.overlaps(own.span) && !own.versions.contains(version)) {
        offers.add("refactor.rewrite.migrate", title, compute);
    }
}

fn respelled(document: &Document, version: Version) -> Computed {
    let Migration { edits, left } = document.migration(version)?;
    match left.into_iter().min() {
        Some((_, reason)) if edits.is_empty() => Err(reason.into()),
        _ => Ok(edits.into()),
    }
}

impl Document<'_> {
    /// For `migrate`.
    pub fn migrate(&self, version: Version) -> Result<Migration, Refusal> {
        let migration = self.migration(version)?;
        let mut left = migration.left;
        left.extend(self.unknown_spellings(version));
        left.sort();
        Ok(Migration { edits: self.keeping_expectations(migration.edits), left })
    }

    /// The ops from headers that a later version probably spells otherwise, since it has emptied most dictionaries.
    fn unknown_spellings(&self, version: Version) -> Vec<(Span, String)> {
        if version < Version::V24 {
            return Vec::new();
        }
        let view = self.parse.view();
        let dialects = self.dialects();
        let mut unknown = Vec::new();
        for (key, span) in self.ops_in(self.text().span()) {
            let op = view.op(key);
            let def = op.def();
            let is_moved = |(name, _): &NamedAttr| def.attr_def(name).is_some() && is_in_dictionary(def, name);
            if def.get::<StrictProperties>().is_none()
                && def.get::<Syntax>().is_some_and(|syntax| matches!(syntax.form, SyntaxForm::Format(_)))
                && !self.is_generic(op)
                && written_attrs(op, &[]).any(is_moved)
                && dialects.has_older_headers(def.dialect())
            {
                unknown
                    .push((span, format!("we do not know how LLVM {version} spells the attributes of '{}'", def.name)));
            }
        }
        unknown
    }

    /// What it leaves is in no order.
    fn migration(&self, version: Version) -> Result<Migration, Refusal> {
        let view = self.parse.view();
        let mut by_section = BTreeMap::<u32, BTreeSet<Key<OpId>>>::new();
        let mut left = Vec::new();
        for dependence in self.parse.dependences().filter(|dependence| self.is_misread_by(version, dependence)) {
            match self.op_to_respell(&view, &dependence) {
                Some(op) => _ = by_section.entry(self.parse.section_at(dependence.span.start)).or_default().insert(op),
                None => left.push((dependence.span, dependence.problem(version))),
            }
        }

        let mut edits = Vec::new();
        let mut changed = Vec::new();
        for ops in by_section.into_values() {
            let ops = Vec::from_iter(ops);
            let mut piece = Workpiece::new(self, &ops, Reach::Whole)?;
            piece.versions = Versions::only(version);
            let forms = ops.iter().map(|&op| self.is_generic(view.op(op)));
            piece.reprinted.extend(piece.selected.iter().copied().zip(forms));
            let own = piece.edits();
            edits.extend_from_slice(&own);
            changed.push((piece, own));
        }
        if changed.is_empty() {
            return Ok(Migration { edits, left });
        }

        let edited = self.edited(&edits);
        // Another version than the new one may still be set.
        let other_errors =
            |document: &Document| document.errors().iter().filter(|own| own.code != Code::WrongVersion).count();
        let unread = edited.parse.dependences().filter(|dependence| !dependence.versions.contains(version)).count();
        if other_errors(&edited) > other_errors(self) || unread > left.len() {
            return Err(format!("the result would not be valid in LLVM {version}").into());
        }
        for (piece, own) in &changed {
            piece.confirm(&edited, own)?;
        }
        Ok(Migration { edits, left })
    }

    fn is_misread_by(&self, version: Version, dependence: &Dependence) -> bool {
        match dependence.feature {
            Feature::AmbiguousBooleans => self.set_version() != Some(version),
            _ => !dependence.versions.contains(version),
        }
    }

    /// The op that would lose the dependence if it were printed anew.
    fn op_to_respell(&self, view: &View, dependence: &Dependence) -> Option<Key<OpId>> {
        if matches!(dependence.feature, Feature::Op(_) | Feature::Type(_)) {
            return None;
        }
        let around = self.ops_in(dependence.span).filter(|(_, whole)| whole.contains(dependence.span));
        let (op, _) = around.min_by_key(|(_, whole)| whole.len())?;
        let is_understood = view.op(op).def().standing == Standing::Defined && self.require_valid(view.op(op)).is_ok();
        is_understood.then_some(op)
    }
}
