//! What all structured ops share: traits, effects and rules.

use mlir_core::def::{Effect, EffectKind, Effects, OpDef, Standing, Traits, ValueEffects};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Name, Op, Region, Type, Value, ensure};
use mlir_passes::{Speculatable, require};

use super::loops::{Indexing, Loops, looped_shape};
use crate::common::destination::{self, init_range, inits};
use crate::common::types;

const STRUCTURED: Name = "LinalgOp";

pub(super) fn with_operands(op: &mut OpDef) -> &mut OpDef {
    op.variadic_operand("inputs", types::any())
        .variadic_operand("outputs", types::shaped())
        .traits(Traits::OPERAND_SEGMENTS)
}

/// Makes it a structured op. The rules that are added here come after its own.
pub(super) fn declare(op: &mut OpDef, indexing: Indexing) -> &mut OpDef {
    op.effects = Effects::Computed(effects);
    destination::declare(op)
        .traits(Traits::RECURSIVE_EFFECTS)
        .tag(STRUCTURED)
        .ends_with("linalg.yield")
        .with(indexing)
        .with(Speculatable(super::interfaces::stays_in_bounds))
        .verifier(verify)
}

pub(super) fn is_structured(def: &OpDef) -> bool {
    def.get::<Indexing>().is_some()
}

pub(super) fn is_on_tensors(op: Op) -> bool {
    op.operands().types().any(Type::is_tensor) && !op.operands().types().any(Type::is_memref)
}

pub(super) fn is_on_memrefs(op: Op) -> bool {
    op.operands().types().any(Type::is_memref) && !op.operands().types().any(Type::is_tensor)
}

pub(super) fn keeps_element_type(op: Op) -> Option<bool> {
    Some(op.operand(0).ty().element() == op.operand(1).ty().element())
}

pub(super) fn name_arguments<'a>(op: Op, region: Region<'a>, init: Name, name: &mut dyn FnMut(Value<'a>, &str)) {
    let inputs = init_range(op).start;
    region.args().enumerate().for_each(|(index, arg)| name(arg, if index < inputs { "in" } else { init }));
}

