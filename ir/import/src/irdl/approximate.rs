//! What IRDL can say of a dialect that is defined in some other way.

use mlir_core::def::{Arity, AttrConstraint, BlockCount, Dialect, Form, OpDef, ParamDef, Rule, Slot, Traits, ValueDef};
use mlir_core::{Name, Type, intern};
use mlir_dialects::irdl::name_fault;

use super::{Base, Constraint, DialectSpec, Entry, ItemKind, ItemSpec, RegionSpec, Variable};

pub(super) fn approximate(dialect: &Dialect) -> DialectSpec {
    let types = dialect.types.values().map(|def| approximate_params(ItemKind::Type, def));
    let attrs = dialect.attrs.values().map(|def| approximate_params(ItemKind::Attribute, def));
    let mut items: Vec<_> = dialect.ops.values().map(|def| approximate_op(def)).chain(types).chain(attrs).collect();
    items.retain(|item| name_fault(item.name).is_none());
    for item in &mut items {
        rename_entries(item);
    }
    // All three kinds share one symbol table.
    items.sort_by_key(|item| (item.name, item.kind as u8));
    items.dedup_by_key(|item| item.name);
    items.sort_by_key(|item| item.kind == ItemKind::Operation);
    DialectSpec { name: dialect.name, items, ..DialectSpec::default() }
}

fn instance_of(is_type: bool, def: &ParamDef) -> Constraint {
    Constraint::Base(Base { is_type, name: def.name, is_symbol: false })
}

fn attr_entry(item: &mut ItemSpec, name: Name, constraint: &AttrConstraint) -> Entry {
    let builtin = |name| Base::parse(name).map_or(Constraint::Any, Constraint::Base);
    let variable = item.add(match &constraint.form {
        Form::Typed(ty) if ty.is_float() => builtin("#builtin.float"),
        Form::Typed(ty) if ty.storage_width().is_some() => builtin("#builtin.integer"),
        Form::Enum(_) => builtin("#builtin.integer"),
        Form::SymbolName => builtin("#builtin.string"),
        Form::DenseArray(_) => builtin("#builtin.dense_array"),
        Form::Instance(def) => instance_of(false, def),
        Form::Type(Some(def)) => instance_of(true, def),
        _ => Constraint::Any,
    });
    Entry { name, variable, arity: Arity::One }
}

fn approximate_params(kind: ItemKind, def: &ParamDef) -> ItemSpec {
    let mut item = ItemSpec { kind, name: def.mnemonic(), ..ItemSpec::default() };
    item.parameters = def.params.iter().map(|param| attr_entry(&mut item, param.name, &param.constraint)).collect();
    item
}

/// Whether the op's definition says that the two have the same type.
fn are_tied(def: &OpDef, one: Slot, other: Slot) -> bool {
    let ties = |rule: &Rule| matches!(rule, Rule::SameType(slots) if slots.contains(&one) && slots.contains(&other));
    def.has(Traits::SAME_TYPE) || def.relations.iter().any(|relation| ties(&relation.rule))
}

fn type_constraint(value: &ValueDef) -> Constraint {
    match (value.constraint.buildable, &value.constraint.instance_of) {
        (_, Some(def)) if !def.mnemonic().is_empty() => instance_of(true, def),
        (Some(ty), _) if ty != Type::UNKNOWN => Constraint::Is(ty.into()),
        _ => Constraint::Any,
    }
}

fn approximate_op(def: &OpDef) -> ItemSpec {
    let name = def.name.split_once('.').map_or(def.name, |(_, name)| name);
    let mut item = ItemSpec { name, ..ItemSpec::default() };

    // Values of one type share a variable.
    let mut placed: Vec<(Slot, Variable)> = Vec::new();
    let mut entry = |slot: Slot, value: &ValueDef| {
        let variable = match placed.iter().find(|(other, _)| are_tied(def, slot, *other)) {
            Some(&(_, shared)) => shared,
            None => item.add(type_constraint(value)),
        };
        placed.push((slot, variable));
        Entry { name: value.name, variable, arity: value.arity }
    };
    let operands = def.operands.iter().enumerate().map(|(index, value)| entry(Slot::Operand(index), value)).collect();
    let results = def.results.iter().enumerate().map(|(index, value)| entry(Slot::Result(index), value)).collect();
    item.operands = operands;
    item.results = results;

    let required = def.attrs.iter().filter(|attr| !attr.optional && attr.default.is_none());
    item.attributes = required.map(|attr| attr_entry(&mut item, attr.name, &attr.constraint)).collect();
    for region in &def.regions {
        let blocks = if let BlockCount::Exactly(count @ 1..) = region.blocks { Some(count) } else { None };
        item.regions.push(RegionSpec { name: region.name, arguments: None, blocks });
    }
    item
}

/// IRDL wants each name in snake case, and no two alike.
fn rename_entries(item: &mut ItemSpec) {
    let entries = item.parameters.iter_mut().chain(&mut item.operands).chain(&mut item.results);
    let names = entries.map(|entry| &mut entry.name).chain(item.regions.iter_mut().map(|region| &mut region.name));
    let mut taken = rustc_hash::FxHashSet::default();
    for (index, name) in names.enumerate() {
        let snake = intern(&snake_case(name));
        let is_usable = name_fault(snake).is_none() && taken.insert(snake);
        *name = if is_usable { snake } else { intern(&format!("value{index}")) };
    }
}

fn snake_case(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() {
            spaced.push('_');
        }
        spaced.push(letter);
    }
    spaced.to_lowercase().split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
