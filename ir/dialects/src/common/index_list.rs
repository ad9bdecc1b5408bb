//! Lists that mix constants and values, as in `[0, %i, 4]`: an array in which [`DYNAMIC`] stands for the next operand.

use mlir_core::verify::Verifier;
use mlir_core::{Attr, DYNAMIC, Int, Name, Op, Scalar, Type, Value, ValueId};
use mlir_passes::{OpBuilder, Rewriter};
use mlir_syntax::format::{Arg, ArgKind, Directive};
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

    /// What the attribute holds for it.
    pub fn written(self) -> i64 {
        match self {
            Self::Static(value) => value,
            Self::Dynamic(_) => DYNAMIC,
        }
    }

    /// Whether the two are one value, or equal constants.
    pub fn equals(self, other: Self) -> bool {
        self == other || (self.constant().is_some() && self.constant() == other.constant())
    }

    /// A number in place of a constant operand that passes the test.
    pub fn inlined(self, allowed: impl Fn(i64) -> bool) -> Self {
        self.constant().filter(|&value| value != DYNAMIC && allowed(value)).map_or(self, Self::Static)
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

fn parse_entry(p: &mut Parser, values: &mut Operands) -> Parsed<i64> {
    match p.token().kind {
        Kind::Value => p.operand().map(|value| values.push(value)).map(|()| DYNAMIC),
        _ if p.at_integer() => p.integer(),
        _ => p.expected("SSA value or integer"),
    }
}

pub fn parse(p: &mut Parser, open: &str, close: &str) -> Parsed<(Attr, Operands)> {
    let mut values = Operands::new();
    let statics: Vec<i64> = p.delimited(open, close, |p| parse_entry(p, &mut values))?;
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

/// `custom<DynamicIndexList>($values, $statics)`, where further C++ may ask for parentheses.
pub const DYNAMIC_INDEX_LIST: Directive = directive::<0, 0>(INDEX_LIST_SIGNATURES);

pub const INDEX_LIST_SIGNATURES: &[&[ArgKind]] = {
    use ArgKind::{Attr, Code, Values};
    &[&[Values, Attr], &[Values, Attr, Code], &[Values, Attr, Code, Code]]
};

/// With a second attribute, which flags the entries that are scalable, and so written in brackets.
pub const SCALABLE_INDEX_LIST: Directive = directive::<2, 0>(&[&[ArgKind::Values, ArgKind::Attr, ArgKind::Attr]]);

/// With types, which follow their values.
pub const TYPED_INDEX_LIST: Directive = {
    use ArgKind::{Attr, Code, Types, Values};
    directive::<0, 2>(&[&[Values, Attr, Types], &[Values, Attr, Types, Code]])
};

pub const SCALABLE_TYPED_INDEX_LIST: Directive =
    directive::<2, 3>(&[&[ArgKind::Values, ArgKind::Attr, ArgKind::Attr, ArgKind::Types]]);

/// The positions of the flags and the types among the arguments, or zero where there are none.
const fn directive<const FLAGS: usize, const TYPES: usize>(signatures: &'static [&'static [ArgKind]]) -> Directive {
    Directive::new(
        "DynamicIndexList",
        signatures,
        |p, args| parse_directive(p, args, (FLAGS > 0).then_some(FLAGS), (TYPES > 0).then_some(TYPES)),
        |p, _, args| print_directive(p, args),
    )
}

fn brackets(args: &[Arg]) -> (&'static str, &'static str) {
    if args.iter().any(|arg| arg.code.ends_with("Paren")) { ("(", ")") } else { ("[", "]") }
}

fn parse_directive(p: &mut Parser, args: &mut [Arg], flags: Option<usize>, typed: Option<usize>) -> Parsed {
    let ((open, close), mut scalable) = (brackets(args), Vec::new());
    let statics: Vec<i64> = p.delimited(open, close, |p| {
        let is_scalable = p.eat("[");
        let entry = parse_entry(p, &mut args[0].values)?;
        if let Some(typed) = typed.filter(|_| entry == DYNAMIC) {
            args[typed].types.push(p.colon_type()?);
        }
        scalable.extend(flags.map(|_| Scalar::Int(Int::from_bool(is_scalable))));
        if is_scalable { p.expect("]").map(|()| entry) } else { Ok(entry) }
    })?;
    args[1].attr = Some(Attr::i64_array(statics));
    if let Some(flags) = flags {
        args[flags].attr = Some(Attr::dense_array(Type::I1, scalable));
    }
    Ok(())
}

fn print_directive(p: &mut Printer, args: &[Arg]) {
    let (open, close) = brackets(args);
    let scalable = args[2..].iter().find_map(|arg| arg.attr.as_ref()?.to_i64s()).unwrap_or_default();
    let (mut values, mut types) = (args[0].values.iter().copied(), args[2..].iter().flat_map(|arg| &arg.types));
    let statics = args[1].attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default();
    p.text(open).list(statics.iter().enumerate(), |p, (index, &entry)| {
        let (open, close) = if scalable.get(index).is_some_and(|&flag| flag != 0) { ("[", "]") } else { ("", "") };
        if entry != DYNAMIC {
            return p.text(open).number(entry).text(close);
        }
        p.text(open).values(values.next());
        types.next().into_iter().fold(p, |p, &ty| p.text(" : ").ty(ty)).text(close)
    });
    p.text(close);
}
