//! Links each use of a value or block to its definition, in one pass over the events that the segments left open.

mod errors;
mod local;

use std::sync::Arc;

use mlir_core::{BlockId, Code, Key, OpId, RegionId, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use self::local::{Entry, OPEN, StepKind};
pub(crate) use self::local::{LocalLinker, OpenUse, Step};
use crate::diagnostic::excerpt;
use crate::names::Names;
use crate::segment::{Event, EventKind, SegmentData};
use crate::{Diagnostic, NameId, Placed, Section, Span};

/// An event of some segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EventKey {
    pub segment: u32,
    pub index: u32,
}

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

/// What a name stands for, as long as the scope that it was made in is open.
#[derive(Clone, Copy, Default)]
struct Binding {
    segment: u32,
    index: u32,
    scope: u32,
    depth: u16,
    /// Which of the region's blocks; zero for the entry, which dominates the others. All later ones share the highest.
    block: u16,
}

#[derive(Clone, Copy)]
struct Scope {
    /// Unique, and higher for a scope that opens later.
    serial: u32,
    region: Key<RegionId>,
    /// The block of its latest label.
    labelled: Option<Key<BlockId>>,
    block_number: u32,
    /// The depths of the nearest region that is isolated, and of the nearest whose names may hide others.
    isolated_at: u32,
    shadows_at: u32,
    last_piece: Key<RegionId>,
    /// How long the linker's stacks were when it opened.
    labels: usize,
    branches: usize,
    hidden: usize,
}

/// A use that came before any definition.
#[derive(Clone, Copy)]
struct Forward {
    event: EventKey,
    /// The latest scope to have opened, and the use's own block.
    serial: u32,
    block: Option<Key<BlockId>>,
    /// The isolated scope that it is in.
    unit: u32,
}

struct Linker<'a> {
    names: &'a Names,
    segments: Vec<Placed>,
    /// The same segments' data, to be read while the rest changes.
    data: Vec<&'a SegmentData>,
    links: Links,
    bindings: &'a mut [Binding],
    scopes: Vec<Scope>,
    serials: u32,
    labels: Vec<EventKey>,
    branches: Vec<EventKey>,
    hidden: Vec<(NameId, Binding)>,
    forward: FxHashMap<NameId, Vec<Forward>>,
    /// Definitions that have an error already, which their other uses would only repeat.
    disputed: FxHashSet<EventKey>,
    searches: usize,
    /// The section's braces are off, so a function's names may have spilled into its module.
    is_unbalanced: bool,
}

pub(crate) fn link(
    tables: &mut NameTables,
    sections: &mut [Section],
    roots: Vec<Arc<SegmentData>>,
) -> (Vec<Placed>, Links) {
    fn count(segment: &SegmentData) -> usize {
        segment.open_uses.len() + segment.children.iter().map(|child| count(&child.segment)).sum::<usize>()
    }
    let links = Links { targets: Vec::with_capacity(roots.iter().map(|root| count(root)).sum()), ..Links::default() };
    let (segments, data, scopes, labels, branches, hidden, forward, disputed) = Default::default();
    let NameTables { names, bindings, .. } = tables;
    bindings.clear();
    bindings.resize(names.len(), Binding::default());
    let mut linker = Linker {
        names,
        segments,
        data,
        links,
        bindings,
        scopes,
        serials: 0,
        labels,
        branches,
        hidden,
        forward,
        disputed,
        searches: 0,
        is_unbalanced: false,
    };
    for (index, (section, root)) in sections.iter_mut().zip(&roots).enumerate() {
        section.root = linker.segments.len() as u32;
        linker.is_unbalanced = root.braces != 0;
        linker.segment(root, section.span.start, index as u32);
        linker.report_undefined();
    }
    (linker.segments, linker.links)
}

