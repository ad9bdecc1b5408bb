//! Parses an op by its format.
//!
//! A format may spell the op's parts in any order, so they are first collected by group. The types that it leaves out
//! are then inferred, and all is added to the op in the order of its definition.

use std::sync::Arc;

use mlir_core::def::{
    Arity, EnumDef, Form, InferResults, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Slot, Traits, ValueDef,
};
use mlir_core::{Attr, BlockId, NewOp, RegionId, Type, Types, ValueId, Version, Versions};
use smallvec::SmallVec;

use super::directive::{Arg, Directive};
use super::forms::wrapped_enum;
use super::groups::{ALL, Groups, RESULT, key, type_key};
use super::infer::{Inference, Source, value_def};
use super::op::{AttrStyle, CustomArg, Element, ElementKind, Group, OiList, OpFormat, Optional, Typed};
use crate::lexer::Kind;
use crate::{Parsed, Parser};

/// One op, as far as it is read.
struct Run<'a, 's> {
    parser: &'a mut Parser<'s>,
    format: &'a OpFormat,
    def: &'a OpDef,
    op: &'a mut NewOp,
    operands: Groups<ValueId>,
    types: Groups<Type>,
    regions: Groups<RegionId>,
    successors: Groups<BlockId>,
    /// We are in a `since<…>`.
    is_newer: bool,
}

