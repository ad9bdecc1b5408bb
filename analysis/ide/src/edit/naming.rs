//! Names the values and blocks of a changed workpiece. What stayed keeps its name, a replacement takes over the name of
//! what it replaced, a copy keeps its original's, and none of them collides with another.

use std::collections::BTreeSet;
use std::ops::Range;

use mlir_core::{Block, BlockId, Key, Op, Region, Value, ValueId};
use mlir_syntax::{EventKind, PrintedNames, ResultNames, Span, View};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Workpiece;
use super::align::{Alignment, Item};
use crate::Document;

/// How the document spells one value.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Spelling {
    pub(super) name: String,
    /// Its position and the size of the group, in `%name:2`.
    pub(super) member: Option<(u32, u32)>,
    pub(super) span: Span,
}

pub(super) struct Names {
    pub(super) printed: PrintedNames,
    /// By original id.
    pub(super) old_values: FxHashMap<ValueId, Spelling>,
    pub(super) old_labels: FxHashMap<BlockId, Span>,
    pub(super) values: FxHashMap<ValueId, (String, Option<u32>)>,
}

/// The names of values in some text, and those given out since.
pub(crate) struct TakenNames<'d> {
    document: &'d Document<'d>,
    /// By name id.
    taken: Vec<bool>,
    next_suffix: FxHashMap<String, u32>,
}

impl<'d> TakenNames<'d> {
    /// All that is named in these spans or visible there.
    pub(crate) fn in_spans(document: &'d Document<'d>, spans: &[Span]) -> Self {
        let mut names = Self { document, taken: Vec::new(), next_suffix: FxHashMap::default() };
        let inside = document.events_in(crate::locate::extent(spans)).map(|(_, event)| event);
        let outside = spans
            .last()
            .into_iter()
            .flat_map(|span| document.visible_at(span.start, true))
            .map(|key| document.parse.event(key));
        inside
            .chain(outside)
            .filter(|event| matches!(event.kind, EventKind::Define { .. } | EventKind::Use { .. }))
            .for_each(|event| _ = names.insert(event.name.index()));
        names
    }

    fn insert(&mut self, index: usize) -> bool {
        if self.taken.len() <= index {
            self.taken.resize(index + 1, false);
        }
        !std::mem::replace(&mut self.taken[index], true)
    }

    fn has(&self, name: &str) -> bool {
        self.taken.get(self.document.parse.name_id(name).index()).is_some_and(|&taken| taken)
    }

    /// Returns whether it was free.
    pub(crate) fn take(&mut self, name: &str) -> bool {
        self.insert(self.document.parse.name_id(name).index())
    }

    /// `%name` if that is free, and otherwise `%name_1` or the like. For a number, a free number.
    pub(crate) fn fresh(&mut self, wish: &str) -> String {
        let is_number = wish.bytes().skip(1).all(|byte| byte.is_ascii_digit());
        let stem = if is_number { "%".to_owned() } else { format!("{wish}_") };
        let (mut name, mut suffix) =
            (wish.to_owned(), self.next_suffix.get(&stem).copied().unwrap_or(u32::from(!is_number)));
        while name == "%" || !self.take(&name) {
            name = format!("{stem}{suffix}");
            suffix += 1;
        }
        self.next_suffix.insert(stem, suffix);
        name
    }
}

/// The name that the op's dialect gives a result, with its `%`.
pub(crate) fn suggested_name(value: Value) -> Option<String> {
    let (op, mut found) = (value.defining_op()?, None);
    let ResultNames(name) = op.def().get()?;
    name(op, &mut |named, name| {
        found = found.take().or((named == value && !name.is_empty()).then(|| format!("%{name}")))
    });
    found.filter(|name| mlir_syntax::tokens(name).next().is_some_and(|token| token.text == name))
}

/// The right to a name, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Title {
    Unmoved,
    /// It stands where the value that it replaced stood.
    Heir,
    Moved,
    New,
}

/// One name for one value or a group of results.
struct Claim {
    wish: String,
    values: Vec<ValueId>,
    /// The arguments of later regions that the same text declares, as in `stablehlo.while`.
    twins: Vec<ValueId>,
    title: Title,
    /// The number of its region.
    scope: usize,
}

struct Namer<'a> {
    piece: &'a Workpiece<'a>,
    alignment: &'a Alignment,
    old: &'a FxHashMap<ValueId, Spelling>,
    claims: Vec<Claim>,
    /// By the number of each region.
    scopes: Vec<Scope>,
}

struct Scope {
    /// Its own number, and those of the regions inside it.
    within: Range<usize>,
    outer: Option<usize>,
}

