//! Running code.

use smallvec::SmallVec;

use super::compile::{Code, CodeId, Context, Op};
use super::instantiate::Frame;
use super::types::{Scalar, Type};
use super::{Evaluator, Outcome};
use crate::limits::{MAX_RECURSION, with_stack};
use crate::store::{Datum, Failure, Place, Run};
use crate::syntax::ast::{LetMode, Span};

pub(super) type Data = SmallVec<[Datum; 8]>;

impl Evaluator<'_> {
    #[inline]
    pub(super) fn run(&mut self, code: CodeId, frame: Frame) -> Outcome {
        match self.code[code.0 as usize].op {
            Op::Constant(datum) => Ok(datum),
            _ => self.run_nested(code, frame),
        }
    }

    fn run_nested(&mut self, code: CodeId, frame: Frame) -> Outcome {
        let Code { op, place, is_constant } = self.code[code.0 as usize];
        self.spend(1, place)?;
        let value = self.deeper(place, |this| this.run_op(op, frame, place))?;
        if is_constant {
            self.code[code.0 as usize].op = Op::Constant(value);
        }
        Ok(value)
    }

    /// Runs one more level of a recursion that the input controls.
    #[inline]
    pub(super) fn deeper<T>(&mut self, place: Place, level: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        if self.depth >= MAX_RECURSION {
            return Err(self.past_limit(place, format!("evaluation nests more than {MAX_RECURSION} levels deep")));
        }
        self.depth += 1;
        let outcome = if self.depth.is_multiple_of(8) { with_stack(|| level(self)) } else { level(self) };
        self.depth -= 1;
        outcome
    }

    pub(super) fn run_all(&mut self, operands: Run, frame: Frame) -> Outcome<Data> {
        let mut values = Data::with_capacity(operands.len as usize);
        for operand in operands.range() {
            values.push(self.run(self.operands[operand], frame)?);
        }
        Ok(values)
    }

    fn run_op(&mut self, op: Op, frame: Frame, place: Place) -> Outcome {
        let own_record = |this: &Self| this.activations[frame.activation as usize].record;
        match op {
            Op::Constant(datum) => Ok(datum),
            Op::Broken => Err(Failure::Reported),
            Op::Slot(slot) => self.slot(frame, slot),
            Op::Local(index) => Ok(self.locals[self.locals.len() - 1 - index as usize]),
            Op::OwnField(name) => match self.field(own_record(self), name, place)? {
                Datum::Unset => Err(Failure::Unresolved),
                value => Ok(value),
            },
            Op::OwnName => Ok(Datum::String(self.store.record(own_record(self)).name)),
            Op::OwnRecord => Ok(Datum::Record(own_record(self))),
            Op::Word(_) => Ok(Datum::String(place)),
            Op::Bits(operands) => self.bits(operands, frame, place),
            Op::List(operands, ty) => {
                let elements = self.run_all(operands, frame)?;
                let list = Datum::List(self.add_elements(&elements, place)?);
                if ty == Type::ANY { Ok(list) } else { self.convert(list, ty.list(), place) }
            }
            Op::Dag(operands) => {
                let pairs = self.run_all(operands, frame)?;
                self.add_elements(&pairs, place).map(Datum::Dag)
            }
            Op::Instance(class, operands) => self.instance(class, operands, frame, place),
            Op::Field(record, name) => match self.run(record, frame)? {
                Datum::Record(record) => self.field(record, name, place),
                other => Err(self.expected("a record", other, self.place_of(record))),
            },
            Op::BitSlice(bits, ranges) => self.bit_slice(bits, ranges, frame, place),
            Op::SetBits { old, ranges, new } => self.set_bits(old, ranges, new, frame, place),
            Op::Extend { old, new, mode, joiner } => {
                let old = self.run(old, frame)?;
                let new = self.run(new, frame)?;
                if matches!(old, Datum::Unset) {
                    return Ok(new);
                }
                let parts = if mode == LetMode::Prepend { [new, old] } else { [old, new] };
                self.apply(joiner, Type::ANY, &parts, place)
            }
            Op::ListElement(list, index) => {
                let list = self.run(list, frame)?;
                let index = self.run(index, frame)?;
                let list = self.list(list, place)?;
                match index {
                    Datum::List(run) => self.select(list, self.elements(run), place).map(Datum::List),
                    _ => self.position_in(list, index, place).map(|at| self.store.elements[list.start as usize + at]),
                }
            }
            Op::ListSlice(list, ranges) => {
                let list = self.run(list, frame)?;
                let indices = self.expand_ranges(ranges, frame)?;
                let list = self.list(list, place)?;
                self.select(list, indices, place).map(Datum::List)
            }
            Op::Paste(operands) => self.paste(operands, frame, place),
            Op::Bang(bang, ty, operands) => self.bang(bang, ty, operands, frame, place),
        }
    }

    pub(super) fn elements(&self, run: Run) -> Data {
        Data::from_slice(&self.store.elements[run.range()])
    }

    fn paste(&mut self, operands: Run, frame: Frame, place: Place) -> Outcome {
        let mut parts = Data::new();
        for operand in operands.range() {
            let code = self.operands[operand];
            let part = match self.code[code.0 as usize] {
                Code { op: Op::Word(name), place, .. } if matches!(parts.first(), Some(Datum::List(_))) => {
                    let global = self.global(name, place, &mut Context::default())?;
                    self.deeper(place, |this| this.run_op(global, frame, place))
                }
                _ => self.run(code, frame),
            };
            parts.push(part?);
        }
        match parts[0] {
            Datum::List(_) => self.concatenate_lists(&parts, place),
            _ => self.join(&parts, None, place),
        }
    }

    pub(super) fn join(&mut self, parts: &[Datum], separator: Option<Place>, place: Place) -> Outcome {
        self.spend(parts.len(), place)?;
        let mut pieces = SmallVec::<[Place; 16]>::new();
        for (index, &part) in parts.iter().enumerate() {
            if index > 0 {
                pieces.extend(separator);
            }
            pieces.push(self.stringify(part, place)?);
        }
        pieces.retain(|piece| piece.span.start != piece.span.end);
        if let [only] = pieces[..] {
            return Ok(Datum::String(only));
        }
        self.reserve_text(pieces.iter().map(|piece| (piece.span.end - piece.span.start) as usize).sum(), place)?;
        let text = &mut self.store.computed_text;
        let files = &self.store.files;
        let start = text.len();
        for Place { file, span } in pieces {
            match files.get(file as usize) {
                Some(file) => text.push_str(span.of(file.text())),
                None => text.extend_from_within(span.start as usize..span.end as usize),
            }
        }
        Ok(Datum::String(Place { file: Place::COMPUTED, span: Span::new(start, text.len()) }))
    }

    /// A bit that is not known stays `?` inside of `bits`.
    fn run_bits(&mut self, code: CodeId, frame: Frame) -> Outcome {
        match self.run(code, frame) {
            Err(Failure::Unresolved) => Ok(Datum::Unset),
            outcome => outcome,
        }
    }

    fn bits(&mut self, operands: Run, frame: Frame, place: Place) -> Outcome {
        let mut bits = Data::new();
        for operand in operands.range().rev() {
            let code = self.operands[operand];
            match self.run_bits(code, frame)? {
                Datum::Bits(run) => {
                    self.reserve(run.len as usize, place)?;
                    bits.extend_from_slice(&self.store.elements[run.range()]);
                }
                bit => bits.push(self.convert(bit, Type::of(Scalar::Bit), self.place_of(code))?),
            }
        }
        self.add_elements(&bits, place).map(Datum::Bits)
    }

    fn bit_slice(&mut self, bits: CodeId, ranges: Run, frame: Frame, place: Place) -> Outcome {
        let bits = match self.run(bits, frame)? {
            Datum::Int(value) => self.bits_of(value, 64, place)?,
            other => other,
        };
        let Datum::Bits(bits) = bits else { return Err(self.expected("bits or an integer", bits, place)) };
        let mut indices = self.expand_ranges(ranges, frame)?;
        indices.reverse();
        self.select(bits, indices, place).map(Datum::Bits)
    }

    fn set_bits(&mut self, old: CodeId, ranges: Run, new: CodeId, frame: Frame, place: Place) -> Outcome {
        let Datum::Bits(old) = self.run(old, frame)? else { return Err(Failure::Unresolved) };
        let indices = self.expand_ranges(ranges, frame)?;
        let value = self.run_bits(new, frame)?;
        let value = self.convert(value, Type::of(Scalar::Bits(indices.len() as u32)), self.place_of(new))?;
        let mut bits = self.elements(old);
        if let Datum::Bits(value) = value {
            for (&index, bit) in indices.iter().rev().zip(value.range()) {
                bits[self.position_in(old, index, place)?] = self.store.elements[bit];
            }
        }
        self.add_elements(&bits, place).map(Datum::Bits)
    }

    /// The values that ranges such as `0...3, 7, [8, 9]` stand for.
    pub(super) fn expand_ranges(&mut self, ranges: Run, frame: Frame) -> Outcome<Data> {
        let mut values = Data::new();
        for operand in ranges.range().step_by(2) {
            let first = self.operands[operand];
            let last = self.operands[operand + 1];
            let place = self.place_of(first);
            match self.run(first, frame)? {
                Datum::List(run) if last == CodeId::NONE => {
                    self.reserve(run.len as usize, place)?;
                    values.extend_from_slice(&self.store.elements[run.range()]);
                }
                first => {
                    let last = if last == CodeId::NONE { first } else { self.run(last, frame)? };
                    let first = self.int(first, place)?;
                    let last = self.int(last, place)?;
                    let len = first.abs_diff(last).saturating_add(1);
                    self.reserve(usize::try_from(len).unwrap_or(usize::MAX), place)?;
                    let direction = (last - first).signum();
                    values.extend((0..len as i64).map(|step| Datum::Int(first + step * direction)));
                }
            }
        }
        Ok(values)
    }

    pub(super) fn position_in(&mut self, list: Run, index: Datum, place: Place) -> Outcome<usize> {
        let index = self.int(index, place)?;
        let position = usize::try_from(index).ok().filter(|&position| position < list.len as usize);
        position.ok_or_else(|| match self.activations.last() {
            // Helper classes compute such fields and rely on their not being used.
            Some(activation) if !activation.is_def => Failure::Unresolved,
            _ => self.error(place, format!("the index {index} is out of range for {} elements", list.len)),
        })
    }

    fn select(&mut self, list: Run, mut indices: Data, place: Place) -> Outcome<Run> {
        for index in &mut indices {
            let position = self.position_in(list, *index, place)?;
            *index = self.store.elements[list.start as usize + position];
        }
        self.add_elements(&indices, place)
    }
}