impl OpFormat {
    pub(crate) fn parse(&self, parser: &mut Parser, op: &mut NewOp) -> Parsed {
        let mut run = Run {
            def: parser.def(),
            parser,
            format: self,
            op,
            operands: Groups::new(),
            types: Groups::new(),
            regions: Groups::new(),
            successors: Groups::new(),
            is_newer: false,
        };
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
            ElementKind::Literal(text) => self.parser.expect(text)?,
            ElementKind::Nothing | ElementKind::Newline | ElementKind::Code(_) => {}
            ElementKind::Operands(group) => self.operands(*group)?,
            ElementKind::Regions(group) => self.regions(*group)?,
            ElementKind::Successors(group) => self.successors(*group)?,
            ElementKind::Attr { index, style } if self.def.attrs[*index].optional => {
                _ = self.optional_attr(*index, *style)?
            }
            ElementKind::Attr { index, style } => self.attr(*index, *style)?,
            ElementKind::Flag(index) => self.op.attrs.push((self.def.attrs[*index].name, Attr::unit())),
            ElementKind::Types { of, qualified } => self.types(*of, *qualified)?,
            ElementKind::FunctionalType(inputs, results) => {
                let (input_types, result_types) = self.parser.function_type()?;
                self.types.add(type_key(*inputs), &input_types);
                self.types.add(type_key(*results), &result_types);
            }
            ElementKind::AttrDict { keyword } => self.dictionary(*keyword)?,
            ElementKind::PropDict => self.parser.any_prop_dict(self.op)?,
            ElementKind::Custom(directive, args) => self.custom(directive, args)?,
            ElementKind::Optional(optional) => self.optional(optional)?,
            ElementKind::OiList(list) => self.clauses(list)?,
            ElementKind::Since(version, elements) => self.since(*version, elements)?,
        }
        Ok(())
    }

    #[inline]
    fn operands(&mut self, group: Group) -> Parsed {
        match group.map_or(Arity::Variadic, |index| self.def.operands[index].arity) {
            Arity::Optional if !self.parser.at_kind(Kind::Value) => {}
            Arity::One | Arity::Optional => self.operands.items.push(self.parser.operand()?),
            Arity::Variadic => self.operands.items.extend(self.parser.operands()?),
            Arity::Nested(sizes) => {
                let groups: Vec<_> = if self.parser.at("(") {
                    self.parser.list(|parser| parser.operands_in("(", ")"))?
                } else {
                    Vec::new()
                };
                self.op.set(sizes, Attr::i32_array(groups.iter().map(|group| group.len() as i64)));
                self.operands.items.extend(groups.into_iter().flatten());
            }
        }
        self.operands.close(key(group));
        Ok(())
    }

    fn regions(&mut self, group: Group) -> Parsed {
        if group.is_some_and(|index| !self.def.regions[index].variadic) {
            self.regions.items.push(self.parser.region(&[])?);
        } else if self.parser.at_region() {
            self.regions.items.extend(self.parser.list::<_, Vec<_>>(|parser| parser.region(&[]))?);
        }
        self.regions.close(key(group));
        Ok(())
    }

    fn successors(&mut self, group: Group) -> Parsed {
        if group.is_some_and(|index| !self.def.successors[index].variadic) {
            self.successors.items.push(self.parser.successor()?);
        } else if self.parser.at_kind(Kind::Block) {
            self.successors.items.extend(self.parser.list::<_, Vec<_>>(Parser::successor)?);
        }
        self.successors.close(key(group));
        Ok(())
    }

    #[inline]
    fn types(&mut self, of: Typed, qualified: bool) -> Parsed {
        let value = of.slot().and_then(|slot| value_def(self.def, slot));
        let one = |parser: &mut Parser| match value.and_then(|value| value.constraint.instance_of.as_ref()) {
            // Its own syntax may look like a builtin type's.
            Some(def) if !qualified && (!parser.at_type() || !def.params.is_empty()) => parser.stripped_type(def),
            _ => parser.ty(),
        };
        match value.map_or(Arity::Variadic, |value| value.arity) {
            Arity::One => self.types.items.push(one(self.parser)?),
            Arity::Optional if self.parser.at_type() || self.parser.at("<") => self.types.items.push(one(self.parser)?),
            Arity::Optional => {}
            // MLIR prints an empty list that it cannot read back.
            Arity::Variadic
                if self.parser.at_line_start()
                    && !self.parser.at_type()
                    && value.is_some()
                    && self.has_no_values(of) => {}
            Arity::Variadic => self.types.items.extend(self.parser.list::<_, Types>(one)?),
            Arity::Nested(_) if self.parser.at("(") => {
                let groups: Vec<Types> = self.parser.list(|parser| parser.delimited("(", ")", Parser::ty))?;
                self.types.items.extend(groups.into_iter().flatten());
            }
            Arity::Nested(_) => {}
        }
        self.types.close(type_key(of));
        Ok(())
    }

    fn has_no_values(&self, of: Typed) -> bool {
        let Typed::Slot(Slot::Operand(index)) = of else { return false };
        self.operands.range(index as u32).is_some_and(|range| range.is_empty())
    }

    #[inline]
    fn dictionary(&mut self, has_keyword: bool) -> Parsed {
        let start = self.parser.token().start;
        let spelled = self.op.attrs.len();
        if has_keyword {
            self.parser.attr_dict_with_keyword(self.op)?;
        } else {
            self.parser.attr_dict(self.op)?;
        }
        if self.op.attrs.len() == spelled { Ok(()) } else { self.check_strictly(spelled, start) }
    }

    /// Only an attribute that we know another place for counts. The entries of the dictionary are those from `first` on.
    fn check_strictly(&mut self, first: usize, start: u32) -> Parsed {
        let Some(since) = self.format.strict_since else { return Ok(()) };
        let has_other_place = |name| self.format.spells(name, since) || self.format.has_prop_dict(since);
        match self.op.attrs[first..].iter().find(|(name, _)| self.def.attr_def(name).is_some() && has_other_place(name))
        {
            Some(&(name, _)) => self.parser.misplaced_attribute(name, since, start),
            None => Ok(()),
        }
    }

    #[inline]
    fn since(&mut self, version: Version, elements: &[Element]) -> Parsed {
        let is_absent = match elements.first().map(|first| &first.kind) {
            Some(ElementKind::Literal(first)) => !self.parser.at(first),
            _ => self.parser.at(":"),
        };
        if is_absent {
            return Ok(());
        }
        let start = self.parser.token().start;
        self.is_newer = true;
        self.sequence(elements)?;
        self.is_newer = false;
        if self.parser.token().start > start {
            self.parser.spelled_for(Versions::since(version), start);
        }
        Ok(())
    }

    fn attr(&mut self, index: usize, style: AttrStyle) -> Parsed {
        let def = &self.def.attrs[index];
        let form = &def.constraint.form;
        let value = if style == AttrStyle::BareEnum
            && let Some((wrapper, cases)) = wrapped_enum(form)
        {
            wrapper.attr([cases.attr(self.parser.enum_value(cases)?)])
        } else if self.is_newer {
            self.parser.attr_or_unknown_shorthand(form)?
        } else {
            self.parser.attr_as(form)?
        };
        self.op.attrs.push((def.name, value));
        Ok(())
    }

    /// Returns whether it is there.
    fn optional_attr(&mut self, index: usize, style: AttrStyle) -> Parsed<bool> {
        let def = &self.def.attrs[index];
        let token = self.parser.token();
        if style == AttrStyle::BareEnum {
            let is_case = |(_, cases): (_, &Arc<EnumDef>)| self.parser.at_form(&Form::Enum(cases.clone()));
            let is_there = wrapped_enum(&def.constraint.form).is_some_and(is_case);
            return if is_there { self.attr(index, style).map(|()| true) } else { Ok(false) };
        }
        if self.is_newer && self.parser.at("<") {
            return self.attr(index, style).map(|()| true);
        }
        if !self.parser.at_form(&def.constraint.form) {
            return Ok(false);
        }
        // These may as well begin the op's dictionary, its location, a region, a list, another attribute or the next op.
        let is_ambiguous = matches!(token.text, "{" | "loc" | "(" | "[")
            || matches!((token.kind, &def.constraint.form), (Kind::Word | Kind::Symbol, _) | (Kind::String, Form::Any));
        // Nothing can tell whether such a token begins what only C++ can read.
        let is_foreign = matches!(def.constraint.form, Form::Foreign) && !matches!(token.text, "{" | "loc");
        if !(is_ambiguous && !is_foreign || self.parser.at_line_start()) {
            return self.attr(index, style).map(|()| true);
        }
        let allowed = |parser: &mut Parser| match parser.attr_as(&def.constraint.form)? {
            value if def.constraint.allows(&value) == Some(false) => parser.give_up(),
            value => Ok(value),
        };
        let Some(value) = self.parser.attempt(allowed) else { return Ok(false) };
        self.op.attrs.push((def.name, value));
        Ok(true)
    }

    fn optional(&mut self, optional: &Optional) -> Parsed {
        let first = optional.then.iter().position(|element| !element.kind.is_layout()).unwrap_or(0);
        let start = self.parser.token().start;
        let is_present = match &optional.then[first].kind {
            ElementKind::Literal(text) => self.parser.eat(text),
            ElementKind::Attr { index, style } => self.optional_attr(*index, *style)?,
            ElementKind::Regions(_) if !self.parser.at_region() => false,
            ElementKind::Successors(_) if !self.parser.at_kind(Kind::Block) => false,
            ElementKind::Types { .. } if !self.parser.at_type() => false,
            element => self.element(element).map(|()| self.parser.token().start > start)?,
        };
        self.sequence(if is_present { &optional.then[first + 1..] } else { &optional.otherwise })
    }

    fn clauses(&mut self, OiList { clauses, separator }: &OiList) -> Parsed {
        let mut seen = SmallVec::<[usize; 8]>::new();
        loop {
            // A separator with no clause after it belongs to what follows the list.
            let separator = if seen.is_empty() { None } else { separator.as_deref() };
            let token = match separator {
                Some(separator) if self.parser.at(separator) => self.parser.peek(),
                Some(_) => return Ok(()),
                None => self.parser.token(),
            };
            let begins =
                |clause: &Vec<Element>| matches!(&clause[0].kind, ElementKind::Literal(text) if **text == *token.text);
            let Some(index) = clauses.iter().position(begins) else { return Ok(()) };
            if let Some(separator) = separator {
                self.parser.expect(separator)?;
            }
            if seen.contains(&index) {
                let message =
                    format!("`{}` clause can appear at most once in the expansion of the oilist directive", token.text);
                return self.parser.error(token.span(), message);
            }
            seen.push(index);
            self.sequence(&clauses[index])?;
        }
    }

    fn custom(&mut self, directive: &Directive, args: &[CustomArg]) -> Parsed {
        let mut given: SmallVec<[Arg; 4]> = args.iter().map(|arg| self.lend(self.def, arg)).collect();
        directive.parse(self.parser, &mut given)?;
        for (arg, filled) in args.iter().zip(given) {
            if !arg.is_ref {
                self.keep(&arg.kind, filled);
            }
        }
        Ok(())
    }

    /// What a directive is handed for an argument.
    fn lend<'e>(&self, def: &'e OpDef, arg: &'e CustomArg) -> Arg<'e> {
        let mut lent = arg.kind.blank_arg(def);
        match &arg.kind {
            _ if !arg.is_ref => {}
            ElementKind::Operands(group) => lent.values = self.operands.get(key(*group)).into(),
            ElementKind::Types { of, .. } => lent.types = self.types.get(type_key(*of)).into(),
            ElementKind::Regions(group) => lent.regions = self.regions.get(key(*group)).into(),
            ElementKind::Successors(group) => lent.successors = self.successors.get(key(*group)).into(),
            ElementKind::Attr { index, .. } => lent.attr = self.op.attr(self.def.attrs[*index].name).cloned(),
            _ => lent.entries = self.op.attrs.to_vec(),
        }
        lent
    }

    /// Takes what a directive has parsed for an argument.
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
                return match def.constraint.form {
                    Form::Any | Form::Type(_) => value.ty().or(value.as_type()),
                    _ => value.ty(),
                };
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
        let fixed = |values: &[ValueDef]| values.iter().filter(|value| value.arity == Arity::One).count();
        match slot {
            _ if arity == Arity::One => 1,
            Slot::Operand(index) if self.operands.range(ALL).is_none() => self.operands.get(index as u32).len(),
            Slot::Operand(_) => self.operands.get(ALL).len().saturating_sub(fixed(&self.def.operands)),
            _ => self.parser.named_results().saturating_sub(fixed(&self.def.results)),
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
        for _ in 0..self.count(*slot) {
            self.types.items.push(one.unwrap_or(Type::UNKNOWN));
        }
        self.types.close(type_key(Typed::Slot(*slot)));
    }

    fn finish(&mut self, inferences: &[Inference]) -> Parsed {
        for inference in inferences {
            self.infer(inference);
        }
        self.resolve_operands()?;
        self.add_results(inferences);
        self.add_regions();
        self.add_successors();
        Ok(())
    }

    #[inline]
    fn add_results(&mut self, inferences: &[Inference]) {
        let def = self.def;
        if matches!(inferences.last(), Some(Inference { source: Source::Results, .. })) {
            self.infer_results();
        } else if let Some(all) = self.types.range(RESULT | ALL) {
            self.op.results.extend_from_slice(&self.types.items[all]);
        } else {
            let groups = (0..def.results.len() as u32).map(|index| self.types.get(RESULT | index));
            for &ty in groups.clone().flatten() {
                self.op.results.push(ty);
            }
            if def.has(Traits::RESULT_SEGMENTS) {
                self.op.set(RESULT_SEGMENTS, Attr::i32_array(groups.map(|types| types.len() as i64)));
            }
        }
    }

    #[inline]
    fn add_regions(&mut self) {
        if let Some(all) = self.regions.range(ALL) {
            self.op.regions.extend_from_slice(&self.regions.items[all]);
            return;
        }
        for (index, region) in self.def.regions.iter().enumerate() {
            match self.regions.get(index as u32) {
                [] if !region.variadic => self.op.regions.push(self.parser.empty_region()),
                regions => self.op.regions.extend_from_slice(regions),
            }
        }
    }

    #[inline]
    fn add_successors(&mut self) {
        if self.successors.items.is_empty() {
            return;
        }
        for key in (0..self.def.successors.len() as u32).chain([ALL]) {
            self.op.successors.extend_from_slice(self.successors.get(key));
        }
    }

    fn resolve_operands(&mut self) -> Parsed {
        let groups = 0..self.def.operands.len() as u32;
        if self.operands.range(ALL).is_some() || self.types.range(ALL).is_some() {
            let keys = groups.clone().chain([ALL]);
            let operands: SmallVec<[ValueId; 8]> =
                keys.clone().flat_map(|key| self.operands.get(key)).copied().collect();
            let types: SmallVec<[Type; 8]> = keys.flat_map(|key| self.types.get(key)).copied().collect();
            self.parser.resolve(self.op, &operands, &types)?;
        } else {
            groups
                .clone()
                .try_for_each(|key| self.parser.resolve(self.op, self.operands.get(key), self.types.get(key)))?;
        }
        if self.def.has(Traits::OPERAND_SEGMENTS) && self.operands.range(ALL).is_none() {
            self.op.set(OPERAND_SEGMENTS, Attr::i32_array(groups.map(|key| self.operands.get(key).len() as i64)));
        }
        Ok(())
    }

    fn infer_results(&mut self) {
        let operands: Types = self.op.operands.iter().map(|&operand| self.parser.ir().value(operand).ty()).collect();
        let inferred = self.def.get::<InferResults>().and_then(|InferResults(infer)| infer(&operands, &self.op.attrs));
        self.op.results = inferred.unwrap_or_else(|| {
            let slots = (0..self.def.results.len()).map(Slot::Result);
            slots
                .flat_map(|slot| std::iter::repeat_n(self.type_of(slot).unwrap_or(Type::UNKNOWN), self.count(slot)))
                .collect()
        });
    }
}
