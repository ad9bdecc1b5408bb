//! Erases structured ops that do nothing, and spreads what is known of their loops' ranges to their operands' types.

use mlir_core::def::Dialect;
use mlir_core::{DYNAMIC, Op, Position, Type, Types, Value, ValueId, ValueOrigin};
use mlir_passes::{DialectRules, OpRules, Rewriter, require};
use smallvec::SmallVec;

use crate::common::destination::{init_range, inits};
use crate::common::with_shape;
use crate::linalg::support::{Loops, STRICTLY_SHAPED, is_structured, looped_shape, projected_loops, structured_ops};
use crate::linalg::views::{Broadcast, CopyOp, Structured};
use crate::tensor::views::Cast;
use crate::tensor::{
    TypedOperands, accepts, always_reaches, before_cast, cast_to, rebuild, refines, replace_casting, with_operands,
};

pub(super) fn attach_to_some(dialect: &mut Dialect) {
    dialect.foreign_pattern("FoldTensorCastConsumerOp", Some(Cast::NAME), cast_destination);
    dialect.extend("linalg.generic").pattern("EraseIdentityLinalgOp", erase_identity);
    dialect.extend(Broadcast::NAME).pattern("EraseIdentityLinalgOp", erase_identity);
    dialect.extend(CopyOp::NAME).pattern("EraseSelfCopy", erase_self_copy);
}

pub(super) fn attach_to_all(dialect: &mut Dialect) {
    for name in structured_ops(dialect) {
        dialect
            .extend(name)
            .pattern("EraseDeadLinalgOp", erase_empty)
            .pattern("InferStaticShapeOfOperands", share_sizes);
    }
}

/// `op(x : memref<0xf32>) -> nothing`, since one of its loops never runs
fn erase_empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().types().any(|ty| ty.is_memref() && looped_shape(ty).contains(&0)))?;
    rw.erase(op)
}

/// `copy(x into x) -> x`
fn erase_self_copy(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(Structured(op).has_one_input_and_init())?;
    let copy = CopyOp(op);
    require(copy.input() == copy.init() && Structured(op).passes_input())?;
    // A copy of memrefs has no result.
    rw.replace(op, op.results().map(|_| copy.input()))
}

/// `generic(x into y) { yield x } -> x`, where all operands are indexed alike
fn erase_identity(op: Op, rw: &mut Rewriter) -> Option<()> {
    let structured = Structured(op);
    let yielded = structured.only_yields()?;
    let loops = Loops::of(op)?;
    let map = loops.maps.first()?;
    require(loops.maps.iter().all(|other| other == map))?;
    let sources: Vec<Value> = yielded.map(|element| structured.operand_behind(element)).collect::<Option<_>>()?;

    if structured.is_on_memrefs() {
        let copies_onto_itself = structured.has_one_input_and_init() && structured.inputs().eq(inits(op));
        require(copies_onto_itself)?;
        return rw.erase(op);
    }

    // A map that skips elements leaves those of the destination as they were.
    require(structured.is_on_tensors() && projected_loops(map).is_some())?;
    for (source, result) in sources.iter().zip(op.results()) {
        require(source.ty().is_tensor() && source.ty().encoding() == result.ty().encoding())?;
    }
    let sources: Vec<ValueId> = sources.iter().map(|source| source.id).collect();
    replace_casting(op, &sources, rw)
}

/// Casts the op's operands to these types, if they are new and it accepts them.
fn cast_operands(op: Op, types: Types, rw: &mut Rewriter) -> Option<TypedOperands> {
    require(!op.operands().types().eq(types.iter().copied()) && accepts(op, &types))?;
    let values = op.operands().zip(&types).map(|(operand, &ty)| cast_to(operand, ty, rw)).collect();
    Some(TypedOperands { values, types })
}

/// The operands' types, once each loop's range is known wherever one of these types has it.
fn with_shared_sizes(op: Op, types: &[Type]) -> Option<Types> {
    let loops = Loops::of(op)?;
    let loops_by_operand: SmallVec<[_; 4]> =
        loops.maps.iter().map(|map| projected_loops(map)).collect::<Option<_>>()?;

    let mut ranges = vec![DYNAMIC; loops.count];
    for (counters, &ty) in loops_by_operand.iter().zip(types) {
        for (&counter, &size) in counters.iter().zip(looped_shape(ty)) {
            let range = ranges.get_mut(counter)?;
            if *range == DYNAMIC {
                *range = size;
            }
        }
    }

    let refined = loops_by_operand.iter().zip(types).map(|(counters, &ty)| {
        let sizes = counters.iter().zip(looped_shape(ty));
        let shape: Vec<i64> =
            sizes.map(|(&counter, &size)| if size == DYNAMIC { ranges[counter] } else { size }).collect();
        if ty.is_tensor() && !shape.is_empty() { with_shape(ty, &shape) } else { ty }
    });
    Some(refined.collect())
}

/// `op(x : tensor<4xf32> into y : tensor<?xf32>) -> cast(op(x into cast(y) : tensor<4xf32>))`
fn share_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().types().any(|ty| ty.is_tensor() && !ty.has_static_shape()))?;
    // The other ops absorb their operands' casts one by one.
    let known: Types = if STRICTLY_SHAPED.contains(&op.name()) {
        op.operands().map(|operand| before_cast(operand).unwrap_or(operand).ty()).collect()
    } else {
        op.operands().types().collect()
    };
    let operands = cast_operands(op, with_shared_sizes(op, &known)?, rw)?;
    rebuild(op, rw, |new| with_operands(new, op, &operands))
}

/// `cast(op(into x)) -> op(into cast(x))`, where the cast adds sizes
fn cast_destination(cast: Op, rw: &mut Rewriter) -> Option<()> {
    let ValueOrigin::Result(op, result_index) = Cast(cast).source().origin() else { return None };
    require(is_structured(op.def()))?;
    require(refines(cast.result_type(), inits(op).get(result_index)?.ty()) && always_reaches(op, cast))?;

    let mut types: Types = op.operands().types().collect();
    types[init_range(op).start + result_index] = cast.result_type();
    if STRICTLY_SHAPED.contains(&op.name()) {
        types = with_shared_sizes(op, &types)?;
    }

    rw.location = rw.existing(Cast(cast).source().id)?.location();
    rw.at(Position::Before(op.id));
    let operands = cast_operands(op, types, rw)?;
    let new = with_operands(rw.like(op), op, &operands).build();
    rw.move_blocks(Structured(op).body(), *new.regions.first()?);
    replace_casting(op, &new.results, rw)?;
    rw.replace(cast, [*new.results.get(result_index)?])
}
