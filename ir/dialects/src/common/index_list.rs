//! Lists that mix constants and values, as in `[0, %i, 4]`: an array in which [`DYNAMIC`] stands for the next operand.
//!
//! An op holds such a list in an attribute and a group of operands. A pair of names gives them in that order.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Int, Name, Op, Scalar, Type, Value, ValueId};
use mlir_passes::{OpBuilder, Rewriter};
use mlir_syntax::format::{Arg, ArgKind, Directive};
use mlir_syntax::{Kind, Operands, Parsed, Parser, Printer};

use super::dynamic_count;
use crate::require_that;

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

    /// What the attribute holds for it.
    pub fn written(self) -> i64 {
        Entry::from(self).written()
    }

    /// Whether the two are one value, or equal constants.
    pub fn equals(self, other: Self) -> bool {
        self == other || (self.constant().is_some() && self.constant() == other.constant())
    }

    /// A number in place of a constant operand that passes the test.
    pub fn inlined(self, allowed: impl Fn(i64) -> bool) -> Self {
        match self.constant() {
            Some(value) if value != DYNAMIC && allowed(value) => Self::Static(value),
            _ => self,
        }
    }

    pub fn to_value(self, rw: &mut Rewriter) -> ValueId {
        Entry::from(self).to_value(rw)
    }
}

/// An entry of a list that is being built, which may be a value that does not exist yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Static(i64),
    Dynamic(ValueId),
}

impl Entry {
    /// What the attribute holds for it.
    pub fn written(self) -> i64 {
        match self {
            Self::Static(value) => value,
            Self::Dynamic(_) => DYNAMIC,
        }
    }

    pub fn to_value(self, rw: &mut Rewriter) -> ValueId {
        match self {
            Self::Static(value) => index_constant(value, rw),
            Self::Dynamic(value) => value,
        }
    }
}

impl From<Mixed<'_>> for Entry {
    fn from(entry: Mixed) -> Self {
        match entry {
            Mixed::Static(value) => Self::Static(value),
            Mixed::Dynamic(value) => Self::Dynamic(value.id),
        }
    }
}

pub fn index_constant(value: i64, rw: &mut Rewriter) -> ValueId {
    rw.constant_of("arith", Attr::index(value), Type::INDEX)
}

/// The attribute and the operands that hold these entries.
pub fn split(entries: impl IntoIterator<Item = impl Into<Entry>>) -> (Attr, Operands) {
    let mut values = Operands::new();
    let statics = Attr::i64_array(entries.into_iter().map(|entry| match entry.into() {
        Entry::Static(value) => value,
        Entry::Dynamic(value) => {
            values.push(value);
            DYNAMIC
        }
    }));
    (statics, values)
}

/// Gives a new op this list.
pub fn set<'r, 'a>(
    builder: OpBuilder<'r, 'a>,
    (statics, dynamics): (Name, Name),
    entries: impl IntoIterator<Item = impl Into<Entry>>,
) -> OpBuilder<'r, 'a> {
    let (attr, values) = split(entries);
    builder.attr(statics, attr).group(dynamics, values)
}

/// The sizes of a shape whose `?`s are these values, in order.
pub fn sizes<'a>(shape: &[i64], mut values: impl Iterator<Item = Value<'a>>) -> Vec<Mixed<'a>> {
    let size = |&size| if size == DYNAMIC { values.next().map(Mixed::Dynamic) } else { Some(Mixed::Static(size)) };
    shape.iter().filter_map(size).collect()
}

/// The list that an op holds in the attribute `statics` and the operands `dynamics`.
pub fn mixed<'a>(op: Op<'a>, statics: &str, dynamics: &str) -> Vec<Mixed<'a>> {
    sizes(op.attr(statics).and_then(Attr::as_i64_array).unwrap_or_default(), op.group(dynamics))
}

fn parse_entry(parser: &mut Parser, values: &mut Operands) -> Parsed<i64> {
    if parser.at_kind(Kind::Value) {
        values.push(parser.operand()?);
        Ok(DYNAMIC)
    } else if parser.at_integer() {
        parser.integer()
    } else {
        parser.expected("SSA value or integer")
    }
}

pub fn parse(parser: &mut Parser, open: &str, close: &str) -> Parsed<(Attr, Operands)> {
    let mut values = Operands::new();
    let statics: Vec<i64> = parser.delimited(open, close, |parser| parse_entry(parser, &mut values))?;
    Ok((Attr::i64_array(statics), values))
}

/// The entries, with no brackets.
pub fn print<'a, 'p>(printer: &'a mut Printer<'p>, statics: Option<&Attr>, values: &[ValueId]) -> &'a mut Printer<'p> {
    let mut values = values.iter().copied();
    printer.list(statics.and_then(Attr::as_i64_array).unwrap_or_default(), |printer, &value| {
        if value == DYNAMIC { printer.values(values.next()) } else { printer.number(value) }
    })
}

