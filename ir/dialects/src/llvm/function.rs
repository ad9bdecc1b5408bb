//! `llvm.func`.

use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Signature, Traits};
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, NewOp, Op, Type, ensure};
use mlir_syntax::{DeclareSyntax, Parsed, Parser, Printer};

use super::attributes::{
    CONVENTION, CONVENTIONS, LINKAGE, LINKAGES, UNNAMED_ADDRESSES, VISIBILITIES, VSCALE_RANGE, case, eat_case, keyword,
    named, one_of, print_case,
};
use super::constraints::function_type;
use super::globals::{parse_comdat, print_comdat, verify_comdat};
use super::types::{Function, is_compatible, is_pointer};
use crate::common::{attrs, function};

const SPELLED: &[Name] = &[
    "sym_name",
    "function_type",
    "arg_attrs",
    "res_attrs",
    "linkage",
    "CConv",
    "visibility_",
    "unnamed_addr",
    "comdat",
    "vscale_range",
];

pub(super) fn declare(dialect: &mut Dialect) {
    let op = dialect
        .op("llvm.func", "Defines a function, or with no body declares one")
        .attr("sym_name", attrs::string())
        .optional_attr("sym_visibility", attrs::string())
        .attr("function_type", function_type())
        .default_attr("linkage", AttrConstraint::instance(&LINKAGE), case(&LINKAGE, 0))
        .optional_attr("dso_local", attrs::unit())
        .default_attr("CConv", AttrConstraint::instance(&CONVENTION), case(&CONVENTION, 0))
        .region("body", BlockCount::Any)
        .traits(Traits::AFFINE_SCOPE | Traits::ALLOCATION_SCOPE | Traits::FUNCTION | Traits::SYMBOL | Traits::ISOLATED)
        .with(Signature(|op| parts(op).map(|function| (function.inputs, function.result.into_iter().collect()))))
        .syntax(parse, print)
        .verifier(verify)
        .symbol_verifier(verify_comdat);
    declare_hints(op);
}

