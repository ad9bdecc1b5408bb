//! Finds what stands at a position: ops, events and names.

use std::sync::Arc;

use mlir_core::def::{ParamDef, Standing, Traits};
use mlir_core::verify::{Lookup, Symbols};
use mlir_core::{Attr, Block, Key, Op, OpId, Region, Value, ValueId};
use mlir_syntax::{Event, EventKey, EventKind, Mark, MarkKind, NameId, Placed, Span, View};

use crate::Document;

/// Something that has a name in the text.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entity {
    /// Its defining event, and the result that the mention picks from a group.
    Value(EventKey, Option<u32>),
    Block(EventKey),
    /// With its section.
    Alias(u32, NameId),
    /// The op that defines it.
    Symbol(Key<OpId>),
    Op(Key<OpId>),
    Param(Arc<ParamDef>),
}

/// For an opaque op that seems to define a symbol, that name as a reference, which it may just as well be.
pub(crate) fn doubtful_definition(op: Op) -> Option<Attr> {
    let name = op.symbol_name().filter(|_| op.def().standing == Standing::Opaque)?;
    let is_sure = op.def().declared().has(Traits::SYMBOL);
    (!is_sure).then(|| Attr::symbol_ref(name.clone()))
}

/// From the first span to the last.
pub(crate) fn extent(spans: &[Span]) -> Span {
    spans.first().zip(spans.last()).map_or(Span::default(), |(first, last)| first.to(*last))
}

/// In order, and without those whose span is within another's.
pub(crate) fn outermost<T>(items: impl IntoIterator<Item = T>, span: impl Fn(&T) -> Span) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort_by_key(|item| (span(item).start, std::cmp::Reverse(span(item).end)));
    items.dedup_by(|inner, outer| span(outer).contains(span(inner)));
    items
}

/// Whether one of the spans, which are in order and apart, holds this one.
pub(crate) fn is_within(spans: &[Span], inner: Span) -> bool {
    spans[..spans.partition_point(|span| span.start <= inner.start)].last().is_some_and(|span| span.contains(inner))
}

