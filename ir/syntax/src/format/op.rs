//! An op's compiled format.

use mlir_core::def::{OpDef, Slot};
use mlir_core::{Name, Version};

use super::infer::Inference;
use super::{Arg, ArgKind, Directive};

pub struct OpFormat {
    pub(super) elements: Vec<Element>,
    /// How the types that it leaves out are found, in order.
    pub(super) inferences: Vec<Inference>,
    /// The attributes that it spells, which the dictionary then leaves out.
    pub(super) spelled: Vec<Name>,
    /// Those that it spells only from some version on.
    pub(super) spelled_since: Vec<(Name, Version)>,
    /// From which version on it has a `prop-dict`.
    pub(super) prop_dict_since: Option<Version>,
    /// From which version on its `attr-dict` takes no inherent attribute.
    pub(super) strict_since: Option<Version>,
    /// Otherwise each op is tried before it is printed.
    pub(super) holds_any_op: bool,
}

pub(super) struct Element {
    pub(super) space_before: bool,
    pub(super) kind: ElementKind,
}

/// Which operands, results, regions or successors: one group of the definition's, or all.
pub(super) type Group = Option<usize>;

pub(super) enum ElementKind {
    Literal(Box<str>),
    /// Only the space, if that.
    Nothing,
    Newline,
    Operands(Group),
    Regions(Group),
    Successors(Group),
    Attr {
        index: usize,
        style: AttrStyle,
    },
    /// A unit attribute or property that is present whenever its group is.
    Flag(usize),
    Types {
        of: Typed,
        qualified: bool,
    },
    FunctionalType(Typed, Typed),
    AttrDict {
        keyword: bool,
    },
    PropDict,
    Code(Box<str>),
    Custom(Directive, Vec<CustomArg>),
    Optional(Box<Optional>),
    OiList(OiList),
    /// What only this version and later ones have. It can always be left out.
    Since(Version, Vec<Element>),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum AttrStyle {
    /// As its constraint implies.
    Short,
    /// `qualified(…)`
    Qualified,
    /// `enum(…)`: the case alone, whatever brackets the attribute has.
    BareEnum,
}

pub(super) struct OiList {
    /// Each begins with its keyword.
    pub(super) clauses: Vec<Vec<Element>>,
    pub(super) separator: Option<Box<str>>,
}

impl OpFormat {
    pub(crate) fn spells(&self, attribute: Name, version: Version) -> bool {
        self.spelled.contains(&attribute)
            || self.spelled_since.iter().any(|&(name, since)| name == attribute && since <= version)
    }

    pub(super) fn has_prop_dict(&self, version: Version) -> bool {
        self.prop_dict_since.is_some_and(|since| since <= version)
    }
}

pub(super) struct CustomArg {
    pub(super) kind: ElementKind,
    /// It is a `ref(…)`, which the directive only reads.
    pub(super) is_ref: bool,
}

pub(super) struct Optional {
    pub(super) then: Vec<Element>,
    pub(super) otherwise: Vec<Element>,
    /// Its index, in `otherwise` if `inverted`.
    pub(super) anchor: usize,
    pub(super) inverted: bool,
}

/// What a `type(…)` is of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Typed {
    Slot(Slot),
    Operands,
    Results,
}

impl Typed {
    #[inline]
    pub(super) fn slot(self) -> Option<Slot> {
        match self {
            Self::Slot(slot) => Some(slot),
            Self::Operands | Self::Results => None,
        }
    }
}

impl ElementKind {
    pub(super) fn arg_kind(&self) -> Option<ArgKind> {
        Some(match self {
            Self::Operands(_) => ArgKind::Values,
            Self::Types { .. } => ArgKind::Types,
            Self::Attr { .. } => ArgKind::Attr,
            Self::Regions(_) => ArgKind::Regions,
            Self::Successors(_) => ArgKind::Successors,
            Self::AttrDict { .. } | Self::PropDict => ArgKind::Dictionary,
            Self::Code(_) => ArgKind::Code,
            _ => return None,
        })
    }

    /// A directive's argument, with only what the definition and the format say of it.
    pub(super) fn blank_arg<'a>(&'a self, def: &'a OpDef) -> Arg<'a> {
        let mut arg = Arg::default();
        match self {
            Self::Code(code) => arg.code = code,
            Self::Operands(Some(index)) => arg.name = def.operands[*index].name,
            Self::Attr { index, .. } => {
                let attr = &def.attrs[*index];
                arg.name = attr.name;
                arg.form = Some(&attr.constraint.form);
            }
            _ => {}
        }
        arg
    }

    pub(super) fn is_layout(&self) -> bool {
        matches!(self, Self::Nothing | Self::Newline)
    }
}
