//! The builtin attributes, other than elements, affine structures and locations.

use mlir_core::{Attr, AttrKind, Code, DYNAMIC, Name, NamedAttr, NewOp, Scalar, Type};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Parsed, Parser};
use crate::diagnostic::excerpt;
use crate::lexer::{Kind, unquote};
use crate::segment::MarkKind;

/// In bits. A short text would otherwise fill the memory.
const WIDEST_ITEM: u32 = 1024;

/// So many of a dictionary's keys are scanned for a duplicate, which beats hashing for the few that most have.
const SCANNED_KEYS: usize = 16;

type Entries = SmallVec<[NamedAttr; 2]>;

/// Whether a builtin attribute begins with this word.
pub fn is_attribute_keyword(word: &str) -> bool {
    const WORDS: &[&str] = &[
        "true",
        "false",
        "unit",
        "dense",
        "dense_resource",
        "sparse",
        "array",
        "affine_map",
        "affine_set",
        "strided",
        "distinct",
        "loc",
    ];
    WORDS.contains(&word)
}

impl Parser<'_> {
    pub fn at_attr(&self) -> bool {
        match self.token.kind {
            Kind::Integer | Kind::Float | Kind::String | Kind::Symbol | Kind::Hash => true,
            _ => matches!(self.token.text, "-" | "[" | "{") || is_attribute_keyword(self.token.text) || self.at_type(),
        }
    }

    pub fn attr(&mut self) -> Parsed<Attr> {
        self.attr_of(None)
    }

    /// An attribute whose `: type` is left out, since it is always this.
    pub fn typed_attr(&mut self, ty: Type) -> Parsed<Attr> {
        self.attr_of(Some(ty))
    }

    fn attr_of(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let start = self.token.start;
        let attr = self.nested(|parser| parser.unchecked_attr(ty))?;
        self.check_size(attr.contents(), start)?;
        Ok(attr)
    }

    fn unchecked_attr(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        match (self.token.kind, self.token.text) {
            (Kind::Integer | Kind::Float, _) | (_, "-") => self.number_attr(ty),
            (Kind::String, _) => {
                let bytes = self.string()?.into();
                let ty = self.type_after_colon(ty)?.filter(|&ty| ty != Type::NONE);
                Ok(Attr::new(AttrKind::String { bytes, ty }))
            }
            (Kind::Symbol, _) => self.symbol_ref(),
            (Kind::Hash, _) => self.dialect_attr(ty),
            (_, "[") => self.delimited("[", "]", Self::attr).map(|items: Vec<Attr>| Attr::array(items)),
            (_, "{") => self.dictionary(),
            (_, "true" | "false") => Ok(Attr::bool(self.bump().text == "true")),
            (_, "unit") => self.expect("unit").map(|()| Attr::unit()),
            (_, "dense") => self.dense(ty),
            (_, "dense_resource") => self.dense_resource(ty),
            (_, "sparse") => self.sparse(ty),
            (_, "array") => self.dense_array(),
            (_, "affine_map" | "affine_set") => self.affine_attr(),
            (_, "strided") => self.strided(),
            (_, "distinct") => self.distinct(),
            (_, "loc") => self.location_attr(),
            _ if self.at_type() => self.ty().map(Attr::from),
            _ => self.expected("attribute value"),
        }
    }

    pub(super) fn type_after_colon(&mut self, implied: Option<Type>) -> Parsed<Option<Type>> {
        if implied.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(implied) }
    }

    fn number_attr(&mut self, ty: Option<Type>) -> Parsed<Attr> {
        let literal = self.literal()?;
        let usual = if literal.token.kind == Kind::Float { Type::F64 } else { Type::I64 };
        let ty = self.type_after_colon(ty)?.unwrap_or(usual);
        Ok(match self.literal_as(literal, ty)? {
            Scalar::Int(value) => Attr::new(AttrKind::Integer { value, ty }),
            Scalar::Float(value) => Attr::float(value),
        })
    }

    /// `@a::@b`
    pub fn symbol_ref(&mut self) -> Parsed<Attr> {
        let mut path = Vec::new();
        loop {
            if !self.at_kind(Kind::Symbol) {
                return self.expected("nested symbol reference identifier");
            }
            if path.len() == crate::limits::NESTING as usize {
                return self.too_deep(self.span());
            }
            let name = self.bump();
            path.push(Attr::string(unquote(name.text)));
            let reference = Attr::new(AttrKind::SymbolRef(path[..].into()));
            self.mark(name.span(), MarkKind::Symbol(reference.clone()));
            if !(self.at(":") && self.peek().text == ":") {
                return Ok(reference);
            }
            self.expect_all(&[":", ":"])?;
        }
    }

    /// `@name`, as the string that names a symbol.
    pub fn symbol_name(&mut self) -> Parsed<Attr> {
        if !self.at_kind(Kind::Symbol) {
            return self.expected("valid '@'-identifier for symbol name");
        }
        let token = self.bump();
        let name = Attr::string(unquote(token.text));
        self.mark(token.span(), MarkKind::SymbolName(name.clone()));
        Ok(name)
    }

    /// `{name = value, flag}`
    pub fn dictionary(&mut self) -> Parsed<Attr> {
        let mut entries = Entries::new();
        self.entries(&mut entries)?;
        Ok(Attr::dictionary(entries))
    }

    /// An op's attributes, if a `{` comes next.
    #[inline]
    pub fn attr_dict(&mut self, op: &mut NewOp) -> Parsed {
        if self.at("{") { self.entries(&mut op.attrs) } else { Ok(()) }
    }

    /// `attributes {…}`, or nothing.
    pub fn attr_dict_with_keyword(&mut self, op: &mut NewOp) -> Parsed {
        if self.eat("attributes") { self.entries(&mut op.attrs) } else { Ok(()) }
    }

    /// `{name = …}`, where the values have a syntax of their own.
    pub fn dictionary_of(&mut self, value: impl FnMut(&mut Self, Name) -> Parsed<Attr>) -> Parsed<Vec<NamedAttr>> {
        let mut entries = Entries::new();
        self.entries_of(&mut entries, value).map(|()| entries.into_vec())
    }

    pub(super) fn entries(&mut self, entries: &mut Entries) -> Parsed {
        self.entries_of(entries, Self::entry_value)
    }

    fn entries_of(&mut self, entries: &mut Entries, mut value: impl FnMut(&mut Self, Name) -> Parsed<Attr>) -> Parsed {
        self.expect_in("{", "in attribute dictionary")?;
        let first = entries.len();
        let mut later_keys = FxHashSet::default();
        while !(entries.len() == first && self.at("}")) {
            let key = self.token;
            if !matches!(key.kind, Kind::Word | Kind::String) {
                return self.expected("attribute name");
            }
            let name = match &*self.keyword_or_string()? {
                name if name.is_empty() || name.starts_with('\0') => {
                    return self.fail(Code::Syntax, key.span(), "expected valid attribute name");
                }
                name => self.definitions.name(name),
            };
            let earlier = &entries[first..];
            let is_duplicate = earlier.iter().take(SCANNED_KEYS).any(|(other, _)| *other == name)
                || (earlier.len() >= SCANNED_KEYS && !later_keys.insert(name));
            if is_duplicate {
                let message = format_args!("duplicate key '{}' in dictionary attribute", excerpt(name));
                return self.fail(Code::Redefinition, key.span(), message);
            }
            let value = if self.eat("=") { value(self, name)? } else { Attr::unit() };
            entries.push((name, value));
            if !self.eat(",") {
                break;
            }
        }
        self.expect_in("}", "in attribute dictionary")
    }

    fn entry_value(&mut self, name: Name) -> Parsed<Attr> {
        let token = self.token;
        let value = self.attr()?;
        if name == "sym_name" && token.kind == Kind::String && self.previous_end == token.end() {
            self.mark(token.span(), MarkKind::SymbolName(value.clone()));
        }
        Ok(value)
    }

    fn dense_array(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", "after 'array'")?;
        let element = self.array_element_type()?;
        let mut items: Vec<Scalar> = Vec::new();
        if !self.at(">") {
            self.expect_in(":", "after dense array type")?;
            items = self.list(|parser| parser.array_item(element))?;
        }
        self.expect_in(">", "to close an array attribute")?;
        Ok(Attr::dense_array(element, items))
    }

    fn array_element_type(&mut self) -> Parsed<Type> {
        let start = self.token.start;
        let element = self.ty()?;
        let span = self.since(start);
        match element.width() {
            Some(width) if width > WIDEST_ITEM => {
                self.fail(Code::Limit, span, format_args!("an array's items have more than {WIDEST_ITEM} bits"))
            }
            Some(width) if width == 1 || (width > 0 && width % 8 == 0) => Ok(element),
            Some(_) => self.fail(Code::InvalidAttribute, span, "element type bitwidth must be a multiple of 8"),
            None => self.fail(
                Code::InvalidAttribute,
                span,
                format_args!("expected integer or float type, got: '{element}'"),
            ),
        }
    }

    /// `[1, 2]`, as an `array<element: 1, 2>`.
    pub fn bracketed_array(&mut self, element: Type) -> Parsed<Attr> {
        let items: SmallVec<[Scalar; 4]> = self.delimited("[", "]", |parser| parser.array_item(element))?;
        Ok(Attr::dense_array(element, items))
    }

    /// Unlike elsewhere, `-0` is allowed.
    fn array_item(&mut self, element: Type) -> Parsed<Scalar> {
        if self.at("-") && self.peek().text == "0" {
            self.bump();
        }
        self.scalar(element)
    }

    fn stride_or_offset(&mut self) -> Parsed<i64> {
        if self.eat("?") {
            Ok(DYNAMIC)
        } else if self.at_integer() {
            self.integer()
        } else {
            self.expected("a 64-bit signed integer or '?'")
        }
    }

    fn strided(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("<", "after 'strided'")?;
        let strides: Vec<i64> = self.delimited("[", "]", Self::stride_or_offset)?;
        let mut offset = 0;
        if !self.at(">") {
            self.expect(",")?;
            self.expect_in("offset", "after comma")?;
            self.expect_in(":", "after 'offset'")?;
            offset = self.stride_or_offset()?;
        }
        self.expect(">")?;
        Ok(Attr::new(AttrKind::Strided { strides: strides.into(), offset }))
    }

    fn distinct(&mut self) -> Parsed<Attr> {
        self.bump();
        self.expect_in("[", "after 'distinct'")?;
        let text = self.token.text;
        let id = text.strip_prefix("0x").map_or_else(|| text.parse(), |digits| u64::from_str_radix(digits, 16));
        let Ok(id) = id else { return self.expected("distinct ID") };
        self.bump();
        self.expect_in("]", "to close distinct ID")?;
        self.expect_in("<", "after distinct ID")?;
        let referenced = if self.at(">") { Attr::unit() } else { self.attr()? };
        self.expect_in(">", "to close distinct attribute")?;
        Ok(Attr::new(AttrKind::Distinct { id, referenced }))
    }
}
