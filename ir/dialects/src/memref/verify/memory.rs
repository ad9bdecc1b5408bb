//! Verifies the ops that allocate, read and write memory.

use mlir_core::def::{OpDef, Standing, Traits};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Code, Op, Value, Values, ensure};
use mlir_passes::is_effect_free;

use crate::common::buffer_access::{REDUCTIONS, is_ranked_memref};
use crate::common::check_dynamic_sizes;
use crate::common::strided::has_identity_layout;
use crate::memref::layouts;
use crate::memref::views::{Alloc, AtomicRmw, DmaWait, GenericAtomicRmw, Load, Realloc, Store};
use crate::require_that;

/// An `alloc` or an `alloca`.
pub fn alloc(op: Op, verifier: &mut Verifier) -> Option<()> {
    if op.is("memref.alloca") {
        let is_scope = |def: &OpDef| def.might_have(Traits::ALLOCATION_SCOPE);
        let has_scope = op.parent_def().is_some_and(is_scope) || op.ancestors().any(|outer| is_scope(outer.def()));
        let may_have_scope = has_scope || verifier.is_excerpt;
        ensure!(verifier, may_have_scope, "requires an ancestor op with AutomaticAllocationScope trait");
    }
    check_dynamic_sizes(verifier, op.result_type(), Alloc(op).dynamic_sizes().len())?;
    let wanted = layouts::symbol_count(op.result_type())?;
    let given = Alloc(op).symbol_operands().len();
    ensure!(
        verifier,
        wanted == given,
        "symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"
    );
    Some(())
}

pub fn realloc(op: Op, verifier: &mut Verifier) -> Option<()> {
    let from = Realloc(op).source().ty();
    let to = op.result_type();
    require_that!(verifier, has_identity_layout(from), "unsupported layout for source memref type '{from}'");
    require_that!(verifier, has_identity_layout(to), "unsupported layout for result memref type '{to}'");
    let both = format_args!("specified for source memref type '{from}' and result memref type '{to}'");
    require_that!(verifier, from.memory_space() == to.memory_space(), "different memory spaces {both}");
    require_that!(verifier, from.element() == to.element(), "different element types {both}");

    let has_size = Realloc(op).new_size().is_some();
    let needs_size = !to.has_static_shape();
    let fault = if has_size { "unnecessary" } else { "missing" };
    require_that!(verifier, has_size == needs_size, "{fault} dimension operand for result type '{to}'");
    Some(())
}

fn comma_separated(shape: &[i64]) -> String {
    shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

pub fn global(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.attr("type")?.as_type()?;
    ensure!(verifier, ty.has_static_shape(), "type should be static shaped memref, but got '{ty}'");
    let value = op.attr("initial_value").filter(|value| !value.is_unit())?;
    ensure!(verifier, value.is_elements(), "initial value should be a unit or elements attribute, but got {value}");

    let value_type = value.ty()?;
    ensure!(
        verifier,
        ty.element() == value_type.element(),
        "initial value element expected to be of type '{}', but was of type '{}'",
        ty.element(),
        value_type.element()
    );
    let wanted = ty.shape()?;
    let given = value_type.shape()?;
    ensure!(
        verifier,
        wanted == given,
        "initial value shape expected to be {} but was {}",
        comma_separated(wanted),
        comma_separated(given)
    );
    Some(())
}

pub fn get_global(op: Op, verifier: &mut Verifier) -> Option<()> {
    let reference = op.attr("name")?;
    let name = reference.as_symbol_path()?.first()?.as_str()?;
    let Some(global) = verifier.symbol(reference)?.filter(|global| global.is("memref.global")) else {
        let fault = verifier.op_error(format_args!("'{name}' does not reference a valid global memref"));
        return fault.code(Code::UndefinedSymbol).at(Target::Attr("name")).stop();
    };
    let own = op.result_type();
    let declared = global.attr("type")?.as_type()?;
    ensure!(
        verifier,
        !own.surely_differs(declared),
        "result type '{own}' does not match type '{declared}' of the global memref @{name}"
    );
    Some(())
}

pub fn load(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = Load(op).memref().ty().rank()?;
    let given = Load(op).indices().len();
    ensure!(verifier, rank == given, "incorrect number of indices for load, expected {rank} but got {given}");
    Some(())
}

/// That there is an index for each dimension, or else `message`.
fn check_indices(verifier: &mut Verifier, memref: Value, indices: Values, message: &str) -> Option<()> {
    ensure!(verifier, memref.ty().rank()? == indices.len(), "{message}");
    Some(())
}

pub fn store(op: Op, verifier: &mut Verifier) -> Option<()> {
    let message = "store index operand count not equal to memref rank";
    check_indices(verifier, Store(op).memref(), Store(op).indices(), message)
}

pub fn prefetch(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_indices(verifier, Load(op).memref(), Load(op).indices(), "too few indices")
}

fn are_indices(values: Values) -> bool {
    values.types().all(|ty| ty.is_index())
}

/// Goes through the operands of a `dma_start`, whose places depend on the ranks of its buffers.
struct DmaOperands<'a> {
    rest: Values<'a>,
    count: usize,
    /// How many there must be: three buffers, the number of elements, and the indices of the buffers seen so far.
    least_count: usize,
}

