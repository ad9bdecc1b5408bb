//! Who owns IR, and the handles that Python holds to it.
//!
//! Each parsed or created op starts in an arena of its own, which is freed with its last handle. When IR of two arenas
//! meets, the larger absorbs the smaller, whose handles then follow it there.
//!
//! No Python code may run while an arena is locked, and so no Python object may be made: a finalizer could ask for the
//! same lock.

use std::sync::{Arc, OnceLock};

use mlir_core::{BlockId, Ir, Op, OpId, RegionId, Resource, Shift, ValueId, ValueOrigin};
use mlir_syntax::PrintedNames;
use parking_lot::{Mutex, MutexGuard};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use rustc_hash::FxHashSet;

use crate::context::Context;

pub struct Arena {
    context: Py<Context>,
    store: Mutex<Store>,
    absorbed_by: OnceLock<(Arc<Arena>, Shift)>,
}

#[derive(Default)]
pub struct Store {
    ir: Ir,
    /// The ops that are in no block and yet are not erased.
    pub roots: FxHashSet<OpId>,
    pub resources: Vec<Resource>,
    /// Where each absorbed arena's ids begin, with a number of its own, so that hashes outlive the shift.
    pieces: Vec<(Shift, u64)>,
    /// A root that has not changed since it was verified.
    pub verified: Option<OpId>,
    pub last_printed: Option<LastPrinted>,
}

/// The names within the root that was last printed, so that printing each of its ops does not name them all anew.
pub struct LastPrinted {
    pub root: OpId,
    pub is_generic: bool,
    pub names: PrintedNames,
}

impl Store {
    pub fn ir(&self) -> &Ir {
        &self.ir
    }

    pub fn edit(&mut self) -> &mut Ir {
        self.verified = None;
        self.last_printed = None;
        &mut self.ir
    }

    fn absorb(&mut self, other: Store) -> Shift {
        let shift = self.edit().absorb(other.ir);
        self.roots.extend(other.roots.iter().map(|root| root.shifted(shift)));
        self.resources.extend(other.resources);
        self.pieces.extend(other.pieces.into_iter().map(|(start, seed)| {
            let ops = start.ops + shift.ops;
            let values = start.values + shift.values;
            (Shift { ops, values, blocks: start.blocks + shift.blocks, regions: start.regions + shift.regions }, seed)
        }));
        shift
    }
}

pub fn root_of(op: Op) -> Op {
    op.ancestors().last().unwrap_or(op)
}

pub trait Id: Copy + Eq + Send + Sync {
    const NOUN: &str;

    fn index(self) -> u32;
    fn offset(shift: Shift) -> u32;
    fn shifted(self, shift: Shift) -> Self;
    /// The op that it is, or is a part of.
    fn owner(self, ir: &Ir) -> Option<Op<'_>>;

    fn is_live(self, store: &Store) -> bool {
        self.owner(&store.ir).is_some_and(|op| store.roots.contains(&root_of(op).id))
    }
}

macro_rules! id {
    ($id:ty, $noun:literal, $field:ident, $($rest:tt)*) => {
        impl Id for $id {
            const NOUN: &str = $noun;

            fn index(self) -> u32 {
                self.as_u32()
            }

            fn offset(shift: Shift) -> u32 {
                shift.$field
            }

            fn shifted(self, shift: Shift) -> Self {
                Self::from_u32(self.as_u32() + shift.$field)
            }

            $($rest)*
        }
    };
}

id! { OpId, "operation", ops,
    fn owner(self, ir: &Ir) -> Option<Op<'_>> {
        Some(ir.op(self))
    }
}

id! { RegionId, "region", regions,
    fn owner(self, ir: &Ir) -> Option<Op<'_>> {
        ir.region(self).op()
    }
}

id! { BlockId, "block", blocks,
    fn owner(self, ir: &Ir) -> Option<Op<'_>> {
        ir.block(self).parent()
    }
}

id! { ValueId, "value", values,
    fn owner(self, ir: &Ir) -> Option<Op<'_>> {
        match ir.value(self).origin() {
            ValueOrigin::Result(op, _) => Some(op),
            ValueOrigin::Argument(block, _) => block.parent(),
            // What the text of an opaque op declares for its regions.
            ValueOrigin::Unknown => ir.value(self).uses().next().map(|first| first.op),
        }
    }
}

impl Arena {
    pub fn new(context: Py<Context>, mut ir: Ir) -> Arc<Self> {
        ir.track_uses();
        let store = Mutex::new(Store { ir, ..Store::default() });
        let arena = Arc::new(Self { context, store, absorbed_by: OnceLock::new() });
        arena.lock().pieces.push((Shift::default(), Arc::as_ptr(&arena).addr() as u64));
        arena
    }

    pub fn context(&self) -> &Py<Context> {
        &self.context
    }

