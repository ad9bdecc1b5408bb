//! A parsed file: its sections and segments, in the order of the text.

use std::sync::Arc;

use mlir_core::def::{Dialect, Dialects};
use mlir_core::{BlockId, Key, OpId, RegionId, Version};
use parking_lot::Mutex;

use crate::lexer::Splitting;
use crate::link::{Links, NameTables, link};
use crate::parser::{Arenas, Consulted, Parser, Question, Reusable, Setup};
use crate::segment::{Balance, SegmentData};
use crate::{Change, Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseOptions {
    pub splitting: Splitting,
    /// About how many ops a segment holds.
    pub segment_ops: u32,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self { splitting: Splitting::Sections, segment_ops: 256 }
    }
}

/// A unit of analysis: names, aliases and symbols do not reach past it.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub span: Span,
    /// The comment line that begins it; empty for the first.
    pub header: Span,
    pub kind: SectionKind,
    /// Its first segment, which holds the implicit module.
    pub root: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectionKind {
    Whole,
    /// From a pass log, so it may be cut out of a larger module.
    Dump,
    /// A part of a split file that is not MLIR.
    Foreign,
}

/// A segment, and where it stands.
pub struct Placed {
    pub data: Arc<SegmentData>,
    pub start: u32,
    pub section: u32,
    /// For one that continues a region: that region, the block that it begins in, and the segment with the piece before.
    pub(crate) region: Option<Key<RegionId>>,
    pub(crate) block: Option<Key<BlockId>>,
    pub(crate) previous: Option<u32>,
    /// Where its entries begin in the table of targets.
    pub(crate) first_open_use: u32,
}

impl Placed {
    /// Where the changes move it to, unless one touches what its parse looked at.
    fn start_after(&self, changes: &[Change]) -> Option<u32> {
        let mut start = self.start;
        for Change { removed, inserted, .. } in changes {
            if removed.end <= start {
                start = start - removed.len() + inserted;
            } else if removed.start <= start + self.data.reach {
                return None;
            }
        }
        Some(start)
    }
}

pub struct Parse {
    pub text: Text,
    pub sections: Vec<Section>,
    /// Each before its children.
    pub segments: Vec<Placed>,
    pub(crate) links: Links,
    pub options: ParseOptions,
    consulted: Consulted,
    /// The one that was set.
    version: Option<Version>,
    /// Shared with the parses that take over its segments.
    names: Arc<Mutex<NameTables>>,
    /// After the last parse from nothing.
    cold: Vocabulary,
}

/// How many names and dialects the parses of one file have met. Every typo adds to them.
#[derive(Clone, Copy, Default)]
struct Vocabulary {
    names: usize,
    dialects: usize,
}

impl Parse {
    pub fn new(text: Text, dialects: &dyn Dialects, options: ParseOptions) -> Self {
        Self::cold(Setup::new(&text, dialects, options))
    }

    pub(crate) fn cold(setup: Setup) -> Self {
        let names = Arc::new(NameTables::for_text(setup.span.len()).into());
        let parse = Self::run(setup, names, Balance::Even);
        Self { cold: parse.vocabulary(), ..parse }
    }

    fn vocabulary(&self) -> Vocabulary {
        Vocabulary { names: self.names.lock().names.len(), dialects: self.consulted.len() }
    }

    /// The parse of `text`, which is this one's after `changes`. It equals a parse from nothing.
    pub fn after(&self, text: Text, changes: &[Change], dialects: &dyn Dialects, options: ParseOptions) -> Self {
        let same = |(question, old): (&Question, &Option<Arc<_>>)| {
            question.ask(dialects).map(|new| Arc::as_ptr(&new)) == old.as_ref().map(Arc::as_ptr)
        };
        let now = self.vocabulary();
        let cold = self.cold;
        let is_crowded = now.names > 2 * cold.names + 4096 || now.dialects > 2 * cold.dialects + 256;
        let is_set_up_alike = options == self.options && dialects.version() == self.version;
        if !is_set_up_alike || is_crowded || !self.consulted.iter().all(same) {
            return Self::new(text, dialects, options);
        }
        let (reusable, braces) = self.survivors(changes);
        // Longer segments than usual are let be, or each new op would split off a tiny one.
        let lenient = ParseOptions { segment_ops: options.segment_ops.saturating_mul(2), ..options };
        let setup = Setup { reusable: &reusable, ..Setup::new(&text, dialects, lenient) };
        let mut parse = Self::run(setup, self.names.clone(), Balance::of(braces));
        parse.consulted.extend(self.consulted.iter().map(|(name, dialect)| (*name, dialect.clone())));
        Self { options, cold, ..parse }
    }

