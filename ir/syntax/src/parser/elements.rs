//! `dense<…>`, `sparse<…>` and `dense_resource<…>`.
//!
//! The type comes after the elements, so they are passed over once for their shape and read again for their values.

use mlir_core::{Attr, AttrKind, Code, Dense, LazyBytes, Scalar, Type, Versions};

use super::types::Shape;
use super::{Parsed, Parser, Position};
use crate::lexer::{Kind, Token, unquote};
use crate::text::Shared;
use crate::{Feature, Span, limits};

/// Elements whose type is not yet known.
struct Elements<'s> {
    position: Position<'s>,
    span: Span,
    /// Empty for a single element.
    shape: Shape,
    count: usize,
}

impl Elements<'_> {
    /// A single element takes the shape that is implied.
    fn shape_or(&self, implied: &[i64]) -> Shape {
        Shape::from(if self.shape.is_empty() { implied } else { &self.shape })
    }
}

/// Hexadecimal digits that are known to be valid.
struct Hex(Shared);

impl LazyBytes for Hex {
    fn byte_count(&self) -> usize {
        self.0.len() / 2
    }

    fn decode(&self, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count.min(self.byte_count())];
        faster_hex::hex_decode_unchecked(&self.0.as_bytes()[..2 * bytes.len()], &mut bytes);
        bytes
    }

    fn write_digits(&self, out: &mut String) {
        let start = out.len();
        out.push_str(&self.0);
        out[start..].make_ascii_uppercase();
    }
}

/// The digits of a `"0x…"` token.
pub(super) fn hex_digits(token: Token<'_>) -> Option<&str> {
    let digits = token.text.strip_prefix("\"0x")?.strip_suffix('"')?;
    (digits.len() % 2 == 0 && faster_hex::hex_check(digits.as_bytes())).then_some(digits)
}

