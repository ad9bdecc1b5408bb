//! From ops of the `irdl` dialect to specifications.

use mlir_core::def::{Arity, Docs, Origin, Standing};
use mlir_core::{Attr, Key, Name, Op, ValueId, intern};
use rustc_hash::FxHashMap;

use super::{Base, Constraint, DialectSpec, Entry, ItemKind, ItemSpec, RegionSpec, Variable};

/// The dialects that are defined directly inside `module`. The IR may have errors: what they touch is unknown.
pub fn read<'a>(module: Op<'a>, origin: &dyn Fn(Op<'a>) -> Option<Origin>) -> Vec<DialectSpec> {
    let dialects = || children(module).filter(|op| op.is("irdl.dialect"));
    let items = dialects().flat_map(|dialect| children(dialect).map(move |item| (dialect, item)));
    let kinds =
        items.filter_map(|(dialect, item)| Some(((name_of(dialect)?, name_of(item)?), kind_of(item)?))).collect();
    let docs = |op| Docs { origin: origin(op), ..Docs::default() };
    let read_dialect = |dialect: Op<'a>| {
        let name = name_of(dialect)?;
        let read_item = |op: Op<'a>| {
            let spec = ItemSpec { kind: kind_of(op)?, name: name_of(op)?, docs: docs(op), ..ItemSpec::default() };
            let mut reader = Reader { kinds: &kinds, spec, variables: FxHashMap::default() };
            for child in children(op) {
                reader.read(child)?;
            }
            Some(reader.spec)
        };
        let items: Vec<_> = children(dialect).filter_map(read_item).collect();
        Some(DialectSpec { name, docs: docs(dialect), is_incomplete: items.len() < children(dialect).count(), items })
    };
    dialects().filter_map(read_dialect).collect()
}

fn children(op: Op<'_>) -> impl Iterator<Item = Op<'_>> {
    op.regions().flat_map(|region| region.ops())
}

fn name_of(op: Op<'_>) -> Option<Name> {
    op.symbol_name()?.as_str().map(intern)
}

fn kind_of(op: Op<'_>) -> Option<ItemKind> {
    match op.name() {
        "irdl.operation" => Some(ItemKind::Operation),
        "irdl.type" => Some(ItemKind::Type),
        "irdl.attribute" => Some(ItemKind::Attribute),
        _ => None,
    }
}

struct Reader<'k> {
    kinds: &'k FxHashMap<(Name, Name), ItemKind>,
    spec: ItemSpec,
    variables: FxHashMap<Key<ValueId>, Variable>,
}

impl Reader<'_> {
    fn read(&mut self, op: Op<'_>) -> Option<()> {
        if op.def().standing != Standing::Defined {
            return None;
        }
        match op.name() {
            "irdl.parameters" => self.spec.parameters = self.entries(op, "names")?,
            "irdl.operands" => self.spec.operands = self.entries(op, "names")?,
            "irdl.results" => self.spec.results = self.entries(op, "names")?,
            "irdl.attributes" => self.spec.attributes = self.entries(op, "attributeValueNames")?,
            "irdl.region" => {}
            "irdl.regions" => {
                let regions = op.attr("names")?.as_array()?.iter().zip(op.operands());
                self.spec.regions =
                    regions.map(|(name, value)| self.region(name, value.defining_op()?)).collect::<Option<_>>()?;
            }
            _ => {
                let variable = self.spec.add(self.constraint(op).unwrap_or(Constraint::Unknown));
                self.variables.insert(op.results().get(0)?.key(), variable);
            }
        }
        Some(())
    }

    fn operands(&self, op: Op<'_>) -> Option<Vec<Variable>> {
        op.operands().map(|operand| self.variables.get(&operand.key()).copied()).collect()
    }

    fn constraint(&self, op: Op<'_>) -> Option<Constraint> {
        Some(match op.name() {
            "irdl.any" => Constraint::Any,
            "irdl.is" => Constraint::Is(op.attr("expected")?.clone()),
            "irdl.any_of" => Constraint::AnyOf(self.operands(op)?),
            "irdl.all_of" => Constraint::AllOf(self.operands(op)?),
            "irdl.parametric" => Constraint::Parametric(self.base(op.attr("base_type")?)?, self.operands(op)?),
            "irdl.base" => Constraint::Base(match op.attr("base_ref") {
                Some(reference) => self.base(reference)?,
                None => Base::parse(op.attr("base_name")?.as_str()?)?,
            }),
            _ => return None,
        })
    }

    fn base(&self, reference: &Attr) -> Option<Base> {
        let [dialect, item] = reference.as_symbol_path()? else { return None };
        let dialect = dialect.as_str()?;
        let item = item.as_str()?;
        let is_type = *self.kinds.get(&(intern(dialect), intern(item)))? == ItemKind::Type;
        Some(Base { is_type, name: intern(&format!("{dialect}.{item}")), is_symbol: true })
    }

    fn entries(&self, op: Op<'_>, names: &str) -> Option<Vec<Entry>> {
        let arities = op
            .attr("variadicity")
            .and_then(|list| list.as_instance("irdl.variadicity_array")?.param("value")?.as_array());
        let entry = |(index, (name, variable)): (usize, (&Attr, Variable))| {
            let arity = match arities.and_then(|arities| arities.get(index)?.enum_value()) {
                Some(1) => Arity::Optional,
                Some(2) => Arity::Variadic,
                _ => Arity::One,
            };
            Some(Entry { name: intern(name.as_str()?), variable, arity })
        };
        op.attr(names)?.as_array()?.iter().zip(self.operands(op)?).enumerate().map(entry).collect()
    }

    fn region(&self, name: &Attr, op: Op<'_>) -> Option<RegionSpec> {
        let operands = self.operands(op)?;
        let arguments = op.attr("constrainedArguments").is_some().then_some(operands);
        let blocks = op.attr("numberOfBlocks").and_then(|count| count.as_i64()?.try_into().ok());
        Some(RegionSpec { name: intern(name.as_str()?), arguments, blocks })
    }
}
