//! The bang operators on dags.

use super::expressions::Data;
use super::types::{Scalar, Type};
use super::{Evaluator, Outcome};
use crate::store::{Datum, Place, Run};
use crate::syntax::ast::Bang;

/// Positions in a dag's pairs of a value and a name.
const OPERATOR: usize = 0;
const FIRST_ARGUMENT: usize = 2;
const NAME: usize = 1;

impl Evaluator<'_> {
    fn dag(&mut self, datum: Datum, place: Place) -> Outcome<Run> {
        if let Datum::Dag(run) = datum { Ok(run) } else { Err(self.expected("a dag", datum, place)) }
    }

    pub(super) fn apply_to_dags(&mut self, bang: Bang, ty: Type, values: &[Datum], place: Place) -> Outcome {
        match bang {
            Bang::Dag => return self.build_dag(values[0], values[1], values[2], place),
            Bang::Con => return self.concatenate_dags(values, place),
            _ => {}
        }
        let dag = self.dag(values[0], place)?;
        let position = match bang {
            Bang::GetDagOp | Bang::SetDagOp => OPERATOR,
            Bang::GetDagOpName | Bang::SetDagOpName => OPERATOR + NAME,
            Bang::GetDagArg | Bang::SetDagArg => self.argument_position(dag, values[1], place)?,
            _ => self.argument_position(dag, values[1], place)? + NAME,
        };
        let old = self.store.elements[dag.start as usize + position];
        let mut new = values[values.len() - 1];
        match bang {
            Bang::GetDagArg => return Ok(if self.has_type(old, ty) { old } else { Datum::Unset }),
            Bang::GetDagOp | Bang::GetDagOpName | Bang::GetDagName => return self.convert(old, ty, place),
            Bang::SetDagName | Bang::SetDagOpName => new = self.convert(new, Type::of(Scalar::String), place)?,
            _ => {}
        }
        let mut pairs = self.elements(dag);
        pairs[position] = new;
        if bang == Bang::SetDagOp {
            pairs[OPERATOR + NAME] = Datum::Unset;
        }
        self.add_elements(&pairs, place).map(Datum::Dag)
    }

    /// Where the argument with the index or name `key` is.
    fn argument_position(&mut self, dag: Run, key: Datum, place: Place) -> Outcome<usize> {
        let Datum::String(_) = key else {
            return Ok(FIRST_ARGUMENT + 2 * self.position_in(Run { len: dag.len / 2 - 1, ..dag }, key, place)?);
        };
        let mut positions = (FIRST_ARGUMENT..dag.len as usize).step_by(2);
        let pairs = &self.store.elements[dag.range()];
        let found = positions.find(|position| self.store.same(pairs[position + NAME], key, &mut self.steps_left));
        found.ok_or_else(|| self.error(place, format!("the dag has no argument named {}", self.describe(key))))
    }

    fn build_dag(&mut self, operator: Datum, arguments: Datum, names: Datum, place: Place) -> Outcome {
        let names = self.convert(names, Type::of(Scalar::String).list(), place)?;
        let mut list = |datum| if let Datum::Unset = datum { Ok(None) } else { self.list(datum, place).map(Some) };
        let columns = [list(arguments)?, list(names)?];
        let len = match columns {
            [Some(arguments), Some(names)] if arguments.len == names.len => arguments.len,
            [Some(only), None] | [None, Some(only)] => only.len,
            _ => return Err(self.error(place, "'!dag' needs arguments, names or as many of both")),
        };
        let mut pairs = Data::from_slice(&[operator, Datum::Unset]);
        for index in 0..len {
            let cell = |column: Run| self.store.elements[(column.start + index) as usize];
            pairs.extend(columns.map(|column| column.map_or(Datum::Unset, cell)));
        }
        self.add_elements(&pairs, place).map(Datum::Dag)
    }

    fn concatenate_dags(&mut self, dags: &[Datum], place: Place) -> Outcome {
        let mut pairs = Data::from_slice(&[Datum::Unset; 2]);
        for &dag in dags {
            let dag = self.dag(dag, place)?;
            self.spend(dag.len as usize, place)?;
            let next = &self.store.elements[dag.range()];
            if let Datum::Record(first) = pairs[OPERATOR]
                && let Datum::Record(other) = next[OPERATOR]
                && first != other
            {
                let [first, other] = [first, other].map(|operator| self.describe(Datum::Record(operator)));
                return Err(self.error(place, format!("cannot join dags with the operators {first} and {other}")));
            }
            for position in [OPERATOR, OPERATOR + NAME] {
                if let Datum::Unset = pairs[position] {
                    pairs[position] = next[position];
                }
            }
            pairs.extend_from_slice(&next[FIRST_ARGUMENT..]);
        }
        self.add_elements(&pairs, place).map(Datum::Dag)
    }
}
