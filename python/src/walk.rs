//! Calls Python for each op, which may change the IR as it goes.

use mlir_core::OpId;
use pyo3::prelude::*;

use crate::arena::Handle;
use crate::operation::Operation;

#[pyclass(frozen, eq, hash, from_py_object, rename_all = "SCREAMING_SNAKE_CASE", module = "mlir_analyzer.ir")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WalkOrder {
    PreOrder,
    PostOrder,
}

#[pyclass(frozen, eq, hash, from_py_object, rename_all = "SCREAMING_SNAKE_CASE", module = "mlir_analyzer.ir")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WalkResult {
    Advance,
    Interrupt,
    Skip,
}

enum Task {
    Visit(Handle<OpId>),
    Enter(Handle<OpId>),
}

/// The ops inside each op are listed on entering it. Those that are erased by their turn are left out.
pub fn walk(root: Handle<OpId>, callback: &Bound<PyAny>, order: WalkOrder) -> PyResult<()> {
    let is_pre_order = order == WalkOrder::PreOrder;
    // The tasks of one op, in the order that they are done.
    let tasks_of = |op: Handle<OpId>, has_regions: bool| {
        let enter = has_regions.then(|| Task::Enter(op.clone()));
        let visit = Some(Task::Visit(op));
        if is_pre_order { [visit, enter] } else { [enter, visit] }.into_iter().flatten()
    };
    let mut tasks: Vec<Task> = tasks_of(root, true).rev().collect();
    while let Some(task) = tasks.pop() {
        match task {
            Task::Enter(op) => {
                let start = tasks.len();
                _ = op.read(|held, id| {
                    let inner = held.ir().op(id).regions().flat_map(|region| region.ops());
                    tasks.extend(inner.flat_map(|op| tasks_of(held.handle(op.id), op.regions().len() > 0)));
                });
                tasks[start..].reverse();
            }
            Task::Visit(op) => {
                let Ok(has_regions) = op.read(|held, id| held.ir().op(id).regions().len() > 0) else { continue };
                match callback.call1((Operation::from(op),))?.extract::<Option<WalkResult>>()? {
                    Some(WalkResult::Interrupt) => break,
                    Some(WalkResult::Skip) if is_pre_order && has_regions => _ = tasks.pop(),
                    _ => {}
                }
            }
        }
    }
    Ok(())
}
