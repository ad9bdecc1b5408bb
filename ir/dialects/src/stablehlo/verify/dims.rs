//! Lists of sizes and of dimensions.

use std::fmt;

use mlir_core::verify::Verifier;
use mlir_core::{DYNAMIC, sizes_agree};
use smallvec::SmallVec;

use crate::require_that;
use crate::stablehlo::views::{Dims, NamedDims};

/// Shows as `2, ?, 3`.
pub struct Listed<'a>(pub &'a [i64]);

impl fmt::Display for Listed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, &size) in self.0.iter().enumerate() {
            let separator = if index == 0 { "" } else { ", " };
            if size == DYNAMIC {
                write!(f, "{separator}?")?;
            } else {
                write!(f, "{separator}{size}")?;
            }
        }
        Ok(())
    }
}

pub fn shapes_agree(first: &[i64], second: &[i64]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&first, &second)| sizes_agree(first, second))
}

/// Whether `size` may be at most `limit`.
pub fn fits_in(size: i64, limit: i64) -> bool {
    size == DYNAMIC || limit == DYNAMIC || size <= limit
}

/// Whether `size` may be a multiple of `factor`.
pub fn divides(factor: i64, size: i64) -> bool {
    size == DYNAMIC || factor == DYNAMIC || size.checked_rem(factor).is_none_or(|rest| rest == 0)
}

pub fn is_dim(dim: i64, rank: usize) -> bool {
    (0..rank as i64).contains(&dim)
}

/// The first that is no dimension of this rank.
pub fn out_of_range(dims: &[i64], rank: usize) -> Option<i64> {
    dims.iter().copied().find(|&dim| !is_dim(dim, rank))
}

/// The least that is there twice.
pub fn repeated(dims: &[i64]) -> Option<i64> {
    let mut sorted = Dims::from_slice(dims);
    sorted.sort_unstable();
    sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
}

pub fn is_permutation(dims: &[i64], rank: usize) -> bool {
    dims.len() == rank && out_of_range(dims, rank).is_none() && repeated(dims).is_none()
}

pub fn joined(lists: &[&[i64]]) -> Dims {
    lists.iter().flat_map(|list| list.iter().copied()).collect()
}

/// The sizes of some dimensions, if they all exist.
pub fn pick(shape: &[i64], dims: &[i64]) -> Option<Dims> {
    dims.iter().map(|&dim| shape.get(usize::try_from(dim).ok()?).copied()).collect()
}

/// For each dimension of the rank, whether it is one of `dims`.
pub fn membership(dims: &[i64], rank: usize) -> SmallVec<[bool; 16]> {
    let mut is_member = SmallVec::from_elem(false, rank);
    for &dim in dims.iter().filter(|&&dim| is_dim(dim, rank)) {
        is_member[dim as usize] = true;
    }
    is_member
}

/// The sizes of the other dimensions.
pub fn without(shape: &[i64], dims: &[i64]) -> Dims {
    let is_dropped = membership(dims, shape.len());
    shape.iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped).map(|(&size, _)| size).collect()
}

/// That no dimension is in both lists, or twice in one.
pub fn check_disjoint(verifier: &mut Verifier, first: NamedDims, second: NamedDims) -> Option<()> {
    if let Some(dim) = repeated(&joined(&[first.dims, second.dims])) {
        let message = format_args!("has duplicated dimension from {} and {}: {dim}", first.name, second.name);
        return verifier.error(message).stop();
    }
    Some(())
}

pub fn check_in_range(verifier: &mut Verifier, NamedDims { name, dims }: NamedDims, rank: usize) -> Option<()> {
    for &dim in dims {
        require_that!(verifier, is_dim(dim, rank), "{name} value: {dim} is out of range: [0, {rank})");
    }
    Some(())
}

pub fn check_length(verifier: &mut Verifier, noun: &str, length: usize, rank: usize) -> Option<()> {
    require_that!(verifier, length == rank, "{noun} ({length}) does not match operand rank ({rank})");
    Some(())
}
