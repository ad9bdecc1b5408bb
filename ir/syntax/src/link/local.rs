//! Links the uses that nothing outside their segment can change, once, so that a keystroke need not look at them again.

use mlir_core::def::Standing;
use mlir_core::{RegionId, Type, ValueId};

use crate::NameId;
use crate::segment::{EventKind, SegmentData};

/// Marks the link of a use that is not settled.
pub(super) const OPEN: u32 = 1 << 31;

/// An event that is left for the linker of the whole file. It is a [`StepKind`] packed into eight bytes, since a
/// keystroke reads all of a file's steps.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// The index of its event, above the bits for its kind.
    head: u32,
    /// The name, the number of the use, or the region above the bits for its flags.
    detail: u32,
}

impl Step {
    const KIND_BITS: u32 = 3;
    const DEFINE: u32 = 0;
    const USE: u32 = 1;
    const ENTER: u32 = 2;
    const EXIT: u32 = 3;
    const OTHER: u32 = 4;

    const FLAG_BITS: u32 = 3;
    const UNREAD: u32 = 1;
    const SHADOWS: u32 = 2;
    const ISOLATED: u32 = 4;

    #[inline]
    fn new(event: u32, kind: StepKind) -> Self {
        let flag = |is_set: bool, bit: u32| if is_set { bit } else { 0 };
        let (code, detail) = match kind {
            StepKind::Define(name) => (Self::DEFINE, name.index() as u32),
            StepKind::Use(number) => (Self::USE, number),
            StepKind::Enter(RegionEntry { region, isolated, shadows, unread }) => {
                let flags = flag(isolated, Self::ISOLATED) | flag(shadows, Self::SHADOWS) | flag(unread, Self::UNREAD);
                (Self::ENTER, region.as_u32() << Self::FLAG_BITS | flags)
            }
            StepKind::Exit => (Self::EXIT, 0),
            StepKind::Other => (Self::OTHER, 0),
        };
        Self { head: event << Self::KIND_BITS | code, detail }
    }

    #[inline]
    pub(super) fn event(self) -> u32 {
        self.head >> Self::KIND_BITS
    }

    #[inline]
    pub(super) fn kind(self) -> StepKind {
        match self.head % (1 << Self::KIND_BITS) {
            Self::DEFINE => StepKind::Define(NameId::at(self.detail)),
            Self::USE => StepKind::Use(self.detail),
            Self::ENTER => StepKind::Enter(RegionEntry {
                region: RegionId::from_u32(self.detail >> Self::FLAG_BITS),
                isolated: self.detail & Self::ISOLATED != 0,
                shadows: self.detail & Self::SHADOWS != 0,
                unread: self.detail & Self::UNREAD != 0,
            }),
            Self::EXIT => StepKind::Exit,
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
    Enter(RegionEntry),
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
pub(super) struct RegionEntry {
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
    regions: Vec<OpenRegion>,
}

struct OpenRegion {
    /// Where its names begin in [`LocalLinker::defined`].
    first_defined: usize,
    outer_floor: u32,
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
                EventKind::Use { .. } if let Some(definition) = self.plain_definition(segment, floor, index) => {
                    segment.events[index as usize].link = definition;
                    continue;
                }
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
                    self.regions.push(OpenRegion { first_defined: self.defined.len(), outer_floor: floor });
                    let owner = segment.ir.region(region).op().map(|op| op.def().standing);
                    let unread = matches!(owner, Some(Standing::Opaque | Standing::Broken));
                    if isolated || unread {
                        floor = index;
                    }
                    StepKind::Enter(RegionEntry { region, isolated, shadows, unread })
                }
                EventKind::Exit => {
                    let region = self.regions.pop().expect("a region ends in the segment that it begins in");
                    floor = region.outer_floor;
                    for name in self.defined.drain(region.first_defined..) {
                        self.latest[name.index()] = u32::MAX;
                    }
                    StepKind::Exit
                }
            };
            steps.push(Step::new(index, kind));
        }
        segment.steps = steps;
    }

    /// The event that defines the use at `index`, if that is in plain sight and the use has no fault.
    #[inline]
    fn plain_definition(&self, segment: &SegmentData, floor: u32, index: u32) -> Option<u32> {
        let event = &segment.events[index as usize];
        let EventKind::Use { value, number, .. } = event.kind else { return None };
        let latest = self.latest[event.name.index()];
        if !(floor..index).contains(&latest) {
            return None;
        }
        let definition = &segment.events[latest as usize];
        let EventKind::Define { first, count } = definition.kind else { return None };
        if definition.name != event.name || u32::from(number) >= count {
            return None;
        }
        let defined = ValueId::from_u32(first.as_u32() + u32::from(number));
        (segment.ir.value(value).ty() == segment.ir.value(defined).ty()).then_some(latest)
    }
}

/// Returns its number among the open uses.
fn leave_open(segment: &mut SegmentData, event: u32, used: OpenUse) -> u32 {
    let number = segment.open_uses.len() as u32;
    segment.events[event as usize].link = OPEN | number;
    segment.open_uses.push(used);
    number
}
