//! The names of results.

use mlir_core::{Op, Value};

/// `%true`, `%false` or `%idx4`.
pub(super) fn name_constant<'a>(op: Op<'a>, name: &mut dyn FnMut(Value<'a>, &str)) {
    let Some(value) = op.attr("value") else { return };
    if let Some(truth) = value.as_bool() {
        name(op.only_result(), &truth.to_string());
    } else if let Some(number) = value.as_i64() {
        name(op.only_result(), &format!("idx{number}"));
    }
}
