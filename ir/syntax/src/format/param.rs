//! The format of a type or attribute.

use mlir_core::def::{AttrDef, Form, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, Code};
use smallvec::SmallVec;

use super::ast::{self, Node, NodeKind};
use super::forms::write_as;
use super::spacing::{Spacing, is_token};
use super::{FormatError, ParamDirective, ParamDirectives};
use crate::diagnostic::excerpt;
use crate::lexer::Kind;
use crate::{Parsed, Parser};

pub(crate) struct ParamFormat {
    params: Vec<AttrDef>,
    /// Each with whether a space goes before it.
    elements: Vec<(bool, Element)>,
}

enum Element {
    Literal(Box<str>),
    Nothing,
    Param {
        index: usize,
        qualified: bool,
    },
    /// Values with commas between them; in a `struct`, each after its name and in any order.
    List {
        items: Vec<Element>,
        named: bool,
    },
    /// Each argument with whether it is a `ref(…)`.
    Custom(ParamDirective, Vec<(usize, bool)>),
    Optional {
        then: Vec<(bool, Element)>,
        otherwise: Vec<(bool, Element)>,
        anchor: usize,
        inverted: bool,
    },
}

type Compiled<T> = Result<T, FormatError>;

struct Compiler<'a> {
    def: &'a ParamDef,
    directives: &'a ParamDirectives,
    spacing: Spacing,
    bound: Vec<usize>,
}

impl ParamFormat {
    pub(crate) fn compile(source: &str, def: &ParamDef, directives: &ParamDirectives) -> Compiled<Self> {
        let mut compiler = Compiler { def, directives, spacing: Spacing::START, bound: Vec::new() };
        let elements = compiler.sequence(&ast::parse(source)?)?;
        let is_missing = |index: &usize| {
            !compiler.bound.contains(index) && !def.params[*index].optional && def.self_type != Some(*index)
        };
        match (0..def.params.len()).find(is_missing) {
            Some(index) => FormatError::at(
                &(0..source.len()),
                format_args!("format is missing reference to parameter: {}", def.params[index].name),
            ),
            None => Ok(Self { params: def.params.clone(), elements }),
        }
    }
}

impl Compiler<'_> {
    fn sequence(&mut self, nodes: &[Node]) -> Compiled<Vec<(bool, Element)>> {
        nodes.iter().map(|node| self.spaced(node)).collect()
    }

    fn spaced(&mut self, node: &Node) -> Compiled<(bool, Element)> {
        let element = self.element(node)?;
        let space = match (&element, &node.kind) {
            (Element::Literal(text), _) => self.spacing.literal(text),
            (Element::Nothing, NodeKind::Literal(text)) => self.spacing.space(!text.is_empty()),
            (Element::Optional { .. }, _) => false,
            (Element::List { .. }, _) => {
                self.spacing = Spacing::START;
                false
            }
            _ => self.spacing.variable(),
        };
        Ok((space, element))
    }

    fn index(&self, node: &Node) -> Compiled<usize> {
        let NodeKind::Variable(name) = node.kind else {
            return FormatError::foreign(&node.range, "this argument is C++");
        };
        let index = self.def.params.iter().position(|param| param.name == name);
        index.map_or_else(
            || FormatError::at(&node.range, format_args!("{} has no parameter named '{name}'", self.def.name)),
            Ok,
        )
    }

    fn all(&mut self) -> Vec<Element> {
        let indices = (0..self.def.params.len()).filter(|&index| self.def.self_type != Some(index));
        self.bound.extend(indices.clone());
        indices.map(|index| Element::Param { index, qualified: false }).collect()
    }

    fn element(&mut self, node: &Node) -> Compiled<Element> {
        Ok(match &node.kind {
            NodeKind::Literal("" | " " | "\\n") => Element::Nothing,
            NodeKind::Literal(text) if is_token(text) => Element::Literal((*text).into()),
            NodeKind::Variable(_) => {
                let index = self.index(node)?;
                self.bound.push(index);
                Element::Param { index, qualified: false }
            }
            NodeKind::Directive("qualified", inner) if let [inner] = &inner[..] => match self.element(inner)? {
                Element::Param { index, .. } => Element::Param { index, qualified: true },
                other => other,
            },
            NodeKind::Directive("params", _) => Element::List { items: self.all(), named: false },
            NodeKind::Directive("struct", args) => match &args[..] {
                [Node { kind: NodeKind::Directive("params", _), .. }] => {
                    Element::List { items: self.all(), named: true }
                }
                args => Element::List {
                    items: args.iter().map(|arg| self.element(arg)).collect::<Compiled<_>>()?,
                    named: true,
                },
            },
            NodeKind::Custom(name, args) => {
                let Some(directive) = self.directives.iter().find(|known| known.fits(name, args.len())) else {
                    return FormatError::foreign(&node.range, format_args!("custom<{name}> is written in C++"));
                };
                let argument = |arg: &Node| match &arg.kind {
                    NodeKind::Directive("ref", inner) if let [inner] = &inner[..] => Ok((self.index(inner)?, true)),
                    _ => Ok((self.index(arg)?, false)),
                };
                let args: Vec<_> = args.iter().map(argument).collect::<Compiled<_>>()?;
                self.bound.extend(args.iter().map(|(index, _)| index));
                Element::Custom(directive.clone(), args)
            }
            NodeKind::Group(then, otherwise) => {
                let inverted = !then.iter().any(|node| node.is_anchor);
                let Some(anchor) = if inverted { otherwise } else { then }.iter().position(|node| node.is_anchor)
                else {
                    return FormatError::at(&node.range, "optional group has no anchor element");
                };
                // As in MLIR, the first branch has no say in the spacing of what follows it.
                let (before, then) = (self.spacing, self.sequence(then)?);
                self.spacing = before;
                Element::Optional { then, otherwise: self.sequence(otherwise)?, anchor, inverted }
            }
            _ => {
                return FormatError::at(
                    &node.range,
                    "expected a literal, a parameter, or a directive of type and attribute formats",
                );
            }
        })
    }
}

