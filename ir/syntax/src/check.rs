//! Verifies a parsed file in two tiers: each segment alone, which can be remembered, and then what reaches past one.

use std::cell::Cell;

use mlir_core::def::{Dialect, Dialects, Standing};
use mlir_core::verify::{Fault, Target, Verifier};
use mlir_core::{Attr, Block, Code, Key, Name, Op, OpId, Outside, Region, RegionId, Segment, Value, all_nearest};
use rustc_hash::FxHashSet;

use crate::diagnostic::suggestion;
use crate::link::EventKey;
use crate::segment::{EventKind, MarkKind, SegmentData, Unregistered};
use crate::{Diagnostic, Packaged, Parse, Section, SectionKind, Span, View};

/// What can be said of a segment whatever is around it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    faults: Vec<Fault>,
    /// The ops whose checks looked outside the segment.
    unsettled: Vec<OpId>,
    /// The ops that name or hold symbols.
    symbolic: Vec<OpId>,
    pub ops: usize,
    pub opaque_ops: usize,
}

/// Answers nothing, and notes that it was asked.
#[derive(Default)]
struct Wall {
    crossed: Cell<bool>,
    doubted: Cell<bool>,
}

impl Wall {
    fn refuse<T>(&self) -> Option<T> {
        self.crossed.set(true);
        None
    }
}

impl Outside for Wall {
    fn value(&self, _: u32, _: u32) -> Option<Value<'_>> {
        self.refuse()
    }

    fn block(&self, _: u32, _: u32) -> Option<Block<'_>> {
        self.refuse()
    }

    fn first_piece(&self, _: u32) -> Option<Region<'_>> {
        self.refuse()
    }

    fn next_piece(&self, _: u32, _: RegionId) -> Option<Region<'_>> {
        self.refuse()
    }

    fn previous_piece(&self, _: u32) -> Option<Region<'_>> {
        self.refuse()
    }

    fn doubt(&self) {
        self.doubted.set(true);
    }
}

impl SegmentData {
    pub fn verify(&self) -> Verdict {
        let wall = Wall::default();
        let mut verdict = Verdict::default();
        let segment = Segment { ir: &self.ir, outside: Some(&wall), index: 0 };
        let mut verifier = Verifier::new(segment.op(OpId::from_u32(0)));
        for op in self.ir.op_ids().map(|id| segment.op(id)) {
            // A branch's checks always look at its successors, which only the linker knows.
            let is_branch = op.successors().len() > 0;
            if !is_branch {
                verifier.check_op(op);
            }
            let looked_outside = wall.crossed.take() || is_branch;
            let saw_unreadable = wall.doubted.take();
            if looked_outside {
                verdict.unsettled.push(op.id);
            } else if !saw_unreadable {
                verdict.faults.append(&mut verifier.faults);
            }
            verifier.faults.clear();

            if Verifier::involves_symbols(op) {
                verdict.symbolic.push(op.id);
            }
            if !self.op_spans[op.id.as_u32() as usize].whole.is_empty() {
                verdict.ops += 1;
            }
            if op.def().standing != Standing::Defined {
                verdict.opaque_ops += 1;
            }
        }
        verdict
    }

    /// Where the op's text has this symbol name or reference.
    fn symbol_span(&self, op: OpId, symbol: &Attr) -> Option<Span> {
        let whole = self.op_spans[op.as_u32() as usize].whole;
        let first = self.marks.partition_point(|mark| mark.span.start < whole.start);
        let mut marks = self.marks[first..].iter().take_while(|mark| mark.span.start < whole.end);
        let mark = marks
            .find(|mark| matches!(&mark.kind, MarkKind::Symbol(own) | MarkKind::SymbolName(own) if own == symbol))?;
        Some(mark.span)
    }
}

/// What a file's errors depend on besides its text.
#[derive(Clone, Copy)]
pub struct Checking<'a> {
    pub dialects: &'a dyn Dialects,
    /// Whether a dialect may go without a definition.
    pub allows_unregistered: &'a dyn Fn(&str) -> bool,
}

