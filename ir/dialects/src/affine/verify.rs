//! Verifies the ops.

use std::ops::Range;

use mlir_core::def::Standing;
use mlir_core::verify::{Target, Verifier};
use mlir_core::{DYNAMIC, Op, Signedness, Type, ensure};

use super::support::scope::{is_dim, is_only_dim, is_symbol};
use super::views::{Apply, Delinearize, For, If, Linearize, Load, Parallel, Side, Store, map_of};
use crate::common::buffer_access::{REDUCTIONS, is_ranked_memref};
use crate::common::dynamic_count;
use crate::require_that;

/// That the operands in this range may be a map's inputs, of which the first are its dimensions.
fn check_inputs(op: Op, verifier: &mut Verifier, inputs: Range<usize>, dims: u32) -> Option<()> {
    for (position, index) in inputs.enumerate() {
        let input = op.operand(index);
        let is_dim_position = position < dims as usize;
        let is_valid = if is_dim_position { is_dim(input, op) } else { is_symbol(input, op) };
        if is_valid == Some(false) {
            let role = if is_dim_position { "dimension id" } else { "symbol" };
            let fault = verifier.op_error(format_args!("operand cannot be used as a {role}"));
            return fault.at(Target::Operand(index)).stop();
        }
    }
    Some(())
}

/// An `apply`, `min` or `max`.
pub(super) fn apply(op: Op, verifier: &mut Verifier) -> Option<()> {
    let map = map_of(op, "map")?;
    let has_inputs = op.operands().len() == map.inputs();
    ensure!(verifier, has_inputs, "operand count and affine map dimension and symbol count must match");
    if !op.is(Apply::NAME) {
        ensure!(verifier, !map.results.is_empty(), "affine map expect at least one result");
        return Some(());
    }
    ensure!(verifier, map.results.len() == 1, "mapping must produce one value");
    let has_dim_as_symbol = op.operands().after(map.dims as usize).any(|symbol| is_only_dim(symbol, op));
    require_that!(verifier, !has_dim_as_symbol, "dimensional operand cannot be used as a symbol");
    Some(())
}

/// That the basis suits this many digits, or else `message`. Returns its static entries.
fn check_basis<'a>(op: Op<'a>, verifier: &mut Verifier, digits: usize, message: &str) -> Option<&'a [i64]> {
    let basis = op.attr("static_basis")?.as_i64_array()?;
    ensure!(verifier, digits == basis.len() || digits == basis.len() + 1, "{message}");
    ensure!(
        verifier,
        dynamic_count(basis) == op.group("dynamic_basis").len(),
        "mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    Some(basis)
}

pub(super) fn delinearize(op: Op, verifier: &mut Verifier) -> Option<()> {
    let message = "should return an index for each basis element and up to one extra index";
    let basis = check_basis(op, verifier, Delinearize(op).digits().len(), message)?;
    let may_be_positive = basis.iter().all(|&radix| radix > 0 || radix == DYNAMIC);
    ensure!(verifier, may_be_positive, "no basis element may be statically non-positive");
    Some(())
}

pub(super) fn linearize(op: Op, verifier: &mut Verifier) -> Option<()> {
    let message = "should be passed a basis element for each index except possibly the first";
    check_basis(op, verifier, Linearize(op).digits().len(), message)?;
    Some(())
}

pub(super) fn for_loop(op: Op, verifier: &mut Verifier) -> Option<()> {
    let for_loop = For(op);
    let counts_indices = for_loop.counter().ty().is_index();
    ensure!(verifier, counts_indices, "expected body to have a single index argument for the induction variable");
    for side in Side::BOTH {
        let map = for_loop.map(side)?;
        check_inputs(op, verifier, op.group_range(For::inputs_name(side)), map.dims)?;
        ensure!(verifier, !map.results.is_empty(), "expected {} bound map to have at least one result", side.name());
    }

    let results = op.results().len();
    let inits = for_loop.inits().len();
    let args = for_loop.body().args().len();
    ensure!(verifier, results == inits, "mismatch between the number of loop-carried values and results");
    ensure!(verifier, results + 1 == args, "mismatch between the number of basic block args and results");
    Some(())
}

pub(super) fn conditional(op: Op, verifier: &mut Verifier) -> Option<()> {
    let set = If(op).condition()?;
    let count = op.operands().len();
    ensure!(
        verifier,
        count == (set.dims + set.symbols) as usize,
        "operand count and condition integer set dimension and symbol count must match"
    );
    check_inputs(op, verifier, 0..count, set.dims)
}

pub(super) fn parallel(op: Op, verifier: &mut Verifier) -> Option<()> {
    let parallel = Parallel(op);
    check_grid(parallel, verifier)?;

    let kinds = parallel.reductions()?;
    ensure!(verifier, kinds.len() == op.results().len(), "a reduction must be specified for each output");
    for (kind, ty) in kinds.into_iter().zip(op.results().types()) {
        let kind = REDUCTIONS.get(kind as usize)?;
        ensure!(verifier, can_reduce(kind, ty), "result type cannot match reduction attribute");
    }

    let lower_count = parallel.inputs(Side::Lower).len();
    check_inputs(op, verifier, 0..lower_count, parallel.map(Side::Lower)?.dims)?;
    check_inputs(op, verifier, lower_count..op.operands().len(), parallel.map(Side::Upper)?.dims)
}

