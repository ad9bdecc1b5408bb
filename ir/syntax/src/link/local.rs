//! Links the uses that nothing outside their segment can change, once, so that a keystroke need not look at them again.

use mlir_core::def::Standing;
use mlir_core::{RegionId, Type, ValueId};

use crate::NameId;
use crate::segment::{EventKind, SegmentData};

/// Marks the link of a use that is not settled.
pub(super) const OPEN: u32 = 1 << 31;

/// An event that is left for the linker of the whole file.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The index of its event, above three bits for its kind.
    head: u32,
    detail: u32,
}

impl Step {
    #[inline]
    fn new(event: u32, kind: StepKind) -> Self {
        let (code, detail) = match kind {
            StepKind::Define(name) => (0, name.index() as u32),
            StepKind::Use(number) => (1, number),
            StepKind::Enter(Entry { region, isolated, shadows, unread }) => {
                (2, region.as_u32() << 3 | u32::from(isolated) << 2 | u32::from(shadows) << 1 | u32::from(unread))
            }
            StepKind::Exit => (3, 0),
            StepKind::Other => (4, 0),
        };
        Self { head: event << 3 | code, detail }
    }

    #[inline]
    pub(super) fn event(self) -> u32 {
        self.head >> 3
    }

    #[inline]
    pub(super) fn kind(self) -> StepKind {
        let [isolated, shadows, unread] = [4, 2, 1].map(|bit| self.detail & bit != 0);
        match self.head & 7 {
            0 => StepKind::Define(NameId::at(self.detail)),
            1 => StepKind::Use(self.detail),
            2 => StepKind::Enter(Entry { region: RegionId::from_u32(self.detail >> 3), isolated, shadows, unread }),
            3 => StepKind::Exit,
            _ => StepKind::Other,
        }
    }
}

/// The common events say here all that the linker needs, since reading them and their ops would miss the cache.
#[derive(Clone, Copy)]
pub(super) enum StepKind {
    Define(NameId),
    /// Its number among the open uses.
    Use(u32),
    Enter(Entry),
    Exit,
    Other,
}

/// A use of a value or a block that is not settled within its segment.
#[derive(Clone, Copy)]
pub(crate) struct OpenUse {
    pub(super) name: NameId,
    pub(super) ty: Type,
    pub(super) number: u16,
    pub(super) soft: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) region: RegionId,
    pub(super) isolated: bool,
    pub(super) shadows: bool,
    /// Its op is one that we cannot read.
    pub(super) unread: bool,
}

/// Kept from one segment to the next, and never cleared: an entry counts only if the event that it points to agrees.
#[derive(Default)]
pub(crate) struct LocalLinker {
    /// For each name, the event that defined it last.
    latest: Vec<u32>,
    /// The names that the open regions define.
    defined: Vec<NameId>,
    /// For each open region, the length of `defined` and the floor outside it.
    regions: Vec<(usize, u32)>,
}

impl LocalLinker {
    pub(super) fn with_capacity(names: usize) -> Self {
        Self { latest: Vec::with_capacity(names), ..Self::default() }
    }

    pub(crate) fn link(&mut self, segment: &mut SegmentData, names: usize) {
        self.latest.resize(names, u32::MAX);
        self.defined.clear();
        self.regions.clear();
        // A definition before this event may be hidden, isolated, or in a block that does not dominate.
        let mut floor = 0;
        let mut steps = Vec::with_capacity(segment.events.len() / 2);
        for index in 0..segment.events.len() as u32 {
            let event = segment.events[index as usize];
            let kind = match event.kind {
                EventKind::Use { .. } if self.settle(segment, floor, index).is_some() => continue,
                EventKind::Use { value, number, soft, .. } => {
                    let used = OpenUse { name: event.name, ty: segment.ir.value(value).ty(), number, soft };
                    StepKind::Use(leave_open(segment, index, used))
                }
                EventKind::Branch(_) => {
                    leave_open(segment, index, OpenUse { name: event.name, ty: Type::UNKNOWN, number: 0, soft: false });
                    StepKind::Other
                }
                EventKind::Define { .. } => {
                    self.latest[event.name.index()] = index;
                    self.defined.push(event.name);
                    StepKind::Define(event.name)
                }
                EventKind::Label(_) | EventKind::Child(_) => {
                    floor = index;
                    StepKind::Other
                }
                EventKind::Enter { region, isolated, shadows } => {
                    self.regions.push((self.defined.len(), floor));
                    let owner = segment.ir.region(region).op().map(|op| op.def().standing);
                    let unread = matches!(owner, Some(Standing::Opaque | Standing::Broken));
                    floor = if isolated || unread { index } else { floor };
                    StepKind::Enter(Entry { region, isolated, shadows, unread })
                }
                EventKind::Exit => {
                    let outer;
                    (outer, floor) = self.regions.pop().expect("a region ends in the segment that it begins in");
                    self.defined.drain(outer..).for_each(|name| self.latest[name.index()] = u32::MAX);
                    StepKind::Exit
                }
            };
            steps.push(Step::new(index, kind));
        }
        segment.steps = steps;
    }

    /// Links the use at `index`, if its definition is in plain sight and it has no fault.
    #[inline]
    fn settle(&self, segment: &mut SegmentData, floor: u32, index: u32) -> Option<()> {
        let (before, [event, ..]) = segment.events.split_at_mut(index as usize) else { return None };
        let EventKind::Use { value, number, .. } = event.kind else { return None };
        let at = Some(self.latest[event.name.index()]).filter(|&at| at >= floor)?;
        let definition = before.get(at as usize).filter(|definition| definition.name == event.name)?;
        let EventKind::Define { first, count } = definition.kind else { return None };
        let ty = |value| segment.ir.value(value).ty();
        let number = u32::from(number);
        (number < count && ty(value) == ty(ValueId::from_u32(first.as_u32() + number))).then(|| event.link = at)
    }
}

/// Returns its number among the open uses.
fn leave_open(segment: &mut SegmentData, event: u32, used: OpenUse) -> u32 {
    let number = segment.open_uses.len() as u32;
    segment.events[event as usize].link = OPEN | number;
    segment.open_uses.push(used);
    number
}
