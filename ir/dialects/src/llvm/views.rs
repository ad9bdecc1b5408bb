//! Typed views of `llvm`'s ops.

use mlir_core::{Attr, Op, Type, Value, Values};

use super::types::Function;

mlir_core::views! {
    pub struct Func = "llvm.func" { region body }

    /// `llvm.mlir.global` or `llvm.mlir.alias`.
    pub struct Global { region initializer }

    /// `llvm.call` or `llvm.invoke`.
    pub struct Call { variadic_operand callee_operands }

    pub struct Return = "llvm.return" { optional_operand arg }

    pub struct Comparison { operand lhs, operand rhs }

    pub struct InsertValue = "llvm.insertvalue" { operand container, operand value }

    pub struct Shuffle = "llvm.shufflevector" { operand v1, operand v2 }

    pub struct ElementPointer = "llvm.getelementptr" { operand base, variadic_operand dynamic_indices }

    pub struct Store = "llvm.store" { operand value, operand addr }
}

impl Func<'_> {
    pub fn function_type(self) -> Option<Function> {
        Function::of(self.attr("function_type")?.as_type()?)
    }
}

impl<'a> Call<'a> {
    pub fn is_indirect(self) -> bool {
        self.attr("callee").is_none()
    }

    /// What an indirect call goes through.
    pub fn pointer(self) -> Option<Value<'a>> {
        if self.is_indirect() { self.callee_operands().next() } else { None }
    }

    /// The operands that are passed, without that pointer.
    pub fn arguments(self) -> Values<'a> {
        if self.pointer().is_some() { self.callee_operands().after(1) } else { self.callee_operands() }
    }
}

impl Shuffle<'_> {
    pub fn mask(self) -> Option<impl ExactSizeIterator<Item = i32>> {
        self.0.attr("mask").and_then(Attr::as_i32s)
    }
}

/// The type of a call's result, unless it has none.
pub(super) fn optional_result_type(call: Op) -> Option<Type> {
    call.results().types().next()
}
