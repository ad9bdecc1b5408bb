//! `convert-arith-to-llvm`. An op on tensors, or on floats that LLVM lacks, stays. Unrealized casts join the two sides.
//!
//! Each op in turn is folded or else lowered, and what stands for its results is noted. Only at the end are the old ops
//! erased, their remaining uses replaced, and the casts that cancel out removed.

mod expand;
mod ops;
mod types;

use std::sync::Arc;

use mlir_core::def::Traits;
use mlir_core::{Attr, Int, Name, NamedAttr, NewOp, Op, OpId, Position, Type, ValueId};
use mlir_passes::{
    Constants, Editor, Folded, OptionInfo, OptionKind, Outcome, Pass, PassError, PassInfo, PassManager, require,
};
use rustc_hash::FxHashMap;

use self::types::Converter;
use crate::arith::all_lanes;
use crate::builtin::CAST;

const CONSTANT: Name = "arith.constant";

pub(crate) const ARITH_TO_LLVM: PassInfo = PassInfo {
    argument: "convert-arith-to-llvm",
    name: "ArithToLLVMConversionPass",
    summary: "Turn arith ops into those of the llvm dialect",
    options: &[OptionInfo {
        name: "index-bitwidth",
        kind: OptionKind::Limit,
        default: "0",
        summary: "The width of index, or 0 for 64",
    }],
    create: |options, _| match options.limit("index-bitwidth") {
        Some(0) => Ok(Arc::new(Converter { index: Type::I64 })),
        Some(width @ 1..=128) => Ok(Arc::new(Converter { index: Type::int(width as u32) })),
        _ => Err("index-bitwidth must be from 0 to 128".into()),
    },
};

impl Pass for Converter {
    fn run(&self, manager: &mut PassManager, root: OpId) -> Result<(), PassError> {
        let mut conversion = Conversion::new(&mut manager.editor, self);
        let outcome = conversion.convert_all_below(root);
        // Also after a cancel, so that the IR is left valid.
        conversion.finish();
        outcome
    }

    fn dialects(&self) -> Vec<Name> {
        vec!["arith", "builtin", "llvm"]
    }
}

/// Old ops stay until the end, so that each is converted, and folded, with the operands that it was written with.
struct Conversion<'e, 'a> {
    editor: &'e mut Editor<'a>,
    types: &'e Converter,
    /// What takes the place of each result of a replaced op. Its type may differ.
    mapped: FxHashMap<ValueId, ValueId>,
    /// The cast that was made of a value to a type.
    cast_of: FxHashMap<(ValueId, Type), ValueId>,
    casts: Vec<OpId>,
    replaced: Vec<OpId>,
    /// Of the op that is being converted.
    location: Option<Attr>,
}

impl<'e, 'a> Conversion<'e, 'a> {
    fn new(editor: &'e mut Editor<'a>, types: &'e Converter) -> Self {
        Self {
            editor,
            types,
            mapped: FxHashMap::default(),
            cast_of: FxHashMap::default(),
            casts: Vec::new(),
            replaced: Vec::new(),
            location: None,
        }
    }

    fn convert_all_below(&mut self, root: OpId) -> Result<(), PassError> {
        // The first is the root itself.
        for op in self.editor.ops_within(root).into_iter().skip(1) {
            if self.editor.may_move(op) && self.editor.op(op).regions().len() == 0 {
                self.convert(op);
            }
            self.editor.check_cancelled()?;
        }
        Ok(())
    }

    fn convert(&mut self, id: OpId) -> Option<()> {
        let op = self.editor.op(id);
        require(op.def().dialect() != "llvm" && !op.is(CAST) && !op.results().is_empty())?;
        self.location = op.location().cloned();
        self.editor.set_cursor(Position::Before(id));
        let values = self.fold(id).or_else(|| self.lower(id))?;
        self.mapped.extend(self.editor.op(id).results().ids().into_iter().zip(values));
        self.replaced.push(id);
        Some(())
    }

    /// Returns what stands for each result, if the op folds away.
    fn fold(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        let op = self.editor.op(id);
        require(!op.has(Traits::CONSTANT_LIKE) && self.folds_alike_at_index_width(op))?;
        let Folded::Results(outcomes) = mlir_passes::fold(op, &Constants::of(op))? else {
            let feeds_itself = op.operands().any(|operand| operand.defining_op() == Some(op));
            require(self.is_convertible(id) && !feeds_itself)?;
            // Each fold of arith in place shortens a chain or moves a constant, so they come to an end.
            self.editor.fold(id);
            return self.fold(id);
        };

        let types: Vec<Type> = op.results().types().collect();
        require(outcomes.iter().zip(&types).all(|(outcome, &ty)| self.can_make(outcome, ty, op)))?;
        let make = |(outcome, ty)| match outcome {
            Outcome::Value(value) => Some(value),
            Outcome::Constant(value) => self.emit_arith(CONSTANT, &[], ty, vec![("value", value)]),
        };
        outcomes.into_iter().zip(types).map(make).collect()
    }

    /// Whether the outcome of a fold can stand for a result of the op.
    fn can_make(&self, outcome: &Outcome, ty: Type, op: Op) -> bool {
        match outcome {
            Outcome::Value(value) => self.editor.ir().value(self.latest(*value)).defining_op() != Some(op),
            Outcome::Constant(value) => {
                let def = self.editor.constant_def(op.def().dialect(), value, ty);
                def.is_some_and(|def| def.name == CONSTANT) && self.types.convert(ty).is_some()
            }
        }
    }

