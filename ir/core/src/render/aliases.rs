//! Chooses the `#name` and `!name` aliases of a printed file.
//!
//! A first run of the printer notes what it meets; [`Aliases::assign_names`] then orders and names those, and a second
//! run writes the names.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Writer;
use super::attrs::Typed;
use crate::{Attr, AttrKind, Part, Type, TypeKind};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Item {
    Attr(Attr),
    Type(Type),
}

impl Item {
    fn of(part: Part) -> Self {
        match part {
            Part::Type(ty) => Self::Type(ty),
            Part::Attr(attr) => Self::Attr(attr.clone()),
        }
    }
}

struct Entry {
    item: Item,
    /// First the stem, and once names are assigned, the whole name with its sigil.
    name: Option<Cow<'static, str>>,
    /// Definitions are ordered by this, so that each follows those that it uses.
    depth: u32,
    /// Only ops' locations use it, so it can be defined after them.
    trailing: bool,
}

#[derive(Default)]
pub struct Aliases {
    entries: Vec<Entry>,
    indices: FxHashMap<Item, usize>,
    /// The named entries in the order of their definitions, once names are assigned.
    order: Option<Vec<usize>>,
    /// While set, what is written is not noted, but for the resources that it uses.
    pub paused: bool,
    distinct: FxHashMap<u64, u64>,
    keeps_distinct_ids: bool,
}

impl Aliases {
    /// The aliases that a file has already. Each name has its sigil, and a type is held as an attribute.
    pub fn existing(named: impl IntoIterator<Item = (String, Attr)>) -> Self {
        let mut aliases = Self { order: Some(Vec::new()), keeps_distinct_ids: true, ..Self::default() };
        for (name, value) in named {
            let item = match value.as_type() {
                Some(ty) if name.starts_with('!') => Item::Type(ty),
                _ => Item::Attr(value),
            };
            aliases.indices.entry(item.clone()).or_insert(aliases.entries.len());
            aliases.entries.push(Entry { item, name: Some(name.into()), depth: 0, trailing: false });
        }
        aliases
    }

    /// Notes a part and everything in it. `trailing` is for the location of an op.
    pub fn note(&mut self, part: Part, trailing: bool) {
        if self.order.is_none() {
            self.visit(part, trailing);
        }
    }

    /// Returns the part's depth.
    fn visit(&mut self, part: Part, trailing: bool) -> u32 {
        if !part.contents().aliased {
            return 0;
        }
        let next = self.entries.len();
        let index = *self.indices.entry(Item::of(part)).or_insert(next);
        if index == next {
            let name = part.alias();
            let depth = if name.is_some() { 1 } else { 0 };
            self.entries.push(Entry { item: Item::of(part), name, depth, trailing });
        } else if trailing || !self.entries[index].trailing {
            return self.entries[index].depth;
        }
        self.entries[index].trailing = trailing;
        let mut deepest = 0;
        part.for_each_part(&mut |child| deepest = deepest.max(self.visit(child, trailing)));
        if deepest > 0 {
            self.entries[index].depth = deepest + 1;
        }
        self.entries[index].depth
    }

    /// Ends the noting. Returns whether the text must be written again.
    pub fn assign_names(&mut self) -> bool {
        let mut order: Vec<usize> = (0..self.entries.len()).filter(|&i| self.entries[i].name.is_some()).collect();
        order.sort_by_key(|&index| {
            let entry = &self.entries[index];
            (entry.depth, matches!(entry.item, Item::Attr(_)), entry.name.as_deref())
        });
        let mut counts = FxHashMap::<Cow<str>, usize>::default();
        for &index in &order {
            let entry = &mut self.entries[index];
            let stem = entry.name.take().unwrap_or_default();
            let mut name = format!("{}{stem}", if matches!(entry.item, Item::Attr(_)) { '#' } else { '!' });
            let ends_in_digit = stem.ends_with(|c: char| c.is_ascii_digit());
            let count = counts.entry(stem).or_default();
            if *count > 0 {
                if ends_in_digit {
                    name.push('_');
                }
                name.push_str(itoa::Buffer::new().format(*count));
            }
            *count += 1;
            entry.name = Some(name.into());
        }
        let any = !order.is_empty();
        self.order = Some(order);
        self.distinct.clear();
        any
    }

    /// The keys of the `dense_resource` attributes that were met.
    pub fn resource_keys(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| match &entry.item {
            Item::Attr(attr) if let AttrKind::DenseResource { key, .. } = attr.kind() => Some(&**key),
            _ => None,
        })
    }

    pub(super) fn name(&mut self, part: Part) -> Option<&str> {
        if self.order.is_some() {
            return self.entries[*self.indices.get(&Item::of(part))?].name.as_deref();
        }
        let is_resource = matches!(part, Part::Attr(attr) if matches!(attr.kind(), AttrKind::DenseResource { .. }));
        if !self.paused || is_resource {
            self.visit(part, false);
        }
        // Once an alias is noted this text is thrown away, so it need not be spelled out.
        (!self.paused && part.has_alias()).then_some("")
    }

    pub(super) fn distinct_number(&mut self, id: u64) -> u64 {
        let next = if self.keeps_distinct_ids { id } else { self.distinct.len() as u64 };
        *self.distinct.entry(id).or_insert(next)
    }
}

impl Writer {
    /// A line for each alias that is defined before the ops, or for each that is defined after them.
    pub fn alias_definitions(&mut self, trailing: bool) {
        let Some(aliases) = &self.aliases else { return };
        let entries = aliases.order.iter().flatten().map(|&index| &aliases.entries[index]);
        let items: Vec<Item> =
            entries.filter(|entry| entry.trailing == trailing).map(|entry| entry.item.clone()).collect();
        for item in items {
            match item {
                Item::Attr(attr) => self.attr(&attr).text(" = ").attr_in_full(&attr, Typed::Always),
                Item::Type(ty) => self.ty(ty).text(" = ").type_in_full(ty),
            }
            .text("\n");
        }
    }
}

impl AttrKind {
    pub(crate) fn alias(&self) -> Option<Cow<'static, str>> {
        match self {
            Self::AffineMap(_) => Some("map".into()),
            Self::IntegerSet(_) => Some("set".into()),
            Self::Location(_) => Some("loc".into()),
            Self::Distinct { referenced, .. } if !referenced.is_unit() => Some("distinct".into()),
            Self::Dialect(instance) => instance.alias(),
            _ => None,
        }
    }
}

impl TypeKind {
    pub(crate) fn alias(&self) -> Option<Cow<'static, str>> {
        match self {
            Self::Tuple(types) if types.len() > 16 => Some("tuple".into()),
            Self::Dialect(instance) => instance.alias(),
            _ => None,
        }
    }
}

impl Part<'_> {
    fn alias(self) -> Option<Cow<'static, str>> {
        match self {
            Part::Type(ty) => ty.kind().alias(),
            Part::Attr(attr) => attr.kind().alias(),
        }
    }

    pub(crate) fn has_alias(self) -> bool {
        self.contents().aliased && self.alias().is_some()
    }
}
