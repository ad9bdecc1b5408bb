use super::Writer;
use crate::{Attr, AttrKind, FloatFormat, Location, NamedAttr, OpaquePiece, Part, Type};

/// Whether an attribute's `: type` is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Typed {
    Always,
    /// Unless the literal implies it, as `1` does `i64`.
    UnlessImplied,
    Never,
}

impl Writer {
    pub fn attr(&mut self, attr: &Attr) -> &mut Self {
        self.attr_or_alias(attr, Typed::Always)
    }

    /// Without the type where the literal implies it, as in an array.
    pub fn terse_attr(&mut self, attr: &Attr) -> &mut Self {
        self.attr_or_alias(attr, Typed::UnlessImplied)
    }

    pub fn attr_without_type(&mut self, attr: &Attr) -> &mut Self {
        self.attr_or_alias(attr, Typed::Never)
    }

    /// A dialect's attribute without its name, or a dense array as `[…]`, where the context implies the rest.
    pub fn stripped_attr(&mut self, attr: &Attr) -> &mut Self {
        match attr.kind() {
            AttrKind::Dialect(instance) if attr.kind().alias().is_none() && instance.write_stripped(self) => self,
            AttrKind::I64Array(_) | AttrKind::DenseArray(_) => self.text("[").dense_array_items(attr).text("]"),
            _ => self.attr(attr),
        }
    }

    /// `{a = 1, b}`
    pub fn dictionary<'a>(&mut self, entries: impl IntoIterator<Item = &'a NamedAttr>) -> &mut Self {
        self.text("{").list(entries, |writer, (name, value)| writer.entry(name, value)).text("}")
    }

    /// `name = value`, or the name alone for a unit.
    pub fn entry(&mut self, name: &str, value: &Attr) -> &mut Self {
        self.keyword_or_string(name.as_bytes());
        if value.is_unit() { self } else { self.text(" = ").attr(value) }
    }

    /// `loc(…)`, around the location's alias if it has one and `through_alias` is set.
    pub fn location(&mut self, location: &Attr, through_alias: bool) -> &mut Self {
        self.text("loc(");
        if through_alias { self.nested_location(location) } else { self.location_in_full(location) }.text(")")
    }

    fn attr_or_alias(&mut self, attr: &Attr, typed: Typed) -> &mut Self {
        if self.alias(Part::Attr(attr)) { self } else { self.attr_in_full(attr, typed) }
    }

    pub(super) fn attr_in_full(&mut self, attr: &Attr, typed: Typed) -> &mut Self {
        let mut implied = false;
        match attr.kind() {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Integer { value, ty } if *ty == Type::I1 => return self.integer(value, *ty),
            AttrKind::Integer { value, ty } => {
                implied = *ty == Type::I64;
                self.integer(value, *ty)
            }
            AttrKind::Float(value) => {
                let start = self.out.len();
                let writer = self.float(*value);
                implied = value.format == FloatFormat::F64 && !writer.out[start..].starts_with("0x");
                writer
            }
            AttrKind::String { bytes, .. } => self.string(bytes),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(items) => self.text("[").list(items, Self::terse_attr).text("]"),
            AttrKind::Dictionary(entries) => self.dictionary(entries),
            AttrKind::SymbolRef(path) => self.separated("::", path, Self::symbol),
            AttrKind::AffineMap(map) => self.text("affine_map<").affine_map(map).text(">"),
            AttrKind::IntegerSet(set) => self.text("affine_set<").integer_set(set).text(">"),
            AttrKind::Strided { strides, offset } => {
                self.text("strided<[").list(strides.iter().copied(), Self::size).text("]");
                if *offset != 0 {
                    self.text(", offset: ").size(*offset);
                }
                self.text(">")
            }
            AttrKind::I64Array(values) if values.is_empty() => self.text("array<i64>"),
            AttrKind::I64Array(_) => self.text("array<i64: ").dense_array_items(attr).text(">"),
            AttrKind::DenseArray(dense) => {
                let colon = if dense.bytes().is_empty() { "" } else { ": " };
                self.text("array<").ty(dense.ty().element()).text(colon).dense_array_items(attr).text(">")
            }
            AttrKind::Dense(_) | AttrKind::DenseStrings { .. } => self.text("dense<").elements(attr, true).text(">"),
            AttrKind::DenseResource { key, .. } => {
                self.text("dense_resource<").keyword_or_string(key.as_bytes()).text(">")
            }
            AttrKind::Sparse { indices, values, .. } => {
                self.text("sparse<");
                if indices.ty().and_then(Type::element_count) != Some(0) {
                    self.elements(indices, false).text(", ").elements(values, true);
                }
                self.text(">")
            }
            AttrKind::Distinct { id, referenced } => {
                let id = self.aliases.as_mut().map_or(*id, |aliases| aliases.distinct_number(*id));
                self.text("distinct[").number(id).text("]<");
                if !referenced.is_unit() {
                    self.attr(referenced);
                }
                self.text(">")
            }
            AttrKind::Location(_) => self.location(attr, false),
            AttrKind::Dialect(instance) => {
                self.dialect_item("#", instance.def.dialect(), |writer| instance.write(writer))
            }
            AttrKind::Opaque { dialect, body, .. } => self.dialect_item("#", dialect, |writer| _ = writer.text(body)),
            AttrKind::OpaqueOpText(pieces) => self.separated("", pieces, Self::opaque_piece),
        };
        let wanted = typed == Typed::Always || (typed == Typed::UnlessImplied && !implied);
        match attr.ty().filter(|&ty| wanted && ty != Type::NONE) {
            Some(ty) => self.text(" : ").ty(ty),
            None => self,
        }
    }

    /// Apart from its op, which has the names for the rest.
    fn opaque_piece(&mut self, piece: &OpaquePiece) -> &mut Self {
        match piece {
            OpaquePiece::Text(text) => self.text(text),
            OpaquePiece::Attr(attr) => self.attr(attr),
            OpaquePiece::Operand => self.text("%_"),
            OpaquePiece::Region => self.text("{...}"),
            OpaquePiece::Successor => self.text("^_"),
        }
    }

    fn nested_location(&mut self, location: &Attr) -> &mut Self {
        if self.is_full() || self.alias(Part::Attr(location)) { self } else { self.location_in_full(location) }
    }

    fn location_in_full(&mut self, attr: &Attr) -> &mut Self {
        match attr.as_location() {
            None => self.attr(attr),
            Some(Location::Unknown) => self.text("unknown"),
            Some(Location::File { file, start, end }) => {
                self.attr(file).text(":").number(start.0).text(":").number(start.1);
                match end {
                    _ if end == start => self,
                    (line, column) if *line == start.0 => self.text(" to :").number(*column),
                    (line, column) => self.text(" to ").number(*line).text(":").number(*column),
                }
            }
            Some(Location::Name { name, child: None }) => self.attr(name),
            Some(Location::Name { name, child: Some(child) }) => {
                self.attr(name).text("(").nested_location(child).text(")")
            }
            Some(Location::CallSite { callee, caller }) => {
                self.text("callsite(").nested_location(callee).text(" at ").nested_location(caller).text(")")
            }
            Some(Location::Fused { parts, metadata }) => {
                self.text("fused");
                if let Some(metadata) = metadata {
                    self.text("<").attr(metadata).text(">");
                }
                self.text("[").list(parts, Self::nested_location).text("]")
            }
        }
    }
}
