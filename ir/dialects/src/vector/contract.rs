//! `vector.contract`: a generalised matrix product, whose loops are given by affine maps.

use mlir_core::def::{AttrConstraint, Dialect, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, AffineMap, Attr, Name, NamedAttr, NewOp, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Parsed, Parser, Printer};

use super::kinds::{self, ITERATOR, ITERATORS, can_combine, combiner, ranked};
use super::same_elements;
use super::shape::{Dim, Dims, dims, rank, sizes, vector_of};
use crate::common::{attrs, types};

/// The attributes that stand before the operands.
const LEADING: [Name; 3] = ["indexing_maps", "iterator_types", "kind"];

pub(super) fn declare(dialect: &mut Dialect) {
    let iterators = attrs::array_of("Iterator type should be an enum.", AttrConstraint::instance(&ITERATOR));
    let contract = dialect
        .op("vector.contract", "Sums the products of two vectors along the dimensions that they share")
        .operand("lhs", ranked())
        .operand("rhs", ranked())
        .operand("acc", types::any())
        .attr("indexing_maps", attrs::array())
        .attr("iterator_types", iterators)
        .result("", types::any())
        .traits(Traits::PURE)
        .syntax(parse, print)
        .verifier(verify);
    same_elements(contract, "lhs and rhs have same element type", ["lhs", "rhs"]);
    same_elements(contract, "third operand acc and result have same element type", ["acc", ""]);
    kinds::with_default_kind(contract);
}

/// `{indexing_maps = …} %lhs, %rhs, %acc {…} : type, type into type`
fn parse(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (start, leading) = (p.token().start, p.attr()?);
    let span = p.since(start);
    let Some(entries) = leading.as_dictionary() else { return p.error(span, "invalid kind of attribute specified") };
    op.attrs.extend(entries.iter().cloned());
    let lhs = p.operand()?;
    let rhs = p.expect(",").and_then(|()| p.operand())?;
    let acc = p.expect(",").and_then(|()| p.operand())?;
    p.attr_dict(op)?;
    let mut types = p.expect(":").and_then(|()| p.types())?;
    op.results.push(p.expect("into").and_then(|()| p.ty())?);
    // MLIR ignores any further types.
    types.truncate(2);
    types.push(op.results[0]);
    p.resolve(op, &[lhs, rhs, acc], &types)?;
    let Some(written) = op.attr("iterator_types").and_then(Attr::as_array) else {
        return p.error(span, "expected \"iterator_types\" array attribute");
    };
    let iterator = |item: &Attr| match ITERATORS.iter().position(|&keyword| item.as_str() == Some(keyword)) {
        Some(index) => Ok(kinds::case(&ITERATOR, index as u64)),
        None => p.error(span, format_args!("unexpected iterator_type ({})", item.as_str().unwrap_or("not a string"))),
    };
    let iterators = written.iter().map(iterator).collect::<Parsed<Vec<_>>>()?;
    op.set("iterator_types", Attr::array(iterators));
    Ok(())
}

fn print(p: &mut Printer, op: Op) {
    let shown = |name: Name| match name {
        "iterator_types" => Some((name, Attr::array(iterators(op).map(Attr::string)))),
        _ => Some((name, op.attr(name)?.clone())),
    };
    let leading: Vec<NamedAttr> = LEADING.into_iter().filter_map(shown).collect();
    p.dictionary(" ", &leading).text(" ").values(op.operands()).attr_dict(op, &LEADING);
    p.text(" : ").types(op.operands().types().take(2)).text(" into ").types(op.results().types());
}

fn iterators(op: Op<'_>) -> impl Iterator<Item = Name> {
    let all = op.attr("iterator_types").and_then(Attr::as_array).unwrap_or_default();
    all.iter().filter_map(|item| ITERATORS.get(item.enum_value()? as usize).copied())
}

fn position(map: &AffineMap, dim: u32) -> Option<usize> {
    map.results.iter().position(|result| *result == AffineExpr::Dim(dim))
}

fn is_projected_permutation(map: &AffineMap) -> bool {
    let is_first_use = |(index, result): (usize, &AffineExpr)| matches!(result, &AffineExpr::Dim(dim) if position(map, dim) == Some(index));
    map.results.iter().enumerate().all(is_first_use)
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let (lhs, rhs, result) = (op.operand(0).ty(), op.operand(1).ty(), op.result(0).ty());
    let element = lhs.element();
    ensure!(v, !element.is_integer() || element.is_signless_integer(), "only supports signless integer types");
    let maps: Vec<&AffineMap> = op.attr("indexing_maps")?.as_array()?.iter().filter_map(Attr::as_affine_map).collect();
    ensure!(v, maps.len() == 3, "expected an indexing map for each vector operand");
    let loops = iterators(op).count();
    for (index, (map, ty)) in maps.iter().zip(op.operands().types()).enumerate() {
        let rank = rank(ty);
        ensure!(v, map.symbols == 0, "expected indexing map {index} to have no symbols");
        ensure!(v, map.dims as usize == loops, "expected indexing map {index} to have {loops} number of inputs");
        ensure!(v, map.results.len() == rank, "expected indexing map {index} to have {rank} number of outputs");
        ensure!(
            v,
            is_projected_permutation(map),
            "expected indexing map {index} to be a projected permutation of its inputs"
        );
    }
    // The sizes that both operands give each loop of one kind.
    let shared = |kind: Name| -> Vec<(i64, i64)> {
        let both = |dim| Some((sizes(lhs)[position(maps[0], dim)?], sizes(rhs)[position(maps[1], dim)?]));
        (0..).zip(iterators(op)).filter(|&(_, own)| own == kind).filter_map(|(dim, _)| both(dim)).collect()
    };
    let (contracted, batch) = (shared("reduction"), shared("parallel"));
    ensure!(v, !contracted.is_empty(), "expected at least one contracting dimension pair");
    ensure!(v, contracted.iter().all(|(lhs, rhs)| lhs == rhs), "invalid contracting dimension map");
    ensure!(v, batch.iter().all(|(lhs, rhs)| lhs == rhs), "invalid batch dimension map");
    verify_output(op, v, &maps, rank(lhs) + rank(rhs) == 2 * contracted.len())?;
    ensure!(v, can_combine(combiner(op)?, result.element()), "unsupported contraction type");
    Some(())
}

fn verify_output(op: Op, v: &mut Verifier, maps: &[&AffineMap], is_scalar: bool) -> Option<()> {
    let outputs = [op.operand(2).ty(), op.result(0).ty()];
    ensure!(v, outputs.iter().all(|ty| ty.is_vector() != is_scalar), "invalid accumulator/result vector shape");
    if is_scalar {
        return Some(());
    }
    let extent = |dim| (0..2).find_map(|side| Some(dims(op.operand(side).ty())[position(maps[side], dim)?]));
    let extents: Option<Dims> = (0..maps[0].dims).map(extent).collect();
    ensure!(v, extents.is_some(), "expected all dimensions to be either a LHS or a RHS dimension");
    let size = |result: &AffineExpr| if let AffineExpr::Dim(dim) = result { extent(*dim) } else { None };
    // Whether a dimension scales is the result's to say.
    let scalable = dims(outputs[1]).into_iter().map(|dim| dim.scalable).chain(std::iter::repeat(false));
    let expected = maps[2].results.iter().filter_map(size).zip(scalable).map(|(dim, scalable)| Dim { scalable, ..dim });
    let expected: Type = vector_of(expected, outputs[1].element());
    ensure!(v, outputs == [expected; 2], "invalid accumulator/result vector shape, expected: '{expected}'");
    Some(())
}