pub(super) fn assign(piece: &Workpiece, view: &View, alignment: &Alignment) -> Names {
    let (old_values, old_labels) = old_spellings(piece);
    let mut namer = Namer { piece, alignment, old: &old_values, claims: Vec::new(), scopes: Vec::new() };
    namer.region(piece.ir.op(piece.root).region(0), true, 0);
    let mut values: FxHashMap<_, _> = piece
        .mapping
        .captured
        .values()
        .filter_map(|value| Some((*value, old_values.get(value)?)))
        .map(|(value, old)| (value, (old.name.clone(), old.member.map(|(index, _)| index))))
        .collect();
    for Claim { wish, values: members, twins, .. } in namer.settle(view) {
        values.extend(twins.into_iter().map(|twin| (twin, (wish.clone(), None))));
        values.extend(
            members
                .iter()
                .zip(0..)
                .map(|(&value, index)| (value, (wish.clone(), (members.len() > 1).then_some(index)))),
        );
    }
    let mut printed = PrintedNames::empty(&piece.ir);
    values.iter().for_each(|(&value, (name, member))| printed.set_value(value, name, *member));
    piece.ir.op(piece.root).walk(&mut |op| {
        op.regions().for_each(|region| name_blocks(piece, alignment, &old_labels, region, &mut printed))
    });
    Names { printed, old_values, old_labels, values }
}

fn old_spellings(piece: &Workpiece) -> (FxHashMap<ValueId, Spelling>, FxHashMap<BlockId, Span>) {
    let (document, mapping) = (piece.document, &piece.mapping);
    let segments: FxHashSet<u32> =
        piece.values.values().map(|key| key.segment).chain(piece.blocks.values().map(|key| key.segment)).collect();
    let (mut values, mut labels) = (FxHashMap::default(), FxHashMap::default());
    for (segment, placed) in segments.into_iter().map(|segment| (segment, &document.parse.segments[segment as usize])) {
        for event in &placed.data.events {
            let span = event.span.shifted(placed.start);
            let spelling = |member| Spelling { name: document.slice(span).into_owned(), member, span };
            match event.kind {
                EventKind::Define { first, count } => values.extend((0..count).filter_map(|index| {
                    let key = Key { segment, id: ValueId::from_u32(first.as_u32() + index) };
                    Some((
                        *mapping.values.get(&key).or_else(|| mapping.captured.get(&key))?,
                        spelling((count > 1).then_some((index, count))),
                    ))
                })),
                EventKind::Use { value, number, .. } if !mapping.captured.is_empty() => {
                    let unlinked = mapping.captured.get(&Key { segment, id: value });
                    values.extend(unlinked.map(|&copy| (copy, spelling((number > 0).then_some((number.into(), 0))))));
                }
                EventKind::Label(id) | EventKind::Branch(id) => {
                    labels.extend(mapping.blocks.get(&Key { segment, id }).map(|&copy| (copy, span)))
                }
                _ => {}
            }
        }
    }
    (values, labels)
}

