//! Loops, branches, and ops that apply a region to elements.

use mlir_core::render::quoted_types;
use mlir_core::verify::Verifier;
use mlir_core::{Op, Type, Types};

use super::{
    Listed, all_compatible, check_results, check_tensors, compatible_elements, is_tensor_of, results_like_operands,
    returned,
};
use crate::require_that;
use crate::stablehlo::views::{Computing, Sort, While, integer, list, shape_of};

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

    let mut conditions = returned(cond)?;
    let count = conditions.len();
    require_that!(verifier, count == 1, "expect condition body returns a single value but got {count}");
    let condition = conditions.next()?;
    require_that!(
        verifier,
        is_tensor_of(condition, &[], Type::I1),
        "expect condition block return a zero-ranked tensor of i1 but got '{condition}'"
    );
    check_results(op, verifier, operands)
}

pub fn branches(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(verifier, op.regions().len() > 0, "expect at least one branch");
    let first = returned(op.regions().next()?)?;
    for (index, branch) in op.regions().enumerate() {
        let count = branch.args().len();
        require_that!(verifier, count == 0, "branch {index} must have 0 arguments, but found {count}");
        let types = returned(branch)?;
        require_that!(
            verifier,
            all_compatible(first.clone(), types.clone()),
            "branch 0 and branch {index} have mismatched return types: {} vs {}",
            quoted_types(first),
            quoted_types(types)
        );
    }
    check_results(op, verifier, first)
}

pub fn map(op: Op, verifier: &mut Verifier) -> Option<()> {
    let computation = Computing(op).computation();
    let inputs = op.operands().len();
    let arity = computation.args().len();
    require_that!(
        verifier,
        inputs == arity,
        "expects number of operands to match the arity of map computation, but got: {inputs} and {arity}"
    );
    for (index, (input, parameter)) in op.operands().types().zip(computation.args().types()).enumerate() {
        require_that!(
            verifier,
            parameter.rank() == Some(0),
            "computation arguments must be 0-rank tensor, but got: arg #{index} of type '{parameter}'"
        );
        require_that!(
            verifier,
            compatible_elements(input, parameter),
            "element type of operands and computation arguments must match, but got: '{}' and '{}'",
            input.element(),
            parameter.element()
        );
    }

    let outputs = returned(computation)?;
    require_that!(verifier, outputs.len() == 1, "computation must return single output, but got: {}", outputs.len());
    let output = outputs.clone().next()?;
    require_that!(verifier, output.rank() == Some(0), "computation must return 0-rank tensor, but got: '{output}'");

    let dims = list(op, "dimensions")?;
    let shape = shape_of(op, "inputs")?;
    require_that!(
        verifier,
        dims.iter().copied().eq(0..dims.len() as i64),
        "requires monotonically increasing dimension numbers, but got: {}",
        Listed(dims)
    );
    require_that!(
        verifier,
        dims.len() == shape.len(),
        "applied to a subset of dimensions currently not supported: operand dimensions = {}, \
         requested map dimensions size = {}",
        shape.len(),
        dims.len()
    );
    check_tensors(op, verifier, shape, outputs)
}

pub fn sort(op: Op, verifier: &mut Verifier) -> Option<()> {
    let rank = shape_of(op, "inputs")?.len() as i64;
    let dim = integer(op, "dimension")?;
    require_that!(
        verifier,
        (-rank..rank).contains(&dim),
        "dimension attribute value must be in range [-{rank}, {rank}), but found {dim}"
    );

    let comparator = Sort(op).comparator();
    let expected = 2 * op.operands().len();
    require_that!(verifier, comparator.args().len() == expected, "comparator block should have {expected} arguments");
    let compared = op.operands().types().flat_map(|input| [input.element(); 2]);
    for (index, (parameter, element)) in comparator.args().types().zip(compared).enumerate() {
        require_that!(
            verifier,
            is_tensor_of(parameter, &[], element),
            "comparator block argument #{index} should be of type 'tensor<{element}>' but got '{parameter}'"
        );
    }

    let mut outputs = returned(comparator)?;
    require_that!(verifier, outputs.len() == 1, "comparator must return single output but got {}", outputs.len());
    let output = outputs.next()?;
    require_that!(
        verifier,
        is_tensor_of(output, &[], Type::I1),
        "comparator must return tensor<i1> but got '{output}'"
    );
    results_like_operands(op, verifier)
}
