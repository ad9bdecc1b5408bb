//! The format of a type or attribute.

use std::ops::Range;

use mlir_core::def::{AttrDef, Form, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, Code};
use smallvec::SmallVec;

use super::ast::{self, Anchor, Node, NodeKind};
use super::forms::write_as;
use super::spacing::{Spacing, is_token};
use super::{FormatError, ParamDirective, ParamDirectives};
use crate::diagnostic::excerpt;
use crate::lexer::Kind;
use crate::{Parsed, Parser};

pub(crate) struct ParamFormat {
    params: Vec<AttrDef>,
    elements: Vec<Spaced>,
}

struct Spaced {
    space_before: bool,
    element: Element,
}

struct CustomArg {
    /// Of the parameter.
    index: usize,
    /// It is a `ref(…)`, which the directive only reads.
    is_ref: bool,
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
    Custom(ParamDirective, Vec<CustomArg>),
    Optional {
        then: Vec<Spaced>,
        otherwise: Vec<Spaced>,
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
    fn sequence(&mut self, nodes: &[Node]) -> Compiled<Vec<Spaced>> {
        nodes.iter().map(|node| self.spaced(node)).collect()
    }

    fn spaced(&mut self, node: &Node) -> Compiled<Spaced> {
        let element = self.element(node)?;
        let space_before = match (&element, &node.kind) {
            (Element::Literal(text), _) => self.spacing.literal(text),
            (Element::Nothing, NodeKind::Literal(text)) => self.spacing.space(!text.is_empty()),
            (Element::Optional { .. }, _) => false,
            (Element::List { .. }, _) => {
                self.spacing = Spacing::START;
                false
            }
            _ => self.spacing.variable(),
        };
        Ok(Spaced { space_before, element })
    }

    fn index(&self, node: &Node) -> Compiled<usize> {
        let NodeKind::Variable(name) = node.kind else {
            return FormatError::foreign(&node.range, "this argument is C++");
        };
        match self.def.params.iter().position(|param| param.name == name) {
            Some(index) => Ok(index),
            None => FormatError::at(&node.range, format_args!("{} has no parameter named '{name}'", self.def.name)),
        }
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
            NodeKind::Custom(name, args) => self.custom(name, args, &node.range)?,
            NodeKind::Group(then, otherwise) => self.optional(then, otherwise, &node.range)?,
            _ => {
                let message = "expected a literal, a parameter, or a directive of type and attribute formats";
                return FormatError::at(&node.range, message);
            }
        })
    }

    fn custom(&mut self, name: &str, args: &[Node], range: &Range<usize>) -> Compiled<Element> {
        let Some(directive) = self.directives.iter().find(|known| known.fits(name, args.len())) else {
            return FormatError::foreign(range, format_args!("custom<{name}> is written in C++"));
        };
        let compile = |arg: &Node| match &arg.kind {
            NodeKind::Directive("ref", inner) if let [inner] = &inner[..] => {
                Ok(CustomArg { index: self.index(inner)?, is_ref: true })
            }
            _ => Ok(CustomArg { index: self.index(arg)?, is_ref: false }),
        };
        let args: Vec<_> = args.iter().map(compile).collect::<Compiled<_>>()?;
        self.bound.extend(args.iter().map(|arg| arg.index));
        Ok(Element::Custom(directive.clone(), args))
    }

    fn optional(&mut self, then: &[Node], otherwise: &[Node], range: &Range<usize>) -> Compiled<Element> {
        let Anchor { index: anchor, inverted } = Anchor::of(then, otherwise, range)?;
        // As in MLIR, the first branch has no say in the spacing of what follows it.
        let spacing_before = self.spacing;
        let then = self.sequence(then)?;
        self.spacing = spacing_before;
        Ok(Element::Optional { then, otherwise: self.sequence(otherwise)?, anchor, inverted })
    }
}

/// What a directive is handed for its arguments.
fn custom_values(args: &[CustomArg], values: &[Option<Attr>]) -> SmallVec<[Option<Attr>; 4]> {
    args.iter().map(|arg| values[arg.index].clone()).collect()
}

impl Element {
    /// The parameter that it gives a value to first.
    fn param(&self) -> Option<usize> {
        match self {
            Self::Param { index, .. } => Some(*index),
            Self::Custom(_, args) => args.iter().find(|arg| !arg.is_ref).map(|arg| arg.index),
            _ => None,
        }
    }
}

impl ParamFormat {
    pub(crate) fn parse(&self, parser: &mut Parser, values: &mut [Option<Attr>]) -> Parsed {
        self.read_all(parser, &self.elements, values)
    }

    fn read_all(&self, parser: &mut Parser, elements: &[Spaced], values: &mut [Option<Attr>]) -> Parsed {
        elements.iter().try_for_each(|spaced| self.read(parser, &spaced.element, values))
    }

    fn is_optional(&self, element: &Element) -> bool {
        element.param().is_some_and(|index| self.params[index].optional)
    }