impl Document<'_> {
    /// The segments that overlap or touch the span, each before its children.
    fn segments_in(&self, span: Span) -> impl Iterator<Item = (u32, &Placed)> {
        let (first, last) = (self.parse.section_at(span.start), self.parse.section_at(span.end));
        let indices = self.parse.segments_of(first).start..self.parse.segments_of(last).end;
        let segments = indices.map(|index| (index, &self.parse.segments[index as usize]));
        let touching = segments
            .filter(move |(_, placed)| placed.start <= span.end && span.start <= placed.start + placed.data.len);
        // Every walk over a large file comes through here.
        touching.inspect(|_| mlir_core::cancel::poll())
    }

    /// In no particular order, with their spans in the file.
    pub(crate) fn events_in(&self, span: Span) -> impl Iterator<Item = (EventKey, Event)> {
        let events = self.segments_in(span).flat_map(|(segment, placed)| {
            let placed_event =
                move |(event, index): (&Event, u32)| (EventKey { segment, index }, event.shifted(placed.start));
            placed.data.events.iter().zip(0..).map(placed_event)
        });
        events.filter(move |(_, event)| event.span.start <= span.end && span.start <= event.span.end)
    }

    /// Likewise, but those within any of these spans, which are in order and apart.
    pub(crate) fn events_within(&self, spans: &[Span]) -> impl Iterator<Item = (EventKey, Event)> {
        self.events_in(extent(spans)).filter(|(_, event)| is_within(spans, event.span))
    }

    /// Each with its span in the file and its segment.
    pub(crate) fn marks_in(&self, span: Span) -> impl Iterator<Item = (Span, &MarkKind, u32)> {
        let marks = self.segments_in(span).flat_map(|(segment, placed)| {
            placed.data.marks.iter().map(move |Mark { span, kind }| (span.shifted(placed.start), kind, segment))
        });
        marks.filter(move |(own, ..)| own.start <= span.end && span.start <= own.end)
    }

    /// The written ops that overlap or touch the span, in no particular order, each with its whole span.
    pub(crate) fn ops_in(&self, span: Span) -> impl Iterator<Item = (Key<OpId>, Span)> {
        let ops = self.segments_in(span).flat_map(|(segment, placed)| {
            let ids = placed.data.ir.op_ids().map(move |id| Key { segment, id });
            ids.zip(placed.data.op_spans.iter().map(|spans| spans.whole.shifted(placed.start)))
        });
        ops.filter(move |(_, whole)| !whole.is_empty() && whole.start <= span.end && span.start <= whole.end)
    }

    /// The innermost op at the offset.
    pub(crate) fn op_at(&self, offset: u32) -> Option<Key<OpId>> {
        self.ops_in(Span::empty(offset)).min_by_key(|(_, whole)| whole.len()).map(|(op, _)| op)
    }

    /// Likewise, but a cursor in the indentation or after the end counts as on the op of its line.
    pub(crate) fn op_on_line(&self, offset: u32) -> Option<Key<OpId>> {
        let line = self.line_at(offset);
        let first = line.start + self.indent_at(offset).len() as u32;
        let on_line = self.ops_in(line).filter(|(_, whole)| whole.touches(offset) || whole.start == first);
        on_line.min_by_key(|(_, whole)| whole.len()).map(|(op, _)| op)
    }

    /// The innermost op around a mark, which is in the mark's own segment.
    pub(crate) fn owner(&self, span: Span, segment: u32) -> Option<Key<OpId>> {
        let placed = &self.parse.segments[segment as usize];
        // Inner ops are created first.
        let index = placed.data.op_spans.iter().position(|spans| spans.whole.shifted(placed.start).contains(span))?;
        Some(Key { segment, id: OpId::from_u32(index as u32) })
    }

    /// The nearest op around this one, or itself, that is a function or like one.
    pub(crate) fn function_around<'v>(&self, op: Op<'v>) -> Option<Op<'v>> {
        let is_function = |op: &Op| {
            let def = op.def().declared();
            let is_named_body =
                def.standing != Standing::Defined && op.symbol_name().is_some() && op.regions().len() > 0;
            def.has(Traits::FUNCTION) || is_named_body || (def.has(Traits::ISOLATED) && !def.has(Traits::SYMBOL_TABLE))
        };
        std::iter::once(op).chain(op.ancestors()).find(is_function)
    }

    pub(crate) fn span_of(&self, op: Op) -> Span {
        match op.block() {
            Some(_) => self.parse.spans(op.key()).whole,
            None => self.parse.sections[self.parse.segments[op.segment.index as usize].section as usize].span,
        }
    }

    /// From its opening brace to its closing one. `None` if the text only implies it.
    pub(crate) fn region_span(&self, region: Region) -> Option<Span> {
        let placed = &self.parse.segments[region.segment.index as usize];
        let spans = &placed.data.region_spans;
        let index = spans.binary_search_by_key(&region.id, |(id, _)| *id).ok()?;
        Some(spans[index].1.shifted(placed.start))
    }

    /// The op's text with its regions left out.
    pub(crate) fn header_spans(&self, op: Op) -> Vec<Span> {
        let (whole, mut regions) =
            (self.span_of(op), op.regions().filter_map(|region| self.region_span(region)).collect::<Vec<_>>());
        regions.sort_unstable();
        let starts = [whole.start].into_iter().chain(regions.iter().map(|region| region.end));
        starts
            .zip(regions.iter().map(|region| region.start).chain([whole.end]))
            .map(|(start, end)| Span::new(start.min(end), end))
            .collect()
    }

    fn find_event(&self, segment: u32, test: impl Fn(EventKind) -> bool) -> Option<EventKey> {
        let index = self.parse.segments[segment as usize].data.events.iter().position(|event| test(event.kind))?;
        Some(EventKey { segment, index: index as u32 })
    }

    pub(crate) fn label_of(&self, block: Block) -> Option<Span> {
        let key =
            self.find_event(block.segment.index, |kind| matches!(kind, EventKind::Label(own) if own == block.id))?;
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
        Some(match event.kind {
            EventKind::Define { first, count: 2.. } => {
                format!("{}#{}", self.slice(event.span), value.key().id.as_u32() - first.as_u32())
            }
            _ => self.slice(event.span).into_owned(),
        })
    }

    /// The values that a defining event names.
    pub(crate) fn values_of<'v>(&self, view: &'v View, key: EventKey) -> impl Iterator<Item = Value<'v>> + use<'v> {
        let (first, count) = match self.parse.event(key).kind {
            EventKind::Define { first, count } => (first.as_u32(), count),
            EventKind::Use { value, .. } => (value.as_u32(), 1),
            _ => (0, 0),
        };
        (first..first + count).map(move |id| view.segment(key.segment).value(ValueId::from_u32(id)))
    }

    /// A use with its `#1`.
    pub(crate) fn use_span(&self, name: Span) -> Span {
        let rest = self.excerpt(Span::new(name.end, self.text().len()), 32);
        let number = mlir_syntax::tokens(&rest)
            .next()
            .filter(|token| token.text.strip_prefix('#').is_some_and(|digits| digits.parse::<u32>().is_ok()));
        Span::new(name.start, name.end + number.map_or(0, |token| token.end()))
    }

    /// The definitions of values that are in scope at the offset, outermost first.
    pub(crate) fn visible_at(&self, offset: u32, cross_isolation: bool) -> Vec<EventKey> {
        let (mut visible, mut scopes) = (Vec::new(), Vec::new());
        let mut next_segment = self.parse.sections[self.parse.section_at(offset) as usize].root;
        let mut stack = vec![(next_segment, 0)];
        while let Some((segment, index)) = stack.last_mut() {
            let (placed, key) =
                (&self.parse.segments[*segment as usize], EventKey { segment: *segment, index: *index });
            *index += 1;
            let Some(event) = placed.data.events.get(key.index as usize) else {
                stack.pop();
                continue;
            };
            let is_ahead = placed.start + event.span.start >= offset;
            match event.kind {
                EventKind::Define { .. } => visible.extend((!is_ahead).then_some(key)),
                EventKind::Enter { isolated, .. } if !is_ahead || scopes.is_empty() => {
                    scopes.push((visible.len(), isolated))
                }
                _ if is_ahead => break,
                EventKind::Exit if scopes.len() > 1 => visible.truncate(scopes.pop().map_or(0, |(count, _)| count)),
                EventKind::Child(_) => {
                    next_segment += 1;
                    stack.push((next_segment, 0));
                }
                _ => {}
            }
        }
        let floor = scopes.iter().rfind(|(_, isolated)| *isolated && !cross_isolation).map_or(0, |(count, _)| *count);
        visible.split_off(floor)
    }

    /// The op that a symbol reference in `owner` names.
    pub(crate) fn resolve<'v>(&self, symbols: &mut Symbols<'v>, owner: Op<'v>, reference: &Attr) -> Option<Op<'v>> {
        let found = |lookup| if let Lookup::Found(op) = lookup { Some(op) } else { None };
        // Some dialects look further out than the nearest table, or into the op itself.
        let others = || std::iter::once(owner).chain(owner.ancestors()).filter(|op| op.regions().len() > 0);
        let nearest = found(symbols.lookup(owner, reference))
            .or_else(|| others().find_map(|table| found(symbols.lookup_in(table, reference))));
        // An opaque op with no body, such as `toy.call @f` in a `toy.func`, likely names a symbol further out.
        let further = |seen: &Op<'v>| {
            doubtful_definition(*seen).filter(|_| seen.regions().len() == 0)?;
            found(symbols.lookup(seen.parent().filter(|around| !around.has(Traits::SYMBOL_TABLE))?, reference))
        };
        std::iter::successors(nearest, further).last()
    }

    /// The name under the cursor.
    pub(crate) fn entity_at(&self, view: &View, offset: u32) -> Option<(Entity, Span)> {
        let (cursor, section) = (Span::empty(offset), self.parse.section_at(offset));
        let of_event = |(key, event): (EventKey, Event)| {
            let entity = match event.kind {
                EventKind::Use { soft: false, .. } | EventKind::Branch(_) if self.parse.target(key).is_none() => {
                    return None;
                }
                EventKind::Use { number, .. } => Entity::Value(self.parse.definition(key), Some(number.into())),
                EventKind::Define { .. } => Entity::Value(key, None),
                EventKind::Label(_) | EventKind::Branch(_) => Entity::Block(self.parse.definition(key)),
                _ => return None,
            };
            Some((entity, event.span))
        };
        let of_mark = |(span, kind, segment): (Span, &MarkKind, u32)| {
            let entity = match kind {
                MarkKind::Alias(name) => Entity::Alias(section, *name),
                MarkKind::Param(def) => Entity::Param(def.clone()),
                MarkKind::SymbolName(_) => {
                    let op = view.op(self.owner(span, segment)?);
                    let named =
                        doubtful_definition(op).and_then(|name| self.resolve(&mut Symbols::default(), op, &name));
                    Entity::Symbol(named.unwrap_or(op).key())
                }
                MarkKind::Symbol(reference) => Entity::Symbol(
                    self.resolve(&mut Symbols::default(), view.op(self.owner(span, segment)?), reference)?.key(),
                ),
            };
            Some((entity, span))
        };
        let defined_alias = || {
            let aliases = self.segments_in(cursor).flat_map(|(_, placed)| {
                placed.data.aliases.iter().map(|alias| (alias.name, alias.name_span.shifted(placed.start)))
            });
            { aliases }.find(|(_, span)| span.touches(offset)).map(|(name, span)| (Entity::Alias(section, name), span))
        };
        let op_name = || {
            self.op_at(offset)
                .map(|op| (Entity::Op(op), self.parse.spans(op).name))
                .filter(|(_, name)| name.touches(offset))
        };
        self.events_in(cursor)
            .find_map(of_event)
            .or_else(|| self.marks_in(cursor).find_map(of_mark))
            .or_else(defined_alias)
            .or_else(op_name)
    }
}
