//! Shows that a tensor which a loop carries has the same sizes in every iteration.

use mlir_core::def::Traits;
use mlir_core::{Op, Type, Value, ValueOrigin};

use crate::common::destination::tied_init;
use crate::scf::views::{For, Forall, If, terminator};
use crate::tensor::refines;

/// How many definitions one question may look at. Past that, the answer is no.
const BUDGET: u32 = 256;

/// Whether the loop's value at `index` has the sizes of `ty` after an iteration, if it had them before.
pub(super) fn keeps_sizes(the_loop: For, index: usize, ty: Type) -> bool {
    let mut search = Search { ty, assumed: Vec::new(), budget: BUDGET };
    search.is_kept_by(the_loop, index)
}

struct Search<'a> {
    ty: Type,
    /// The carried values of the loops that are being proved by induction.
    assumed: Vec<Value<'a>>,
    budget: u32,
}

impl<'a> Search<'a> {
    fn is_kept_by(&mut self, the_loop: For<'a>, index: usize) -> bool {
        let Some(exit) = terminator(the_loop.body()) else { return false };
        self.assumed.push(the_loop.carried().at(index));
        let is_kept = self.has_sizes(exit.operand(index));
        self.assumed.pop();
        is_kept
    }

    fn has_sizes(&mut self, value: Value<'a>) -> bool {
        if refines(value.ty(), self.ty) || self.assumed.contains(&value) {
            return true;
        }
        let Some(budget) = self.budget.checked_sub(1) else { return false };
        self.budget = budget;
        let ValueOrigin::Result(op, index) = value.origin() else { return false };
        if let Some(inner) = For::of(op) {
            self.has_sizes(inner.inits().at(index)) && self.is_kept_by(inner, index)
        } else if let Some(forall) = Forall::of(op) {
            self.has_sizes(forall.outputs().at(index))
        } else if op.is(If::NAME) {
            op.regions().all(|branch| terminator(branch).is_some_and(|exit| self.has_sizes(exit.operand(index))))
        } else if let Some(destination) = tied_init(value) {
            self.has_sizes(destination)
        } else {
            keeps_shape(op) && op.operands().any(|operand| operand.ty().is_tensor() && self.has_sizes(operand))
        }
    }
}

/// Whether the op's results have the sizes of each tensor that it takes.
fn keeps_shape(op: Op) -> bool {
    op.is("tensor.cast") || (op.has(Traits::ELEMENTWISE) && !op.has(Traits::BROADCASTABLE))
}