    fn read(&self, parser: &mut Parser, element: &Element, values: &mut [Option<Attr>]) -> Parsed {
        match element {
            Element::Literal(text) => parser.expect(text)?,
            Element::Nothing => {}
            Element::Param { index, .. } => {
                let param = &self.params[*index];
                if !param.optional || parser.at_form(&param.constraint.form) {
                    values[*index] = Some(parser.attr_as(&param.constraint.form)?);
                }
            }
            Element::List { items, named: true } => self.read_struct(parser, items, values)?,
            Element::List { items, named: false } => {
                for (position, item) in items.iter().enumerate() {
                    let rest_is_optional = items[position..].iter().all(|item| self.is_optional(item));
                    if position > 0 && !parser.eat(",") {
                        return if rest_is_optional { Ok(()) } else { parser.expect(",") };
                    }
                    self.read(parser, item, values)?;
                }
            }
            Element::Custom(directive, args) => {
                let mut given = custom_values(args, values);
                directive.parse(parser, &mut given)?;
                for (arg, value) in args.iter().zip(given) {
                    values[arg.index] = value;
                }
            }
            Element::Optional { then, otherwise, .. } => self.read_optional(parser, then, otherwise, values)?,
        }
        Ok(())
    }

    /// The first branch is there if its first element passes any token.
    fn read_optional(
        &self,
        parser: &mut Parser,
        then: &[Spaced],
        otherwise: &[Spaced],
        values: &mut [Option<Attr>],
    ) -> Parsed {
        let Some(first) = then.iter().position(|spaced| !matches!(spaced.element, Element::Nothing)) else {
            return self.read_all(parser, otherwise, values);
        };
        let start = parser.token().start;
        match &then[first].element {
            Element::Literal(text) => _ = parser.eat(text),
            element => self.read(parser, element, values)?,
        }
        let rest = if parser.token().start > start { &then[first + 1..] } else { otherwise };
        self.read_all(parser, rest, values)
    }

    fn read_struct(&self, parser: &mut Parser, items: &[Element], values: &mut [Option<Attr>]) -> Parsed {
        let name = |item: &Element| item.param().map_or("", |index| self.params[index].name);
        let mut left: SmallVec<[&Element; 8]> = items.iter().collect();
        // Where all are required, a comma after the last belongs to what follows.
        let is_counted = !items.iter().any(|item| self.is_optional(item));
        while parser.at_kind(Kind::Word) || left.len() < items.len() {
            let key = parser.token();
            let Some(position) = left.iter().position(|item| name(item) == key.text) else {
                parser.keyword()?;
                let message = format_args!("duplicate or unknown struct parameter name: {}", excerpt(key.text));
                return parser.fail(Code::Syntax, key.span(), message);
            };
            parser.bump();
            parser.expect("=")?;
            match left.remove(position) {
                Element::Param { index, .. }
                    if matches!(self.params[*index].constraint.form, Form::List(_)) && parser.at("[") =>
                {
                    values[*index] = Some(self.bracketed_list(parser, &self.params[*index].constraint.form)?);
                }
                item => self.read(parser, item, values)?,
            }
            if (is_counted && left.is_empty()) || !parser.eat(",") {
                break;
            }
        }
        match left.iter().find(|item| !self.is_optional(item)) {
            Some(item) => parser.wrong_token(format_args!("struct is missing required parameter: {}", name(item))),
            None => Ok(()),
        }
    }

    fn bracketed_list(&self, parser: &mut Parser, form: &Form) -> Parsed<Attr> {
        parser.enclosed("[", "]", |parser| if parser.at("]") { Ok(Attr::array([])) } else { parser.attr_as(form) })
    }

    pub(crate) fn write(&self, writer: &mut Writer, values: &[Option<Attr>]) {
        self.write_all(writer, &self.elements, values);
    }

    fn write_all(&self, writer: &mut Writer, elements: &[Spaced], values: &[Option<Attr>]) {
        for Spaced { space_before, element } in elements {
            if !matches!(element, Element::Param { .. }) || self.is_present(element, values) {
                if *space_before {
                    writer.text(" ");
                }
                self.write_one(writer, element, values);
            }
        }
    }

    fn is_present(&self, element: &Element, values: &[Option<Attr>]) -> bool {
        let has = |index: usize| {
            let param = &self.params[index];
            let value = &values[index];
            let is_empty_list = matches!(param.constraint.form, Form::List(_))
                && value.as_ref().and_then(Attr::as_array).is_some_and(<[_]>::is_empty);
            !param.optional || (value.is_some() && *value != param.default && !is_empty_list)
        };
        match element {
            Element::Param { index, .. } => has(*index),
            Element::List { items, .. } => items.iter().any(|item| self.is_present(item, values)),
            Element::Custom(_, args) => args.iter().any(|arg| !arg.is_ref && has(arg.index)),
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
                    if *named && let Some(index) = item.param() {
                        writer.text(self.params[index].name).text(" = ");
                    }
                    self.write_one(writer, item, values)
                })
            }
            Element::Custom(directive, args) => {
                directive.write(writer, &custom_values(args, values));
                writer
            }
            Element::Optional { then, otherwise, anchor, inverted } => {
                let anchored = if *inverted { otherwise } else { then };
                let is_then = self.is_present(&anchored[*anchor].element, values) != *inverted;
                self.write_all(writer, if is_then { then } else { otherwise }, values);
                writer
            }
        }
    }
}