fn spelled(shape: &[i64]) -> String {
    shape.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

impl<'s> Parser<'s> {
    pub(super) fn dense(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", "after 'dense'")?;
        // Since LLVM 23, the type may come first, for elements of a dialect's type.
        if matches!(self.token.text, "tensor" | "vector") {
            return self.give_up();
        }
        let elements = if self.at(">") { self.no_elements() } else { self.elements()? };
        self.expect(">")?;
        let ty = self.elements_type(ty)?;
        self.elements_as(&elements, ty)
    }

    pub(super) fn dense_resource(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", "after 'dense_resource'")?;
        let key = self.keyword_or_string()?.into();
        self.expect(">")?;
        let start = self.token.start;
        let ty = ty.map_or_else(|| self.colon_type(), Ok)?;
        if !ty.is_shaped() && !ty.contents().inexact {
            return self.fail(Code::InvalidAttribute, self.since(start), "`dense_resource` expected a shaped type");
        }
        Ok(Attr::new(AttrKind::DenseResource { ty, key }))
    }

    pub(super) fn sparse(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let start = self.bump().start;
        self.expect_in("<", "after 'sparse'")?;
        let (indices, values) = if self.at(">") {
            (self.no_elements(), self.no_elements())
        } else {
            let indices = self.elements()?;
            self.expect(",")?;
            (indices, self.elements()?)
        };
        self.expect(">")?;
        let ty = self.elements_type(ty)?;
        let shape = ty.shape().unwrap_or_default();
        let index_shape = indices.shape_or(&[indices.count as i64, shape.len() as i64]);
        let value_shape = values.shape_or(&index_shape[..1]);
        let indices = self.elements_as(&indices, Type::tensor(&index_shape, Type::I64))?;
        let values = self.elements_as(&values, Type::tensor(&value_shape, ty.element()))?;
        let problem = match (&index_shape[..], &value_shape[..]) {
            (_, [_, _, ..]) => Some("expected 1-d tensor for sparse element values".to_owned()),
            (&[count, rank], &[given]) if count == given && rank as usize == shape.len() => None,
            (&[count], &[given]) if count == given && shape.len() == 1 => None,
            _ => Some(format!(
                "expected shape ([{}]); inferred shape of indices literal ([{}]); inferred shape of values literal ([{}])",
                spelled(shape),
                spelled(&index_shape),
                spelled(&value_shape)
            )),
        };
        match problem.or_else(|| outside_shape(&indices, ty)) {
            Some(problem) => self.fail(Code::InvalidAttribute, self.since(start), problem),
            None => Ok(Attr::new(AttrKind::Sparse { ty, indices, values })),
        }
    }

    fn elements_type(&mut self, implied: Option<Type>) -> Parsed<Type> {
        let start = self.peek().start;
        let ty = implied.map_or_else(|| self.colon_type(), Ok)?;
        if ty.has_static_shape() {
            Ok(ty)
        } else if ty.is_shaped() {
            self.fail(Code::InvalidAttribute, self.since(start), "elements literal type must have static shape")
        } else if matches!(ty.kind(), mlir_core::TypeKind::Dialect(_)) || ty.contents().inexact {
            // A dialect's type may be shaped.
            self.give_up()
        } else {
            self.fail(Code::InvalidAttribute, self.since(start), "elements literal must be a shaped type")
        }
    }

    fn no_elements(&self) -> Elements<'s> {
        Elements { position: self.position(), span: self.span(), shape: Shape::new(), count: 0 }
    }

    fn elements(&mut self) -> Parsed<Elements<'s>> {
        let mut elements = self.no_elements();
        elements.shape = self.element_or_list(&mut elements.count)?;
        elements.span = self.since(elements.span.start);
        Ok(elements)
    }

    fn element_or_list(&mut self, count: &mut usize) -> Parsed<Shape> {
        if !self.eat("[") {
            *count += 1;
            return self.skip_element().map(|()| Shape::new());
        }
        let mut inner = None;
        let mut length = 0;
        while !(length == 0 && self.at("]")) {
            let start = self.token.start;
            let shape = self.nested(|parser| parser.element_or_list(count))?;
            if *inner.get_or_insert_with(|| shape.clone()) != shape {
                let message = "tensor literal is invalid; ranks are not consistent between elements";
                return self.fail(Code::InvalidAttribute, self.since(start), message);
            }
            length += 1;
            if !self.eat(",") {
                break;
            }
        }
        self.expect("]")?;
        Ok([length].into_iter().chain(inner.into_iter().flatten()).collect())
    }

    fn skip_element(&mut self) -> Parsed {
        match (self.token.kind, self.token.text) {
            (Kind::Integer | Kind::Float, _) | (_, "-") => self.literal().map(drop),
            (Kind::String, _) | (_, "true" | "false") => Ok(_ = self.bump()),
            (_, "(") => self.nested(|parser| {
                parser.bump();
                parser.skip_element()?;
                parser.expect_in(",", "between complex elements")?;
                parser.skip_element()?;
                parser.expect_in(")", "after complex elements")
            }),
            _ => self.expected("element literal of primitive type"),
        }
    }

    fn elements_as(&mut self, elements: &Elements<'s>, ty: Type) -> Parsed<Attr> {
        let shape = ty.shape().unwrap_or_default();
        if !elements.shape.is_empty() && elements.shape[..] != *shape {
            let inferred = spelled(&elements.shape);
            let message =
                format!("inferred shape of elements literal ([{inferred}]) does not match type ([{}])", spelled(shape));
            return self.fail(Code::InvalidAttribute, elements.span, message);
        }
        if elements.count == 0 && ty.element_count() != Some(0) {
            let message = format_args!("parsed zero elements, but type ('{ty}') expected at least 1");
            return self.fail(Code::InvalidAttribute, elements.span, message);
        }

        let first = elements.position.token;
        let is_numeric = Dense::scalar_type(ty).storage_width().is_some();
        if first.kind == Kind::String && is_numeric {
            return self.hex_elements(first, ty);
        }
        let most_bytes = (1 << 22) + limits::CONSTANT_GROWTH * elements.span.len() as usize;
        if Dense::element_size(ty).saturating_mul(elements.count) > most_bytes {
            return self.fail(Code::Limit, elements.span, "this constant is too large for its element type");
        }

        let end = self.position();
        self.return_to(elements.position);
        let attr = if is_numeric { self.numbers(elements.count, ty)? } else { self.strings(elements.count, ty)? };
        self.return_to(end);
        Ok(attr)
    }

    fn skip_to_element(&mut self) {
        while matches!(self.token.text, "[" | "]" | ",") {
            self.bump();
        }
    }

    fn numbers(&mut self, count: usize, ty: Type) -> Parsed<Attr> {
        let scalar = Dense::scalar_type(ty);
        let size = Dense::scalar_size(ty);
        let is_complex = ty.element().is_complex();
        let mut bytes = Vec::with_capacity(count * Dense::element_size(ty));
        for _ in 0..count {
            self.skip_to_element();
            if self.at("(") != is_complex {
                let message = format_args!("these elements are not of type '{}'", ty.element());
                return self.fail(Code::InvalidAttribute, self.span(), message);
            }
            self.eat("(");
            self.element_scalar(scalar)?.write_le_bytes(size, &mut bytes);
            if is_complex {
                self.eat(",");
                self.element_scalar(scalar)?.write_le_bytes(size, &mut bytes);
            }
            self.eat(")");
        }
        Ok(Attr::new(AttrKind::Dense(Dense::from_bytes(ty, bytes))))
    }

    #[inline]
    fn element_scalar(&mut self, ty: Type) -> Parsed<Scalar> {
        if ty.is_integer() && (self.at_kind(Kind::Float) || (self.at("-") && self.peek().kind == Kind::Float)) {
            let message = "expected integer elements, but parsed floating-point";
            return self.fail(Code::InvalidAttribute, self.span(), message);
        }
        self.scalar(ty)
    }

    fn strings(&mut self, count: usize, ty: Type) -> Parsed<Attr> {
        let mut strings: Vec<Box<[u8]>> = Vec::new();
        for _ in 0..count {
            self.skip_to_element();
            if !self.at_kind(Kind::String) {
                // A dialect's type may say how its constants are stored.
                let message = format!("expected string token, got {}", self.token.text);
                return if ty.contents().inexact {
                    self.give_up()
                } else {
                    self.fail(Code::InvalidAttribute, self.span(), message)
                };
            }
            strings.push(unquote(self.bump().text).into());
        }
        if strings.iter().all(|string| *string == strings[0]) {
            strings.truncate(1);
        }
        Ok(Attr::new(AttrKind::DenseStrings { ty, strings: strings.into() }))
    }

    fn hex_elements(&mut self, token: Token, ty: Type) -> Parsed<Attr> {
        if hex_digits(token).is_none() {
            let message = "expected string containing hex digits starting with `0x`";
            return self.fail(Code::InvalidAttribute, token.span(), message);
        }
        let hex = Hex(self.lexer.text.share(Span::new(token.start + 3, token.end() - 1)));
        let count = ty.element_count().map_or(usize::MAX, |count| count as usize);
        let size = Dense::element_size(ty);
        let dense = if ty.element().width() == Some(1) {
            self.hex_booleans(&hex.decode(usize::MAX), count, ty, token.span())?
        } else {
            let fits = hex.byte_count() == size || Some(hex.byte_count()) == size.checked_mul(count);
            fits.then(|| Dense::from_lazy(ty, Box::new(hex)))
        };
        match dense {
            Some(dense) => Ok(Attr::new(AttrKind::Dense(dense))),
            None => {
                let message = format_args!("elements hex data size is invalid for provided type: '{ty}'");
                self.fail(Code::InvalidAttribute, token.span(), message)
            }
        }
    }

    /// By whichever layout they fit. `None` if that is neither.
    fn hex_booleans(&mut self, data: &[u8], count: usize, ty: Type, span: Span) -> Parsed<Option<Dense>> {
        let change = Dense::BYTE_BOOLEANS_SINCE;
        let as_bits = unpack_bits(data, count).map(|bytes| Dense::from_bytes(ty, bytes));
        let fits_bytes =
            (data.len() == 1 || data.len() == count) && data.iter().all(|byte| matches!(byte, 0 | 1 | 0xFF));
        let as_bytes = fits_bytes.then(|| Dense::from_bytes(ty, data.iter().map(|&byte| byte.min(1)).collect()));
        let (dense, versions, feature) = match (as_bits, as_bytes) {
            (as_bits, as_bytes) if as_bits == as_bytes => return Ok(as_bits),
            (as_bits, None) => (as_bits, Versions::before(change), Feature::HexBooleans),
            (None, as_bytes) => (as_bytes, Versions::since(change), Feature::HexBooleans),
            (as_bits, as_bytes) => {
                let Some(version) = self.definitions.version() else {
                    self.frame.ambiguous_booleans = Some(span);
                    return self.give_up();
                };
                (if version < change { as_bits } else { as_bytes }, Versions::ALL, Feature::AmbiguousBooleans)
            }
        };
        self.depend(span, versions, feature);
        Ok(dense)
    }
}

/// Booleans that are written eight to a byte.
fn unpack_bits(packed: &[u8], count: usize) -> Option<Vec<u8>> {
    match packed {
        [splat @ (0 | 0xFF)] => Some(vec![splat & 1]),
        _ => (packed.len() == count.div_ceil(8))
            .then(|| (0..count).map(|bit| packed[bit / 8] >> (bit % 8) & 1).collect()),
    }
}

fn outside_shape(indices: &Attr, ty: Type) -> Option<String> {
    let indices = indices.to_i64s()?;
    let shape = ty.shape().filter(|shape| !shape.is_empty())?;
    let outside = |index: &[i64]| index.iter().zip(shape).any(|(at, &size)| !(0..size).contains(at));
    let (number, index) = indices.chunks(shape.len()).enumerate().find(|(_, index)| outside(index))?;
    let index = spelled(index);
    Some(format!(
        "sparse index #{number} is not contained within the value shape, with index=[{index}], and type='{ty}'"
    ))
}
