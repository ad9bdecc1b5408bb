//! Parses an op by its format.

use std::ops::Range;

use mlir_core::def::{Arity, Form, InferResults, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Slot, Traits};
use mlir_core::{Attr, BlockId, NewOp, RegionId, Type, Types, ValueId};
use smallvec::SmallVec;

use super::Arg;
use super::infer::{Inference, Source, value_def};
use super::op::{Element, ElementKind, Group, OpFormat, Optional, Typed};
use crate::lexer::Kind;
use crate::{Parsed, Parser};

/// What was parsed for each group of one kind, in the order of the text.
struct Groups<T: Copy> {
    items: SmallVec<[T; 8]>,
    /// The key of a group, and where its items end.
    ends: SmallVec<[(u32, u32); 8]>,
}

/// The key that stands for all the groups at once.
const ALL: u32 = 1 << 15;
const RESULT: u32 = 1 << 16;

fn key(group: Group) -> u32 {
    group.map_or(ALL, |index| index as u32)
}

fn type_key(typed: Typed) -> u32 {
    match typed {
        Typed::Slot(Slot::Result(index)) => RESULT | index as u32,
        Typed::Slot(Slot::Operand(index) | Slot::Attr(index)) => index as u32,
        Typed::Operands => ALL,
        Typed::Results => RESULT | ALL,
    }
}

impl<T: Copy> Groups<T> {
    #[inline]
    fn new() -> Self {
        Self { items: SmallVec::new(), ends: SmallVec::new() }
    }

    /// Gives the items since the last group to this one.
    #[inline]
    fn close(&mut self, key: u32) {
        self.ends.push((key, self.items.len() as u32));
    }

    #[inline]
    fn add(&mut self, key: u32, items: &[T]) {
        items.iter().for_each(|&item| self.items.push(item));
        self.close(key);
    }

    #[inline]
    fn range(&self, key: u32) -> Option<Range<usize>> {
        let index = self.ends.iter().position(|&(own, _)| own == key)?;
        Some(if index == 0 { 0 } else { self.ends[index - 1].1 as usize }..self.ends[index].1 as usize)
    }

    #[inline]
    fn get(&self, key: u32) -> &[T] {
        &self.items[self.range(key).unwrap_or(0..0)]
    }
}

struct Run<'a, 's> {
    p: &'a mut Parser<'s>,
    def: &'a OpDef,
    op: &'a mut NewOp,
    operands: Groups<ValueId>,
    types: Groups<Type>,
    regions: Groups<RegionId>,
    successors: Groups<BlockId>,
}

impl OpFormat {
    pub(crate) fn parse(&self, p: &mut Parser, op: &mut NewOp) -> Parsed {
        let (operands, types, regions, successors) = (Groups::new(), Groups::new(), Groups::new(), Groups::new());
        let mut run = Run { def: p.def(), p, op, operands, types, regions, successors };
        run.sequence(&self.elements)?;
        run.finish(&self.inferences)
    }
}

impl Run<'_, '_> {
    #[inline]
    fn sequence(&mut self, elements: &[Element]) -> Parsed {
        elements.iter().try_for_each(|element| self.element(&element.kind))
    }

    fn element(&mut self, element: &ElementKind) -> Parsed {
        match element {
            ElementKind::Literal(text) => self.p.expect(text)?,
            ElementKind::Nothing | ElementKind::Newline | ElementKind::Code(_) => {}
            ElementKind::Operands(group) => self.operands(*group)?,
            ElementKind::Regions(group) => self.regions(*group)?,
            ElementKind::Successors(group) => {
                let is_list = group.is_none_or(|index| self.def.successors[index].variadic);
                if !is_list {
                    self.successors.items.push(self.p.successor()?);
                } else if self.p.at_kind(Kind::Block) {
                    self.successors.items.extend(self.p.list::<_, Vec<_>>(Parser::successor)?);
                }
                self.successors.close(key(*group));
            }
            ElementKind::Attr { index, .. } if self.def.attrs[*index].optional => _ = self.optional_attr(*index)?,
            ElementKind::Attr { index, .. } => self.attr(*index)?,
            ElementKind::Flag(index) => self.op.attrs.push((self.def.attrs[*index].name, Attr::unit())),
            ElementKind::Types { of, qualified } => self.types(*of, *qualified)?,
            ElementKind::FunctionalType(inputs, results) => {
                let (input_types, result_types) = self.p.function_type()?;
                self.types.add(type_key(*inputs), &input_types);
                self.types.add(type_key(*results), &result_types);
            }
            ElementKind::AttrDict { keyword: false } => self.p.attr_dict(self.op)?,
            ElementKind::AttrDict { keyword: true } => self.p.attr_dict_with_keyword(self.op)?,
            ElementKind::PropDict => self.p.prop_dict(self.op)?,
            ElementKind::Custom(directive, args) => {
                let mut given: SmallVec<[Arg; 4]> =
                    args.iter().map(|(arg, is_ref)| self.lend(self.def, arg, *is_ref)).collect();
                directive.parse(self.p, &mut given)?;
                args.iter()
                    .zip(given)
                    .filter(|((_, is_ref), _)| !is_ref)
                    .for_each(|((arg, _), given)| self.keep(arg, given));
            }
            ElementKind::Optional(optional) => self.optional(optional)?,
            ElementKind::OiList(clauses) => self.clauses(clauses)?,
        }
        Ok(())
    }

