//! Prints an op by its format.

use mlir_core::def::{Arity, Form, Slot};
use mlir_core::{Attr, Block, Op, Region, Values, Version};
use smallvec::SmallVec;

use super::forms::{wrapped_enum, write_as, write_op_enum, write_stripped_type};
use super::infer::value_def;
use super::op::{AttrStyle, CustomArg, Element, ElementKind, Group, OiList, OpFormat, Optional, Typed};
use super::{Arg, properties};
use crate::{ImpliedAttribute, Printer};

fn operands(op: Op, group: Group) -> Values {
    group.map_or_else(|| op.operands(), |index| op.slot_values(Slot::Operand(index)))
}

pub(super) fn typed(op: Op, of: Typed) -> Values {
    match of {
        Typed::Slot(slot) => op.slot_values(slot),
        Typed::Operands => op.operands(),
        Typed::Results => op.results(),
    }
}

/// The group's part of all the op's regions or successors. Only the last group can be variadic.
fn part_of<T>(
    all: impl Iterator<Item = T>,
    group: Group,
    is_variadic: impl Fn(usize) -> bool,
) -> impl Iterator<Item = T> {
    all.skip(group.unwrap_or(0)).take(if group.is_none_or(is_variadic) { usize::MAX } else { 1 })
}

pub(super) fn regions(op: Op, group: Group) -> impl Iterator<Item = Region> {
    part_of(op.regions(), group, move |index| op.def().regions[index].variadic)
}

fn successors(op: Op, group: Group) -> impl Iterator<Item = Block> {
    part_of(op.successors(), group, move |index| op.def().successors[index].variadic)
}

/// The sizes of the groups of a `VariadicOfVariadic`.
fn nested_sizes(op: Op, slot: Slot) -> Option<SmallVec<[usize; 2]>> {
    let Arity::Nested(sizes) = value_def(op.def(), slot)?.arity else { return None };
    Some(op.attr(sizes).and_then(Attr::as_i32s).into_iter().flatten().map(|size| size.max(0) as usize).collect())
}

/// Whether the op has anything for this element to show.
pub(super) fn is_present(op: Op, element: &ElementKind) -> bool {
    match element {
        ElementKind::Operands(group) => !operands(op, *group).is_empty(),
        ElementKind::Types { of, .. } | ElementKind::FunctionalType(of, _) => !typed(op, *of).is_empty(),
        ElementKind::Regions(group) => regions(op, *group).any(|region| !region.is_empty()),
        ElementKind::Successors(group) => successors(op, *group).next().is_some(),
        ElementKind::Attr { index, .. } | ElementKind::Flag(index) => {
            let def = &op.def().attrs[*index];
            op.stored_attr(def.name).is_some_and(|value| Some(value) != def.default.as_ref())
        }
        ElementKind::Custom(_, args) => args.iter().any(|arg| !arg.is_ref && is_present(op, &arg.kind)),
        ElementKind::Optional(optional) => {
            optional.then.iter().chain(&optional.otherwise).any(|inner| is_present(op, &inner.kind))
        }
        _ => false,
    }
}

impl Optional {
    /// Whether the op is printed with `then`, and not `otherwise`.
    pub(super) fn is_taken(&self, op: Op) -> bool {
        if self.inverted {
            !is_present(op, &self.otherwise[self.anchor].kind)
        } else {
            is_present(op, &self.then[self.anchor].kind)
        }
    }
}

fn is_absent_attr(op: Op, element: &ElementKind) -> bool {
    matches!(element, ElementKind::Attr { index, .. } if op.attr(op.def().attrs[*index].name).is_none())
}

fn print_attr(printer: &mut Printer, op: Op, index: usize, style: AttrStyle) {
    let def = &op.def().attrs[index];
    let Some(value) = op.attr(def.name) else { return };
    match &def.constraint.form {
        Form::Enum(cases) => write_op_enum(&mut printer.writer, cases, value),
        form if style == AttrStyle::BareEnum
            && let Some((_, cases)) = wrapped_enum(form) =>
        {
            cases.write(value.enum_value().unwrap_or_default(), &mut printer.writer);
        }
        Form::Instance(_) | Form::DenseArray(_) | Form::Type(_) if style == AttrStyle::Qualified => {
            _ = printer.attr(value)
        }
        form => _ = write_as(&mut printer.writer, form, value),
    }
}

fn print_types(printer: &mut Printer, op: Op, of: Typed, qualified: bool) {
    let values = typed(op, of);
    if !qualified
        && let Some(value) = of.slot().and_then(|slot| value_def(op.def(), slot))
        && matches!(value.arity, Arity::One | Arity::Optional)
        && let Some(def) = &value.constraint.instance_of
    {
        for ty in values.types() {
            write_stripped_type(&mut printer.writer, def, ty);
        }
    } else {
        grouped(printer, op, of.slot(), values, |printer, values| printer.types(values.types()));
    }
}

impl OpFormat {
    pub(crate) fn print(&self, printer: &mut Printer, op: Op) {
        self.sequence(printer, op, &self.elements);
    }

