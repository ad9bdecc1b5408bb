//! The names of values and blocks: where each is given, and where it can be used.

use mlir_core::{Block, Key, Op, Type, Value, ValueId};
use mlir_syntax::{Event, EventKey, EventKind, Span, View};

use crate::Document;

/// A region that the search for visible names is in.
struct Scope {
    /// How many names were visible where it began.
    outer_names: usize,
    is_isolated: bool,
}

impl Document<'_> {
    fn find_event(&self, segment: u32, test: impl Fn(EventKind) -> bool) -> Option<EventKey> {
        let events = &self.parse.segments[segment as usize].data.events;
        let index = events.iter().position(|event| test(event.kind))?;
        Some(EventKey { segment, index: index as u32 })
    }

    pub(crate) fn label_of(&self, block: Block) -> Option<Span> {
        let is_its_label = |kind| matches!(kind, EventKind::Label(id) if id == block.id);
        let key = self.find_event(block.segment.index, is_its_label)?;
        Some(self.parse.event(key).span)
    }

    /// The event that names the value.
    pub(crate) fn definition_of(&self, value: Value) -> Option<EventKey> {
        let Key { segment, id } = value.key();
        self.find_event(segment, |kind| match kind {
            EventKind::Define { first, count } => (first.as_u32()..first.as_u32() + count).contains(&id.as_u32()),
            EventKind::Use { value, .. } => value == id,
            _ => false,
        })
    }

    /// `%name` or `%name#1`.
    pub(crate) fn name_of(&self, value: Value) -> Option<String> {
        let event = self.parse.event(self.definition_of(value)?);
        let name = self.slice(event.span);
        Some(match event.kind {
            EventKind::Define { first, count: 2.. } => format!("{name}#{}", value.key().id.as_u32() - first.as_u32()),
            _ => name.into_owned(),
        })
    }

    /// The values that a defining event names.
    pub(crate) fn values_of<'v>(&self, view: &'v View, key: EventKey) -> impl Iterator<Item = Value<'v>> + use<'v> {
        let ids = match self.parse.event(key).kind {
            EventKind::Define { first, count } => first.as_u32()..first.as_u32() + count,
            EventKind::Use { value, .. } => value.as_u32()..value.as_u32() + 1,
            _ => 0..0,
        };
        ids.map(move |id| view.segment(key.segment).value(ValueId::from_u32(id)))
    }

    /// For what an opaque op defines, the type that a use gives it.
    pub(crate) fn type_of(&self, view: &View, value: Value, definition: EventKey) -> Type {
        const REACH: u32 = 1 << 16;
        if value.ty() != Type::UNKNOWN {
            return value.ty();
        }
        let definition = self.parse.event(definition);
        let type_at_use = |(key, event): (EventKey, Event)| match event.kind {
            EventKind::Use { value: id, .. } if event.name == definition.name => {
                let used = view.segment(key.segment).value(id);
                (used.ty() != Type::UNKNOWN && used == value).then(|| used.ty())
            }
            _ => None,
        };
        let after = Span::new(definition.span.start, definition.span.start.saturating_add(REACH));
        self.events_in(after).find_map(type_at_use).unwrap_or(Type::UNKNOWN)
    }

    /// Where the op's text names one of its operands.
    pub(crate) fn mention_of_operand(&self, op: Op, operand: Value) -> Option<Span> {
        // The parser tags each operand with the index of its event.
        let index = operand.placeholder_tag()?;
        Some(self.parse.event(EventKey { segment: op.segment.index, index }).span)
    }

    /// A use with its `#1`.
    pub(crate) fn use_span(&self, name: Span) -> Span {
        let is_result_number = |text: &str| text.strip_prefix('#').is_some_and(|digits| digits.parse::<u32>().is_ok());
        let rest = self.start_of_text_after(name);
        match mlir_syntax::tokens(&rest).next() {
            Some(token) if is_result_number(token.text) => Span::new(name.start, name.end + token.end()),
            _ => name,
        }
    }

    /// The definitions of values that are in scope at the offset, outermost first.
    ///
    /// It replays the section's events up to there, and forgets the names of each region that ends.
    pub(crate) fn visible_at(&self, offset: u32, cross_isolation: bool) -> Vec<EventKey> {
        let mut visible = Vec::new();
        let mut scopes: Vec<Scope> = Vec::new();
        // Segments are numbered in the order in which this walk enters them.
        let mut latest_segment = self.section_around(offset).root;
        // The next event of each segment that has been entered and not left.
        let mut cursors = vec![EventKey { segment: latest_segment, index: 0 }];
        while let Some(cursor) = cursors.last_mut() {
            let key = *cursor;
            cursor.index += 1;
            let placed = &self.parse.segments[key.segment as usize];
            let Some(event) = placed.data.events.get(key.index as usize) else {
                cursors.pop();
                continue;
            };
            let is_ahead = placed.start + event.span.start >= offset;
            match event.kind {
                EventKind::Define { .. } if is_ahead => {}
                EventKind::Define { .. } => visible.push(key),
                EventKind::Enter { isolated, .. } if !is_ahead || scopes.is_empty() => {
                    scopes.push(Scope { outer_names: visible.len(), is_isolated: isolated });
                }
                _ if is_ahead => break,
                EventKind::Exit if scopes.len() > 1 => {
                    if let Some(ended) = scopes.pop() {
                        visible.truncate(ended.outer_names);
                    }
                }
                EventKind::Child(_) => {
                    latest_segment += 1;
                    cursors.push(EventKey { segment: latest_segment, index: 0 });
                }
                _ => {}
            }
        }

        if !cross_isolation && let Some(isolated) = scopes.iter().rfind(|scope| scope.is_isolated) {
            visible.drain(..isolated.outer_names);
        }
        visible
    }
}