    /// The segments that the changes left alone, and the surplus of opening braces in the others.
    fn survivors(&self, changes: &[Change]) -> (Vec<Reusable>, i32) {
        let mut braces = changes.iter().map(|change| change.braces).sum();
        let mut survivors = Vec::new();
        for placed in &self.segments {
            match placed.start_after(changes) {
                // What comes before a section is no part of it, but decides where its first line begins.
                Some(start) if placed.start == 0 && start != 0 => {}
                Some(start) => survivors.push(Reusable { start, segment: placed.data.clone() }),
                None if placed.data.context.is_none() => braces += placed.data.braces,
                None => {}
            }
        }
        (survivors, braces)
    }

    fn run(setup: Setup, names: Arc<Mutex<NameTables>>, balance: Balance) -> Self {
        let arenas = Arenas::default();
        let mut table = names.lock();
        let text = setup.text.clone();
        let options = setup.options;
        let version = setup.dialects.version();
        let mut parser = Parser::new(setup, &mut table, &arenas);
        let (mut sections, roots): (Vec<Section>, Vec<_>) = parser.sections(balance).into_iter().unzip();
        let consulted = parser.consulted();
        let (segments, links) = link(&mut table, &mut sections, roots);
        drop(table);
        Self { text, sections, segments, links, options, consulted, version, names, cold: Vocabulary::default() }
    }

    /// The dialects that it was parsed with.
    pub fn dialects(&self) -> impl Iterator<Item = &Arc<Dialect>> {
        self.consulted.values().flatten()
    }

    /// The number of a name with its sigil, whether the file has that name or not.
    pub fn name_id(&self, name: &str) -> crate::NameId {
        self.names.lock().names.id(name)
    }

    /// Tests a name with its sigil, much more quickly than by its text.
    pub fn is_spelled(&self, name: crate::NameId, test: impl FnOnce(&str) -> bool) -> bool {
        test(self.names.lock().names.spelling(name))
    }

    /// The implicit module around a section's ops.
    pub fn root(&self, section: &Section) -> Key<OpId> {
        let ops = self.segments[section.root as usize].data.ir.op_count();
        Key { segment: section.root, id: OpId::from_u32(ops as u32 - 1) }
    }

    /// Whether it has as many closing braces as opening ones.
    pub fn is_balanced(&self, section: &Section) -> bool {
        self.segments[section.root as usize].data.braces == 0
    }

    /// The indices of a section's segments.
    pub fn segments_of(&self, section: u32) -> std::ops::Range<u32> {
        let start =
            |section: usize| self.sections.get(section).map_or(self.segments.len() as u32, |section| section.root);
        start(section as usize)..start(section as usize + 1)
    }

    /// The index of the section that holds the offset.
    pub fn section_at(&self, offset: u32) -> u32 {
        self.sections.partition_point(|section| section.header.start <= offset).saturating_sub(1) as u32
    }

    /// Where an op's parts are. All are empty for one that the text only implies.
    pub fn spans(&self, op: Key<OpId>) -> crate::OpSpans {
        let placed = &self.segments[op.segment as usize];
        let crate::OpSpans { whole, name, body_end } = placed.data.op_spans[op.id.as_u32() as usize];
        crate::OpSpans {
            whole: whole.shifted(placed.start),
            name: name.shifted(placed.start),
            body_end: body_end + placed.start,
        }
    }
}
