//! Reads the quantized types, which the parser keeps as text, as far as the verifiers need.

use mlir_core::{AttrKind, Type, TypeKind};

/// The integers that hold quantized values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Storage {
    pub is_signed: bool,
    pub width: u32,
    min: i64,
    max: i64,
}

impl Storage {
    /// `i8`, or `u8<1:255>`
    fn read(text: &str) -> Option<Self> {
        let (name, range) = text.split_once('<').unwrap_or((text, ""));
        let (is_signed, digits) = match name.trim().split_at_checked(1)? {
            ("i", digits) => (true, digits),
            ("u", digits) => (false, digits.trim_start_matches('i')),
            _ => return None,
        };
        let width: u32 = digits.parse().ok().filter(|width| (1..=32).contains(width))?;
        let count = 1_i64 << width;
        let mut min = if is_signed { -count / 2 } else { 0 };
        let mut max = min + count - 1;
        if let Some((low, high)) = range.split_once(':') {
            min = low.trim().parse().ok()?;
            max = high.trim().strip_suffix('>')?.trim().parse().ok()?;
        }
        Some(Self { is_signed, width, min, max })
    }
}

/// How a stored integer stands for a float: `(stored - zero_point) * scale`.
#[derive(Clone, Copy, PartialEq)]
pub struct Scaling {
    pub scale: f64,
    pub zero_point: i64,
}

impl Scaling {
    /// `0.5:-3`, or `0.5`
    fn read(text: &str) -> Option<Self> {
        let (scale, zero_point) = text.split_once(':').unwrap_or((text, "0"));
        Some(Self { scale: scale.trim().parse().ok()?, zero_point: zero_point.trim().parse().ok()? })
    }
}

/// `!quant.uniform<i8:f32, 0.5:-3>`, or with an axis, `!quant.uniform<i8:f32:1, {0.5, 0.25}>`.
pub struct Quantized {
    pub storage: Storage,
    pub expressed: Type,
    /// The dimension along which each slice has its own scaling.
    pub axis: Option<i64>,
    pub scalings: Vec<Scaling>,
}

impl Quantized {
    /// Of a type or its elements. `None` also for a spelling that we don't know.
    #[inline]
    pub fn of(ty: Type) -> Option<Self> {
        match ty.element().kind() {
            TypeKind::Opaque { dialect: "quant", body } => Self::read(body),
            _ => None,
        }
    }

    fn read(body: &str) -> Option<Self> {
        let (types, scalings) = body.strip_prefix("uniform<")?.strip_suffix('>')?.split_once(',')?;
        let after_range = types.find('>').unwrap_or(0);
        let (storage, rest) = types.split_at(after_range + types[after_range..].find(':')?);
        let mut rest = rest.split(':').skip(1).map(str::trim);
        let expressed = match rest.next()? {
            "bf16" => Type::BF16,
            "f16" => Type::F16,
            "f32" => Type::F32,
            "f64" => Type::F64,
            _ => return None,
        };
        let axis = rest.next().map(str::parse).transpose().ok()?;
        let scalings = if axis.is_some() { scalings.trim().strip_prefix('{')?.strip_suffix('}')? } else { scalings };
        let scalings = scalings.split(',').map(Scaling::read).collect::<Option<_>>()?;
        Some(Self { storage: Storage::read(storage)?, expressed, axis, scalings })
    }

    /// Whether it may be the element of a tensor of this type.
    pub fn suits(&self, tensor: Type) -> bool {
        let stored = self.storage.min..=self.storage.max;
        if !self.scalings.iter().all(|scaling| stored.contains(&scaling.zero_point)) {
            return false;
        }
        let (Some(axis), Some(shape)) = (self.axis, tensor.shape()) else { return true };
        let size = usize::try_from(axis).ok().and_then(|axis| shape.get(axis));
        size.is_some_and(|&size| mlir_core::sizes_agree(size, self.scalings.len() as i64))
    }
}

/// Whether we know all that the verifiers ask of a type. They ask nothing of the bounds of its sizes.
pub fn is_read(ty: Type) -> bool {
    if !ty.contents().inexact {
        return true;
    }
    let TypeKind::Tensor { element, encoding, .. } = ty.kind() else { return false };
    let has_plain_encoding =
        encoding.as_ref().is_none_or(|bounds| matches!(bounds.kind(), AttrKind::Opaque { dialect: "stablehlo", .. }));
    has_plain_encoding && (!element.contents().inexact || Quantized::of(*element).is_some())
}