impl Element {
    /// The parameter that it gives a value to first.
    fn param(&self) -> Option<usize> {
        match self {
            Self::Param { index, .. } => Some(*index),
            Self::Custom(_, args) => args.iter().find(|(_, is_ref)| !is_ref).map(|(index, _)| *index),
            _ => None,
        }
    }
}

impl ParamFormat {
    pub(crate) fn parse(&self, p: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
        self.elements.iter().try_for_each(|(_, element)| self.read(p, element, values))
    }

    fn is_optional(&self, element: &Element) -> bool {
        element.param().is_some_and(|index| self.params[index].optional)
    }

    fn read(&self, p: &mut Parser, element: &Element, values: &mut [Option<Attr>]) -> Parsed {
        match element {
            Element::Literal(text) => p.expect(text)?,
            Element::Nothing => {}
            Element::Param { index, .. } => {
                let param = &self.params[*index];
                if !param.optional || p.at_form(&param.constraint.form) {
                    values[*index] = Some(p.attr_as(&param.constraint.form)?);
                }
            }
            Element::List { items, named: true } => self.read_struct(p, items, values)?,
            Element::List { items, named: false } => {
                for (position, item) in items.iter().enumerate() {
                    let rest_is_optional = items[position..].iter().all(|item| self.is_optional(item));
                    if position > 0 && !p.eat(",") {
                        return if rest_is_optional { Ok(()) } else { p.expect(",") };
                    }
                    self.read(p, item, values)?;
                }
            }
            Element::Custom(directive, args) => {
                let mut given: SmallVec<[_; 4]> = args.iter().map(|&(index, _)| values[index].clone()).collect();
                directive.parse(p, &mut given)?;
                args.iter().zip(given).for_each(|(&(index, _), value)| values[index] = value);
            }
            Element::Optional { then, otherwise, .. } => {
                let (start, mut rest) = (p.token().start, then.iter().map(|(_, element)| element));
                match rest.find(|element| !matches!(element, Element::Nothing)) {
                    Some(Element::Literal(text)) => _ = p.eat(text),
                    Some(first) => self.read(p, first, values)?,
                    None => {}
                }
                let mut rest = if p.token().start > start {
                    rest
                } else {
                    return otherwise.iter().try_for_each(|(_, element)| self.read(p, element, values));
                };
                rest.try_for_each(|element| self.read(p, element, values))?;
            }
        }
        Ok(())
    }

