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
    let known = [(Type::F16, "f16"), (Type::F32, "tf32"), (Type::F64, "f64")];
    known.into_iter().find(|(element, _)| *element == ty.element()).map(|(_, name)| name)
}

fn parse(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let def = parser.def();
    let mut groups = Vec::new();
    for label in MATRICES.into_iter().map(|(label, _)| label).chain(further(def).map(|(label, _)| label)) {
        parser.expect(label)?;
        groups.push(parser.operands_in("[", "]")?);
    }
    parser.attr_dict(op)?;
    parser.expect(":")?;
    let (types, results) = parser.function_type()?;
    op.results = results;
    if types.len() != MATRICES.len() {
        return parser.give_up();
    }

    let (matrices, scalars) = groups.split_at(MATRICES.len());
    for (fragments, &ty) in matrices.iter().zip(&types) {
        parser.resolve_all(op, fragments, ty);
    }
    let scalar_types: Vec<_> =
        def.operands.iter().skip(MATRICES.len()).filter_map(|operand| operand.constraint.buildable).collect();
    parser.resolve(op, &scalars.concat(), &scalar_types)?;
    op.set_segments(matrices.iter().map(|fragments| fragments.len()).chain(scalar_types.iter().map(|_| 1)));

    for (name, ty) in PTX_TYPES.into_iter().zip(types) {
        if op.attr(name).is_none()
            && let Some(keyword) = implied(ty)
        {
            op.set(name, keywords::named(parser, "nvvm.mma_type", keyword)?);
        }
    }
    Ok(())
}

fn print(printer: &mut Printer, op: Op) {
    let types = MATRICES.map(|(_, name)| op.group(name).types().next());
    for (label, name) in MATRICES {
        printer.text(" ").text(label).text("[").values(op.group(name)).text(if op.is("nvvm.mma.sync") {
            "] "
        } else {
            "]"
        });
    }
    for (label, names) in further(op.def()) {
        printer.text(" ").text(label).text("[").values(names.iter().flat_map(|name| op.group(name))).text("]");
    }
    let unsaid = PTX_TYPES
        .into_iter()
        .zip(types)
        .filter(|(name, ty)| ty.and_then(implied) == Some(&keywords::of_attr(op, name)));
    printer.attr_dict(op, &unsaid.map(|(name, _)| name).chain([OPERAND_SEGMENTS]).collect::<Vec<_>>());
    printer.text(" : ").function_type(types.into_iter().flatten(), op.results().types());
}
