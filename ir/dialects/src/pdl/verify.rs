//! The rules of patterns. Most are about how handles are used, which is found by walking the pattern.

use mlir_core::def::Standing;
use mlir_core::verify::Verifier;
use mlir_core::{Key, Op, OpId, Value, ensure};
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{OPERATION, VALUE, element};
use super::views::{Operation, Pattern, Projection, Replace, Rewrite};

fn is_in(op: Op, parent: &str) -> bool {
    op.parent_def().is_some_and(|def| def.name == parent)
}

/// The ops that use each op's results, within a pattern whose ops are all understood.
struct Users<'a>(FxHashMap<Key<OpId>, Vec<Op<'a>>>);

impl<'a> Users<'a> {
    fn within(pattern: Op<'a>) -> Option<Self> {
        let mut users: FxHashMap<_, Vec<_>> = FxHashMap::default();
        let mut is_sure = true;
        pattern.walk(&mut |op| {
            is_sure &= op.def().standing == Standing::Defined;
            for operand in op.operands() {
                match operand.defining_op() {
                    Some(source) => users.entry(source.key()).or_default().push(op),
                    None => is_sure = false,
                }
            }
        });
        is_sure.then_some(Self(users))
    }

    fn of(&self, op: Op) -> impl Iterator<Item = Op<'a>> {
        self.0.get(&op.key()).into_iter().flatten().copied()
    }

    /// A handle that is only asked for its results is bound by whatever uses those.
    fn binds(&self, op: Op) -> bool {
        self.of(op).any(|user| !is_projection(user) || self.of(user).next().is_some())
    }
}

fn is_projection(op: Op) -> bool {
    op.is("pdl.result") || op.is("pdl.results")
}

/// Whether the op matches anything at all unless something uses it.
fn needs_binding(op: Op) -> bool {
    match op.name() {
        "pdl.operand" | "pdl.operands" | "pdl.operation" => true,
        "pdl.attribute" => op.attr("value").is_none(),
        "pdl.type" => op.attr("constantType").is_none(),
        "pdl.types" => op.attr("constantTypes").is_none(),
        _ => false,
    }
}

pub(super) fn pattern(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = Pattern(op).body().entry()?;
    let last = body.last_op().filter(|last| last.def().standing == Standing::Defined)?;
    if !last.is("pdl.rewrite") {
        return verifier
            .op_error("expected body to terminate with `pdl.rewrite`")
            .note(last, "see terminator defined here")
            .stop();
    }
    if let Some(foreign) = first_foreign_op(op) {
        let fault = verifier.op_error("expected only `pdl` operations within the pattern body");
        return fault.note(foreign, "see non-`pdl` operation defined here").stop();
    }

    let users = Users::within(op)?;
    if let Some(unbound) = body.ops().find(|&inner| needs_binding(inner) && !users.binds(inner)) {
        return verifier
            .op_error_on(unbound, "expected a bindable user when defined in the matcher body of a `pdl.pattern`")
            .stop();
    }
    ensure!(
        verifier,
        body.ops().any(|inner| inner.is("pdl.operation")),
        "the pattern must contain at least one `pdl.operation`"
    );
    connected(op, verifier, &users)
}

fn first_foreign_op(pattern: Op<'_>) -> Option<Op<'_>> {
    let mut first = None;
    pattern.walk(&mut |op| {
        let is_foreign = op.def().dialect() != "pdl" && op.def().standing != Standing::Broken;
        if is_foreign && first.is_none() {
            first = Some(op);
        }
    });
    first
}

/// That all the values and ops that the rewrite uses can be reached from one another.
fn connected(pattern: Op, verifier: &mut Verifier, users: &Users) -> Option<()> {
    let is_matched = |op: &Op| is_in(*op, "pdl.pattern") && !op.is("pdl.rewrite");
    let is_node = |op: &Op| is_projection(*op) || matches!(op.name(), "pdl.operand" | "pdl.operands" | "pdl.operation");
    let nodes = Pattern(pattern).body().ops().filter(is_node);
    let mut used = nodes.filter(|&op| users.of(op).any(|user| !is_matched(&user)));

    let mut reached = FxHashSet::default();
    let mut pending = vec![used.next()?];
    while let Some(op) = pending.pop() {
        if !is_matched(&op) || !reached.insert(op.key()) {
            continue;
        }
        if let Some(operation) = Operation::of(op) {
            pending.extend(operation.operand_values().filter_map(Value::defining_op));
        } else if is_projection(op) {
            pending.extend(Projection(op).source().filter_map(Value::defining_op));
        }
        pending.extend(users.of(op));
    }

    let apart = used.find(|op| !reached.contains(&op.key()))?;
    let fault = verifier.op_error("the operations must form a connected component");
    fault.note(apart, "see a disconnected value / operation here").stop()
}

pub(super) fn constraint(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, !op.operands().is_empty(), "expected at least one argument");
    ensure!(
        verifier,
        op.results().types().all(|ty| ty != OPERATION.ty([])),
        "returning an operation from a constraint is not supported"
    );
    Some(())
}

pub(super) fn native_rewrite(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(verifier, op.operands().len() + op.results().len() > 0, "expected at least one argument or result");
    Some(())
}

pub(super) fn attribute(op: Op, verifier: &mut Verifier) -> Option<()> {
    if op.attr("value").is_some() {
        ensure!(verifier, op.operands().is_empty(), "expected only one of [`type`, `value`] to be set");
    } else {
        ensure!(verifier, !is_in(op, "pdl.rewrite"), "expected constant value when specified within a `pdl.rewrite`");
    }
    Some(())
}

pub(super) fn operation(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(
        verifier,
        op.attr("opName").is_some() || !is_in(op, "pdl.rewrite"),
        "must have an operation name when nested within a `pdl.rewrite`"
    );
    let names = op.attr("attributeValueNames")?.as_array()?.len();
    let values = Operation(op).attribute_values().len();
    ensure!(
        verifier,
        names == values,
        "expected the same number of attribute values and attribute names, got {names} names and {values} values"
    );
    Some(())
}

pub(super) fn results(op: Op, verifier: &mut Verifier) -> Option<()> {
    let ty = op.result_type();
    ensure!(
        verifier,
        op.attr("index").is_some() || ty != VALUE.ty([]),
        "expected `pdl.range<value>` result type when no index is specified, but got: '{ty}'"
    );
    Some(())
}

pub(super) fn rewrite(op: Op, verifier: &mut Verifier) -> Option<()> {
    let is_empty = Rewrite(op).body().is_empty();
    if op.attr("name").is_some() {
        ensure!(verifier, is_empty, "expected rewrite region to be empty when rewrite is external");
    } else {
        ensure!(verifier, !is_empty, "expected rewrite region to be non-empty if external name is not specified");
        ensure!(
            verifier,
            Rewrite(op).external_args().is_empty(),
            "expected no external arguments when the rewrite is specified inline"
        );
    }
    Some(())
}

pub(super) fn replace(op: Op, verifier: &mut Verifier) -> Option<()> {
    ensure!(
        verifier,
        Replace(op).repl_operation().is_none() || Replace(op).repl_values().is_empty(),
        "expected no replacement values to be provided when the replacement operation is present"
    );
    Some(())
}

pub(super) fn range(op: Op, verifier: &mut Verifier) -> Option<()> {
    let expected = element(op.result_type());
    let other = op.operands().types().map(element).find(|&ty| ty != expected)?;
    verifier.op_error(format_args!("expected operand to have element type '{expected}', but got '{other}'")).stop()
}
