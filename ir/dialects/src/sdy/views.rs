//! Typed views of the ops and the attributes.

use std::fmt;

use mlir_core::def::Instance;
use mlir_core::{Attr, AttrKind, views};

use super::attributes::{AXIS, DIMENSION, MESH_AXIS, SHARDING};

views! {
    /// `sdy.manual_computation` or `sdy.named_computation`.
    pub struct Computation { region body }
}

/// Of an attribute that is only a list.
pub fn items(list: &Attr) -> Option<&[Attr]> {
    let AttrKind::Dialect(list) = list.kind() else { return None };
    list.param("value")?.as_array()
}

/// Of a parameter that is a list, or is left out.
fn listed<'a>(instance: &'a Instance, name: &str) -> &'a [Attr] {
    instance.param(name).and_then(Attr::as_array).unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct Mesh<'a>(pub &'a Instance);

impl<'a> Mesh<'a> {
    /// The name and size of each.
    pub fn axes(self) -> impl Iterator<Item = (&'a Attr, i64)> {
        listed(self.0, "axes").iter().filter_map(|axis| {
            let axis = axis.as_instance(MESH_AXIS.name)?;
            Some((axis.param("name")?, axis.param("size")?.as_i64()?))
        })
    }

    pub fn size_of(self, name: &Attr) -> Option<i64> {
        self.axes().find(|(own, _)| *own == name).map(|(_, size)| size)
    }

    pub fn device_ids(self) -> &'a [i64] {
        self.0.param("device_ids").and_then(Attr::as_i64_array).unwrap_or_default()
    }

    /// It is one device, which holds the whole of each tensor.
    pub fn is_maximal(self) -> bool {
        self.axes().next().is_none() && !self.device_ids().is_empty()
    }
}

/// A part of an axis, when that is seen as a product of factors.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Factor {
    /// The product of the factors before it.
    pub pre_size: i64,
    pub size: i64,
}

impl Factor {
    pub fn next_pre_size(self) -> i64 {
        self.pre_size.saturating_mul(self.size)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Axis<'a> {
    pub name: &'a Attr,
    /// `None` for the whole axis.
    pub factor: Option<Factor>,
}

impl<'a> Axis<'a> {
    pub fn all_in(list: &'a [Attr]) -> impl Iterator<Item = Self> + Clone {
        list.iter().filter_map(|axis| {
            let axis = axis.as_instance(AXIS.name)?;
            let factor =
                || Some(Factor { pre_size: axis.param("pre_size")?.as_i64()?, size: axis.param("size")?.as_i64()? });
            Some(Self { name: axis.param("name")?, factor: factor() })
        })
    }
}

impl fmt::Display for Axis<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.factor {
            Some(Factor { pre_size, size }) => write!(f, "{}:({pre_size}){size}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Dimension<'a>(&'a Instance);

impl<'a> Dimension<'a> {
    pub fn axes(self) -> impl Iterator<Item = Axis<'a>> + Clone {
        Axis::all_in(listed(self.0, "axes"))
    }

    pub fn is_closed(self) -> bool {
        self.0.param("is_closed").and_then(Attr::as_bool) == Some(true)
    }

    pub fn has_priority(self) -> bool {
        self.0.param("priority").is_some()
    }
}

#[derive(Clone, Copy)]
pub struct Sharding<'a>(&'a Instance);

impl<'a> Sharding<'a> {
    pub fn of(attr: &'a Attr) -> Option<Self> {
        attr.as_instance(SHARDING.name).map(Self)
    }

    pub fn mesh_or_ref(self) -> Option<&'a Attr> {
        self.0.param("mesh_or_ref")
    }

    pub fn dimensions(self) -> impl Iterator<Item = Dimension<'a>> {
        listed(self.0, "dim_shardings").iter().filter_map(|dim| dim.as_instance(DIMENSION.name).map(Dimension))
    }

    /// The axes that split no dimension: the replicated ones, and then the unreduced ones.
    pub fn other_axes(self) -> impl Iterator<Item = Axis<'a>> {
        Axis::all_in(listed(self.0, "replicated_axes")).chain(Axis::all_in(listed(self.0, "unreduced_axes")))
    }
}
