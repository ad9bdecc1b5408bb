//! Checks an op's format against its definition.

use std::ops::Range;

use mlir_core::def::{Arity, Form, OPERAND_SEGMENTS, OpDef, RESULT_SEGMENTS, Slot};
use mlir_core::{Name, Version};

use super::ast::{self, Anchor, Node, NodeKind};
use super::forms::wrapped_enum;
use super::op::{AttrStyle, CustomArg, Element, ElementKind, Group, OiList, OpFormat, Optional, Typed};
use super::spacing::{Spacing, is_token};
use super::{Directives, FormatError, fit, infer};
use crate::StrictProperties;

type Compiled<T> = Result<T, FormatError>;

/// What the format has spelled so far.
#[derive(Default)]
struct Bound {
    operands: Vec<Group>,
    regions: Vec<Group>,
    successors: Vec<Group>,
    attrs: Vec<Name>,
    types: Vec<Typed>,
}

struct Compiler<'a> {
    def: &'a OpDef,
    directives: &'a Directives,
    spacing: Spacing,
    bound: Bound,
    has_attr_dict: bool,
    spelled_since: Vec<(Name, Version)>,
    prop_dict_since: Option<Version>,
    /// Of the `since<…>` that we are in.
    since: Version,
    /// Inside a `ref(…)`, which names what is already bound.
    is_ref: bool,
    /// The first thing that needs C++. The rest is still checked.
    foreign: Option<FormatError>,
}

impl OpFormat {
    pub(crate) fn compile(source: &str, def: &OpDef, directives: &Directives) -> Compiled<Self> {
        let mut compiler = Compiler {
            def,
            directives,
            spacing: Spacing::START,
            bound: Bound::default(),
            has_attr_dict: false,
            spelled_since: Vec::new(),
            prop_dict_since: None,
            since: Version::OLDEST,
            is_ref: false,
            foreign: None,
        };
        let elements = compiler.sequence(&ast::parse(source)?)?;

        let whole = 0..source.len();
        compiler.check_complete(&whole)?;
        let inferences = infer::plan(def, &compiler.bound.types).or_else(|message| FormatError::at(&whole, message))?;
        if let Some(foreign) = compiler.foreign {
            return Err(foreign);
        }
        let holds_any_op = fit::holds_any_op(def, &elements);
        Ok(Self {
            elements,
            inferences,
            spelled: compiler.spelled_attrs(),
            spelled_since: compiler.spelled_since,
            prop_dict_since: compiler.prop_dict_since,
            strict_since: def.get().map(|&StrictProperties(since)| since),
            holds_any_op,
        })
    }
}

fn check_all_bound(
    noun: &str,
    names: impl Iterator<Item = Name>,
    bound: &[Group],
    range: &Range<usize>,
) -> Compiled<()> {
    for (index, name) in names.enumerate() {
        if !bound.contains(&None) && !bound.contains(&Some(index)) {
            let message = format_args!("{noun} #{index}, named '{name}', not found in custom assembly format");
            return FormatError::at(range, message);
        }
    }
    Ok(())
}

