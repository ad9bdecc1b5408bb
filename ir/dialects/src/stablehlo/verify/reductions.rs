//! Ops that combine the elements along dimensions, or under a window.

use mlir_core::verify::Verifier;
use mlir_core::{Op, Region, Type, Types};

use super::reducer::Reducer;
use super::window::Window;
use super::{check_tensors, is_dim, is_tensor_of, repeated, returned, without};
use crate::require_that;
use crate::stablehlo::views::{Reduce, SelectAndScatter, list};

const DILATIONS: [&str; 2] = ["base_dilations", "window_dilations"];

/// Gives the first input's type.
fn check_inputs(op: Op, verifier: &mut Verifier) -> Option<Type> {
    require_that!(verifier, !op.operands().is_empty(), "requires at least 1 input value");
    require_that!(verifier, op.operands().len().is_multiple_of(2), "expects an initial value for each input");

    let inputs = Reduce(op).inputs();
    let first = inputs.types().next()?;
    for (index, input) in inputs.types().enumerate() {
        require_that!(
            verifier,
            input.has_compatible_shape(first),
            "expects all inputs to have compatible shapes. \
             Shape at input-index {index} is not compatible with shape at input-index 0"
        );
    }
    Some(first)
}

/// Gives the types that it accumulates in.
fn check_body(op: Op, verifier: &mut Verifier, sizes: &[i64]) -> Option<Types> {
    let reduce = Reduce(op);
    let inputs: Types = reduce.inputs().types().collect();
    let initial: Types = reduce.init_values().types().collect();
    Reducer { region: reduce.body(), inputs: &inputs, initial: &initial, sizes }.check(verifier)
}

pub fn reduce(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = check_inputs(op, verifier)?.shape()?;
    let rank = shape.len();
    let dims = list(op, "dimensions")?;
    for &dim in dims {
        require_that!(
            verifier,
            is_dim(dim, rank),
            "Out-of-bounds dimension {dim}, expected to be in range [0, {rank})"
        );
    }
    if let Some(dim) = repeated(dims) {
        return verifier.error(format_args!("Duplicate reduction dimension: {dim}")).stop();
    }

    let kept = without(shape, dims);
    let accumulators = check_body(op, verifier, &kept)?;
    check_tensors(op, verifier, &kept, accumulators.iter().copied())
}

pub fn reduce_window(op: Op, verifier: &mut Verifier) -> Option<()> {
    let input = check_inputs(op, verifier)?;
    let shape = input.shape()?;
    let sizes = list(op, "window_dimensions")?;
    require_that!(
        verifier,
        sizes.len() == shape.len(),
        "expects window-dimensions size == input rank, but got window-dimensions size: {} and input: '{input}' with \
         rank = {}.",
        sizes.len(),
        shape.len()
    );

    let window = Window::checked(op, verifier, sizes, DILATIONS)?;
    let accumulators = check_body(op, verifier, sizes)?;
    check_tensors(op, verifier, &window.places(shape)?, accumulators.iter().copied())
}

pub fn select_and_scatter(op: Op, verifier: &mut Verifier) -> Option<()> {
    let view = SelectAndScatter(op);
    let operand = view.operand().ty();
    let source = view.source().ty();
    check_selector(verifier, view.select(), operand.element())?;
    let initial = [view.init_value().ty()];
    let reducer = Reducer { region: view.scatter(), inputs: &[source], initial: &initial, sizes: &[] };
    let accumulators = reducer.check(verifier)?;

    let shape = operand.shape()?;
    let sizes = list(op, "window_dimensions").unwrap_or_default();
    require_that!(
        verifier,
        sizes.len() == shape.len(),
        "expects window-dimensions size == operand rank, but got window-dimensions size: {} and operand-type: \
         '{operand}' with rank = {}.",
        sizes.len(),
        shape.len()
    );
    let places = Window::checked(op, verifier, sizes, DILATIONS)?.places(shape)?;
    let element = if source.element().is_float() && operand.element().is_float() { source } else { operand }.element();
    require_that!(
        verifier,
        is_tensor_of(source, &places, element),
        "expects source-type to be '{}', but got'{source}'",
        Type::tensor(&places, operand.element())
    );
    check_tensors(op, verifier, shape, accumulators.iter().copied())
}

/// That the region compares two elements.
fn check_selector(verifier: &mut Verifier, region: Region, element: Type) -> Option<()> {
    let taken = region.args().len();
    require_that!(verifier, taken == 2, "expects the select-region to take 2 parameters, but takes {taken}");
    for (index, parameter) in region.args().types().enumerate() {
        // Floats may be compared in another precision.
        let expected = if element.is_float() && parameter.element().is_float() { parameter.element() } else { element };
        require_that!(
            verifier,
            is_tensor_of(parameter, &[], expected),
            "expects the type of select-region's parameter at index {index} to be 'tensor<{element}>', but got \
             '{parameter}'"
        );
    }

    let mut results = returned(region)?;
    let given = results.len();
    require_that!(verifier, given == 1, "expects select-region to return single value, but got: {given}");
    let result = results.next()?;
    require_that!(
        verifier,
        is_tensor_of(result, &[], Type::I1),
        "expects the return-type of select-region to be tensor<i1>, but got: '{result}'"
    );
    Some(())
}
