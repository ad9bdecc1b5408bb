//! The recursive-descent parser. Its public methods are what syntax hooks are written with.
//!
//! It builds one segment at a time ([`sections`]), and links no names: each use and definition is only recorded as an
//! event. A method that fails returns [`Failed`] and leaves the cause in the parser. The op around it then goes back
//! to a [`Checkpoint`], and is read again as mere text ([`skim`]).

mod affine;
mod aliases;
mod attrs;
mod definitions;
mod dialect_items;
mod drift;
mod elements;
mod locations;
mod numbers;
mod op_names;
mod op_starts;
mod ops;
mod regions;
mod resources;
mod sections;
mod skim;
mod tokens;
mod types;
mod values;
mod versions;

use std::sync::Arc;

use mlir_core::def::{Dialects, OpDef};
use mlir_core::{Attr, Code, Type, Watermark};
use rustc_hash::FxHashMap;
use typed_arena::Arena;

pub use affine::AffineOperands;
pub use attrs::is_attribute_keyword;
pub(crate) use definitions::{Consulted, Question};
pub use regions::Argument;
pub(crate) use sections::Reusable;

pub use types::is_type_keyword;
pub use values::Operands;

use self::aliases::AliasTable;
use self::definitions::Definitions;
use crate::lexer::{Lexer, Token};
use crate::link::{LocalLinker, NameTables};
use crate::names::Names;
use crate::segment::{Balance, Event, EventKind, Mark, MarkKind, RegionSyntax, SegmentData};
use crate::{Diagnostic, NameId, ParseOptions, Span, Text, limits};

/// The parser holds the cause.
#[derive(Debug)]
pub struct Failed(());

pub type Parsed<T = ()> = Result<T, Failed>;

/// Owns what the parser lends out for as long as it runs.
#[derive(Default)]
pub(crate) struct Arenas {
    text: Arena<String>,
    attrs: Arena<Attr>,
    defs: Arena<Arc<OpDef>>,
}

pub struct Parser<'s> {
    lexer: Lexer<'s>,
    token: Token<'s>,
    previous_end: u32,
    /// How many more `{` than `}` were passed.
    braces: i32,
    /// So far, as the limit on them counts.
    unwritten_results: u64,
    balance: Balance,
    /// Why the current op fails. `None` if we merely cannot read it.
    failure: Option<Diagnostic>,
    /// How many types and attributes we are within.
    nesting: u32,
    frame: Frame<'s>,
    segment: SegmentData,
    /// Where the current segment begins. Its spans are relative to this.
    base: u32,
    /// Tells the open segments apart.
    serial: u32,
    /// How many ops were parsed or taken over so far, and how many end a segment.
    ops: u32,
    segment_ops: u32,
    names: &'s mut Names,
    local_linker: &'s mut LocalLinker,
    arenas: &'s Arenas,
    aliases: AliasTable<'s>,
    definitions: Definitions<'s>,
    reusable: &'s [Reusable],
    on_segment: &'s dyn Fn(&Arc<SegmentData>),
    types_by_text: FxHashMap<&'s str, Type>,
    /// Ops with regions that failed, so that one within another is not tried once for each way to get there.
    failed_ops: FxHashMap<(u32, RegionSyntax), Failure>,
}

/// How an op failed.
#[derive(Clone)]
struct Failure {
    error: Option<Diagnostic>,
    /// As in its [`Frame`].
    unclosed: bool,
}

/// The op that is being parsed.
#[derive(Clone, Copy, Default)]
struct Frame<'s> {
    def: Option<&'s Arc<OpDef>>,
    name: Span,
    is_custom: bool,
    /// Its first token, which names its first result if it has any.
    first: &'s str,
    /// How many results the text names.
    results: u32,
    /// The indentation of its first line.
    indent: u32,
    around: RegionSyntax,
    has_regions: bool,
    /// It holds something that we could not read, so its hook's complaints may be unfounded.
    saw_inexact: bool,
    /// An alias in it that names nothing, and is the likely cause of any complaint.
    undefined_alias: Option<Token<'s>>,
    /// One of its regions has no closing brace, which is reported already.
    unclosed: bool,
    /// Booleans in it whose meaning depends on a version that is not known.
    ambiguous_booleans: Option<Span>,
}

