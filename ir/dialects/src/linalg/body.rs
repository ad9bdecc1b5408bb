//! Builds the regions that the custom syntax of structured ops implies.

use std::sync::Arc;

use mlir_core::def::OpDef;
use mlir_core::{Attr, BlockId, Float, FloatFormat, Name, NewOp, RegionId, Type, TypeKind, ValueId};
use mlir_syntax::{Parsed, Parser, Span};
use smallvec::SmallVec;

use super::enums;
use super::structured::looped_element;

/// What a named op computes from the elements of its operands, of which the destination's is the last.
#[derive(Clone, Copy)]
pub(super) enum Payload {
    /// The first input.
    First,
    /// The first input, cast.
    Cast,
    /// One of the functions of `#linalg.elementwise_kind`, of the inputs.
    Apply(Name),
    /// `out + a * b`
    MultiplyAdd,
    /// `out + (a - a_zero) * (b - b_zero)`
    Quantized,
    /// A function of `out` and the first input. The second only gives the window its shape.
    Pool(Name),
    /// A pseudo-random number between the first two inputs, from the position and a seed.
    Random,
}

impl Payload {
    pub fn arity(self) -> usize {
        match self {
            Self::First | Self::Cast => 2,
            Self::Apply(function) => enums::arity(function) + 1,
            Self::MultiplyAdd | Self::Pool(_) => 3,
            Self::Random => 4,
            Self::Quantized => 5,
        }
    }
}

pub(super) struct Body<'p, 's> {
    p: &'p mut Parser<'s>,
    region: RegionId,
    block: BlockId,
    pub args: SmallVec<[ValueId; 5]>,
    is_unsigned: bool,
    /// What is blamed if the elements do not suit the payload.
    operands: Span,
}

impl<'p, 's> Body<'p, 's> {
    /// A block with an argument for an element of each of the op's operands.
    pub fn new(p: &'p mut Parser<'s>, op: &NewOp) -> Self {
        let (region, ir) = (p.empty_region(), p.ir());
        let block = ir.append_block(region);
        let argument = |&operand: &ValueId| {
            let element = looped_element(ir.value(operand).ty());
            ir.add_argument(block, element, None)
        };
        let args = op.operands.iter().map(argument).collect();
        Self {
            operands: p.name_span(),
            p,
            region,
            block,
            args,
            is_unsigned: op.attr("cast").and_then(Attr::enum_value) == Some(1),
        }
    }

    /// The region that computes the payload. The op has [`Payload::arity`] operands, whose text begins at `start`.
    pub fn computing(mut self, payload: Payload, start: u32) -> Parsed<RegionId> {
        self.operands = self.p.since(start);
        let args = self.args.clone();
        let out = args[args.len() - 1];
        let element = self.ty(out);
        let result = match payload {
            Payload::First => args[0],
            Payload::Cast => self.cast(args[0], element)?,
            Payload::Apply(function) => self.apply(function, &args[..args.len() - 1])?,
            Payload::MultiplyAdd | Payload::Quantized => {
                let mut factors = [args[0], args[1]];
                for (index, factor) in factors.iter_mut().enumerate() {
                    *factor = self.cast(*factor, element)?;
                    if matches!(payload, Payload::Quantized) {
                        let zero = self.cast(args[index + 2], element)?;
                        *factor = self.binary("sub", *factor, zero)?;
                    }
                }
                let product = self.binary("mul", factors[0], factors[1])?;
                self.binary("add", out, product)?
            }
            Payload::Pool(function) => {
                self.is_unsigned = function.ends_with("unsigned");
                let input = self.cast(args[0], element)?;
                self.binary(function, out, input)?
            }
            Payload::Random => self.random([args[0], args[1], args[2]], element)?,
        };
        self.yielding(result)
    }

    pub fn yielding(self, value: ValueId) -> Parsed<RegionId> {
        let def = self.p.op_def("linalg.yield")?;
        self.p.create(def, &mut NewOp { operands: [value].into_iter().collect(), ..NewOp::default() }, self.block);
        Ok(self.region)
    }

    pub fn ty(&mut self, value: ValueId) -> Type {
        self.p.ir().value(value).ty()
    }

    /// Adds an op with one result, of this type.
    pub fn add(&mut self, def: &Arc<OpDef>, mut new: NewOp, ty: Type) -> ValueId {
        new.results.push(ty);
        let op = self.p.create(def, &mut new, self.block);
        self.p.ir().op(op).result(0).id
    }

    fn op(&mut self, name: Name, operands: &[ValueId], ty: Type) -> Parsed<ValueId> {
        let def = self.p.op_def(name)?;
        Ok(self.add(def, NewOp { operands: operands.into(), ..NewOp::default() }, ty))
    }

    fn nullary(&mut self, name: Name, (key, value): (Name, Attr), ty: Type) -> Parsed<ValueId> {
        let (def, mut new) = (self.p.op_def(name)?, NewOp::default());
        new.set(key, value);
        Ok(self.add(def, new, ty))
    }

    fn integer(&mut self, value: i64, ty: Type) -> Parsed<ValueId> {
        let constant = self.nullary("arith.constant", ("value", Attr::i64(value)), Type::I64)?;
        self.cast(constant, ty)
    }

    fn float(&mut self, value: f64, format: FloatFormat) -> Parsed<ValueId> {
        self.nullary("arith.constant", ("value", Attr::float(Float::from_f64(format, value))), Type::float(format))
    }

    fn refuse<T>(&mut self, message: impl std::fmt::Display) -> Parsed<T> {
        self.p.error(self.operands, message)
    }

