//! From expressions to code, in which every name is resolved.
//!
//! Code is a tree in two flat tables: the evaluator's `code`, and its `operands`, which holds runs of ids into that. Code
//! that reads nothing of the record that it runs in is marked as constant, and its first value replaces it.

use smallvec::SmallVec;

use super::recipe::{Class, Draft};
use super::types::Type;
use super::{Evaluator, Outcome};
use crate::DiagnosticKind;
use crate::limits::with_stack;
use crate::store::{Datum, Failure, Place, Run, Symbol};
use crate::syntax::ast::{Bang, ClassRef, Declaration, Expr, ExprKind, LetMode, LiteralContent, RangePiece, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct CodeId(pub u32);

impl CodeId {
    /// An operand that was left out.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Copy)]
pub(super) struct Code {
    pub op: Op,
    pub place: Place,
    /// Whether the value is the same each time, so that it can replace the code.
    pub is_constant: bool,
}

/// Each `Run` is of operands. Ranges take two each, of which the second may be `NONE`.
#[derive(Clone, Copy)]
pub(super) enum Op {
    Constant(Datum),
    /// It has an error, which was reported.
    Broken,
    /// A template argument or variable of the class that the code stands in.
    Slot(u32),
    /// Counted from the innermost.
    Local(u32),
    OwnField(Symbol),
    OwnName,
    OwnRecord,
    /// A pasted name that is no variable: a global after a list, and otherwise its own spelling.
    Word(Symbol),
    Bits(Run),
    List(Run, Type),
    Dag(Run),
    /// One operand for each of the class's parameters.
    Instance(Symbol, Run),
    Field(CodeId, Symbol),
    BitSlice(CodeId, Run),
    SetBits {
        old: CodeId,
        ranges: Run,
        new: CodeId,
    },
    /// `let append` or `let prepend`, with the operator that joins values of the field's type.
    Extend {
        old: CodeId,
        new: CodeId,
        mode: LetMode,
        joiner: Bang,
    },
    ListElement(CodeId, CodeId),
    ListSlice(CodeId, Run),
    Paste(Run),
    Bang(Bang, Type, Run),
}

pub(super) type Operands = SmallVec<[CodeId; 8]>;

/// What a name may mean, beside the variables of the enclosing statements and the globals.
#[derive(Default)]
pub(super) struct Context<'d> {
    pub draft: Option<&'d Draft>,
    locals: Vec<Symbol>,
    /// Counts what makes a value differ between runs.
    varying: usize,
    /// Whether the code depends on the `NAME` of a multiclass.
    pub mentions_name: bool,
}

impl<'d> Context<'d> {
    pub fn of(draft: &'d Draft) -> Self {
        Self { draft: Some(draft), ..Self::default() }
    }
}

impl Evaluator<'_> {
    pub(super) fn emit(&mut self, op: Op, place: Place) -> CodeId {
        self.code.push(Code { op, place, is_constant: false });
        CodeId(self.code.len() as u32 - 1)
    }

    pub(super) fn place_of(&self, code: CodeId) -> Place {
        self.code[code.0 as usize].place
    }

    pub(super) fn compile(&mut self, expr: &Expr, context: &mut Context<'_>) -> CodeId {
        let varying = context.varying;
        let place = self.place(expr.span);
        let op = self.spend(1, place).and_then(|()| with_stack(|| self.compile_op(expr, context)));
        let code = self.emit(op.unwrap_or(Op::Broken), place);
        self.code[code.0 as usize].is_constant = context.varying == varying;
        code
    }

    /// Compiles the name of a `def` or `defm`, as a paste whose first operand may be a bare word too.
    pub(super) fn compile_name(&mut self, expr: &Expr, context: &mut Context<'_>) -> CodeId {
        let parts = if let ExprKind::Paste(parts) = &expr.kind { parts } else { std::slice::from_ref(expr) };
        let parts = parts.iter().map(|part| self.compile_pasted(part, context)).collect();
        let parts = self.add_operands(parts);
        self.emit(Op::Paste(parts), self.place(expr.span))
    }

    fn compile_pasted(&mut self, expr: &Expr, context: &mut Context<'_>) -> CodeId {
        let ExprKind::Name = expr.kind else { return self.compile(expr, context) };
        let name = self.intern(expr.span);
        let op = self.variable(name, context).unwrap_or(Op::Word(name));
        self.emit(op, self.place(expr.span))
    }

    pub(super) fn add_operands(&mut self, operands: Operands) -> Run {
        Run::append(&mut self.operands, operands)
    }

    fn compile_all(&mut self, exprs: &[Expr], context: &mut Context<'_>) -> Run {
        let operands = exprs.iter().map(|expr| self.compile(expr, context)).collect();
        self.add_operands(operands)
    }

    pub(super) fn compile_ranges(&mut self, pieces: &[RangePiece], context: &mut Context<'_>) -> Run {
        let mut operands = Operands::new();
        for RangePiece { first, last } in pieces {
            operands.push(self.compile(first, context));
            operands.push(last.as_ref().map_or(CodeId::NONE, |last| self.compile(last, context)));
        }
        self.add_operands(operands)
    }

    fn compile_op(&mut self, expr: &Expr, context: &mut Context<'_>) -> Outcome<Op> {
        let place = self.place(expr.span);
        Ok(match &expr.kind {
            ExprKind::Unset => Op::Constant(Datum::Unset),
            &ExprKind::Int(value) => Op::Constant(Datum::Int(value)),
            &ExprKind::Binary { value, width } => Op::Constant(self.bits_of(value, width, place)?),
            ExprKind::String(text) => Op::Constant(match text {
                LiteralContent::Verbatim(span) => Datum::String(self.place(*span)),
                LiteralContent::Decoded(text) => self.add_string(text, place)?,
            }),
            ExprKind::Name => {
                let name = self.intern(expr.span);
                match self.variable(name, context) {
                    Some(op) => op,
                    None => self.global(name, place, context)?,
                }
            }
            ExprKind::Bits(bits) => Op::Bits(self.compile_all(bits, context)),
            ExprKind::List(elements, ty) => {
                let ty = ty.as_ref().map_or(Type::ANY, |ty| self.resolve_type(ty));
                let elements = elements.iter().map(|element| self.compile_part(element, context)).collect();
                Op::List(self.add_operands(elements), ty)
            }
            ExprKind::Dag(arguments) => {
                let mut operands = Operands::new();
                for argument in arguments {
                    let name = argument.name.map_or(Datum::Unset, |name| Datum::String(self.place(name)));
                    let value = self.compile_part(&argument.value, context);
                    operands.extend([value, self.emit(Op::Constant(name), place)]);
                }
                Op::Dag(self.add_operands(operands))
            }
            ExprKind::Instance(reference) => {
                let class = self.class(reference.name)?;
                let arguments = self.compile_class_arguments(&class, reference, context);
                Op::Instance(class.name, self.add_operands(arguments))
            }
            ExprKind::Field(record, name) => Op::Field(self.compile(record, context), self.intern(*name)),
            ExprKind::BitSlice(bits, pieces) => {
                Op::BitSlice(self.compile(bits, context), self.compile_ranges(pieces, context))
            }
            ExprKind::ListSlice { list, pieces, trailing_comma } => match &pieces[..] {
                [RangePiece { first, last: None }] if !trailing_comma => {
                    Op::ListElement(self.compile(list, context), self.compile(first, context))
                }
                _ => Op::ListSlice(self.compile(list, context), self.compile_ranges(pieces, context)),
            },
            ExprKind::Paste(parts) => {
                let mut operands = Operands::from_slice(&[self.compile(&parts[0], context)]);
                operands.extend(parts[1..].iter().map(|part| self.compile_pasted(part, context)));
                Op::Paste(self.add_operands(operands))
            }
            ExprKind::Bang(bang, ty, operands) => {
                let ty = ty.as_ref().map_or(Type::ANY, |ty| self.resolve_type(ty));
                // These depend on which records are defined by then.
                if matches!(bang, Bang::Exists | Bang::Instances) {
                    context.varying += 1;
                }
                let operands = match (bang, &operands[..]) {
                    (Bang::Foreach | Bang::Filter | Bang::Sort, [variable, over, body]) => {
                        self.compile_loop(&[over], &[variable], body, context)?
                    }
                    (Bang::Foldl, [start, over, total, variable, body]) => {
                        self.compile_loop(&[start, over], &[total, variable], body, context)?
                    }
                    _ => self.compile_all(operands, context),
                };
                Op::Bang(*bang, ty, operands)
            }
        })
    }

    /// The operands are the inputs and then the body.
    fn compile_loop(
        &mut self,
        inputs: &[&Expr],
        variables: &[&Expr],
        body: &Expr,
        context: &mut Context<'_>,
    ) -> Outcome<Run> {
        if let Some(other) = variables.iter().find(|variable| !matches!(variable.kind, ExprKind::Name)) {
            return Err(self.error(self.place(other.span), "expected a name for the variable"));
        }
        let mut operands: Operands = inputs.iter().map(|input| self.compile(input, context)).collect();
        context.locals.extend(variables.iter().map(|variable| self.intern(variable.span)));
        operands.push(self.compile(body, context));
        context.locals.truncate(context.locals.len() - variables.len());
        Ok(self.add_operands(operands))
    }

    /// What `name` means short of the globals. A field hides a template argument of the same name.
    fn variable(&mut self, name: Symbol, context: &mut Context<'_>) -> Option<Op> {
        let local = context.locals.iter().rev().position(|&local| local == name).map(|index| Op::Local(index as u32));
        if let Some(op) = local.or_else(|| context.draft?.lookup(name)) {
            context.varying += 1;
            return Some(op);
        }
        self.steps_left = self.steps_left.saturating_sub(self.scope.variables.len() / 16);
        if let Some((_, variable)) = self.scope.variables.iter().rfind(|(known, _)| *known == name) {
            context.mentions_name |= variable.mentions_name;
            return Some(self.inline(variable.code, context));
        }
        if context.draft.is_some() && self.store.name(name) == "NAME" {
            context.varying += 1;
            return Some(Op::OwnName);
        }
        None
    }

    fn inline(&self, code: CodeId, context: &mut Context<'_>) -> Op {
        let op = self.code[code.0 as usize].op;
        if !matches!(op, Op::Constant(_)) {
            context.varying += 1;
        }
        op
    }

    pub(super) fn global(&mut self, name: Symbol, place: Place, context: &mut Context<'_>) -> Outcome<Op> {
        if let Some(def) = self.store.names[name.0 as usize].def {
            return Ok(Op::Constant(Datum::Record(def)));
        }
        if let Some(variable) = self.globals.get(&name) {
            return Ok(self.inline(variable.code, context));
        }
        match context.draft {
            Some(draft) if draft.def_name == Some(name) => Ok(Op::OwnRecord),
            // It may be a field of a parent that is unknown.
            Some(draft) if draft.lacks_fields => Err(Failure::Reported),
            _ => {
                let message = format!("'{}' is not defined", self.store.name(name));
                Err(self.report(DiagnosticKind::UnknownName, place, message))
            }
        }
    }

    pub(super) fn compile_class_arguments(
        &mut self,
        class: &Class,
        reference: &ClassRef,
        context: &mut Context<'_>,
    ) -> Operands {
        let parameters = &class.parameters;
        let position = |this: &mut Self, name| {
            let name = this.intern(name);
            parameters.iter().position(|parameter| parameter.name == name)
        };
        let mut arguments = self.compile_arguments(reference, parameters.len(), position, context);
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            if *argument == CodeId::NONE && !parameter.has_default {
                *argument = self.missing_argument(reference.name, self.store.names[parameter.name.0 as usize].text);
            }
        }
        arguments
    }

    pub(super) fn compile_multiclass_arguments(
        &mut self,
        parameters: &[Declaration],
        file: u32,
        reference: &ClassRef,
    ) -> Operands {
        let name_of = |parameter: &Declaration| Place { file, span: parameter.name };
        let position = |this: &mut Self, name| {
            parameters.iter().position(|parameter| this.store.text(name_of(parameter)) == this.spelling(name))
        };
        let mut arguments = self.compile_arguments(reference, parameters.len(), position, &mut Context::default());
        for (argument, parameter) in arguments.iter_mut().zip(parameters) {
            if *argument == CodeId::NONE && parameter.value.is_none() {
                *argument = self.missing_argument(reference.name, name_of(parameter));
            }
        }
        arguments
    }

    fn missing_argument(&mut self, class: Span, parameter: Place) -> CodeId {
        let message = format!("'{}' needs a value for '{}'", self.spelling(class), self.store.text(parameter));
        self.error(self.place(class), message);
        self.emit(Op::Broken, self.place(class))
    }

    /// Puts the arguments in the order of the `count` parameters.
    fn compile_arguments(
        &mut self,
        reference: &ClassRef,
        count: usize,
        position: impl Fn(&mut Self, Span) -> Option<usize>,
        context: &mut Context<'_>,
    ) -> Operands {
        self.steps_left = self.steps_left.saturating_sub(count + count * reference.arguments.len() / 64);
        let mut arguments = Operands::from_elem(CodeId::NONE, count);
        let mut has_named = false;
        for (index, argument) in reference.arguments.iter().enumerate().take(self.steps_left) {
            let code = self.compile_part(&argument.value, context);
            let problem = match argument.name.map(|name| (name, position(self, name))) {
                None if has_named => "takes no argument by position after one by name".to_owned(),
                None if index >= count => format!("takes at most {count} arguments"),
                Some((name, None)) => format!("has no parameter '{}'", self.spelling(name)),
                Some((name, Some(index))) if arguments[index] != CodeId::NONE => {
                    format!("already has a value for '{}'", self.spelling(name))
                }
                Some((_, Some(position))) => {
                    has_named = true;
                    arguments[position] = code;
                    continue;
                }
                None => {
                    arguments[index] = code;
                    continue;
                }
            };
            let place = self.place(argument.name.unwrap_or(argument.value.span));
            self.error(place, format!("'{}' {problem}", self.spelling(reference.name)));
        }
        arguments
    }
}
