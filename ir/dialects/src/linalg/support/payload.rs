//! What a named op computes from the elements of its operands, as a list of scalar ops.

use mlir_core::{Attr, Float, FloatFormat, Name, NamedAttr, Type, TypeKind};
use smallvec::SmallVec;

use crate::linalg::attributes::{Binary, Casting, Function, Unary};

/// Each named op has one as an extension, but for `linalg.elementwise`, whose `kind` says it.
#[derive(Clone, Copy)]
pub enum Payload {
    /// `input`
    Input,
    /// `input`, cast to the type of `out`
    CastInput,
    /// `function(inputs)`
    Apply(Function),
    /// `out + a * b`
    MultiplyAdd,
    /// `out + (a - a_zero) * (b - b_zero)`
    Quantized,
    /// `function(out, input)`. The second operand only gives the window its shape.
    Pool(Binary),
    /// A pseudo-random number between `min` and `max`, from the position and a `seed`.
    Random,
}

/// The body that a payload stands for, given the types of the elements.
pub struct Recipe {
    pub steps: SmallVec<[Step; 4]>,
    pub yielded: Source,
}

/// An op with one result.
pub struct Step {
    pub name: Name,
    pub operands: SmallVec<[Source; 3]>,
    pub attr: Option<NamedAttr>,
    pub ty: Type,
}

/// A value of the body: one of its arguments, or the result of a step.
#[derive(Clone, Copy)]
pub enum Source {
    Argument(usize),
    Step(usize),
}

impl Payload {
    /// How many operands the op has, its destination too.
    pub fn arity(self) -> usize {
        match self {
            Self::Input | Self::CastInput => 2,
            Self::Apply(function) => function.arity() + 1,
            Self::MultiplyAdd | Self::Pool(_) => 3,
            Self::Random => 4,
            Self::Quantized => 5,
        }
    }

    /// The error says why the elements do not suit it.
    pub fn recipe(self, elements: impl Iterator<Item = Type>, casting: Casting) -> Result<Recipe, String> {
        let arguments: SmallVec<[Term; 5]> =
            elements.enumerate().map(|(index, ty)| Term { source: Source::Argument(index), ty }).collect();
        let mut body = Body { steps: SmallVec::new(), casting };
        let result = match (self, &arguments[..]) {
            (Self::Input, &[input, _]) => input,
            (Self::CastInput, &[input, out]) => body.cast(input, out.ty),
            (Self::Apply(Function::Unary(function)), &[x, _]) => body.unary(function, x)?,
            (Self::Apply(Function::Binary(function)), &[x, y, _]) => body.binary(function, x, y)?,
            (Self::Apply(Function::Select), &[mask, x, y, _]) => body.op("arith.select", &[mask, x, y], x.ty),
            (Self::MultiplyAdd, &[a, b, out]) => {
                let a = body.cast(a, out.ty);
                let b = body.cast(b, out.ty);
                body.multiply_add(a, b, out)?
            }
            (Self::Quantized, &[a, b, a_zero, b_zero, out]) => {
                let a = body.difference(a, a_zero, out.ty)?;
                let b = body.difference(b, b_zero, out.ty)?;
                body.multiply_add(a, b, out)?
            }
            (Self::Pool(function), &[input, _, out]) => body.pool(function, input, out)?,
            (Self::Random, &[min, max, seed, out]) => body.random(min, max, seed, out.ty)?,
            _ => return Err(format!("expected {} operands", self.arity())),
        };
        Ok(Recipe { steps: body.steps, yielded: result.source })
    }
}

/// A value of the body that is being worked out.
#[derive(Clone, Copy)]
struct Term {
    source: Source,
    ty: Type,
}

/// The kinds of element that have ops of their own.
#[derive(Clone, Copy, PartialEq)]
enum Class {
    Complex,
    Float,
    Bool,
    Integer,
}

impl Class {
    /// The one that both belong to. A `Bool` is an `Integer` too.
    fn of(x: Type, y: Type) -> Option<Self> {
        let both = |test: fn(Type) -> bool| test(x) && test(y);
        if both(Type::is_complex) {
            Some(Self::Complex)
        } else if both(Type::is_float) {
            Some(Self::Float)
        } else if both(|ty| ty.is_integer() && ty.width() == Some(1)) {
            Some(Self::Bool)
        } else {
            both(Type::is_integer).then_some(Self::Integer)
        }
    }
}

