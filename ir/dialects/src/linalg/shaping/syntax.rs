//! The syntax of `map`, `reduce`, `transpose` and `broadcast`. The first two have a short form for a body of one op.

use mlir_core::def::Standing;
use mlir_core::{Attr, NamedAttr, NewOp, Op, Type, ValueId};
use mlir_syntax::{Argument, Operands, Parsed, Parser, Printer, RegionStyle};

use crate::linalg::body::{NewBody, has_own_attributes};
use crate::linalg::syntax::{parse_operands, print_operands};

/// The operands, the op's one declared attribute if it has one, and the dictionary.
fn parse_head(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let [inputs, _] = parse_operands(p, op)?;
    let outputs = op.operands[inputs..].iter().map(|&output| p.ir().value(output).ty());
    op.results.extend(outputs.filter(|ty| ty.is_tensor() && ty.rank().is_some()));
    if op.results.len() < p.named_results()
        && op.operands.iter().any(|&value| p.ir().value(value).ty() == Type::UNKNOWN)
    {
        return p.give_up();
    }
    if let Some(list) = p.def().attrs.first() {
        p.expect_all(&[list.name, "="])?;
        op.set(list.name, p.bracketed_array(Type::I64)?);
    }
    p.attr_dict(op)
}

pub(super) fn print_head(p: &mut Printer, op: Op) {
    print_operands(p, op);
    if let Some(list) = op.def().attrs.first() {
        let numbers = op.attr(list.name).and_then(Attr::as_i64_array).unwrap_or_default();
        p.text(" ").text(list.name).text(" = [").list(numbers, |p, &number| p.number(number)).text("] ");
    }
    p.dictionary(" ", op.discardable_attrs());
}

pub(super) fn parse_rearranging(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_head(p, op)?;
    let body = NewBody::new(p, op);
    let region = match body.args.first() {
        Some(&input) => body.yielding(input)?,
        None => p.empty_region(),
    };
    op.regions.push(region);
    Ok(())
}

/// Which of the body's arguments the op of a short form takes, from those of the inputs and that of the destination.
type PayloadOperands = fn(&[ValueId], ValueId) -> Operands;

const MAPPED: PayloadOperands = |inputs, _| inputs.into();
const REDUCED: PayloadOperands = |inputs, init| [init].iter().chain(inputs).copied().collect();

pub(super) fn parse_map(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_with_body(p, op, MAPPED)
}

pub(super) fn print_map(p: &mut Printer, op: Op) {
    print_with_body(p, op, MAPPED);
}

pub(super) fn parse_reduce(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_with_body(p, op, REDUCED)
}

pub(super) fn print_reduce(p: &mut Printer, op: Op) {
    print_with_body(p, op, REDUCED);
}

fn parse_with_body(p: &mut Parser, op: &mut NewOp, operands: PayloadOperands) -> Parsed {
    if !p.eat("{") {
        parse_head(p, op)?;
        let args: Vec<Argument> = p.delimited("(", ")", |p| p.typed_argument(true))?;
        op.regions.push(p.region_ending_with(&args, None)?);
        return Ok(());
    }
    let (def, mut payload) = (p.named_op()?, NewOp::default());
    p.attr_dict(&mut payload)?;
    p.expect("}")?;
    parse_head(p, op)?;
    let mut body = NewBody::new(p, op);
    let region = match body.args.clone().split_last() {
        Some((&init, inputs)) => {
            let ty = body.ty(init);
            let result = body.add(def, NewOp { operands: operands(inputs, init), ..payload }, ty);
            body.yielding(result)?
        }
        None => p.empty_region(),
    };
    op.regions.push(region);
    Ok(())
}

/// The body's one op, if the short form implies all else.
fn payload(op: Op, operands: PayloadOperands) -> Option<Op> {
    let block = op.region(0).entry()?;
    let (payload, exit, args) = (block.first_op()?, block.last_op()?, block.args().ids());
    let (&init, inputs) = args.split_last()?;
    let is_whole = payload.next() == Some(exit)
        && payload.regions().len() == 0
        && payload.results().len() == 1
        && !has_own_attributes(exit);
    let is_wired =
        payload.operands().ids() == operands(inputs, init) && exit.operands().ids() == payload.results().ids();
    (is_whole && is_wired && payload.def().standing == Standing::Defined && !payload.operands().is_empty())
        .then_some(payload)
}

fn print_with_body(p: &mut Printer, op: Op, operands: PayloadOperands) {
    let Some(payload) = payload(op, operands) else {
        print_head(p, op);
        p.indented(|p| {
            p.newline().text("(").list(op.region(0).args(), |p, arg| p.argument(arg, &[])).text(") ");
            p.styled_region(op.region(0), RegionStyle::BODY);
        });
        return;
    };
    let says_nothing = |(name, value): &&NamedAttr| *name == "fastmath" && value.enum_value() == Some(0);
    let attrs = mlir_syntax::attrs_with_defaults(payload);
    p.text(" { ").text(payload.name()).dictionary(" ", attrs.iter().filter(|attr| !says_nothing(attr))).text(" }");
    print_head(p, op);
}
