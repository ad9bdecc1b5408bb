//! Verifies the ops.

use mlir_core::def::Standing;
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, DYNAMIC, Op, Signedness, Type, ensure};

use super::scope::{is_dim, is_symbol};
use super::{FOR_BOUNDS, PARALLEL_BOUNDS, map_of};
use crate::common::dynamic_count;
use crate::memref::REDUCTIONS;
use crate::require_that;

/// That the operands in this range may be a map's inputs, of which the first are its dimensions.
fn check_inputs(op: Op, v: &mut Verifier, inputs: std::ops::Range<usize>, dims: u32) -> Option<()> {
    for (position, index) in inputs.enumerate() {
        let (valid, role) = match position < dims as usize {
            true => (is_dim(op.operand(index), op), "dimension id"),
            false => (is_symbol(op.operand(index), op), "symbol"),
        };
        if valid == Some(false) {
            return v.op_error(format_args!("operand cannot be used as a {role}")).at(Target::Operand(index)).stop();
        }
    }
    Some(())
}

pub(super) fn apply(op: Op, v: &mut Verifier) -> Option<()> {
    let map = map_of(op, "map")?;
    ensure!(
        v,
        op.operands().len() == map.inputs(),
        "operand count and affine map dimension and symbol count must match"
    );
    if !op.is("affine.apply") {
        ensure!(v, !map.results.is_empty(), "affine map expect at least one result");
        return Some(());
    }
    ensure!(v, map.results.len() == 1, "mapping must produce one value");
    let varies = |value| is_symbol(value, op) == Some(false) && is_dim(value, op) == Some(true);
    require_that!(
        v,
        !op.operands().after(map.dims as usize).any(varies),
        "dimensional operand cannot be used as a symbol"
    );
    Some(())
}

fn check_basis<'a>(op: Op<'a>, v: &mut Verifier, digits: usize, otherwise: &str) -> Option<&'a [i64]> {
    let basis = op.attr("static_basis")?.as_i64_array()?;
    ensure!(v, digits == basis.len() || digits == basis.len() + 1, "{otherwise}");
    ensure!(
        v,
        dynamic_count(basis) == op.group("dynamic_basis").len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    Some(basis)
}

pub(super) fn delinearize(op: Op, v: &mut Verifier) -> Option<()> {
    let otherwise = "should return an index for each basis element and up to one extra index";
    let basis = check_basis(op, v, op.results().len(), otherwise)?;
    ensure!(
        v,
        basis.iter().all(|&size| size > 0 || size == DYNAMIC),
        "no basis element may be statically non-positive"
    );
    Some(())
}

pub(super) fn linearize(op: Op, v: &mut Verifier) -> Option<()> {
    let otherwise = "should be passed a basis element for each index except possibly the first";
    check_basis(op, v, op.group("multi_index").len(), otherwise).map(drop)
}

pub(super) fn for_loop(op: Op, v: &mut Verifier) -> Option<()> {
    let args = op.region(0).args();
    ensure!(v, args.at(0).ty().is_index(), "expected body to have a single index argument for the induction variable");
    for ((name, operands), side) in FOR_BOUNDS.into_iter().zip(["lower", "upper"]) {
        let map = map_of(op, name)?;
        check_inputs(op, v, op.group_range(operands), map.dims)?;
        ensure!(v, !map.results.is_empty(), "expected {side} bound map to have at least one result");
    }
    let results = op.results().len();
    ensure!(v, results == op.group("inits").len(), "mismatch between the number of loop-carried values and results");
    ensure!(v, results + 1 == args.len(), "mismatch between the number of basic block args and results");
    Some(())
}

pub(super) fn conditional(op: Op, v: &mut Verifier) -> Option<()> {
    let (set, count) = (op.attr("condition")?.as_integer_set()?, op.operands().len());
    ensure!(
        v,
        count == (set.dims + set.symbols) as usize,
        "operand count and condition integer set dimension and symbol count must match"
    );
    check_inputs(op, v, 0..count, set.dims)
}

fn can_reduce(kind: &str, ty: Type) -> bool {
    match kind {
        "assign" => true,
        "maxs" | "mins" => ty.signedness() == Some(Signedness::Signed),
        "maxu" | "minu" => ty.signedness() == Some(Signedness::Unsigned),
        _ if kind.ends_with('f') => ty.is_float(),
        _ => ty.is_integer(),
    }
}

