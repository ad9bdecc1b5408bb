//! From specifications to definitions.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use mlir_core::def::{
    Arity, AttrConstraint, BlockCount, Dialect, Instance, Notes, OPERAND_SEGMENTS, OpDef, ParamDef, RESULT_SEGMENTS,
    Slot, Traits, TypeConstraint, ValueDef,
};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, Name, Op, intern};
use mlir_syntax::{DeclareParamSyntax, DeclareSyntax, NoProperties, Parsed, Parser, ResultNames};

use super::matching::{Matcher, Term};
use super::{Constraint, DialectSpec, Entry, ItemKind, ItemSpec, Variable};

const NOTES: Notes = Notes {
    missing_attribute: "IRDL attributes are always required",
    no_terminator: "IRDL in MLIR 22 cannot declare an op to be a terminator",
};

/// How many levels of a constraint its summary shows, and how many parts of each.
const SUMMARY_DEPTH: usize = 3;
const SUMMARY_WIDTH: usize = 8;

impl DialectSpec {
    /// The dialect has the specification as an extension.
    pub fn define(self) -> Dialect {
        let mut dialect = Dialect {
            name: self.name,
            docs: self.docs.clone(),
            has_unlisted_ops: self.is_incomplete,
            has_unlisted_params: self.is_incomplete,
            ..Dialect::default()
        };
        for item in &self.items {
            let name = intern(&format!("{}.{}", self.name, item.name));
            let item = Arc::new(item.clone());
            match item.kind {
                ItemKind::Operation => _ = dialect.ops.insert(name, Arc::new(op_def(name, item))),
                ItemKind::Type => _ = dialect.add_type(&Arc::new(param_def(name, item))),
                ItemKind::Attribute => _ = dialect.add_attr(&Arc::new(param_def(name, item))),
            }
        }
        dialect.with(self);
        dialect
    }
}

impl ItemSpec {
    /// For people. Variables share their parts, so deep ones are left out.
    fn summary(&self, variable: Variable, depth: usize) -> String {
        let joined = |all: &[Variable], separator| {
            let room = if depth < SUMMARY_DEPTH { SUMMARY_WIDTH } else { 0 };
            let mut shown: Vec<_> = all.iter().take(room).map(|&each| self.summary(each, depth + 1)).collect();
            if shown.len() < all.len() {
                shown.push("…".to_owned());
            }
            shown.join(separator)
        };
        match &self.variables[variable] {
            Constraint::Any => "any".into(),
            Constraint::Unknown => "unknown".into(),
            Constraint::Is(attr) => attr.to_string(),
            Constraint::Base(base) => format!("{}{}", base.sigil(), base.name),
            Constraint::Parametric(base, arguments) => {
                format!("{}{}<{}>", base.sigil(), base.name, joined(arguments, ", "))
            }
            Constraint::AnyOf(choices) => joined(choices, " or "),
            Constraint::AllOf(all) => joined(all, " and "),
        }
    }
}

/// Constraints share variables, so the declared ones only describe, and one check matches them all.
fn op_def(name: Name, spec: Arc<ItemSpec>) -> OpDef {
    let value = |entry: &Entry| {
        let constraint = TypeConstraint::any().summarized(spec.summary(entry.variable, 0));
        ValueDef { name: entry.name, constraint, arity: entry.arity }
    };
    let operands = spec.operands.iter().map(value).collect();
    let results = spec.results.iter().map(value).collect();
    let mut def = OpDef { name, docs: spec.docs.clone(), operands, results, traits: spec.traits, ..OpDef::default() };
    for entry in &spec.attributes {
        def.attr(entry.name, AttrConstraint::any().summarized(spec.summary(entry.variable, 0)));
    }
    for region in &spec.regions {
        def.region(region.name, region.blocks.map_or(BlockCount::Any, BlockCount::Exactly));
    }
    for (entries, segments) in [(&spec.operands, Traits::OPERAND_SEGMENTS), (&spec.results, Traits::RESULT_SEGMENTS)] {
        def.traits.set(segments, entries.iter().filter(|entry| entry.arity != Arity::One).count() > 1);
    }
    // The names of its results are not printed.
    def.with(ResultNames::new(|_, _| {}));
    def.generic_only().with(NoProperties).with(NOTES).verifier(move |op, verifier| check_op(&spec, op, verifier));
    def
}