impl<'a> Linker<'a> {
    fn segment(&mut self, data: &'a Arc<SegmentData>, start: u32, section: u32) {
        mlir_core::cancel::poll();
        let (segment, first_open_use) = (self.segments.len() as u32, self.links.targets.len() as u32);
        let mut placed =
            Placed { data: data.clone(), start, section, region: None, block: None, previous: None, first_open_use };
        if let Some(root) = data.root.filter(|_| !self.scopes.is_empty()) {
            let (block, scope) = (self.block(), self.scope_mut());
            let previous = std::mem::replace(&mut scope.last_piece, Key { segment, id: root });
            (placed.region, placed.block, placed.previous) = (Some(scope.region), block, Some(previous.segment));
            self.links.next_pieces.insert(previous, segment);
        }
        self.segments.push(placed);
        self.data.push(data);
        self.links.targets.resize(first_open_use as usize + data.open_uses.len(), NOWHERE);
        for step in &data.steps {
            let key = EventKey { segment, index: step.event() };
            match step.kind() {
                StepKind::Define(name) => self.define(key, name),
                StepKind::Use(index) => {
                    let OpenUse { name, ty, number, soft } = data.open_uses[index as usize];
                    self.links.targets[(first_open_use + index) as usize] =
                        self.use_value(key, name, (ty, number), soft);
                }
                StepKind::Enter(entry) => self.enter(segment, entry),
                StepKind::Exit => self.exit(),
                StepKind::Other => self.follow(key),
            }
        }
    }

    fn follow(&mut self, key: EventKey) {
        let (event, data) = (self.event(key), self.data[key.segment as usize]);
        match event.kind {
            EventKind::Label(id) => {
                let (block, previous) = (Some(Key { segment: key.segment, id }), self.block());
                let scope = self.scope_mut();
                (scope.labelled, scope.block_number) = (block, scope.block_number + u32::from(previous != block));
                self.labels.push(key);
            }
            EventKind::Branch(_) => self.branches.push(key),
            EventKind::Child(child) => {
                let (child, parent) = (&data.children[child as usize], &self.segments[key.segment as usize]);
                self.segment(&child.segment, parent.start + child.offset, parent.section);
            }
            EventKind::Use { .. } | EventKind::Define { .. } | EventKind::Enter { .. } | EventKind::Exit => {}
        }
    }

    /// The block that the linker is in.
    fn block(&self) -> Option<Key<BlockId>> {
        let Scope { labelled, region: Key { segment, id }, .. } = *self.scope();
        labelled.or_else(|| Some(Key { segment, id: self.data[segment as usize].ir.region(id).entry()?.id }))
    }

