//! The builtin types.

use mlir_core::def::TensorEncoding;
use mlir_core::{Attr, AttrKind, Code, DYNAMIC, FloatFormat, Signedness, Type, TypeKind, Types, Version, Versions};
use smallvec::SmallVec;

use super::{Parsed, Parser};
use crate::lexer::Kind;
use crate::limits::WIDEST_INTEGER;
use crate::{Feature, Span};

pub type Shape = SmallVec<[i64; 6]>;

/// In bytes.
const LONGEST_REMEMBERED_TYPE: usize = 200;

/// The signedness and the digits of `i32`, `si32` or `ui32`.
fn integer_name(word: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match word.as_bytes() {
        [b'i', _, ..] => (Signedness::Signless, &word[1..]),
        [b's', b'i', _, ..] => (Signedness::Signed, &word[2..]),
        [b'u', b'i', _, ..] => (Signedness::Unsigned, &word[2..]),
        _ => return None,
    };
    digits.bytes().all(|digit| digit.is_ascii_digit()).then_some((signedness, digits))
}

/// Whether a builtin type begins with this word.
pub fn is_type_keyword(word: &str) -> bool {
    matches!(word, "index" | "none" | "tensor" | "memref" | "vector" | "complex" | "tuple")
        || integer_name(word).is_some()
        || FloatFormat::from_name(word).is_some()
}

fn is_foreign(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Dialect(_) | TypeKind::Opaque { .. } | TypeKind::Unknown)
}

fn is_number(ty: Type) -> bool {
    ty.storage_width().is_some()
}

impl<'s> Parser<'s> {
    pub fn at_type(&self) -> bool {
        self.at_kind(Kind::Bang) || self.at("(") || (self.at_kind(Kind::Word) && is_type_keyword(self.token.text))
    }

    #[inline]
    pub fn ty(&mut self) -> Parsed<Type> {
        let common = match self.token.text {
            "i32" => Type::I32,
            "f32" => Type::F32,
            "index" => Type::INDEX,
            "i64" => Type::I64,
            "i1" => Type::I1,
            "f64" => Type::F64,
            _ => return self.other_type(),
        };
        self.bump();
        Ok(common)
    }

    /// One or more types.
    pub fn types(&mut self) -> Parsed<Types> {
        self.list(Self::ty)
    }

    /// `: type`
    pub fn colon_type(&mut self) -> Parsed<Type> {
        self.expect(":")?;
        self.ty()
    }

    /// `(inputs) -> results`, as its two lists. An alias of a function type will do.
    pub fn function_type(&mut self) -> Parsed<(Types, Types)> {
        if self.at("(") {
            let inputs = self.nested(|parser| parser.delimited("(", ")", Self::ty))?;
            self.expect_in("->", "in function type")?;
            return Ok((inputs, self.nested(Self::result_types)?));
        }
        let start = self.token.start;
        match self.ty()?.signature() {
            Some((inputs, results)) => Ok((inputs.into(), results.into())),
            None => self.error(self.since(start), "invalid kind of type specified: expected function type"),
        }
    }

    /// What follows an arrow: one type, or a list in parentheses.
    pub fn result_types(&mut self) -> Parsed<Types> {
        if self.at("(") { self.delimited("(", ")", Self::ty) } else { Ok([self.ty()?].into_iter().collect()) }
    }

    /// `-> results`, or nothing.
    pub fn arrow_types(&mut self) -> Parsed<Types> {
        if self.eat("->") { self.result_types() } else { Ok(Types::new()) }
    }

    /// A file spells the same few types over and over, so those that mean the same everywhere are remembered by text.
    fn other_type(&mut self) -> Parsed<Type> {
        let start = self.token.start;
        let plain_text = self.plain_type_text();
        if let Some(text) = plain_text
            && let Some(&ty) = self.types_by_text.get(text)
        {
            self.resume_at(start + text.len() as u32);
            return Ok(ty);
        }

        let dependences = self.segment.dependences.len();
        let ty = self.nested(Self::uncached_type)?;
        self.check_size(ty.contents(), start)?;
        if let Some(text) = plain_text
            && self.since(start).len() as usize == text.len()
            && self.segment.dependences.len() == dependences
        {
            self.types_by_text.insert(text, ty);
        }
        Ok(ty)
    }

