//! Arithmetic across lanes: reductions, scans and products. Also `print`, `step` and `vscale`.

use mlir_core::def::{AttrConstraint, Dialect, EffectKind, OpDef, Traits, TypeConstraint};
use mlir_core::verify::Verifier;
use mlir_core::{NewOp, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Expressible, Parsed, Parser, Printer, ResultNames, attrs_with_defaults};

use super::kinds::{self, can_combine, combiner, ranked, vector_where};
use super::same_elements;
use super::shape::{Dims, dims, integers, rank, sizes, vector_of, vector_or_scalar};
use crate::arith::flags::with_fast_math;
use crate::common::{attrs, types};

pub(super) fn declare(dialect: &mut Dialect) {
    declare_reductions(dialect);
    let floats = vector_where("vector of floating-point values", |ty| ty.element().is_float());
    dialect
        .op("vector.fma", "Multiplies and adds with one rounding, lane by lane")
        .operand("lhs", &floats)
        .operand("rhs", &floats)
        .operand("acc", &floats)
        .result("result", &floats)
        .traits(Traits::PURE | Traits::ELEMENTWISE)
        .same_types(&["lhs", "rhs", "acc", "result"])
        .format("$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)");
    let product = dialect
        .op("vector.outerproduct", "Multiplies each lane of a vector by each of another, or by a scalar")
        .operand("lhs", ranked())
        .operand("rhs", types::any())
        .optional_operand("acc", ranked())
        .result("", ranked())
        .traits(Traits::PURE)
        .syntax(parse_outer_product, print_outer_product)
        .with(Expressible::new(|op| op.result_type() == outer_product_type(op.operand(0).ty(), op.operand(1).ty())))
        .verifier(verify_outer_product);
    same_elements(product, "lhs operand and result have same element type", ["lhs", ""]);
    same_elements(product, "rhs operand and result have same element type", ["rhs", ""]);
    kinds::with_default_kind(product);
    let indices = vector_where("vector of index values of ranks 1", |ty| ty.element().is_index() && rank(ty) == 1);
    dialect
        .op("vector.step", "The vector 0, 1, 2 and so on")
        .result("result", indices)
        .traits(Traits::PURE)
        .format("attr-dict `:` type($result)");
    dialect
        .op("vector.vscale", "The factor by which this machine multiplies scalable dimensions")
        .result("res", types::index())
        .traits(Traits::PURE)
        .with(ResultNames::new(|op, name| name(op.result(0), "vscale")))
        .format("attr-dict");
    let printable = |ty: Type| ty.is_vector() || ty.is_integer() || ty.is_index() || ty.is_float();
    dialect
        .op("vector.print", "Prints a value, a string or punctuation, for tests and debugging")
        .optional_operand("source", TypeConstraint::new("", printable))
        .default_attr("punctuation", AttrConstraint::instance(&kinds::PUNCTUATION), kinds::case(&kinds::PUNCTUATION, 1))
        .optional_attr("stringLiteral", attrs::string().summarized("An Attribute containing a string"))
        .effect(EffectKind::Write, None)
        .requires("`source` or `punctuation` are not set when printing strings", |op| {
            let is_plain = op.operands().is_empty() && op.attr("punctuation")?.enum_value()? == 1;
            Some(is_plain || op.attr("stringLiteral").is_none())
        })
        .format("($source^ `:` type($source))? oilist(`str` $stringLiteral | `punctuation` $punctuation) attr-dict");
}

fn combining<'d>(dialect: &'d mut Dialect, name: &'static str, summary: &'static str) -> &'d mut OpDef {
    dialect.op(name, summary).attr("kind", AttrConstraint::instance(&kinds::COMBINING)).traits(Traits::PURE)
}

fn declare_reductions(dialect: &mut Dialect) {
    const SAME_ELEMENTS: &str = "source operand and result have same element type";
    let reduction = combining(dialect, "vector.reduction", "Combines the lanes of a vector into a scalar")
        .operand("vector", types::vector())
        .optional_operand("acc", types::any())
        .result("dest", types::any());
    same_elements(with_fast_math(reduction), SAME_ELEMENTS, ["vector", "dest"])
        .derived_type("dest and acc have the same type", ("dest", "acc"), Some)
        .format(
            "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
        )
        .verifier(verify_reduction);
    let multiple = combining(dialect, "vector.multi_reduction", "Combines the lanes along some dimensions")
        .operand("source", ranked())
        .operand("acc", types::any())
        .attr("reduction_dims", attrs::dense_array(Type::I64))
        .result("dest", types::any())
        .same_types(&["dest", "acc"]);
    same_elements(multiple, SAME_ELEMENTS, ["source", "dest"])
        .format("$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)")
        .verifier(verify_multi_reduction);
    combining(dialect, "vector.scan", "The running combination of the lanes along one dimension")
        .operand("source", ranked())
        .operand("initial_value", types::vector())
        .attr("reduction_dim", attrs::int(64))
        .attr("inclusive", attrs::bool())
        .result("dest", ranked())
        .result("accumulated_value", types::vector())
        .same_types(&["source", "dest"])
        .same_types(&["initial_value", "accumulated_value"])
        .with(ResultNames::new(|op, name| {
            name(op.result(0), "dest");
            name(op.result(1), "accumulated_value");
        }))
        .format("$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)")
        .verifier(verify_scan);
}

