use std::fmt::Write as _;

use rustc_apfloat::Float as _;
use rustc_apfloat::ieee::Quad;

use super::Writer;
use crate::{Attr, AttrKind, Dense, Float, FloatFormat, Int, Rounding, Scalar, Signedness, Type};

/// Constants with more elements than this are written in hexadecimal.
const MOST_DECIMAL_ELEMENTS: i64 = 100;

/// A constant whose digits belong at an offset of a text.
pub struct Omitted {
    pub at: usize,
    dense: Dense,
}

impl Omitted {
    pub fn write_digits(&self, out: &mut String) {
        if let Some(lazy) = self.dense.lazy() {
            lazy.write_digits(out);
        }
    }
}

impl Writer {
    pub fn integer(&mut self, value: &Int, ty: Type) -> &mut Self {
        if ty == Type::I1 {
            return self.text(if value.is_zero() { "false" } else { "true" });
        }
        let value = if ty.signedness() == Some(Signedness::Unsigned) { value.unsigned() } else { value.signed() };
        match i64::try_from(&value) {
            Ok(small) => self.number(small),
            Err(_) => self.text(&value.to_string()),
        }
    }

    /// Six digits if they read back as the same value, then all digits, and the bits as a last resort.
    pub fn float(&mut self, value: Float) -> &mut Self {
        // MLIR reads digits as a double, whatever their type.
        let is_a_double = value.format.width() <= 64 || value.convert(FloatFormat::F64, Rounding::NearestEven).1;
        if is_a_double && !value.is_nan() && !value.is_infinite() {
            let exact = value.to_quad();
            let short = format!("{exact:#padding$.6}", padding = 0);
            if read_back(&short, value.format) == Some(value) {
                return self.text(&short);
            }
            // 59/196 is about log10(2).
            let digits = 2 + value.format.precision() as usize * 59 / 196;
            let long = format!("{exact:3.digits$}");
            if long.contains('.') {
                return self.text(&long);
            }
        }
        _ = write!(self, "0x{:X}", value.bits);
        self
    }

    pub fn scalar(&mut self, value: &Scalar, ty: Type) -> &mut Self {
        match value {
            Scalar::Int(value) => self.integer(value, if value.width() == 1 { Type::I1 } else { ty }),
            Scalar::Float(value) => self.float(*value),
        }
    }

    pub(super) fn dense_array_items(&mut self, attr: &Attr) -> &mut Self {
        match attr.kind() {
            AttrKind::I64Array(values) => self.list(values.iter().copied(), Self::number),
            AttrKind::DenseArray(dense) => {
                let ty = dense.ty().element();
                self.list(dense.scalars().into_iter().flatten(), |writer, value| writer.scalar(&value, ty))
            }
            _ => self,
        }
    }

    /// What stands between `dense<` and `>`.
    pub(super) fn elements(&mut self, attr: &Attr, allow_hex: bool) -> &mut Self {
        let dense = match attr.kind() {
            AttrKind::Dense(dense) => dense,
            AttrKind::DenseStrings { ty, strings } => {
                return self.nested(*ty, strings.len() == 1, |writer, index| writer.string(&strings[index]));
            }
            _ => return self,
        };
        let ty = dense.ty();
        let scalar = Dense::scalar_type(dense.ty());
        let has_one_layout = ty.element().width() != Some(1) || !self.versions.straddles(Dense::BYTE_BOOLEANS_SINCE);
        if allow_hex && has_one_layout && !dense.is_splat() && ty.element_count() > Some(MOST_DECIMAL_ELEMENTS) {
            return self.text("\"0x").raw_elements(dense).text("\"");
        }
        self.nested(ty, dense.is_splat(), |writer, index| {
            if ty.element().is_complex() {
                let [real, imaginary] = [0, 1].map(|part| dense.get(2 * index + part));
                writer.text("(").scalar(&real, scalar).text(",").scalar(&imaginary, scalar).text(")")
            } else {
                writer.scalar(&dense.get(index), scalar)
            }
        })
    }

    fn raw_elements(&mut self, dense: &Dense) -> &mut Self {
        match dense.lazy() {
            _ if self.limit != usize::MAX => return self.text("…"),
            Some(_) if let Some(omitted) = &mut self.omitted => {
                omitted.push(Omitted { at: self.out.len(), dense: dense.clone() })
            }
            Some(lazy) => lazy.write_digits(&mut self.out),
            None if dense.ty().element().width() == Some(1)
                && self.versions.oldest() < Some(Dense::BYTE_BOOLEANS_SINCE) =>
            {
                let pack = |bits: &[u8]| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit);
                self.hex_digits(&dense.bytes().chunks(8).map(pack).collect::<Vec<u8>>());
            }
            None => self.hex_digits(dense.bytes()),
        }
        self
    }

    /// Each element, in one level of brackets for each dimension.
    fn nested(&mut self, ty: Type, splat: bool, write: impl Fn(&mut Self, usize) -> &mut Self) -> &mut Self {
        if splat {
            return write(self, 0);
        }
        let shape = ty.shape().unwrap_or_default();
        let boundaries_at = |index: usize| {
            let strides = shape.iter().rev().scan(1usize, |stride, &size| {
                *stride = stride.saturating_mul(size as usize);
                Some(*stride)
            });
            strides.take_while(|&stride| index.is_multiple_of(stride)).count()
        };
        self.list(0..ty.element_count().unwrap_or(0) as usize, |writer, index| {
            writer.out.extend(std::iter::repeat_n('[', boundaries_at(index)));
            write(writer, index).out.extend(std::iter::repeat_n(']', boundaries_at(index + 1)));
            writer
        })
    }
}

fn read_back(text: &str, format: FloatFormat) -> Option<Float> {
    if format.width() <= 64 {
        return Some(Float::from_f64(format, text.parse().ok()?));
    }
    let wide = Float { format: FloatFormat::F128, bits: text.parse::<Quad>().ok()?.to_bits() };
    Some(wide.convert(format, Rounding::NearestEven).0)
}
