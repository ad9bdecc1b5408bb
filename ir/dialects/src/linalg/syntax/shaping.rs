//! The syntax of `map`, `reduce`, `transpose` and `broadcast`.
//!
//! All four have a head, such as `ins(…) outs(…) dimensions = [1]`. The first two follow it with their body, or have a
//! short form, such as `{ arith.addf }` before the head, for a body of one op.

use mlir_core::def::{OpDef, Standing};
use mlir_core::{Attr, Name, NamedAttr, NewOp, Op, Type, ValueId};
use mlir_passes::require;
use mlir_syntax::{Argument, Operands, Parsed, Parser, Printer, RegionStyle};

use super::body::{NewBody, has_own_attributes};
use super::{parse_operands, print_operands};
use crate::linalg::views::Structured;

/// `dimensions` or `permutation`, the one attribute that each op but `map` declares.
fn dimension_list(def: &OpDef) -> Option<Name> {
    def.attrs.first().map(|attr| attr.name)
}

fn parse_head(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let counts = parse_operands(parser, op)?;
    let outputs = op.operands[counts.inputs..].iter().map(|&output| parser.ir().value(output).ty());
    op.results.extend(outputs.filter(|ty| ty.is_tensor() && ty.rank().is_some()));
    // An output whose type we could not read may be the tensor that a further result stands for.
    if op.results.len() < parser.named_results()
        && op.operands.iter().any(|&value| parser.ir().value(value).ty() == Type::UNKNOWN)
    {
        return parser.give_up();
    }

    if let Some(name) = dimension_list(parser.def()) {
        parser.expect_all(&[name, "="])?;
        op.set(name, parser.bracketed_array(Type::I64)?);
    }
    parser.attr_dict(op)
}

pub fn print_head(printer: &mut Printer, op: Op) {
    print_operands(printer, op);
    if let Some(name) = dimension_list(op.def()) {
        let dims = op.attr(name).and_then(Attr::as_i64_array).unwrap_or_default();
        printer.text(" ").text(name).text(" = [").list(dims, |printer, &dim| printer.number(dim)).text("] ");
    }
    printer.dictionary(" ", op.discardable_attrs());
}

/// For `transpose` and `broadcast`, whose bodies yield their inputs.
pub fn parse_rearranging(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_head(parser, op)?;
    let body = NewBody::new(parser, op);
    let region = match body.args.first() {
        Some(&input) => body.yielding(input)?,
        None => parser.empty_region(),
    };
    op.regions.push(region);
    Ok(())
}

/// Which of the body's arguments the op of a short form takes.
#[derive(Clone, Copy)]
enum ShortForm {
    Inputs,
    InitThenInputs,
}

impl ShortForm {
    fn operands(self, inputs: &[ValueId], init: ValueId) -> Operands {
        match self {
            Self::Inputs => inputs.into(),
            Self::InitThenInputs => [init].iter().chain(inputs).copied().collect(),
        }
    }
}

pub fn parse_map(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_with_body(parser, op, ShortForm::Inputs)
}

pub fn print_map(printer: &mut Printer, op: Op) {
    print_with_body(printer, op, ShortForm::Inputs);
}

pub fn parse_reduce(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_with_body(parser, op, ShortForm::InitThenInputs)
}

pub fn print_reduce(printer: &mut Printer, op: Op) {
    print_with_body(printer, op, ShortForm::InitThenInputs);
}

fn parse_with_body(parser: &mut Parser, op: &mut NewOp, form: ShortForm) -> Parsed {
    if parser.eat("{") {
        return parse_short_form(parser, op, form);
    }
    parse_head(parser, op)?;
    let args: Vec<Argument> = parser.delimited("(", ")", |parser| parser.typed_argument(true))?;
    op.regions.push(parser.region_ending_with(&args, None)?);
    Ok(())
}

/// What follows the opening brace.
fn parse_short_form(parser: &mut Parser, op: &mut NewOp, form: ShortForm) -> Parsed {
    let inner_def = parser.named_op()?;
    let mut inner = NewOp::default();
    parser.attr_dict(&mut inner)?;
    parser.expect("}")?;
    parse_head(parser, op)?;

    let mut body = NewBody::new(parser, op);
    let region = match body.args.split_last() {
        Some((&init, inputs)) => {
            inner.operands = form.operands(inputs, init);
            let ty = body.ty(init);
            let result = body.add(inner_def, inner, ty);
            body.yielding(result)?
        }
        None => parser.empty_region(),
    };
    op.regions.push(region);
    Ok(())
}

/// The body's one op, if the short form implies all else.
fn short_form_op(op: Op, form: ShortForm) -> Option<Op> {
    let block = Structured(op).body().entry()?;
    let inner = block.first_op()?;
    let terminator = block.last_op()?;
    require(inner.next() == Some(terminator) && !has_own_attributes(terminator))?;
    require(inner.def().standing == Standing::Defined && inner.regions().len() == 0)?;
    require(inner.results().len() == 1 && terminator.operands().eq(inner.results()))?;

    let args = block.args().ids();
    let (&init, inputs) = args.split_last()?;
    require(!inner.operands().is_empty() && inner.operands().ids() == form.operands(inputs, init))?;
    Some(inner)
}

fn print_with_body(printer: &mut Printer, op: Op, form: ShortForm) {
    if let Some(inner) = short_form_op(op, form) {
        let is_default_fastmath = |(name, value): &NamedAttr| *name == "fastmath" && value.enum_value() == Some(0);
        let attrs = mlir_syntax::attrs_with_defaults(inner);
        let shown = attrs.iter().filter(|attr| !is_default_fastmath(attr));
        printer.text(" { ").text(inner.name()).dictionary(" ", shown).text(" }");
        print_head(printer, op);
        return;
    }

    print_head(printer, op);
    let body = Structured(op).body();
    printer.indented(|printer| {
        printer.newline().text("(").list(body.args(), |printer, arg| printer.argument(arg, &[])).text(") ");
        printer.styled_region(body, RegionStyle::BODY);
    });
}
