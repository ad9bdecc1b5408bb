//! Text that only some versions of MLIR read.
//!
//! The parser takes whatever any version does, and notes each [`Dependence`]. Those then tell which version a file is
//! for, give its errors where a version is set, and say what `migrate` must respell.

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, OpDef};
use mlir_core::{Attr, Code, Name, Op, Version, Versions};

use crate::{Diagnostic, Parse, Span, Syntax, SyntaxForm};

/// A piece of text, and the versions that read it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dependence {
    pub span: Span,
    pub versions: Versions,
    pub feature: Feature,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feature {
    /// An op that has come or gone.
    Op(Name),
    /// A builtin type that has come.
    Type(Name),
    /// A part of this op's custom form.
    Syntax(Name),
    /// This inherent attribute stands in the dictionary.
    InDictionary(Name),
    /// Booleans in hexadecimal took a bit each until LLVM 22, and take a byte since.
    HexBooleans,
    /// Likewise, but they fit both ways, and mean something else in each.
    AmbiguousBooleans,
}

pub(crate) fn strictness_error(attribute: Name) -> String {
    format!(
        "inherent attribute '{attribute}' cannot be parsed from attr-dict when strict properties in assembly format is enabled"
    )
}

impl Dependence {
    /// Why a version does not read it as it is meant.
    pub fn problem(&self, version: Version) -> String {
        let problem = match self.feature {
            Feature::Op(name) => format!("LLVM {version} has no op '{name}'"),
            Feature::Type(name) => format!("LLVM {version} has no type '{name}'"),
            Feature::Syntax(op) => format!("LLVM {version} spells '{op}' otherwise"),
            Feature::InDictionary(attribute) => strictness_error(attribute),
            Feature::HexBooleans => format!("LLVM {version} lays out booleans in hexadecimal otherwise"),
            Feature::AmbiguousBooleans => return "these booleans mean one thing in LLVM 22, and another since".into(),
        };
        format!("{problem}; this is valid in {}", self.versions)
    }
}

impl Parse {
    /// In no particular order, with their spans in the file.
    pub fn dependences(&self) -> impl Iterator<Item = Dependence> {
        self.segments.iter().flat_map(|placed| {
            placed.data.dependences.iter().map(|own| Dependence { span: own.span.shifted(placed.start), ..*own })
        })
    }

    /// The versions that read all of it.
    pub fn versions(&self) -> Versions {
        self.dependences().fold(Versions::ALL, |all, dependence| all & dependence.versions)
    }

    pub(crate) fn version_errors(&self, version: Version) -> impl Iterator<Item = Diagnostic> {
        let unread = self.dependences().filter(move |dependence| !dependence.versions.contains(version));
        unread.map(move |unread| Diagnostic::new(Code::WrongVersion, unread.span, unread.problem(version)))
    }
}

/// Whether the op's custom form, as LLVM 22 has it, may leave this attribute to its dictionary.
pub fn is_in_dictionary(def: &OpDef, attribute: Name) -> bool {
    match def.get() {
        Some(Syntax { form: SyntaxForm::Format(format), .. }) => {
            format.compile(def).is_ok_and(|format| !format.spells(attribute, Version::BUILT_IN))
        }
        _ => true,
    }
}

/// The extension of an op that not every version has.
pub struct Availability(pub Versions);

/// From this version on, the op's format refuses an inherent attribute in its dictionary.
pub struct StrictProperties(pub Version);

/// The attributes that an op has gained since the version that it is declared in.
#[derive(Clone, Default)]
pub struct NewerAttributes(pub Vec<Name>);

/// Says that an op's hand-written syntax changed in this version, for the ops that the function picks.
pub struct Respelled(pub Version, pub fn(Op) -> bool);

/// From this version on, the op's parser adds this attribute by itself, and its printer leaves it out.
pub struct ImpliedAttribute(pub Version, pub Name);

/// From this version on, the printer calls the op's results so.
pub struct ResultNamesSince(pub Version, pub &'static [Name]);

/// Declares how an op differs between versions, among the other builder methods of [`OpDef`].
pub trait DeclareVersions {
    fn added_in(&mut self, version: Version) -> &mut Self;

    fn removed_in(&mut self, version: Version) -> &mut Self;

    /// An optional attribute that the op has gained.
    fn newer_attr(&mut self, name: Name, constraint: impl Into<AttrConstraint>) -> &mut Self;

    /// Gives the attribute that was declared last a default, which is not printed.
    fn defaulting_to(&mut self, default: Attr) -> &mut Self;

    /// From this version on, its format has these elements before the dictionary. Until then, the attributes that they
    /// spell are in the dictionary.
    fn spells_since(&mut self, version: Version, elements: &str) -> &mut Self {
        self.spells_before("attr-dict", version, elements)
    }

    /// Likewise, before another part of the format.
    ///
    /// # Panics
    /// If the op has no format with that part.
    fn spells_before(&mut self, part: &str, version: Version, elements: &str) -> &mut Self;
}

impl DeclareVersions for OpDef {
    fn added_in(&mut self, version: Version) -> &mut Self {
        self.with(Availability(Versions::since(version)))
    }

    fn removed_in(&mut self, version: Version) -> &mut Self {
        self.with(Availability(Versions::before(version)))
    }

    fn newer_attr(&mut self, name: Name, constraint: impl Into<AttrConstraint>) -> &mut Self {
        let mut newer = self.get::<NewerAttributes>().cloned().unwrap_or_default();
        newer.0.push(name);
        self.optional_attr(name, constraint).with(newer)
    }

    fn defaulting_to(&mut self, default: Attr) -> &mut Self {
        self.attrs.last_mut().expect("an attribute is declared").default = Some(default);
        self
    }

    fn spells_before(&mut self, part: &str, version: Version, elements: &str) -> &mut Self {
        let Some(Syntax { form: SyntaxForm::Format(format), .. }) = self.get() else {
            panic!("{} has no format", self.name);
        };
        let (before, after) = format.source.split_once(part).unwrap_or_else(|| panic!("{} has no {part}", self.name));
        let format = format.with_source(format!("{before}since<{version}>({elements}) {part}{after}"));
        self.with(Syntax { form: SyntaxForm::Format(Arc::new(format)), tentative: false })
    }
}
