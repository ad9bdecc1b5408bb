//! The syntax that formats cannot say.

pub(super) mod access;
pub(super) mod control;

use mlir_core::{Attr, AttrKind, NewOp, Type, Values};
use mlir_syntax::{Operands, Parsed, Parser, Printer};

/// How many inputs of each kind a map or a set is given.
struct InputCounts {
    dims: u32,
    symbols: u32,
}

/// `(%i, %j)[%n]`. Adds them to the op.
fn parse_inputs(parser: &mut Parser, op: &mut NewOp) -> Parsed<InputCounts> {
    let dims = parser.operands_in("(", ")")?;
    let symbols = if parser.at("[") { parser.operands_in("[", "]")? } else { Operands::new() };
    parser.resolve_all(op, &dims, Type::INDEX);
    parser.resolve_all(op, &symbols, Type::INDEX);
    Ok(InputCounts { dims: dims.len() as u32, symbols: symbols.len() as u32 })
}

/// `#map(%i, %j)[%n]`, for a map or a set.
fn print_applied(printer: &mut Printer, attr: Option<&Attr>, inputs: Values) {
    let Some(attr) = attr else { return };
    let dims = match attr.kind() {
        AttrKind::AffineMap(map) => map.dims as usize,
        AttrKind::IntegerSet(set) => set.dims as usize,
        _ => 0,
    };
    printer.attr(attr).text("(").values(inputs.slice(0..dims)).text(")");
    if inputs.len() > dims {
        printer.text("[").values(inputs.after(dims)).text("]");
    }
}
