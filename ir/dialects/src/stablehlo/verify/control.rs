//! Ops that have regions or call something.

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, Types};

use super::products::Window;
use super::{
    all_compatible, check_dims, check_length, check_reducer, check_results, check_shape, results_like_operands,
    returned, without,
};
use crate::require_that;
use crate::stablehlo::views::{Reduce, ReducingCollective, SelectAndScatter, Sort, While, list, shape_of};

pub fn while_loop(op: Op, verifier: &mut Verifier) -> Option<()> {
    let operands = op.operands().types();
    let cond = While(op).cond();
    let body = While(op).body();
    let carried: [(&str, Types); 3] = [
        ("condition block arguments", cond.args().types().collect()),
        ("body block arguments", body.args().types().collect()),
        ("body block return types", returned(body)?.collect()),
    ];
    for (noun, types) in carried {
        require_that!(
            verifier,
            all_compatible(operands.clone(), types.iter().copied()),
            "expect operands to be compatible with {noun} but got {} vs {}",
            quoted_types(operands),
            quoted_types(types)
        );
    }

    let condition = returned(cond)?;
    require_that!(
        verifier,
        all_compatible(condition.clone(), [Type::tensor(&[], Type::I1)].into_iter()),
        "expect condition block return a zero-ranked tensor of i1 but got {}",
        quoted_types(condition)
    );
    check_results(op, verifier, operands)
}

pub fn branches(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(verifier, op.regions().len() > 0, "expect at least one branch");
    for (index, branch) in op.regions().enumerate() {
        let count = branch.args().len();
        require_that!(verifier, count == 0, "branch {index} must have 0 arguments, but found {count}");
        check_results(op, verifier, returned(branch)?)?;
    }
    Some(())
}

/// The shape that the inputs share.
fn check_reduction(op: Op, verifier: &mut Verifier) -> Option<&'static [i64]> {
    let inputs = Reduce(op).inputs();
    let count = inputs.len();
    let results = op.results().len();
    require_that!(
        verifier,
        count == results && op.operands().len() == 2 * count,
        "expects an input and an initial value for each of its {results} results"
    );

    let first = inputs.types().next()?;
    if let Some(index) = inputs.types().position(|ty| !ty.has_compatible_shape(first)) {
        let detail = format!("Shape at input-index {index} is not compatible with shape at input-index 0");
        return verifier.error(format_args!("expects all inputs to have compatible shapes. {detail}")).stop();
    }
    check_reducer(verifier, Reduce(op).body(), count)?;
    first.shape()
}

pub fn reduce(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = check_reduction(op, verifier)?;
    let dims = list(op, "dimensions")?;
    check_dims(verifier, "dimensions", dims, shape.len())?;
    let kept = without(shape, dims);
    check_results(op, verifier, returned(Reduce(op).body())?.map(|ty| Type::tensor(&kept, ty.element())))
}

pub fn reduce_window(op: Op, verifier: &mut Verifier) -> Option<()> {
    let shape = check_reduction(op, verifier)?;
    let sizes = list(op, "window_dimensions")?;
    check_length(verifier, "window_dimensions", sizes.len(), shape.len())?;
    let window = Window { op, base_dilations: "base_dilations", window_dilations: "window_dilations" };
    let counts: Option<Vec<_>> = (0..shape.len()).map(|dim| window.count(dim, shape[dim], sizes[dim])).collect();
    check_shape(op, verifier, &counts?)
}

pub fn sort(op: Op, verifier: &mut Verifier) -> Option<()> {
    let expected = 2 * op.operands().len();
    require_that!(
        verifier,
        Sort(op).comparator().args().len() == expected,
        "comparator block should have {expected} arguments"
    );
    results_like_operands(op, verifier)
}

pub fn select_and_scatter(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_reducer(verifier, SelectAndScatter(op).scatter(), 1)?;
    check_shape(op, verifier, shape_of(op, "operand")?)
}

pub fn reducing_collective(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_reducer(verifier, ReducingCollective(op).computation(), 1)
}

pub fn decomposition(op: Op, verifier: &mut Verifier) -> Option<()> {
    let name = op.attr("decomposition")?;
    let found = verifier.symbol(name)?;
    require_that!(verifier, found.is_some(), "'{name}' does not reference a valid function");
    Some(())
}
