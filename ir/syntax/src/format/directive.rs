//! `custom<Name>(…)`: the Rust that stands in for a directive's C++.

use std::sync::Arc;

use mlir_core::def::{CowStr, Form};
use mlir_core::render::Writer;
use mlir_core::{Attr, BlockId, Name, NamedAttr, Op, RegionId, Types, ValueId};
use smallvec::SmallVec;

use crate::{Operands, Parsed, Parser, Printer};

/// What a format passes to a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgKind {
    /// `$operands`
    Values,
    /// `type($x)`
    Types,
    /// An attribute or a property.
    Attr,
    Regions,
    Successors,
    /// `attr-dict` or `prop-dict`
    Dictionary,
    /// C++ in quotes.
    Code,
}

/// One argument of a directive while parsing. The directive fills the field of the argument's kind, and for a
/// `ref(…)` finds it filled.
#[derive(Default)]
pub struct Arg<'a> {
    /// Of the operand or attribute.
    pub name: Name,
    /// How the attribute is written.
    pub form: Option<&'a Form>,
    pub values: Operands,
    pub types: Types,
    pub attr: Option<Attr>,
    pub regions: SmallVec<[RegionId; 2]>,
    pub successors: SmallVec<[BlockId; 2]>,
    /// How many of the values or types each group has, for a `VariadicOfVariadic`.
    pub groups: SmallVec<[usize; 2]>,
    pub entries: Vec<NamedAttr>,
    pub code: &'a str,
}

/// One argument of a directive while printing. The ids are of the op's own [`Ir`](mlir_core::Ir).
pub type Shown<'a> = &'a [Arg<'a>];

/// A plain function, which a `const` can hold, or a closure.
enum Callback<Plain, Closure: ?Sized> {
    Plain(Plain),
    Closure(Arc<Closure>),
}

impl<Plain: Copy, Closure: ?Sized> Clone for Callback<Plain, Closure> {
    fn clone(&self) -> Self {
        match self {
            Self::Plain(function) => Self::Plain(*function),
            Self::Closure(closure) => Self::Closure(closure.clone()),
        }
    }
}

type ParseFn = fn(&mut Parser, &mut [Arg]) -> Parsed;
type ParseClosure = dyn Fn(&mut Parser, &mut [Arg]) -> Parsed + Send + Sync;
type PrintFn = fn(&mut Printer, Op, Shown);
type PrintClosure = dyn Fn(&mut Printer, Op, Shown) + Send + Sync;

/// The lists of kinds of arguments that a directive takes. With no list at all, it takes any.
#[derive(Clone)]
enum Signatures {
    Static(&'static [&'static [ArgKind]]),
    Owned(Vec<Vec<ArgKind>>),
}

impl Signatures {
    fn allow(&self, kinds: &[ArgKind]) -> bool {
        match self {
            Self::Static(signatures) => signatures.is_empty() || signatures.contains(&kinds),
            Self::Owned(signatures) => signatures.is_empty() || signatures.iter().any(|signature| signature == kinds),
        }
    }
}

/// A directive in the format of an op.
#[derive(Clone)]
pub struct Directive {
    name: CowStr,
    signatures: Signatures,
    parse: Callback<ParseFn, ParseClosure>,
    print: Callback<PrintFn, PrintClosure>,
    condition: Option<fn(Op, Shown) -> bool>,
}

impl Directive {
    /// It attaches only where its arguments fit one of the `signatures`, or anywhere if there are none. At the start
    /// of an optional group, `parse` says that the group is absent by passing no token.
    pub const fn new(
        name: &'static str,
        signatures: &'static [&'static [ArgKind]],
        parse: ParseFn,
        print: PrintFn,
    ) -> Self {
        Self {
            name: CowStr::Borrowed(name),
            signatures: Signatures::Static(signatures),
            parse: Callback::Plain(parse),
            print: Callback::Plain(print),
            condition: None,
        }
    }

    /// Like [`Self::new`], for a directive that is made at run time.
    pub fn from_closures(
        name: impl Into<CowStr>,
        signatures: Vec<Vec<ArgKind>>,
        parse: impl Fn(&mut Parser, &mut [Arg]) -> Parsed + Send + Sync + 'static,
        print: impl Fn(&mut Printer, Op, Shown) + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            signatures: Signatures::Owned(signatures),
            parse: Callback::Closure(Arc::new(parse)),
            print: Callback::Closure(Arc::new(print)),
            condition: None,
        }
    }

    /// For a syntax that cannot say all that its arguments can. Where they fail the condition, the op is printed in
    /// generic form.
    pub const fn only_if(mut self, condition: fn(Op, Shown) -> bool) -> Self {
        self.condition = Some(condition);
        self
    }

    pub(super) fn has_condition(&self) -> bool {
        self.condition.is_some()
    }

    pub(super) fn can_hold(&self, op: Op, args: Shown) -> bool {
        self.condition.is_none_or(|condition| condition(op, args))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn fits(&self, name: &str, kinds: &[ArgKind]) -> bool {
        self.name == name && self.signatures.allow(kinds)
    }

    pub fn parse(&self, parser: &mut Parser, args: &mut [Arg]) -> Parsed {
        match &self.parse {
            Callback::Plain(parse) => parse(parser, args),
            Callback::Closure(parse) => parse(parser, args),
        }
    }

    pub fn print(&self, printer: &mut Printer, op: Op, args: Shown) {
        match &self.print {
            Callback::Plain(print) => print(printer, op, args),
            Callback::Closure(print) => print(printer, op, args),
        }
    }
}

