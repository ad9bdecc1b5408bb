//! Lists that mix constants and values, as in `[0, %i, 4]`: an array in which [`DYNAMIC`] stands for the next operand.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Op, Value, ValueId};
use mlir_syntax::{Kind, Operands, Parsed, Parser, Printer};

/// One entry of such a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixed<'a> {
    Static(i64),
    Dynamic(Value<'a>),
}

impl Mixed<'_> {
    /// Its value, whether it is written in the list or by a constant op.
    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Static(value) => Some(value),
            Self::Dynamic(value) => value.constant_i64(),
        }
    }
}

/// The list that an op holds in the attribute `statics` and the operands `dynamics`.
pub fn mixed<'a>(op: Op<'a>, statics: &str, dynamics: &str) -> Vec<Mixed<'a>> {
    let (statics, mut values) = (op.attr(statics).and_then(Attr::as_i64_array).unwrap_or_default(), op.group(dynamics));
    statics
        .iter()
        .filter_map(
            |&value| if value == DYNAMIC { values.next().map(Mixed::Dynamic) } else { Some(Mixed::Static(value)) },
        )
        .collect()
}

pub fn parse(p: &mut Parser, open: &str, close: &str) -> Parsed<(Attr, Operands)> {
    let mut values = Operands::new();
    let statics: Vec<i64> = p.delimited(open, close, |p| match p.token().kind {
        Kind::Value => p.operand().map(|value| values.push(value)).map(|()| DYNAMIC),
        _ if p.at_integer() => p.integer(),
        _ => p.expected("SSA value or integer"),
    })?;
    Ok((Attr::i64_array(statics), values))
}

/// The entries, with no brackets.
pub fn print<'a, 'p>(p: &'a mut Printer<'p>, statics: Option<&Attr>, values: &[ValueId]) -> &'a mut Printer<'p> {
    let mut values = values.iter().copied();
    p.list(statics.and_then(Attr::as_i64_array).unwrap_or_default(), |p, &value| {
        if value == DYNAMIC { p.values(values.next()) } else { p.number(value) }
    })
}

/// That the list has `count` entries, and an operand for each dynamic one.
pub fn verify(op: Op, v: &mut Verifier, noun: &str, count: usize, (statics, dynamics): (&str, &str)) -> Option<()> {
    let statics = op.attr(statics)?.as_i64_array()?;
    if statics.len() != count {
        return v.error(format_args!("expected {count} {noun} values, got {}", statics.len())).stop();
    }
    let dynamic = statics.iter().filter(|&&value| value == DYNAMIC).count();
    if op.group(dynamics).len() != dynamic {
        return v.error(format_args!("expected {dynamic} dynamic {noun} values")).stop();
    }
    Some(())
}
