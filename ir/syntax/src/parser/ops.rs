//! One op, in generic or custom form. An op that fails is read again as mere text, so it still defines its results.

use std::sync::Arc;

use mlir_core::def::{OPERAND_SEGMENTS, OpDef, PROPERTIES, RESULT_SEGMENTS, Standing, Traits};
use mlir_core::{Attr, BlockId, Code, NewOp, OpId, Position, Type, Versions};
use smallvec::SmallVec;

use super::definitions::Found;
use super::locations::Trailing;
use super::{Failed, Failure, Frame, Parsed, Parser};
use crate::lexer::Kind;
use crate::segment::{EventKind, Located, OpSpans, RegionSyntax};
use crate::{Diagnostic, Feature, NameId, Span, Syntax, SyntaxForm, limits};

/// `%name:count`
#[derive(Clone, Copy)]
struct ResultName {
    name: NameId,
    span: Span,
    count: u32,
}

type ResultNames = SmallVec<[ResultName; 2]>;

/// An op that is read but not yet created.
pub(super) struct Ending<'s> {
    pub(super) def: &'s Arc<OpDef>,
    pub(super) body_end: u32,
    pub(super) location: Trailing,
}

impl<'s> Parser<'s> {
    pub(super) fn operation(&mut self, block: BlockId, around: &RegionSyntax) {
        let first = self.token;
        let frame = Frame {
            indent: first.indent().unwrap_or(around.indent),
            around: *around,
            first: first.text,
            ..Frame::default()
        };
        let outer = std::mem::replace(&mut self.frame, frame);
        let mut names = ResultNames::new();
        let mut new = NewOp::default();
        let named = self.result_names(&mut names);
        self.frame.name = self.span();
        let mut ending = match named {
            Ok(()) => self.body_or_text(first.start, &mut new),
            Err(Failed(())) => {
                let failure = self.failure.take();
                self.skip_to_op_name();
                self.frame.name = self.span();
                self.as_text(failure, &mut new)
            }
        };

        // A result that is written out takes a byte at least.
        let body_bytes = ending.body_end.saturating_sub(first.start) as usize;
        let unwritten = new.results.len().saturating_sub(body_bytes);
        self.unwritten_results += unwritten as u64;
        if unwritten > 0 && self.unwritten_results > limits::UNWRITTEN_RESULTS {
            ending.def = self.drop_results(ending.def, &mut names, &mut new);
        }

        let op = self.create(ending.def, &mut new, block);
        let whole = self.relative(self.since(first.start));
        let name = self.relative(self.frame.name);
        self.segment.op_spans[op.as_u32() as usize] = OpSpans { whole, name, body_end: ending.body_end - self.base };
        self.locate(Located::Op(op), ending.location);
        self.define_results(op, &names);
        self.frame = outer;
    }

    #[inline]
    fn define_results(&mut self, op: OpId, names: &[ResultName]) {
        let mut position = 0;
        for &ResultName { name, span, count } in names {
            let first = self.segment.ir.op(op).result(position).id;
            self.event(span, name, EventKind::Define { first, count });
            position += count as usize;
        }
    }

