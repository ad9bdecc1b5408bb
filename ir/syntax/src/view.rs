//! Reads a parsed file as one IR, across its segments.

use std::cell::Cell;

use mlir_core::{Attr, Block, Key, Op, OpId, Outside, Region, RegionId, Segment, Value, ValueId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::link::EventKey;
use crate::segment::{CONTINUED, Event, EventKind, Located};
use crate::{AliasDef, NameId, Parse, Span};

/// Each reader makes its own, which costs nothing.
pub struct View<'a> {
    pub parse: &'a Parse,
    doubted: Cell<bool>,
}

impl Parse {
    pub fn view(&self) -> View<'_> {
        View { parse: self, doubted: Cell::new(false) }
    }

    /// With its span in the file.
    pub fn event(&self, key: EventKey) -> Event {
        let placed = &self.segments[key.segment as usize];
        placed.data.events[key.index as usize].shifted(placed.start)
    }

    /// The event that defines what this one names. In text that we cannot read, that may be a use itself.
    pub fn target(&self, key: EventKey) -> Option<EventKey> {
        self.links.target(&self.segments[key.segment as usize], key)
    }

    /// The last of the chain of targets, or the event itself.
    pub fn definition(&self, key: EventKey) -> EventKey {
        std::iter::successors(Some(key), |&key| self.target(key)).last().unwrap_or(key)
    }

    /// A section's alias definitions, each with the start of its segment.
    pub fn aliases(&self, section: u32) -> impl Iterator<Item = (&AliasDef, u32)> {
        let segments = self.segments_of(section).map(|index| &self.segments[index as usize]);
        segments.flat_map(|placed| placed.data.aliases.iter().map(|alias| (alias, placed.start)))
    }

    /// The first definition of an alias, with the span of its name.
    pub fn alias(&self, section: u32, name: NameId) -> Option<(&AliasDef, Span)> {
        let (alias, start) = self.aliases(section).find(|(alias, _)| alias.name == name)?;
        Some((alias, alias.name_span.shifted(start)))
    }

    /// The key and the text of each of a section's builtin resources.
    pub fn resources(&self, section: u32) -> impl Iterator<Item = (&str, &str)> {
        let all = self.segments_of(section).flat_map(|index| &self.segments[index as usize].data.resources);
        all.filter(|resource| resource.is_builtin()).map(|resource| (&*resource.key, &**resource.value))
    }

    /// The arguments in these segments of a section whose `loc(…)` is an alias, each with what that stands for.
    pub fn aliased_argument_locations(&self, section: u32, segments: &FxHashSet<u32>) -> Vec<(Key<ValueId>, &Attr)> {
        let mut wanted = FxHashMap::<NameId, Vec<Key<ValueId>>>::default();
        for &segment in segments {
            for used in &self.segments[segment as usize].data.locations {
                if let Located::Argument(id) = used.of {
                    wanted.entry(used.name).or_default().push(Key { segment, id });
                }
            }
        }
        if wanted.is_empty() {
            return Vec::new();
        }
        let aliases = self.aliases(section);
        let users = |name| wanted.get(&name).into_iter().flatten();
        aliases.flat_map(|(alias, _)| users(alias.name).map(|&argument| (argument, &alias.value))).collect()
    }

    /// The op's `loc(…)`, through its alias if need be.
    pub fn location(&self, op: Key<OpId>) -> Option<&Attr> {
        let placed = &self.segments[op.segment as usize];
        placed.data.ir.op(op.id).location().or_else(|| {
            let used = placed.data.locations.iter().find(|used| used.of == Located::Op(op.id))?;
            Some(&self.alias(placed.section, used.name)?.0.value)
        })
    }
}

impl View<'_> {
    pub fn segment(&self, index: u32) -> Segment<'_> {
        Segment { ir: &self.parse.segments[index as usize].data.ir, outside: Some(self), index }
    }

    pub fn op(&self, key: Key<OpId>) -> Op<'_> {
        self.segment(key.segment).op(key.id)
    }

    /// Whether a view reached anything broken or opaque since this was last asked.
    pub fn take_doubt(&self) -> bool {
        self.doubted.take()
    }

    fn root_piece(&self, segment: u32) -> Option<Region<'_>> {
        Some(self.segment(segment).region(self.parse.segments[segment as usize].data.root?))
    }
}

impl Outside for View<'_> {
    fn value(&self, segment: u32, index: u32) -> Option<Value<'_>> {
        let key = EventKey { segment, index };
        let EventKind::Use { number, .. } = self.parse.event(key).kind else { return None };
        let definition = self.parse.definition(key);
        let number = u32::from(number);
        let id = match self.parse.event(definition).kind {
            EventKind::Define { first, count } if number < count => ValueId::from_u32(first.as_u32() + number),
            EventKind::Use { value, .. } => {
                self.doubt();
                value
            }
            _ => return None,
        };
        Some(self.segment(definition.segment).value(id))
    }

    fn block(&self, segment: u32, index: u32) -> Option<Block<'_>> {
        if index == CONTINUED {
            return self.parse.segments[segment as usize].block.map(|key| self.segment(key.segment).block(key.id));
        }
        let Some(target) = self.parse.target(EventKey { segment, index }) else {
            self.doubt();
            return None;
        };
        let EventKind::Label(block) = self.parse.event(target).kind else { return None };
        Some(self.segment(target.segment).block(block))
    }

    fn first_piece(&self, segment: u32) -> Option<Region<'_>> {
        self.parse.segments[segment as usize].region.map(|key| self.segment(key.segment).region(key.id))
    }

    fn next_piece(&self, segment: u32, id: RegionId) -> Option<Region<'_>> {
        self.root_piece(*self.parse.links.next_pieces.get(&Key { segment, id })?)
    }

    fn previous_piece(&self, segment: u32) -> Option<Region<'_>> {
        let placed = &self.parse.segments[segment as usize];
        match placed.previous? {
            previous if previous == placed.region?.segment => self.first_piece(segment),
            previous => self.root_piece(previous),
        }
    }

    fn doubt(&self) {
        self.doubted.set(true);
    }
}

impl Parse {
    /// The `@name` of an op that defines a symbol.
    pub fn symbol_name_span(&self, op: Key<OpId>) -> Span {
        let placed = &self.segments[op.segment as usize];
        let spans = self.spans(op);
        let name = placed.data.ir.op(op.id).symbol_name();
        let marks = &placed.data.marks;
        let from_op_on = &marks[marks.partition_point(|mark| mark.span.start + placed.start < spans.whole.start)..];
        let is_its_name =
            |kind: &crate::MarkKind| matches!(kind, crate::MarkKind::SymbolName(own) if Some(own) == name);
        let found = from_op_on.iter().find(|mark| is_its_name(&mark.kind)).map(|mark| mark.span.shifted(placed.start));
        found.filter(|span| spans.whole.contains(*span)).unwrap_or(spans.name)
    }
}
