//! What the parser makes of a few hundred ops. A segment never changes, and its spans are relative to its start, so the
//! next parse can take it over wherever an edit has moved it.

use std::sync::Arc;

use mlir_core::def::{OpDef, ParamDef};
use mlir_core::{Attr, BlockId, Ir, Name, OpId, RegionId, Resource, ValueId, compact};

use crate::link::{OpenUse, Step};

use crate::{Dependence, Diagnostic, NameId, Span};

/// The tag of the placeholder for the block that a segment begins in.
pub(crate) const CONTINUED: u32 = u32::MAX - 1;

#[derive(Default)]
pub struct SegmentData {
    /// Each operand and successor is a placeholder, tagged with the index of its event.
    pub ir: Ir,
    /// The piece of a region that it holds; for a section, the body of the implicit module.
    pub(crate) root: Option<RegionId>,
    pub(crate) context: Option<Context>,
    /// To the end of its last token.
    pub len: u32,
    /// To the end of what the parser looked at.
    pub(crate) reach: u32,
    /// It begins at its first token, and not at the start of a line.
    pub(crate) is_mid_line: bool,
    /// Where the next piece of its region begins.
    pub(crate) next_place: Place,
    /// Its region ends with it.
    pub(crate) is_last: bool,
    /// How many more `{` than `}` it holds.
    pub(crate) braces: i32,
    /// What it adds to the count that has a limit.
    pub(crate) unwritten_results: u64,
    /// Set if indentation would have decided something, had the braces been unbalanced.
    pub(crate) parsed_as: Option<Balance>,
    /// In the order that names come into and go out of scope.
    pub events: Vec<Event>,
    /// All of them but the uses that are linked within the segment.
    pub(crate) steps: Vec<Step>,
    pub(crate) open_uses: Vec<OpenUse>,
    /// By op id.
    pub op_spans: Vec<OpSpans>,
    /// The regions that are written, by id, each from its opening brace to its closing one.
    pub region_spans: Vec<(RegionId, Span)>,
    /// In the order of the text.
    pub marks: Vec<Mark>,
    pub(crate) children: Vec<Child>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// What each alias from before the segment stood for.
    pub(crate) alias_reads: Vec<(NameId, Option<Attr>)>,
    pub aliases: Vec<AliasDef>,
    pub(crate) locations: Vec<LocationAlias>,
    pub(crate) unregistered: Vec<Unregistered>,
    pub(crate) resources: Vec<Resource>,
    pub(crate) dependences: Vec<Dependence>,
}

impl SegmentData {
    pub(crate) fn shrink_to_fit(&mut self) {
        self.ir.shrink_to_fit();
        compact(&mut self.events);
        compact(&mut self.steps);
        compact(&mut self.open_uses);
        compact(&mut self.op_spans);
        compact(&mut self.region_spans);
        compact(&mut self.marks);
        compact(&mut self.aliases);
        compact(&mut self.locations);
    }
}

/// Where a segment begins.
#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub(crate) start: u32,
    /// That is its first token, and not the start of a line.
    pub(crate) is_mid_line: bool,
}

/// Whether a section has too few closing braces, or too many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Balance {
    #[default]
    Even,
    Unclosed,
    Unopened,
}

impl Balance {
    pub(crate) fn of(braces: i32) -> Self {
        match braces {
            ..0 => Self::Unopened,
            0 => Self::Even,
            1.. => Self::Unclosed,
        }
    }
}

/// All that the parse of a region's ops depends on, other than aliases.
#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) owner: Arc<OpDef>,
    pub(crate) syntax: RegionSyntax,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct RegionSyntax {
    /// Zero at the top of a section.
    pub(crate) depth: u32,
    pub(crate) default_dialect: Option<Name>,
    /// We cannot know the default dialect, nor even that these are all ops.
    pub(crate) lenient: bool,
    pub(crate) implicit_terminator: Option<Name>,
    /// The indentation of the owner's line.
    pub(crate) indent: u32,
    pub(crate) layout: Layout,
}

/// Where a region's first op stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// On a later line, and no further right than the owner.
    #[default]
    Flush,
    Indented,
    /// On the line of the opening brace, or after something that is no op.
    Unclear,
}

impl PartialEq for Context {
    fn eq(&self, other: &Self) -> bool {
        self.owner.name == other.owner.name
            && self.owner.standing == other.owner.standing
            && self.syntax == other.syntax
    }
}

pub(crate) struct Child {
    pub(crate) offset: u32,
    pub(crate) segment: Arc<SegmentData>,
}

#[derive(Clone, Copy, Debug)]
pub struct Event {
    pub span: Span,
    pub name: NameId,
    pub kind: EventKind,
    /// For a use: the event that defines it if that is settled within the segment, and otherwise, with the highest bit set,
    /// its number among the segment's open uses.
    pub(crate) link: u32,
}

impl Event {
    pub fn shifted(self, by: u32) -> Self {
        Self { span: self.span.shifted(by), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum EventKind {
    /// `%name#number`. A soft use is in text that we cannot read, where it may declare an argument instead.
    Use {
        value: ValueId,
        number: u16,
        user: OpId,
        soft: bool,
    },
    /// `%name:count`
    Define {
        first: ValueId,
        count: u32,
    },
    Label(BlockId),
    Branch(BlockId),
    /// At the opening brace.
    Enter {
        region: RegionId,
        isolated: bool,
        shadows: bool,
    },
    /// At the closing brace.
    Exit,
    /// More of the current region is in this child.
    Child(u32),
}

/// All are empty for an op that the text only implies.
#[derive(Clone, Copy, Debug, Default)]
pub struct OpSpans {
    /// From its results to its location.
    pub whole: Span,
    pub name: Span,
    /// Where it ends without its location.
    pub body_end: u32,
}

/// A name that the parser resolves itself.
#[derive(Clone)]
pub struct Mark {
    pub span: Span,
    pub kind: MarkKind,
}

#[derive(Clone)]
pub enum MarkKind {
    /// A use of a `#` or `!` alias.
    Alias(NameId),
    /// The name that an op gives its symbol, as a string.
    SymbolName(Attr),
    /// The last name of this symbol reference.
    Symbol(Attr),
    /// The name of a dialect's type or attribute.
    Param(Arc<ParamDef>),
}

#[derive(Clone)]
pub struct AliasDef {
    pub name: NameId,
    pub name_span: Span,
    pub whole: Span,
    /// A type is held as an attribute.
    pub value: Attr,
    pub is_location: bool,
    pub(crate) is_first: bool,
}

/// `loc(#name)`, whose alias may be defined further down.
#[derive(Clone, Copy)]
pub(crate) struct LocationAlias {
    pub(crate) name: NameId,
    pub(crate) span: Span,
    pub(crate) of: Located,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Located {
    Op(OpId),
    Argument(ValueId),
}

/// The first use of a dialect that has no definition.
#[derive(Clone, Copy)]
pub(crate) struct Unregistered {
    pub(crate) dialect: Name,
    pub(crate) span: Span,
    /// The op, if it is in custom form.
    pub(crate) custom_op: Option<Name>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hot_structs_stay_small() {
        assert_eq!((size_of::<Event>(), size_of::<Step>()), (28, 8));
    }
}
