//! What ops and dialects offer to the passes.

use std::sync::Arc;

use mlir_core::def::{Dialect, Extensions, OpDef, RegionFlow, Traits};
use mlir_core::{Attr, Block, Name, Op, Region, SourceLine, Type, Value, Values};
use rustc_hash::FxHashSet;

use crate::{Constants, Fold, Folded, Rewriter};

/// `require(condition)?` ends a fold or a pattern with no match.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

type Rewrite = Arc<dyn for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync>;

/// Tells one fold or pattern from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// A pattern's name, or `fold`.
    pub name: Name,
    pub origin: SourceLine,
}

impl Rule {
    #[track_caller]
    pub(crate) fn fold() -> Self {
        Self { name: "fold", origin: std::panic::Location::caller() }
    }
}

#[derive(Clone)]
pub struct Pattern {
    /// What `enable-patterns` and `disable-patterns` know it by. Built-in patterns take upstream's class names.
    pub name: Name,
    /// Patterns with more are tried first, and equal ones in the order that they were added.
    pub benefit: u16,
    /// The op that it is tried on; every op, if `None`.
    pub root: Option<Name>,
    pub(crate) rewrite: Rewrite,
    origin: SourceLine,
}

impl Pattern {
    #[track_caller]
    pub fn new(
        name: Name,
        root: Option<Name>,
        benefit: u16,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self { name, benefit, root, rewrite: Arc::new(rewrite), origin: std::panic::Location::caller() }
    }

