//! Links each use of a value or block to its definition.
//!
//! When a segment closes, [`local`] settles the uses that nothing outside it can change, and lists its other events as
//! steps. After each parse, the [`Linker`] goes through the steps of all segments once, in the order of the text.
//!
//! Names have dense ids, so what a name stands for is an entry in one array, and nothing is hashed. Leaving a region
//! clears nothing: an entry counts only while the scope that made it is open ([`scopes`]). A use that comes before its
//! definition waits for it ([`values`]), and branches are linked at the end of their region ([`blocks`]).

mod blocks;
mod errors;
mod local;
mod scopes;
mod values;

use std::sync::Arc;

use mlir_core::{Key, OpId, RegionId};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::local::{LocalLinker, OpenUse, Step};
use self::local::{OPEN, StepKind};
use self::scopes::{Binding, Scope};
use self::values::ForwardUse;
use crate::diagnostic::excerpt;
use crate::names::Names;
use crate::segment::{Event, EventKind, SegmentData};
use crate::{Diagnostic, NameId, Placed, Section, Span};

/// An event of some segment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EventKey {
    pub segment: u32,
    pub index: u32,
}

/// The target of a use that has no definition.
const NOWHERE: EventKey = EventKey { segment: u32::MAX, index: 0 };

#[derive(Default)]
pub(crate) struct Links {
    /// For each use that is not settled within its segment, the event that defines it.
    targets: Vec<EventKey>,
    /// The segment that holds the next piece of a region.
    pub(crate) next_pieces: FxHashMap<Key<RegionId>, u32>,
    /// Uses that may break dominance or isolation.
    pub(crate) suspects: Vec<EventKey>,
    /// Each with the op that it is about.
    pub(crate) diagnostics: Vec<(Option<Key<OpId>>, Diagnostic)>,
}

impl Links {
    /// The event that defines what this event uses.
    #[inline]
    pub(crate) fn target(&self, placed: &Placed, key: EventKey) -> Option<EventKey> {
        let event = &placed.data.events[key.index as usize];
        match event.kind {
            EventKind::Use { .. } if event.link < OPEN => Some(EventKey { index: event.link, ..key }),
            EventKind::Use { .. } | EventKind::Branch(_) => {
                Some(self.targets[placed.slot(event)]).filter(|target| *target != NOWHERE)
            }
            _ => None,
        }
    }
}

impl Placed {
    /// The index in [`Links::targets`] of one of its open uses.
    #[inline]
    fn slot(&self, open_use: &Event) -> usize {
        (self.first_open_use + (open_use.link - OPEN)) as usize
    }
}

/// What the parses of one document share. The tables by name are kept only because fresh memory is slow.
pub(crate) struct NameTables {
    pub(crate) names: Names,
    pub(crate) local_linker: LocalLinker,
    bindings: Vec<Binding>,
}

impl NameTables {
    /// A table that grows leaves its old copies in memory for a while, and room that is never touched costs nothing.
    pub(crate) fn for_text(bytes: u32) -> Self {
        let names = (bytes as usize / 32).min(1 << 21);
        Self {
            names: Names::with_capacity(names),
            local_linker: LocalLinker::with_capacity(names),
            bindings: Vec::new(),
        }
    }
}

struct Linker<'a> {
    names: &'a Names,
    segments: Vec<Placed>,
    /// The same segments' data, to be read while the rest changes.
    data: Vec<&'a SegmentData>,
    links: Links,
    /// By name.
    bindings: &'a mut [Binding],
    /// The open regions, outermost first.
    scopes: Vec<Scope>,
    last_serial: u32,
    /// The labels and the branches of the open regions.
    labels: Vec<EventKey>,
    branches: Vec<EventKey>,
    /// The bindings that the open regions have overwritten, to be put back when those end.
    hidden: Vec<(NameId, Binding)>,
    forward_uses: FxHashMap<NameId, Vec<ForwardUse>>,
    /// Definitions that have an error already, which their other uses would only repeat.
    reported_definitions: FxHashSet<EventKey>,
    /// How often a similar name was looked for.
    searches: usize,
    /// The section's braces are off, so a function's names may have spilled into its module.
    is_unbalanced: bool,
}