impl Parse {
    /// All the errors, in the order of the text. There is a verdict for each segment.
    pub fn diagnostics<'v>(&self, verdicts: &dyn Fn(u32) -> &'v Verdict, checking: Checking) -> Vec<Diagnostic> {
        let mut all = Vec::new();
        // An op has one error at most, since any others tend to follow from it.
        let mut faulty = FxHashSet::default();
        let view = self.view();
        for (op, diagnostic) in &self.links.diagnostics {
            let is_shown = match *op {
                None => true,
                Some(op) if view.op(op).def().standing == Standing::Broken => false,
                Some(op) => faulty.insert(op) || diagnostic.code == Code::UndefinedValue,
            };
            if is_shown {
                all.push(diagnostic.clone());
            }
        }

        let mut faults = self.faults(&view, verdicts, &faulty);
        faults.retain(|fault| fault.code != Code::Structure || !self.is_cut_out(view.op(fault.op)));
        for fault in faults {
            if faulty.insert(fault.op) {
                all.push(self.diagnostic(&view, fault));
            }
        }

        // The parser's own errors.
        for section in 0..self.sections.len() as u32 {
            self.syntax_errors(section, checking, &mut all);
        }
        self.excuse_unshipped_dialects(checking.dialects, &mut all);
        if let Some(version) = checking.dialects.version() {
            all.extend(self.version_errors(version));
        }
        if let Some(output) = self.output_after_log() {
            all.retain(|error| error.span.start < output);
        }
        all.sort_by(|a, b| (a.span, &a.message, &b.notes).cmp(&(b.span, &b.message, &a.notes)));
        all.dedup_by(|a, b| (a.span, &a.message) == (b.span, &b.message));
        all
    }

    /// In the IR of a packaged compiler, a dialect with no definition is one that nobody has a definition of. It stays
    /// an error where it looks like a misspelling of a dialect from elsewhere.
    fn excuse_unshipped_dialects(&self, dialects: &dyn Dialects, all: &mut Vec<Diagnostic>) {
        let is_missing = |error: &Diagnostic| error.code == Code::UnregisteredDialect;
        let mut missing: Vec<Name> =
            all.iter().filter(|error| is_missing(error)).filter_map(|error| error.dialect).collect();
        missing.sort_unstable();
        missing.dedup();
        let is_installed = |name: Name| dialects.is_installed(name);
        if missing.is_empty() || !(self.has_packaged_op() || missing.iter().copied().any(is_installed)) {
            return;
        }
        let names = dialects.names();
        let is_from_elsewhere = |name: &str| dialects.get(name).is_some_and(|dialect| !is_packaged(&dialect));
        let is_misspelled = |name: Name| all_nearest(name, names.iter().copied()).into_iter().any(is_from_elsewhere);
        missing.retain(|&name| !is_installed(name) && is_misspelled(name));
        all.retain(|error| !is_missing(error) || error.dialect.is_some_and(|name| missing.contains(&name)));
    }

    fn has_packaged_op(&self) -> bool {
        // These include any that only an earlier parse used, so the ops decide.
        let packaged: Vec<Name> = self.dialects().filter(|own| is_packaged(own)).map(|own| own.name).collect();
        let has_one = |segment: &SegmentData| {
            let ops = Segment { ir: &segment.ir, outside: None, index: 0 };
            segment.ir.op_ids().any(|id| packaged.contains(&ops.op(id).def().dialect()))
        };
        !packaged.is_empty() && self.segments.iter().any(|placed| has_one(&placed.data))
    }

    /// Where a tool's own output follows its last dump with no header, and defines the aliases anew.
    fn output_after_log(&self) -> Option<u32> {
        self.sections.last().filter(|last| last.kind == SectionKind::Dump)?;
        let repeated = self.aliases(self.sections.len() as u32 - 1).filter(|(alias, _)| !alias.is_first);
        repeated.map(|(alias, start)| start + alias.whole.start).min()
    }

    fn section_of(&self, segment: u32) -> &Section {
        &self.sections[self.segments[segment as usize].section as usize]
    }

    /// Whether it is the op that a dump shows, whose real parent we cannot see.
    fn is_cut_out(&self, op: Op) -> bool {
        let section = self.section_of(op.segment.index);
        section.kind == SectionKind::Dump && op.parent().is_some_and(|parent| parent.key() == self.root(section))
    }

    /// Like [`diagnostics`](Self::diagnostics), for a file that is checked just once.
    pub fn check(&self, checking: Checking) -> Vec<Diagnostic> {
        let verdicts: Vec<Verdict> = self.segments.iter().map(|placed| placed.data.verify()).collect();
        self.diagnostics(&|segment| &verdicts[segment as usize], checking)
    }

    /// In an order that does not depend on where segments are cut.
    fn faults<'v>(
        &self,
        view: &View,
        verdicts: &dyn Fn(u32) -> &'v Verdict,
        unlinked: &FxHashSet<Key<OpId>>,
    ) -> Vec<Fault> {
        let mut verifier = Verifier::new(view.segment(0).op(OpId::from_u32(0)));
        let mut faults = Vec::new();
        let segments = 0..self.segments.len() as u32;
        // A check that reached something broken or opaque proves nothing.
        let keep_if_sure = |verifier: &mut Verifier, faults: &mut Vec<Fault>| {
            if view.take_doubt() { verifier.faults.clear() } else { faults.append(&mut verifier.faults) }
        };

        // Each op's own rules.
        for segment in segments.clone() {
            let verdict = verdicts(segment);
            faults.extend(verdict.faults.iter().map(|fault| placed(fault, segment)));
            for &id in &verdict.unsettled {
                verifier.check_op(view.op(Key { segment, id }));
                keep_if_sure(&mut verifier, &mut faults);
            }
        }
        faults.sort_by(|a, b| (self.spans(a.op).name, &a.message).cmp(&(self.spans(b.op).name, &b.message)));

        // The symbols of the ops that are valid so far.
        let invalid: FxHashSet<_> = faults.iter().map(|fault| fault.op).chain(unlinked.iter().copied()).collect();
        for segment in segments {
            verifier.is_excerpt = self.section_of(segment).kind == SectionKind::Dump;
            let symbolic = verdicts(segment).symbolic.iter().map(|&id| Key { segment, id });
            for key in symbolic.filter(|key| !invalid.contains(key)) {
                verifier.check_symbols(view.op(key));
                view.take_doubt();
                faults.append(&mut verifier.faults);
            }
        }

        // Dominance and isolation, where the linker could not show them.
        for &key in &self.links.suspects {
            let EventKind::Use { value, user, .. } = self.event(key).kind else { continue };
            let op = view.segment(key.segment).op(user);
            if let Some(operand) = op.operands().position(|operand| operand.id == value) {
                verifier.check_use(op, operand);
                keep_if_sure(&mut verifier, &mut faults);
            }
        }
        faults
    }

    /// The span of an op's name; for one that the text only implies, of the nearest op around it.
    pub fn name_span(&self, op: Op) -> Span {
        let mut spans = std::iter::once(op).chain(op.ancestors()).map(|op| self.spans(op.key()).name);
        let section = self.section_of(op.segment.index);
        spans.find(|span| !span.is_empty()).unwrap_or(Span::empty(section.span.start))
    }

    fn diagnostic(&self, view: &View, fault: Fault) -> Diagnostic {
        mlir_core::cancel::poll();
        let op = view.op(fault.op);
        let name = self.name_span(op);
        // `expected-error` comments go by the line of the op's name.
        let span = self
            .target_span(op, fault.target)
            .filter(|span| self.text.line_of(span.start) == self.text.line_of(name.start));
        let notes = fault.notes.into_iter().map(|(op, message)| (self.name_span(view.op(op)), message)).collect();
        let location = self.location(fault.op).cloned();
        Diagnostic {
            notes,
            location,
            origin: fault.origin,
            ..Diagnostic::new(fault.code, span.unwrap_or(name), fault.message)
        }
    }

    fn target_span(&self, op: Op, target: Target) -> Option<Span> {
        let segment = op.segment.index;
        let placed = &self.segments[op.segment.index as usize];
        let index = match target {
            Target::Name | Target::Result(_) => return None,
            Target::Operand(index) => op.operands().get(index)?.placeholder_tag()?,
            Target::Successor(index) => placed.data.ir.op(op.id).successor(index)?.placeholder_tag()?,
            Target::Attr(name) => {
                let span = placed.data.symbol_span(op.id, op.stored_attr(name)?)?;
                return Some(span.shifted(placed.start));
            }
        };
        Some(self.event(EventKey { segment, index }).span)
    }

    fn syntax_errors(&self, section: u32, checking: Checking, all: &mut Vec<Diagnostic>) {
        let mut errors = Vec::new();
        let mut unregistered = Vec::new();
        for placed in self.segments_of(section).map(|index| &self.segments[index as usize]) {
            errors.extend(placed.data.diagnostics.iter().map(|diagnostic| diagnostic.clone().shifted(placed.start)));
            for first in &placed.data.unregistered {
                unregistered.push(Unregistered { span: first.span.shifted(placed.start), ..*first });
            }
        }
        errors.sort_by_key(|error| error.span);
        unregistered.sort_by_key(|first| first.span);

        // A dump may lack the definitions of its aliases. Elsewhere each is reported once.
        let is_dump = self.sections[section as usize].kind == SectionKind::Dump;
        let mut reported_aliases = FxHashSet::default();
        for error in errors {
            if error.code != Code::UndefinedAlias || (!is_dump && reported_aliases.insert(self.text.slice(error.span)))
            {
                all.push(error);
            }
        }

        let mut reported_dialects = FxHashSet::<Name>::default();
        for first in unregistered {
            if !(checking.allows_unregistered)(first.dialect) && reported_dialects.insert(first.dialect) {
                all.push(missing_registration(first, checking.dialects));
            }
        }
    }
}

fn is_packaged(dialect: &Dialect) -> bool {
    dialect.extensions.get::<Packaged>().is_some()
}

/// A verdict does not know where its segment stands.
fn placed(fault: &Fault, segment: u32) -> Fault {
    let notes = fault.notes.iter().map(|(op, message)| (Key { segment, id: op.id }, message.clone())).collect();
    Fault { op: Key { segment, id: fault.op.id }, notes, ..fault.clone() }
}

fn missing_registration(
    Unregistered { dialect, span, custom_op }: Unregistered,
    dialects: &dyn Dialects,
) -> Diagnostic {
    let what = match custom_op {
        Some(op) => format!("Dialect `{dialect}' not found for custom op '{op}'"),
        None => format!("unregistered dialect '{dialect}'"),
    };
    let advice = dialects.why_missing(dialect).unwrap_or_else(|| {
        let near = suggestion(all_nearest(dialect, dialects.names()));
        format!("name its TableGen, IRDL or Python definition with --dialects or in mlir-analyzer.toml, or allow it with --allow-unregistered-dialect{near}")
    });
    Diagnostic {
        dialect: Some(dialect),
        ..Diagnostic::new(Code::UnregisteredDialect, span, format_args!("{what}: {advice}"))
    }
}