impl Compiler<'_> {
    /// Those that the format names, and the sizes of groups, which it shows by writing each group apart.
    fn spelled_attrs(&self) -> Vec<Name> {
        let mut spelled = self.bound.attrs.clone();
        for operand in &self.def.operands {
            if let Arity::Nested(sizes) = operand.arity {
                spelled.push(sizes);
            }
        }
        if self.def.is_inherent(OPERAND_SEGMENTS) && !self.bound.operands.contains(&None) {
            spelled.push(OPERAND_SEGMENTS);
        }
        if self.def.is_inherent(RESULT_SEGMENTS) && !self.bound.types.contains(&Typed::Results) {
            spelled.push(RESULT_SEGMENTS);
        }
        spelled
    }

    fn check_complete(&self, whole: &Range<usize>) -> Compiled<()> {
        if !self.has_attr_dict {
            return FormatError::at(whole, "'attr-dict' directive not found in custom assembly format");
        }
        let def = self.def;
        check_all_bound("operand", def.operands.iter().map(|operand| operand.name), &self.bound.operands, whole)?;
        check_all_bound("region", def.regions.iter().map(|region| region.name), &self.bound.regions, whole)?;
        check_all_bound(
            "successor",
            def.successors.iter().map(|successor| successor.name),
            &self.bound.successors,
            whole,
        )
    }

    fn sequence(&mut self, nodes: &[Node]) -> Compiled<Vec<Element>> {
        nodes.iter().map(|node| self.element(node, false)).collect()
    }

    /// With `as_flag`, a unit attribute is not spelled: the literals around it say that it is there.
    fn element(&mut self, node: &Node, as_flag: bool) -> Compiled<Element> {
        let kind = match self.kind(node)? {
            ElementKind::Attr { index, .. }
                if as_flag && matches!(self.def.attrs[index].constraint.form, Form::Unit) =>
            {
                ElementKind::Flag(index)
            }
            kind => kind,
        };
        let space_before = match (&kind, &node.kind) {
            (ElementKind::Literal(text), _) => self.spacing.literal(text),
            (ElementKind::Nothing, NodeKind::Literal(text)) => self.spacing.space(*text == " "),
            (ElementKind::AttrDict { .. } | ElementKind::PropDict, _) => self.spacing.dictionary(),
            (
                ElementKind::Newline
                | ElementKind::Flag(_)
                | ElementKind::Optional(_)
                | ElementKind::OiList(_)
                | ElementKind::Since(..),
                _,
            ) => false,
            _ => self.spacing.variable(),
        };
        Ok(Element { space_before, kind })
    }

    fn kind(&mut self, node: &Node) -> Compiled<ElementKind> {
        let range = &node.range;
        Ok(match &node.kind {
            NodeKind::Literal("" | " ") => ElementKind::Nothing,
            NodeKind::Literal("\\n") => ElementKind::Newline,
            NodeKind::Literal(text) if is_token(text) => ElementKind::Literal((*text).into()),
            NodeKind::Literal(text) => {
                return FormatError::at(range, format_args!("expected valid literal but got '{text}'"));
            }
            NodeKind::Code(code) => ElementKind::Code((*code).into()),
            NodeKind::Variable(name) => self.variable(name, range)?,
            NodeKind::Directive(name, args) => self.directive(name, args, range)?,
            NodeKind::Custom(name, args) => self.custom(name, args, range)?,
            NodeKind::Group(then, otherwise) => self.optional(then, otherwise, range)?,
            NodeKind::OiList(separator, clauses) => {
                let clauses = clauses.iter().map(|clause| self.clause(clause, range)).collect::<Compiled<_>>()?;
                ElementKind::OiList(OiList { clauses, separator: separator.map(Into::into) })
            }
            NodeKind::Since(version, nodes) => self.since(version, nodes, range)?,
        })
    }

    fn since(&mut self, version: &str, nodes: &[Node], range: &Range<usize>) -> Compiled<ElementKind> {
        let version = version.parse().or_else(|message| FormatError::at(range, message))?;
        let always_spelled = self.bound.attrs.len();
        self.since = version;
        let elements = self.sequence(nodes)?;
        self.since = Version::OLDEST;
        self.spelled_since.extend(self.bound.attrs.drain(always_spelled..).map(|name| (name, version)));
        Ok(ElementKind::Since(version, elements))
    }

    fn bare_enum(&mut self, inner: &Node, range: &Range<usize>) -> Compiled<ElementKind> {
        let ElementKind::Attr { index, .. } = self.kind(inner)? else {
            return FormatError::at(range, "'enum' directive expects an attribute");
        };
        match &self.def.attrs[index].constraint.form {
            Form::Enum(_) => Ok(ElementKind::Attr { index, style: AttrStyle::Short }),
            form if wrapped_enum(form).is_some() => Ok(ElementKind::Attr { index, style: AttrStyle::BareEnum }),
            _ => FormatError::foreign(range, "the cases of this enum are not known"),
        }
    }

    /// Notes that the item is spelled, which it may be only once outside a `ref(…)`.
    fn bind<T: PartialEq>(
        &mut self,
        list: fn(&mut Bound) -> &mut Vec<T>,
        item: T,
        what: &str,
        range: &Range<usize>,
    ) -> Compiled<()> {
        if self.is_ref {
            return Ok(());
        }
        let list = list(&mut self.bound);
        if list.contains(&item) {
            return FormatError::at(range, format_args!("{what} is already bound"));
        }
        list.push(item);
        Ok(())
    }

    fn operands(&mut self, group: Group, what: &str, range: &Range<usize>) -> Compiled<ElementKind> {
        self.bind(|bound| &mut bound.operands, group, what, range)?;
        Ok(ElementKind::Operands(group))
    }

    fn regions(&mut self, group: Group, what: &str, range: &Range<usize>) -> Compiled<ElementKind> {
        self.bind(|bound| &mut bound.regions, group, what, range)?;
        Ok(ElementKind::Regions(group))
    }

    fn successors(&mut self, group: Group, what: &str, range: &Range<usize>) -> Compiled<ElementKind> {
        self.bind(|bound| &mut bound.successors, group, what, range)?;
        Ok(ElementKind::Successors(group))
    }

    fn variable(&mut self, name: &str, range: &Range<usize>) -> Compiled<ElementKind> {
        let def = self.def;
        let what = &format!("'{name}'");
        if let Some(index) = def.regions.iter().position(|region| region.name == name) {
            return self.regions(Some(index), what, range);
        }
        if let Some(index) = def.successors.iter().position(|successor| successor.name == name) {
            return self.successors(Some(index), what, range);
        }
        match def.slot(name) {
            Some(Slot::Operand(index)) => self.operands(Some(index), what, range),
            Some(Slot::Attr(index)) => {
                self.bind(|bound| &mut bound.attrs, def.attrs[index].name, what, range)?;
                Ok(ElementKind::Attr { index, style: AttrStyle::Short })
            }
            Some(Slot::Result(_)) => {
                FormatError::at(range, "result variables can can only be used as a child to a 'type' directive")
            }
            None => FormatError::at(
                range,
                format_args!(
                    "expected variable to refer to an argument, region, result, or successor, but '{name}' is none"
                ),
            ),
        }
    }

    fn directive(&mut self, name: &str, args: &[Node], range: &Range<usize>) -> Compiled<ElementKind> {
        let what = &format!("'{name}'");
        Ok(match (name, args) {
            ("attr-dict" | "attr-dict-with-keyword", _) => {
                if !self.is_ref && std::mem::replace(&mut self.has_attr_dict, true) {
                    return FormatError::at(range, "'attr-dict' directive has already been seen");
                }
                ElementKind::AttrDict { keyword: name != "attr-dict" }
            }
            ("prop-dict", _) => {
                self.prop_dict_since = Some(self.since);
                ElementKind::PropDict
            }
            ("operands", _) => self.operands(None, what, range)?,
            ("regions", _) => self.regions(None, what, range)?,
            ("successors", _) => self.successors(None, what, range)?,
            ("type", [of]) => ElementKind::Types { of: self.typed(of)?, qualified: false },
            ("functional-type", [inputs, results]) => {
                ElementKind::FunctionalType(self.typed(inputs)?, self.typed(results)?)
            }
            ("enum", [inner]) => self.bare_enum(inner, range)?,
            ("qualified", [inner]) => match self.kind(inner)? {
                ElementKind::Attr { index, .. } => ElementKind::Attr { index, style: AttrStyle::Qualified },
                ElementKind::Types { of, .. } => ElementKind::Types { of, qualified: true },
                _ => return FormatError::at(range, "'qualified' directive expects an attribute or a `type` directive"),
            },
            _ => return FormatError::at(range, format_args!("unexpected directive {what}")),
        })
    }

    fn typed(&mut self, node: &Node) -> Compiled<Typed> {
        let typed = match node.kind {
            NodeKind::Directive("operands", _) => Typed::Operands,
            NodeKind::Directive("results", _) => Typed::Results,
            NodeKind::Variable(name) => match self.def.slot(name) {
                Some(slot @ (Slot::Operand(_) | Slot::Result(_))) => Typed::Slot(slot),
                _ => {
                    return FormatError::at(
                        &node.range,
                        format_args!("expected variable to refer to an operand or result, but '{name}' is none"),
                    );
                }
            },
            _ => return FormatError::at(&node.range, "invalid argument to 'type' directive"),
        };
        self.bind(|bound| &mut bound.types, typed, "this type", &node.range)?;
        Ok(typed)
    }

    fn custom(&mut self, name: &str, args: &[Node], range: &Range<usize>) -> Compiled<ElementKind> {
        let mut compiled = Vec::new();
        for arg in args {
            let inner = if let NodeKind::Directive("ref", inner) = &arg.kind { inner.first() } else { None };
            self.is_ref = inner.is_some();
            let kind = self.kind(inner.unwrap_or(arg))?;
            compiled.push(CustomArg { kind, is_ref: self.is_ref });
            self.is_ref = false;
        }
        let Some(kinds) = compiled.iter().map(|arg| arg.kind.arg_kind()).collect::<Option<Vec<_>>>() else {
            return FormatError::at(range, "only variables and types may be used as parameters to a custom directive");
        };
        Ok(match self.directives.find(name, &kinds) {
            Some(directive) => ElementKind::Custom(directive, compiled),
            None => {
                let foreign = FormatError::foreign::<()>(range, format_args!("custom<{name}> is written in C++"));
                self.foreign = self.foreign.take().or(foreign.err());
                ElementKind::Code(name.into())
            }
        })
    }

    fn optional(&mut self, then: &[Node], otherwise: &[Node], range: &Range<usize>) -> Compiled<ElementKind> {
        let Anchor { index: anchor, inverted } = Anchor::of(then, otherwise, range)?;
        let mut branch = |nodes: &[Node]| -> Compiled<Vec<Element>> {
            nodes.iter().enumerate().map(|(index, node)| self.element(node, node.is_anchor && index > 0)).collect()
        };
        let then = branch(then)?;
        let otherwise = branch(otherwise)?;
        if then.iter().all(|element| element.kind.is_layout()) {
            return FormatError::at(range, "optional group has no element that can be parsed");
        }
        Ok(ElementKind::Optional(Box::new(Optional { then, otherwise, anchor, inverted })))
    }

    fn clause(&mut self, nodes: &[Node], range: &Range<usize>) -> Compiled<Vec<Element>> {
        let clause: Vec<_> = nodes.iter().map(|node| self.element(node, nodes.len() == 2)).collect::<Compiled<_>>()?;
        match clause.first() {
            Some(Element { kind: ElementKind::Literal(_), .. }) => Ok(clause),
            _ => FormatError::at(range, "expected literal, but got something else at the start of an 'oilist' clause"),
        }
    }
}
