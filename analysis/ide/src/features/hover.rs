//! Hovers, in Markdown.

use mlir_core::def::{Arity, Docs, OpDef, ParamDef, Slot, Standing, ValueDef};
use mlir_core::{Op, Type, Value, ValueOrigin};
use mlir_syntax::{EventKey, EventKind, ParamSyntax, Span, Syntax, SyntaxForm, View};

use super::markdown::{block, code, prose};
use crate::Document;
use crate::locate::Entity;

impl Document<'_> {
    pub fn hover(&self, offset: u32) -> Option<(Span, String)> {
        let view = self.parse.view();
        let (entity, span) = self.entity_at(&view, offset)?;
        let parts = match entity {
            Entity::Op(op) => op_hover(view.op(op), &self.documented(view.op(op).def().declared())),
            Entity::Value(key, number) => self.value_hover(&view, key, number),
            Entity::Block(key) => self.block_hover(&view, key)?,
            Entity::Symbol(op) => vec![block("mlir", self.headline(view.op(op)))],
            Entity::Param(def) => param_hover(&def, &self.param_docs(&def)),
            Entity::Alias(section, name) => {
                let (alias, name) = self.parse.alias(section, name)?;
                vec![block("mlir", format_args!("{} = {}", self.slice(name), alias.value))]
            }
        };
        Some((span, parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")))
    }

    /// The op's text up to its first region, without its location.
    pub(crate) fn headline(&self, op: Op) -> String {
        let (header, end) = (self.header_spans(op)[0], self.parse.spans(op.key()).body_end);
        let text = self.excerpt(Span::new(header.start, header.end.min(end).max(header.start)), 2000);
        text.lines().map(str::trim).collect::<Vec<_>>().join("\n    ").trim_end().to_owned()
    }

    /// For what an opaque op defines, the type that a use gives it.
    pub(crate) fn type_of(&self, view: &View, value: Value, key: EventKey) -> Type {
        let name = self.parse.event(key);
        let after = Span::new(name.span.start, name.span.start.saturating_add(1 << 16));
        let declared = |(other, event): (EventKey, mlir_syntax::Event)| match event.kind {
            EventKind::Use { value: used, .. } if event.name == name.name => {
                Some(view.segment(other.segment).value(used))
                    .filter(|used| used.ty() != Type::UNKNOWN && *used == value)
            }
            _ => None,
        };
        if value.ty() == Type::UNKNOWN { self.events_in(after).find_map(declared).unwrap_or(value) } else { value }.ty()
    }

    fn value_hover(&self, view: &View, key: EventKey, number: Option<u32>) -> Vec<String> {
        let picked = self.values_of(view, key).zip(0..).filter(|(_, own)| number.is_none_or(|number| number == *own));
        let values: Vec<Value> = picked.map(|(value, _)| value).take(16).collect();
        let line = |&value: &Value| {
            let name = self.name_of(value).unwrap_or_default();
            match (self.type_of(view, value, key), value.constant()) {
                (ty, _) if ty == Type::UNKNOWN => name,
                (ty, Some(constant)) => {
                    let mut writer = mlir_core::render::Writer::with_limit(400);
                    format!("{name}: {ty} = {}", writer.attr_without_type(constant).out)
                }
                (ty, None) => format!("{name}: {ty}"),
            }
        };
        let origin = match values.first().map(|value| value.origin()) {
            Some(ValueOrigin::Result(op, _)) => format!("Defined by\n{}", block("mlir", self.headline(op))),
            Some(ValueOrigin::Argument(home, index)) => {
                let label =
                    self.label_of(home).map(|label| format!("{} in ", code(self.slice(label)))).unwrap_or_default();
                format!("Argument {index} of {label}{}", code(home.parent().map_or("", Op::name)))
            }
            _ => String::new(),
        };
        vec![block("mlir", values.iter().map(line).collect::<Vec<_>>().join("\n")), origin]
    }

    fn block_hover(&self, view: &View, key: EventKey) -> Option<Vec<String>> {
        const MOST: usize = 32;
        let event = self.parse.event(key);
        let EventKind::Label(id) = event.kind else { return None };
        let own = view.segment(key.segment).block(id);
        let argument = |argument: Value| format!("{}: {}", self.name_of(argument).unwrap_or_default(), argument.ty());
        let args =
            Some(own.args().take(64).map(argument).collect::<Vec<_>>().join(", ")).filter(|args| !args.is_empty());
        let from = own.region()?.blocks().filter(|other| other.successors().any(|next| next == own));
        let mut from: Vec<String> = from
            .take(MOST + 1)
            .map(|other| self.label_of(other).map_or("the entry block".into(), |label| code(self.slice(label))))
            .collect();
        from.iter_mut().skip(MOST).for_each(|more| *more = "…".into());
        let from = match &from[..] {
            [] if own.is_entry() => "The entry block".to_owned(),
            [] => "No predecessors".to_owned(),
            _ => format!("Predecessors: {}", from.join(", ")),
        };
        Some(vec![
            block(
                "mlir",
                format_args!("{}{}", self.slice(event.span), args.map_or(String::new(), |args| format!("({args})"))),
            ),
            from,
        ])
    }
}

/// A constraint's summary, with how many values it is for.
pub(super) fn describe(value: &ValueDef) -> String {
    let arity = match value.arity {
        Arity::One => "",
        Arity::Optional => "optional ",
        Arity::Variadic | Arity::Nested(_) => "variadic of ",
    };
    format!("{arity}{}", value.constraint.summary)
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> String {
    let list: String = lines.map(|line| format!("\n- {line}")).collect();
    if list.is_empty() { list } else { format!("**{title}**{list}") }
}

fn entry(name: &str, summary: &str, here: Option<String>) -> String {
    let name = if name.is_empty() { String::new() } else { format!("{}: ", code(name)) };
    format!("{name}{}{}", prose(summary), here.map_or(String::new(), |here| format!(", here {}", code(here))))
}

fn op_hover(op: Op, def: &OpDef) -> Vec<String> {
    let is_read = matches!(op.def().standing, Standing::Defined | Standing::Unregistered);
    let ty = is_read.then(|| format!(" : {}", Type::function(op.operands().types(), op.results().types())));
    let standing = match (op.def().standing, def.standing) {
        (Standing::Opaque, Standing::Defined) => "Its syntax is written in C++, so this use is not checked.",
        (Standing::Opaque | Standing::Unregistered, _) => "No definition of this op was found, so it is not checked.",
        _ => "",
    };
    let mut parts = vec![
        block("mlir", format_args!("{}{}", op.name(), ty.unwrap_or_default())),
        prose(&def.docs.summary),
        standing.to_owned(),
    ];
    parts.extend(definition_hover(def, (op.def().standing == Standing::Defined).then_some(op)));
    parts
}

/// What a definition says, beside what one use has.
pub(super) fn definition_hover(def: &OpDef, op: Option<Op>) -> Vec<String> {
    let values = |title, defs: &[ValueDef], slot: fn(usize) -> Slot| {
        let here = |index| {
            Some(op?.slot_values(slot(index)).types().take(16).map(|ty| ty.to_string()).collect::<Vec<_>>().join(", "))
        };
        let lines = defs
            .iter()
            .enumerate()
            .map(|(index, value)| entry(value.name, &describe(value), here(index).filter(|types| !types.is_empty())));
        section(title, lines)
    };
    let attrs = def.attrs.iter().map(|attr| {
        let summary = format!(
            "{}{}",
            if attr.optional || attr.default.is_some() { "optional " } else { "" },
            attr.constraint.summary
        );
        let mut writer = mlir_core::render::Writer::with_limit(400);
        let here = op
            .and_then(|op| op.stored_attr(attr.name))
            .map(|value| mlir_syntax::format::write_as(&mut writer, &attr.constraint.form, value).out.clone());
        entry(attr.name, &summary, here)
    });
    let traits: Vec<String> = def.traits.mlir_names().chain(def.tags.iter().copied()).map(code).collect();
    let syntax = match def.get::<Syntax>().map(|syntax| &syntax.form) {
        Some(SyntaxForm::Format(format)) => Some(format.source.split_whitespace().collect::<Vec<_>>().join(" ")),
        _ => mlir_syntax::usage(def).map(|usage| format!("{}{usage}", def.name)),
    };
    vec![
        values("Operands", &def.operands, Slot::Operand),
        section("Attributes", attrs),
        values("Results", &def.results, Slot::Result),
        section("Regions", def.regions.iter().map(|region| code(region.name))),
        section("Successors", def.successors.iter().map(|successor| code(successor.name))),
        if traits.is_empty() { String::new() } else { format!("**Traits** {}", traits.join(", ")) },
        syntax.map_or(String::new(), |syntax| format!("**Syntax**\n{}", block("text", syntax))),
        super::documentation::declared_hooks(def),
        description(&def.docs),
    ]
}

fn description(docs: &Docs) -> String {
    if docs.description.is_empty() { String::new() } else { format!("---\n\n{}", docs.description) }
}

fn param_hover(def: &ParamDef, docs: &Docs) -> Vec<String> {
    let source = def.extensions.get::<ParamSyntax>().and_then(|syntax| syntax.source.as_ref());
    vec![
        block("mlir", def.name),
        prose(&def.docs.summary),
        section("Parameters", def.params.iter().map(|param| entry(param.name, &param.constraint.summary, None))),
        source.map_or(String::new(), |source| format!("**Syntax**\n{}", block("text", source.trim()))),
        description(docs),
    ]
}