    fn scope_mut(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("a section opens a scope")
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

    #[inline]
    fn scope(&self) -> &Scope {
        self.scopes.last().expect("a section opens a scope")
    }

    #[inline]
    fn visible(&self, name: NameId) -> Option<(Binding, &Scope)> {
        let binding = self.bindings[name.index()];
        self.scopes
            .get(binding.depth as usize)
            .filter(|scope| scope.serial == binding.scope)
            .map(|scope| (binding, scope))
    }

    #[inline]
    fn bind(&mut self, name: NameId, EventKey { segment, index }: EventKey) {
        let (scope, depth) = (self.scope(), self.scopes.len() as u16 - 1);
        let block = scope.block_number.try_into().unwrap_or(u16::MAX);
        self.bindings[name.index()] = Binding { segment, index, scope: scope.serial, depth, block };
    }

    #[inline]
    fn use_value(&mut self, key: EventKey, name: NameId, wanted: (Type, u16), soft: bool) -> EventKey {
        let Some((binding, home)) = self.visible(name) else {
            let scope = self.scope();
            let forward = Forward {
                event: key,
                serial: self.serials,
                block: self.block(),
                unit: self.scopes[scope.isolated_at as usize].serial,
            };
            self.forward.entry(name).or_default().push(forward);
            return NOWHERE;
        };
        let is_plain = u32::from(binding.depth) >= self.scope().isolated_at
            && (binding.block == 0 || u32::from(binding.block) == home.block_number);
        if !is_plain && !soft {
            self.links.suspects.push(key);
        }
        let target = EventKey { segment: binding.segment, index: binding.index };
        if self.fits(key, target, wanted) { target } else { NOWHERE }
    }

    /// Checks a use against its definition. Returns whether that has such a result at all.
    #[inline]
    fn fits(&mut self, key: EventKey, target: EventKey, (ty, number): (Type, u16)) -> bool {
        let number = u32::from(number);
        let EventKind::Define { first, count } = self.event(target).kind else { return true };
        if number >= count {
            self.dispute(key, target, Code::UndefinedValue, "reference to invalid result number".to_owned());
            return false;
        }
        let defined =
            self.data[target.segment as usize].ir.value(mlir_core::ValueId::from_u32(first.as_u32() + number)).ty();
        if ty.surely_differs(defined) {
            self.mismatch(key, target, ty, defined, number);
        }
        true
    }

    #[inline]
    fn define(&mut self, key: EventKey, name: NameId) {
        if let Some((old, _)) = self.visible(name) {
            self.redefine(key, name, old);
        }
        self.bind(name, key);
        if !self.forward.is_empty() {
            self.resolve_forward(key, name);
        }
    }

    /// Links the earlier uses that are within the region of this definition.
    fn resolve_forward(&mut self, key: EventKey, name: NameId) {
        let Some(waiting) = self.forward.get_mut(&name) else { return };
        let serial = self.scopes.last().map_or(0, |scope| scope.serial);
        let inside = waiting.split_off(waiting.partition_point(|forward| forward.serial < serial));
        if waiting.is_empty() {
            self.forward.remove(&name);
        }
        for forward in inside {
            let EventKind::Use { value, number, user, soft, .. } = self.event(forward.event).kind else { continue };
            let ir = &self.data[forward.event.segment as usize].ir;
            // Before its definition in one block, a name in the header of a region is that region's argument.
            if soft && ir.op(user).regions().len() > 0 && (forward.block == self.block() || forward.serial > serial) {
                continue;
            }
            if self.fits(forward.event, key, (ir.value(value).ty(), number)) {
                self.set_target(forward.event, key);
                self.links.suspects.extend((!soft).then_some(forward.event));
            }
        }
    }

    #[inline]
    fn enter(&mut self, segment: u32, Entry { region, isolated, shadows, unread }: Entry) {
        let (key, depth) = (Key { segment, id: region }, self.scopes.len() as u32);
        let (isolated_at, shadows_at) =
            self.scopes.last().map_or((0, 0), |outer| (outer.isolated_at, outer.shadows_at));
        self.serials += 1;
        self.scopes.push(Scope {
            serial: self.serials,
            region: key,
            labelled: None,
            block_number: 0,
            isolated_at: if isolated { depth } else { isolated_at },
            shadows_at: if shadows || (isolated && self.is_unbalanced) { depth } else { shadows_at },
            last_piece: key,
            labels: self.labels.len(),
            branches: self.branches.len(),
            hidden: self.hidden.len(),
        });
        if unread {
            self.bind_mentions(key);
        }
    }

    /// Any name in the text of an op that we cannot read may declare an argument of its region.
    fn bind_mentions(&mut self, Key { segment, id }: Key<RegionId>) {
        let data = self.data[segment as usize];
        let operands = data.ir.region(id).op().into_iter().flat_map(|op| op.operands());
        for index in operands.filter_map(|operand| operand.placeholder_tag()) {
            let name = data.events[index as usize].name;
            self.hidden.extend(self.visible(name).map(|(old, _)| (name, old)));
            self.bind(name, EventKey { segment, index });
        }
    }

    fn exit(&mut self) {
        let scope = self.scopes.pop().expect("each region is entered first");
        self.hidden.drain(scope.hidden..).rev().for_each(|(name, binding)| self.bindings[name.index()] = binding);
        if self.labels.len() > scope.labels || self.branches.len() > scope.branches {
            let (labels, branches) = (self.labels.split_off(scope.labels), self.branches.split_off(scope.branches));
            self.link_blocks(&labels, &branches);
        }
    }

    /// A block's name is its region's alone, so it borrows the name's binding just for now.
    fn link_blocks(&mut self, labels: &[EventKey], branches: &[EventKey]) {
        self.serials += 1;
        let scope = self.serials;
        for &label in labels {
            let (name, EventKey { segment, index }) = (self.event(label).name, label);
            match self.bindings[name.index()] {
                first if first.scope == scope => {
                    let message = format_args!("redefinition of block '{}'", self.spelling(label));
                    let first = self.span(EventKey { segment: first.segment, index: first.index });
                    self.report(
                        label,
                        Diagnostic::new(Code::Redefinition, self.span(label), message)
                            .with_note(first, "previously defined here"),
                    );
                }
                _ => self.bindings[name.index()] = Binding { segment, index, scope, ..Binding::default() },
            }
        }
        let mut reported = FxHashSet::default();
        for &branch in branches {
            let name = self.event(branch).name;
            match self.bindings[name.index()] {
                Binding { segment, index, scope: own, .. } if own == scope => {
                    self.set_target(branch, EventKey { segment, index })
                }
                _ if reported.insert(name) => {
                    let (name, near) = (self.spelling(branch), self.near(branch, labels.iter().copied()));
                    let message = format_args!("reference to an undefined block '{name}'{near}");
                    self.report(branch, Diagnostic::new(Code::UndefinedBlock, self.span(branch), message));
                }
                _ => {}
            }
        }
    }
}