/// The op that computes the function, or what MLIR says of there being none.
fn binary_op(function: Binary, class: Class) -> Result<Name, &'static str> {
    match (function, class) {
        (Binary::Add, Class::Complex) => Ok("complex.add"),
        (Binary::Add, Class::Float) => Ok("arith.addf"),
        (Binary::Add, Class::Bool) => Ok("arith.ori"),
        (Binary::Add, Class::Integer) => Ok("arith.addi"),
        (Binary::Sub, Class::Complex) => Ok("complex.sub"),
        (Binary::Sub, Class::Float) => Ok("arith.subf"),
        (Binary::Sub, Class::Bool) => Err("sub with bools"),
        (Binary::Sub, Class::Integer) => Ok("arith.subi"),
        (Binary::Mul, Class::Complex) => Ok("complex.mul"),
        (Binary::Mul, Class::Float) => Ok("arith.mulf"),
        (Binary::Mul, Class::Bool) => Ok("arith.andi"),
        (Binary::Mul, Class::Integer) => Ok("arith.muli"),
        (Binary::Div, Class::Complex) => Ok("complex.div"),
        (Binary::Div, Class::Float) => Ok("arith.divf"),
        (Binary::Div, Class::Bool) => Err("div with bools"),
        (Binary::Div, Class::Integer) => Ok("arith.divsi"),
        (Binary::DivUnsigned, Class::Integer) => Ok("arith.divui"),
        (Binary::DivUnsigned, _) => Err("unsigned div not on uint"),
        (Binary::MaxSigned, Class::Complex) => Err("max of complex numbers"),
        (Binary::MaxSigned, Class::Float) => Ok("arith.maximumf"),
        (Binary::MaxSigned, _) => Ok("arith.maxsi"),
        (Binary::MinSigned, Class::Complex) => Err("min of complex numbers"),
        (Binary::MinSigned, Class::Float) => Ok("arith.minimumf"),
        (Binary::MinSigned, _) => Ok("arith.minsi"),
        (Binary::MaxUnsigned, Class::Integer) => Ok("arith.maxui"),
        (Binary::MaxUnsigned, _) => Err("unsigned max not on uint"),
        (Binary::MinUnsigned, Class::Integer) => Ok("arith.minui"),
        (Binary::MinUnsigned, _) => Err("unsigned min not on uint"),
        (Binary::Powf, Class::Float) => Ok("math.powf"),
        (Binary::Powf, _) => Err("powf not on floats"),
    }
}

/// Collects the steps of a recipe.
struct Body {
    steps: SmallVec<[Step; 4]>,
    casting: Casting,
}

impl Body {
    fn push(&mut self, step: Step) -> Term {
        let term = Term { source: Source::Step(self.steps.len()), ty: step.ty };
        self.steps.push(step);
        term
    }

    fn op(&mut self, name: Name, operands: &[Term], ty: Type) -> Term {
        self.push(Step { name, operands: operands.iter().map(|term| term.source).collect(), attr: None, ty })
    }

    fn constant(&mut self, value: Attr, ty: Type) -> Term {
        self.push(Step { name: "arith.constant", operands: SmallVec::new(), attr: Some(("value", value)), ty })
    }

    fn integer(&mut self, value: i64, ty: Type) -> Term {
        let constant = self.constant(Attr::i64(value), Type::I64);
        self.cast(constant, ty)
    }

    fn float(&mut self, value: f64, format: FloatFormat) -> Term {
        self.constant(Attr::float(Float::from_f64(format, value)), Type::float(format))
    }

    fn counter(&mut self, dim: i64, ty: Type) -> Term {
        let attr = Some(("dim", Attr::i64(dim)));
        let index = self.push(Step { name: "linalg.index", operands: SmallVec::new(), attr, ty: Type::INDEX });
        self.cast(index, ty)
    }

