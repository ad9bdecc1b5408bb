//! `convert-arith-to-llvm`. An op on tensors, or on floats that LLVM lacks, stays. Unrealized casts join the two sides.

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

const CAST: Name = "builtin.unrealized_conversion_cast";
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
        let ops = manager.editor.ops_within(root);
        let (mapped, cast_of, casts, replaced, location) = Default::default();
        let mut conversion =
            Conversion { editor: &mut manager.editor, types: self, mapped, cast_of, casts, replaced, location };
        let outcome = ops.into_iter().skip(1).try_for_each(|op| {
            if conversion.editor.may_move(op) && conversion.editor.op(op).regions().len() == 0 {
                conversion.convert(op);
            }
            conversion.editor.check_cancelled()
        });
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
    cast_of: FxHashMap<(ValueId, Type), ValueId>,
    casts: Vec<OpId>,
    replaced: Vec<OpId>,
    /// Of the op that is being converted.
    location: Option<Attr>,
}

impl Conversion<'_, '_> {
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

    fn fold(&mut self, id: OpId) -> Option<Vec<ValueId>> {
        let op = self.editor.op(id);
        require(!op.has(Traits::CONSTANT_LIKE) && self.folds_alike_at_index_width(op))?;
        let outcomes = match mlir_passes::fold(op, &Constants::of(op))? {
            Folded::Results(outcomes) => outcomes,
            // Each such fold of arith shortens a chain or moves a constant, so they come to an end.
            Folded::InPlace(_)
                if self.is_convertible(id) && op.operands().all(|operand| operand.defining_op() != Some(op)) =>
            {
                self.editor.fold(id);
                return self.fold(id);
            }
            Folded::InPlace(_) => return None,
        };
        let types: Vec<Type> = op.results().types().collect();
        let can_make = |(outcome, &ty): (&Outcome, &Type)| match outcome {
            Outcome::Value(value) => self.editor.ir().value(self.latest(*value)).defining_op() != Some(op),
            Outcome::Constant(value) => {
                let def = self.editor.constant_def(op.def().dialect(), value, ty);
                def.is_some_and(|def| def.name == CONSTANT) && self.types.convert(ty).is_some()
            }
        };
        require(outcomes.iter().zip(&types).all(can_make))?;
        let make = |(outcome, ty)| match outcome {
            Outcome::Value(value) => Some(value),
            Outcome::Constant(value) => self.emit_arith(CONSTANT, &[], ty, vec![("value", value)]),
        };
        outcomes.into_iter().zip(types).map(make).collect()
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
        let (operands, results, location) = (operands.into(), [ty].into_iter().collect(), self.location.clone());
        let def = self.editor.def(name)?;
        Some(
            self.editor
                .create(&def, &mut NewOp { operands, results, attrs: attrs.into(), location, ..NewOp::default() }),
        )
    }

    fn emit(&mut self, name: Name, operands: &[ValueId], ty: Type, attrs: Vec<NamedAttr>) -> Option<ValueId> {
        self.emit_op(name, operands, ty, attrs).map(|op| self.editor.op(op).result(0).id)
    }

    /// Creates an arith op, and converts it in its turn.
    fn emit_arith(&mut self, name: Name, operands: &[ValueId], ty: Type, attrs: Vec<NamedAttr>) -> Option<ValueId> {
        let op = self.emit_op(name, operands, ty, attrs)?;
        self.convert(op);
        self.editor.set_cursor(Position::After(op));
        Some(self.editor.op(op).result(0).id)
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
        let view = self.editor.ir().value(latest);
        let place =
            view.defining_op().map(|op| Position::After(op.id)).or(view.block().map(|block| Position::Start(block.id)));
        let cast = self.emit_op(CAST, &[latest], ty, Vec::new())?;
        place.into_iter().for_each(|place| self.editor.move_op(cast, place));
        self.casts.push(cast);
        Some(*self.cast_of.entry((latest, ty)).or_insert(self.editor.op(cast).result(0).id))
    }

    fn finish(mut self) {
        let replaced = std::mem::take(&mut self.replaced);
        replaced.iter().for_each(|&op| self.editor.erase(op));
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
        // An op that comes before its operand's definition casts that back and forth.
        for &id in &self.casts {
            let cast = self.editor.op(id);
            let source = cast.operand(0).defined_by(CAST).filter(|inner| {
                self.cast_of.get(&(inner.operand(0).id, cast.operand(0).ty())) == Some(&cast.operand(0).id)
            });
            if let Some(source) =
                source.map(|inner| inner.operand(0)).filter(|source| source.ty() == cast.result(0).ty())
            {
                self.editor.replace_uses(cast.result(0).id, source.id);
            }
        }
        for &cast in self.casts.iter().chain(&self.casts) {
            if self.editor.op(cast).is_unused() {
                self.editor.erase(cast);
            }
        }
    }
}
