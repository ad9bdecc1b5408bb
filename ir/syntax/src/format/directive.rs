//! `custom<Name>(…)`: the Rust that stands in for a directive's C++.

use std::sync::Arc;

use mlir_core::def::Form;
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

#[derive(Clone, Copy)]
pub struct Directive {
    pub name: Name,
    /// It attaches only where the arguments are of one of these lists of kinds, or if there are none, anywhere.
    pub signatures: &'static [&'static [ArgKind]],
    /// At the start of an optional group, it says that the group is absent by passing no token.
    pub parse: fn(&mut Parser, &mut [Arg]) -> Parsed,
    pub print: fn(&mut Printer, Op, Shown),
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

impl Directive {
    pub fn fits(&self, name: &str, kinds: &[ArgKind]) -> bool {
        self.name == name && (self.signatures.is_empty() || self.signatures.contains(&kinds))
    }
}

impl From<&'static [Directive]> for Directives {
    fn from(all: &'static [Directive]) -> Self {
        Self::new(|name, kinds| all.iter().find(|directive| directive.fits(name, kinds)).copied())
    }
}

impl<const N: usize> From<[Directive; N]> for Directives {
    fn from(all: [Directive; N]) -> Self {
        Self::new(move |name, kinds| all.iter().find(|directive| directive.fits(name, kinds)).copied())
    }
}

impl Arg<'_> {
    /// The values of a `VariadicOfVariadic`, group by group.
    pub fn value_groups(&self) -> impl Iterator<Item = &[ValueId]> {
        let mut rest = &self.values[..];
        self.groups.iter().map(move |&size| rest.split_off(..size).unwrap_or_default())
    }
}

/// A directive in the format of a type or attribute. Both functions have one entry for each argument.
#[derive(Clone, Copy)]
pub struct ParamDirective {
    pub name: Name,
    pub arity: usize,
    pub parse: fn(&mut Parser, &mut [Option<Attr>]) -> Parsed,
    pub write: fn(&mut Writer, &[Option<Attr>]),
}

pub type ParamDirectives = [ParamDirective];
