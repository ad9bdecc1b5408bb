//! `cf.switch`: its syntax, its cases and its rules.

use std::ops::Range;

use mlir_core::def::Branch;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, AttrKind, Dense, Int, NewOp, Op, Scalar, Type, ensure};
use mlir_syntax::{Parsed, Parser, Printer};

/// Successor 0 is the default.
pub const BRANCH: Branch = Branch {
    operands: passed,
    taken: |op, constants| {
        let flag = constants.first()?.as_ref()?.as_int()?;
        Some(case_values(op).iter().position(|value| value == flag).map_or(0, |case| case + 1))
    },
};

pub fn case_values(op: Op) -> Vec<Int> {
    let values = op.attr("case_values").and_then(Attr::as_dense).and_then(Dense::scalars).into_iter().flatten();
    values.take(op.successors().len()).filter_map(|value| value.as_int().cloned()).collect()
}

fn passed(op: Op, successor: usize) -> Range<usize> {
    let Some(case) = successor.checked_sub(1) else { return op.group_range("defaultOperands") };
    let mut sizes =
        op.attr("case_operand_segments").and_then(Attr::as_i32s).into_iter().flatten().map(|size| size.max(0) as usize);
    let start = op.group_range("caseOperands").start + sizes.by_ref().take(case).sum::<usize>();
    start..start + sizes.next().unwrap_or(0)
}

/// `%flag : type, [default: ^a, 1: ^b(%x : i32)]`
pub(super) fn parse(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (flag, ty) = (p.operand()?, p.colon_type()?);
    p.resolve_all(op, &[flag], ty);
    p.expect_all(&[",", "[", "default"])?;
    let mut destination = |p: &mut Parser| {
        let (block, operands) = p.expect(":").and_then(|()| p.successor_and_operands())?;
        op.successors.push(block);
        op.operands.extend_from_slice(&operands);
        Ok(operands.len())
    };
    let default = destination(p)?;
    let (mut values, mut sizes) = (Vec::new(), Vec::new());
    while p.eat(",") {
        values.push(Scalar::Int(Int::wrap(ty.width().unwrap_or(64), p.integer()?)));
        sizes.push(destination(p)?);
    }
    p.expect("]")?;
    if !values.is_empty() && ty.is_integer() {
        op.set(
            "case_values",
            Attr::new(AttrKind::Dense(Dense::from_scalars(Type::vector(&[values.len() as i64], ty), values))),
        );
    }
    op.set_segments([1, default, sizes.iter().sum()]);
    op.set("case_operand_segments", Attr::i32_array(sizes.into_iter().map(|size| size as i64)));
    p.attr_dict(op)
}

/// MLIR prints a case's bits as unsigned, but reads only what fits an `i64`.
fn spelling(value: &Int) -> Option<i64> {
    i64::try_from(value.unsigned()).ok().or(value.to_i64())
}

/// The syntax reads each value as an `i64`, and makes one vector of them.
pub fn has_plain_cases(op: Op) -> bool {
    let is_vector = |ty: Type| ty.is_vector() && ty.rank() == Some(1) && !ty.is_scalable();
    let values = op.attr("case_values").and_then(Attr::ty);
    values.is_none_or(is_vector) && case_values(op).iter().all(|value| value.to_i64().is_some())
}

pub(super) fn print(p: &mut Printer, op: Op) {
    p.text(" ").typed_values(op.group("flag")).text(", [");
    let values = case_values(op);
    for (index, block) in op.successors().enumerate() {
        match index.checked_sub(1).and_then(|case| values.get(case)) {
            Some(value) => p.text(",").newline().text("  ").list(spelling(value), Printer::number),
            None => p.newline().text("  default"),
        };
        p.text(": ").successor_and_operands(block, op.operands().slice(passed(op, index)));
    }
    if !values.is_empty() {
        p.newline();
    }
    p.text("]").attr_dict(op, &["case_values", "case_operand_segments", mlir_core::def::OPERAND_SEGMENTS]);
}

pub(super) fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let (values, flag, cases) =
        (op.attr("case_values").and_then(Attr::ty), op.operand(0).ty(), op.successors().len() - 1);
    let (element, count) = values.map_or((flag, 0), |ty| (ty.element(), ty.element_count().unwrap_or(0)));
    ensure!(v, element == flag, "'flag' type ('{flag}') should match case value type ('{element}')");
    ensure!(
        v,
        count == cases as i64,
        "number of case values ({count}) should match number of case destinations ({cases})"
    );
    Some(())
}
