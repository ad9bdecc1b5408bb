//! The verifiers of contractions: of the maps that they list, and of their bodies.

use mlir_core::verify::Verifier;
use mlir_core::{AffineExpr, AffineMap, Block, Name, Op, Value, ensure};
use mlir_passes::require;

use crate::common::destination::inits;
use crate::linalg::support::{Loops, default_maps, maps_in, projected_loops};
use crate::linalg::views::Structured;
use crate::require_that;

/// The operands of a contraction, in order.
const ROLES: [Role; 3] = [Role::Lhs, Role::Rhs, Role::Output];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Lhs,
    Rhs,
    Output,
}

/// The map that a matrix product lists for one operand, and the one that it has by default.
struct ListedMap<'a> {
    role: Role,
    map: &'a AffineMap,
    usual: &'a AffineMap,
}

impl ListedMap<'_> {
    fn has_only_usual_subscripts(&self) -> bool {
        self.map.results.iter().all(|subscript| self.usual.results.contains(subscript))
    }

    /// Whether it has a subscript for each of these loops, which depends on that loop.
    fn follows(&self, loops: &[u32]) -> bool {
        let depends_on =
            |(subscript, &counter): (&AffineExpr, &u32)| subscript.any(&mut |part| *part == AffineExpr::Dim(counter));
        self.map.results.len() == loops.len() && self.map.results.iter().zip(loops).all(depends_on)
    }
}

