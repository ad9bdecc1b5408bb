//! Shaped types, together with the sizes that their values have when the program runs.

use std::fmt;
use std::ops::{Add, Mul};

use crate::programs::generator::list;

/// A size, a stride or an offset. The generator knows it even where the type says `?`.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub value: i64,
    pub is_static: bool,
}

impl Extent {
    pub fn fixed(value: i64) -> Self {
        Self { value, is_static: true }
    }

    pub fn dynamic(value: i64) -> Self {
        Self { value, is_static: false }
    }
}

impl Add for Extent {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, is_static: self.is_static && other.is_static }
    }
}

impl Mul for Extent {
    type Output = Self;

    /// As in the layout of a subview, where a static zero makes the product static.
    fn mul(self, other: Self) -> Self {
        let has_zero = [self, other].contains(&Self::fixed(0));
        Self { value: self.value * other.value, is_static: has_zero || (self.is_static && other.is_static) }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_static { write!(f, "{}", self.value) } else { f.write_str("?") }
    }
}

/// The size of several dimensions taken as one.
pub fn collapsed(sizes: &[Extent]) -> Extent {
    Extent { value: sizes.iter().map(|size| size.value).product(), is_static: sizes.iter().all(|size| size.is_static) }
}

pub fn permuted<T: Clone>(items: &[T], order: &[usize]) -> Vec<T> {
    order.iter().map(|&position| items[position].clone()).collect()
}

/// `d0, d2`
pub fn dim_names(dims: impl IntoIterator<Item = usize>) -> String {
    list(dims.into_iter().map(|dim| format!("d{dim}")))
}

/// `affine_map<(d0, d1, d2) -> (d0, d2)>`
pub fn projection(rank: usize, results: impl IntoIterator<Item = usize>) -> String {
    format!("affine_map<({}) -> ({})>", dim_names(0..rank), dim_names(results))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Container {
    Vector,
    Tensor,
    Memref,
}

impl fmt::Display for Container {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Vector => "vector",
            Self::Tensor => "tensor",
            Self::Memref => "memref",
        })
    }
}

#[derive(Clone, PartialEq)]
pub struct Layout {
    pub strides: Vec<Extent>,
    pub offset: Extent,
}

#[derive(Clone, PartialEq)]
pub struct ShapedType {
    pub container: Container,
    pub element: &'static str,
    pub sizes: Vec<Extent>,
    pub layout: Option<Layout>,
}

impl ShapedType {
    pub fn fixed(container: Container, element: &'static str, shape: &[i64]) -> Self {
        Self { container, element, sizes: shape.iter().copied().map(Extent::fixed).collect(), layout: None }
    }

    pub fn with_sizes(&self, sizes: Vec<Extent>) -> Self {
        Self { sizes, layout: None, ..*self }
    }

    pub fn with_shape(&self, shape: &[i64]) -> Self {
        Self::fixed(self.container, self.element, shape)
    }

    pub fn with_element(&self, element: &'static str) -> Self {
        Self { element, ..self.clone() }
    }

    pub fn with_container(&self, container: Container) -> Self {
        Self { container, layout: None, ..self.clone() }
    }

    pub fn rank(&self) -> usize {
        self.sizes.len()
    }

    pub fn shape(&self) -> Vec<i64> {
        self.sizes.iter().map(|size| size.value).collect()
    }

    pub fn count(&self) -> i64 {
        collapsed(&self.sizes).value
    }

    pub fn is_empty(&self) -> bool {
        self.count() == 0
    }

    /// The layout that it has, or else the one that it implies.
    pub fn strided(&self) -> Layout {
        if let Some(layout) = &self.layout {
            return layout.clone();
        }
        let strides = (1..=self.rank()).map(|next| collapsed(&self.sizes[next..])).collect();
        Layout { strides, offset: Extent::fixed(0) }
    }
}

impl fmt::Display for ShapedType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}<", self.container)?;
        for size in &self.sizes {
            write!(f, "{size}x")?;
        }
        f.write_str(self.element)?;
        if let Some(layout) = &self.layout {
            write!(f, ", strided<[{}], offset: {}>", list(&layout.strides), layout.offset)?;
        }
        f.write_str(">")
    }
}

/// A vector, a tensor or a memref.
#[derive(Clone)]
pub struct Shaped {
    pub name: String,
    pub ty: ShapedType,
}

impl Shaped {
    /// `%a : tensor<2xf32>`
    pub fn typed(&self) -> String {
        format!("{} : {}", self.name, self.ty)
    }
}

impl fmt::Display for Shaped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
