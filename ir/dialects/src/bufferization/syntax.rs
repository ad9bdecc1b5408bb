//! The syntax of `alloc_tensor` and `dealloc`.

use mlir_core::def::OPERAND_SEGMENTS;
use mlir_core::{NewOp, Op, Type};
use mlir_core::{Version, Versions};
use mlir_syntax::{Operands, Parsed, Parser, Printer};

use super::views::{AllocTensor, Dealloc};

/// `(%n) copy(%t) size_hint=%h : tensor<?xf32>`
pub(super) fn parse_alloc_tensor(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let sizes = parser.operands_in("(", ")")?;
    let mut copy = Operands::new();
    if parser.eat("copy") {
        copy.push(parser.enclosed("(", ")", Parser::operand)?);
    }
    let mut size_hint = Operands::new();
    if parser.eat("size_hint") {
        parser.expect("=")?;
        size_hint.push(parser.operand()?);
    }
    if parser.at("<") {
        let start = parser.token().start;
        parser.prop_dict(op)?;
        parser.spelled_for(Versions::since(Version::V24), start);
    }
    parser.strict_attr_dict(op, Version::V24)?;
    let ty = parser.colon_type()?;

    parser.resolve_all(op, &sizes, Type::INDEX);
    parser.resolve_all(op, &copy, ty);
    parser.resolve_all(op, &size_hint, Type::INDEX);
    op.set_segments([sizes.len(), copy.len(), size_hint.len()]);
    op.results.push(ty);
    Ok(())
}

pub(super) fn print_alloc_tensor(printer: &mut Printer, op: Op) {
    let alloc = AllocTensor(op);
    printer.text("(").values(alloc.dynamic_sizes()).text(")");
    if let Some(copy) = alloc.copy() {
        printer.text(" copy(").value(copy).text(")");
    }
    if let Some(size_hint) = alloc.size_hint() {
        printer.text(" size_hint=").value(size_hint);
    }
    if printer.version() < Version::V24 {
        printer.attr_dict(op, &[OPERAND_SEGMENTS]);
    } else {
        printer.properties(op.attrs().iter().filter(|(name, _)| *name == "memory_space"));
        printer.attr_dict(op, &[OPERAND_SEGMENTS, "memory_space"]);
    }
    printer.text(" : ").ty(op.result_type());
}

/// `(%a : memref<2xf32>) if (%c) retain (%b : memref<2xf32>)`, with a result for each that is retained.
pub(super) fn parse_dealloc(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let mut memref_count = 0;
    let mut condition_count = 0;
    if parser.at("(") {
        let memrefs = parser.enclosed("(", ")", Parser::typed_operands)?;
        memref_count = memrefs.len();
        op.operands.extend(memrefs);
        parser.expect("if")?;
        let conditions = parser.operands_in("(", ")")?;
        condition_count = conditions.len();
        parser.resolve_all(op, &conditions, Type::I1);
    }

    let mut retained_count = 0;
    if parser.eat("retain") {
        let retained = parser.enclosed("(", ")", Parser::typed_operands)?;
        retained_count = retained.len();
        op.operands.extend(retained);
    }

    op.results.extend(std::iter::repeat_n(Type::I1, retained_count));
    op.set_segments([memref_count, condition_count, retained_count]);
    parser.attr_dict(op)
}

pub(super) fn print_dealloc(printer: &mut Printer, op: Op) {
    let dealloc = Dealloc(op);
    if !dealloc.memrefs().is_empty() {
        printer.text(" (").typed_values(dealloc.memrefs()).text(")");
        printer.text(" if (").values(dealloc.conditions()).text(")");
    }
    if !dealloc.retained().is_empty() {
        printer.text(" retain (").typed_values(dealloc.retained()).text(")");
    }
    printer.attr_dict(op, &[OPERAND_SEGMENTS]);
}
