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
    items.iter_mut().for_each(rename_entries);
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

fn approximate_op(def: &OpDef) -> ItemSpec {
    let mut item =
        ItemSpec { name: def.name.split_once('.').map_or(def.name, |(_, name)| name), ..ItemSpec::default() };
    let mut placed: Vec<(Slot, Variable)> = Vec::new();
    let mut entry = |slot: Slot, value: &ValueDef| {
        let are_tied = |other: Slot| {
            let tied =
                |rule: &Rule| matches!(rule, Rule::SameType(slots) if slots.contains(&slot) && slots.contains(&other));
            def.has(Traits::SAME_TYPE) || def.relations.iter().any(|relation| tied(&relation.rule))
        };
        let shared = placed.iter().find(|(other, _)| are_tied(*other)).map(|(_, variable)| *variable);
        let variable = shared.unwrap_or_else(|| {
            item.add(
                match (
                    value.constraint.buildable.filter(|&ty| ty != Type::UNKNOWN),
                    value.constraint.instance_of.as_ref().filter(|def| !def.mnemonic().is_empty()),
                ) {
                    (Some(ty), None) => Constraint::Is(ty.into()),
                    (_, Some(def)) => instance_of(true, def),
                    _ => Constraint::Any,
                },
            )
        });
        placed.push((slot, variable));
        Entry { name: value.name, variable, arity: value.arity }
    };
    let operands = def.operands.iter().enumerate().map(|(index, value)| entry(Slot::Operand(index), value)).collect();
    let results = def.results.iter().enumerate().map(|(index, value)| entry(Slot::Result(index), value)).collect();
    (item.operands, item.results) = (operands, results);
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
        let spaced = name.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
        let spaced = spaced.collect::<String>().to_lowercase();
        let snake = intern(&spaced.split('_').filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_"));
        *name =
            if name_fault(snake).is_none() && taken.insert(snake) { snake } else { intern(&format!("value{index}")) };
    }
}