    /// The text of a `word<…>` that names no alias, symbol or dialect, and so always means the same.
    fn plain_type_text(&mut self) -> Option<&'s str> {
        let rest = self.lexer.rest(self.token.start);
        let bytes = rest.as_bytes();
        if !self.at_kind(Kind::Word) || bytes.get(self.token.text.len()) != Some(&b'<') {
            return None;
        }
        let mut depth = 0;
        for (index, byte) in bytes.iter().enumerate().take(LONGEST_REMEMBERED_TYPE).skip(self.token.text.len()) {
            match byte {
                b'<' => depth += 1,
                b'>' if depth == 1 => return Some(&rest[..=index]),
                b'>' => depth -= 1,
                b'#' | b'!' | b'@' | b'"' | b'(' | b'\n' | b'\r' => break,
                _ => {}
            }
        }
        None
    }

    fn uncached_type(&mut self) -> Parsed<Type> {
        let token = self.token;
        let simple = match token.text {
            _ if token.kind == Kind::Bang => return self.dialect_type(),
            "(" => return self.function_type().map(|(inputs, results)| Type::function(inputs, results)),
            "tensor" => return self.bracketed_type(Self::tensor),
            "memref" => return self.bracketed_type(Self::memref),
            "vector" => return self.bracketed_type(Self::vector),
            "complex" => return self.bracketed_type(Self::complex),
            "tuple" => return self.bracketed_type(Self::tuple),
            "index" => Type::INDEX,
            "none" => Type::NONE,
            "token" => {
                self.depend(token.span(), Versions::since(Version::V23), Feature::Type("token"));
                Type::new(TypeKind::Token)
            }
            // It came with LLVM 24, and we cannot compute in it.
            "f8E5M3FNU" => return self.give_up(),
            word if let Some((signedness, digits)) = integer_name(word) => match digits.parse() {
                Ok(width @ ..=WIDEST_INTEGER) => Type::new(TypeKind::Integer { width, signedness }),
                _ => {
                    let message = format_args!("integer bitwidth is limited to {WIDEST_INTEGER} bits");
                    return self.fail(Code::InvalidType, token.span(), message);
                }
            },
            word if let Some(format) = FloatFormat::from_name(word) => Type::float(format),
            _ => return self.expected("non-function type"),
        };
        self.bump();
        Ok(simple)
    }

    fn bracketed_type(&mut self, body: fn(&mut Self) -> Parsed<Type>) -> Parsed<Type> {
        let name = self.bump().text;
        if !self.eat("<") {
            return self.expected(format_args!("'<' in {name} type"));
        }
        let ty = body(self)?;
        if !self.eat(">") {
            return self.expected(format_args!("'>' in {name} type"));
        }
        Ok(ty)
    }

    fn element_type(&mut self, valid: fn(Type) -> bool, message: &str) -> Parsed<Type> {
        let start = self.token.start;
        let ty = self.ty()?;
        if valid(ty) { Ok(ty) } else { self.fail(Code::InvalidType, self.since(start), message) }
    }

    fn complex(&mut self) -> Parsed<Type> {
        let valid = |ty: Type| ty.width().is_some() || ty == Type::UNKNOWN;
        Ok(Type::new(TypeKind::Complex(self.element_type(valid, "invalid element type for complex")?)))
    }

    fn tuple(&mut self) -> Parsed<Type> {
        let types = if self.at(">") { Types::new() } else { self.types()? };
        Ok(Type::new(TypeKind::Tuple(types.into_vec().into())))
    }

    fn vector(&mut self) -> Parsed<Type> {
        let start = self.token.start;
        let mut shape = Vec::new();
        let mut scalable = Vec::new();
        while self.at_kind(Kind::Integer) || self.at("[") {
            let bracketed = self.eat("[");
            shape.push(self.dimension()?);
            if bracketed && !self.eat("]") {
                return self.wrong_token("missing ']' closing scalable dimension");
            }
            scalable.push(bracketed);
            self.times()?;
        }
        if shape.contains(&0) {
            let sizes: Vec<String> = shape.iter().map(i64::to_string).collect();
            let message = format!("vector types must have positive constant sizes but got {}", sizes.join(", "));
            return self.fail(Code::InvalidType, self.since(start), message);
        }
        let message = "failed to verify 'elementType': VectorElementTypeInterface instance";
        let element = self.element_type(|ty| is_number(ty) || is_foreign(ty), message)?;
        Ok(Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element }))
    }

    fn tensor(&mut self) -> Parsed<Type> {
        let shape = self.shape_or_star()?;
        let valid = |ty: Type| is_number(ty) || ty.is_complex() || ty.is_vector() || is_foreign(ty);
        let element = self.element_type(valid, "invalid tensor element type")?;
        let start = self.token.start;
        let encoding = if self.eat(",") && !self.at(">") { Some(self.attr()?) } else { None };
        if shape.is_none() && encoding.is_some() {
            return self.fail(Code::InvalidType, self.since(start), "cannot apply encoding to unranked tensor");
        }
        if let Some(AttrKind::Dialect(instance)) = encoding.as_ref().map(Attr::kind)
            && let Some(TensorEncoding(objection)) = instance.def.extensions.get()
            && let Some(problem) = shape.as_ref().and_then(|shape| objection(instance, shape))
        {
            return self.fail(Code::InvalidType, self.since(start), problem);
        }
        Ok(Type::new(TypeKind::Tensor { shape: shape.map(|shape| shape[..].into()), element, encoding }))
    }

    fn memref(&mut self) -> Parsed<Type> {
        let shape = self.shape_or_star()?;
        let valid = |ty: Type| is_number(ty) || ty.is_complex() || ty.is_vector() || ty.is_memref() || is_foreign(ty);
        let element = self.element_type(valid, "invalid memref element type")?;
        let mut layout = None;
        let mut space = None;
        while self.eat(",") {
            let start = self.token.start;
            let attr = self.attr()?;
            let rank = shape.as_ref().map(Shape::len);
            let is_layout = match attr.kind() {
                AttrKind::AffineMap(_) | AttrKind::Strided { .. } => true,
                AttrKind::Dialect(instance) if instance.def.tags.contains(&"MemRefLayoutAttrInterface") => true,
                AttrKind::Dialect(_) | AttrKind::Opaque { .. } => self.at(",") && layout.is_none(),
                _ => false,
            };
            if let Some(problem) = memref_attr_problem(&attr, is_layout, space.is_some(), rank) {
                return self.fail(Code::InvalidType, self.since(start), problem);
            }
            if is_layout {
                layout = Some(attr);
            } else {
                space = Some(attr);
            }
        }
        if !self.at(">") {
            return self.expected("',' or '>' in memref type");
        }
        Ok(Type::memref(shape.as_deref(), element, layout, space))
    }

    fn shape_or_star(&mut self) -> Parsed<Option<Shape>> {
        if self.eat("*") { self.times().map(|()| None) } else { self.dimensions(true).map(Some) }
    }

    /// `2x?x4`, with an `x` after the last size too if `trailing_x` is set. It may be empty.
    pub fn dimensions(&mut self, trailing_x: bool) -> Parsed<Shape> {
        let mut shape = Shape::new();
        while self.at_kind(Kind::Integer) || self.at("?") {
            shape.push(if self.eat("?") { DYNAMIC } else { self.dimension()? });
            if !trailing_x && !self.token.text.starts_with('x') {
                break;
            }
            self.times()?;
        }
        Ok(shape)
    }

    fn dimension(&mut self) -> Parsed<i64> {
        // `0xf32` is a size and a type, not a number.
        let digits = if self.token.text.starts_with("0x") { "0" } else { self.token.text };
        let span = Span::new(self.token.start, self.token.start + digits.len() as u32);
        let Ok(size) = digits.parse() else { return self.fail(Code::InvalidType, span, "invalid dimension") };
        self.resume_at(span.end);
        Ok(size)
    }

    /// The `x` of a shape, which the lexer joins to what follows.
    pub fn times(&mut self) -> Parsed {
        if !self.token.text.starts_with('x') {
            return self.expected("'x' in dimension list");
        }
        self.resume_at(self.token.start + 1);
        Ok(())
    }
}

/// Why a memref of this rank cannot have the attribute as its layout, or else as its memory space.
fn memref_attr_problem(attr: &Attr, is_layout: bool, follows_space: bool, rank: Option<usize>) -> Option<String> {
    Some(match (attr.kind(), rank) {
        _ if follows_space && is_layout => "expected memory space to be last in memref type".into(),
        _ if follows_space => "multiple memory spaces specified in memref type".into(),
        (_, None) if is_layout => "cannot have affine map for unranked memref type".into(),
        (AttrKind::AffineMap(map), Some(rank)) if map.dims as usize != rank => {
            format!("memref layout mismatch between rank and affine map: {rank} != {}", map.dims)
        }
        (AttrKind::Strided { strides, .. }, Some(rank)) if strides.len() != rank => {
            "expected the number of strides to match the rank".into()
        }
        _ if is_layout || is_memory_space(attr) => return None,
        _ => "unsupported memory space Attribute".into(),
    })
}

fn is_memory_space(attr: &Attr) -> bool {
    use AttrKind::{Dialect, Dictionary, Integer, Opaque, String};
    matches!(attr.kind(), Integer { .. } | String { .. } | Dictionary(_) | Dialect(_) | Opaque { .. })
}
