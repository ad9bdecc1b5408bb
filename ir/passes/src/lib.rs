//! Rewrites IR: folds, patterns, the pass manager, and the passes that suit every dialect.
//!
//! It knows no one dialect and no text. A dialect offers its rewrites through [`OpRules`] and [`DialectRules`]:
//!
//! ```text
//! dialect.extend("arith.addi").fold(add_zero).pattern("AddINegated", add_negated);
//!
//! /// x + 0 -> x
//! fn add_zero(op: Op, constants: &Constants) -> Option<Folded> {
//!     let add = Binary(op);
//!     constants.int(add.rhs())?.is_zero().then(|| add.lhs().into())
//! }
//!
//! /// x + (0 - y) -> x - y
//! fn add_negated(op: Op, rw: &mut Rewriter) -> Option<()> {
//!     let add = Binary(op);
//!     let negated = Binary(add.rhs().defined_by("arith.subi")?);
//!     require(negated.lhs().constant_i64()? == 0)?;
//!     rw.op("arith.subi").operands([add.lhs(), negated.rhs()]).replace(op)
//! }
//! ```

mod effects;
mod equivalence;
mod fold;
mod greedy;
mod inline;
mod manager;
mod passes;
mod pdl;
mod region_flow;
mod rewrite;
mod rules;
mod symbols;

pub use effects::{is_effect_free, is_removable, is_speculatable};
pub use equivalence::{MapOperands, check_copy};
pub use fold::{Constants, Fold, Folded, MAX_FOLDED_BYTES, Outcome, Update, fold};
pub use greedy::{Greedy, PatternSet, RegionSimplification};
pub use inline::{CloneCallback, Inliner, Profitability, Refusal, must_stay_one_block, splice_body};
pub use manager::{
    Event, Observer, OptionInfo, OptionKind, Options, Pass, PassError, PassInfo, PassManager, Pipeline, Registry, Step,
};
pub use passes::{ApplyPatterns, Canonicalize};
pub use pdl::{PdlError, pdl_patterns};
pub use region_flow::simplify_region_flow;
pub use rewrite::{Built, DroppedAttr, Editor, Fired, Journal, NewBlock, OpBuilder, Rewriter};
pub use rules::{
    AltersBody, DependsOnParent, DialectRules, HoldsConstants, Inlining, LOOP, OpRules, Pattern, Rule, Site,
    Speculatable, Unmodelled, has_folds, has_patterns, require, rules_in,
};
