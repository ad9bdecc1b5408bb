//! Interprets `pdl.pattern`s, as patterns of the greedy driver.

mod matching;
mod rewriting;

use mlir_core::{Attr, Ir, Key, Mapping, Name, Op, OpId, Value, intern};

use self::matching::Bindings;
use crate::Pattern;

/// A pattern that cannot be run, by the op at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PdlError {
    pub op: Key<OpId>,
    pub message: String,
}

/// Every pattern within a verified op. One with no symbol name is called `pdl`.
pub fn pdl_patterns(module: Op) -> Result<Vec<Pattern>, PdlError> {
    let mut found = Vec::new();
    module.walk(&mut |op| {
        if op.is("pdl.pattern") {
            found.push(op);
        }
    });
    found.into_iter().map(compile).collect()
}

fn compile(original: Op) -> Result<Pattern, PdlError> {
    let mut native = None;
    original.walk(&mut |op| {
        let is_native = op.name().starts_with("pdl.apply_native") || op.is("pdl.rewrite");
        if is_native && let Some(name) = op.stored_attr("name") {
            native.get_or_insert((op, name));
        }
    });
    if let Some((op, name)) = native {
        return Err(PdlError {
            op: op.key(),
            message: format!("the native function {name} is C++, which cannot be run"),
        });
    }
    let mut ir = Ir::default();
    let copy = ir.import_op(original, &mut Mapping::default());
    let no_root = || PdlError { op: original.key(), message: "the pattern matches no operation".into() };
    let root = root_of(ir.op(copy)).ok_or_else(no_root)?;
    let root_name = root.defining_op().and_then(op_name);
    let root = root.id;
    let name = original.symbol_name().and_then(Attr::as_str).map_or("pdl", intern);
    let benefit = original.attr("benefit").and_then(Attr::as_i64).unwrap_or(0) as u16;
    Ok(Pattern::new(name, root_name, benefit, move |op, rw| {
        let bindings = Bindings::find(ir.op(copy), ir.value(root), op)?;
        rewriting::run(rewrite_of(ir.op(copy))?, bindings, rw)
    }))
}

/// The op that a match starts from: the one that the rewrite names, or else the last.
fn root_of(pattern: Op<'_>) -> Option<Value<'_>> {
    let named = rewrite_of(pattern)?.group("root").next();
    named.or_else(|| Some(body(pattern).filter(|op| op.is("pdl.operation")).last()?.only_result()))
}

/// The ops in a `pdl.pattern` or a `pdl.rewrite`.
fn body(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(|region| region.ops())
}

/// The `pdl.rewrite` that ends a pattern.
fn rewrite_of(pattern: Op<'_>) -> Option<Op<'_>> {
    pattern.regions().next()?.entry()?.last_op()
}

fn op_name(operation: Op) -> Option<Name> {
    operation.stored_attr("opName")?.as_str().map(intern)
}

/// The attributes that a `pdl.operation` lists.
fn attributes<'p>(operation: Op<'p>) -> impl Iterator<Item = (&'p str, Value<'p>)> {
    let names = operation.attr("attributeValueNames").and_then(Attr::as_array).unwrap_or_default();
    names.iter().filter_map(Attr::as_str).zip(operation.group("attributeValues"))
}

fn is_range(variable: Value) -> bool {
    variable.ty().as_instance("pdl.range").is_some()
}

/// What a `pdl.result` or `pdl.results` picks, of an op that has these groups of results.
fn picked(
    accessor: Op,
    count: usize,
    group: impl Fn(usize) -> Option<std::ops::Range<usize>>,
) -> Option<std::ops::Range<usize>> {
    let range = match accessor.stored_attr("index").and_then(Attr::as_i64).map(|index| index as usize) {
        None => 0..count,
        Some(index) if accessor.is("pdl.result") => index..index.checked_add(1)?,
        Some(index) => group(index).unwrap_or(index..count),
    };
    crate::require(range.start <= range.end && range.end <= count)?;
    crate::require(is_range(accessor.only_result()) || range.len() == 1)?;
    Some(range)
}