    /// A value that cannot be cast stays as it is.
    fn cast(&mut self, value: Term, to: Type) -> Term {
        use TypeKind::{Complex, Float, Index, Integer};
        let from = value.ty;
        let signed_or = |signed, unsigned| match self.casting {
            Casting::Signed => signed,
            Casting::Unsigned => unsigned,
        };
        let name = match (from.kind(), to.kind()) {
            _ if from == to => return value,
            (Integer { .. }, Integer { .. }) if to.width() > from.width() => signed_or("arith.extsi", "arith.extui"),
            (Integer { .. }, Integer { .. }) if to.width() < from.width() => "arith.trunci",
            (Float(_), Float(_)) if to.width() > from.width() => "arith.extf",
            (Float(_), Float(_)) if to.width() < from.width() => "arith.truncf",
            (Index, Integer { .. }) => "arith.index_cast",
            (Float(_), Integer { .. }) => signed_or("arith.fptosi", "arith.fptoui"),
            (Integer { .. }, Float(_)) => signed_or("arith.sitofp", "arith.uitofp"),
            (&Complex(old_part), &Complex(part)) if old_part.is_float() && part.is_float() => {
                let real = self.op("complex.re", &[value], old_part);
                let imaginary = self.op("complex.im", &[value], old_part);
                let real = self.cast(real, part);
                let imaginary = self.cast(imaginary, part);
                return self.op("complex.create", &[real, imaginary], to);
            }
            (Integer { .. } | Float(_), &Complex(part)) => {
                let Some(format) = part.float_format() else { return value };
                let real = self.cast(value, part);
                let imaginary = self.float(0.0, format);
                return self.op("complex.create", &[real, imaginary], to);
            }
            _ => return value,
        };
        self.op(name, &[value], to)
    }

    fn unary(&mut self, function: Unary, x: Term) -> Result<Term, String> {
        let format = x.ty.float_format().ok_or("unsupported non numeric type")?;
        let name = match function {
            Unary::Exp => "math.exp",
            Unary::Log => "math.log",
            Unary::Abs => "math.absf",
            Unary::Ceil => "math.ceil",
            Unary::Floor => "math.floor",
            Unary::Negf => "arith.negf",
            Unary::Round => "math.round",
            Unary::Sqrt => "math.sqrt",
            Unary::Rsqrt => "math.rsqrt",
            Unary::Tanh => "math.tanh",
            Unary::Erf => "math.erf",
            Unary::Square => return self.binary(Binary::Mul, x, x),
            Unary::Reciprocal => {
                let one = self.float(1.0, format);
                return self.binary(Binary::Div, one, x);
            }
        };
        Ok(self.op(name, &[x], x.ty))
    }

    fn binary(&mut self, function: Binary, x: Term, y: Term) -> Result<Term, String> {
        let Some(class) = Class::of(x.ty, y.ty) else {
            return Err(format!(
                "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got '{}' \
                 and '{}'",
                x.ty, y.ty
            ));
        };
        let name = binary_op(function, class).map_err(|refusal| format!("unsupported operation: {refusal}"))?;
        Ok(self.op(name, &[x, y], x.ty))
    }

    fn difference(&mut self, x: Term, y: Term, ty: Type) -> Result<Term, String> {
        let x = self.cast(x, ty);
        let y = self.cast(y, ty);
        self.binary(Binary::Sub, x, y)
    }

    fn multiply_add(&mut self, a: Term, b: Term, out: Term) -> Result<Term, String> {
        let product = self.binary(Binary::Mul, a, b)?;
        self.binary(Binary::Add, out, product)
    }

    fn pool(&mut self, function: Binary, input: Term, out: Term) -> Result<Term, String> {
        if matches!(function, Binary::MaxUnsigned | Binary::MinUnsigned) {
            self.casting = Casting::Unsigned;
        }
        let input = self.cast(input, out.ty);
        self.binary(function, out, input)
    }

    /// A linear congruential generator takes a step for each loop.
    fn random(&mut self, min: Term, max: Term, seed: Term, element: Type) -> Result<Term, String> {
        let offset = self.integer(i32::MAX.into(), Type::F64);
        let column = self.counter(1, Type::I32);
        let row = self.counter(0, Type::I32);
        let mut state = seed;
        for counter in [row, column] {
            state = self.binary(Binary::Add, counter, state)?;
            let multiplier = self.integer(1_103_515_245, Type::I32);
            state = self.binary(Binary::Mul, state, multiplier)?;
            let increment = self.integer(12_345, Type::I32);
            state = self.binary(Binary::Add, state, increment)?;
        }

        // The state spans the signed 32-bit integers, and is scaled to span `min..max`.
        let state = self.cast(state, Type::F64);
        let unsigned = self.binary(Binary::Add, offset, state)?;
        let range = self.binary(Binary::Sub, max, min)?;
        let unit = self.float(2.328_306_4e-10, FloatFormat::F64);
        let scale = self.binary(Binary::Mul, range, unit)?;
        let scaled = self.binary(Binary::Mul, unsigned, scale)?;
        let value = self.binary(Binary::Add, scaled, min)?;
        Ok(self.cast(value, element))
    }
}
