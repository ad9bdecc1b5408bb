//! Regions, their blocks and their arguments.

use mlir_core::def::{Standing, Traits};
use mlir_core::{Attr, BlockId, Code, NewOp, RegionId, Type, ValueId};

use super::locations::Trailing;
use super::{Frame, Operands, Parsed, Parser};
use crate::lexer::Kind;
use crate::segment::{Balance, Context, EventKind, Layout, Located, RegionSyntax};
use crate::{Diagnostic, NameId, Span, limits};

/// An argument that an op's syntax names ahead of its region.
#[derive(Clone)]
pub struct Argument {
    name: NameId,
    pub span: Span,
    pub ty: Type,
    /// A dictionary, where the syntax allows one.
    pub attrs: Option<Attr>,
    location: Trailing,
}

impl<'s> Parser<'s> {
    /// `%name`, whose type the syntax implies.
    pub fn argument(&mut self, ty: Type) -> Parsed<Argument> {
        if !self.at_kind(Kind::Value) {
            return self.expected("SSA operand");
        }
        let token = self.bump();
        if self.at_kind(Kind::Hash) {
            return self.fail(Code::Syntax, self.span(), "result number not allowed in argument list");
        }
        let name = self.names.id(token.text);
        Ok(Argument { name, span: token.span(), ty, attrs: None, location: self.trailing_location()? })
    }

    /// The next name as an argument, without passing it, for syntax in which it is an operand too.
    pub fn peek_argument(&mut self) -> Parsed<Argument> {
        let position = self.position();
        let argument = self.argument(Type::UNKNOWN);
        self.return_to(position);
        argument
    }

    /// `%name: type`, and then a dictionary if `with_attrs` allows it.
    pub fn typed_argument(&mut self, with_attrs: bool) -> Parsed<Argument> {
        let mut argument = self.argument(Type::UNKNOWN)?;
        self.expect_in(":", "and type for SSA operand")?;
        argument.ty = self.ty()?;
        if with_attrs && self.at("{") {
            argument.attrs = Some(self.dictionary()?);
        }
        argument.location = self.trailing_location()?;
        Ok(argument)
    }

    /// Passes a `loc(…)` that nothing keeps.
    pub fn skip_location(&mut self) -> Parsed {
        self.trailing_location().map(drop)
    }

    /// `(%a = %b, %c = %d)`. The arguments' types are the caller's to set.
    pub fn assignments(&mut self) -> Parsed<(Vec<Argument>, Operands)> {
        self.delimited("(", ")", |parser| {
            let argument = parser.argument(Type::UNKNOWN)?;
            parser.expect("=")?;
            Ok((argument, parser.operand()?))
        })
    }

    /// Gives both sides of [`assignments`](Self::assignments) their types, and adds the operands to the op.
    pub fn resolve_assignments(
        &mut self,
        op: &mut NewOp,
        args: &mut [Argument],
        operands: &[ValueId],
        types: &[Type],
    ) -> Parsed {
        for (arg, &ty) in args.iter_mut().zip(types) {
            arg.ty = ty;
        }
        self.resolve(op, operands, types)
    }

    /// Whether a region comes next.
    pub fn at_region(&mut self) -> bool {
        self.at("{") || self.at_region_without_brace()
    }

    pub(super) fn at_region_without_brace(&mut self) -> bool {
        let deeper = |indent| indent > self.frame.indent || (indent == self.frame.indent && self.at_kind(Kind::Block));
        self.token.indent().is_some_and(deeper) && self.at_op_or_label() && self.trusts_indentation(Balance::Unopened)
    }

    /// A region that the text leaves out.
    pub fn empty_region(&mut self) -> RegionId {
        self.segment.ir.create_region()
    }

    /// `{ … }`, with these as the arguments of its entry block. In custom form it gets the op's implicit terminator.
    pub fn region(&mut self, args: &[Argument]) -> Parsed<RegionId> {
        let terminator = if self.frame.is_custom { self.def().implicit_terminator } else { None };
        self.region_of(args, terminator, false)
    }

    /// A region with this implicit terminator or none, whatever the op declares.
    pub fn region_ending_with(&mut self, args: &[Argument], terminator: Option<&'static str>) -> Parsed<RegionId> {
        self.region_of(args, terminator, false)
    }

    /// A region that is never cut into segments, for syntax that looks at its ops once it is read.
    pub fn whole_region(&mut self) -> Parsed<RegionId> {
        let segment_ops = std::mem::replace(&mut self.segment_ops, u32::MAX);
        let region = self.region_of(&[], None, false);
        self.segment_ops = segment_ops;
        region
    }

    /// A region whose names may hide those around it.
    pub fn shadowing_region(&mut self, args: &[Argument]) -> Parsed<RegionId> {
        self.region_of(args, self.def().implicit_terminator, true)
    }

