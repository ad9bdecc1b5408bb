//! Typed views of `func`'s ops.

use mlir_core::Type;

mlir_core::views! {
    pub struct Func = "func.func" { region body }

    pub struct CallIndirect = "func.call_indirect" { operand callee, variadic_operand callee_operands }
}

impl Func<'_> {
    pub fn function_type(self) -> Option<Type> {
        self.attr("function_type")?.as_type()
    }
}