    fn read_struct(&self, p: &mut Parser, items: &[Element], values: &mut [Option<Attr>]) -> Parsed {
        let name = |item: &Element| item.param().map_or("", |index| self.params[index].name);
        let mut left: SmallVec<[&Element; 8]> = items.iter().collect();
        // Where all are required, a comma after the last belongs to what follows.
        let is_counted = !items.iter().any(|item| self.is_optional(item));
        while p.at_kind(Kind::Word) || left.len() < items.len() {
            let key = p.token();
            let Some(position) = left.iter().position(|item| name(item) == key.text) else {
                p.keyword()?;
                let message = format_args!("duplicate or unknown struct parameter name: {}", excerpt(key.text));
                return p.fail(Code::Syntax, key.span(), message);
            };
            p.bump();
            p.expect("=")?;
            match left.remove(position) {
                Element::Param { index, .. }
                    if matches!(self.params[*index].constraint.form, Form::List(_)) && p.at("[") =>
                {
                    values[*index] = Some(self.bracketed_list(p, &self.params[*index].constraint.form)?);
                }
                item => self.read(p, item, values)?,
            }
            if (is_counted && left.is_empty()) || !p.eat(",") {
                break;
            }
        }
        match left.iter().find(|item| !self.is_optional(item)) {
            Some(item) => p.wrong_token(format_args!("struct is missing required parameter: {}", name(item))),
            None => Ok(()),
        }
    }

    fn bracketed_list(&self, p: &mut Parser, form: &Form) -> Parsed<Attr> {
        p.enclosed("[", "]", |p| if p.at("]") { Ok(Attr::array([])) } else { p.attr_as(form) })
    }

    pub(crate) fn write(&self, writer: &mut Writer, values: &[Option<Attr>]) {
        self.write_all(writer, &self.elements, values);
    }

    fn write_all(&self, writer: &mut Writer, elements: &[(bool, Element)], values: &[Option<Attr>]) {
        for (space, element) in elements {
            if !matches!(element, Element::Param { .. }) || self.is_present(element, values) {
                self.write_one(writer.text(if *space { " " } else { "" }), element, values);
            }
        }
    }

    fn is_present(&self, element: &Element, values: &[Option<Attr>]) -> bool {
        let has = |index: usize| {
            let (param, value) = (&self.params[index], &values[index]);
            let is_empty_list = matches!(param.constraint.form, Form::List(_))
                && value.as_ref().and_then(Attr::as_array).is_some_and(<[_]>::is_empty);
            !param.optional || (value.is_some() && *value != param.default && !is_empty_list)
        };
        match element {
            Element::Param { index, .. } => has(*index),
            Element::List { items, .. } => items.iter().any(|item| self.is_present(item, values)),
            Element::Custom(_, args) => args.iter().any(|&(index, is_ref)| !is_ref && has(index)),
            _ => false,
        }
    }

    fn write_one<'w>(&self, writer: &'w mut Writer, element: &Element, values: &[Option<Attr>]) -> &'w mut Writer {
        match element {
            Element::Literal(text) => writer.text(text),
            Element::Nothing => writer,
            Element::Param { index, qualified } => match (&values[*index], &self.params[*index].constraint.form) {
                (None, _) => writer,
                (Some(value), Form::Instance(_) | Form::Type(_)) if *qualified => writer.attr(value),
                (Some(value), form) => write_as(writer, form, value),
            },
            Element::List { items, named } => {
                writer.list(items.iter().filter(|item| self.is_present(item, values)), |writer, item| {
                    if let Some(index) = item.param().filter(|_| *named) {
                        writer.text(self.params[index].name).text(" = ");
                    }
                    self.write_one(writer, item, values)
                })
            }
            Element::Custom(directive, args) => {
                directive
                    .write(writer, &args.iter().map(|&(index, _)| values[index].clone()).collect::<SmallVec<[_; 4]>>());
                writer
            }
            Element::Optional { then, otherwise, anchor, inverted } => {
                let is_then =
                    self.is_present(&if *inverted { otherwise } else { then }[*anchor].1, values) != *inverted;
                self.write_all(writer, if is_then { then } else { otherwise }, values);
                writer
            }
        }
    }
}
