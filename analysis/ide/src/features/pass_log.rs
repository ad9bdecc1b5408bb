//! What each dump of a pass log changed.

use mlir_core::Op;
use mlir_core::def::Traits;
use mlir_syntax::{SectionKind, Span};
use similar::{ChangeTag, TextDiff};

use crate::Document;
use crate::locate::ops_directly_in;

/// One op as a dump shows it, and as the last dump before that did.
#[derive(Clone, Debug, PartialEq)]
pub struct DumpChange {
    pub title: String,
    pub before: String,
    pub after: String,
    pub added_lines: usize,
    pub removed_lines: usize,
}

/// `After Canonicalizer (canonicalize)`
pub(super) fn dump_title(header: &str) -> &str {
    let title = header.split_once("IR Dump ").map_or(header, |(_, title)| title);
    title.trim_end_matches(['/', '-', '*', ' '])
}

impl Document<'_> {
    /// The header of each dump but the first.
    pub fn later_dumps(&self) -> Vec<Span> {
        let dumps = self.parse.sections.iter().filter(|section| section.kind == SectionKind::Dump);
        dumps.skip(1).map(|dump| dump.header).collect()
    }

    /// `None` if no earlier dump has the op of the dump at this offset.
    pub fn dump_change(&self, offset: u32) -> Option<DumpChange> {
        let view = self.parse.view();
        let index = self.parse.section_at(offset) as usize;
        let root = |index: usize| view.op(self.parse.root(&self.parse.sections[index]));
        let op = root(index).body().ops().next()?;
        let earlier = (0..index).rev().find_map(|section| find_same(root(section), op))?;

        let before = self.dedented(self.span_of(earlier)) + "\n";
        let after = self.dedented(self.span_of(op)) + "\n";
        let title = dump_title(&self.slice(self.parse.sections[index].header)).to_owned();
        Some(mlir_core::cancel::abandonable(move || {
            let diff = TextDiff::configure().timeout(mlir_tools::DIFF_PATIENCE).diff_lines(&before, &after);
            let count = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count();
            let added_lines = count(ChangeTag::Insert);
            let removed_lines = count(ChangeTag::Delete);
            DumpChange { title, before, after, added_lines, removed_lines }
        }))
    }
}

/// The op of the same name and symbol, among the symbols in `parent`.
fn find_same<'v>(parent: Op<'v>, wanted: Op) -> Option<Op<'v>> {
    // A pass may turn a symbol into another kind of op, as from `func.func` to `llvm.func`.
    let is_same = |op: &Op| {
        op.symbol_name() == wanted.symbol_name() && (op.name() == wanted.name() || op.symbol_name().is_some())
    };
    ops_directly_in(parent).find(is_same).or_else(|| {
        let mut tables = ops_directly_in(parent).filter(|op| op.def().might_have(Traits::SYMBOL_TABLE));
        tables.find_map(|table| find_same(table, wanted))
    })
}