    #[inline]
    fn operands(&mut self, group: Group) -> Parsed {
        match group.map_or(Arity::Variadic, |index| self.def.operands[index].arity) {
            Arity::Optional if !self.p.at_kind(Kind::Value) => {}
            Arity::One | Arity::Optional => self.operands.items.push(self.p.operand()?),
            Arity::Variadic => self.operands.items.extend(self.p.operands()?),
            Arity::Nested(sizes) => {
                let groups: Vec<_> =
                    if self.p.at("(") { self.p.list(|p| p.operands_in("(", ")"))? } else { Vec::new() };
                self.op.set(sizes, Attr::i32_array(groups.iter().map(|group| group.len() as i64)));
                self.operands.items.extend(groups.into_iter().flatten());
            }
        }
        self.operands.close(key(group));
        Ok(())
    }

    fn regions(&mut self, group: Group) -> Parsed {
        if group.is_some_and(|index| !self.def.regions[index].variadic) {
            self.regions.items.push(self.p.region(&[])?);
        } else if self.p.at_region() {
            self.regions.items.extend(self.p.list::<_, Vec<_>>(|p| p.region(&[]))?);
        }
        self.regions.close(key(group));
        Ok(())
    }

    #[inline]
    fn types(&mut self, of: Typed, qualified: bool) -> Parsed {
        let value = if let Typed::Slot(slot) = of { value_def(self.def, slot) } else { None };
        let one = |p: &mut Parser| match value.and_then(|value| value.constraint.instance_of.as_ref()) {
            // Its own syntax may look like a builtin type's.
            Some(def) if !qualified && (!p.at_type() || !def.params.is_empty()) => p.stripped_type(def),
            _ => p.ty(),
        };
        match value.map_or(Arity::Variadic, |value| value.arity) {
            Arity::One => self.types.items.push(one(self.p)?),
            Arity::Optional if self.p.at_type() || self.p.at("<") => self.types.items.push(one(self.p)?),
            Arity::Optional => {}
            // MLIR prints an empty list that it cannot read back.
            Arity::Variadic
                if self.p.at_line_start() && !self.p.at_type() && value.is_some() && self.has_no_values(of) => {}
            Arity::Variadic => self.types.items.extend(self.p.list::<_, Types>(one)?),
            Arity::Nested(_) if self.p.at("(") => {
                let groups: Vec<Types> = self.p.list(|p| p.delimited("(", ")", Parser::ty))?;
                self.types.items.extend(groups.into_iter().flatten());
            }
            Arity::Nested(_) => {}
        }
        self.types.close(type_key(of));
        Ok(())
    }

    fn has_no_values(&self, of: Typed) -> bool {
        matches!(of, Typed::Slot(Slot::Operand(index)) if self.operands.range(index as u32).is_some_and(|range| range.is_empty()))
    }

    fn attr(&mut self, index: usize) -> Parsed {
        let def = &self.def.attrs[index];
        let value = self.p.attr_as(&def.constraint.form)?;
        self.op.attrs.push((def.name, value));
        Ok(())
    }

    /// Returns whether it is there.
    fn optional_attr(&mut self, index: usize) -> Parsed<bool> {
        let (def, token) = (&self.def.attrs[index], self.p.token());
        if !self.p.at_form(&def.constraint.form) {
            return Ok(false);
        }
        // These may as well begin the op's dictionary, its location, a region, a list, another attribute or the next op.
        let is_ambiguous = matches!(token.text, "{" | "loc" | "(" | "[")
            || matches!((token.kind, &def.constraint.form), (Kind::Word | Kind::Symbol, _) | (Kind::String, Form::Any));
        // Nothing can tell whether such a token begins what only C++ can read.
        let is_foreign = matches!(def.constraint.form, Form::Foreign) && !matches!(token.text, "{" | "loc");
        if !(is_ambiguous && !is_foreign || self.p.at_line_start()) {
            return self.attr(index).map(|()| true);
        }
        let allowed = |p: &mut Parser| match p.attr_as(&def.constraint.form)? {
            value if def.constraint.allows(&value) == Some(false) => p.give_up(),
            value => Ok(value),
        };
        Ok(self.p.attempt(allowed).map(|value| self.op.attrs.push((def.name, value))).is_some())
    }