/// That each counter has both bounds and a step.
fn check_grid(parallel: Parallel, verifier: &mut Verifier) -> Option<()> {
    let lower_groups = parallel.groups(Side::Lower)?;
    let upper_groups = parallel.groups(Side::Upper)?;
    let counters = parallel.body().args().len();
    let lower = lower_groups.len();
    let upper = upper_groups.len();
    let steps = parallel.steps()?.len();
    ensure!(
        verifier,
        counters == steps && lower == steps && upper == steps,
        "the number of region arguments ({counters}) and the number of map groups for lower ({lower}) and upper bound \
         ({upper}), and the number of steps ({steps}) must all match"
    );

    for (side, groups) in [(Side::Lower, lower_groups), (Side::Upper, upper_groups)] {
        let results = parallel.map(side)?.results.len();
        let total: i64 = groups.iter().sum();
        ensure!(verifier, !groups.contains(&0), "expected {} bound map to have at least one result", side.name());
        ensure!(verifier, total == results as i64, "expected {} bounds map to have {total} results", side.name());
    }
    Some(())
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

pub(super) fn yield_op(op: Op, verifier: &mut Verifier) -> Option<()> {
    let parent = op.parent_def().filter(|parent| parent.standing != Standing::Broken)?;
    let is_affine = matches!(parent.name, For::NAME | If::NAME | Parallel::NAME);
    ensure!(verifier, is_affine, "only terminates affine.if/for/parallel regions");

    let results = op.parent()?.results();
    let has_count = op.operands().len() == results.len();
    ensure!(verifier, has_count, "parent of yield must have same number of results as the yield operands");
    let differs = op.operands().types().zip(results.types()).any(|(yielded, result)| yielded.surely_differs(result));
    ensure!(verifier, !differs, "types mismatch between yield op and its parent");
    Some(())
}

/// A `load` or a `vector_load`.
pub(super) fn load(op: Op, verifier: &mut Verifier) -> Option<()> {
    let memref = Load(op).memref().ty();
    let loaded = op.result_type();
    if op.is(Load::NAME) {
        ensure!(verifier, loaded == memref.element(), "result type must match element type of memref");
        return check_indices(op, verifier, memref);
    }
    check_vector_access(op, verifier, memref, loaded)
}

/// A `store` or a `vector_store`.
pub(super) fn store(op: Op, verifier: &mut Verifier) -> Option<()> {
    let memref = Store(op).memref().ty();
    let stored = Store(op).stored().ty();
    if op.is(Store::NAME) {
        ensure!(verifier, stored == memref.element(), "value to store must have the same type as memref element type");
        return check_indices(op, verifier, memref);
    }
    check_vector_access(op, verifier, memref, stored)
}

fn check_indices(op: Op, verifier: &mut Verifier, memref: Type) -> Option<()> {
    let map = map_of(op, "map")?;
    let inputs = op.group_range("indices");
    ensure!(verifier, map.results.len() == memref.rank()?, "affine map num results must equal memref rank");
    ensure!(verifier, map.inputs() == inputs.len(), "expects as many subscripts as affine map inputs");
    check_inputs(op, verifier, inputs, map.dims)
}

fn check_vector_access(op: Op, verifier: &mut Verifier, memref: Type, vector: Type) -> Option<()> {
    check_indices(op, verifier, memref)?;
    let has_same_elements = vector.element() == memref.element();
    ensure!(verifier, has_same_elements, "requires memref and vector types of the same elemental type");
    Some(())
}

pub(super) fn prefetch(op: Op, verifier: &mut Verifier) -> Option<()> {
    let access = Load(op);
    let map = map_of(op, "map")?;
    let has_rank = map.results.len() == access.memref().ty().rank()?;
    ensure!(verifier, has_rank, "affine.prefetch affine map num results must equal memref rank");
    ensure!(verifier, map.inputs() == access.indices().len(), "too few operands");
    let may_be_dims = access.indices().all(|input| is_dim(input, op) != Some(false));
    ensure!(verifier, may_be_dims, "index must be a valid dimension or symbol identifier");
    Some(())
}

/// What messages call one of a transfer's buffers, and its indices.
struct DmaRole {
    buffer: &'static str,
    index: &'static str,
}

const DMA_START_ROLES: &[DmaRole] = &[
    DmaRole { buffer: "source", index: "src index" },
    DmaRole { buffer: "destination", index: "dst index" },
    DmaRole { buffer: "tag", index: "tag index" },
];
const DMA_WAIT_ROLES: &[DmaRole] = &[DmaRole { buffer: "tag", index: "index" }];

/// The operands are a buffer and the inputs for each map, then the count, and for a start perhaps two strides.
pub(super) fn dma(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_start = op.is("affine.dma_start");
    let roles = if is_start { DMA_START_ROLES } else { DMA_WAIT_ROLES };
    let name = op.name().trim_start_matches("affine.");
    let mut rest = op.operands();
    for (map, DmaRole { buffer, index }) in op.def().attrs.iter().zip(roles) {
        let input_count = map_of(op, map.name)?.inputs();
        ensure!(verifier, is_ranked_memref(rest.at(0).ty()), "expected DMA {buffer} to be of memref type");
        for input in rest.slice(1..1 + input_count) {
            ensure!(verifier, input.ty().is_index(), "{index} to {name} must have 'index' type");
            let may_be_dim = is_dim(input, op) != Some(false);
            ensure!(verifier, may_be_dim, "{index} must be a valid dimension or symbol identifier");
        }
        rest = rest.after(1 + input_count);
    }
    ensure!(verifier, rest.len() == 1 || (is_start && rest.len() == 3), "incorrect number of operands");
    Some(())
}
