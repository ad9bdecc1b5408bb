//! What no real input comes near. Past any of these, the parser reports an error instead of running out of stack or
//! memory.

pub const FILE_BYTES: usize = 1 << 31;
pub const REGION_DEPTH: u32 = 512;
/// Of types, attributes, locations and affine expressions, aliases written out.
pub const NESTING: u32 = 512;
/// The nodes of one type or attribute, aliases written out.
pub const WEIGHT: u32 = 1 << 24;
/// The bytes of a type or attribute that is kept as text, aliases written out.
pub const EXPANDED_TEXT: usize = 1 << 24;
pub const AFFINE_OPERATORS: u32 = 2048;
pub const RESULTS: u32 = u16::MAX as u32;
/// The results in a file, beyond one for each byte of their ops.
pub const UNWRITTEN_RESULTS: u64 = 1 << 22;
/// MLIR's own bound on the bits of an integer type.
pub const WIDEST_INTEGER: u32 = (1 << 24) - 1;
pub const LITERAL_DIGITS: usize = 1 << 16;
/// The bytes that one constant may take for each byte of its text, beyond the first megabyte.
pub const CONSTANT_GROWTH: usize = 256;
/// The stack that a thread needs to parse, verify, transform and print at these depths.
pub const STACK_BYTES: usize = 256 << 20;
