//! Taking parts out of aggregates and vectors, and putting them in.

use mlir_core::def::{Dialect, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type, TypeKind, ensure};
use mlir_syntax::{DeclareSyntax, Expressible};

use super::constraints::{aggregate, any, primitive, vector};
use super::directives::DIRECTIVES;
use super::types::{as_array, fields};
use crate::common::{attrs, types};

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("llvm.extractvalue", "The part of a struct or array at a position")
        .operand("container", aggregate())
        .attr("position", attrs::dense_array(Type::I64))
        .result("res", any())
        .traits(Traits::PURE)
        .format_with(
            "$container `` $position attr-dict `:` type($container)
             custom<InsertExtractValueElementType>(type($res), ref(type($container)), ref($position))",
            DIRECTIVES,
        )
        .verifier(verify_part);
    dialect
        .op("llvm.insertvalue", "A copy of a struct or array with a part put at a position")
        .operand("container", aggregate())
        .operand("value", primitive())
        .attr("position", attrs::dense_array(Type::I64))
        .result("res", aggregate())
        .traits(Traits::PURE)
        .same_types(&["container", "res"])
        .format_with(
            "$value `,` $container `` $position attr-dict `:` type($container)
             custom<InsertExtractValueElementType>(type($value), ref(type($container)), ref($position))",
            DIRECTIVES,
        )
        .verifier(verify_part);
    dialect
        .op("llvm.extractelement", "One lane of a vector")
        .operand("vector", vector())
        .operand("position", types::signless_integer())
        .result("res", any())
        .traits(Traits::PURE)
        .derived_type("result type matches vector element type", ("vector", "res"), |ty| Some(ty.element()))
        .format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)");
    dialect
        .op("llvm.insertelement", "A copy of a vector with one lane replaced")
        .operand("vector", vector())
        .operand("value", primitive())
        .operand("position", types::signless_integer())
        .result("res", vector())
        .traits(Traits::PURE)
        .derived_type("argument type matches vector element type", ("vector", "value"), |ty| Some(ty.element()))
        .same_types(&["res", "vector"])
        .format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)");
    dialect
        .op("llvm.shufflevector", "Picks lanes from two vectors by their numbers")
        .operand("v1", vector())
        .operand("v2", vector())
        .attr("mask", attrs::dense_array(Type::I32))
        .result("res", vector())
        .traits(Traits::PURE)
        .same_types(&["v1", "v2"])
        .format_with(
            "$v1 `,` $v2 $mask attr-dict `:` type($v1) custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))",
            DIRECTIVES,
        )
        .with(Expressible::new(has_inferred_lanes))
        .verifier(|op, v| {
            let is_splat = op.attr("mask")?.as_i32s()?.all(|lane| lane == 0);
            ensure!(
                v,
                is_splat || !op.operand(0).ty().is_scalable(),
                "expected a splat operation for scalable vectors"
            );
            Some(())
        });
}

/// The syntax leaves the result's type out, and MLIR does not verify it.
fn has_inferred_lanes(op: Op) -> bool {
    let mask = op.attr("mask").and_then(Attr::as_i32s);
    mask.is_some_and(|mask| shuffled(op.value("v1").ty(), mask.len()) == op.result_type())
}

/// The type of so many lanes picked from a vector.
pub(super) fn shuffled(source: Type, lanes: usize) -> Type {
    Type::new(TypeKind::Vector {
        shape: [lanes as i64].into(),
        scalable: [source.is_scalable()].into(),
        element: source.element(),
    })
}

/// The type at a position within an aggregate, or why there is none.
pub(super) fn element_at(container: Type, position: &[i64]) -> Result<Type, String> {
    position.iter().try_fold(container, |ty, &index| {
        let part = match (as_array(ty), fields(ty)) {
            (Some((element, length)), _) => (index >= 0 && (index as u64) < length as u64).then_some(element),
            (_, Some(fields)) => usize::try_from(index).ok().and_then(|index| fields.get(index)?.as_type()),
            _ => return Err(format!("expected LLVM IR structure/array type, got: '{ty}'")),
        };
        part.ok_or_else(|| format!("position out of bounds: {index}"))
    })
}

fn verify_part(op: Op, v: &mut Verifier) -> Option<()> {
    let container = op.operand(0).ty();
    let part = match element_at(container, op.attr("position").and_then(Attr::as_i64_array)?) {
        Ok(part) => part,
        Err(message) => return v.op_error(message).stop(),
    };
    match (op.operands().types().nth(1), op.result(0).ty()) {
        (Some(ty), _) => {
            ensure!(v, ty == part, "Type mismatch: cannot insert '{ty}' into '{container}'");
        }
        (None, ty) => {
            ensure!(
                v,
                ty == part,
                "Type mismatch: extracting from '{container}' should produce '{part}' but this op returns '{ty}'"
            );
        }
    }
    Some(())
}
