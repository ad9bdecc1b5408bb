//! Reductions, scans and products.

use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, AffineMap, Attr, Name, Op, Type, ensure};

use crate::vector::attributes::combiner;
use crate::vector::support::{Dim, Dims, dims, rank, sizes, vector_of, vector_or_scalar};
use crate::vector::views::{Contract, MultiReduction, OuterProduct, Reduction, Scan, result_position};

fn can_combine(combiner: &str, element: Type) -> bool {
    let is_integral = element.is_integer() || element.is_index();
    match combiner {
        "add" | "mul" => is_integral || element.is_float(),
        "minnumf" | "maxnumf" | "minimumf" | "maximumf" => element.is_float(),
        _ => is_integral,
    }
}

pub fn reduction(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = rank(Reduction(op).vector().ty());
    let ty = op.result_type();
    let kind = combiner(op)?;
    ensure!(verifier, rank <= 1, "unsupported reduction rank: {rank}");
    ensure!(verifier, can_combine(kind, ty), "unsupported reduction type ''{ty}'' for kind '{kind}'");
    Some(())
}

pub fn multi_reduction(op: Op, verifier: &mut Verifier) -> Option<()> {
    let reduction = MultiReduction(op);
    let source = reduction.source().ty();
    let result = op.result_type();
    let reduced = reduction.reduction_dims()?;
    let kept: Dims =
        (0..).zip(dims(source)).filter(|(index, _)| !reduced.contains(index)).map(|(_, dim)| dim).collect();
    ensure!(
        verifier,
        result == vector_or_scalar(&kept, source.element()),
        "destination type '{result}' is incompatible with source type '{source}'"
    );
    Some(())
}

pub fn scan(op: Op, verifier: &mut Verifier) -> Option<()> {
    let scan = Scan(op);
    let source = sizes(scan.source().ty());
    let initial = sizes(scan.initial_value().ty());
    let along = op.attr("reduction_dim")?.as_i64()?;
    let rank = source.len();
    ensure!(verifier, along < rank as i64, "reduction dimension {along} has to be less than {rank}");
    ensure!(
        verifier,
        initial.len() + 1 == rank,
        "initial value rank {} has to be equal to {}",
        initial.len(),
        rank - 1
    );
    let kept = source.iter().zip(0..).filter(|&(_, index)| index != along).map(|(size, _)| size);
    ensure!(verifier, kept.eq(initial), "incompatible input/initial value shapes");

    let element = scan.dest().ty().element();
    let kind = combiner(op)?;
    ensure!(verifier, can_combine(kind, element), "unsupported reduction type '{element}' for kind '{kind}'");
    Some(())
}

pub fn outer_product(op: Op, verifier: &mut Verifier) -> Option<()> {
    let product = OuterProduct(op);
    let lhs = dims(product.lhs().ty());
    let rhs = product.rhs().ty();
    let ty = op.result_type();
    let result = sizes(ty);
    ensure!(verifier, lhs.len() == 1, "expected 1-d vector for operand #1");
    if rhs.is_vector() {
        ensure!(verifier, rank(rhs) == 1, "expected 1-d vector for operand #2");
        ensure!(verifier, result.len() == 2, "expected 2-d vector result");
    } else {
        ensure!(verifier, result.len() == 1, "expected 1-d vector result");
    }

    ensure!(verifier, lhs[0].size == result[0], "expected #1 operand dim to match result dim #1");
    if let [rhs] = dims(rhs)[..] {
        ensure!(verifier, rhs.size == result[1], "expected #2 operand dim to match result dim #2");
        ensure!(
            verifier,
            rhs.scalable || !lhs[0].scalable,
            "expected either both or only #2 operand dim to be scalable"
        );
    }

    ensure!(
        verifier,
        product.acc().is_none_or(|acc| acc.ty() == ty),
        "expected operand #3 of same type as result type"
    );
    ensure!(verifier, can_combine(combiner(op)?, ty.element()), "unsupported outerproduct type");
    Some(())
}

