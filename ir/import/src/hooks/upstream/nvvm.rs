//! NVVM's matrix products: `A[…] B[…] C[…] more[…] {…} : (a, b, c) -> type`.

use mlir_core::def::{OPERAND_SEGMENTS, OpDef};
use mlir_core::{Name, NewOp, Op, Type};
use mlir_syntax::{Parsed, Parser, Printer};

use crate::hooks::{Hooks, guess, keywords};

pub(super) const HOOKS: Hooks = Hooks { parsers, ..Hooks::NONE };

const MATRICES: [(&str, Name); 3] = [("A", "operandA"), ("B", "operandB"), ("C", "operandC")];

/// The brackets that only some of the ops have, and the operands in each.
const FURTHER: [(&str, &[Name]); 4] = [
    ("sparseMetadata", &["sparseMetadata"]),
    ("selector", &["sparsitySelector"]),
    ("scaleA", &["scaleAData", "byteIdA", "threadIdA"]),
    ("scaleB", &["scaleBData", "byteIdB", "threadIdB"]),
];

const PTX_TYPES: [Name; 2] = ["multiplicandAPtxType", "multiplicandBPtxType"];

fn parsers(def: &mut OpDef) {
    if def.name.starts_with("nvvm.mma.") && MATRICES.iter().all(|(_, name)| def.slot(name).is_some()) {
        guess::custom(def, parse, print);
        // The parser would fill in one that is absent, or refuse the op.
        guess::print_only_if(def, |op| PTX_TYPES.iter().all(|name| op.attr(name).is_some()));
        guess::insist(def);
    }
}

fn further(def: &OpDef) -> impl Iterator<Item = (&'static str, &'static [Name])> {
    FURTHER.into_iter().filter(|(_, names)| names.iter().all(|name| def.slot(name).is_some()))
}

/// The PTX type that a fragment of this type has unless the op says otherwise.
fn implied(ty: Type) -> Option<&'static str> {
    [(Type::F16, "f16"), (Type::F32, "tf32"), (Type::F64, "f64")]
        .into_iter()
        .find(|(own, _)| *own == ty.element())
        .map(|(_, name)| name)
}

fn parse(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let def = p.def();
    let labels = MATRICES.into_iter().map(|(label, _)| label).chain(further(def).map(|(label, _)| label));
    let groups: Vec<_> =
        labels.map(|label| p.expect(label).and_then(|()| p.operands_in("[", "]"))).collect::<Parsed<_>>()?;
    p.attr_dict(op)?;
    p.expect(":")?;
    let types;
    (types, op.results) = p.function_type()?;
    if types.len() != 3 {
        return p.give_up();
    }
    groups.iter().zip(&types).for_each(|(group, &ty)| p.resolve_all(op, group, ty));
    let scalars: Vec<_> = def.operands.iter().skip(3).filter_map(|operand| operand.constraint.buildable).collect();
    p.resolve(op, &groups[3..].concat(), &scalars)?;
    op.set_segments(groups[..3].iter().map(|group| group.len()).chain(scalars.iter().map(|_| 1)));
    for (name, keyword) in PTX_TYPES.into_iter().zip(types.into_iter().map(implied)) {
        if let Some(keyword) = keyword.filter(|_| op.attr(name).is_none()) {
            op.set(name, keywords::named(p, "nvvm.mma_type", keyword)?);
        }
    }
    Ok(())
}

fn print(p: &mut Printer, op: Op) {
    let types = MATRICES.map(|(_, name)| op.group(name).types().next());
    for (label, name) in MATRICES {
        p.text(" ").text(label).text("[").values(op.group(name)).text(if op.is("nvvm.mma.sync") { "] " } else { "]" });
    }
    for (label, names) in further(op.def()) {
        p.text(" ").text(label).text("[").values(names.iter().flat_map(|name| op.group(name))).text("]");
    }
    let unsaid = PTX_TYPES
        .into_iter()
        .zip(types)
        .filter(|(name, ty)| ty.and_then(implied) == Some(&keywords::of_attr(op, name)));
    p.attr_dict(op, &unsaid.map(|(name, _)| name).chain([OPERAND_SEGMENTS]).collect::<Vec<_>>());
    p.text(" : ").function_type(types.into_iter().flatten(), op.results().types());
}