impl Namer<'_> {
    fn region(&mut self, region: Region, is_unmoved: bool, outer: usize) {
        let scope = self.scopes.len();
        self.scopes.push(Scope { within: scope..scope, outer: (scope > 0).then_some(outer) });
        for block in region.blocks() {
            let stays = is_unmoved && self.alignment.stays(Item::Label(block.id));
            for (index, argument) in block.args().enumerate() {
                match &self.declared_with(argument, region, index)[..] {
                    [] | [_] => self.claim(&[argument], stays, scope),
                    [first, twins @ ..] if *first == argument.id => {
                        self.claim(&[argument], stays, outer);
                        self.claims.last_mut().into_iter().for_each(|claim| claim.twins = twins.to_vec());
                    }
                    _ => {}
                }
            }
            for op in block.ops() {
                let stays = is_unmoved && self.alignment.stays(Item::Op(op.id));
                self.results(op, stays, scope);
                op.regions().for_each(|inner| self.region(inner, stays, scope));
            }
        }
        self.scopes[scope].within.end = self.scopes.len();
    }

    /// The arguments of all the op's regions that come from the same text as this one.
    fn declared_with(&self, argument: Value, region: Region, index: usize) -> Vec<ValueId> {
        let span = |value: Value| Some(self.model(value, true)?.0.span);
        let Some((op, own)) = region.op().filter(|op| op.regions().len() > 1).zip(span(argument)) else {
            return Vec::new();
        };
        let all = op.regions().filter_map(|region| region.args().get(index));
        all.filter(|&other| span(other) == Some(own)).map(|other| other.id).collect()
    }

    /// Whose spelling a value takes after, and by what right.
    fn model(&self, value: Value, stays: bool) -> Option<(&Spelling, Title)> {
        if let Some((&old, spelling)) =
            self.alignment.predecessors.get(&value.id).and_then(|old| Some((old, self.old.get(old)?)))
        {
            let is_in_place =
                self.piece.before.value(old).block().map(|block| block.id) == value.block().map(|block| block.id);
            return Some((spelling, if is_in_place { Title::Heir } else { Title::Moved }));
        }
        let original = self.alignment.origin_of_value(value.id)?;
        let title = if original != value.id {
            Title::New
        } else if stays {
            Title::Unmoved
        } else {
            Title::Moved
        };
        Some((self.old.get(&original)?, title))
    }

    /// Results are named as their models were, if those make up whole groups, and otherwise as one group.
    fn results(&mut self, op: Op, stays: bool, scope: usize) {
        let results: Vec<Value> = op.results().collect();
        let models: Vec<Option<&Spelling>> = results.iter().map(|&result| Some(self.model(result, stays)?.0)).collect();
        let had_no_names = models.iter().all(Option::is_none) && self.alignment.origin_of_op(op.id).is_some();
        if had_no_names && (op.is_unused() || (stays && self.is_yielded_implicitly(op))) {
            return;
        }
        let same_name = |a: &Option<&Spelling>, b: &Option<&Spelling>| a.map(|own| own.span) == b.map(|own| own.span);
        let sizes: Vec<usize> = if models.contains(&None) {
            vec![results.len()]
        } else {
            models.chunk_by(same_name).map(<[_]>::len).collect()
        };
        let mut rest = &results[..];
        for size in sizes {
            self.claim(rest.split_off(..size).unwrap_or_default(), stays, scope);
        }
    }

    /// Whether an op without names was used all the same, as in `vector.mask %m { op }`, and its parent keeps that form.
    fn is_yielded_implicitly(&self, op: Op) -> bool {
        let was_used = self.alignment.origin_of_op(op.id).is_some_and(|was| !self.piece.before.op(was).is_unused());
        was_used && op.parent().is_some_and(|parent| !self.piece.reprinted.contains_key(&parent.id))
    }

    fn claim(&mut self, values: &[Value], stays: bool, scope: usize) {
        let Some(&first) = values.first() else { return };
        let (wish, title) = match values.iter().find_map(|&value| self.model(value, stays)) {
            Some((model, title)) => (model.name.clone(), title),
            None if first.defining_op().is_none() => ("%arg".to_owned(), Title::New),
            None => (suggested_name(first).filter(|_| values.len() == 1).unwrap_or("%".to_owned()), Title::New),
        };
        let values = values.iter().map(|value| value.id).collect();
        self.claims.push(Claim { wish, values, twins: Vec::new(), title, scope });
    }

    /// A name may be shared by values in regions of which neither is within the other.
    fn settle(mut self, view: &View) -> Vec<Claim> {
        if self.claims.iter().all(|claim| claim.title == Title::Unmoved) {
            return self.claims;
        }
        self.claims.sort_by_key(|claim| claim.title);
        let (document, mut holders) = (self.piece.document, FxHashMap::<String, BTreeSet<usize>>::default());
        let (mut taken, hidden) = (TakenNames::in_spans(document, &self.piece.units), hidden_names(self.piece, view));
        self.claims.iter().for_each(|claim| _ = taken.take(&claim.wish));
        for claim in &mut self.claims {
            let has_related = |held: &BTreeSet<usize>| {
                let mut around = std::iter::successors(Some(claim.scope), |&scope| self.scopes[scope].outer);
                held.range(self.scopes[claim.scope].within.clone()).next().is_some()
                    || around.any(|scope| held.contains(&scope))
            };
            let is_held = || holders.get(&claim.wish).is_some_and(has_related);
            let collides = match claim.title {
                Title::Unmoved => false,
                Title::Heir => is_held(),
                _ => claim.wish == "%" || is_held() || hidden.has(&claim.wish),
            };
            if collides {
                claim.wish = taken.fresh(&claim.wish);
            }
            holders.entry(claim.wish.clone()).or_default().insert(claim.scope);
        }
        self.claims
    }
}

/// The names that no claim stands for: in what was not copied, or in the text of an opaque op.
fn hidden_names<'d>(piece: &Workpiece<'d>, view: &View) -> TakenNames<'d> {
    let (document, mut names) = (piece.document, TakenNames::in_spans(piece.document, &[]));
    let outside = piece
        .units
        .last()
        .into_iter()
        .flat_map(|span| document.visible_at(span.start, true))
        .map(|key| (key, document.parse.event(key)));
    for (key, event) in piece.units.iter().flat_map(|span| document.events_in(*span)).chain(outside) {
        let is_hidden = match event.kind {
            EventKind::Define { first, .. } => {
                !piece.mapping.values.contains_key(&view.segment(key.segment).value(first).key())
            }
            EventKind::Use { .. } => document.parse.target(key).is_none(),
            _ => false,
        };
        if is_hidden {
            names.insert(event.name.index());
        }
    }
    names
}

fn name_blocks(
    piece: &Workpiece,
    alignment: &Alignment,
    labels: &FxHashMap<BlockId, Span>,
    region: Region,
    names: &mut PrintedNames,
) {
    let undefined = region.blocks().flat_map(Block::successors).filter(|block| block.region().is_none());
    let mut blocks: Vec<Block> = region.blocks().chain(undefined).collect();
    blocks.sort_by_key(|block| !alignment.stays(Item::Label(block.id)));
    let old_name =
        |block: &Block| Some(piece.document.slice(*labels.get(&alignment.origin_of_block(block.id)?)?).into_owned());
    let (wished, mut given): (FxHashSet<String>, _) =
        (blocks.iter().filter_map(old_name).collect(), FxHashSet::default());
    let mut fresh = (0..).map(|number| format!("^bb{number}")).filter(|name| !wished.contains(name));
    for block in blocks {
        let name = old_name(&block)
            .filter(|name| block.region().is_none() || given.insert(name.clone()))
            .or_else(|| fresh.next());
        names.set_block(block.id, &name.unwrap_or_default());
    }
}
