//! The syntax of `#stablehlo.result_accuracy`.

use mlir_core::Attr;
use mlir_core::render::Writer;
use mlir_syntax::{Parsed, Parser};

use crate::stablehlo::attributes::TOLERANCES;

/// `<atol = 1.0e-05, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>`, where only the mode is required.
pub fn parse_accuracy(parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
    let [tolerances @ .., mode] = values else { return parser.give_up() };
    parser.expect("<")?;
    for ((name, ty), tolerance) in TOLERANCES.into_iter().zip(tolerances) {
        if parser.eat(name) {
            parser.expect("=")?;
            *tolerance = Some(parser.typed_attr(ty)?).filter(|value| !is_zero(value));
            parser.expect(",")?;
        }
    }
    parser.expect_all(&["mode", "="])?;
    *mode = Some(parser.attr()?);
    parser.expect(">")
}

fn is_zero(number: &Attr) -> bool {
    number.as_i64() == Some(0) || number.as_float().is_some_and(|float| float.is_zero())
}

pub fn write_accuracy(writer: &mut Writer, values: &[Option<Attr>]) {
    let [tolerances @ .., mode] = values else { return };
    writer.text("<");
    for ((name, _), tolerance) in TOLERANCES.into_iter().zip(tolerances) {
        if let Some(tolerance) = tolerance {
            writer.text(name).text(" = ").attr_without_type(tolerance).text(", ");
        }
    }
    writer.text("mode = ").list(mode, Writer::attr).text(">");
}
