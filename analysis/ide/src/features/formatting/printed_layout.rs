//! Where MLIR's printer lays an op out otherwise than a person would, which the formatter then lets stand.
//!
//! Many printers write a stray space, as in `scf.for … step %c  : i32`, and `vector.mask` keeps its region on one line.
//! Ours has the same bytes as MLIR's, so we ask it. Of an op whose syntax we cannot read, any such layout may be its own.

use mlir_core::def::Standing;
use mlir_core::{BlockId, Op, Region, Template, ValueId};
use mlir_syntax::{Kind, PrintOptions, PrintedNames, Printer, RegionStyle, Token, whole_tokens};

use crate::Document;

pub(super) enum PrintedLayout {
    /// Its syntax is not known, so any layout may be its printer's.
    Unknown,
    /// Only the formatter's own rules apply.
    Plain,
    /// The op as it is printed, without what its regions hold.
    Text(String),
}

impl PrintedLayout {
    pub(super) fn of(document: &Document, op: Op) -> Self {
        if op.def().standing == Standing::Opaque {
            return Self::Unknown;
        }
        // Printers trust the op that they are given.
        if document.is_generic(op) || document.require_valid(op).is_err() {
            return Self::Plain;
        }
        let template = Template::of_ops([op]);
        template.region().ops().next().map_or(Self::Plain, |copy| Self::Text(print_alone(copy)))
    }

    /// Whether one space too many stands before this token, or with `None`, at the end of a line.
    pub(super) fn has_stray_space_before(&self, wanted: Option<Token>) -> bool {
        let text = match self {
            Self::Unknown => return true,
            Self::Plain => return false,
            Self::Text(text) => text,
        };
        // A location is printed after all else, and so after the space that would have ended the line.
        let Some(wanted) = wanted.filter(|token| token.text != "loc") else {
            return text.lines().any(|line| line.ends_with(' '));
        };
        // Names and numbers may be spelled otherwise.
        let is_alike = |token: Token| {
            token.kind == wanted.kind
                && (token.text == wanted.text || !matches!(token.kind, Kind::Word | Kind::Punctuation))
        };
        let has_stray_space = |token: Token| token.indent().is_none() && text[..token.start as usize].ends_with("  ");
        whole_tokens(text).any(|token| has_stray_space(token) && is_alike(token))
    }

    pub(super) fn has_regions_on_one_line(&self) -> bool {
        match self {
            Self::Unknown => true,
            Self::Plain => false,
            Self::Text(text) => !text.contains('\n'),
        }
    }
}

fn print_alone(op: Op) -> String {
    let ir = op.segment.ir;
    let mut names = PrintedNames::empty(ir);
    for value in 0..ir.value_count() as u32 {
        names.set_value(ValueId::from_u32(value), "%value", None);
    }
    for block in 0..ir.block_count() as u32 {
        names.set_block(BlockId::from_u32(block), "^block");
    }
    let leave_out = |_: Region, _: &RegionStyle| Some("{\n}".to_owned());
    let mut printer = Printer::new(&names, PrintOptions { local_scope: true, ..PrintOptions::default() });
    printer.region_text = Some(&leave_out);
    printer.op_body(op);
    printer.writer.out
}