/// `None` if the op has just the usual maps.
fn changed_maps(op: Op<'_>) -> Option<impl Iterator<Item = ListedMap<'_>>> {
    let listed = op.attr("indexing_maps")?;
    let usual = default_maps(op.def())?;
    require(listed != usual)?;
    let pairs = maps_in(listed).zip(maps_in(usual));
    Some(ROLES.into_iter().zip(pairs).map(|(role, (map, usual))| ListedMap { role, map, usual }))
}

pub fn matmul(op: Op, verifier: &mut Verifier) -> Option<()> {
    // The loops are `m`, `n` and `k`.
    const K: u32 = 2;
    for input in changed_maps(op)?.filter(|listed| listed.role != Role::Output) {
        ensure!(verifier, input.has_only_usual_subscripts(), "Unexpected dim expression in map result.");
        let is_broadcast = input.map.results.len() < 2;
        ensure!(verifier, !is_broadcast || input.follows(&[K]), "Invalid broadcast requested, should be (d2).");
    }
    Some(())
}

/// For `batch_matmul` and `batch_reduce_matmul`.
pub fn batch_matmul(op: Op, verifier: &mut Verifier) -> Option<()> {
    const BATCH: u32 = 0;
    const M: u32 = 1;
    const N: u32 = 2;
    const K: u32 = 3;

    let maps = changed_maps(op)?;
    let map_count = op.attr("indexing_maps")?.as_array()?.len();
    ensure!(verifier, map_count == ROLES.len(), "Indexing_map attribute must have 3 affine maps.");
    for listed in maps {
        let rank = listed.map.results.len();
        let usual_rank = listed.usual.results.len();
        if listed.role == Role::Output {
            ensure!(verifier, rank == usual_rank, "expects {usual_rank} dims, but got ({rank}).");
            let loops: &[u32] = if usual_rank == 3 { &[BATCH, M, N] } else { &[M, N] };
            ensure!(verifier, listed.follows(loops), "Invalid output map result dimension.");
            continue;
        }

        ensure!(
            verifier,
            listed.has_only_usual_subscripts(),
            "Unexpected result dim expression (outside the set of default result dims)."
        );
        ensure!(verifier, rank <= usual_rank, "no. of result dim expressions exceeds 3.");
        if rank < usual_rank {
            let one_matrix = if listed.role == Role::Lhs { [M, K] } else { [K, N] };
            let is_allowed = listed.follows(&[K]) || listed.follows(&[BATCH, K]) || listed.follows(&one_matrix);
            ensure!(verifier, is_allowed, "Invalid broadcast requested.");
        } else {
            let starts_with_batch = listed.map.results.first() == Some(&AffineExpr::Dim(BATCH));
            ensure!(verifier, starts_with_batch, "Invalid batch dimension expression.");
        }
    }
    Some(())
}

/// Which operands of a `linalg.contract` one loop indexes.
#[derive(Clone, Copy, Default)]
struct LoopUses {
    inputs: u8,
    output: bool,
}

pub fn contract(op: Op, verifier: &mut Verifier) -> Option<()> {
    let maps = op.attr("indexing_maps")?;
    let loop_count = maps_in(maps).next()?.dims as usize;
    let mut uses = vec![LoopUses::default(); loop_count];
    for (role, (map, ty)) in ROLES.into_iter().zip(maps_in(maps).zip(op.operands().types())) {
        let Some(loops) = projected_loops(map) else {
            return verifier.error("provided affine_map is not a projected permutation").stop();
        };
        if ty.is_shaped() {
            let ranks_match = ty.rank()? == loops.len();
            require_that!(
                verifier,
                ranks_match,
                "ranks of shaped operand and results of corresponding affine_map differ"
            );
        } else {
            let is_scalar_access = loops.is_empty();
            require_that!(
                verifier,
                is_scalar_access,
                "affine_map specifies shaped access while operand has non-shaped type"
            );
        }
        require_that!(verifier, map.dims as usize == loop_count, "iteration spaces of provided affine_maps differ");
        for counter in loops {
            match role {
                Role::Lhs | Role::Rhs => uses[counter].inputs += 1,
                Role::Output => uses[counter].output = true,
            }
        }
    }

    for (counter, uses) in uses.iter().enumerate() {
        let fault = match uses {
            LoopUses { inputs: 0, output: false } => "not used to access any operand",
            LoopUses { inputs: 1, output: false } => "is neither a contracting dim nor of parallel iteration type",
            _ => continue,
        };
        return verifier.error(format_args!("iteration space dim at index {counter} {fault}")).stop();
    }
    let contracts = uses.iter().any(|uses| uses.inputs == 2 && !uses.output);
    require_that!(verifier, contracts, "'indexing_maps' do not specify a contracting dimension");
    Some(())
}

/// Upstream's `ContractionOpInterface`.
pub fn contraction(op: Op, verifier: &mut Verifier) -> Option<()> {
    let fault = if Structured(op).inputs().len() != 2 || inits(op).len() != 1 {
        "expected op with 2 inputs and 1 output"
    } else if Loops::of(op)?.maps.iter().any(|map| projected_loops(map).is_none()) {
        "expected indexing maps to be projected permutations"
    } else if multiplies_and_adds(Structured(op).body().entry()?) != Some(true) {
        "expected add/mul op in the body"
    } else {
        return Some(());
    };
    verifier.error(fault).stop()
}

/// Each addition, with the multiplication that goes with it.
const SUMS_OF_PRODUCTS: [(Name, Name); 4] = [
    ("arith.addf", "arith.mulf"),
    ("arith.addi", "arith.muli"),
    ("complex.add", "complex.mul"),
    ("arith.ori", "arith.andi"),
];

/// Whether the body is `out + lhs * rhs`, but for casts and the order of operands.
fn multiplies_and_adds(body: Block) -> Option<bool> {
    let mut args = body.args();
    let lhs = args.next()?;
    let rhs = args.next()?;
    let out = args.next()?;

    let sum = BinaryOp::defining(body.last_op()?.operands().next()?)?;
    let product = BinaryOp::defining(sum.operand_beside(out)?)?;
    Some(product.operand_beside(lhs)? == rhs && SUMS_OF_PRODUCTS.contains(&(sum.name, product.name)))
}

/// An op with two operands, seen through the casts around it.
struct BinaryOp<'a> {
    name: Name,
    left: Value<'a>,
    right: Value<'a>,
}

impl<'a> BinaryOp<'a> {
    fn defining(value: Value<'a>) -> Option<Self> {
        let op = before_casts(value).defining_op().filter(|op| op.operands().len() == 2)?;
        let mut operands = op.operands().map(before_casts);
        Some(Self { name: op.name(), left: operands.next()?, right: operands.next()? })
    }

    /// The other operand, if this is one.
    fn operand_beside(&self, operand: Value<'a>) -> Option<Value<'a>> {
        if self.left == operand { Some(self.right) } else { (self.right == operand).then_some(self.left) }
    }
}

/// How many casts are looked through. A circle of uses is reported elsewhere, and here must only end the search.
const MAX_CASTS: usize = 256;

/// Any op with one operand counts as a cast.
fn before_casts(value: Value) -> Value {
    let sources = std::iter::successors(Some(value), |value| {
        let cast = value.defining_op().filter(|op| op.operands().len() == 1)?;
        Some(cast.only_operand())
    });
    sources.take(MAX_CASTS).last().unwrap_or(value)
}
