//! What `linalg` offers to the passes, and the rewrites that suit every structured op.

use mlir_core::def::Dialect;
use mlir_core::{AffineExpr, Attr, DYNAMIC, Name, Op, Position, Type, Types, ValueId, ValueOrigin};
use mlir_passes::{Constants, DialectRules, Folded, Inlining, OpRules, Rewriter, Update, require};

use super::loops::{Loops, looped_shape, projected_loops};
use super::structured::{is_on_memrefs, is_on_tensors, is_structured};
use super::views::Structured;
use crate::arith::constant_op;
use crate::common::destination::{init_range, inits};
use crate::common::with_shape;
use crate::memref::ranked_source;
use crate::tensor::casts::{accepts, before_cast, cast_to, rebuild, refines, replace_casting, with_operands};
use crate::tensor::support::always_reaches;

/// The ops whose operands' sizes must be equal in their types too, so that no one cast can be absorbed alone.
const STRICTLY_SHAPED: [Name; 4] = ["linalg.map", "linalg.reduce", "linalg.transpose", "linalg.broadcast"];

pub(super) fn attach(dialect: &mut Dialect) {
    dialect.materializes(constant_op).with(Inlining::ALWAYS);
    dialect.foreign_pattern("FoldTensorCastConsumerOp", Some("tensor.cast"), cast_destination);
    dialect.extend("linalg.index").fold(only_index);
    dialect.extend("linalg.softmax").fold(skip_memref_casts);
    dialect.extend("linalg.generic").pattern("EraseIdentityLinalgOp", erase_identity);
    dialect.extend("linalg.broadcast").pattern("EraseIdentityLinalgOp", erase_identity);
    dialect.extend("linalg.copy").pattern("EraseSelfCopy", erase_self_copy);
    super::fill_patterns::attach(dialect);
    super::shaping::patterns::attach(dialect);
    super::packing::patterns::attach(dialect);
    let structured: Vec<Name> = dialect.ops.values().filter(|def| is_structured(def)).map(|def| def.name).collect();
    for name in structured {
        let op = dialect.extend(name);
        op.pattern("EraseDeadLinalgOp", erase_empty).pattern("InferStaticShapeOfOperands", share_sizes);
        if !STRICTLY_SHAPED.contains(&name) {
            op.fold(skip_memref_casts);
        }
    }
}

/// Builds a `fill`, `transpose` or `broadcast` of tensors, whose body yields its input.
pub(super) fn passing_input(
    name: Name,
    [input, init]: [ValueId; 2],
    list: Option<(Name, &[i64])>,
    rw: &mut Rewriter,
) -> ValueId {
    let list = list.map(|(name, numbers)| (name, Attr::i64_array(numbers.iter().copied())));
    let (ty, groups) = (rw.ty(init), if name == "linalg.fill" { ["inputs", "outputs"] } else { ["input", "init"] });
    let new = rw.op(name).group(groups[0], [input]).group(groups[1], [init]).attrs(list).result(ty).build();
    let body = rw.new_block(new.regions[0], [ty.element(); 2]);
    rw.op("linalg.yield").operand(body.args[0]).build();
    rw.at(Position::After(new.id));
    new.results[0]
}

/// The counter of a loop that runs once is zero.
fn only_index(op: Op, _: &Constants) -> Option<Folded> {
    let parent = op.parent()?;
    let ranges = Loops::of(parent)?.ranges(parent)?;
    (*ranges.get(op.attr("dim")?.as_i64()? as usize)? == 1).then(|| Attr::index(0).into())
}

/// op(memref.cast(x)) -> op(x)
fn skip_memref_casts(op: Op, _: &Constants) -> Option<Folded> {
    require(op.operands().types().any(Type::is_memref))?;
    let sources = op.operands().enumerate().filter_map(|(index, operand)| Some((index, ranked_source(operand)?)));
    let (mut update, mut types) = (Update::new(), Types::from_iter(op.operands().types()));
    for (index, source) in sources {
        (update, types[index]) = (update.operand(index, source), source.ty());
    }
    update.if_any().filter(|_| accepts(op, &types))
}

/// An op does nothing if a memref with no elements gives it a loop that never runs.
fn erase_empty(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().types().any(|ty| ty.is_memref() && looped_shape(ty).contains(&0)))?;
    rw.erase(op)
}

/// copy(x, x) -> x
fn erase_self_copy(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operand(0) == op.operand(1) && Structured(op).passes_input())?;
    rw.replace(op, op.results().map(|_| op.operand(0)))
}

