//! What IRDL can say of a dialect. IRDL files and Python classes are both read into this.

use mlir_core::def::{Arity, Docs, Traits};
use mlir_core::{Attr, Name};

#[derive(Clone, Debug, Default)]
pub struct DialectSpec {
    pub name: Name,
    pub docs: Docs,
    pub items: Vec<ItemSpec>,
    /// It has definitions that could not be read.
    pub is_incomplete: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ItemKind {
    #[default]
    Operation,
    Type,
    Attribute,
}

/// An op, or a type or attribute, which has only `parameters`.
#[derive(Clone, Debug, Default)]
pub struct ItemSpec {
    pub kind: ItemKind,
    /// Without its dialect.
    pub name: Name,
    pub docs: Docs,
    /// Each refers only to earlier ones. Within one use of the item, a variable matches one value only.
    pub variables: Vec<Constraint>,
    pub parameters: Vec<Entry>,
    pub operands: Vec<Entry>,
    pub attributes: Vec<Entry>,
    pub results: Vec<Entry>,
    pub regions: Vec<RegionSpec>,
    /// IRDL has no way to say these, but Python has.
    pub traits: Traits,
}

/// A position in an item's `variables`.
pub type Variable = usize;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constraint {
    Any,
    /// A type is held as a type attribute.
    Is(Attr),
    Base(Base),
    Parametric(Base, Vec<Variable>),
    AnyOf(Vec<Variable>),
    AllOf(Vec<Variable>),
    /// C++, or Python that must run.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Base {
    pub is_type: bool,
    /// With its dialect: `builtin.integer`.
    pub name: Name,
    /// It is written as a symbol and not as a string.
    pub is_symbol: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub name: Name,
    pub variable: Variable,
    pub arity: Arity,
}

#[derive(Clone, Debug, Default)]
pub struct RegionSpec {
    pub name: Name,
    /// Those of the entry block, if they are constrained.
    pub arguments: Option<Vec<Variable>>,
    pub blocks: Option<usize>,
}

impl ItemSpec {
    pub fn add(&mut self, constraint: Constraint) -> Variable {
        self.variables.push(constraint);
        self.variables.len() - 1
    }
}

impl Base {
    /// From `!builtin.integer` or `#builtin.string`.
    pub fn parse(text: &str) -> Option<Self> {
        let name = mlir_core::intern(text.strip_prefix(['!', '#'])?);
        Some(Self { is_type: text.starts_with('!'), name, is_symbol: false })
    }

    pub fn sigil(self) -> char {
        if self.is_type { '!' } else { '#' }
    }
}