fn effects(op: Op) -> ValueEffects {
    let (mut effects, inputs) = (ValueEffects::new(), init_range(op).start);
    for (index, operand) in op.operands().enumerate().filter(|(_, operand)| operand.ty().is_memref()) {
        let is_read = index < inputs || !op.region(0).args().at(index).is_unused();
        let kinds = [is_read.then_some(EffectKind::Read), (index >= inputs).then_some(EffectKind::Write)];
        effects.extend(kinds.into_iter().flatten().map(|kind| Effect { kind, on: Some(operand) }));
    }
    effects
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let is_pure = op.operands().is_empty() || is_on_tensors(op) || is_on_memrefs(op);
    ensure!(v, is_pure, "expected to have pure tensor or buffer semantics");
    let loops = Loops::of(op)?;
    verify_maps(op, v, &loops)?;
    let count = loops.count;
    for (index, map) in loops.maps.iter().enumerate() {
        let fits = map.dims as usize == count;
        ensure!(v, fits, "expected indexing_map #{index} to have {count} dim(s) to match the number of loops");
    }
    ensure!(v, !op.region(0).is_empty(), "expects to have 1 region with 1 block");
    let args = op.region(0).args();
    ensure!(
        v,
        args.len() == op.operands().len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    for (index, (arg, element)) in args.types().zip(op.operands().types().map(looped_element)).enumerate() {
        ensure!(
            v,
            arg == element,
            "expected type of bb argument #{index} ('{arg}') to match element or self type of the corresponding \
             operand ('{element}')"
        );
    }
    Some(())
}

/// What the body gets of an operand.
pub(super) fn looped_element(ty: Type) -> Type {
    if ty.is_vector() || ty.rank().is_none() { ty } else { ty.element() }
}

fn verify_maps(op: Op, v: &mut Verifier, loops: &Loops) -> Option<()> {
    let (maps, operands) = (loops.maps.len(), op.operands().len());
    ensure!(
        v,
        maps == operands,
        "expected the number of indexing_map ({maps}) to be equal to the number of input/output operands ({operands})"
    );
    for (index, (map, ty)) in loops.maps.iter().zip(op.operands().types()).enumerate() {
        ensure!(v, map.symbols == 0, "unexpected symbols in indexing_map #{index}");
        let (rank, results) = (looped_shape(ty).len(), map.results.len());
        if rank != results {
            let message = format_args!(
                "expected operand #{index} rank ({rank}) to match the result rank of indexing_map ({results})"
            );
            return v.op_error(message).at(Target::Operand(index)).stop();
        }
    }
    let Some(ranges) = loops.ranges(op) else {
        let dims = loops.maps.iter().map(|map| map.dims).max()?;
        let all = AffineMap::new(dims, 0, loops.maps.iter().flat_map(|map| map.results.iter().cloned()));
        return v.op_error(format_args!("invalid indexing maps are non-invertible: ({})", spelled(&all))).stop();
    };
    if ranges.contains(&DYNAMIC) {
        return Some(());
    }
    for (operand, (map, ty)) in loops.maps.iter().zip(op.operands().types()).enumerate() {
        for (dim, (expr, &size)) in map.results.iter().zip(looped_shape(ty)).enumerate() {
            let ends = value_at(expr, &|_| Some(0)).zip(value_at(expr, &|dim| Some(ranges.get(dim)? - 1)));
            let Some((first, last)) = ends.filter(|_| size > 0) else { continue };
            ensure!(v, first.min(last) >= 0, "unexpected result less than 0 at expression #{dim} in {}", spelled(map));
            let (needed, is_exact) = (first.max(last).saturating_add(1), matches!(expr, AffineExpr::Dim(_)));
            if needed > size || (is_exact && needed != size) {
                let relation = if is_exact { "" } else { "greater than or equal to " };
                let message = format_args!(
                    "inferred input/output operand #{operand} has shape's dimension #{dim} to be {relation}{needed}, \
                     but found {size}"
                );
                return v.op_error(message).at(Target::Operand(operand)).stop();
            }
        }
    }
    Some(())
}

fn value_at(expr: &AffineExpr, counter: &impl Fn(usize) -> Option<i64>) -> Option<i64> {
    match expr {
        AffineExpr::Dim(dim) => counter(*dim as usize),
        AffineExpr::Binary(op, sides) => op.evaluate(value_at(&sides.0, counter)?, value_at(&sides.1, counter)?),
        other => other.as_constant(),
    }
}

/// The map with no `affine_map<…>` around it.
fn spelled(map: &AffineMap) -> String {
    let text = Attr::affine_map(map.clone()).to_string();
    text.trim_start_matches("affine_map<").trim_end_matches('>').to_owned()
}

/// The structured op that a `linalg.yield` or `linalg.index` is in.
fn owner<'a>(op: Op<'a>, v: &mut Verifier) -> Option<Op<'a>> {
    let parent = op.parent().filter(|parent| parent.def().standing == Standing::Defined)?;
    if is_structured(parent.def()) {
        return Some(parent);
    }
    // An imported dialect may have structured ops of its own.
    require(!parent.has_tag(STRUCTURED))?;
    if op.is("linalg.yield") {
        ensure!(v, parent.regions().len() == 1, "expected single non-empty parent region");
    }
    v.op_error("expected parent op with LinalgOp interface").stop()
}

pub(super) fn verify_yield(op: Op, v: &mut Verifier) -> Option<()> {
    let inits = inits(owner(op, v)?);
    let (given, wanted) = (op.operands().len(), inits.len());
    ensure!(
        v,
        given == wanted,
        "expected number of yield values ({given}) to match the number of inits / outs operands of the enclosing \
         LinalgOp ({wanted})"
    );
    for (position, (ty, init)) in (1..).zip(op.operands().types().zip(inits.types())) {
        let element = looped_element(init);
        ensure!(
            v,
            !ty.surely_differs(element),
            "type of yield operand {position} ('{ty}') doesn't match the element type of the enclosing linalg.generic \
             op ('{element}')"
        );
    }
    Some(())
}

pub(super) fn verify_index(op: Op, v: &mut Verifier) -> Option<()> {
    let (count, dim) = (Loops::of(owner(op, v)?)?.count, op.attr("dim")?.as_i64()?);
    ensure!(
        v,
        dim < count as i64,
        "expected dim ({dim}) to be lower than the number of loops ({count}) of the enclosing LinalgOp"
    );
    Some(())
}