    fn optional(&mut self, optional: &Optional) -> Parsed {
        let first = optional.then.iter().position(|element| !element.kind.is_layout()).unwrap_or(0);
        let start = self.p.token().start;
        let is_present = match &optional.then[first].kind {
            ElementKind::Literal(text) => self.p.eat(text),
            ElementKind::Attr { index, .. } => self.optional_attr(*index)?,
            ElementKind::Regions(_) if !self.p.at_region() => false,
            ElementKind::Successors(_) if !self.p.at_kind(Kind::Block) => false,
            ElementKind::Types { .. } if !self.p.at_type() => false,
            element => self.element(element).map(|()| self.p.token().start > start)?,
        };
        self.sequence(if is_present { &optional.then[first + 1..] } else { &optional.otherwise })
    }

    fn clauses(&mut self, clauses: &[Vec<Element>]) -> Parsed {
        let mut seen = SmallVec::<[usize; 8]>::new();
        loop {
            let token = self.p.token();
            let begins =
                |clause: &Vec<Element>| matches!(&clause[0].kind, ElementKind::Literal(text) if **text == *token.text);
            let Some(index) = clauses.iter().position(begins) else { return Ok(()) };
            if seen.contains(&index) {
                let message =
                    format!("`{}` clause can appear at most once in the expansion of the oilist directive", token.text);
                return self.p.error(token.span(), message);
            }
            seen.push(index);
            self.sequence(&clauses[index])?;
        }
    }

    /// What a directive is handed for an argument.
    fn lend<'e>(&self, def: &'e OpDef, arg: &'e ElementKind, is_ref: bool) -> Arg<'e> {
        let mut lent = arg.blank_arg(def);
        match arg {
            _ if !is_ref => {}
            ElementKind::Operands(group) => lent.values = self.operands.get(key(*group)).into(),
            ElementKind::Types { of, .. } => lent.types = self.types.get(type_key(*of)).into(),
            ElementKind::Regions(group) => lent.regions = self.regions.get(key(*group)).into(),
            ElementKind::Successors(group) => lent.successors = self.successors.get(key(*group)).into(),
            ElementKind::Attr { index, .. } => lent.attr = self.op.attr(self.def.attrs[*index].name).cloned(),
            _ => lent.entries = self.op.attrs.to_vec(),
        }
        lent
    }

    fn keep(&mut self, arg: &ElementKind, given: Arg) {
        match arg {
            ElementKind::Operands(group) => {
                if let Some(Arity::Nested(sizes)) = group.map(|index| self.def.operands[index].arity) {
                    self.op.set(sizes, Attr::i32_array(given.groups.iter().map(|&size| size as i64)));
                }
                self.operands.add(key(*group), &given.values);
            }
            ElementKind::Types { of, .. } => self.types.add(type_key(*of), &given.types),
            ElementKind::Regions(group) => self.regions.add(key(*group), &given.regions),
            ElementKind::Successors(group) => self.successors.add(key(*group), &given.successors),
            ElementKind::Attr { index, .. } => {
                self.op.attrs.extend(given.attr.map(|value| (self.def.attrs[*index].name, value)))
            }
            _ => self.op.attrs.extend(given.entries),
        }
    }

    /// The first type of a slot, from what is known so far.
    fn type_of(&self, slot: Slot) -> Option<Type> {
        let (index, whole) = match slot {
            Slot::Attr(index) => {
                let def = &self.def.attrs[index];
                let value = self.op.attr(def.name).or(def.default.as_ref())?;
                return value
                    .ty()
                    .or(value.as_type().filter(|_| matches!(def.constraint.form, Form::Any | Form::Type(_))));
            }
            Slot::Operand(index) => (index, Typed::Operands),
            Slot::Result(index) => (index, Typed::Results),
        };
        match self.types.range(type_key(Typed::Slot(slot))) {
            Some(range) => self.types.items[range].first().copied(),
            None => self.types.get(type_key(whole)).get(index).copied(),
        }
    }

