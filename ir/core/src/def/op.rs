use std::any::Any;
use std::ops::Range;
use std::sync::Arc;

use super::{AttrConstraint, CowStr, Docs, Effects, Extensions, Traits, Truth, TypeConstraint, dialect_of};
use crate::verify::Verifier;
use crate::{Attr, Name, Op, Type, Types};

pub const OPERAND_SEGMENTS: Name = "operandSegmentSizes";
pub const RESULT_SEGMENTS: Name = "resultSegmentSizes";
/// Holds the `<{…}>` of an op that has no definition. No attribute in a file can be named so.
pub const PROPERTIES: Name = "\0properties";
/// Holds an opaque op's [`opaque_pieces`](Op::opaque_pieces).
pub const OPAQUE_TEXT: Name = "\0text";

/// A rule of one op's own. It reports through [`ensure!`](crate::ensure), and `?` gives up without an error.
pub type Check = Arc<dyn Fn(Op<'_>, &mut Verifier<'_>) -> Option<()> + Send + Sync>;

/// How much of an op we understand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Standing {
    #[default]
    Defined,
    /// In generic form, with no definition: we know its parts but not what they mean.
    Unregistered,
    /// In a syntax that we cannot read. It keeps its text, and may do anything.
    Opaque,
    /// Its text has an error, which is reported already.
    Broken,
}

#[derive(Clone, Default)]
pub struct OpDef {
    /// With its dialect: `arith.addi`.
    pub name: Name,
    pub standing: Standing,
    /// For an opaque or broken op, the definition that its name has.
    pub known: Option<Arc<OpDef>>,
    pub docs: Docs,
    pub operands: Vec<ValueDef>,
    pub results: Vec<ValueDef>,
    /// Inherent attributes and properties alike.
    pub attrs: Vec<AttrDef>,
    pub regions: Vec<RegionDef>,
    pub successors: Vec<SuccessorDef>,
    pub traits: Traits,
    /// The names of its other traits and interfaces.
    pub tags: Vec<Name>,
    /// The ops that it may be directly inside; any, if empty.
    pub parents: Vec<Name>,
    /// The op that ends each of its regions, which its custom syntax may leave out.
    pub implicit_terminator: Option<Name>,
    /// The dialect whose prefix the ops directly inside it may leave out.
    pub default_dialect: Option<Name>,
    pub relations: Vec<Relation>,
    pub effects: Effects,
    /// Run in order, once everything that is declared holds.
    pub checks: Vec<Check>,
    /// Looks at the symbols that it names. It alone is run again when an edit elsewhere may have changed them.
    pub symbol_check: Option<Check>,
    pub extensions: Extensions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
    /// Groups of values, whose sizes are in the attribute of this name.
    Nested(Name),
}

/// An operand or result, or a group of them.
#[derive(Clone)]
pub struct ValueDef {
    pub name: Name,
    pub constraint: TypeConstraint,
    pub arity: Arity,
}

#[derive(Clone)]
pub struct AttrDef {
    pub name: Name,
    pub constraint: AttrConstraint,
    /// It may be left out. With a default, the generic form then shows that default only if this is unset.
    pub optional: bool,
    /// What it reads as when it is left out.
    pub default: Option<Attr>,
}

#[derive(Clone, Debug)]
pub struct RegionDef {
    pub name: Name,
    pub variadic: bool,
    pub blocks: BlockCount,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockCount {
    Any,
    Exactly(usize),
    AtLeast(usize),
    AtMost(usize),
}

#[derive(Clone, Debug)]
pub struct SuccessorDef {
    pub name: Name,
    pub variadic: bool,
}

/// Something of an op's that has a type, by its index in the definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Operand(usize),
    Result(usize),
    Attr(usize),
}

/// A rule between several slots. Formats and builders infer types from it, and the verifier checks it.
#[derive(Clone)]
pub struct Relation {
    /// As upstream's errors word it, after "failed to verify that".
    pub summary: CowStr,
    pub rule: Rule,
}

pub type Derive = Arc<dyn Fn(Type) -> Option<Types> + Send + Sync>;

#[derive(Clone)]
pub enum Rule {
    SameType(Vec<Slot>),
    /// The types of `to` follow from the type of `from`. One type stands for all of a group.
    Derived {
        from: Slot,
        to: Slot,
        derive: Derive,
    },
    Predicate(Arc<dyn Fn(Op<'_>) -> Truth + Send + Sync>),
}

impl OpDef {
    pub fn new(name: Name, summary: impl Into<CowStr>) -> Self {
        Self { name, docs: Docs::new(summary), ..Self::default() }
    }

    /// Stands in for the definition of an op that we do not fully understand.
    pub fn stand_in(name: Name, standing: Standing, known: Option<Arc<OpDef>>) -> Self {
        Self { name, standing, known, ..Self::default() }
    }

    pub fn dialect(&self) -> Name {
        dialect_of(self.name)
    }

    /// The definition behind a stand-in, or else itself.
    pub fn declared(&self) -> &OpDef {
        self.known.as_deref().unwrap_or(self)
    }

    #[inline]
    pub fn has(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    /// Whether it has the trait, or has no definition to say that it does not.
    #[inline]
    pub fn might_have(&self, traits: Traits) -> bool {
        let declared = self.declared();
        let may_be_unread = declared.has(Traits::UNREAD_TRAITS) && Traits::UNREAD_MAY_BE.contains(traits);
        declared.has(traits) || may_be_unread || declared.standing != Standing::Defined
    }

    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.extensions.get()
    }

    pub fn attr_def(&self, name: &str) -> Option<&AttrDef> {
        self.attrs.iter().find(|attr| attr.name == name)
    }

    /// Whether an attribute of this name belongs in `<{…}>`.
    pub fn is_inherent(&self, name: &str) -> bool {
        self.attr_def(name).is_some()
            || (name == OPERAND_SEGMENTS && self.has(Traits::OPERAND_SEGMENTS))
            || (name == RESULT_SEGMENTS && self.has(Traits::RESULT_SEGMENTS))
    }

    pub fn slot(&self, name: &str) -> Option<Slot> {
        let among = |values: &[ValueDef]| values.iter().position(|value| value.name == name);
        (among(&self.operands).map(Slot::Operand))
            .or_else(|| among(&self.results).map(Slot::Result))
            .or_else(|| self.attrs.iter().position(|attr| attr.name == name).map(Slot::Attr))
    }
}

/// Where group `index` lies among `count` values. Without `sizes`, the groups of variable size share equally.
pub(crate) fn group_range(defs: &[ValueDef], index: usize, count: usize, sizes: Option<&Attr>) -> Range<usize> {
    let (start, size) = if let Some(sizes) = sizes.and_then(Attr::as_i32s) {
        let mut sizes = sizes.map(|size| size.max(0) as usize);
        (sizes.by_ref().take(index).sum(), sizes.next().unwrap_or(0))
    } else {
        let variable = defs.iter().filter(|def| def.arity != Arity::One).count();
        let share = count.saturating_sub(defs.len() - variable).checked_div(variable).unwrap_or(0);
        let size = |def: &ValueDef| if def.arity == Arity::One { 1 } else { share };
        (defs[..index].iter().map(size).sum::<usize>(), size(&defs[index]))
    };
    start.min(count)..(start + size).min(count)
}

impl std::fmt::Debug for OpDef {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