pub(super) fn parallel(op: Op, v: &mut Verifier) -> Option<()> {
    let numbers = |name| op.attr(name).and_then(Attr::to_i64s);
    let (groups, steps) = ([numbers(PARALLEL_BOUNDS[0].1)?, numbers(PARALLEL_BOUNDS[1].1)?], numbers("steps")?.len());
    let (args, lower, upper) = (op.region(0).args().len(), groups[0].len(), groups[1].len());
    ensure!(
        v,
        [args, lower, upper] == [steps; 3],
        "the number of region arguments ({args}) and the number of map groups for lower ({lower}) and upper bound \
         ({upper}), and the number of steps ({steps}) must all match"
    );
    let maps = [map_of(op, PARALLEL_BOUNDS[0].0)?, map_of(op, PARALLEL_BOUNDS[1].0)?];
    for ((map, counts), side) in maps.iter().zip(&groups).zip(["lower", "upper"]) {
        ensure!(v, !counts.contains(&0), "expected {side} bound map to have at least one result");
        let total: i64 = counts.iter().sum();
        ensure!(v, total == map.results.len() as i64, "expected {side} bounds map to have {total} results");
    }
    let kinds = numbers("reductions")?;
    ensure!(v, kinds.len() == op.results().len(), "a reduction must be specified for each output");
    for (kind, ty) in kinds.into_iter().zip(op.results().types()) {
        ensure!(v, can_reduce(REDUCTIONS.get(kind as usize)?, ty), "result type cannot match reduction attribute");
    }
    let split = maps[0].inputs().min(op.operands().len());
    check_inputs(op, v, 0..split, maps[0].dims)?;
    check_inputs(op, v, split..op.operands().len(), maps[1].dims)
}

pub(super) fn yield_op(op: Op, v: &mut Verifier) -> Option<()> {
    let parent = op.parent_def().filter(|parent| parent.standing != Standing::Broken)?;
    let is_affine = matches!(parent.name, "affine.for" | "affine.if" | "affine.parallel");
    ensure!(v, is_affine, "only terminates affine.if/for/parallel regions");
    let (passed, results) = (op.operands(), op.parent()?.results());
    ensure!(v, passed.len() == results.len(), "parent of yield must have same number of results as the yield operands");
    let differs = passed.types().zip(results.types()).any(|(a, b)| a.surely_differs(b));
    ensure!(v, !differs, "types mismatch between yield op and its parent");
    Some(())
}

/// A load or a store, of an element or of a vector.
pub(super) fn access(op: Op, v: &mut Verifier) -> Option<()> {
    let (memref, map, inputs) = (op.value("memref").ty(), map_of(op, "map")?, op.group_range("indices"));
    let (moved, is_vector) = (op.results().get(0).unwrap_or(op.operand(0)).ty(), op.name().contains("vector"));
    if !is_vector && moved != memref.element() {
        ensure!(v, op.results().is_empty(), "result type must match element type of memref");
        return v.op_error("value to store must have the same type as memref element type").stop();
    }
    ensure!(v, map.results.len() == memref.rank()?, "affine map num results must equal memref rank");
    ensure!(v, map.inputs() == inputs.len(), "expects as many subscripts as affine map inputs");
    check_inputs(op, v, inputs, map.dims)?;
    let has_elements = !is_vector || moved.element() == memref.element();
    ensure!(v, has_elements, "requires memref and vector types of the same elemental type");
    Some(())
}

pub(super) fn prefetch(op: Op, v: &mut Verifier) -> Option<()> {
    let (map, mut inputs) = (map_of(op, "map")?, op.group("indices"));
    let has_rank = map.results.len() == op.operand(0).ty().rank()?;
    ensure!(v, has_rank, "affine.prefetch affine map num results must equal memref rank");
    ensure!(v, map.inputs() == inputs.len(), "too few operands");
    ensure!(
        v,
        inputs.all(|input| is_dim(input, op) != Some(false)),
        "index must be a valid dimension or symbol identifier"
    );
    Some(())
}

pub(super) fn dma(op: Op, v: &mut Verifier) -> Option<()> {
    let (mut rest, is_start) = (op.operands(), op.is("affine.dma_start"));
    let roles = [("source", "src "), ("destination", "dst "), ("tag", if is_start { "tag " } else { "" })];
    let name = op.name().trim_start_matches("affine.");
    for (map, (role, prefix)) in op.def().attrs.iter().zip(&roles[if is_start { 0 } else { 2 }..]) {
        let (ty, count) = (rest.at(0).ty(), map_of(op, map.name)?.inputs());
        ensure!(v, ty.is_memref() && ty.rank().is_some(), "expected DMA {role} to be of memref type");
        for input in rest.slice(1..1 + count) {
            ensure!(v, input.ty().is_index(), "{prefix}index to {name} must have 'index' type");
            ensure!(
                v,
                is_dim(input, op) != Some(false),
                "{prefix}index must be a valid dimension or symbol identifier"
            );
        }
        rest = rest.after(1 + count);
    }
    ensure!(v, rest.len() == 1 || (is_start && rest.len() == 3), "incorrect number of operands");
    Some(())
}
