//! Ops that call a function, or code that the runtime knows.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, Op, Type, TypeKind, Types, ensure};

use super::{is_dim, is_permutation};
use crate::require_that;
use crate::stablehlo::attributes::ALIAS;
use crate::stablehlo::views::{dense_integers, integer};

pub fn composite(op: Op, verifier: &mut Verifier) -> Option<()> {
    let name = op.attr("name")?.as_str()?;
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'))
    };
    require_that!(
        verifier,
        name.contains('.') && name.split('.').all(is_word) && !name.starts_with(|first: char| first.is_ascii_digit()),
        "name must be a valid namespaced op name, such as \"my_namespace.my_op\""
    );
    Some(())
}

pub fn decomposition(op: Op, verifier: &mut Verifier) -> Option<()> {
    let name = op.attr("decomposition")?;
    let found = verifier.symbol(name)?;
    let shown = name.as_symbol_path()?.first()?.as_str()?;
    require_that!(verifier, found.is_some(), "'{shown}' does not reference a valid function");

    let (inputs, results) = found?.attr("function_type")?.as_type()?.signature()?;
    for (noun, values, declared) in [("operand", op.operands(), inputs), ("result", op.results(), results)] {
        let count = values.len();
        ensure!(verifier, count == declared.len(), "has {count} {noun}(s), but decomposition has {}", declared.len());
        for (index, (own, &declared)) in values.types().zip(declared).enumerate() {
            ensure!(
                verifier,
                !own.surely_differs(declared),
                "{noun} at index {index} has type '{own}', but decomposition has type '{declared}'"
            );
        }
    }
    Some(())
}

/// By their numbers.
const API_VERSIONS: [&str; 5] =
    ["UNSPECIFIED", "ORIGINAL", "STATUS_RETURNING", "STATUS_RETURNING_UNIFIED", "TYPED_FFI"];

pub fn backend_config(op: Op, verifier: &mut Verifier) -> Option<()> {
    let config = op.attr("backend_config")?;
    let version = *API_VERSIONS.get(usize::try_from(integer(op, "api_version")?).ok()?)?;
    let (kind, fits) = match version {
        "TYPED_FFI" => ("dictionary", config.as_dictionary().is_some()),
        _ => ("string", config.as_bytes().is_some()),
    };
    ensure!(verifier, fits, "backend_config for api_version API_VERSION_{version} must be a {kind} attribute.");
    Some(())
}

fn members(ty: Type) -> Option<&'static [Type]> {
    match ty.kind() {
        TypeKind::Tuple(members) => Some(members),
        _ => None,
    }
}

pub fn layouts(op: Op, verifier: &mut Verifier) -> Option<()> {
    let of_operands = op.attr("operand_layouts");
    let of_results = op.attr("result_layouts");
    ensure!(
        verifier,
        of_operands.is_some() == of_results.is_some(),
        "Layout attributes should be specified for either both operands and results or none."
    );
    let operands: Types = op.operands().types().collect();
    check_layouts(verifier, "operand", &operands, of_operands?.as_array()?)?;

    // One tuple stands for several results.
    let results: Types = op.results().types().collect();
    let results = if let [only] = results[..] { members(only).unwrap_or(&results) } else { &results };
    check_layouts(verifier, "result", results, of_results?.as_array()?)
}

fn check_layouts(verifier: &mut Verifier, noun: &str, types: &[Type], layouts: &[Attr]) -> Option<()> {
    ensure!(
        verifier,
        types.len() == layouts.len(),
        "Number of {noun}s must match the number of {noun} layouts, {} != {}",
        types.len(),
        layouts.len()
    );
    for (index, (&ty, layout)) in types.iter().zip(layouts).enumerate() {
        ensure!(verifier, members(ty).is_none(), "Tuple types are not fully supported with layout constraints yet");
        let order = dense_integers(layout)?;
        ensure!(
            verifier,
            ty.is_shaped() || order.is_empty(),
            "Only tensor types can have non-empty layout: {noun} #{index} of type '{ty}' has layout {layout}"
        );
        let TypeKind::Tensor { shape: Some(shape), .. } = ty.kind() else { continue };
        let rank = shape.len();
        ensure!(
            verifier,
            is_permutation(&order, rank),
            "incorrect layout {layout} for type '{ty}', layout must be a permutation of [0, {rank})"
        );
    }
    Some(())
}

/// That each result which shares an operand's memory has its type.
pub fn aliases(op: Op, verifier: &mut Verifier) -> Option<()> {
    for alias in op.attr("output_operand_aliases")?.as_array()? {
        let alias = alias.as_instance(ALIAS.name)?;
        let index = alias.param("operand_index")?.as_i64()?;
        let count = op.operands().len();
        ensure!(
            verifier,
            is_dim(index, count),
            "expects operandIndex in the output_operand_alias attribute to be in range [0, {count}); got: {index}."
        );

        let mut part = |whole: Type, field: &str| {
            let path = alias.param(field)?.as_i64_array()?;
            let part = path.iter().try_fold(whole, |ty, &step| members(ty)?.get(usize::try_from(step).ok()?).copied());
            ensure!(verifier, part.is_some(), "{field} in the output_operand_alias attribute out of bounds");
            part
        };
        let outputs = match op.results().len() {
            1 => op.result_type(),
            _ => Type::new(TypeKind::Tuple(op.results().types().collect())),
        };
        let operand = part(op.operands().at(index as usize).ty(), "operand_tuple_indices")?;
        let output = part(outputs, "output_tuple_indices")?;
        ensure!(
            verifier,
            !operand.surely_differs(output),
            "shapes mismatch in the output_operand_alias attribute: operand part has type '{operand}' and output \
             part has type '{output}'"
        );
    }
    Some(())
}