impl DmaOperands<'_> {
    /// Checks and passes a buffer and its indices.
    fn take_element(&mut self, verifier: &mut Verifier, role: &str) -> Option<()> {
        let ty = self.rest.at(0).ty();
        ensure!(verifier, is_ranked_memref(ty), "expected {role} to be of memref type");
        let rank = ty.rank()?;
        self.least_count += rank;
        ensure!(verifier, self.count >= self.least_count, "expected at least {} operands", self.least_count);
        ensure!(verifier, are_indices(self.rest.slice(1..1 + rank)), "expected {role} indices to be of index type");
        self.rest = self.rest.after(1 + rank);
        Some(())
    }
}

pub fn dma_start(op: Op, verifier: &mut Verifier) -> Option<()> {
    let mut operands = DmaOperands { rest: op.operands(), count: op.operands().len(), least_count: 4 };
    ensure!(verifier, operands.count >= operands.least_count, "expected at least 4 operands");
    operands.take_element(verifier, "source")?;
    operands.take_element(verifier, "destination")?;
    let element_count = operands.rest.next()?;
    ensure!(verifier, element_count.ty().is_index(), "expected num elements to be of index type");
    operands.take_element(verifier, "tag")?;

    let strides = operands.rest;
    ensure!(verifier, matches!(strides.len(), 0 | 2), "incorrect number of operands");
    ensure!(verifier, are_indices(strides), "expected stride and num elements per stride to be of type index");
    Some(())
}

pub fn dma_wait(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = DmaWait(op).tag().ty().rank()?;
    let given = DmaWait(op).tag_indices().len();
    ensure!(
        verifier,
        rank == given,
        "expected tagIndices to have the same number of elements as the tagMemRef rank, expected {rank}, but got \
         {given}"
    );
    Some(())
}

pub fn atomic_rmw(op: Op, verifier: &mut Verifier) -> Option<()> {
    let atomic = AtomicRmw(op);
    let message = "expects the number of subscripts to be equal to memref rank";
    check_indices(verifier, atomic.memref(), atomic.indices(), message)?;

    let kind = *REDUCTIONS.get(op.attr("kind")?.enum_value()? as usize)?;
    let needs_float = kind.ends_with('f');
    let suits_type = kind == "assign" || needs_float == atomic.given().ty().is_float();
    let wanted = if needs_float { "a floating-point" } else { "an integer" };
    ensure!(verifier, suits_type, "with kind '{kind}' expects {wanted} type");
    Some(())
}

pub fn generic_atomic_rmw(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = GenericAtomicRmw(op).body();
    ensure!(verifier, body.args().len() == 1, "expected single number of entry block arguments");
    let old_element = body.args().next()?;
    ensure!(verifier, old_element.ty() == op.result_type(), "expected block argument of the same type result type");

    // What an op with regions does depends on ops that we may be unable to read.
    let surely_has_effects =
        |inner: &Op| inner.regions().len() == 0 && inner.def().standing == Standing::Defined && !is_effect_free(*inner);
    let with_effects = body.ops().find(surely_has_effects)?;
    let message = "body of 'memref.generic_atomic_rmw' should contain only operations with no side effects";
    verifier.error_on(with_effects, message).stop()
}

pub fn atomic_yield(op: Op, verifier: &mut Verifier) -> Option<()> {
    let own = op.only_operand().ty();
    let wanted = op.parent()?.result_type();
    ensure!(
        verifier,
        !own.surely_differs(wanted),
        "types mismatch between yield op: '{own}' and its parent: '{wanted}'"
    );
    Some(())
}
