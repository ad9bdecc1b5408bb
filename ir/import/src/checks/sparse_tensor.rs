//! `sparse_tensor`. An encoding is kept as text, of which these checks read the map's two lists.

use mlir_core::def::{Instance, TensorEncoding};
use mlir_core::verify::Verifier;
use mlir_core::{AttrKind, Op, Type};
use mlir_dialects::require_that;

use super::common::{is_static, may_have_types};
use super::parts::Parts;
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, ..Checks::NONE };

pub(super) const ENCODING: TensorEncoding = TensorEncoding(|encoding, shape| {
    let dimensions = Ranks::of(encoding)?.dimensions;
    let rank = shape.len();
    (rank > 0 && rank != dimensions)
        .then(|| format!("dimension-rank mismatch between encoding and tensor shape: {dimensions} != {rank}"))
});

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "convert" => &[convert],
        "coordinates" | "positions" => &[level],
        "foreach" => &[foreach],
        "values" => &[values],
        _ => &[],
    }
}

/// How many items each side of `map = (i, j) -> (i : dense, j : compressed)` has.
struct Ranks {
    dimensions: usize,
    levels: usize,
}

impl Ranks {
    fn of(encoding: &Instance) -> Option<Self> {
        let AttrKind::Opaque { body, .. } = encoding.param("text")?.kind() else { return None };
        // A comment may hold anything.
        if body.contains("//") {
            return None;
        }
        let (dimensions, levels) = body.split_once("->")?;
        Some(Self { dimensions: first_list_length(dimensions)?, levels: first_list_length(levels)? })
    }

    fn of_tensor(ty: Type) -> Option<Self> {
        Self::of(ty.encoding()?.as_instance("sparse_tensor.encoding")?)
    }
}

/// How many items are in the first parentheses of the text.
fn first_list_length(text: &str) -> Option<usize> {
    let (_, items) = text.split_once('(')?;
    let mut length = 1;
    let mut depth = 0;
    for letter in items.chars() {
        match letter {
            ')' if depth == 0 => return Some(length),
            ',' if depth == 0 => length += 1,
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            _ => {}
        }
    }
    None
}

fn convert(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.shape_of("source")?;
    let target = op.shape_of("dest")?;
    require_that!(verifier, source.len() == target.len(), "unexpected conversion mismatch in rank");
    for (dim, (&before, &after)) in source.iter().zip(target).enumerate() {
        require_that!(
            verifier,
            before == after || !is_static(after),
            "unexpected conversion mismatch in dimension {dim}"
        );
    }
    Some(())
}

fn level(op: Op, verifier: &mut Verifier) -> Option<()> {
    let levels = Ranks::of_tensor(op.type_of("tensor")?)?.levels;
    require_that!(verifier, op.integer("level")? < levels as i64, "requested level is out of bounds");
    Some(())
}

fn values(op: Op, verifier: &mut Verifier) -> Option<()> {
    require_that!(
        verifier,
        !op.element_of("tensor")?.surely_differs(op.element_of("result")?),
        "unexpected mismatch in element types"
    );
    Some(())
}

fn foreach(op: Op, verifier: &mut Verifier) -> Option<()> {
    let args = op.region_named("region")?.entry()?.args();
    // The coordinates, the element, and what is carried.
    let wanted = op.shape_of("tensor")?.len() + 1 + op.count("initArgs")?;
    require_that!(verifier, args.len() == wanted, "Unmatched number of arguments in the block");

    let yielded = op.ending("region", "sparse_tensor.yield")?.operands();
    require_that!(
        verifier,
        may_have_types(yielded, op.results().types()),
        "Mismatch in types of yield values and results"
    );
    Some(())
}