/// A place in the text that the parser can go back to.
#[derive(Clone, Copy)]
struct Position<'s> {
    token: Token<'s>,
    previous_end: u32,
    braces: i32,
    unwritten_results: u64,
}

/// A [`Position`], and how much had been built there.
struct Checkpoint<'s> {
    position: Position<'s>,
    ir: Watermark,
    events: usize,
    regions: usize,
    marks: usize,
    children: usize,
    diagnostics: usize,
    locations: usize,
    unregistered: usize,
    dependences: usize,
}

/// How a parse is set up.
pub(crate) struct Setup<'s> {
    pub(crate) text: &'s Text,
    pub(crate) span: Span,
    pub(crate) options: ParseOptions,
    pub(crate) dialects: &'s dyn Dialects,
    pub(crate) reusable: &'s [Reusable],
    /// Told of each segment once it is closed. The parser may yet discard it.
    pub(crate) on_segment: &'s dyn Fn(&Arc<SegmentData>),
}

impl<'s> Setup<'s> {
    pub(crate) fn new(text: &'s Text, dialects: &'s dyn Dialects, options: ParseOptions) -> Self {
        Self { text, span: text.span(), options, dialects, reusable: &[], on_segment: &|_| {} }
    }
}

impl<'s> Parser<'s> {
    pub(crate) fn new(setup: Setup<'s>, tables: &'s mut NameTables, arenas: &'s Arenas) -> Self {
        let mut lexer = Lexer::new(setup.text, setup.span, setup.options.splitting, &arenas.text);
        Self {
            token: lexer.lex(setup.span.start),
            lexer,
            previous_end: setup.span.start,
            braces: 0,
            unwritten_results: 0,
            balance: Balance::Even,
            failure: None,
            nesting: 0,
            frame: Frame::default(),
            segment: SegmentData::default(),
            base: 0,
            serial: 0,
            ops: 0,
            segment_ops: setup.options.segment_ops,
            names: &mut tables.names,
            local_linker: &mut tables.local_linker,
            arenas,
            aliases: AliasTable::default(),
            definitions: Definitions::new(setup.dialects, &arenas.defs),
            reusable: setup.reusable,
            on_segment: setup.on_segment,
            types_by_text: FxHashMap::default(),
            failed_ops: FxHashMap::default(),
        }
    }

    pub(crate) fn consulted(self) -> Consulted {
        self.definitions.consulted
    }

