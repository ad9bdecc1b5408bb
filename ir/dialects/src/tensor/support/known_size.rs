//! Shows that two sizes are equal, though neither need be constant.

use mlir_core::{DYNAMIC, Value};

use crate::common::destination::tied_init;
use crate::common::index_list::Mixed;
use crate::common::slice::Slice;
use crate::tensor::views::{Dim, Empty};

/// How many ops a size is followed through. In unreachable code they could form a circle.
const MAX_STEPS: usize = 16;

/// Where a size comes from. Equal ones are equal when the program runs.
#[derive(Clone, Copy, PartialEq)]
pub enum KnownSize<'a> {
    Constant(i64),
    Computed(Value<'a>),
    /// That of one dimension of a tensor.
    Dimension(Value<'a>, usize),
}

impl<'a> KnownSize<'a> {
    /// The size of one dimension of a tensor.
    pub fn of(tensor: Value<'a>, dim: usize) -> Self {
        Self::Dimension(tensor, dim).traced()
    }

    /// The size that an op is given.
    pub fn given(size: Mixed<'a>) -> Self {
        Self::from(size).traced()
    }

    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(size) => Some(size),
            Self::Computed(_) | Self::Dimension(..) => None,
        }
    }

    fn traced(self) -> Self {
        std::iter::successors(Some(self), |size| size.origin()).take(MAX_STEPS).last().unwrap_or(self)
    }

    /// The same size, one op earlier.
    fn origin(self) -> Option<Self> {
        match self {
            Self::Constant(_) => None,
            Self::Computed(size) => {
                let query = Dim::defining(size)?;
                Some(Self::Dimension(query.source(), query.asked()?))
            }
            Self::Dimension(tensor, dim) => match *tensor.ty().shape()?.get(dim)? {
                DYNAMIC => match tied_init(tensor) {
                    Some(init) => Some(Self::Dimension(init, dim)),
                    None => Some(Self::from(*Empty::defining(tensor)?.sizes()?.get(dim)?)),
                },
                size => Some(Self::Constant(size)),
            },
        }
    }
}

impl<'a> From<Mixed<'a>> for KnownSize<'a> {
    fn from(size: Mixed<'a>) -> Self {
        match size {
            Mixed::Static(size) => Self::Constant(size),
            Mixed::Dynamic(size) => size.constant_i64().map_or(Self::Computed(size), Self::Constant),
        }
    }
}

/// Whether each element that the slice picks is shown to be in the tensor.
pub fn lies_within<'a>(slice: &Slice<'a>, tensor: Value<'a>) -> bool {
    (0..slice.sizes.len()).all(|dim| fits_along(dim, slice, tensor) == Some(true))
}

fn fits_along<'a>(dim: usize, slice: &Slice<'a>, tensor: Value<'a>) -> Option<bool> {
    let offset = slice.offsets.get(dim)?.constant()?;
    let stride = slice.strides.get(dim)?.constant()?;
    let size = KnownSize::given(slice.sizes[dim]);
    let extent = KnownSize::of(tensor, dim);
    if offset == 0 && stride == 1 && size == extent {
        return Some(true);
    }

    let size = size.constant()?;
    let last = size.checked_sub(1)?.checked_mul(stride)?.checked_add(offset)?;
    let inside = 0..extent.constant()?;
    Some(size >= 0 && inside.contains(&offset) && (size == 0 || inside.contains(&last)))
}
