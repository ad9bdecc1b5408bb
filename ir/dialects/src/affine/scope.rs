//! Which values may be the inputs of a map. A symbol stays the same throughout the nearest affine scope, such as a
//! function. A dimension is a symbol, the counter of an affine loop, or an affine function of those.

use mlir_core::def::{Standing, Traits, Truth};
use mlir_core::{DYNAMIC, Op, Value, ValueOrigin};
use mlir_passes::Speculatable;

use crate::common::dynamic_count;

/// How many definitions one question may look at. Past that, the answer is not known.
const BUDGET: u32 = 64;

pub fn is_symbol(value: Value, user: Op) -> Truth {
    Search { user, budget: BUDGET }.symbol(value)
}

pub fn is_dim(value: Value, user: Op) -> Truth {
    Search { user, budget: BUDGET }.dim(value)
}

/// The affine loop that the value is a counter of.
pub fn loop_of(value: Value<'_>) -> Option<Op<'_>> {
    let ValueOrigin::Argument(block, index) = value.origin() else { return None };
    block.parent().filter(|owner| owner.is("affine.parallel") || (owner.is("affine.for") && index == 0))
}

fn either(first: Truth, second: impl FnOnce() -> Truth) -> Truth {
    if first == Some(true) { first } else { second().filter(|&holds| holds || first.is_some()) }
}

fn all(truths: impl Iterator<Item = Truth>) -> Truth {
    let mut known = true;
    for truth in truths {
        known &= truth.is_some();
        if truth == Some(false) {
            return truth;
        }
    }
    known.then_some(true)
}

fn is_scope(op: Op) -> Truth {
    (op.def().standing == Standing::Defined).then(|| op.has(Traits::AFFINE_SCOPE))
}

/// Whether it is defined directly in a scope.
fn is_top_level(value: Value) -> Truth {
    match value.defining_op() {
        // This spares a look outside the segment.
        Some(op) => {
            op.parent_def().filter(|def| def.standing == Standing::Defined).map(|def| def.has(Traits::AFFINE_SCOPE))
        }
        None => is_scope(value.block()?.parent()?),
    }
}

fn is_dim_op(op: Op) -> bool {
    op.has_tag("ShapedDimOpInterface") || op.is("tensor.dim")
}

struct Search<'a> {
    user: Op<'a>,
    budget: u32,
}

impl Search<'_> {
    /// Whether a scope lies between the value and its user.
    fn is_outside(&self, value: Value) -> Truth {
        let owner = value.block()?.parent()?.key();
        let between = self.user.ancestors().take_while(|outer| outer.key() != owner);
        all(between.map(|outer| is_scope(outer).map(|holds| !holds))).map(|none| !none)
    }

    fn symbol(&mut self, value: Value) -> Truth {
        self.budget = self.budget.checked_sub(1)?;
        if !value.ty().is_index() {
            return (!value.ty().contents().inexact).then_some(false);
        }
        let placed = either(is_top_level(value), || self.is_outside(value));
        let Some(op) = value.defining_op() else { return placed };
        either(placed, || either(self.computed_from_symbols(op), || self.size_of_symbols(op)))
    }

    fn computed_from_symbols(&mut self, op: Op) -> Truth {
        if op.def().standing != Standing::Defined {
            return None;
        }
        match self.is_pure(op) {
            Some(false) => Some(false),
            is_pure => all([is_pure].into_iter().chain(op.operands().map(|operand| self.symbol(operand)))),
        }
    }

    /// Whether MLIR takes the op for pure. It trusts some ops that we would not speculate, so our no is not its no.
    fn is_pure(&mut self, op: Op) -> Truth {
        if op.def().standing != Standing::Defined {
            return None;
        }
        if op.has(Traits::CONSTANT_LIKE) || op.has(Traits::PURE) {
            return Some(true);
        }
        let is_conditional = op.has_tag("ConditionallySpeculatable");
        let has_no_effects = op.effects().is_some_and(|effects| effects.is_empty());
        let own = match op.def().get::<Speculatable>() {
            _ if !has_no_effects => (!is_conditional).then_some(false),
            _ if op.has(Traits::SPECULATABLE) || op.has(Traits::RECURSIVELY_SPECULATABLE) => Some(true),
            Some(Speculatable(allows)) if allows(op) => Some(true),
            // Its sizes have a rule of their own.
            Some(_) if is_dim_op(op) => Some(false),
            Some(_) => None,
            None => (!is_conditional).then_some(false),
        };
        let mut truths = vec![own];
        for inner in op.regions().flat_map(|region| region.ops()) {
            self.budget = self.budget.checked_sub(1)?;
            truths.push(self.is_pure(inner));
        }
        all(truths.into_iter())
    }

    /// Whether it asks for a size that is a symbol.
    fn size_of_symbols(&mut self, op: Op) -> Truth {
        if !is_dim_op(op) {
            return Some(false);
        }
        either(is_top_level(op.operand(0)), || {
            let mut source = op.operand(0);
            while let Some(cast) = source.defined_by("memref.cast") {
                self.budget = self.budget.checked_sub(1)?;
                source = cast.operand(0);
            }
            let sizes = match source.defining_op() {
                Some(made) if made.is("memref.alloc") => made.group("dynamicSizes"),
                Some(made) if made.is("memref.view") || made.is("memref.subview") => made.group("sizes"),
                _ => return Some(false),
            };
            let dim = op.operand(1).constant_i64().and_then(|dim| usize::try_from(dim).ok());
            match dim.and_then(|dim| source.ty().shape()?.split_at_checked(dim)) {
                Some((before, [DYNAMIC, ..])) => self.symbol(sizes.at(dynamic_count(before))),
                found => Some(found.is_some_and(|(_, rest)| !rest.is_empty())),
            }
        })
    }

    fn dim(&mut self, value: Value) -> Truth {
        self.budget = self.budget.checked_sub(1)?;
        match value.defining_op() {
            None if loop_of(value).is_some() => Some(true),
            Some(op) if matches!(op.name(), "affine.apply" | "affine.delinearize_index" | "affine.linearize_index") => {
                either(is_top_level(value), || {
                    either(all(op.operands().map(|operand| self.dim(operand))), || self.is_outside(value))
                })
            }
            _ => self.symbol(value),
        }
    }
}
