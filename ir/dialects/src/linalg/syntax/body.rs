//! The bodies that custom forms leave out: builds them, and tells whether an op still has the one that is implied.

use std::sync::Arc;

use mlir_core::def::OpDef;
use mlir_core::{Block, BlockId, NewOp, Op, RegionId, Type, Value, ValueId};
use mlir_syntax::{Parsed, Parser};
use smallvec::SmallVec;

use crate::linalg::attributes::{Casting, Function};
use crate::linalg::support::{Payload, Recipe, Source, looped_element};
use crate::linalg::views::Structured;

/// A body that the parser is building.
pub(super) struct NewBody<'p, 's> {
    parser: &'p mut Parser<'s>,
    region: RegionId,
    block: BlockId,
    pub args: SmallVec<[ValueId; 5]>,
}

impl<'p, 's> NewBody<'p, 's> {
    /// A block with an argument for an element of each of the op's operands.
    pub fn new(parser: &'p mut Parser<'s>, op: &NewOp) -> Self {
        let region = parser.empty_region();
        let ir = parser.ir();
        let block = ir.append_block(region);
        let argument = |&operand: &ValueId| {
            let element = looped_element(ir.value(operand).ty());
            ir.add_argument(block, element, None)
        };
        let args = op.operands.iter().map(argument).collect();
        Self { parser, region, block, args }
    }

    pub fn ty(&mut self, value: ValueId) -> Type {
        self.parser.ir().value(value).ty()
    }

    /// Adds an op with one result, of this type.
    pub fn add(&mut self, def: &Arc<OpDef>, mut new: NewOp, ty: Type) -> ValueId {
        new.results.push(ty);
        let op = self.parser.create(def, &mut new, self.block);
        self.parser.ir().op(op).only_result().id
    }

    /// Ends the body with a `linalg.yield` of the value.
    pub fn yielding(self, value: ValueId) -> Parsed<RegionId> {
        let def = self.parser.op_def("linalg.yield")?;
        let mut terminator = NewOp::default();
        terminator.operands.push(value);
        self.parser.create(def, &mut terminator, self.block);
        Ok(self.region)
    }

    /// Adds the recipe's ops, and yields its result.
    pub fn following(mut self, recipe: Recipe) -> Parsed<RegionId> {
        let args = self.args.clone();
        let mut results: SmallVec<[ValueId; 4]> = SmallVec::new();
        let value_of = |source, results: &[ValueId]| match source {
            Source::Argument(index) => args[index],
            Source::Step(index) => results[index],
        };
        for step in recipe.steps {
            let def = self.parser.op_def(step.name)?;
            let mut new = NewOp::default();
            new.operands.extend(step.operands.iter().map(|&source| value_of(source, &results)));
            new.attrs.extend(step.attr);
            results.push(self.add(def, new, step.ty));
        }
        self.yielding(value_of(recipe.yielded, &results))
    }
}

/// Whether the custom form of a named op reads back with a body that computes the same and has the same attributes.
pub fn has_implied_body(op: Op) -> bool {
    let Some(block) = Structured(op).body().only_block() else { return false };
    let payload = match op.def().get::<Payload>() {
        Some(&payload) => Some(payload),
        None => op.attr("kind").and_then(Function::of).map(Payload::Apply),
    };
    let is_implied = match payload {
        None => false,
        // The canonicalizer folds parts of this body, which then differs from its recipe.
        Some(Payload::Random) => true,
        Some(payload) => {
            let casting = Casting::of(op.def(), op.attr("cast"));
            payload.recipe(block.args().types(), casting).is_ok_and(|recipe| follows(block, &recipe))
        }
    };
    is_implied && !block.ops().any(has_own_attributes)
}

/// Likewise for `linalg.transpose` and `linalg.broadcast`.
pub fn has_passing_body(op: Op) -> bool {
    Structured(op).passes_input() && !Structured(op).body().ops().any(has_own_attributes)
}

pub(super) fn has_own_attributes(op: Op) -> bool {
    op.discardable_attrs().next().is_some()
}

/// Whether the block yields what the recipe does, and holds nothing else.
fn follows(block: Block, recipe: &Recipe) -> bool {
    let Some(terminator) = block.last_op() else { return false };
    let mut matcher = Matcher { block, recipe, matched: SmallVec::new() };
    terminator.operands().len() == 1
        && matcher.matches(terminator.only_operand(), recipe.yielded)
        && block.ops().all(|op| op == terminator || matcher.matched.contains(&op))
}

/// Compares a body with a recipe, from the yielded value back to the arguments.
struct Matcher<'a, 'r> {
    block: Block<'a>,
    recipe: &'r Recipe,
    matched: SmallVec<[Op<'a>; 8]>,
}

impl<'a> Matcher<'a, '_> {
    /// The value's op need not be in the block, since constants are moved out of it.
    fn matches(&mut self, value: Value<'a>, source: Source) -> bool {
        let step = match source {
            Source::Argument(index) => return value == self.block.arg(index),
            Source::Step(index) => &self.recipe.steps[index],
        };
        let Some(op) = value.defined_by(step.name) else { return false };
        self.matched.push(op);

        let non_default_attrs = op.attrs().iter().filter(|(name, value)| {
            op.def().attr_def(name).is_some_and(|declared| declared.default.as_ref() != Some(value))
        });
        value.ty() == step.ty
            && non_default_attrs.eq(&step.attr)
            && op.operands().len() == step.operands.len()
            && op.operands().zip(&step.operands).all(|(operand, &source)| self.matches(operand, source))
    }
}
