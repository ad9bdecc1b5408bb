//! The bang operators on lists.

use super::compile::CodeId;
use super::expressions::Data;
use super::instantiate::Frame;
use super::{Evaluator, Outcome};
use crate::store::{Datum, Place, Run};
use crate::syntax::ast::Bang;

impl Evaluator<'_> {
    fn run_with(&mut self, locals: &[Datum], body: CodeId, frame: Frame) -> Outcome {
        self.spend(1, self.place_of(body))?;
        self.locals.extend_from_slice(locals);
        let value = self.run(body, frame);
        self.locals.truncate(self.locals.len() - locals.len());
        value
    }

    fn run_list(&mut self, code: CodeId, frame: Frame) -> Outcome<Run> {
        self.run(code, frame).and_then(|list| self.list(list, self.place_of(code)))
    }

    pub(super) fn map(&mut self, over: CodeId, body: CodeId, frame: Frame, place: Place) -> Outcome {
        let list = match self.run(over, frame)? {
            Datum::Dag(dag) => return self.map_dag(dag, body, frame, place),
            other => self.list(other, self.place_of(over))?,
        };
        let mut elements = self.elements(list);
        for element in &mut elements {
            *element = self.run_with(&[*element], body, frame)?;
        }
        self.add_elements(&elements, place).map(Datum::List)
    }

    /// Maps the operator and the leaves.
    fn map_dag(&mut self, dag: Run, body: CodeId, frame: Frame, place: Place) -> Outcome {
        let mut pairs = self.elements(dag);
        for (index, value) in pairs.iter_mut().step_by(2).enumerate() {
            *value = match *value {
                Datum::Dag(inner) if index > 0 => self.deeper(place, |this| this.map_dag(inner, body, frame, place))?,
                leaf => self.run_with(&[leaf], body, frame)?,
            };
        }
        self.add_elements(&pairs, place).map(Datum::Dag)
    }

    pub(super) fn filter(&mut self, over: CodeId, body: CodeId, frame: Frame, place: Place) -> Outcome {
        let mut kept = Data::new();
        for index in self.run_list(over, frame)?.range() {
            let element = self.store.elements[index];
            let verdict = self.run_with(&[element], body, frame)?;
            if self.int(verdict, self.place_of(body))? != 0 {
                kept.push(element);
            }
        }
        self.add_elements(&kept, place).map(Datum::List)
    }

    /// The keys are all strings or all numbers, as the first is. Elements with equal keys keep their order.
    pub(super) fn sort(&mut self, over: CodeId, body: CodeId, frame: Frame, place: Place) -> Outcome {
        let list = self.run_list(over, frame)?;
        let key_place = self.place_of(body);
        let mut by_text = Vec::new();
        let mut by_number = Vec::new();
        for element in self.elements(list) {
            let key = self.run_with(&[element], body, frame)?;
            let is_text = !by_text.is_empty() || (by_number.is_empty() && matches!(key, Datum::String(_)));
            if is_text {
                by_text.push((self.string(key, key_place)?, element));
            } else {
                by_number.push((self.int(key, key_place)?, element));
            }
        }

        let comparisons_each = list.len.checked_ilog2().unwrap_or(0) as usize;
        let key_bytes: usize = by_text.iter().map(|&(key, _)| self.store.text(key).len()).sum();
        self.spend((list.len as usize + key_bytes / 64) * comparisons_each, place)?;
        by_text.sort_by_key(|&(key, _)| self.store.text(key));
        by_number.sort_by_key(|&(key, _)| key);

        let mut sorted: Data = by_text.into_iter().map(|(_, element)| element).collect();
        sorted.extend(by_number.into_iter().map(|(_, element)| element));
        self.add_elements(&sorted, place).map(Datum::List)
    }

    pub(super) fn fold(&mut self, start: CodeId, over: CodeId, body: CodeId, frame: Frame) -> Outcome {
        let mut total = self.run(start, frame)?;
        for index in self.run_list(over, frame)?.range() {
            total = self.run_with(&[total, self.store.elements[index]], body, frame)?;
        }
        Ok(total)
    }

    pub(super) fn concatenate_lists(&mut self, lists: &[Datum], place: Place) -> Outcome {
        let mut len = 0;
        let mut longest = Run::default();
        for &list in lists {
            let run = self.list(list, place)?;
            len += run.len as usize;
            if run.len > longest.len {
                longest = run;
            }
        }
        // If the others are empty, nothing need be copied.
        if len == longest.len as usize {
            return Ok(Datum::List(longest));
        }
        self.reserve(len, place)?;
        let start = self.store.elements.len() as u32;
        for list in lists {
            if let Datum::List(run) = list {
                self.store.elements.extend_from_within(run.range());
            }
        }
        Ok(Datum::List(Run { start, len: len as u32 }))
    }

    pub(super) fn apply_to_lists(&mut self, bang: Bang, values: &[Datum], place: Place) -> Outcome {
        match bang {
            Bang::ListConcat => self.concatenate_lists(values, place),
            Bang::Range => self.range(values, place),
            Bang::ListSplat => {
                let count = self.int(values[1], place)?;
                let count = usize::try_from(count).map_err(|_| self.error(place, "the count is negative"))?;
                self.reserve(count, place)?;
                Ok(Datum::List(Run::append(&mut self.store.elements, std::iter::repeat_n(values[0], count))))
            }
            Bang::ListFlatten => {
                let elements = self.list(values[0], place).map(|list| self.elements(list))?;
                self.spend(elements.len(), place)?;
                let is_nested = elements.iter().any(|element| matches!(element, Datum::List(_)));
                if is_nested { self.concatenate_lists(&elements, place) } else { Ok(values[0]) }
            }
            Bang::ListRemove => {
                let list = self.list(values[0], place)?;
                let unwanted = self.list(values[1], place)?;
                self.spend(list.len as usize * (1 + unwanted.len as usize / 4), place)?;
                let mut kept = self.elements(list);
                kept.retain(|&mut element| {
                    !unwanted.range().any(|index| match (element, self.store.elements[index]) {
                        (Datum::List(_) | Datum::Dag(_), _) => false,
                        (_, other) => self.equal(element, other, place).unwrap_or(false),
                    })
                });
                self.add_elements(&kept, place).map(Datum::List)
            }
            _ => match self.list(values[0], place)? {
                Run { len: 0, .. } => {
                    Err(self.error(place, format!("'!{}' needs a list that is not empty", bang.name())))
                }
                Run { start, .. } if bang == Bang::Head => Ok(self.store.elements[start as usize]),
                Run { start, len } => Ok(Datum::List(Run { start: start + 1, len: len - 1 })),
            },
        }
    }

    fn range(&mut self, values: &[Datum], place: Place) -> Outcome {
        let mut int = |index: usize| values.get(index).map_or(Ok(1), |&value| self.int(value, place)).map(i128::from);
        let (start, end, step) = match values {
            [Datum::List(list)] => (0, list.len.into(), 1),
            [_] => (0, int(0)?, 1),
            _ => (int(0)?, int(1)?, int(2)?),
        };
        if step == 0 {
            return Err(self.error(place, "the step of a range cannot be 0"));
        }
        let len = ((end - start + step - step.signum()) / step).max(0);
        self.reserve(usize::try_from(len).unwrap_or(usize::MAX), place)?;
        let numbers = (0..len).map(|index| Datum::Int((start + index * step) as i64));
        Ok(Datum::List(Run::append(&mut self.store.elements, numbers)))
    }
}