pub fn contract(op: Op, verifier: &mut Verifier) -> Option<()> {
    let contract = Contract(op);
    let lhs = contract.lhs().ty();
    let rhs = contract.rhs().ty();
    let element = lhs.element();
    ensure!(verifier, !element.is_integer() || element.is_signless_integer(), "only supports signless integer types");

    let maps: Vec<&AffineMap> = contract.indexing_maps()?.iter().filter_map(Attr::as_affine_map).collect();
    let [lhs_map, rhs_map, acc_map] = maps[..] else {
        return verifier.op_error("expected an indexing map for each vector operand").stop();
    };
    check_indexing_maps(contract, verifier, &maps)?;

    // The sizes that both operands give each loop of one kind.
    let shared = |kind: Name| -> Vec<(i64, i64)> {
        let both = |dim| Some((sizes(lhs)[result_position(lhs_map, dim)?], sizes(rhs)[result_position(rhs_map, dim)?]));
        let loops = (0..).zip(contract.iterators()).filter(|&(_, own)| own == kind);
        loops.filter_map(|(dim, _)| both(dim)).collect()
    };
    let contracted = shared("reduction");
    let batch = shared("parallel");
    ensure!(verifier, !contracted.is_empty(), "expected at least one contracting dimension pair");
    ensure!(verifier, contracted.iter().all(|(lhs, rhs)| lhs == rhs), "invalid contracting dimension map");
    ensure!(verifier, batch.iter().all(|(lhs, rhs)| lhs == rhs), "invalid batch dimension map");

    let is_scalar = rank(lhs) + rank(rhs) == 2 * contracted.len();
    let outputs = [contract.acc().ty(), op.result_type()];
    ensure!(verifier, outputs.iter().all(|ty| ty.is_vector() != is_scalar), "invalid accumulator/result vector shape");
    if !is_scalar {
        check_contracted_shape(contract, verifier, [lhs_map, rhs_map, acc_map])?;
    }
    ensure!(verifier, can_combine(combiner(op)?, op.result_type().element()), "unsupported contraction type");
    Some(())
}

fn check_indexing_maps(contract: Contract, verifier: &mut Verifier, maps: &[&AffineMap]) -> Option<()> {
    let loops = contract.iterators().count();
    for (index, (map, ty)) in maps.iter().zip(contract.operands().types()).enumerate() {
        let rank = rank(ty);
        ensure!(verifier, map.symbols == 0, "expected indexing map {index} to have no symbols");
        ensure!(verifier, map.dims as usize == loops, "expected indexing map {index} to have {loops} number of inputs");
        ensure!(verifier, map.results.len() == rank, "expected indexing map {index} to have {rank} number of outputs");
        ensure!(
            verifier,
            is_projected_permutation(map),
            "expected indexing map {index} to be a projected permutation of its inputs"
        );
    }
    Some(())
}

fn is_projected_permutation(map: &AffineMap) -> bool {
    map.results.iter().enumerate().all(|(index, result)| match *result {
        AffineExpr::Dim(dim) => result_position(map, dim) == Some(index),
        _ => false,
    })
}

/// That the accumulator and the result have the sizes of the loops that their map names.
fn check_contracted_shape(
    contract: Contract,
    verifier: &mut Verifier,
    [lhs_map, rhs_map, acc_map]: [&AffineMap; 3],
) -> Option<()> {
    let extent_in = |ty: Type, map: &AffineMap, dim: u32| Some(dims(ty)[result_position(map, dim)?]);
    let extent =
        |dim| extent_in(contract.lhs().ty(), lhs_map, dim).or_else(|| extent_in(contract.rhs().ty(), rhs_map, dim));
    let has_every_extent = (0..lhs_map.dims).all(|dim| extent(dim).is_some());
    ensure!(verifier, has_every_extent, "expected all dimensions to be either a LHS or a RHS dimension");

    let result = contract.result_type();
    let extents = acc_map.results.iter().filter_map(|index| match *index {
        AffineExpr::Dim(dim) => extent(dim),
        _ => None,
    });
    // Whether a dimension scales is the result's to say.
    let scalable = dims(result).into_iter().map(|dim| dim.scalable).chain(std::iter::repeat(false));
    let expected = vector_of(extents.zip(scalable).map(|(dim, scalable)| Dim { scalable, ..dim }), result.element());
    let is_expected = contract.acc().ty() == expected && result == expected;
    ensure!(verifier, is_expected, "invalid accumulator/result vector shape, expected: '{expected}'");
    Some(())
}