    fn sequence(&self, printer: &mut Printer, op: Op, elements: &[Element]) {
        for Element { space_before, kind } in elements {
            if *space_before && !is_absent_attr(op, kind) {
                printer.text(" ");
            }
            self.element(printer, op, kind);
        }
    }

    fn element(&self, printer: &mut Printer, op: Op, element: &ElementKind) {
        let version = printer.version();
        match element {
            ElementKind::Literal(text) => _ = printer.text(text),
            ElementKind::Nothing | ElementKind::Flag(_) | ElementKind::Code(_) => {}
            ElementKind::Newline => _ = printer.newline(),
            ElementKind::Operands(group) => {
                grouped(printer, op, group.map(Slot::Operand), operands(op, *group), |printer, values| {
                    printer.values(values)
                });
            }
            ElementKind::Regions(group) => _ = printer.list(regions(op, *group), Printer::whole_region),
            ElementKind::Successors(group) => _ = printer.list(successors(op, *group), Printer::successor),
            ElementKind::Attr { index, style } => print_attr(printer, op, *index, *style),
            ElementKind::Types { of, qualified } => print_types(printer, op, *of, *qualified),
            ElementKind::FunctionalType(inputs, results) => {
                printer.writer.function_type(typed(op, *inputs).types(), typed(op, *results).types());
            }
            ElementKind::AttrDict { keyword } => {
                _ = printer.dictionary(if *keyword { " attributes " } else { " " }, self.unspelled(op, false, version))
            }
            ElementKind::PropDict => properties::print(printer, op, self.unspelled(op, true, version)),
            ElementKind::Custom(directive, args) => directive.print(printer, op, &self.shown(op, args, version)),
            ElementKind::Optional(optional) => {
                self.sequence(printer, op, if optional.is_taken(op) { &optional.then } else { &optional.otherwise });
            }
            ElementKind::OiList(list) => self.clauses(printer, op, list),
            ElementKind::Since(since, elements) if *since <= version => self.sequence(printer, op, elements),
            ElementKind::Since(..) => {}
        }
    }

    fn clauses(&self, printer: &mut Printer, op: Op, OiList { clauses, separator }: &OiList) {
        let present = clauses.iter().filter(|clause| clause.iter().any(|element| is_present(op, &element.kind)));
        for (index, clause) in present.enumerate() {
            if let Some(separator) = separator
                && index > 0
            {
                printer.text(if &**separator == "," { "" } else { " " }).text(separator);
            }
            self.sequence(printer, op, clause);
        }
    }

    /// What is left for `prop-dict`, or else for `attr-dict`.
    pub(super) fn unspelled<'a>(
        &'a self,
        op: Op<'a>,
        properties: bool,
        version: Version,
    ) -> impl Iterator<Item = &'a mlir_core::NamedAttr> {
        let is_property = move |name| self.has_prop_dict(version) && op.def().is_inherent(name);
        let written = crate::printer::written_attrs(op, &[]);
        let is_implied =
            move |name| op.def().get().is_some_and(|&ImpliedAttribute(since, own)| own == name && since <= version);
        written.filter(move |(name, _)| {
            !self.spells(name, version) && is_property(name) == properties && !is_implied(*name)
        })
    }

    /// What a directive is handed.
    pub(super) fn shown<'e>(&self, op: Op<'e>, args: &'e [CustomArg], version: Version) -> SmallVec<[Arg<'e>; 4]> {
        args.iter().map(|arg| self.show(op, &arg.kind, version)).collect()
    }

    fn show<'e>(&self, op: Op<'e>, arg: &'e ElementKind, version: Version) -> Arg<'e> {
        let mut shown = arg.blank_arg(op.def());
        let sizes = |slot: Option<Slot>| slot.and_then(|slot| nested_sizes(op, slot)).unwrap_or_default();
        match arg {
            ElementKind::Code(_) => {}
            ElementKind::Operands(group) => {
                shown.values = operands(op, *group).ids();
                shown.groups = sizes(group.map(Slot::Operand));
            }
            ElementKind::Types { of, .. } => {
                shown.types = typed(op, *of).types().collect();
                shown.groups = sizes(of.slot());
            }
            ElementKind::Regions(group) => shown.regions = regions(op, *group).map(|region| region.id).collect(),
            ElementKind::Successors(group) => shown.successors = successors(op, *group).map(|block| block.id).collect(),
            ElementKind::Attr { index, .. } => shown.attr = op.attr(op.def().attrs[*index].name).cloned(),
            _ => shown.entries = self.unspelled(op, matches!(arg, ElementKind::PropDict), version).cloned().collect(),
        }
        shown
    }
}

/// The values as one list, or for a `VariadicOfVariadic`, each group in parentheses.
fn grouped<'p>(
    printer: &mut Printer<'p>,
    op: Op,
    slot: Option<Slot>,
    values: Values,
    print: impl for<'a> Fn(&'a mut Printer<'p>, Values) -> &'a mut Printer<'p>,
) {
    let Some(sizes) = slot.and_then(|slot| nested_sizes(op, slot)) else {
        print(printer, values);
        return;
    };
    let mut start = 0;
    printer.list(sizes, |printer, size| {
        start += size;
        print(printer.text("("), values.slice(start - size..start)).text(")")
    });
}
