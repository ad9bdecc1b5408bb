//! Finds the conditions that may be poison where the program does not branch on them.

use mlir_core::{Attr, Op, Value};

/// How many definitions are looked at.
const BUDGET: u32 = 64;

/// These give poison for some operands whatever their flags say.
const PARTIAL_OPS: [&str; 14] = [
    "arith.fptosi",
    "arith.fptoui",
    "arith.shli",
    "arith.shrsi",
    "arith.shrui",
    "index.shl",
    "index.shrs",
    "index.shru",
    "llvm.ashr",
    "llvm.lshr",
    "llvm.mlir.poison",
    "llvm.shl",
    "ub.poison",
    "vector.extract",
];

/// Whether it is computed from an op that can make poison. Arguments are taken to hold none.
pub(super) fn may_be_poison(value: Value) -> bool {
    let mut pending = vec![value];
    for _ in 0..BUDGET {
        let Some(value) = pending.pop() else { return false };
        let Some(op) = value.defining_op() else { continue };
        if makes_poison(op) {
            return true;
        }
        pending.extend(op.operands());
        let exits = op.regions().filter_map(|region| region.entry()?.last_op());
        pending.extend(exits.flat_map(Op::operands));
    }
    !pending.is_empty()
}

fn makes_poison(op: Op) -> bool {
    let has_flags = |name| op.attr(name).and_then(Attr::enum_value).is_some_and(|flags| flags != 0);
    PARTIAL_OPS.contains(&op.name())
        || has_flags("overflowFlags")
        || has_flags("fastmath")
        || op.stored_attr("isExact").is_some()
}
