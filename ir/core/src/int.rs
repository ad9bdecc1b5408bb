//! Two's complement integers of any width.

pub use dashu_int::{IBig, UBig, ops::BitTest, ops::UnsignedAbs};

/// A bit pattern with a width. Arithmetic is done exactly on [`signed`](Self::signed) or
/// [`unsigned`](Self::unsigned) and brought back with [`wrap`](Self::wrap).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    signed: IBig,
}

impl Int {
    /// The low `width` bits of `value`.
    pub fn wrap(width: u32, value: impl Into<IBig>) -> Self {
        let value = value.into();
        let signed = match i128::try_from(&value) {
            _ if width == 0 => IBig::ZERO,
            Ok(_) if width >= 128 => value,
            Ok(small) => IBig::from(small << (128 - width) >> (128 - width)),
            Err(_) => {
                let half = IBig::ONE << (width as usize - 1);
                ((value + &half) & ((&half << 1) - IBig::ONE)) - half
            }
        };
        Self { width, signed }
    }

    pub fn from_bool(value: bool) -> Self {
        Self::wrap(1, value)
    }

    pub fn min_signed(width: u32) -> Self {
        Self::wrap(width, IBig::ONE << width.saturating_sub(1) as usize)
    }

    pub fn max_signed(width: u32) -> Self {
        Self::wrap(width, !Self::min_signed(width).signed)
    }

    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Self {
        Self::wrap(width, UBig::from_le_bytes(bytes))
    }

    /// Appends the bits as `size` little-endian bytes, padded with zeros.
    pub fn write_le_bytes(&self, size: usize, out: &mut Vec<u8>) {
        let unsigned = self.unsigned().unsigned_abs();
        let end = out.len() + size;
        match u128::try_from(&unsigned) {
            Ok(small) => out.extend_from_slice(&small.to_le_bytes()[..size.min(16)]),
            Err(_) => out.extend_from_slice(&unsigned.to_le_bytes()),
        }
        out.resize(end, 0);
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn signed(&self) -> IBig {
        self.signed.clone()
    }

    pub fn unsigned(&self) -> IBig {
        if self.is_negative() { &self.signed + (IBig::ONE << self.width as usize) } else { self.signed() }
    }

    /// The signed value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(&self.signed).ok()
    }

    /// The unsigned value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(self.unsigned()).ok()
    }

    pub fn is_zero(&self) -> bool {
        self.signed.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    pub fn is_all_ones(&self) -> bool {
        self.signed == IBig::NEG_ONE || self.width == 0
    }

    pub fn is_negative(&self) -> bool {
        self.signed < IBig::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_at_every_width() {
        for width in [1, 7, 64, 127, 128, 129, 300] {
            let max = Int::max_signed(width);
            assert_eq!(Int::wrap(width, max.signed() + 1), Int::min_signed(width));
            assert_eq!(Int::wrap(width, -1).unsigned(), (IBig::ONE << width as usize) - 1);
            let mut bytes = Vec::new();
            Int::min_signed(width).write_le_bytes(width.div_ceil(8) as usize, &mut bytes);
            assert_eq!(Int::from_le_bytes(width, &bytes), Int::min_signed(width));
        }
    }
}