    pub(super) fn region_of(
        &mut self,
        args: &[Argument],
        terminator: Option<&'static str>,
        shadows: bool,
    ) -> Parsed<RegionId> {
        let open = self.span();
        self.open_region()?;
        if !args.is_empty() && self.at_kind(Kind::Block) {
            return self.fail(Code::Syntax, self.span(), "invalid block name in region with named arguments");
        }
        self.frame.has_regions = true;
        let context = Context { owner: self.def().clone(), syntax: self.region_syntax(terminator) };
        if context.syntax.depth > limits::REGION_DEPTH {
            let message = format_args!("regions nest more than {} deep", limits::REGION_DEPTH);
            self.skip_region();
            return self.fail(Code::Limit, open, message);
        }

        let region = self.empty_region();
        let entered = self.enter(open, region, context.owner.has(Traits::ISOLATED), shadows);
        let mut entry = None;
        if !args.is_empty() || self.at_unlabelled_block(&context) {
            let block = self.segment.ir.append_block(region);
            for arg in args {
                self.define_argument(block, arg);
            }
            entry = Some(block);
        }
        self.region_body(region, entry, &context);
        let close = self.close_region(open, &context.syntax);
        self.exit(entered, close);
        Ok(region)
    }

    /// Passes the `{`. Without one, the region is still read if the indentation shows it.
    fn open_region(&mut self) -> Parsed {
        if self.eat("{") {
            return Ok(());
        }
        if !self.at_region_without_brace() {
            return self.expected("'{' to begin a region");
        }
        if self.def().standing != Standing::Broken {
            let place = Span::empty(self.previous_end);
            self.report(Diagnostic::new(Code::Syntax, place, "expected '{' to begin a region"));
        }
        Ok(())
    }

    /// Whether the region that was just opened begins with a block that has no label. Even `{}` may imply one.
    fn at_unlabelled_block(&self, context: &Context) -> bool {
        if !self.at("}") {
            return !self.at_kind(Kind::Block);
        }
        context.syntax.implicit_terminator.is_some()
            || (self.frame.is_custom && context.owner.has(Traits::SINGLE_BLOCK | Traits::NO_TERMINATOR))
    }

    /// Passes the `}`, and returns where that is or should be.
    fn close_region(&mut self, open: Span, syntax: &RegionSyntax) -> Span {
        if self.at("}") && !self.closes_outer_region(syntax) {
            return self.bump().span();
        }
        self.frame.unclosed = true;
        let place = Span::empty(self.previous_end);
        let diagnostic = Diagnostic::new(Code::Syntax, place, "expected '}' to end the region");
        self.report(diagnostic.with_note(open, "it begins here"));
        place
    }

    /// Returns what [`exit`](Self::exit) needs.
    pub(super) fn enter(&mut self, open: Span, region: RegionId, isolated: bool, shadows: bool) -> usize {
        self.event(open, NameId::default(), EventKind::Enter { region, isolated, shadows });
        self.segment.region_spans.push((region, self.relative(open)));
        self.segment.region_spans.len() - 1
    }

    pub(super) fn exit(&mut self, entered: usize, close: Span) {
        self.event(close, NameId::default(), EventKind::Exit);
        let end = self.relative(close).end;
        let (_, span) = &mut self.segment.region_spans[entered];
        *span = Span::new(span.start.min(end), end);
    }

    fn region_syntax(&mut self, implicit_terminator: Option<&'static str>) -> RegionSyntax {
        let Frame { around, indent, .. } = self.frame;
        // The generic form leaves the default dialect as it is.
        let mut default_dialect = around.default_dialect;
        let mut lenient = around.lenient;
        if self.frame.is_custom {
            let def = self.def();
            default_dialect = def.declared().default_dialect;
            lenient = def.standing == Standing::Opaque || def.declared().standing != Standing::Defined;
        }

        // A closing brace here may be a stray one.
        let first = if self.at("}") { self.peek().without(self.token) } else { self.token };
        let layout = match first.indent() {
            _ if first.kind == Kind::Block => Layout::Indented,
            Some(own) if own > indent => Layout::Indented,
            Some(_) if self.begins_op_or_label(first) => Layout::Flush,
            _ => Layout::Unclear,
        };
        RegionSyntax { depth: around.depth + 1, default_dialect, lenient, implicit_terminator, indent, layout }
    }

    /// Passes all up to the brace that closes the region that we are in.
    pub(super) fn skip_region(&mut self) {
        let inside = self.braces;
        while self.braces >= inside && self.bump().kind != Kind::End {}
    }

    fn define_argument(&mut self, block: BlockId, arg: &Argument) {
        let first = self.segment.ir.add_argument(block, arg.ty, None);
        self.locate(Located::Argument(first), arg.location.clone());
        self.event(arg.span, arg.name, EventKind::Define { first, count: 1 });
    }

    /// Whether the line stands too far left for this region, in a section whose braces do not balance.
    fn closes_outer_region(&mut self, syntax: &RegionSyntax) -> bool {
        let is_op = !(self.at("}") || self.at_kind(Kind::Block));
        let outdented = |indent| {
            if is_op { syntax.layout != Layout::Flush && indent <= syntax.indent } else { indent < syntax.indent }
        };
        // Where a brace was too many, recovery may have passed over the wrong one.
        self.token.indent().is_some_and(outdented)
            && (self.trusts_indentation(Balance::Unclosed) || (is_op && self.trusts_indentation(Balance::Unopened)))
    }

