//! The shapes that ops make.

use mlir_core::{Op, Type, sizes_agree};

use crate::common::slice::{self, SIZES};
use crate::common::strided::plus;

/// `None` unless there is an amount for each end of each dimension.
pub fn padded_shape(source: &[i64], low: &[i64], high: &[i64]) -> Option<Vec<i64>> {
    if low.len() != source.len() || high.len() != source.len() {
        return None;
    }
    Some((0..source.len()).map(|dim| plus(plus(source[dim], low[dim]), high[dim])).collect())
}

/// The shape that these join to along one dimension, or else another dimension in which they differ.
pub fn joined_shape<'s>(mut shapes: impl Iterator<Item = &'s [i64]>, along: usize) -> Result<Vec<i64>, usize> {
    let mut joined = shapes.next().unwrap_or_default().to_vec();
    for shape in shapes {
        for (dim, &size) in shape.iter().enumerate() {
            let known = joined.get_mut(dim).ok_or(dim)?;
            if dim == along {
                *known = plus(*known, size);
            } else if sizes_agree(*known, size) {
                // A `?` is less than any size.
                *known = size.max(*known);
            } else {
                return Err(dim);
            }
        }
    }
    Ok(joined)
}

/// Which dimensions of the op's slice the type of the part leaves out.
pub fn dropped_dims(op: Op, part: Type) -> Option<Vec<bool>> {
    slice::dropped_dims(slice::statics(op, SIZES), part.shape()?)
}

/// Whether the two may have the same number of elements.
pub fn counts_may_agree(first: Type, second: Type) -> bool {
    first.element_count().zip(second.element_count()).is_none_or(|(first, second)| first == second)
}
