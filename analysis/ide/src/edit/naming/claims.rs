//! Has each value claim a name, and settles the claims that collide.

use std::collections::BTreeSet;
use std::ops::Range;

use mlir_core::{Op, Region, Value, ValueId};
use mlir_syntax::{EventKind, View};
use rustc_hash::FxHashMap;

use super::taken::{ANY_NUMBER, TakenNames};
use super::{Spelling, suggested_name};
use crate::edit::Workpiece;
use crate::edit::align::{Alignment, Item};

/// One name for one value or a group of results.
pub(super) struct Claim {
    pub(super) name: String,
    pub(super) values: Vec<ValueId>,
    /// The arguments of later regions that the same text declares, as in `stablehlo.while`.
    pub(super) twins: Vec<ValueId>,
    right: Right,
    scope: ScopeId,
}

/// The right to a name, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Right {
    /// It has the name already, and so has all that it could collide with.
    Unmoved,
    /// It stands where the value that it replaced stood.
    Replacement,
    Moved,
    New,
}

/// Regions are numbered in the order that they begin.
type ScopeId = usize;

struct Scope {
    /// Its own number, and those of the regions inside it.
    within: Range<ScopeId>,
    outer: Option<ScopeId>,
}

/// Where a value is defined.
#[derive(Clone, Copy)]
struct Site {
    scope: ScopeId,
    /// Neither its op or block nor anything around that has moved.
    is_unmoved: bool,
}

struct Claims<'a> {
    piece: &'a Workpiece<'a>,
    alignment: &'a Alignment,
    old: &'a FxHashMap<ValueId, Spelling>,
    claims: Vec<Claim>,
    scopes: Vec<Scope>,
}

/// No two of them collide.
pub(super) fn settled(
    piece: &Workpiece,
    view: &View,
    alignment: &Alignment,
    old: &FxHashMap<ValueId, Spelling>,
) -> Vec<Claim> {
    let mut claims = Claims { piece, alignment, old, claims: Vec::new(), scopes: Vec::new() };
    claims.add_region(piece.ir.op(piece.root).body(), None);
    claims.settle(view)
}