    /// How many values a slot has whose types are inferred.
    fn count(&self, slot: Slot) -> usize {
        let arity = value_def(self.def, slot).map_or(Arity::One, |value| value.arity);
        let fixed =
            |values: &[mlir_core::def::ValueDef]| values.iter().filter(|value| value.arity == Arity::One).count();
        match slot {
            _ if arity == Arity::One => 1,
            Slot::Operand(index) if self.operands.range(ALL).is_none() => self.operands.get(index as u32).len(),
            Slot::Operand(_) => self.operands.get(ALL).len().saturating_sub(fixed(&self.def.operands)),
            _ => self.p.named_results().saturating_sub(fixed(&self.def.results)),
        }
    }

    #[inline]
    fn infer(&mut self, Inference { slot, source }: &Inference) {
        let one = match source {
            Source::Fixed(ty) => Some(*ty),
            Source::Same(other) => match self.types.get(type_key(Typed::Slot(*other))) {
                all if all.len() > 1 && !matches!(other, Slot::Attr(_)) && all.len() == self.count(*slot) => {
                    return self.types.add(type_key(Typed::Slot(*slot)), &Types::from(all));
                }
                _ => self.type_of(*other),
            },
            Source::Derived(from, derive) => match self.type_of(*from).and_then(|ty| derive(ty)) {
                Some(types) if types.len() != 1 => return self.types.add(type_key(Typed::Slot(*slot)), &types),
                types => types.map(|types| types[0]),
            },
            Source::Results => return,
        };
        (0..self.count(*slot)).for_each(|_| self.types.items.push(one.unwrap_or(Type::UNKNOWN)));
        self.types.close(type_key(Typed::Slot(*slot)));
    }

    fn finish(&mut self, inferences: &[Inference]) -> Parsed {
        inferences.iter().for_each(|inference| self.infer(inference));
        self.resolve_operands()?;
        let def = self.def;
        if matches!(inferences.last(), Some(Inference { source: Source::Results, .. })) {
            self.infer_results();
        } else if let Some(all) = self.types.range(RESULT | ALL) {
            self.op.results.extend_from_slice(&self.types.items[all]);
        } else {
            let groups = (0..def.results.len() as u32).map(|index| self.types.get(RESULT | index));
            groups.clone().flatten().for_each(|&ty| self.op.results.push(ty));
            if def.has(Traits::RESULT_SEGMENTS) {
                self.op.set(RESULT_SEGMENTS, Attr::i32_array(groups.map(|types| types.len() as i64)));
            }
        }
        self.regions.get(ALL).iter().for_each(|&region| self.op.regions.push(region));
        for (index, region) in def.regions.iter().enumerate().filter(|_| self.regions.range(ALL).is_none()) {
            match self.regions.get(index as u32) {
                [] if !region.variadic => self.op.regions.push(self.p.empty_region()),
                regions => self.op.regions.extend_from_slice(regions),
            }
        }
        for key in (0..def.successors.len() as u32).chain([ALL]).filter(|_| !self.successors.items.is_empty()) {
            self.op.successors.extend_from_slice(self.successors.get(key));
        }
        Ok(())
    }

    fn resolve_operands(&mut self) -> Parsed {
        let groups = 0..self.def.operands.len() as u32;
        if self.operands.range(ALL).is_some() || self.types.range(ALL).is_some() {
            let keys = groups.clone().chain([ALL]);
            let operands: SmallVec<[ValueId; 8]> =
                keys.clone().flat_map(|key| self.operands.get(key)).copied().collect();
            let types: SmallVec<[Type; 8]> = keys.flat_map(|key| self.types.get(key)).copied().collect();
            self.p.resolve(self.op, &operands, &types)?;
        } else {
            groups.clone().try_for_each(|key| self.p.resolve(self.op, self.operands.get(key), self.types.get(key)))?;
        }
        if self.def.has(Traits::OPERAND_SEGMENTS) && self.operands.range(ALL).is_none() {
            self.op.set(OPERAND_SEGMENTS, Attr::i32_array(groups.map(|key| self.operands.get(key).len() as i64)));
        }
        Ok(())
    }

    fn infer_results(&mut self) {
        let operands: Types = self.op.operands.iter().map(|&operand| self.p.ir().value(operand).ty()).collect();
        let inferred = self.def.get::<InferResults>().and_then(|InferResults(infer)| infer(&operands, &self.op.attrs));
        self.op.results = inferred.unwrap_or_else(|| {
            let slots = (0..self.def.results.len()).map(Slot::Result);
            slots
                .flat_map(|slot| std::iter::repeat_n(self.type_of(slot).unwrap_or(Type::UNKNOWN), self.count(slot)))
                .collect()
        });
    }
}
