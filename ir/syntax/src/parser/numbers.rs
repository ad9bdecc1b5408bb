//! Integer and float literals.

use mlir_core::{BitTest, Code, Float, FloatFormat, IBig, Int, Scalar, Signedness, Type, UBig};

use super::{Parsed, Parser};
use crate::lexer::{Kind, Token};
use crate::{Span, limits};

/// A number whose type is not yet known.
#[derive(Clone, Copy)]
pub(super) struct Literal<'s> {
    pub(super) token: Token<'s>,
    pub(super) negative: bool,
    pub(super) span: Span,
}

impl Literal<'_> {
    fn digits(&self) -> (&str, u32) {
        self.token.text.strip_prefix("0x").map_or((self.token.text, 10), |digits| (digits, 16))
    }

    #[inline]
    pub(super) fn small(&self) -> Option<u64> {
        let (digits, radix) = self.digits();
        u64::from_str_radix(digits, radix).ok()
    }
}

impl<'s> Parser<'s> {
    pub fn at_integer(&self) -> bool {
        self.at_kind(Kind::Integer) || self.at("-")
    }

    fn eat_bool(&mut self) -> Option<bool> {
        if self.eat("true") {
            Some(true)
        } else if self.eat("false") {
            Some(false)
        } else {
            None
        }
    }

    /// A signed integer, or `true` or `false`.
    pub fn integer(&mut self) -> Parsed<i64> {
        if let Some(truth) = self.eat_bool() {
            return Ok(truth.into());
        }
        let start = self.token.start;
        let negative = self.eat("-");
        if !self.at_kind(Kind::Integer) {
            return self.expected("integer value");
        }
        let literal = Literal { token: self.bump(), negative, span: self.since(start) };
        let value = literal.small().map(|size| if negative { -i128::from(size) } else { size.into() });
        let value = value.and_then(|value| i64::try_from(value).ok());
        value.map_or_else(|| self.error(literal.span, "integer value too large"), Ok)
    }

    /// A number, `true` or `false`, as a constant of this integer, index or float type.
    pub fn scalar(&mut self, ty: Type) -> Parsed<Scalar> {
        let span = self.span();
        if let Some(truth) = self.eat_bool() {
            return match ty.width() {
                Some(1) => Ok(Scalar::Int(Int::from_bool(truth))),
                _ => self.fail(Code::InvalidAttribute, span, "expected i1 type for 'true' or 'false' values"),
            };
        }
        let literal = self.literal()?;
        self.literal_as(literal, ty)
    }

    #[inline]
    pub(super) fn literal(&mut self) -> Parsed<Literal<'s>> {
        let start = self.token.start;
        let negative = self.eat("-");
        match self.token.kind {
            Kind::Integer | Kind::Float if self.token.text.len() > limits::LITERAL_DIGITS => {
                let message = format_args!("a number has more than {} digits", limits::LITERAL_DIGITS);
                self.fail(Code::Limit, self.span(), message)
            }
            Kind::Integer | Kind::Float => Ok(Literal { token: self.bump(), negative, span: self.since(start) }),
            _ => self.expected("constant integer or floating point value"),
        }
    }

    pub(super) fn literal_as(&mut self, literal: Literal, ty: Type) -> Parsed<Scalar> {
        let scalar = match (ty.float_format(), ty.storage_width()) {
            (Some(format), _) => float_of(literal, format).map(Scalar::Float),
            _ if literal.token.kind == Kind::Float => Err("floating point value not valid for specified type"),
            (None, Some(width)) => integer_of(literal, ty, width).map(Scalar::Int),
            (None, None) => Err("integer literal not valid for specified type"),
        };
        scalar.or_else(|message| {
            if ty.contents().inexact {
                self.give_up()
            } else {
                self.fail(Code::InvalidAttribute, literal.span, message)
            }
        })
    }
}

fn magnitude(literal: Literal) -> UBig {
    let (digits, radix) = literal.digits();
    literal.small().map_or_else(|| UBig::from_str_radix(digits, radix).unwrap_or_default(), UBig::from)
}

fn integer_of(literal: Literal, ty: Type, width: u32) -> Result<Int, &'static str> {
    if literal.negative && ty.signedness() == Some(Signedness::Unsigned) {
        return Err("negative integer literal not valid for unsigned integer type");
    }
    let size = magnitude(literal);
    let fits = size.bit_len() <= width as usize;
    let value = Int::wrap(width, if literal.negative { -IBig::from(size) } else { size.into() });
    // A signless integer may be written as unsigned.
    let sign_matters = literal.negative || ty.is_index() || ty.signedness() == Some(Signedness::Signed);
    if fits && (!sign_matters || value.is_negative() == literal.negative) {
        Ok(value)
    } else {
        Err("integer constant out of range for attribute")
    }
}

fn float_of(literal: Literal, format: FloatFormat) -> Result<Float, &'static str> {
    if literal.token.kind == Kind::Float {
        let value: f64 = literal.token.text.parse().map_err(|_| "floating point value too large for attribute")?;
        return Ok(Float::from_f64(format, if literal.negative { -value } else { value }));
    }
    if !literal.token.text.starts_with("0x") {
        return Err(
            "unexpected decimal integer literal for a floating point value; add a trailing dot to make the literal a float",
        );
    }
    if literal.negative {
        return Err("hexadecimal float literal should not have a leading minus");
    }
    let bits = Some(magnitude(literal)).filter(|bits| bits.bit_len() <= format.width() as usize);
    let bits = bits.and_then(|bits| u128::try_from(bits).ok());
    Ok(Float { format, bits: bits.ok_or("hexadecimal float constant out of range for type")? })
}
