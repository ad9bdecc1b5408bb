//! Running a recipe. Slots and fields are computed when first needed, each once.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHasher;
use smallvec::SmallVec;

use super::compile::CodeId;
use super::recipe::{Check, Recipe, Thunk};
use super::report::abridged;
use super::{Evaluator, Outcome};
use crate::store::{Cell, Datum, Failure, Place, RecordData, Run, Symbol};
use crate::{DiagnosticKind, RecordId, Value};

/// A record whose fields are being computed.
pub(super) struct Activation {
    pub record: RecordId,
    recipe: Rc<Recipe>,
    first_slot: usize,
    pub is_def: bool,
    /// The name of the def, or of an instance's class.
    pub title: Place,
    pub place: Place,
}

/// Which activation and which of its classes code runs in.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub activation: u32,
    pub base: u32,
}

/// A class with its arguments always gives the same record.
pub(super) struct Instance {
    hash: u64,
    layout: u32,
    /// The position and the value of each argument that was given.
    arguments: Run,
    record: RecordId,
}

impl Evaluator<'_> {
    pub(super) fn add_record(&mut self, name: Place, is_anonymous: bool, place: Place, layout: u32) -> RecordId {
        let first_cell = self.store.cells.len();
        self.store.cells.resize(first_cell + self.store.layouts[layout as usize].fields.len(), Cell::Pending);
        let first_cell = first_cell as u32;
        self.store.records.push(RecordData { name, place, layout, first_cell, is_anonymous, has_errors: false });
        RecordId(self.store.records.len() as u32 - 1)
    }

    pub(super) fn instance(&mut self, class: Symbol, operands: Run, frame: Frame, place: Place) -> Outcome {
        let class = self.classes[&class].clone();
        let mut hasher = FxHasher::default();
        class.layout.hash(&mut hasher);
        let mut arguments = SmallVec::<[Cell; 8]>::new();
        let mut key = SmallVec::<[Datum; 16]>::new();
        for (index, (operand, slot)) in operands.range().zip(&class.recipe.slots).enumerate() {
            let code = self.operands[operand];
            if code == CodeId::NONE {
                arguments.push(Cell::Pending);
                continue;
            }
            let value = self.run(code, frame)?;
            let value = self.convert(value, slot.ty, self.place_of(code))?;
            let steps = self.store.hash(value, 2, &mut hasher);
            self.spend(steps, place)?;
            arguments.push(Cell::Done(value));
            key.extend([Datum::Int(index as i64), value]);
        }

        let hash = hasher.finish();
        if let Some(known) = self.find_instance(hash, class.layout, &key) {
            return Ok(Datum::Record(known));
        }

        self.spend(8 + class.recipe.slots.len() + class.recipe.fields.len(), place)?;
        let name = self.anonymous_name();
        let record = self.add_record(name, true, place, class.layout);
        let key = Run::append(&mut self.store.elements, key);
        let instance = Instance { hash, layout: class.layout, arguments: key, record };
        self.instances.insert_unique(hash, instance, |known| known.hash);
        let title = self.store.names[class.name.0 as usize].text;
        self.complete(record, class.recipe.clone(), &arguments, title, false);
        Ok(Datum::Record(record))
    }

    fn find_instance(&mut self, hash: u64, layout: u32, key: &[Datum]) -> Option<RecordId> {
        let is_same = |known: &Instance| {
            let arguments = &self.store.elements[known.arguments.range()];
            known.hash == hash
                && known.layout == layout
                && arguments.len() == key.len()
                && key.iter().zip(arguments).all(|(&given, &own)| self.store.same(given, own, &mut self.steps_left))
        };
        self.instances.find(hash, is_same).map(|known| known.record)
    }

    /// Computes all fields of `record` and runs its checks. A field that fails does not stop the others.
    pub(super) fn complete(
        &mut self,
        record: RecordId,
        recipe: Rc<Recipe>,
        arguments: &[Cell],
        title: Place,
        is_def: bool,
    ) {
        let activation = self.activations.len() as u32;
        let first_slot = self.slots.len();
        let place = self.store.record(record).place;
        self.slots.extend_from_slice(arguments);
        self.slots.resize(first_slot + recipe.slots.len(), Cell::Pending);
        self.activations.push(Activation { record, recipe: recipe.clone(), first_slot, is_def, title, place });
        let may_wait = std::mem::take(&mut self.may_wait);

        let mut has_errors = recipe.has_errors;
        for (position, thunk) in recipe.fields.iter().enumerate() {
            match self.own_field(activation, position) {
                Err(Failure::Reported) => has_errors = true,
                Err(_) if is_def => {
                    let name = self.store.layout(record).fields[position];
                    if !recipe.may_stay_unresolved.contains(&name) && !has_errors {
                        let message =
                            format!("'{}' depends on a value that is unset or out of range", self.store.name(name));
                        self.error(self.place_of(thunk.code), message);
                        has_errors = true;
                    }
                }
                _ => {}
            }
        }
        for &check in &recipe.checks {
            has_errors |= self.check(check, Frame { activation, base: check.base }).is_err();
        }

        self.store.records[record.index()].has_errors = has_errors;
        self.may_wait = may_wait;
        self.activations.pop();
        self.slots.truncate(first_slot);
    }

    pub(super) fn check(&mut self, check: Check, frame: Frame) -> Outcome<()> {
        if let Some(condition) = check.condition
            && self.condition(condition, frame)?
        {
            return Ok(());
        }
        let message = self.run(check.message, frame).unwrap_or(Datum::Unset);
        let message = match Value::new(&self.store, message) {
            Value::String(text) => abridged(text, 4096),
            other => abridged(other, 4096),
        };
        let Some(condition) = check.condition else {
            self.report(DiagnosticKind::Dump, self.place_of(check.message), message);
            return Ok(());
        };
        Err(self.report(DiagnosticKind::Assertion, self.place_of(condition), format!("assertion failed: {message}")))
    }

    pub(super) fn condition(&mut self, code: CodeId, frame: Frame) -> Outcome<bool> {
        let place = self.place_of(code);
        let value = self.run(code, frame).and_then(|value| self.int(value, place));
        self.required(value, place).map(|value| value != 0)
    }

    /// Makes it an error if `outcome` is unresolved.
    pub(super) fn required<T>(&mut self, outcome: Outcome<T>, place: Place) -> Outcome<T> {
        outcome.map_err(|failure| match failure {
            Failure::Unresolved => self.error(place, "this depends on a value that is unset or out of range"),
            _ => failure,
        })
    }

    #[inline]
    pub(super) fn slot(&mut self, frame: Frame, slot: u32) -> Outcome {
        let activation = &self.activations[frame.activation as usize];
        let slot = (frame.base + slot) as usize;
        let index = activation.first_slot + slot;
        if let Cell::Done(datum) = self.slots[index] {
            return Ok(datum);
        }
        self.force(activation.recipe.slots[slot], frame.activation, |this| &mut this.slots[index])
    }

    pub(super) fn own_field(&mut self, activation: u32, position: usize) -> Outcome {
        let Activation { record, ref recipe, .. } = self.activations[activation as usize];
        let index = self.store.record(record).first_cell as usize + position;
        self.force(recipe.fields[position], activation, |this| &mut this.store.cells[index])
    }

    #[inline]
    fn force(&mut self, thunk: Thunk, activation: u32, cell: impl Fn(&mut Self) -> &mut Cell) -> Outcome {
        match *cell(self) {
            Cell::Done(datum) => return Ok(datum),
            Cell::Failed(failure) => return Err(failure),
            Cell::Running => return Err(self.error(self.place_of(thunk.code), "this value depends on itself")),
            Cell::Pending => *cell(self) = Cell::Running,
        }
        let value = self.run(thunk.code, Frame { activation, base: thunk.base });
        let value = value.and_then(|value| self.convert(value, thunk.ty, self.place_of(thunk.code)));
        *cell(self) = value.map_or_else(Cell::Failed, Cell::Done);
        value
    }

    pub(super) fn field(&mut self, record: RecordId, name: Symbol, place: Place) -> Outcome {
        let Some(position) = self.store.layout(record).position(name) else {
            if self.store.record(record).has_errors {
                return Err(Failure::Reported);
            }
            let message = format!("{} has no field '{}'", self.describe(Datum::Record(record)), self.store.name(name));
            return Err(self.error(place, message));
        };
        self.spend(position / 32, place)?;
        match self.store.cells[self.store.record(record).first_cell as usize + position] {
            Cell::Done(datum) => Ok(datum),
            Cell::Failed(failure) => Err(failure),
            Cell::Pending | Cell::Running => {
                // Activations are in the order of their records' ids.
                let activation = self.activations.partition_point(|activation| activation.record < record);
                self.own_field(activation as u32, position)
            }
        }
    }
}