    /// A value that cannot be cast stays as it is.
    fn cast(&mut self, value: ValueId, to: Type) -> Parsed<ValueId> {
        use TypeKind::{Complex, Float, Index, Integer};
        let from = self.ty(value);
        let signed_or = |signed, unsigned| if self.is_unsigned { unsigned } else { signed };
        let name = match (from.kind(), to.kind()) {
            _ if from == to => return Ok(value),
            (Integer { .. }, Integer { .. }) if to.width() > from.width() => signed_or("arith.extsi", "arith.extui"),
            (Integer { .. }, Integer { .. }) if to.width() < from.width() => "arith.trunci",
            (Float(_), Float(_)) if to.width() > from.width() => "arith.extf",
            (Float(_), Float(_)) if to.width() < from.width() => "arith.truncf",
            (Index, Integer { .. }) => "arith.index_cast",
            (Float(_), Integer { .. }) => signed_or("arith.fptosi", "arith.fptoui"),
            (Integer { .. }, Float(_)) => signed_or("arith.sitofp", "arith.uitofp"),
            (&Complex(narrow), &Complex(part)) if narrow.is_float() && part.is_float() => {
                let parts = [self.op("complex.re", &[value], narrow)?, self.op("complex.im", &[value], narrow)?];
                let parts = [self.cast(parts[0], part)?, self.cast(parts[1], part)?];
                return self.op("complex.create", &parts, to);
            }
            (Integer { .. } | Float(_), &Complex(part)) => {
                let Some(format) = part.float_format() else { return Ok(value) };
                let parts = [self.cast(value, part)?, self.float(0.0, format)?];
                return self.op("complex.create", &parts, to);
            }
            _ => return Ok(value),
        };
        self.op(name, &[value], to)
    }

    fn apply(&mut self, function: Name, operands: &[ValueId]) -> Parsed<ValueId> {
        match *operands {
            [x] => self.unary(function, x),
            [x, y] => self.binary(function, x, y),
            _ => {
                let ty = self.ty(operands[1]);
                self.op("arith.select", operands, ty)
            }
        }
    }

    fn unary(&mut self, function: Name, x: ValueId) -> Parsed<ValueId> {
        let ty = self.ty(x);
        let Some(format) = ty.float_format() else { return self.refuse("unsupported non numeric type") };
        match function {
            "negf" => self.op("arith.negf", &[x], ty),
            "abs" => self.op("math.absf", &[x], ty),
            "square" => self.binary("mul", x, x),
            "reciprocal" => self.float(1.0, format).and_then(|one| self.binary("div", one, x)),
            _ => self.op(mlir_core::intern(&format!("math.{function}")), &[x], ty),
        }
    }

    fn binary(&mut self, function: Name, x: ValueId, y: ValueId) -> Parsed<ValueId> {
        let (ty, other) = (self.ty(x), self.ty(y));
        let classes: [fn(Type) -> bool; 4] =
            [Type::is_complex, Type::is_float, |ty| ty.is_integer() && ty.width() == Some(1), Type::is_integer];
        let Some(class) = classes.iter().position(|is| is(ty) && is(other)) else {
            return self.refuse(format_args!(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got '{ty}' \
                 and '{other}'"
            ));
        };
        // The op for each class, and what is said of a class that has none.
        let (names, refusal) = match function {
            "add" => (["complex.add", "arith.addf", "arith.ori", "arith.addi"], ""),
            "mul" => (["complex.mul", "arith.mulf", "arith.andi", "arith.muli"], ""),
            "sub" => (["complex.sub", "arith.subf", "", "arith.subi"], "sub with bools"),
            "div" => (["complex.div", "arith.divf", "", "arith.divsi"], "div with bools"),
            "div_unsigned" => (["", "", "", "arith.divui"], "unsigned div not on uint"),
            "max_signed" => (["", "arith.maximumf", "arith.maxsi", "arith.maxsi"], "max of complex numbers"),
            "min_signed" => (["", "arith.minimumf", "arith.minsi", "arith.minsi"], "min of complex numbers"),
            "max_unsigned" => (["", "", "", "arith.maxui"], "unsigned max not on uint"),
            "min_unsigned" => (["", "", "", "arith.minui"], "unsigned min not on uint"),
            _ => (["", "math.powf", "", ""], "powf not on floats"),
        };
        match names[class] {
            "" => self.refuse(format_args!("unsupported operation: {refusal}")),
            name => self.op(name, &[x, y], ty),
        }
    }

    /// A linear congruential generator takes a step for each loop.
    fn random(&mut self, [min, max, seed]: [ValueId; 3], element: Type) -> Parsed<ValueId> {
        let offset = self.integer(i32::MAX.into(), Type::F64)?;
        let mut counter = |dim| {
            let index = self.nullary("linalg.index", ("dim", Attr::i64(dim)), Type::INDEX)?;
            self.cast(index, Type::I32)
        };
        let ((column, row), mut state) = ((counter(1)?, counter(0)?), seed);
        for counter in [row, column] {
            state = self.binary("add", counter, state)?;
            for (function, constant) in [("mul", 1_103_515_245), ("add", 12_345)] {
                let constant = self.integer(constant, Type::I32)?;
                state = self.binary(function, state, constant)?;
            }
        }
        let state = self.cast(state, Type::F64)?;
        let (unsigned, range) = (self.binary("add", offset, state)?, self.binary("sub", max, min)?);
        let unit = self.float(2.328_306_4e-10, FloatFormat::F64)?;
        let scale = self.binary("mul", range, unit)?;
        let scaled = self.binary("mul", unsigned, scale)?;
        let value = self.binary("add", scaled, min)?;
        self.cast(value, element)
    }
}
