//! Typed views of `cf`'s ops, and the numbers of their successors.

use std::ops::Range;

use mlir_core::{Attr, AttrKind, Dense, Int, Scalar, Type};

mlir_core::views! {
    pub struct Br = "cf.br" { successor dest }

    pub struct CondBr = "cf.cond_br" { operand condition, successor true_dest, successor false_dest }

    /// `cf.switch` or `llvm.switch`.
    pub struct Switch { operand flag = "value" }
}

impl Br<'_> {
    pub const DEST: usize = 0;
}

impl CondBr<'_> {
    /// The number of the successor that it goes to on this condition.
    pub const fn side(condition: bool) -> usize {
        if condition { 0 } else { 1 }
    }
}

impl Switch<'_> {
    /// The number of the default successor. Those of the cases follow.
    pub const DEFAULT: usize = 0;

    pub const fn successor_of(case: usize) -> usize {
        case + 1
    }

    /// `None` for the default.
    pub const fn case_of(successor: usize) -> Option<usize> {
        successor.checked_sub(1)
    }

    /// How many successors it has beside the default.
    pub fn case_count(self) -> usize {
        self.successors().len().saturating_sub(1)
    }

    pub fn case_values(self) -> Vec<Int> {
        let Some(values) = self.attr("case_values").and_then(Attr::as_dense).and_then(Dense::scalars) else {
            return Vec::new();
        };
        // A splat may claim any length.
        values.take(self.successors().len()).filter_map(|value| value.as_int().cloned()).collect()
    }

    /// The vector type of the case values. With no cases there need be none.
    pub fn case_values_type(self) -> Option<Type> {
        self.attr("case_values")?.ty()
    }

    pub fn case_value_count(self) -> i64 {
        self.case_values_type().and_then(Type::element_count).unwrap_or(0)
    }

    /// Which operands it passes to a successor.
    pub fn passed_to(self, successor: usize) -> Range<usize> {
        let Some(case) = Self::case_of(successor) else { return self.group_range("defaultOperands") };
        let sizes = self.attr("case_operand_segments").and_then(Attr::as_i32s);
        let mut sizes = sizes.into_iter().flatten().map(|size| size.max(0) as usize);
        let passed_before: usize = sizes.by_ref().take(case).sum();
        let start = self.group_range("caseOperands").start + passed_before;
        start..start + sizes.next().unwrap_or(0)
    }
}

/// The `case_values` of a switch on a flag of this type. With no cases it has none.
pub(crate) fn case_values_attr(flag: Type, values: Vec<Int>) -> Option<Attr> {
    if values.is_empty() || !flag.is_integer() {
        return None;
    }
    let ty = Type::vector(&[values.len() as i64], flag);
    Some(Attr::new(AttrKind::Dense(Dense::from_scalars(ty, values.into_iter().map(Scalar::Int)))))
}