    fn current(self: &Arc<Self>) -> &Arc<Self> {
        self.absorbed_by.get().map_or(self, |(other, _)| other.current())
    }

    /// Waits without the GIL, which the holder may need.
    fn lock(&self) -> MutexGuard<'_, Store> {
        self.store.try_lock().unwrap_or_else(|| Python::attach(|py| self.store.lock_py_attached(py)))
    }

    pub fn with<R>(self: &Arc<Self>, work: impl FnOnce(&mut Held) -> PyResult<R>) -> PyResult<R> {
        loop {
            let arena = self.current();
            let mut store = arena.lock();
            if arena.absorbed_by.get().is_none() {
                return work(&mut Held { arena, store: &mut store });
            }
        }
    }

    /// From now on the two are one.
    pub fn join(self: &Arc<Self>, other: &Arc<Self>) -> PyResult<()> {
        if !self.context.is(&other.context) {
            return Err(PyValueError::new_err("IR from different contexts cannot be mixed"));
        }
        while !Arc::ptr_eq(self.current(), other.current()) {
            // Locks are taken in the order of their addresses, so that two joins cannot wait for each other.
            let mut arenas = [self.current(), other.current()];
            arenas.sort_by_key(|arena| Arc::as_ptr(arena));
            if Arc::ptr_eq(arenas[0], arenas[1]) {
                break;
            }
            let mut locked = arenas.map(|arena| (arena, arena.lock()));
            if arenas.iter().all(|arena| arena.absorbed_by.get().is_none()) {
                locked.sort_by_key(|(_, store)| store.ir.op_count());
                let [(small, mut from), (large, mut into)] = locked;
                let shift = into.absorb(std::mem::take(&mut *from));
                _ = small.absorbed_by.set((large.clone(), shift));
            }
        }
        Ok(())
    }
}

/// A locked arena.
pub struct Held<'a> {
    arena: &'a Arc<Arena>,
    pub store: &'a mut Store,
}

impl Held<'_> {
    pub fn ir(&self) -> &Ir {
        &self.store.ir
    }

    pub fn context(&self) -> &Context {
        self.arena.context.get()
    }

    pub fn edit_in_context(&mut self) -> (&mut Ir, &Context) {
        (self.store.edit(), self.arena.context.get())
    }

    pub fn handle<I: Id>(&self, id: I) -> Handle<I> {
        Handle { arena: self.arena.clone(), id }
    }

    /// The id that the handle has here, if it is of this arena.
    pub fn find<I: Id>(&self, handle: &Handle<I>) -> Option<I> {
        let (arena, id) = handle.resolved();
        Arc::ptr_eq(arena, self.arena).then_some(id)
    }

    /// The id of a handle whose arena was joined to this one.
    pub fn id<I: Id>(&self, handle: &Handle<I>) -> PyResult<I> {
        let id = self.find(handle).filter(|id| id.is_live(self.store));
        id.ok_or_else(|| PyRuntimeError::new_err(format!("the {} has been erased", I::NOUN)))
    }
}

#[derive(Clone)]
pub struct Handle<I> {
    pub arena: Arc<Arena>,
    id: I,
}

impl<I: Id> Handle<I> {
    fn resolved(&self) -> (&Arc<Arena>, I) {
        let mut arena = &self.arena;
        let mut id = self.id;
        while let Some((other, shift)) = arena.absorbed_by.get() {
            arena = other;
            id = id.shifted(*shift);
        }
        (arena, id)
    }

    /// Raises if it was erased.
    pub fn with<R>(&self, work: impl FnOnce(&mut Held, I) -> PyResult<R>) -> PyResult<R> {
        self.arena.with(|held| {
            let id = held.id(self)?;
            work(held, id)
        })
    }

    pub fn read<R>(&self, read: impl FnOnce(&Held, I) -> R) -> PyResult<R> {
        self.with(|held, id| Ok(read(held, id)))
    }

    /// Works on two things at once, which may be of different arenas until now.
    pub fn with_other<J: Id, R>(
        &self,
        other: &Handle<J>,
        work: impl FnOnce(&mut Held, I, J) -> PyResult<R>,
    ) -> PyResult<R> {
        self.arena.join(&other.arena)?;
        self.with(|held, id| {
            let other = held.id(other)?;
            work(held, id, other)
        })
    }

    pub fn is(&self, other: &Self) -> bool {
        let (arena, id) = self.resolved();
        let (other_arena, other_id) = other.resolved();
        Arc::ptr_eq(arena, other_arena) && id == other_id
    }

    pub fn hash(&self) -> PyResult<u64> {
        self.arena.with(|held| {
            let index = self.resolved().1.index();
            let pieces = &held.store.pieces;
            let (start, seed) = pieces[pieces.partition_point(|(start, _)| I::offset(*start) <= index) - 1];
            Ok(seed + u64::from(index - I::offset(start)))
        })
    }
}
