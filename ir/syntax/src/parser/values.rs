//! Uses of values and blocks. The parser links no names: each use is a placeholder with the type that the text gives it.

use std::sync::Arc;

use mlir_core::def::{OpDef, ParamDef, dialect_of};
use mlir_core::{BlockId, Code, Ir, NewOp, OpId, Type, ValueId};
use smallvec::SmallVec;

use super::{Parsed, Parser};
use crate::Span;
use crate::lexer::Kind;
use crate::segment::EventKind;

/// Operands that are yet to be given their types and added to an op.
pub type Operands = SmallVec<[ValueId; 4]>;

impl<'s> Parser<'s> {
    /// The definition of the op that is being parsed.
    ///
    /// # Panics
    /// Outside an op's syntax.
    pub fn def(&self) -> &'s Arc<OpDef> {
        self.frame.def.expect("only an op's syntax asks for its definition")
    }

    /// The definition of another op, for syntax that implies one.
    pub fn op_def(&mut self, name: &str) -> Parsed<&'s Arc<OpDef>> {
        match self.definitions.op(name) {
            super::definitions::Found::Op(def, _) => Ok(def),
            _ => self.give_up(),
        }
    }

    /// The definition of a dialect's attribute, for syntax that implies one.
    pub fn attr_def(&mut self, name: &str) -> Parsed<Arc<ParamDef>> {
        let def = self.definitions.dialect(dialect_of(name)).and_then(|dialect| dialect.attrs.get(name).cloned());
        def.map_or_else(|| self.give_up(), Ok)
    }

    /// Likewise of a type.
    pub fn type_def(&mut self, name: &str) -> Parsed<Arc<ParamDef>> {
        let def = self.definitions.dialect(dialect_of(name)).and_then(|dialect| dialect.types.get(name).cloned());
        def.map_or_else(|| self.give_up(), Ok)
    }

    /// The span of the op's name, for errors about the whole op.
    pub fn name_span(&self) -> Span {
        self.frame.name
    }

    /// How many results the text names before the op.
    pub fn named_results(&self) -> usize {
        self.frame.results as usize
    }

    /// What the text calls the op's first result, without the `%`.
    pub fn result_name(&self) -> Option<&'s str> {
        self.frame.first.strip_prefix('%')
    }

    /// For syntax that implies regions, blocks or ops. Only what the current op owns may be changed.
    pub fn ir(&mut self) -> &mut Ir {
        &mut self.segment.ir
    }

    /// `%name` or `%name#1`.
    #[inline]
    pub fn operand(&mut self) -> Parsed<ValueId> {
        Ok(self.numbered_operand()?.0)
    }

    #[inline]
    pub(super) fn numbered_operand(&mut self) -> Parsed<(ValueId, u32)> {
        self.mention(false)
    }

    /// A value's name and its result number. A `soft` one need not be a use, and so needs no definition.
    #[inline]
    pub(super) fn mention(&mut self, soft: bool) -> Parsed<(ValueId, u32)> {
        if !self.at_kind(Kind::Value) {
            return self.expected("SSA operand");
        }
        let name = self.bump();
        let mut number = 0;
        if self.at_kind(Kind::Hash) && self.token.indent().is_none() {
            match self.token.text[1..].parse() {
                Ok(written) => {
                    number = written;
                    self.bump();
                }
                Err(_) if soft => {}
                Err(_) => return self.fail(Code::Syntax, self.span(), "invalid SSA value result number"),
            }
        }
        let value = self.segment.ir.placeholder_value(Type::UNKNOWN, self.segment.events.len() as u32);
        let id = self.names.id(name.text);
        let user = OpId::from_u32(self.segment.ir.op_count() as u32);
        // No op has a result of the highest number.
        let stored_number = u16::try_from(number).unwrap_or(u16::MAX);
        self.event(name.span(), id, EventKind::Use { value, number: stored_number, user, soft });
        Ok((value, number))
    }

    /// Any number of operands, with commas between them.
    #[inline]
    pub fn operands(&mut self) -> Parsed<Operands> {
        if self.at_kind(Kind::Value) { self.list(Self::operand) } else { Ok(Operands::new()) }
    }

    /// Any number of operands between two tokens.
    pub fn operands_in(&mut self, open: &str, close: &str) -> Parsed<Operands> {
        self.delimited(open, close, Self::operand)
    }

    /// `%a, %b : i32, f32`, or nothing. They have their types, and are yet to be added to the op.
    pub fn typed_operands(&mut self) -> Parsed<Operands> {
        let start = self.token.start;
        let operands = self.operands()?;
        if !operands.is_empty() {
            self.expect(":")?;
            let types = self.types()?;
            self.set_types(&operands, &types, self.since(start))?;
        }
        Ok(operands)
    }

    /// Gives each operand its type, and adds it to the op.
    #[inline]
    pub fn resolve(&mut self, op: &mut NewOp, operands: &[ValueId], types: &[Type]) -> Parsed {
        for &operand in operands {
            op.operands.push(operand);
        }
        self.set_types(operands, types, self.frame.name)
    }

    /// Gives all the operands one type, and adds them to the op.
    #[inline]
    pub fn resolve_all(&mut self, op: &mut NewOp, operands: &[ValueId], ty: Type) {
        for &operand in operands {
            self.segment.ir.set_type(operand, ty);
            op.operands.push(operand);
        }
    }

    #[inline]
    fn set_types(&mut self, operands: &[ValueId], types: &[Type], span: Span) -> Parsed {
        if operands.len() != types.len() {
            let message = format!(
                "custom op '{}' number of operands and types do not match: got {} operands and {} types",
                self.def().name,
                operands.len(),
                types.len()
            );
            return self.fail(Code::Arity, span, message);
        }
        for (&operand, &ty) in operands.iter().zip(types) {
            self.segment.ir.set_type(operand, ty);
        }
        Ok(())
    }

    /// `^name`
    pub fn successor(&mut self) -> Parsed<BlockId> {
        if !self.at_kind(Kind::Block) {
            return self.expected("block name");
        }
        let name = self.bump();
        let block = self.segment.ir.placeholder_block(self.segment.events.len() as u32);
        let id = self.names.id(name.text);
        self.event(name.span(), id, EventKind::Branch(block));
        Ok(block)
    }

    /// `^name` or `^name(%a : i32)`. The operands have their types, and are yet to be added to the op.
    pub fn successor_and_operands(&mut self) -> Parsed<(BlockId, Operands)> {
        let block = self.successor()?;
        let operands = if self.at("(") { self.enclosed("(", ")", Self::typed_operands)? } else { Operands::new() };
        Ok((block, operands))
    }
}
