//! The versions of MLIR whose syntax we know.

use std::fmt;
use std::ops::BitAnd;
use std::str::FromStr;

/// A major version of LLVM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u8);

impl Version {
    pub const V22: Self = Self(22);
    pub const V23: Self = Self(23);
    pub const V24: Self = Self(24);

    pub const OLDEST: Self = Self::V22;
    pub const NEWEST: Self = Self::V24;
    /// The one that the built-in dialects are declared in, and that is printed unless another is called for.
    pub const BUILT_IN: Self = Self::V22;

    pub fn new(major: u32) -> Result<Self, String> {
        Versions::ALL.iter().find(|version| version.major() == major).ok_or_else(|| {
            format!("the syntax of LLVM {major} is not known, only that of {} to {}", Self::OLDEST, Self::NEWEST)
        })
    }

    pub fn major(self) -> u32 {
        self.0.into()
    }

    const fn bit(self) -> u8 {
        1 << (self.0 - Self::OLDEST.0)
    }
}

impl FromStr for Version {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::new(text.parse().map_err(|_| format!("expected a major version of LLVM, such as {}", Self::NEWEST))?)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A set of versions. By default it has just [`Version::BUILT_IN`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Versions(u8);

impl Default for Versions {
    fn default() -> Self {
        Self::only(Version::BUILT_IN)
    }
}

impl Versions {
    pub const ALL: Self = Self(2 * Version::NEWEST.bit() - 1);

    pub const fn only(version: Version) -> Self {
        Self(version.bit())
    }

    pub const fn before(version: Version) -> Self {
        Self(version.bit() - 1)
    }

    pub const fn since(version: Version) -> Self {
        Self(Self::ALL.0 - Self::before(version).0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, version: Version) -> bool {
        self.0 & version.bit() != 0
    }

    /// Whether a change that came with this version lies between two of them.
    pub fn straddles(self, change: Version) -> bool {
        !(self & Self::before(change)).is_empty() && !(self & Self::since(change)).is_empty()
    }

    /// Oldest first.
    pub fn iter(self) -> impl Iterator<Item = Version> {
        (Version::OLDEST.0..=Version::NEWEST.0).map(Version).filter(move |&version| self.contains(version))
    }

    pub fn oldest(self) -> Option<Version> {
        (!self.is_empty()).then(|| Version(Version::OLDEST.0 + self.0.trailing_zeros() as u8))
    }
}

impl BitAnd for Versions {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// `LLVM 22 and 23`
impl fmt::Display for Versions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let versions: Vec<Version> = self.iter().collect();
        match versions[..] {
            [] => write!(f, "no LLVM"),
            [only] => write!(f, "LLVM {only}"),
            [first, second] => write!(f, "LLVM {first} and {second}"),
            [first, .., last] => write!(f, "LLVM {first} to {last}"),
        }
    }
}