type Find = Arc<dyn Fn(&str, &[ArgKind]) -> Option<Directive> + Send + Sync>;

/// The directives that a format may name.
#[derive(Clone, Default)]
pub struct Directives(Option<Find>);

impl Directives {
    pub fn new(find: impl Fn(&str, &[ArgKind]) -> Option<Directive> + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(find)))
    }

    pub fn find(&self, name: &str, kinds: &[ArgKind]) -> Option<Directive> {
        self.0.as_ref()?(name, kinds)
    }
}

impl From<&'static [Directive]> for Directives {
    fn from(all: &'static [Directive]) -> Self {
        Self::new(|name, kinds| all.iter().find(|directive| directive.fits(name, kinds)).cloned())
    }
}

impl<const N: usize> From<[Directive; N]> for Directives {
    fn from(all: [Directive; N]) -> Self {
        Self::new(move |name, kinds| all.iter().find(|directive| directive.fits(name, kinds)).cloned())
    }
}

impl Arg<'_> {
    /// The values of a `VariadicOfVariadic`, group by group.
    pub fn value_groups(&self) -> impl Iterator<Item = &[ValueId]> {
        let mut rest = &self.values[..];
        self.groups.iter().map(move |&size| rest.split_off(..size).unwrap_or_default())
    }
}

type ParseParamsFn = fn(&mut Parser, &mut [Option<Attr>]) -> Parsed;
type ParseParamsClosure = dyn Fn(&mut Parser, &mut [Option<Attr>]) -> Parsed + Send + Sync;
type WriteParamsFn = fn(&mut Writer, &[Option<Attr>]);
type WriteParamsClosure = dyn Fn(&mut Writer, &[Option<Attr>]) + Send + Sync;

/// A directive in the format of a type or attribute.
#[derive(Clone)]
pub struct ParamDirective {
    name: CowStr,
    arity: usize,
    parse: Callback<ParseParamsFn, ParseParamsClosure>,
    write: Callback<WriteParamsFn, WriteParamsClosure>,
}

impl ParamDirective {
    /// Both functions get one entry for each of the `arity` arguments.
    pub const fn new(name: &'static str, arity: usize, parse: ParseParamsFn, write: WriteParamsFn) -> Self {
        Self { name: CowStr::Borrowed(name), arity, parse: Callback::Plain(parse), write: Callback::Plain(write) }
    }

    /// Like [`Self::new`], for a directive that is made at run time.
    pub fn from_closures(
        name: impl Into<CowStr>,
        arity: usize,
        parse: impl Fn(&mut Parser, &mut [Option<Attr>]) -> Parsed + Send + Sync + 'static,
        write: impl Fn(&mut Writer, &[Option<Attr>]) + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            arity,
            parse: Callback::Closure(Arc::new(parse)),
            write: Callback::Closure(Arc::new(write)),
        }
    }

    pub fn fits(&self, name: &str, arity: usize) -> bool {
        self.name == name && self.arity == arity
    }

    pub fn parse(&self, parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
        match &self.parse {
            Callback::Plain(parse) => parse(parser, params),
            Callback::Closure(parse) => parse(parser, params),
        }
    }

    pub fn write(&self, writer: &mut Writer, params: &[Option<Attr>]) {
        match &self.write {
            Callback::Plain(write) => write(writer, params),
            Callback::Closure(write) => write(writer, params),
        }
    }
}

pub type ParamDirectives = [ParamDirective];