/// That the list has `count` entries, and an operand for each dynamic one.
pub fn verify(
    op: Op,
    verifier: &mut Verifier,
    noun: &str,
    count: usize,
    (statics, dynamics): (&str, &str),
) -> Option<()> {
    let statics = op.attr(statics)?.as_i64_array()?;
    require_that!(verifier, statics.len() == count, "expected {count} {noun} values, got {}", statics.len());
    let wanted = dynamic_count(statics);
    require_that!(verifier, op.group(dynamics).len() == wanted, "expected {wanted} dynamic {noun} values");
    Some(())
}

/// `custom<DynamicIndexList>($values, $statics)`, where further C++ may ask for parentheses.
pub const DYNAMIC_INDEX_LIST: Directive =
    Directive::new(DIRECTIVE, INDEX_LIST_SIGNATURES, parse_plain_list, print_directive);

const DIRECTIVE: Name = "DynamicIndexList";

pub const INDEX_LIST_SIGNATURES: &[&[ArgKind]] = {
    use ArgKind::{Attr, Code, Values};
    &[&[Values, Attr], &[Values, Attr, Code], &[Values, Attr, Code, Code]]
};

/// With a second attribute, which flags the entries that are scalable, and so written in brackets.
pub const SCALABLE_INDEX_LIST: Directive = {
    use ArgKind::{Attr, Values};
    Directive::new(DIRECTIVE, &[&[Values, Attr, Attr]], parse_scalable_list, print_directive)
};

/// With types, which follow their values.
pub const TYPED_INDEX_LIST: Directive = {
    use ArgKind::{Attr, Code, Types, Values};
    Directive::new(
        DIRECTIVE,
        &[&[Values, Attr, Types], &[Values, Attr, Types, Code]],
        parse_typed_list,
        print_directive,
    )
};

pub const SCALABLE_TYPED_INDEX_LIST: Directive = {
    use ArgKind::{Attr, Types, Values};
    Directive::new(DIRECTIVE, &[&[Values, Attr, Attr, Types]], parse_scalable_typed_list, print_directive)
};

/// The arguments of the directive that its parser fills.
struct ListArgs<'l, 'a> {
    values: &'l mut Arg<'a>,
    statics: &'l mut Arg<'a>,
    scalable: Option<&'l mut Arg<'a>>,
    types: Option<&'l mut Arg<'a>>,
}

fn parse_plain_list(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, statics, code @ ..] = args else { return parser.give_up() };
    parse_directive(parser, ListArgs { values, statics, scalable: None, types: None }, code)
}

fn parse_scalable_list(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, statics, scalable] = args else { return parser.give_up() };
    parse_directive(parser, ListArgs { values, statics, scalable: Some(scalable), types: None }, &[])
}

fn parse_typed_list(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, statics, types, code @ ..] = args else { return parser.give_up() };
    parse_directive(parser, ListArgs { values, statics, scalable: None, types: Some(types) }, code)
}

fn parse_scalable_typed_list(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [values, statics, scalable, types] = args else { return parser.give_up() };
    parse_directive(parser, ListArgs { values, statics, scalable: Some(scalable), types: Some(types) }, &[])
}

/// What opens the list and what closes it, given the directive's arguments that are C++.
fn brackets(code: &[Arg]) -> (&'static str, &'static str) {
    if code.iter().any(|arg| arg.code.ends_with("Paren")) { ("(", ")") } else { ("[", "]") }
}

fn parse_directive(parser: &mut Parser, mut args: ListArgs, code: &[Arg]) -> Parsed {
    let (open, close) = brackets(code);
    let mut flags = Vec::new();
    let statics: Vec<i64> = parser.delimited(open, close, |parser| {
        let is_scalable = parser.eat("[");
        let entry = parse_entry(parser, &mut args.values.values)?;
        if entry == DYNAMIC
            && let Some(types) = &mut args.types
        {
            types.types.push(parser.colon_type()?);
        }
        if is_scalable {
            parser.expect("]")?;
        }
        if args.scalable.is_some() {
            flags.push(Scalar::Int(Int::from_bool(is_scalable)));
        }
        Ok(entry)
    })?;

    args.statics.attr = Some(Attr::i64_array(statics));
    if let Some(scalable) = args.scalable {
        scalable.attr = Some(Attr::dense_array(Type::I1, flags));
    }
    Ok(())
}

fn print_directive(printer: &mut Printer, _: Op, args: &[Arg]) {
    let [values, statics, further @ ..] = args else { return };
    let mut values = values.values.iter().copied();
    let statics = statics.attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default();
    let flags = further.iter().find_map(|arg| arg.attr.as_ref()?.to_i64s()).unwrap_or_default();
    let mut types = further.iter().flat_map(|arg| &arg.types);

    let (open, close) = brackets(further);
    printer.text(open).list(statics.iter().enumerate(), |printer, (index, &entry)| {
        let is_scalable = flags.get(index).is_some_and(|&flag| flag != 0);
        if is_scalable {
            printer.text("[");
        }
        if entry == DYNAMIC {
            printer.values(values.next());
            if let Some(&ty) = types.next() {
                printer.text(" : ").ty(ty);
            }
        } else {
            printer.number(entry);
        }
        if is_scalable { printer.text("]") } else { printer }
    });
    printer.text(close);
}