    /// Leaves one for each name, since a count or an alias lets a short text fill the memory.
    #[cold]
    fn drop_results(&mut self, def: &OpDef, names: &mut ResultNames, new: &mut NewOp) -> &'s Arc<OpDef> {
        // No other parse can then take this segment over.
        self.unwritten_results += limits::UNWRITTEN_RESULTS;
        let message = format_args!("the file's ops have more than {} results in all", limits::UNWRITTEN_RESULTS);
        self.report(Diagnostic::new(Code::Limit, self.frame.name, message));
        for name in names.iter_mut() {
            name.count = 1;
        }
        new.results.truncate(names.len());
        self.definitions.stand_in(def.name, Standing::Broken)
    }

    /// Adds an op to the end of a block. Syntax that implies an op makes it with this.
    #[inline]
    pub fn create(&mut self, def: &Arc<OpDef>, new: &mut NewOp, block: BlockId) -> OpId {
        let segment = &mut self.segment;
        let op = segment.ir.create_op(def, new);
        segment.ir.insert(op, Position::End(block));
        segment.op_spans.push(OpSpans::default());
        for tag in segment.ir.op(op).operands().filter_map(|operand| operand.placeholder_tag()) {
            if let EventKind::Use { user, .. } = &mut segment.events[tag as usize].kind {
                *user = op;
            }
        }
        self.ops += 1;
        op
    }

    /// `%a, %b:2 =`, or nothing. What was read before a failure stays in `names`.
    fn result_names(&mut self, names: &mut ResultNames) -> Parsed {
        while self.at_kind(Kind::Value) {
            let token = self.bump();
            let index = names.len();
            names.push(ResultName { name: self.names.id(token.text), span: token.span(), count: 1 });
            self.frame.results += 1;
            if self.eat(":") {
                let count = self.result_count()?;
                names[index].count = count;
                self.frame.results += count - 1;
            }

            if self.eat(",") {
                if !self.at_kind(Kind::Value) {
                    return self.expected("valid ssa identifier");
                }
            } else if self.at_kind(Kind::Value) && !self.at_line_start() {
                // Only the comma is missing, so the op can still be read.
                self.report(Diagnostic::new(Code::Syntax, self.span(), "expected '=' after SSA name"));
            } else {
                return self.expect_in("=", "after SSA name");
            }
        }
        Ok(())
    }

    fn result_count(&mut self) -> Parsed<u32> {
        match self.token.text.parse() {
            Ok(0) => self.fail(Code::Syntax, self.span(), "expected named operation to have at least 1 result"),
            Ok(count) if self.frame.results.saturating_add(count) <= limits::RESULTS => {
                self.bump();
                Ok(count)
            }
            _ if self.at_kind(Kind::Integer) => {
                self.fail(Code::Limit, self.span(), format_args!("an op has more than {} results", limits::RESULTS))
            }
            _ => self.expected("integer number of results"),
        }
    }

    fn skip_to_op_name(&mut self) {
        while !self.at_line_start() && (matches!(self.token.text, "=" | ":" | ",") || self.at_kind(Kind::Integer)) {
            self.bump();
        }
    }

    fn body_or_text(&mut self, start: u32, new: &mut NewOp) -> Ending<'s> {
        let key = (start, self.frame.around);
        if !self.failed_ops.is_empty()
            && let Some(Failure { error, unclosed }) = self.failed_ops.get(&key).cloned()
        {
            // Indentation may have decided the attempt that this stands for.
            self.frame.unclosed = unclosed;
            self.segment.parsed_as = Some(self.balance);
            return self.as_text(error, new);
        }
        let name = self.token;
        let checkpoint = self.checkpoint();
        match self.body(new) {
            Ok(ending) => ending,
            Err(Failed(())) => {
                let failure =
                    self.failure.take().filter(|failure| !self.frame.unclosed && !self.fails_by_version(name, failure));
                if self.frame.has_regions {
                    self.failed_ops.insert(key, Failure { error: failure.clone(), unclosed: self.frame.unclosed });
                }
                self.rewind(&checkpoint);
                if let Some(span) = self.frame.ambiguous_booleans {
                    self.depend(span, Versions::ALL, Feature::AmbiguousBooleans);
                }
                *new = NewOp::default();
                self.as_text(failure, new)
            }
        }
    }

    fn body(&mut self, new: &mut NewOp) -> Parsed<Ending<'s>> {
        let kind = self.token.kind;
        let def = match kind {
            Kind::Word => self.custom(new)?,
            Kind::String if !self.frame.around.lenient || self.peek().text == "(" => self.generic(new)?,
            _ if self.frame.around.lenient => return self.give_up(),
            Kind::Error => return self.wrong_token(""),
            _ if self.frame.results > 0 => return self.expected("operation name in quotes"),
            _ => return self.fail(Code::Syntax, self.span(), "expected operation name in quotes"),
        };
        if let Some(versions) = self.definitions.versions_with(def) {
            self.depend(self.frame.name, versions, Feature::Op(def.name));
        }
        let body_end = self.previous_end;
        let location = self.trailing_location()?;
        if !self.at_kind(Kind::Value) {
            self.refuse_leftovers()?;
        }
        let named = self.named_results();
        let defined = new.results.len();
        if named > 0 && defined == 0 {
            return self.fail(Code::Arity, self.frame.name, "cannot name an operation with no results");
        } else if named > 0 && named != defined {
            let message = format_args!("operation defines {defined} results but was provided {named} to bind");
            return self.fail(Code::Arity, self.frame.name, message);
        }
        Ok(Ending { def, body_end, location })
    }

    /// What cannot begin an op, and stands where this one would go on, is a fault of this one.
    fn refuse_leftovers(&mut self) -> Parsed {
        let token = self.token;
        let is_continuation = token.indent().is_none_or(|indent| indent > self.frame.indent);
        match token.kind {
            _ if !is_continuation || self.frame.around.lenient => Ok(()),
            Kind::Word if !token.text.contains('.') && !self.at_op_or_label() => {
                self.unknown_custom_op(token, &self.op_name(token))
            }
            Kind::Hash | Kind::Bang if self.frame.around.depth == 0 && self.peek().text == "=" => Ok(()),
            Kind::Word | Kind::String | Kind::Block | Kind::End => Ok(()),
            _ if matches!(token.text, "}" | "{-#") => Ok(()),
            _ => self.expected("operation name in quotes"),
        }
    }

    fn custom(&mut self, new: &mut NewOp) -> Parsed<&'s Arc<OpDef>> {
        let token = self.bump();
        let name = self.op_name(token);
        let found = if name.contains('.') { self.definitions.op(&name) } else { Found::Unknown };
        let (def, syntax) = match found {
            Found::Op(def, Some(syntax)) => (def, syntax),
            Found::Unknown if !self.frame.around.lenient || token.text.contains('.') => {
                return self.unknown_custom_op(token, &name);
            }
            _ => return self.give_up(),
        };
        self.frame.def = Some(def);
        self.frame.is_custom = true;
        let parsed = self.custom_body(def, syntax, new).and_then(|()| self.check_attribute_names(new));
        let is_wrong_guess = syntax.tentative && (parsed.is_err() || !self.at_op_end() || self.miscounts_results(new));
        if is_wrong_guess || self.has_newer_keyword(new) || self.has_leftover_operand() || self.is_at_newer_clause() {
            return self.give_up();
        }
        parsed.map(|()| def)
    }

    fn at_op_end(&mut self) -> bool {
        self.at_line_start() || self.at("}") || self.at("loc") || self.at_op_mid_line()
    }

    fn miscounts_results(&self, new: &NewOp) -> bool {
        self.frame.results > 0 && self.named_results() != new.results.len()
    }

    fn custom_body(&mut self, def: &OpDef, syntax: &Syntax, new: &mut NewOp) -> Parsed {
        match &syntax.form {
            SyntaxForm::Format(format) => match format.compile(def) {
                Ok(format) => format.parse(self, new),
                Err(_) => self.give_up(),
            },
            SyntaxForm::Custom(parse, _) => parse(self, new),
            SyntaxForm::GenericOnly => self.error(self.frame.name, "has no custom assembly form"),
        }
    }

    /// The op's syntax and its dictionary may both have given an attribute.
    fn check_attribute_names(&mut self, new: &mut NewOp) -> Parsed {
        if new.attrs.len() < 2 {
            return Ok(());
        }
        new.attrs.sort_by_key(|(name, _)| *name);
        let repeated = new.attrs.array_windows().find_map(|[(name, _), (next, _)]| (name == next).then_some(*name));
        let Some(name) = repeated else { return Ok(()) };
        if !self.def().is_inherent(name) {
            let message = format_args!("attribute '{name}' occurs more than once in the attribute list");
            return self.fail(Code::Redefinition, self.frame.name, message);
        }
        // Of those with one name, the last stays.
        new.attrs.reverse();
        new.attrs.dedup_by_key(|(name, _)| *name);
        new.attrs.reverse();
        Ok(())
    }

    fn generic(&mut self, new: &mut NewOp) -> Parsed<&'s Arc<OpDef>> {
        let token = self.token;
        let def = self.generic_def(token)?;
        self.frame.def = Some(def);
        self.bump();
        self.expect_in("(", "to start operand list")?;
        let operands = self.operands()?;
        self.expect_in(")", "to end operand list")?;
        if self.eat("[") {
            new.successors = self.list(Self::successor)?;
            self.expect("]")?;
        }
        let properties = if self.at("<") { Some(self.properties()?) } else { None };
        if self.eat("(") {
            new.regions = self.list(|parser| parser.region(&[]))?;
            self.expect_in(")", "to end region list")?;
        }
        self.attr_dict(new)?;
        self.expect_in(":", "followed by operation type")?;
        let start = self.token.start;
        let (inputs, results) = self.function_type()?;
        new.results = results;
        if inputs.len() != operands.len() {
            let plural = if operands.len() == 1 { "" } else { "s" };
            let message = format_args!("expected {} operand type{plural} but had {}", operands.len(), inputs.len());
            return self.fail(Code::Arity, self.since(start), message);
        }
        self.resolve(new, &operands, &inputs)?;
        match properties {
            Some(properties) if def.standing != Standing::Defined => new.attrs.push((PROPERTIES, properties)),
            Some(properties) => self.set_properties(new, &properties)?,
            None => {}
        }
        rename_old_segments(def, new);
        Ok(def)
    }

    fn properties(&mut self) -> Parsed<Attr> {
        self.bump();
        let properties = self.attr()?;
        self.expect_in(">", "to close properties")?;
        Ok(properties)
    }

    /// `<{…}>`, or nothing.
    pub fn prop_dict(&mut self, op: &mut NewOp) -> Parsed {
        if !self.at("<") {
            return Ok(());
        }
        let properties = self.properties()?;
        self.set_properties(op, &properties)
    }

    /// Names that the op does not declare are dropped, as in MLIR.
    fn set_properties(&mut self, new: &mut NewOp, properties: &Attr) -> Parsed {
        let def = self.def();
        let Some(entries) = properties.as_dictionary() else {
            let message = format!(
                "invalid properties {properties} for op {}: expected DictionaryAttr to set properties",
                def.name
            );
            return self.error(self.frame.name, message);
        };
        for (name, value) in entries {
            if def.is_inherent(name) || name.ends_with("_segment_sizes") {
                new.set(name, value.clone());
            }
        }
        Ok(())
    }

    /// Reads the op again as text: a broken op if there is an error to report, and otherwise an opaque one.
    fn as_text(&mut self, failure: Option<Diagnostic>, new: &mut NewOp) -> Ending<'s> {
        let standing = if failure.is_some() || self.frame.unclosed { Standing::Broken } else { Standing::Opaque };
        if let Some(failure) = failure {
            self.report(failure);
        }
        let def = self.definitions.stand_in(&self.op_name(self.token), standing);
        self.frame.def = Some(def);
        self.frame.is_custom = !self.at_kind(Kind::String);
        if def.name.contains('.') && matches!(self.definitions.op(def.name), Found::NoDialect) {
            self.note_unregistered(def.dialect(), self.span(), self.frame.is_custom.then_some(def.name));
        }
        new.results.resize(self.named_results(), Type::UNKNOWN);
        self.skim_op(def, new)
    }
}

/// MLIR still reads the names that these attributes once had.
fn rename_old_segments(def: &OpDef, new: &mut NewOp) {
    let names = [
        (Traits::OPERAND_SEGMENTS, "operand_segment_sizes", OPERAND_SEGMENTS),
        (Traits::RESULT_SEGMENTS, "result_segment_sizes", RESULT_SEGMENTS),
    ];
    for (sized, old_name, name) in names {
        if def.has(sized)
            && let Some(sizes) = new.take(old_name)
        {
            new.set(name, sizes);
        }
    }
}