/// Each row has the names of attributes that share a constraint.
fn with_optional<const N: usize>(op: &mut OpDef, rows: [(&'static str, AttrConstraint); N]) {
    for (names, constraint) in rows {
        names.split(' ').for_each(|name| _ = op.optional_attr(name, &constraint));
    }
}

fn declare_hints(op: &mut OpDef) {
    let leading = [
        ("comdat", attrs::symbol_ref()),
        ("convergent", attrs::unit()),
        ("personality", attrs::flat_symbol_ref()),
        ("garbageCollector", attrs::string()),
        ("passthrough", attrs::array()),
        ("arg_attrs res_attrs", attrs::dictionaries()),
        ("function_entry_count", attrs::int(64)),
        ("memory_effects", named("llvm.memory_effects", "")),
    ];
    let trailing = [
        ("arm_streaming arm_locally_streaming arm_streaming_compatible", attrs::unit()),
        ("arm_new_za arm_in_za arm_out_za arm_inout_za arm_preserves_za", attrs::unit()),
        ("section", attrs::string()),
        ("unnamed_addr", one_of(&UNNAMED_ADDRESSES)),
        ("alignment", attrs::int(64)),
        ("vscale_range", named("llvm.vscale_range", "")),
        ("frame_pointer", named("llvm.framePointerKind", "")),
        ("target_cpu tune_cpu reciprocal_estimates prefer_vector_width", attrs::string()),
        ("target_features", named("llvm.target_features", "LLVM target features attribute")),
        ("no_infs_fp_math no_nans_fp_math no_signed_zeros_fp_math", attrs::bool()),
        ("denormal_fp_math denormal_fp_math_f32 fp_contract", attrs::string()),
        ("instrument_function_entry instrument_function_exit", attrs::string()),
        ("no_inline always_inline inline_hint no_unwind will_return optimize_none", attrs::unit()),
        ("vec_type_hint", named("llvm.vec_type_hint", "Explicit vectorization compiler hint")),
        ("work_group_size_hint reqd_work_group_size", attrs::dense_array(Type::I32)),
        ("intel_reqd_sub_group_size", attrs::int(32)),
        ("uwtable_kind", named("llvm.uwtableKind", "")),
    ];
    with_optional(op, leading);
    with_optional(op.default_attr("visibility_", one_of(&VISIBILITIES), VISIBILITIES.attr(0)), trailing);
}

fn parts(op: Op) -> Option<Function> {
    Function::of(op.attr("function_type")?.as_type()?)
}

/// `internal hidden unnamed_addr fastcc @name(…) -> type vscale_range(1, 2) comdat(@a::@b) attributes {…} { … }`
fn parse(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("linkage", case(&LINKAGE, eat_case(p, &LINKAGES)));
    op.set("visibility_", VISIBILITIES.attr(eat_case(p, &VISIBILITIES)));
    op.set("unnamed_addr", UNNAMED_ADDRESSES.attr(eat_case(p, &UNNAMED_ADDRESSES)));
    op.set("CConv", case(&CONVENTION, eat_case(p, &CONVENTIONS)));
    let (span, name, signature) = (p.span(), p.symbol_name()?, function::Signature::parse(p, true)?);
    let is_foreign = |&ty: &Type| !is_compatible(ty) && !ty.contents().inexact;
    let fault = match &signature.results[..] {
        [_, _, ..] => Some("zero or one function result"),
        _ if signature.inputs.iter().any(is_foreign) => Some("LLVM type for function arguments"),
        results => results.iter().any(is_foreign).then_some("LLVM type for function results"),
    };
    if let Some(expected) = fault {
        return p.error(span, format_args!("failed to construct function type: expected {expected}"));
    }
    let (inputs, result) = (signature.inputs.clone(), signature.results.first().copied());
    let ty = Function { inputs, result, is_variadic: signature.is_variadic }.ty();
    signature.set_attrs(op.set("sym_name", name).set("function_type", ty.into()));
    if p.eat("vscale_range") {
        let range = p.enclosed("(", ")", |p| Ok([p.integer()?, p.expect(",").and_then(|()| p.integer())?]))?;
        op.set("vscale_range", VSCALE_RANGE.attr(range.map(|bound| Attr::int(Type::I32, bound))));
    }
    parse_comdat(p, op)?;
    let mut written = NewOp::default();
    p.attr_dict_with_keyword(&mut written)?;
    written.attrs.into_iter().for_each(|(name, value)| _ = op.set(name, value));
    // Unlike other functions, it takes empty braces for no body.
    if signature.args.is_empty() && p.at("{") && p.peek().text == "}" {
        p.expect_all(&["{", "}"])?;
    }
    function::parse_body(p, op, &signature.args)
}

fn print(p: &mut Printer, op: Op) {
    print_case(p, op, "linkage", &LINKAGES);
    print_case(p, op, "visibility_", &VISIBILITIES);
    print_case(p, op, "unnamed_addr", &UNNAMED_ADDRESSES);
    print_case(p, op, "CConv", &CONVENTIONS);
    p.text(" ").list(op.symbol_name(), Printer::symbol);
    if let Some(Function { inputs, result, is_variadic }) = parts(op) {
        function::print_signature(p, op, (&inputs, result.as_slice()), is_variadic);
    }
    if let Some(range) = op.attr("vscale_range").and_then(|range| range.as_instance("llvm.vscale_range")) {
        p.text(" vscale_range(").list(range.params.iter().flatten(), Printer::attr_without_type).text(")");
    }
    print_comdat(p, op).attr_dict_with_keyword(op, SPELLED);
    function::print_body(p, op.region(0));
}

fn verify(op: Op, v: &mut Verifier) -> Option<()> {
    let (linkage, has) = (keyword(op, "linkage", &LINKAGES)?, |flag| op.attr(flag).is_some());
    verify_parameters(op, v, &parts(op)?)?;
    ensure!(v, linkage != "common", "functions cannot have 'common' linkage");
    if op.region(0).is_empty() {
        let is_external = matches!(linkage, "external" | "extern_weak");
        ensure!(v, is_external, "external functions must have 'external' or 'extern_weak' linkage");
    } else if has("no_inline") && has("always_inline") {
        return v.error("no_inline and always_inline attributes are incompatible").stop();
    } else {
        ensure!(v, has("no_inline") || !has("optimize_none"), "with optimize_none must also be no_inline");
    }
    Some(())
}

/// That each attribute of an argument or result suits its type.
fn verify_parameters(op: Op, v: &mut Verifier, function: &Function) -> Option<()> {
    const OF_POINTERS: &str = "noalias readonly readnone writeonly nest nocapture nofree nonnull sret byval byref inalloca \
                               preallocated elementtype align dereferenceable dereferenceable_or_null";
    let inputs =
        function.inputs.iter().enumerate().map(|(index, &ty)| (function::attrs_at(op, "arg_attrs", index), ty));
    for (attrs, ty) in inputs.chain(function.result.map(|ty| (function::attrs_at(op, "res_attrs", 0), ty))) {
        for (full, name) in attrs.iter().filter_map(|(full, _)| Some((full, full.strip_prefix("llvm.")?))) {
            let kind = match name {
                "signext" | "zeroext" | "allocalign" if !ty.is_integer() => "integer",
                _ if !is_pointer(ty) && OF_POINTERS.split(' ').any(|known| known == name) => "pointer",
                _ => continue,
            };
            return v.error(format_args!("\"{full}\" attribute attached to non-{kind} LLVM type")).stop();
        }
    }
    Some(())
}