fn verify_reduction(op: Op, v: &mut Verifier) -> Option<()> {
    let (rank, ty, kind) = (rank(op.operand(0).ty()), op.result(0).ty(), combiner(op)?);
    ensure!(v, rank <= 1, "unsupported reduction rank: {rank}");
    ensure!(v, can_combine(kind, ty), "unsupported reduction type ''{ty}'' for kind '{kind}'");
    Some(())
}

fn verify_multi_reduction(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, result, reduced) = (op.operand(0).ty(), op.result(0).ty(), integers(op, "reduction_dims")?);
    let kept: Dims =
        (0..).zip(dims(source)).filter(|(index, _)| !reduced.contains(index)).map(|(_, dim)| dim).collect();
    ensure!(
        v,
        result == vector_or_scalar(&kept, source.element()),
        "destination type '{result}' is incompatible with source type '{source}'"
    );
    Some(())
}

fn verify_scan(op: Op, v: &mut Verifier) -> Option<()> {
    let (source, initial) = (sizes(op.operand(0).ty()), sizes(op.operand(1).ty()));
    let (along, rank) = (op.attr("reduction_dim")?.as_i64()?, source.len());
    ensure!(v, along < rank as i64, "reduction dimension {along} has to be less than {rank}");
    ensure!(v, initial.len() + 1 == rank, "initial value rank {} has to be equal to {}", initial.len(), rank - 1);
    let kept = source.iter().zip(0..).filter(|&(_, index)| index != along).map(|(size, _)| size);
    ensure!(v, kept.eq(initial), "incompatible input/initial value shapes");
    let (element, kind) = (op.result(0).ty().element(), combiner(op)?);
    ensure!(v, can_combine(kind, element), "unsupported reduction type '{element}' for kind '{kind}'");
    Some(())
}

/// `%lhs, %rhs, %acc {…} : type, type`
fn parse_outer_product(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let operands = p.operands()?;
    p.attr_dict(op)?;
    let (lhs, rhs) = (p.colon_type()?, p.expect(",").and_then(|()| p.ty())?);
    if operands.len() < 2 {
        return p.error(p.name_span(), "expected at least 2 operands");
    } else if !lhs.is_vector() {
        return p.error(p.name_span(), "expected vector type for operand #1");
    }
    let result = outer_product_type(lhs, rhs);
    op.results.push(result);
    p.resolve(op, &operands, &[lhs, rhs, result][..operands.len().min(3)])
}

fn outer_product_type(lhs: Type, rhs: Type) -> Type {
    vector_of([lhs, rhs].into_iter().filter_map(|ty| dims(ty).first().copied()), lhs.element())
}

fn print_outer_product(p: &mut Printer, op: Op) {
    p.text(" ").values(op.operands());
    // With an accumulator, even the default kind is shown.
    if op.operands().len() > 2 {
        p.dictionary(" ", &attrs_with_defaults(op));
    } else {
        p.attr_dict(op, &[]);
    }
    p.text(" : ").types(op.operands().types().take(2));
}

fn verify_outer_product(op: Op, v: &mut Verifier) -> Option<()> {
    let (lhs, rhs, ty) = (dims(op.operand(0).ty()), op.operand(1).ty(), op.result(0).ty());
    let result = sizes(ty);
    ensure!(v, lhs.len() == 1, "expected 1-d vector for operand #1");
    if rhs.is_vector() {
        ensure!(v, rank(rhs) == 1, "expected 1-d vector for operand #2");
        ensure!(v, result.len() == 2, "expected 2-d vector result");
    } else {
        ensure!(v, result.len() == 1, "expected 1-d vector result");
    }
    ensure!(v, lhs[0].size == result[0], "expected #1 operand dim to match result dim #1");
    if let [rhs] = dims(rhs)[..] {
        ensure!(v, rhs.size == result[1], "expected #2 operand dim to match result dim #2");
        ensure!(v, rhs.scalable || !lhs[0].scalable, "expected either both or only #2 operand dim to be scalable");
    }
    ensure!(
        v,
        op.operands().get(2).is_none_or(|acc| acc.ty() == ty),
        "expected operand #3 of same type as result type"
    );
    ensure!(v, can_combine(combiner(op)?, ty.element()), "unsupported outerproduct type");
    Some(())
}
