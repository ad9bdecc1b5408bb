use super::Writer;
use crate::{DYNAMIC, Part, Signedness, Type, TypeKind};

/// Types up to this many nodes keep their text.
const CACHED_WEIGHT: u32 = 32;

impl Writer {
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        let contents = ty.contents();
        if !contents.aliased && contents.weight <= CACHED_WEIGHT {
            return self.text(ty.cached_text().get_or_init(|| Writer::default().type_in_full(ty).out.as_str().into()));
        }
        if self.alias(Part::Type(ty)) { self } else { self.type_in_full(ty) }
    }

    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        self.list(types, Self::ty)
    }

    /// A dialect's type without its name, where the context implies that.
    pub fn stripped_type(&mut self, ty: Type) -> &mut Self {
        match ty.kind() {
            TypeKind::Dialect(instance) if ty.kind().alias().is_none() && instance.write_stripped(self) => self,
            _ => self.ty(ty),
        }
    }

    /// `(inputs) -> results`
    pub fn function_type(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) -> &mut Self {
        self.text("(").types(inputs).text(") -> ").result_types(results)
    }

    /// What follows an arrow: one type bare, and otherwise a list in parentheses.
    pub fn result_types(&mut self, types: impl IntoIterator<Item = Type>) -> &mut Self {
        let mut types = types.into_iter();
        match (types.next(), types.next()) {
            (Some(only), None) if only.signature().is_none() => self.ty(only),
            (first, second) => self.text("(").types(first.into_iter().chain(second).chain(types)).text(")"),
        }
    }

    /// A size, stride or offset.
    pub fn size(&mut self, size: i64) -> &mut Self {
        if size == DYNAMIC { self.text("?") } else { self.number(size) }
    }

    fn dimensions(&mut self, shape: Option<&[i64]>) -> &mut Self {
        let Some(shape) = shape else { return self.text("*x") };
        for &size in shape {
            self.size(size).text("x");
        }
        self
    }

    pub(super) fn type_in_full(&mut self, ty: Type) -> &mut Self {
        match ty.kind() {
            TypeKind::Unknown => self.text("<<unknown>>"),
            TypeKind::None => self.text("none"),
            TypeKind::Token => self.text("token"),
            TypeKind::Index => self.text("index"),
            TypeKind::Integer { width, signedness } => {
                let prefix = match signedness {
                    Signedness::Signless => "i",
                    Signedness::Signed => "si",
                    Signedness::Unsigned => "ui",
                };
                self.text(prefix).number(*width)
            }
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::Complex(element) => self.text("complex<").ty(*element).text(">"),
            TypeKind::Tuple(types) => self.text("tuple<").types(types.iter().copied()).text(">"),
            TypeKind::Function { inputs, results } => {
                self.function_type(inputs.iter().copied(), results.iter().copied())
            }
            TypeKind::Vector { shape, scalable, element } => {
                self.text("vector<");
                for (&size, &scalable) in shape.iter().zip(scalable) {
                    if scalable {
                        self.text("[").number(size).text("]x")
                    } else {
                        self.number(size).text("x")
                    };
                }
                self.ty(*element).text(">")
            }
            TypeKind::Tensor { shape, element, encoding } => {
                self.text("tensor<").dimensions(shape.as_deref()).ty(*element);
                if let Some(encoding) = encoding {
                    self.text(", ").attr(encoding);
                }
                self.text(">")
            }
            TypeKind::MemRef { shape, element, layout, space } => {
                self.text("memref<").dimensions(shape.as_deref()).ty(*element);
                for attr in layout.iter().chain(space) {
                    self.text(", ").terse_attr(attr);
                }
                self.text(">")
            }
            TypeKind::Dialect(instance) => {
                self.dialect_item("!", instance.def.dialect(), |writer| instance.write(writer))
            }
            TypeKind::Opaque { dialect, body } => self.dialect_item("!", dialect, |writer| _ = writer.text(body)),
        }
    }
}
