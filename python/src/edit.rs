//! Creates, moves and erases ops, refusing what would leave the IR unsafe to read.

use std::sync::Arc;

use mlir_core::def::OpDef;
use mlir_core::{BlockId, Ir, NewOp, Op, OpId, Position, Template, ValueId};
use mlir_syntax::limits::{REGION_DEPTH, RESULTS};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;
use smallvec::SmallVec;

use crate::arena::{Arena, Handle, Held};
use crate::context::{Context, Frame};
use crate::insertion::InsertionPoint;
use crate::location::PyLocation;
use crate::stack::deep;

/// The parts of an op, as Python gives them.
#[derive(Default)]
pub struct Parts {
    pub new: NewOp,
    pub operands: SmallVec<[Handle<ValueId>; 4]>,
    pub successors: Vec<Handle<BlockId>>,
    pub regions: usize,
}

/// The insertion point that an `ip=` asks for. `False` is none, and `None` the one that was entered.
pub fn insertion_point(py: Python, ip: Option<&Bound<PyAny>>) -> PyResult<Option<Py<InsertionPoint>>> {
    match ip.filter(|ip| !ip.is_none()) {
        Some(ip) if ip.is(PyBool::new(py, false)) => Ok(None),
        Some(ip) => Ok(Some(ip.cast::<InsertionPoint>()?.clone().unbind())),
        None => Ok(Frame::top(py).and_then(|frame| frame.insertion)),
    }
}

/// `complete` gives the definition, and may add what follows from the operands.
pub fn create(
    py: Python,
    Parts { mut new, operands, successors, regions }: Parts,
    loc: Option<&PyLocation>,
    ip: Option<&Bound<PyAny>>,
    complete: impl FnOnce(&Held, &mut NewOp) -> PyResult<Arc<OpDef>>,
) -> PyResult<Handle<OpId>> {
    if regions.max(new.results.len()) > RESULTS as usize {
        return Err(PyValueError::new_err(format!("an op can have at most {RESULTS} results, and as many regions")));
    }
    let ip = insertion_point(py, ip)?;
    let ip = ip.as_ref().map(Py::get);
    let used = operands.iter().map(|value| &value.arena).chain(successors.iter().map(|block| &block.arena));
    let mut arenas = ip.map(InsertionPoint::arena).into_iter().chain(used);
    let arena = match arenas.next() {
        Some(arena) => arena,
        None => &Arena::new(Context::or_current(py, loc.map(|loc| loc.context.clone_ref(py)))?, Ir::default()),
    };
    for other in arenas {
        arena.join(other)?;
    }
    new.location = Some(PyLocation::or_current(py, loc));
    arena.with(|held| {
        for value in &operands {
            new.operands.push(held.id(value)?);
        }
        for block in &successors {
            new.successors.push(held.id(block)?);
        }
        let position = ip.map(|ip| ip.position(held)).transpose()?;
        if let Some(position) = position {
            let height = if regions > 0 { 1 } else { 0 };
            check_depth(held, block_of(held, position)?, height)?;
        }
        let def = complete(held, &mut new)?;
        let ir = held.store.edit();
        new.regions.extend((0..regions).map(|_| ir.create_region()));
        let op = ir.create_op(&def, &mut new);
        match position {
            Some(position) => ir.insert(op, position),
            None => _ = held.store.roots.insert(op),
        }
        Ok(held.handle(op))
    })
}

pub fn block_of(held: &Held, position: Position) -> PyResult<BlockId> {
    match position {
        Position::Start(block) | Position::End(block) => Ok(block),
        Position::Before(op) | Position::After(op) => {
            Ok(held.ir().op(op).block().ok_or_else(|| PyValueError::new_err("the operation is in no block"))?.id)
        }
    }
}

fn check_depth(held: &Held, block: BlockId, height: usize) -> PyResult<()> {
    let depth = held.ir().block(block).parent().map_or(0, |parent| parent.ancestors().count() + 1);
    // The parser does not count the region of a module that the text only implies.
    if depth + height > REGION_DEPTH as usize + 1 {
        return Err(PyValueError::new_err(format!("regions cannot nest more than {REGION_DEPTH} deep")));
    }
    Ok(())
}

fn height(op: Op) -> usize {
    op.regions().map(|region| 1 + region.ops().map(height).max().unwrap_or(0)).max().unwrap_or(0)
}

/// Puts the op there, from wherever it is.
pub fn place(held: &mut Held, op: OpId, position: Position) -> PyResult<()> {
    let block = block_of(held, position)?;
    if held.ir().block(block).parent().is_some_and(|parent| held.ir().op(op).contains(parent)) {
        return Err(PyValueError::new_err("an operation cannot be moved into itself"));
    }
    check_depth(held, block, deep(|| Ok(height(held.ir().op(op))))?)?;
    held.store.roots.remove(&op);
    held.store.edit().insert(op, position);
    Ok(())
}

pub fn erase(held: &mut Held, id: OpId) -> PyResult<()> {
    let op = held.ir().op(id);
    let mut outsider = None;
    deep(|| {
        op.walk(&mut |inner| {
            let blocks = inner.regions().flat_map(|region| region.blocks());
            let values = inner.results().chain(blocks.clone().flat_map(|block| block.args()));
            let mut uses = values.flat_map(|value| value.uses()).chain(blocks.flat_map(|block| block.uses()));
            outsider = outsider.or_else(|| uses.find(|found| !op.contains(found.op)));
        });
        Ok(())
    })?;
    if let Some(found) = outsider {
        let message = format!("cannot erase '{}', which still has uses, such as in '{}'", op.name(), found.op.name());
        return Err(PyRuntimeError::new_err(message));
    }
    held.store.roots.remove(&id);
    held.store.edit().erase(id);
    Ok(())
}

/// The copy is in no block.
pub fn clone(held: &mut Held, op: OpId) -> PyResult<OpId> {
    let copy = deep(|| {
        let template = Template::of_ops([held.ir().op(op)]);
        let ir = held.store.edit();
        let scratch = ir.create_region();
        let copy = template.instantiate(ir, scratch, &[]).ops().last().expect("it holds the op").1;
        ir.detach(copy);
        Ok(copy)
    })?;
    held.store.roots.insert(copy);
    Ok(copy)
}
