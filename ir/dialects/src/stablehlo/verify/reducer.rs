//! The region that combines two sets of values into one.

use mlir_core::verify::Verifier;
use mlir_core::{Region, Type, Types, sizes_agree};

use super::{compatible, element_bits, returned};
use crate::require_that;
use crate::stablehlo::support::Quantized;

pub(super) struct Reducer<'a> {
    pub region: Region<'a>,
    pub inputs: &'a [Type],
    /// The value that each result starts from.
    pub initial: &'a [Type],
    /// The region takes scalars, or tensors with some of these sizes.
    pub sizes: &'a [i64],
}

/// That the region combines scalars of `inputs` into those of `targets`. Gives the types that it accumulates in.
pub(super) fn check_scalar_reducer(
    verifier: &mut Verifier,
    region: Region,
    inputs: &[Type],
    targets: &[Type],
) -> Option<Types> {
    let initial: Types = targets.iter().map(|ty| Type::tensor(&[], ty.element())).collect();
    Reducer { region, inputs, initial: &initial, sizes: &[] }.check(verifier)
}

impl Reducer<'_> {
    /// Gives the types that it accumulates in.
    pub fn check(&self, verifier: &mut Verifier) -> Option<Types> {
        let count = self.inputs.len();
        let taken = self.region.args().len();
        require_that!(
            verifier,
            taken == 2 * count,
            "Reduction-region must take {} parameters, but takes {taken} parameter(s)",
            2 * count
        );

        let results: Types = returned(self.region)?.collect();
        let given = results.len();
        require_that!(verifier, given > 0, "The reduction-region expected to return some value(s)");
        require_that!(
            verifier,
            given == count,
            "Reduction-region here must produce {count} tensors, but produces {given} instead"
        );
        for (index, &result) in results.iter().enumerate() {
            self.check_result(verifier, index, result)?;
            self.check_input(verifier, index)?;
        }
        Some(results)
    }

    fn check_result(&self, verifier: &mut Verifier, index: usize, result: Type) -> Option<()> {
        require_that!(
            verifier,
            result.is_tensor(),
            "Reduction-region here must produce tensor-typed result(s), but produces '{result}' instead"
        );
        for position in [index, self.inputs.len() + index] {
            let parameter = self.region.args().at(position).ty();
            // Only the accumulator, which comes first, must have the result's precision.
            let is_other_float = position != index
                && parameter.element().is_float()
                && result.element().is_float()
                && parameter.has_compatible_shape(result);
            require_that!(
                verifier,
                compatible(parameter, result) || is_other_float,
                "The type of reduction-region's parameter at index {position} is different than the corresponding \
                 result type: '{parameter}' vs '{result}'"
            );
        }

        let initial = self.initial[index];
        require_that!(
            verifier,
            initial.has_compatible_shape(result),
            "The shape of reduction-region's result type at index {index} differs from the op's corresponding \
             init-value type: '{result}' vs '{initial}'"
        );
        require_that!(
            verifier,
            is_promotable(initial.element(), result.element()),
            "The element-type of reduction-region's result type at index {index} is expected to be promotable from \
             the op's corresponding init-value element-type: '{result}' vs '{initial}'"
        );
        Some(())
    }

    fn check_input(&self, verifier: &mut Verifier, index: usize) -> Option<()> {
        let position = self.inputs.len() + index;
        let parameter = self.region.args().at(position).ty();
        let element = self.inputs[index].element();
        require_that!(
            verifier,
            is_promotable(element, parameter.element()),
            "The element-type of reduction-region's argument at index {position} is expected to be promotable from \
             '{element}', but got '{}'",
            parameter.element()
        );

        let shape = parameter.shape()?;
        require_that!(
            verifier,
            shape.len() <= self.sizes.len(),
            "The rank of reduction-region's argument at index {position} is expected to be <= {}, got {}",
            self.sizes.len(),
            shape.len()
        );
        let mut remaining = self.sizes.iter();
        require_that!(
            verifier,
            shape.iter().all(|&size| remaining.any(|&allowed| sizes_agree(size, allowed))),
            "The shape of reduction-region's argument at index {position} is not compatible with that of reduce-op's \
             input-parameter at index {index}"
        );
        Some(())
    }
}

/// A reduction may accumulate in any float, or in a wider element of the same kind.
fn is_promotable(from: Type, to: Type) -> bool {
    if from == to || (from.is_float() && to.is_float()) {
        return true;
    }
    let is_same_kind = match Quantized::of(from).zip(Quantized::of(to)) {
        Some((from, to)) => from.expressed == to.expressed,
        None => (from.is_integer() && to.is_integer()) || (from.is_complex() && to.is_complex()),
    };
    is_same_kind && element_bits(from) <= element_bits(to)
}
