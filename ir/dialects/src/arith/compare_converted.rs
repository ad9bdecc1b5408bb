//! Compares an integer itself, in place of the float that it was converted to.

use std::cmp::Ordering;

use mlir_core::{Attr, BitTest, Float, IBig, Int, Op, UnsignedAbs};
use mlir_passes::{Rewriter, require};

use super::fold_comparisons::Predicate;

/// sitofp(x) < 2.5 -> x <= 2
pub(super) fn compare_as_integers(op: Op, rw: &mut Rewriter) -> Option<()> {
    let bound = op.operand(1).constant()?.as_float().filter(|bound| !bound.is_nan())?;
    let conversion =
        op.operand(0).defining_op().filter(|inner| inner.is("arith.sitofp") || inner.is("arith.uitofp"))?;
    let (x, unsigned) = (conversion.operand(0), conversion.is("arith.uitofp"));
    let width = x.ty().width()?;
    let (least, greatest) = match unsigned {
        true => (IBig::ZERO, (IBig::ONE << width as usize) - 1),
        false => (Int::min_signed(width).signed(), Int::max_signed(width).signed()),
    };
    let as_float = |value: &IBig| Float::from_integer(bound.format, value);
    let (whole, precision) = (bound.to_integer(), bound.format.precision() as usize);
    let rounding_may_matter = match &whole {
        Some(whole) => {
            (precision + 1..=(width + u32::from(unsigned)) as usize).contains(&whole.unsigned_abs().bit_len())
        }
        None => as_float(&greatest).is_infinite(),
    };
    require(width as usize <= precision || !rounding_may_matter)?;
    require(bound.format.has_infinity())?;

    let mut predicate = Predicate { u: unsigned, ..Predicate::of(op)? };
    let settled = if as_float(&greatest).compare(bound) == Some(Ordering::Less) {
        Some(predicate.less)
    } else if as_float(&least).compare(bound) == Some(Ordering::Greater) {
        Some(predicate.greater)
    } else {
        // No integer equals a fraction, and the one that it is cut to lies on one side of it.
        predicate.equal = predicate.accepts(as_float(whole.as_ref()?).compare(bound)?);
        (predicate.less == predicate.equal && predicate.equal == predicate.greater).then_some(predicate.equal)
    };
    if let Some(answer) = settled {
        let answer = rw.constant(Attr::bool(answer));
        return rw.replace(op, [answer]);
    }
    let whole = rw.constant(Attr::int(x.ty(), whole?));
    rw.op("arith.cmpi").operands([x.id, whole]).attr("predicate", predicate.to_attr()?).replace(op)
}
