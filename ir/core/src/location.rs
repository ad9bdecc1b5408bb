//! Source locations, as the IR carries them.

use crate::{Attr, AttrKind, Part};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    Unknown,
    /// `"file":line:column`, or a range. `file` is a string attribute.
    File {
        file: Attr,
        start: (u32, u32),
        end: (u32, u32),
    },
    Name {
        name: Attr,
        child: Option<Attr>,
    },
    CallSite {
        callee: Attr,
        caller: Attr,
    },
    Fused {
        parts: Box<[Attr]>,
        metadata: Option<Attr>,
    },
}

impl From<Location> for Attr {
    fn from(location: Location) -> Self {
        Attr::new(AttrKind::Location(location))
    }
}

impl Location {
    /// Flattens parts with the same metadata and drops unknown and repeated ones, as MLIR does.
    pub fn fuse(locations: impl IntoIterator<Item = Attr>, metadata: Option<Attr>) -> Attr {
        let mut parts = Vec::new();
        for location in locations {
            match location.as_location() {
                Some(Self::Unknown) => {}
                Some(Self::Fused { parts: inner, metadata: own }) if *own == metadata => parts.extend_from_slice(inner),
                _ => parts.push(location),
            }
        }
        let mut seen = rustc_hash::FxHashSet::default();
        parts.retain(|part| seen.insert(part.clone()));
        if parts.is_empty() {
            parts.push(Self::Unknown.into());
        }
        match (&parts[..], &metadata) {
            ([only], None) => only.clone(),
            _ => Self::Fused { parts: parts.into(), metadata }.into(),
        }
    }

    /// The first file, line and column that it names.
    pub fn file_position(&self) -> Option<(&str, u32, u32)> {
        let mut location = self;
        loop {
            let inner = match location {
                Self::Unknown => return None,
                Self::File { file, start, .. } => return Some((file.as_str()?, start.0, start.1)),
                Self::Name { child, .. } => child.as_ref()?,
                Self::CallSite { callee, .. } => callee,
                Self::Fused { parts, .. } => parts.first()?,
            };
            location = inner.as_location()?;
        }
    }

    pub(crate) fn for_each_part<'a>(&'a self, visit: &mut dyn FnMut(Part<'a>)) {
        let mut visit = |attr| visit(Part::Attr(attr));
        match self {
            Self::Unknown | Self::File { .. } => {}
            Self::Name { child, .. } => child.iter().for_each(visit),
            Self::CallSite { callee, caller } => {
                visit(callee);
                visit(caller);
            }
            Self::Fused { parts, metadata } => metadata.iter().chain(parts).for_each(visit),
        }
    }
}
