//! Typed views of `complex`'s ops.

use mlir_core::Value;

use super::support::Part;

mlir_core::views! {
    pub struct Create = "complex.create" { operand real, operand imaginary }
}

impl<'a> Create<'a> {
    pub(super) fn part(self, part: Part) -> Value<'a> {
        match part {
            Part::Real => self.real(),
            Part::Imaginary => self.imaginary(),
        }
    }
}
