//! The bang operators: their dispatch, and those on numbers, strings and records.

use std::cmp::Ordering;
use std::fmt::Write;

use regex_lite::{Regex, RegexBuilder};

use super::instantiate::Frame;
use super::report::abridged;
use super::types::{Scalar, Type};
use super::{Evaluator, Outcome};
use crate::Value;
use crate::limits::MAX_STRING_BYTES;
use crate::store::{Datum, Failure, Place, Run};
use crate::syntax::ast::{Bang, Span};

fn truth(holds: bool) -> Datum {
    Datum::Int(holds.into())
}

impl Evaluator<'_> {
    /// Handles the operators that run only some of their operands, or one of them many times.
    pub(super) fn bang(&mut self, bang: Bang, ty: Type, operands: Run, frame: Frame, place: Place) -> Outcome {
        let operand = |this: &Self, index: u32| this.operands[(operands.start + index) as usize];
        let int = |this: &mut Self, index| {
            let code = operand(this, index);
            this.run(code, frame).and_then(|value| this.int(value, this.place_of(code)))
        };
        match bang {
            Bang::If => {
                let branch = if int(self, 0)? != 0 { 1 } else { 2 };
                self.run(operand(self, branch), frame)
            }
            Bang::Cond => {
                for case in (0..operands.len).step_by(2) {
                    if int(self, case)? != 0 {
                        return self.run(operand(self, case + 1), frame);
                    }
                }
                Err(self.error(place, "no condition of this '!cond' is true"))
            }
            Bang::Switch => {
                let key = self.run(operand(self, 0), frame)?;
                let default = operands.len - 1;
                for case in (1..default).step_by(2) {
                    let code = operand(self, case);
                    let candidate = self.run(code, frame)?;
                    if self.equal(key, candidate, self.place_of(code))? {
                        return self.run(operand(self, case + 1), frame);
                    }
                }
                self.run(operand(self, default), frame)
            }
            // These two stop once no operand could change the result.
            Bang::And => {
                let mut all = -1;
                for index in 0..operands.len {
                    all &= int(self, index)?;
                    if all == 0 {
                        break;
                    }
                }
                Ok(Datum::Int(all))
            }
            Bang::Or => {
                let mut any = 0;
                for index in 0..operands.len {
                    any |= int(self, index)?;
                    if any == -1 {
                        break;
                    }
                }
                Ok(Datum::Int(any))
            }
            Bang::Initialized => match self.run(operand(self, 0), frame) {
                Ok(Datum::Unset) | Err(Failure::Unresolved) => Ok(truth(false)),
                outcome => outcome.map(|_| truth(true)),
            },
            Bang::Foreach => self.map(operand(self, 0), operand(self, 1), frame, place),
            Bang::Filter => self.filter(operand(self, 0), operand(self, 1), frame, place),
            Bang::Sort => self.sort(operand(self, 0), operand(self, 1), frame, place),
            Bang::Foldl => self.fold(operand(self, 0), operand(self, 1), operand(self, 2), frame),
            _ => {
                let values = self.run_all(operands, frame)?;
                self.apply(bang, ty, &values, place)
            }
        }
    }

    /// The parser has checked the number of `values`.
    #[inline(never)]
    pub(super) fn apply(&mut self, bang: Bang, ty: Type, values: &[Datum], place: Place) -> Outcome {
        use Bang::*;
        match bang {
            Add | Mul | Xor | Sub | Div | Shl | Sra | Srl => {
                let mut total = self.int(values[0], place)?;
                for &next in &values[1..] {
                    let next = self.int(next, place)?;
                    total = self.arithmetic(bang, total, next, place)?;
                }
                Ok(Datum::Int(total))
            }
            Not => Ok(truth(self.int(values[0], place)? == 0)),
            LogTwo => match self.int(values[0], place)?.checked_ilog2() {
                Some(logarithm) => Ok(Datum::Int(logarithm.into())),
                None => Err(self.error(place, "'!logtwo' needs a positive number")),
            },
            Eq | Ne => self.equal(values[0], values[1], place).map(|equal| truth(equal == (bang == Eq))),
            Lt => self.compare(values[0], values[1], place).map(|order| truth(order.is_lt())),
            Le => self.compare(values[0], values[1], place).map(|order| truth(order.is_le())),
            Gt => self.compare(values[0], values[1], place).map(|order| truth(order.is_gt())),
            Ge => self.compare(values[0], values[1], place).map(|order| truth(order.is_ge())),
            Size => self.size(values[0], place).map(|size| Datum::Int(size.into())),
            Empty => self.size(values[0], place).map(|size| truth(size == 0)),
            Cast => self.cast(values[0], ty, place),
            IsA if matches!(values[0], Datum::Unset) => Err(Failure::Unresolved),
            IsA => Ok(truth(self.has_type(values[0], ty))),
            Exists => {
                let name = self.string(values[0], place)?;
                match self.store.def(self.store.text(name)) {
                    None if self.may_wait => Err(Failure::TooEarly),
                    def => Ok(truth(def.is_some_and(|def| self.has_type(Datum::Record(def), ty)))),
                }
            }
            Instances => self.instances_of(ty, values.first().copied(), place),
            Repr => self.add_string(&self.representation(values[0]), place),
            Subst => self.substitute(values[0], values[1], values[2], place),
            StrConcat => {
                // Unlike a paste, it takes no numbers or records.
                for &value in values {
                    self.string(value, place)?;
                }
                self.join(values, None, place)
            }
            Interleave => {
                let list = self.list(values[0], place)?;
                let separator = self.string(values[1], place)?;
                self.join(&self.elements(list), Some(separator), place)
            }
            ToLower | ToUpper => {
                let text = self.string(values[0], place)?;
                let change = if bang == ToLower { str::to_ascii_lowercase } else { str::to_ascii_uppercase };
                self.add_string(&change(self.store.text(text)), place)
            }
            Find => {
                let text = self.string(values[0], place)?;
                let needle = self.string(values[1], place)?;
                let start = self.offset_in(text, values.get(2).copied().unwrap_or(Datum::Int(0)), place)?;
                let rest = &self.store.text(text).as_bytes()[start..];
                let found = memchr::memmem::find(rest, self.store.text(needle).as_bytes());
                Ok(Datum::Int(found.map_or(-1, |offset| (start + offset) as i64)))
            }
            Substr => self.substring(values[0], values[1], values.get(2).copied(), place),
            Match => {
                let text = self.string(values[0], place)?;
                let regex = self.regex(values[1], place)?;
                self.matches(&regex, text, place).map(truth)
            }
            Head | Tail | Range | ListConcat | ListFlatten | ListRemove | ListSplat => {
                self.apply_to_lists(bang, values, place)
            }
            _ => self.apply_to_dags(bang, ty, values, place),
        }
    }

    fn arithmetic(&mut self, bang: Bang, left: i64, right: i64, place: Place) -> Outcome<i64> {
        Ok(match bang {
            Bang::Add => left.wrapping_add(right),
            Bang::Sub => left.wrapping_sub(right),
            Bang::Mul => left.wrapping_mul(right),
            Bang::Xor => left ^ right,
            Bang::Div => {
                left.checked_div(right).ok_or_else(|| self.error(place, format!("cannot divide {left} by {right}")))?
            }
            _ if !(0..64).contains(&right) => return Err(self.error(place, format!("cannot shift by {right} bits"))),
            Bang::Shl => left << right,
            Bang::Sra => left >> right,
            _ => (left.cast_unsigned() >> right).cast_signed(),
        })
    }

    pub(super) fn equal(&mut self, left: Datum, right: Datum, place: Place) -> Outcome<bool> {
        match (left, right) {
            (Datum::Record(left), Datum::Record(right)) => Ok(left == right),
            (Datum::Record(_), other) => Err(self.expected("a record", other, place)),
            _ => self.compare(left, right, place).map(Ordering::is_eq),
        }
    }

    fn compare(&mut self, left: Datum, right: Datum, place: Place) -> Outcome<Ordering> {
        if let Datum::String(left) = left {
            let right = self.string(right, place)?;
            return Ok(self.store.text(left).cmp(self.store.text(right)));
        }
        Ok(self.int(left, place)?.cmp(&self.int(right, place)?))
    }

    fn size(&mut self, value: Datum, place: Place) -> Outcome<u32> {
        match value {
            Datum::String(text) => Ok(text.span.end - text.span.start),
            Datum::List(run) => Ok(run.len),
            Datum::Dag(run) => Ok(run.len / 2 - 1),
            _ => Err(self.expected("a string, a list or a dag", value, place)),
        }
    }

    fn cast(&mut self, value: Datum, ty: Type, place: Place) -> Outcome {
        let value = match value {
            Datum::Unset => value,
            _ if ty == Type::of(Scalar::String) => Datum::String(self.stringify(value, place)?),
            Datum::String(_) if ty.class().is_some() => {
                let name = self.string(value, place)?;
                match self.store.def(self.store.text(name)) {
                    Some(def) => Datum::Record(def),
                    None if self.may_wait => return Err(Failure::TooEarly),
                    None => return Err(self.error(place, format!("there is no record named {}", self.describe(value)))),
                }
            }
            _ => value,
        };
        self.convert(value, ty, place)
    }

    fn instances_of(&mut self, ty: Type, pattern: Option<Datum>, place: Place) -> Outcome {
        let class = ty.class().ok_or_else(|| self.error(place, "'!instances' needs a class"))?;
        if self.may_wait {
            return Err(Failure::TooEarly);
        }
        let regex = pattern.map(|pattern| self.regex(pattern, place)).transpose()?;
        self.spend(self.store.defs.len(), place)?;
        let mut defs: Vec<_> = self.store.defs.iter().copied().filter(|&def| self.store.is_a(def, class)).collect();
        defs.sort_by_key(|&def| self.store.text(self.store.record(def).name));
        let mut found = Vec::new();
        for def in defs {
            if regex.as_ref().map_or(Ok(true), |regex| self.matches(regex, self.store.record(def).name, place))? {
                found.push(Datum::Record(def));
            }
        }
        self.add_elements(&found, place).map(Datum::List)
    }

    fn regex(&mut self, pattern: Datum, place: Place) -> Outcome<Regex> {
        let pattern = self.string(pattern, place)?;
        self.spend(64 + self.store.text(pattern).len(), place)?;
        let regex = RegexBuilder::new(self.store.text(pattern)).size_limit(1 << 16).build();
        regex.map_err(|error| self.error(place, format!("invalid regular expression: {error}")))
    }

    fn matches(&mut self, regex: &Regex, text: Place, place: Place) -> Outcome<bool> {
        self.spend(self.store.text(text).len() * (1 + regex.as_str().len() / 8), place)?;
        Ok(regex.is_match(self.store.text(text)))
    }

    fn representation(&self, value: Datum) -> String {
        let value = Value::new(&self.store, value);
        let Value::Record(record) = value else { return abridged(value, MAX_STRING_BYTES) };
        let mut text = format!("{} {{", record.name());
        for (index, class) in record.classes().enumerate() {
            _ = write!(text, "{} {class}", if index == 0 { "\t//" } else { "" });
        }
        for (name, value) in record.fields() {
            let room = MAX_STRING_BYTES.saturating_sub(text.len());
            _ = write!(text, "\n  {name} = {};", abridged(value, room));
        }
        text + "\n}\n"
    }

    fn substitute(&mut self, target: Datum, replacement: Datum, value: Datum, place: Place) -> Outcome {
        if let Datum::Record(target) = target
            && let Datum::Record(record) = value
        {
            return Ok(if target == record { replacement } else { value });
        }
        let [Datum::String(target), Datum::String(replacement), Datum::String(_)] = [target, replacement, value] else {
            return Err(Failure::Unresolved);
        };
        let text = self.string(value, place)?;
        let [target_text, replacement_text] = [target, replacement].map(|text| self.store.text(text));
        let count = if target_text.is_empty() { 0 } else { self.store.text(text).matches(target_text).count() };
        if count == 0 {
            return Ok(value);
        }
        self.reserve_text(count.saturating_mul(replacement_text.len()), place)?;
        self.add_string(&self.store.text(text).replace(self.store.text(target), self.store.text(replacement)), place)
    }

    fn offset_in(&mut self, text: Place, offset: Datum, place: Place) -> Outcome<usize> {
        let offset = self.int(offset, place)?;
        let len = self.store.text(text).len();
        let within = usize::try_from(offset).ok().filter(|&offset| offset <= len);
        within.ok_or_else(|| self.error(place, format!("the position {offset} is out of range for {len} bytes")))
    }

    /// Positions count bytes. A character that a position splits goes to the part after it.
    fn substring(&mut self, text: Datum, start: Datum, len: Option<Datum>, place: Place) -> Outcome {
        let text = self.string(text, place)?;
        let start = self.offset_in(text, start, place)?;
        let len = len.map_or(Ok(i64::MAX), |len| self.int(len, place))?;
        let len = usize::try_from(len).map_err(|_| self.error(place, "the length is negative"))?;
        let boundary = |offset| text.span.start as usize + self.store.text(text).floor_char_boundary(offset);
        Ok(Datum::String(Place { span: Span::new(boundary(start), boundary(start.saturating_add(len))), ..text }))
    }
}