/// An op that indexes all operands alike and only yields their elements gives those operands.
fn erase_identity(op: Op, rw: &mut Rewriter) -> Option<()> {
    let body = op.region(0).entry()?;
    let exit = body.first_op().filter(|first| first.is("linalg.yield"))?;
    let maps = Loops::of(op)?.maps;
    require(!maps.is_empty() && maps.iter().all(|map| *map == maps[0]))?;
    let sources = exit.operands().map(|element| Some(op.operand(body.args().position(|arg| arg == element)?)));
    let sources: Vec<_> = sources.collect::<Option<_>>()?;
    if is_on_memrefs(op) {
        require(op.operands().len() == 2 && init_range(op).len() == 1 && op.operand(0) == op.operand(1))?;
        return rw.erase(op);
    }
    // A map that skips elements leaves those of the destination as they were.
    require(is_on_tensors(op) && projected_loops(&maps[0]).is_some())?;
    require(
        sources
            .iter()
            .zip(op.results())
            .all(|(source, result)| source.ty().is_tensor() && source.ty().encoding() == result.ty().encoding()),
    )?;
    replace_casting(op, &sources.iter().map(|source| source.id).collect::<Vec<_>>(), rw)
}

/// Casts the op's operands to these types, if it accepts them.
fn cast_operands(op: Op, types: &[Type], rw: &mut Rewriter) -> Option<Vec<ValueId>> {
    require(!op.operands().types().eq(types.iter().copied()) && accepts(op, types))?;
    Some(op.operands().zip(types).map(|(operand, &ty)| cast_to(operand, ty, rw)).collect())
}

/// The operands' types, once each loop's range is known wherever one of these types has it.
fn with_shared_sizes(op: Op, types: &[Type]) -> Option<Types> {
    let loops = Loops::of(op).filter(|loops| loops.maps.iter().all(|map| projected_loops(map).is_some()))?;
    let mut ranges = vec![DYNAMIC; loops.count];
    let range_of = |expr: &AffineExpr| if let AffineExpr::Dim(dim) = expr { *dim as usize } else { 0 };
    for (map, &ty) in loops.maps.iter().zip(types) {
        for (expr, &size) in map.results.iter().zip(looped_shape(ty)) {
            let range = ranges.get_mut(range_of(expr))?;
            *range = if *range == DYNAMIC { size } else { *range };
        }
    }
    let refined = loops.maps.iter().zip(types).map(|(map, &ty)| {
        let size = |(expr, &size): (_, &i64)| if size == DYNAMIC { ranges[range_of(expr)] } else { size };
        let shape: Vec<i64> = map.results.iter().zip(looped_shape(ty)).map(size).collect();
        if ty.is_tensor() && !shape.is_empty() { with_shape(ty, &shape) } else { ty }
    });
    Some(refined.collect())
}

/// Casts each operand to the sizes that the others have for the same loops.
fn share_sizes(op: Op, rw: &mut Rewriter) -> Option<()> {
    require(op.operands().types().any(|ty| ty.is_tensor() && !ty.has_static_shape()))?;
    let is_strict = STRICTLY_SHAPED.contains(&op.name());
    let known = op.operands().map(|operand| before_cast(operand).filter(|_| is_strict).unwrap_or(operand).ty());
    let types = with_shared_sizes(op, &known.collect::<Types>())?;
    let operands = cast_operands(op, &types, rw)?;
    rebuild(op, rw, |new| with_operands(new, op, &operands, &types))
}

/// cast(op(into x)) -> op(into cast(x)), where the cast adds sizes
fn cast_destination(cast: Op, rw: &mut Rewriter) -> Option<()> {
    let (ValueOrigin::Result(op, result), ty) = (cast.operand(0).origin(), cast.result(0).ty()) else { return None };
    require(is_structured(op.def()) && refines(ty, inits(op).get(result)?.ty()) && always_reaches(op, cast))?;
    let mut types: Types = op.operands().types().collect();
    types[init_range(op).start + result] = ty;
    if STRICTLY_SHAPED.contains(&op.name()) {
        types = with_shared_sizes(op, &types)?;
    }
    rw.location = rw.existing(cast.operand(0).id)?.location();
    let operands = cast_operands(op, &types, rw.at(Position::Before(op.id)))?;
    let new = with_operands(rw.like(op), op, &operands, &types).build();
    rw.move_blocks(op.region(0), new.regions[0]);
    replace_casting(op, &new.results, rw)?;
    rw.replace(cast, [*new.results.get(result)?])
}