    /// Folds compute on an `index` of 64 bits, and the target's may have another width.
    fn folds_alike_at_index_width(&self, op: Op) -> bool {
        const KEEP_LOW_BITS: [Name; 6] =
            ["arith.addi", "arith.subi", "arith.muli", "arith.andi", "arith.ori", "arith.xori"];
        let width = self.types.index.width().unwrap_or(64);
        let has_index = op.operands().chain(op.results()).any(|value| value.ty().element().is_index());
        let mut constants = op.operands().filter(|operand| operand.constant().is_some()).peekable();
        if width == 64 || !has_index || constants.peek().is_none() {
            return true;
        }
        if width > 64 || op.results().len() > 1 {
            return false;
        }
        let is_small = |value: &Int| value.to_i64().is_some_and(|value| value >> (width - 1) == 0);
        KEEP_LOW_BITS.contains(&op.name()) || constants.all(|constant| all_lanes(constant, is_small))
    }

    fn emit_op(&mut self, name: Name, operands: &[ValueId], ty: Type, attrs: Vec<NamedAttr>) -> Option<OpId> {
        let def = self.editor.def(name)?;
        let mut op = NewOp {
            operands: operands.into(),
            results: [ty].into_iter().collect(),
            attrs: attrs.into(),
            location: self.location.clone(),
            ..NewOp::default()
        };
        Some(self.editor.create(&def, &mut op))
    }

    fn emit(&mut self, name: Name, operands: &[ValueId], ty: Type, attrs: Vec<NamedAttr>) -> Option<ValueId> {
        let op = self.emit_op(name, operands, ty, attrs)?;
        Some(self.editor.op(op).only_result().id)
    }

    /// Creates an arith op, and converts it in its turn.
    fn emit_arith(&mut self, name: Name, operands: &[ValueId], ty: Type, attrs: Vec<NamedAttr>) -> Option<ValueId> {
        let op = self.emit_op(name, operands, ty, attrs)?;
        self.convert(op);
        self.editor.set_cursor(Position::After(op));
        Some(self.editor.op(op).only_result().id)
    }

    fn ty(&self, value: ValueId) -> Type {
        self.editor.ir().value(value).ty()
    }

    /// What stands for the value by now.
    fn latest(&self, value: ValueId) -> ValueId {
        let chain = std::iter::successors(Some(value), |value| self.mapped.get(value).copied());
        chain.take(self.mapped.len() + 1).last().unwrap_or(value)
    }

    /// Likewise, as a `ty`. A cast goes right after the definition, where all users see it.
    fn seen_as(&mut self, value: ValueId, ty: Type) -> Option<ValueId> {
        let latest = self.latest(value);
        if self.ty(latest) == ty {
            return Some(latest);
        }
        if let Some(&cast) = self.cast_of.get(&(latest, ty)) {
            return Some(cast);
        }

        let definition = self.editor.ir().value(latest);
        let place = match definition.defining_op() {
            Some(op) => Some(Position::After(op.id)),
            None => definition.block().map(|block| Position::Start(block.id)),
        };
        let cast = self.emit_op(CAST, &[latest], ty, Vec::new())?;
        if let Some(place) = place {
            self.editor.move_op(cast, place);
        }
        let result = self.editor.op(cast).only_result().id;
        self.casts.push(cast);
        self.cast_of.insert((latest, ty), result);
        Some(result)
    }

    fn finish(mut self) {
        self.erase_replaced_ops();
        self.remove_needless_casts();
    }

    fn erase_replaced_ops(&mut self) {
        let replaced = std::mem::take(&mut self.replaced);
        // All go first, so that no cast is made for a use by one of them.
        for &op in &replaced {
            self.editor.erase(op);
        }
        for op in replaced {
            self.location = self.editor.op(op).location().cloned();
            for old in self.editor.op(op).results().ids() {
                if !self.editor.ir().value(old).is_unused()
                    && let Some(new) = self.seen_as(old, self.ty(old))
                {
                    self.editor.replace_uses(old, new);
                }
            }
        }
    }

    fn remove_needless_casts(&mut self) {
        // An op that comes before its operand's definition casts that back and forth.
        for &id in &self.casts {
            let cast = self.editor.op(id);
            if let Some(source) = self.source_of_round_trip(cast) {
                self.editor.replace_uses(cast.only_result().id, source);
            }
        }
        // Twice, since a cast may be used only by a later one.
        for &cast in self.casts.iter().chain(&self.casts) {
            if self.editor.op(cast).is_unused() {
                self.editor.erase(cast);
            }
        }
    }

    /// The `x`, if the cast is `cast(cast(x : a to b) : b to a)` and this pass made the inner one.
    fn source_of_round_trip(&self, cast: Op) -> Option<ValueId> {
        let between = cast.only_operand();
        let source = between.defined_by(CAST)?.only_operand();
        let is_ours = self.cast_of.get(&(source.id, between.ty())) == Some(&between.id);
        require(is_ours && source.ty() == cast.result_type())?;
        Some(source.id)
    }
}
