//! What every structured op must satisfy, and the ops in its body.

use mlir_core::def::Standing;
use mlir_core::verify::{Target, Verifier};
use mlir_core::{AffineExpr, AffineMap, Attr, DYNAMIC, Op, ensure};
use mlir_passes::require;

use crate::common::destination::inits;
use crate::linalg::support::{LINALG_OP, Loops, is_structured, looped_element, looped_shape};
use crate::linalg::views::{Index, Structured};

pub fn structured(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_pure = op.operands().is_empty() || Structured(op).is_on_tensors() || Structured(op).is_on_memrefs();
    ensure!(verifier, is_pure, "expected to have pure tensor or buffer semantics");

    let loops = Loops::of(op)?;
    check_ranks(op, verifier, &loops)?;
    check_sizes(op, verifier, &loops)?;
    for (index, map) in loops.maps.iter().enumerate() {
        ensure!(
            verifier,
            map.dims as usize == loops.count,
            "expected indexing_map #{index} to have {} dim(s) to match the number of loops",
            loops.count
        );
    }
    check_body(op, verifier)
}

/// That each operand has a map, with a subscript for each of its dimensions.
fn check_ranks(op: Op, verifier: &mut Verifier, loops: &Loops) -> Option<()> {
    let map_count = loops.maps.len();
    let operand_count = op.operands().len();
    ensure!(
        verifier,
        map_count == operand_count,
        "expected the number of indexing_map ({map_count}) to be equal to the number of input/output operands \
         ({operand_count})"
    );
    for (index, (map, ty)) in loops.maps.iter().zip(op.operands().types()).enumerate() {
        ensure!(verifier, map.symbols == 0, "unexpected symbols in indexing_map #{index}");
        let rank = looped_shape(ty).len();
        let results = map.results.len();
        if rank != results {
            let message = format_args!(
                "expected operand #{index} rank ({rank}) to match the result rank of indexing_map ({results})"
            );
            return verifier.op_error(message).at(Target::Operand(index)).stop();
        }
    }
    Some(())
}

/// That the operands give each loop a range, and that the first iteration and the last stay within them.
fn check_sizes(op: Op, verifier: &mut Verifier, loops: &Loops) -> Option<()> {
    let Some(ranges) = loops.ranges(op) else {
        let dims = loops.maps.iter().map(|map| map.dims).max()?;
        let joined = AffineMap::new(dims, 0, loops.maps.iter().flat_map(|map| map.results.iter().cloned()));
        let message = format_args!("invalid indexing maps are non-invertible: ({})", spelled(&joined));
        return verifier.op_error(message).stop();
    };
    if ranges.contains(&DYNAMIC) {
        return Some(());
    }

    for (operand, (map, ty)) in loops.maps.iter().zip(op.operands().types()).enumerate() {
        for (dim, (subscript, &size)) in map.results.iter().zip(looped_shape(ty)).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let Some(first) = evaluate(subscript, &|_| Some(0)) else { continue };
            let Some(last) = evaluate(subscript, &|counter| Some(ranges.get(counter)? - 1)) else { continue };
            ensure!(
                verifier,
                first.min(last) >= 0,
                "unexpected result less than 0 at expression #{dim} in {}",
                spelled(map)
            );

            let needed = first.max(last).saturating_add(1);
            let must_be_exact = matches!(subscript, AffineExpr::Dim(_));
            if needed > size || (must_be_exact && needed != size) {
                let relation = if must_be_exact { "" } else { "greater than or equal to " };
                let message = format_args!(
                    "inferred input/output operand #{operand} has shape's dimension #{dim} to be {relation}{needed}, \
                     but found {size}"
                );
                return verifier.op_error(message).at(Target::Operand(operand)).stop();
            }
        }
    }
    Some(())
}

fn evaluate(subscript: &AffineExpr, value_of_counter: &impl Fn(usize) -> Option<i64>) -> Option<i64> {
    match subscript {
        AffineExpr::Dim(counter) => value_of_counter(*counter as usize),
        AffineExpr::Binary(op, sides) => {
            let (lhs, rhs) = &**sides;
            op.evaluate(evaluate(lhs, value_of_counter)?, evaluate(rhs, value_of_counter)?)
        }
        other => other.as_constant(),
    }
}

/// The map with no `affine_map<…>` around it.
fn spelled(map: &AffineMap) -> String {
    let text = Attr::affine_map(map.clone()).to_string();
    text.trim_start_matches("affine_map<").trim_end_matches('>').to_owned()
}

/// That the body takes an element of each operand.
fn check_body(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = Structured(op).body();
    ensure!(verifier, !body.is_empty(), "expects to have 1 region with 1 block");
    ensure!(
        verifier,
        body.args().len() == op.operands().len(),
        "expected as many non-induction variable region arguments as the number of input/output operands"
    );
    let elements = op.operands().types().map(looped_element);
    for (index, (arg, element)) in body.args().types().zip(elements).enumerate() {
        ensure!(
            verifier,
            arg == element,
            "expected type of bb argument #{index} ('{arg}') to match element or self type of the corresponding \
             operand ('{element}')"
        );
    }
    Some(())
}

/// The structured op that a `linalg.yield` or `linalg.index` is in. Reports a parent that surely is none.
fn structured_parent<'a>(op: Op<'a>, verifier: &mut Verifier) -> Option<Op<'a>> {
    let parent = op.parent().filter(|parent| parent.def().standing == Standing::Defined)?;
    if is_structured(parent.def()) {
        return Some(parent);
    }
    // An imported dialect may have structured ops of its own.
    require(!parent.has_tag(LINALG_OP))?;
    if op.is("linalg.yield") {
        ensure!(verifier, parent.regions().len() == 1, "expected single non-empty parent region");
    }
    verifier.op_error("expected parent op with LinalgOp interface").stop()
}

pub fn yielded(op: Op, verifier: &mut Verifier) -> Option<()> {
    let inits = inits(structured_parent(op, verifier)?);
    let given = op.operands().len();
    let wanted = inits.len();
    ensure!(
        verifier,
        given == wanted,
        "expected number of yield values ({given}) to match the number of inits / outs operands of the enclosing \
         LinalgOp ({wanted})"
    );
    for (position, (ty, init)) in (1..).zip(op.operands().types().zip(inits.types())) {
        let element = looped_element(init);
        ensure!(
            verifier,
            !ty.surely_differs(element),
            "type of yield operand {position} ('{ty}') doesn't match the element type of the enclosing linalg.generic \
             op ('{element}')"
        );
    }
    Some(())
}

pub fn index(op: Op, verifier: &mut Verifier) -> Option<()> {
    let count = Loops::of(structured_parent(op, verifier)?)?.count;
    let dim = Index(op).dim()?;
    ensure!(
        verifier,
        dim < count as i64,
        "expected dim ({dim}) to be lower than the number of loops ({count}) of the enclosing LinalgOp"
    );
    Some(())
}
