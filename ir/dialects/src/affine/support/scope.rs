//! Which values may be the inputs of a map. A symbol stays the same throughout the nearest affine scope, such as a
//! function. A dimension is a symbol, the counter of an affine loop, or an affine function of those.
//!
//! Each answer is a [`Truth`]: it is not known where it depends on an op whose definition we lack.

use mlir_core::def::{Standing, Traits, Truth};
use mlir_core::{DYNAMIC, Op, Value, ValueOrigin};
use mlir_passes::Speculatable;

use crate::affine::views::{Apply, Delinearize, For, Linearize, Parallel};
use crate::common::dynamic_count;

/// How many definitions one question may look at. Past that, the answer is not known.
const BUDGET: u32 = 64;

pub fn is_symbol(value: Value, user: Op) -> Truth {
    Search { user, budget: BUDGET }.is_symbol(value)
}

pub fn is_dim(value: Value, user: Op) -> Truth {
    Search { user, budget: BUDGET }.is_dim(value)
}

/// Whether it is surely a dimension, and surely no symbol.
pub fn is_only_dim(value: Value, user: Op) -> bool {
    is_symbol(value, user) == Some(false) && is_dim(value, user) == Some(true)
}

/// The affine loop that the value is a counter of.
pub fn loop_of(value: Value<'_>) -> Option<Op<'_>> {
    let ValueOrigin::Argument(block, index) = value.origin() else { return None };
    block.parent().filter(|owner| owner.is(Parallel::NAME) || (owner.is(For::NAME) && index == 0))
}

fn either(first: Truth, second: impl FnOnce() -> Truth) -> Truth {
    match first {
        Some(true) => Some(true),
        Some(false) => second(),
        None => second().filter(|&holds| holds),
    }
}

fn all(truths: impl IntoIterator<Item = Truth>) -> Truth {
    let mut outcome = Some(true);
    for truth in truths {
        match truth {
            Some(true) => {}
            Some(false) => return Some(false),
            None => outcome = None,
        }
    }
    outcome
}

fn not(truth: Truth) -> Truth {
    truth.map(|holds| !holds)
}

fn is_scope(op: Op) -> Truth {
    (op.def().standing == Standing::Defined).then(|| op.has(Traits::AFFINE_SCOPE))
}

/// Whether it is defined directly in a scope.
fn is_top_level(value: Value) -> Truth {
    let Some(op) = value.defining_op() else { return is_scope(value.block()?.parent()?) };
    // Unlike the parent itself, its definition needs no look outside the segment.
    let parent = op.parent_def().filter(|def| def.standing == Standing::Defined)?;
    Some(parent.has(Traits::AFFINE_SCOPE))
}

fn asks_for_size(op: Op) -> bool {
    op.has_tag("ShapedDimOpInterface") || op.is("tensor.dim")
}

/// Whether MLIR takes the op for pure, leaving aside those in its regions. It trusts some ops that we would not
/// speculate, so our no is not its no.
fn is_pure_itself(op: Op) -> Truth {
    let unless_conditional = if op.has_tag("ConditionallySpeculatable") { None } else { Some(false) };
    if !op.effects().is_some_and(|effects| effects.is_empty()) {
        return unless_conditional;
    }
    if op.has(Traits::SPECULATABLE) || op.has(Traits::RECURSIVELY_SPECULATABLE) {
        return Some(true);
    }
    match op.def().get::<Speculatable>() {
        Some(Speculatable(allows)) if allows(op) => Some(true),
        // Sizes have a rule of their own.
        Some(_) if asks_for_size(op) => Some(false),
        Some(_) => None,
        None => unless_conditional,
    }
}

struct Search<'a> {
    user: Op<'a>,
    budget: u32,
}

impl Search<'_> {
    /// Counts one definition. `None` once there have been too many.
    fn spend(&mut self) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        Some(())
    }

    /// Whether a scope lies between the value and its user.
    fn is_outside(&self, value: Value) -> Truth {
        let owner = value.block()?.parent()?.key();
        let between = self.user.ancestors().take_while(|outer| outer.key() != owner);
        not(all(between.map(|outer| not(is_scope(outer)))))
    }

    fn is_symbol(&mut self, value: Value) -> Truth {
        self.spend()?;
        if !value.ty().is_index() {
            return if value.ty().contents().inexact { None } else { Some(false) };
        }
        let is_by_place = either(is_top_level(value), || self.is_outside(value));
        let Some(op) = value.defining_op() else { return is_by_place };
        either(is_by_place, || either(self.is_computed_from_symbols(op), || self.is_symbolic_size(op)))
    }

    fn is_dim(&mut self, value: Value) -> Truth {
        self.spend()?;
        match value.defining_op() {
            None if loop_of(value).is_some() => Some(true),
            Some(op) if matches!(op.name(), Apply::NAME | Delinearize::NAME | Linearize::NAME) => {
                either(is_top_level(value), || {
                    let is_of_dims = all(op.operands().map(|operand| self.is_dim(operand)));
                    either(is_of_dims, || self.is_outside(value))
                })
            }
            _ => self.is_symbol(value),
        }
    }

    fn is_computed_from_symbols(&mut self, op: Op) -> Truth {
        if op.def().standing != Standing::Defined {
            return None;
        }
        let is_pure = self.is_pure(op);
        let are_symbols = op.operands().map(|operand| self.is_symbol(operand));
        all([is_pure].into_iter().chain(are_symbols))
    }

    fn is_pure(&mut self, op: Op) -> Truth {
        if op.def().standing != Standing::Defined {
            return None;
        }
        if op.has(Traits::CONSTANT_LIKE) || op.has(Traits::PURE) {
            return Some(true);
        }
        let mut is_pure = is_pure_itself(op);
        for inner in op.regions().flat_map(|region| region.ops()) {
            self.spend()?;
            is_pure = all([is_pure, self.is_pure(inner)]);
        }
        is_pure
    }

    /// Whether it asks for a size that is a symbol.
    fn is_symbolic_size(&mut self, op: Op) -> Truth {
        if !asks_for_size(op) {
            return Some(false);
        }
        // Dialects have their own names for these, but agree on their order.
        let source = op.operand(0);
        let dim = op.operand(1);
        either(is_top_level(source), || self.is_made_with_symbolic_size(source, dim))
    }

    /// Whether the op that made the buffer gave that dimension a number or a symbol.
    fn is_made_with_symbolic_size(&mut self, mut buffer: Value, dim: Value) -> Truth {
        while let Some(cast) = buffer.defined_by("memref.cast") {
            self.spend()?;
            buffer = cast.only_operand();
        }
        let dynamic_sizes = match buffer.defining_op() {
            Some(maker) if maker.is("memref.alloc") => maker.group("dynamicSizes"),
            Some(maker) if maker.is("memref.view") || maker.is("memref.subview") => maker.group("sizes"),
            _ => return Some(false),
        };
        let dim = dim.constant_i64().and_then(|dim| usize::try_from(dim).ok());
        match dim.and_then(|dim| buffer.ty().shape()?.split_at_checked(dim)) {
            Some((before, [DYNAMIC, ..])) => self.is_symbol(dynamic_sizes.at(dynamic_count(before))),
            Some((_, [_static_size, ..])) => Some(true),
            _ => Some(false),
        }
    }
}