    #[inline]
    fn position(&self) -> Position<'s> {
        Position {
            token: self.token,
            previous_end: self.previous_end,
            braces: self.braces,
            unwritten_results: self.unwritten_results,
        }
    }

    fn return_to(&mut self, position: Position<'s>) {
        self.token = position.token;
        self.previous_end = position.previous_end;
        self.braces = position.braces;
        self.unwritten_results = position.unwritten_results;
    }

    #[inline]
    fn checkpoint(&self) -> Checkpoint<'s> {
        let segment = &self.segment;
        Checkpoint {
            position: self.position(),
            ir: segment.ir.watermark(),
            events: segment.events.len(),
            regions: segment.region_spans.len(),
            marks: segment.marks.len(),
            children: segment.children.len(),
            diagnostics: segment.diagnostics.len(),
            locations: segment.locations.len(),
            unregistered: segment.unregistered.len(),
            dependences: segment.dependences.len(),
        }
    }

    fn rewind(&mut self, checkpoint: &Checkpoint<'s>) {
        self.return_to(checkpoint.position);
        let segment = &mut self.segment;
        segment.ir.truncate(checkpoint.ir);
        segment.op_spans.truncate(segment.ir.op_count());
        segment.events.truncate(checkpoint.events);
        segment.region_spans.truncate(checkpoint.regions);
        segment.marks.truncate(checkpoint.marks);
        segment.children.truncate(checkpoint.children);
        segment.diagnostics.truncate(checkpoint.diagnostics);
        segment.locations.truncate(checkpoint.locations);
        segment.unregistered.truncate(checkpoint.unregistered);
        segment.dependences.truncate(checkpoint.dependences);
    }

    /// Runs `parse`, and if it fails, leaves everything as it was.
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Option<T> {
        let checkpoint = self.checkpoint();
        parse(self).inspect_err(|_| self.rewind(&checkpoint)).ok()
    }

    #[inline]
    fn relative(&self, span: Span) -> Span {
        span.shifted(self.base.wrapping_neg())
    }

    /// Returns its index.
    #[inline]
    fn event(&mut self, span: Span, name: NameId, kind: EventKind) -> u32 {
        self.segment.events.push(Event { span: self.relative(span), name, kind, link: 0 });
        self.segment.events.len() as u32 - 1
    }

    fn mark(&mut self, span: Span, kind: MarkKind) {
        self.segment.marks.push(Mark { span: self.relative(span), kind });
    }

    /// Records an error that does not stop the op.
    fn report(&mut self, diagnostic: Diagnostic) {
        self.segment.diagnostics.push(diagnostic.shifted(self.base.wrapping_neg()));
    }

    /// Records why the last step failed, if that was an error.
    fn report_failure(&mut self) {
        if let Some(failure) = self.failure.take() {
            self.report(failure);
        }
    }

    #[cold]
    #[track_caller]
    pub fn fail<T>(&mut self, code: Code, span: Span, message: impl std::fmt::Display) -> Parsed<T> {
        self.failure = Some(Diagnostic::new(code, span, message));
        Err(Failed(()))
    }

    /// Fails with a complaint of the op's own syntax, worded `custom op 'name' <message>`.
    #[cold]
    #[track_caller]
    pub fn error<T>(&mut self, span: Span, message: impl std::fmt::Display) -> Parsed<T> {
        match self.frame.def {
            _ if let Some(alias) = self.frame.undefined_alias => {
                self.failure = Some(aliases::undefined(alias));
                Err(Failed(()))
            }
            _ if self.frame.saw_inexact => self.give_up(),
            Some(def) if self.frame.is_custom && self.nesting == 0 => {
                self.fail(Code::Syntax, span, format_args!("custom op '{}' {message}", def.name))
            }
            _ => self.fail(Code::Syntax, span, message),
        }
    }

    /// Fails with no error: the text may be right, but we cannot read it, so the op becomes opaque.
    #[cold]
    pub fn give_up<T>(&mut self) -> Parsed<T> {
        self.failure = None;
        Err(Failed(()))
    }

    /// Guards a step of recursion.
    #[inline]
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= limits::NESTING {
            return self.too_deep(self.span());
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    fn too_deep<T>(&mut self, span: Span) -> Parsed<T> {
        self.fail(Code::Limit, span, format_args!("types and attributes nest more than {} deep", limits::NESTING))
    }

    /// Aliases let a short text stand for something deep or huge.
    #[inline]
    fn check_size(&mut self, contents: mlir_core::Contents, start: u32) -> Parsed {
        self.frame.saw_inexact |= contents.inexact;
        if contents.depth > limits::NESTING {
            self.too_deep(self.since(start))
        } else if contents.weight > limits::WEIGHT {
            let message = format_args!("this expands to more than {} types and attributes", limits::WEIGHT);
            self.fail(Code::Limit, self.since(start), message)
        } else {
            Ok(())
        }
    }

    /// Whether the braces are off in this way, so that indentation decides.
    fn trusts_indentation(&mut self, when: Balance) -> bool {
        self.segment.parsed_as = Some(self.balance);
        self.balance == when
    }
}