impl Claims<'_> {
    /// `owner` is the site of the region's op, unless that is the root.
    fn add_region(&mut self, region: Region, owner: Option<Site>) {
        let scope = self.scopes.len();
        let outer = owner.map(|owner| owner.scope);
        self.scopes.push(Scope { within: scope..scope, outer });

        let alignment = self.alignment;
        let is_owner_unmoved = owner.is_none_or(|owner| owner.is_unmoved);
        let site_of = |item| Site { scope, is_unmoved: is_owner_unmoved && alignment.stays(item) };
        for block in region.blocks() {
            let site = site_of(Item::Label(block.id));
            for (index, argument) in block.args().enumerate() {
                match &self.declared_with(argument, region, index)[..] {
                    [] | [_] => self.add(&[argument], Vec::new(), site),
                    // One name for all the op's regions belongs to the region around them.
                    [first, twins @ ..] if *first == argument.id => {
                        self.add(&[argument], twins.to_vec(), Site { scope: outer.unwrap_or(scope), ..site });
                    }
                    _ => {}
                }
            }
            for op in block.ops() {
                let site = site_of(Item::Op(op.id));
                self.add_results(op, site);
                for inner in op.regions() {
                    self.add_region(inner, Some(site));
                }
            }
        }
        self.scopes[scope].within.end = self.scopes.len();
    }

    /// The arguments of all the op's regions that come from the same text as this one.
    fn declared_with(&self, argument: Value, region: Region, index: usize) -> Vec<ValueId> {
        let declaration = |value: Value| self.model(value).map(|model| model.span);
        let Some(op) = region.op().filter(|op| op.regions().len() > 1) else { return Vec::new() };
        let Some(own) = declaration(argument) else { return Vec::new() };
        let at_same_index = op.regions().filter_map(|region| region.args().get(index));
        at_same_index.filter(|&other| declaration(other) == Some(own)).map(|other| other.id).collect()
    }

    /// The named original that this value replaced.
    fn predecessor(&self, value: Value) -> Option<ValueId> {
        self.alignment.predecessors.get(&value.id).copied().filter(|old| self.old.contains_key(old))
    }

    /// The spelling that a value takes after: that of the value that it replaced, or else of its origin.
    fn model(&self, value: Value) -> Option<&Spelling> {
        self.old.get(&self.predecessor(value).or_else(|| self.alignment.origin_of_value(value.id))?)
    }

    /// For a value that has a model.
    fn right_of(&self, value: Value, site: Site) -> Right {
        let block = |value: Value| value.block().map(|block| block.id);
        match self.predecessor(value) {
            Some(old) if block(self.piece.before.value(old)) == block(value) => Right::Replacement,
            Some(_) => Right::Moved,
            None if self.alignment.origin_of_value(value.id) != Some(value.id) => Right::New,
            None if site.is_unmoved => Right::Unmoved,
            None => Right::Moved,
        }
    }

    /// Results are grouped as their models were, if all have one, and otherwise as one group.
    fn add_results(&mut self, op: Op, site: Site) {
        let results: Vec<Value> = op.results().collect();
        let declarations: Vec<_> = results.iter().map(|&result| self.model(result).map(|model| model.span)).collect();
        let had_no_names = declarations.iter().all(Option::is_none) && self.alignment.origin_of_op(op.id).is_some();
        if had_no_names && (op.is_unused() || (site.is_unmoved && self.is_yielded_implicitly(op))) {
            return;
        }
        if declarations.contains(&None) {
            return self.add(&results, Vec::new(), site);
        }
        let mut rest = &results[..];
        for same in declarations.chunk_by(|a, b| a == b) {
            let (group, later) = rest.split_at(same.len());
            self.add(group, Vec::new(), site);
            rest = later;
        }
    }

    /// Whether an op without names was used all the same, as in `vector.mask %m { op }`, and its parent keeps that form.
    fn is_yielded_implicitly(&self, op: Op) -> bool {
        let was_used = self.alignment.original(self.piece, op).is_some_and(|was| !was.is_unused());
        was_used && op.parent().is_some_and(|parent| !self.piece.reprinted.contains_key(&parent.id))
    }

    fn add(&mut self, values: &[Value], twins: Vec<ValueId>, site: Site) {
        let modelled = values.iter().find_map(|&value| Some((value, self.model(value)?)));
        let (name, right) = match modelled {
            Some((value, model)) => (model.name.name.clone(), self.right_of(value, site)),
            None => (name_for_new(values), Right::New),
        };
        let values = values.iter().map(|value| value.id).collect();
        self.claims.push(Claim { name, values, twins, right, scope: site.scope });
    }

    fn settle(mut self, view: &View) -> Vec<Claim> {
        if self.claims.iter().all(|claim| claim.right == Right::Unmoved) {
            return self.claims;
        }
        self.claims.sort_by_key(|claim| claim.right);
        let hidden = hidden_names(self.piece, view);
        let mut taken = TakenNames::in_spans(self.piece.document, &self.piece.units);
        for claim in &self.claims {
            taken.take(&claim.name);
        }

        let mut holders = FxHashMap::<String, BTreeSet<ScopeId>>::default();
        for claim in &mut self.claims {
            let is_held = || holders.get(&claim.name).is_some_and(|held| any_nested(&self.scopes, claim.scope, held));
            let collides = match claim.right {
                Right::Unmoved => false,
                Right::Replacement => is_held(),
                Right::Moved | Right::New => claim.name == ANY_NUMBER || is_held() || hidden.contains(&claim.name),
            };
            if collides {
                claim.name = taken.fresh(&claim.name);
            }
            holders.entry(claim.name.clone()).or_default().insert(claim.scope);
        }
        self.claims
    }
}

fn name_for_new(values: &[Value]) -> String {
    let suggested = match values {
        [first, ..] if first.defining_op().is_none() => Some("%arg".to_owned()),
        [only] => suggested_name(*only),
        _ => None,
    };
    suggested.unwrap_or_else(|| ANY_NUMBER.to_owned())
}

/// Whether one of the others is this scope, or is within or around it. Only regions that lie apart may share a name.
fn any_nested(scopes: &[Scope], scope: ScopeId, others: &BTreeSet<ScopeId>) -> bool {
    let mut around = std::iter::successors(Some(scope), |&scope| scopes[scope].outer);
    others.range(scopes[scope].within.clone()).next().is_some() || around.any(|scope| others.contains(&scope))
}

/// The names that no claim stands for: in what was not copied, or in the text of an opaque op.
fn hidden_names<'d>(piece: &Workpiece<'d>, view: &View) -> TakenNames<'d> {
    let document = piece.document;
    let inside = piece.units.iter().flat_map(|span| document.events_in(*span));
    let visible = piece.units.last().map(|last| document.visible_at(last.start, true)).unwrap_or_default();
    let visible = visible.into_iter().map(|key| (key, document.parse.event(key)));

    let mut names = TakenNames::none(document);
    for (key, event) in inside.chain(visible) {
        let is_hidden = match event.kind {
            EventKind::Define { first, .. } => {
                !piece.mapping.values.contains_key(&view.segment(key.segment).value(first).key())
            }
            EventKind::Use { .. } => document.parse.target(key).is_none(),
            _ => false,
        };
        if is_hidden {
            names.take_id(event.name);
        }
    }
    names
}