fn check_op(spec: &ItemSpec, op: Op<'_>, verifier: &mut Verifier<'_>) -> Option<()> {
    for (noun, name) in [("operand", OPERAND_SEGMENTS), ("result", RESULT_SEGMENTS)] {
        if op.def().is_inherent(name) && op.attr(name).is_none() {
            return verifier
                .error(format_args!("'{name}' attribute is expected but not provided, to size the {noun}s"))
                .code(Code::Arity)
                .stop();
        }
    }
    let mut matcher = Matcher::new(&spec.variables);
    let mut bind = |variable, term, target| match matcher.bind(variable, term) {
        Ok(()) => Some(()),
        Err(mismatch) => verifier.error(mismatch.message()?).code(Code::Constraint).at(target).stop(),
    };
    for entry in &spec.attributes {
        bind(entry.variable, Term::of(op.attr(entry.name)?), Target::Attr(entry.name))?;
    }
    for (group, entry) in spec.operands.iter().enumerate() {
        for index in op.slot_range(Slot::Operand(group)) {
            bind(entry.variable, Term::Type(op.operand(index).ty()), Target::Operand(index))?;
        }
    }
    for (group, entry) in spec.results.iter().enumerate() {
        for index in op.slot_range(Slot::Result(group)) {
            bind(entry.variable, Term::Type(op.result(index).ty()), Target::Result(index))?;
        }
    }
    check_region_arguments(spec, op, &mut matcher, verifier)
}

fn check_region_arguments(
    spec: &ItemSpec,
    op: Op<'_>,
    matcher: &mut Matcher<'_>,
    verifier: &mut Verifier<'_>,
) -> Option<()> {
    for (index, (region, expected)) in op.regions().zip(&spec.regions).enumerate() {
        let Some(variables) = &expected.arguments else { continue };
        let types: Vec<_> = region.entry().into_iter().flat_map(|entry| entry.args().types()).collect();
        let message = if types.len() == variables.len() {
            let mut mismatches =
                variables.iter().zip(types).filter_map(|(&variable, ty)| matcher.bind(variable, Term::Type(ty)).err());
            let Some(mismatch) = mismatches.next() else { continue };
            mismatch.message()?
        } else {
            format!("expected region {index} to have {} arguments but got {}", variables.len(), types.len())
        };
        return verifier.error(message).code(Code::Constraint).stop();
    }
    Some(())
}

fn param_def(name: Name, spec: Arc<ItemSpec>) -> ParamDef {
    // By its text, since the address of an attribute may be used again.
    let fingerprint = fingerprint((format!("{:?}{:?}", spec.variables, spec.parameters), spec.kind));
    let mut def = ParamDef { name, docs: spec.docs.clone(), fingerprint, ..ParamDef::default() };
    for entry in &spec.parameters {
        def = def.param(entry.name, AttrConstraint::any().summarized(spec.summary(entry.variable, 0)));
    }
    let noun = if spec.kind == ItemKind::Type { "type" } else { "attribute" };
    let mut def = def.syntax(move |parser, params| parse_params(parser, params, noun), |_, _| {});
    def.write = None;
    def.verifier(move |instance| check_params(&spec, instance))
}

fn fingerprint(value: impl Hash) -> u64 {
    rustc_hash::FxBuildHasher.hash_one(value)
}

fn parse_params(parser: &mut Parser<'_>, params: &mut [Option<Attr>], noun: &str) -> Parsed {
    let start = parser.span();
    let given: Vec<Attr> = if parser.at("<") { parser.delimited("<", ">", Parser::attr)? } else { Vec::new() };
    if given.len() != params.len() {
        let message = format_args!("expected {} {noun} arguments, but had {}", params.len(), given.len());
        return parser.fail(Code::InvalidType, start, message);
    }
    for (param, value) in params.iter_mut().zip(given) {
        *param = Some(value);
    }
    Ok(())
}

fn check_params(spec: &ItemSpec, instance: &Instance) -> Result<(), String> {
    let mut matcher = Matcher::new(&spec.variables);
    let mut pairs = spec.parameters.iter().zip(instance.params.iter().flatten());
    let mismatch = pairs.find_map(|(entry, value)| matcher.bind(entry.variable, Term::of(value)).err());
    mismatch.and_then(|mismatch| mismatch.message()).map_or(Ok(()), Err)
}