    /// Whether the region ends here. Passes the closing braces that close nothing.
    #[inline]
    fn at_region_end(&mut self, syntax: &RegionSyntax) -> bool {
        while self.at("}") {
            if syntax.depth > 0 && !(self.is_out_of_place(syntax) && self.trusts_indentation(Balance::Unopened)) {
                return true;
            }
            let brace = self.bump();
            self.token = self.token.without(brace);
            self.report(Diagnostic::new(
                Code::Syntax,
                brace.span(),
                "expected operation name in quotes; this '}' closes no region",
            ));
        }
        self.at_kind(Kind::End) || (syntax.depth > 0 && self.closes_outer_region(syntax))
    }

    /// Whether the layout says that the region goes on after this closing brace.
    fn is_out_of_place(&mut self, syntax: &RegionSyntax) -> bool {
        const MOST_TOKENS: usize = 64;
        let own = self.token.indent();
        let is_indented = syntax.layout == Layout::Indented;
        if !is_indented {
            return false;
        }
        if own.is_some_and(|indent| indent != syntax.indent) {
            return true;
        }

        // The brace could be the region's own. Then what follows it stands no further right than the region's op.
        let mut next = self.peek();
        if next.indent().is_none() && self.begins_op_or_label(next) {
            return true;
        }
        for _ in 0..MOST_TOKENS {
            match next.indent() {
                None if next.text == "{" || next.kind == Kind::End => break,
                None => next = self.after(next),
                Some(indent) if next.text == "}" => return own.is_none() && indent >= syntax.indent,
                Some(indent) if next.kind == Kind::Block => return indent >= syntax.indent,
                Some(indent) => return indent > syntax.indent && self.begins_op_or_label(next),
            }
        }
        false
    }

    /// Reads ops and labels into a piece of a region, until `is_full` or the region's end. Returns whether it ended.
    pub(super) fn region_items(
        &mut self,
        region: RegionId,
        mut block: Option<BlockId>,
        syntax: &RegionSyntax,
        mut is_full: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        loop {
            let start = self.token.start;
            if self.at_region_end(syntax) {
                break;
            }
            match (block, self.token.kind) {
                // What follows a stray brace has its indentation, which a segment that began there would not know.
                (Some(_), _) if self.token.start == start && is_full(self) => return false,
                (_, Kind::Block) if syntax.depth > 0 => block = Some(self.label(region)),
                (_, Kind::Hash | Kind::Bang) if syntax.depth == 0 => self.alias_definition(),
                _ if syntax.depth == 0 && self.at("{-#") => self.metadata(),
                _ => {
                    let block = *block.get_or_insert_with(|| self.segment.ir.append_block(region));
                    self.operation(block, syntax);
                }
            }
        }
        if let Some((block, terminator)) = block.zip(syntax.implicit_terminator) {
            self.terminate(block, terminator);
        }
        true
    }

    /// Ends the block with an op of this name, unless it ends in a terminator.
    pub fn terminate(&mut self, block: BlockId, terminator: &str) {
        let ends = |last: mlir_core::Op| {
            last.has(Traits::TERMINATOR) || matches!(last.def().standing, Standing::Opaque | Standing::Broken)
        };
        if !self.segment.ir.block(block).last_op().is_some_and(ends)
            && let Ok(def) = self.op_def(terminator)
        {
            let mut new = NewOp::default();
            for _ in def.regions.iter().filter(|region| !region.variadic) {
                let region = self.empty_region();
                self.segment.ir.append_block(region);
                new.regions.push(region);
            }
            self.create(def, &mut new, block);
        }
    }

    /// `^name(%a: i32):`
    fn label(&mut self, region: RegionId) -> BlockId {
        let token = self.bump();
        let block = self.segment.ir.append_block(region);
        let name = self.names.id(token.text);
        self.event(token.span(), name, EventKind::Label(block));
        let checkpoint = self.checkpoint();
        let outer = std::mem::take(&mut self.frame);
        let args = self.label_arguments().unwrap_or_else(|_| {
            self.rewind(&checkpoint);
            self.report_failure();
            self.skim_label()
        });
        for arg in &args {
            self.define_argument(block, arg);
        }
        self.frame = outer;
        block
    }

    fn label_arguments(&mut self) -> Parsed<Vec<Argument>> {
        let args =
            if self.at("(") { self.delimited("(", ")", |parser| parser.typed_argument(false))? } else { Vec::new() };
        self.expect_in(":", "after block name")?;
        Ok(args)
    }

    /// The names on the rest of a broken label's line.
    fn skim_label(&mut self) -> Vec<Argument> {
        let mut args = Vec::new();
        while !self.at_line_start() && !self.at("}") {
            match self.attempt(|parser| parser.argument(Type::UNKNOWN)) {
                Some(arg) => args.push(arg),
                None => _ = self.bump(),
            }
        }
        args
    }
}