/// Lays out the segments under each section's root in the order of the text, and links them.
pub(crate) fn link(
    tables: &mut NameTables,
    sections: &mut [Section],
    roots: Vec<Arc<SegmentData>>,
) -> (Vec<Placed>, Links) {
    let open_uses = roots.iter().map(|root| count_open_uses(root)).sum();
    let mut linker = Linker::new(tables, open_uses);
    for (index, (section, root)) in sections.iter_mut().zip(&roots).enumerate() {
        section.root = linker.segments.len() as u32;
        linker.is_unbalanced = root.braces != 0;
        linker.link_segment(root, section.span.start, index as u32);
        linker.report_undefined();
    }
    (linker.segments, linker.links)
}

fn count_open_uses(segment: &SegmentData) -> usize {
    let in_children: usize = segment.children.iter().map(|child| count_open_uses(&child.segment)).sum();
    segment.open_uses.len() + in_children
}

impl<'a> Linker<'a> {
    fn new(tables: &'a mut NameTables, open_uses: usize) -> Self {
        tables.bindings.clear();
        tables.bindings.resize(tables.names.len(), Binding::default());
        Self {
            names: &tables.names,
            segments: Vec::new(),
            data: Vec::new(),
            links: Links { targets: Vec::with_capacity(open_uses), ..Links::default() },
            bindings: &mut tables.bindings,
            scopes: Vec::new(),
            last_serial: 0,
            labels: Vec::new(),
            branches: Vec::new(),
            hidden: Vec::new(),
            forward_uses: FxHashMap::default(),
            reported_definitions: FxHashSet::default(),
            searches: 0,
            is_unbalanced: false,
        }
    }

    fn link_segment(&mut self, data: &'a Arc<SegmentData>, start: u32, section: u32) {
        mlir_core::cancel::poll();
        let first_open_use = self.links.targets.len();
        let segment = self.place(data, start, section);
        for step in &data.steps {
            let key = EventKey { segment, index: step.event() };
            match step.kind() {
                StepKind::Define(name) => self.define(key, name),
                StepKind::Use(index) => {
                    let target = self.use_value(key, data.open_uses[index as usize]);
                    self.links.targets[first_open_use + index as usize] = target;
                }
                StepKind::Enter(entry) => self.enter(segment, entry),
                StepKind::Exit => self.exit(),
                StepKind::Other => self.follow_rare_event(key),
            }
        }
    }

    /// Adds the segment to the file, as the next piece of the current region if there is one. Returns its index.
    fn place(&mut self, data: &'a Arc<SegmentData>, start: u32, section: u32) -> u32 {
        let segment = self.segments.len() as u32;
        let first_open_use = self.links.targets.len() as u32;
        let mut placed =
            Placed { data: data.clone(), start, section, region: None, block: None, previous: None, first_open_use };
        if let Some(root) = data.root
            && !self.scopes.is_empty()
        {
            let previous = std::mem::replace(&mut self.scope_mut().last_piece, Key { segment, id: root });
            placed.region = Some(self.scope().region);
            placed.block = self.current_block();
            placed.previous = Some(previous.segment);
            self.links.next_pieces.insert(previous, segment);
        }

        self.segments.push(placed);
        self.data.push(data);
        self.links.targets.resize(first_open_use as usize + data.open_uses.len(), NOWHERE);
        segment
    }

    fn follow_rare_event(&mut self, key: EventKey) {
        match self.event(key).kind {
            EventKind::Label(block) => self.begin_block(key, block),
            EventKind::Branch(_) => self.branches.push(key),
            EventKind::Child(index) => {
                let child = &self.data[key.segment as usize].children[index as usize];
                let parent = &self.segments[key.segment as usize];
                self.link_segment(&child.segment, parent.start + child.offset, parent.section);
            }
            EventKind::Use { .. } | EventKind::Define { .. } | EventKind::Enter { .. } | EventKind::Exit => {}
        }
    }

    #[inline]
    fn event(&self, key: EventKey) -> &'a Event {
        &self.data[key.segment as usize].events[key.index as usize]
    }

    fn span(&self, key: EventKey) -> Span {
        self.event(key).span.shifted(self.segments[key.segment as usize].start)
    }

    fn spelling(&self, key: EventKey) -> &'a str {
        excerpt(self.names.spelling(self.event(key).name))
    }

    fn set_target(&mut self, key: EventKey, target: EventKey) {
        let slot = self.segments[key.segment as usize].slot(self.event(key));
        self.links.targets[slot] = target;
    }
}