    pub(crate) fn rule(&self) -> Rule {
        Rule { name: self.name, origin: self.origin }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Folds(pub Vec<(Rule, Fold)>);

#[derive(Clone, Default)]
pub(crate) struct Patterns(pub Vec<Pattern>);

pub(crate) struct Materialize(pub fn(&Attr, Type) -> Option<Name>);

pub fn has_folds(def: &OpDef) -> bool {
    def.get::<Folds>().is_some()
}

pub fn has_patterns(def: &OpDef) -> bool {
    def.get::<Patterns>().is_some()
}

/// The folds and patterns among the extensions of an op or a dialect.
pub fn rules_in(extensions: &Extensions) -> impl Iterator<Item = Rule> {
    let folds = extensions.get::<Folds>().into_iter().flat_map(|folds| &folds.0);
    let patterns = extensions.get::<Patterns>().into_iter().flat_map(|patterns| &patterns.0);
    folds.map(|(rule, _)| *rule).chain(patterns.map(Pattern::rule))
}

/// Attaches rewrites to the definition of an op.
pub trait OpRules {
    /// Adds a fold. They are tried in the order that they were added, ahead of any pattern.
    #[track_caller]
    fn fold(&mut self, fold: impl Fn(Op, &Constants) -> Option<Folded> + Send + Sync + 'static) -> &mut Self;

    /// Adds a pattern that is tried ahead of those with less benefit. Upstream's declarative patterns have the number
    /// of ops that they match as theirs.
    #[track_caller]
    fn ranked_pattern(
        &mut self,
        name: Name,
        benefit: u16,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self;

    /// Adds a pattern with a benefit of 1.
    #[track_caller]
    fn pattern(
        &mut self,
        name: Name,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.ranked_pattern(name, 1, rewrite)
    }

    /// ODS's `hasCanonicalizeMethod`: one pattern, named after the op.
    #[track_caller]
    fn canonicalize(
        &mut self,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl OpRules for OpDef {
    fn fold(&mut self, fold: impl Fn(Op, &Constants) -> Option<Folded> + Send + Sync + 'static) -> &mut Self {
        let mut folds = self.get::<Folds>().cloned().unwrap_or_default();
        folds.0.push((Rule::fold(), Arc::new(fold)));
        self.with(folds)
    }

    fn ranked_pattern(
        &mut self,
        name: Name,
        benefit: u16,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let mut patterns = self.get::<Patterns>().cloned().unwrap_or_default();
        patterns.0.push(Pattern::new(name, Some(self.name), benefit, rewrite));
        self.with(patterns)
    }

    fn canonicalize(
        &mut self,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        self.pattern(self.name, rewrite)
    }
}

/// Attaches rewrites to a dialect. What may be inlined is said with `dialect.with(Inlining::ALWAYS)`.
pub trait DialectRules {
    /// Says which op makes a constant that one of its folds returned. The value becomes that op's one attribute.
    fn materializes(&mut self, constant_op: fn(value: &Attr, ty: Type) -> Option<Name>) -> &mut Self;

    /// Adds a pattern on another dialect's op, or with no `root` on every op. It is tried in files that use this dialect.
    #[track_caller]
    fn foreign_pattern(
        &mut self,
        name: Name,
        root: Option<Name>,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self;
}

impl DialectRules for Dialect {
    fn materializes(&mut self, constant_op: fn(&Attr, Type) -> Option<Name>) -> &mut Self {
        self.with(Materialize(constant_op))
    }

    fn foreign_pattern(
        &mut self,
        name: Name,
        root: Option<Name>,
        rewrite: impl for<'a> Fn(Op<'a>, &mut Rewriter<'a>) -> Option<()> + Send + Sync + 'static,
    ) -> &mut Self {
        let mut patterns = self.extensions.get::<Patterns>().cloned().unwrap_or_default();
        patterns.0.push(Pattern::new(name, root, 1, rewrite));
        self.with(patterns)
    }
}

/// Says when an op may run although the program would not have run it: upstream's `ConditionallySpeculatable`. The ops
/// in its regions must allow that too.
pub struct Speculatable(pub fn(Op) -> bool);

/// Marks an op whose constants stay inside it, though it is not isolated.
pub struct HoldsConstants;

/// Marks an op that changes what the ops in its regions compute, as a mask does. They never equal an op outside it.
pub struct AltersBody;

/// The attributes of an op that change its meaning, and that its folds and patterns know nothing of. Passes leave an op
/// that has one alone, as they do an opaque op.
pub struct Unmodelled(pub &'static [Name]);

#[inline]
pub(crate) fn has_unmodelled_attribute(op: Op) -> bool {
    let is_set = |Unmodelled(names): &Unmodelled| names.iter().any(|name| op.stored_attr(name).is_some());
    !op.attrs().is_empty() && op.def().get().is_some_and(is_set)
}

/// Marks an op whose result depends on the op that it stands in, so that an equal op further out cannot replace it.
pub struct DependsOnParent;

/// The tag of an op whose regions are loop bodies.
pub const LOOP: Name = "LoopLikeOpInterface";

/// A region that is about to be inlined, and the place that it would go to.
#[derive(Clone)]
pub struct Site<'a> {
    /// The op that the region would replace.
    pub call: Op<'a>,
    pub arguments: Values<'a>,
    pub body: Region<'a>,
    /// The function around the call is on a cycle of calls.
    pub is_in_recursion: bool,
}

impl<'a> Site<'a> {
    /// What a value of the body would be once inlined.
    pub fn value(&self, value: Value<'a>) -> Value<'a> {
        self.body.args().position(|arg| arg == value).map_or(value, |index| self.arguments.at(index))
    }

    /// Whether the call may run again before the nearest op around it that passes the test, or its function, has ended.
    pub fn may_repeat_within(&self, is_boundary: impl Fn(Op) -> bool) -> bool {
        let mut inner = self.call;
        while let Some((block, parent)) = inner.block().zip(inner.parent()) {
            if is_on_cycle(block) {
                return true;
            } else if is_boundary(parent) {
                return false;
            } else if parent.has(Traits::ISOLATED) {
                return self.is_in_recursion;
            } else if parent.has_tag(LOOP) || parent.def().get::<RegionFlow>().is_none() {
                return true;
            }
            inner = parent;
        }
        false
    }
}

/// What a dialect lets the inliner do. Without it, only its ops that have no effects and no regions are inlined, and
/// nothing is inlined into its ops.
#[derive(Clone, Copy)]
pub struct Inlining {
    /// Whether a call of this dialect may be inlined.
    pub call: fn(&Site) -> bool,
    /// Whether the body may go directly into a region of this dialect's op, which is `call.parent()`.
    pub into: fn(&Site) -> bool,
    /// Whether an op of this dialect, somewhere in the body, may go along.
    pub op: fn(Op, &Site) -> bool,
    /// The unconditional branch that takes the place of this dialect's returns in a body of several blocks.
    pub branch: Option<Name>,
}

impl Inlining {
    pub const ALWAYS: Self = Self { call: |_| true, into: |_| true, op: |_, _| true, branch: None };
    /// Its ops may be inlined, but nothing may be inlined into them.
    pub const OPS_ONLY: Self = Self { into: |_| false, ..Self::ALWAYS };
}

fn is_on_cycle(block: Block) -> bool {
    let mut seen = FxHashSet::default();
    let mut pending: Vec<Block> = block.successors().collect();
    while let Some(next) = pending.pop() {
        if next == block {
            return true;
        } else if seen.insert(next.id) {
            pending.extend(next.successors());
        }
    }
    false
}
