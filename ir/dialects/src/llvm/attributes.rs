//! The enums and attributes that `llvm`'s built-in ops use.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, Form, OpDef, ParamDef};
use mlir_core::{Attr, Name, Op, Type};
use mlir_syntax::{DeclareParamSyntax, Parser, Printer};

use super::types::Def;
use crate::common::attrs::{self, enum_attr};

type Enum = LazyLock<Arc<EnumDef>>;

/// Runs of cases that count up from a value.
fn runs(name: &'static str, runs: &[(u64, &'static str)]) -> Arc<EnumDef> {
    EnumDef::with_values(name, Type::I64, runs.iter().flat_map(|&(first, keywords)| keywords.split(' ').zip(first..)))
}

pub static LINKAGES: Enum = LazyLock::new(|| {
    let keywords = "external available_externally linkonce linkonce_odr weak weak_odr appending internal private \
                    extern_weak common";
    runs("LLVM linkage types", &[(0, keywords)])
});

pub static CONVENTIONS: Enum = LazyLock::new(|| {
    let cases = [
        (0, "ccc"),
        (8, "fastcc coldcc cc_10 cc_11"),
        (13, "anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc cfguard_checkcc swifttailcc"),
        (64, "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc"),
        (71, "ptx_kernelcc ptx_devicecc"),
        (75, "spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc"),
        (83, "x86_intrcc avr_intrcc"),
        (86, "avr_builtincc amdgpu_vscc amdgpu_gscc"),
        (90, "amdgpu_cscc amdgpu_kernelcc x86_regcallcc amdgpu_hscc msp430_builtincc amdgpu_lscc amdgpu_escc"),
        (97, "aarch64_vectorcallcc aarch64_sve_vectorcallcc wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc"),
    ];
    runs("Calling Conventions", &cases)
});

pub(super) static TAIL_CALLS: Enum = LazyLock::new(|| runs("Tail Call Kind", &[(0, "none tail musttail notail")]));

pub(super) static VISIBILITIES: Enum =
    LazyLock::new(|| EnumDef::new("LLVM GlobalValue Visibility", Type::I64, &["", "hidden", "protected"]));

pub(super) static UNNAMED_ADDRESSES: Enum = LazyLock::new(|| {
    EnumDef::new("LLVM GlobalValue UnnamedAddr", Type::I64, &["", "local_unnamed_addr", "unnamed_addr"])
});

pub(super) static ORDERINGS: Enum = LazyLock::new(|| {
    let cases = [(0, "not_atomic unordered monotonic"), (4, "acquire release acq_rel seq_cst")];
    runs("Atomic ordering for LLVM's memory model", &cases)
});

pub(super) static ROUNDING_MODES: Enum = LazyLock::new(|| {
    let cases = [(0, "towardzero tonearest upward downward tonearestaway"), (7, "dynamic")];
    runs("LLVM Rounding Mode whose minimum value is 0", &cases)
});

pub(super) static EXCEPTION_BEHAVIORS: Enum =
    LazyLock::new(|| EnumDef::new("LLVM Exception Behavior", Type::I64, &["ignore", "maytrap", "strict"]));

pub(super) static OVERFLOWS: Enum =
    LazyLock::new(|| EnumDef::bits("LLVM integer overflow flags", ", ", &[("none", 0), ("nsw", 1), ("nuw", 2)]));

pub(super) static POINTER_WRAPS: Enum = LazyLock::new(|| {
    let cases = [("none", 0), ("inbounds_flag", 1), ("nusw", 2), ("nuw", 4), ("inbounds", 3)];
    EnumDef::bits("::mlir::LLVM::GEPNoWrapFlags", "|", &cases)
});

pub static FAST_MATH: Def = LazyLock::new(|| {
    let flags =
        ["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"].into_iter().zip((0..).map(|bit| 1 << bit));
    let cases: Vec<_> = [("none", 0)].into_iter().chain(flags).chain([("fast", 127)]).collect();
    enum_attr("llvm.fastmath", "LLVM fastmath flags", &EnumDef::bits("::mlir::LLVM::FastmathFlags", ", ", &cases))
});

pub static LINKAGE: Def = LazyLock::new(|| wrapper("llvm.linkage", "LLVM Linkage specification", "linkage", &LINKAGES));
pub static CONVENTION: Def =
    LazyLock::new(|| wrapper("llvm.cconv", "LLVM Calling Convention specification", "CallingConv", &CONVENTIONS));
pub(super) static TAIL_CALL: Def =
    LazyLock::new(|| wrapper("llvm.tailcallkind", "Whether a call is a tail call", "tailCallKind", &TAIL_CALLS));

pub(super) static DEREFERENCEABLE: Def = LazyLock::new(|| {
    let def = ParamDef::new("llvm.dereferenceable", "LLVM dereferenceable attribute").param("bytes", attrs::int(64));
    with_fields(def.optional_param("mayBeNull", attrs::bool(), Some(Attr::bool(false))))
});

pub(super) static VSCALE_RANGE: Def = LazyLock::new(|| {
    let integer = AttrConstraint::new("integer attribute", |attr| attr.as_int().is_some());
    let def = ParamDef::new("llvm.vscale_range", "The least and the greatest `vscale`");
    with_fields(def.param("minRange", &integer).param("maxRange", &integer))
});

fn wrapper(name: Name, summary: &'static str, param: Name, cases: &Arc<EnumDef>) -> Arc<ParamDef> {
    ParamDef::new(name, summary).param(param, AttrConstraint::enumerated(cases)).format("`<` params `>`").into()
}

fn with_fields(def: ParamDef) -> Arc<ParamDef> {
    def.format("`<` struct(params) `>`").into()
}

pub(super) fn declare(dialect: &mut Dialect) {
    for def in [&FAST_MATH, &LINKAGE, &CONVENTION, &TAIL_CALL, &DEREFERENCEABLE, &VSCALE_RANGE] {
        dialect.add_attr(def);
    }
    let frames = runs("LLVM FramePointerKind", &[(0, "none non-leaf all reserved non-leaf-no-reserve")]);
    let unwinding = runs("LLVM Unwind Behavior", &[(0, "none sync async")]);
    let access = AttrConstraint::enumerated(&runs("LLVM ModRefInfo", &[(0, "none read write readwrite")]));
    let memories = ["other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"];
    let effects = ParamDef::new("llvm.memory_effects", "What a function may do to each kind of memory");
    let hint = ParamDef::new("llvm.vec_type_hint", "Explicit vectorization compiler hint").param("hint", attrs::ty());
    let features = ParamDef::new("llvm.target_features", "LLVM target features attribute").optional_param(
        "features",
        attrs::array().written(Form::List(Box::new(Form::Any))),
        None,
    );
    for def in [
        enum_attr("llvm.overflow", "LLVM integer overflow flags", &OVERFLOWS),
        wrapper("llvm.framePointerKind", "Which functions keep a frame pointer", "framePointerKind", &frames),
        wrapper("llvm.uwtableKind", "Which unwind tables a function has", "uwtableKind", &unwinding),
        with_fields(memories.into_iter().fold(effects, |def, memory| def.param(memory, &access))),
        with_fields(hint.optional_param("is_signed", attrs::bool(), Some(Attr::bool(false)))),
        features.format("`<` `[` (`]`) : ($features^ `]`)? `>`").into(),
        ParamDef::new("llvm.poison", "A poison value").into(),
        ParamDef::new("llvm.undef", "An undefined value").into(),
        ParamDef::new("llvm.zero", "A value whose bits are all zero").into(),
    ] {
        dialect.add_attr(&def);
    }
}

/// An integer that is one of the enum's values, summarised by the enum's name.
pub(super) fn one_of(cases: &Arc<EnumDef>) -> AttrConstraint {
    AttrConstraint::enumerated(cases).summarized(cases.name.clone())
}

/// This attribute of the dialect, which may be one that only the headers define.
pub(super) fn named(name: Name, summary: &'static str) -> AttrConstraint {
    AttrConstraint::new(summary, move |attr| attr.as_instance(name).is_some())
}

/// The attribute that wraps this value of its enum.
pub fn case(def: &Arc<ParamDef>, value: u64) -> Attr {
    def.attr([Attr::i64(value as i64)])
}

pub(super) fn with_fast_math(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("fastmathFlags", AttrConstraint::instance(&FAST_MATH), FAST_MATH.attr([Attr::int(Type::I32, 0)]))
}

/// The flags are held as an integer, and may be given as `#llvm.overflow<…>` too.
pub(super) fn with_overflow(op: &mut OpDef) -> &mut OpDef {
    let flags = AttrConstraint::new("LLVM integer overflow flags", |attr| attr.enum_value().is_some());
    op.default_attr("overflowFlags", flags, OVERFLOWS.attr(0))
}

pub(super) fn with_flags<'d>(op: &'d mut OpDef, names: &[Name]) -> &'d mut OpDef {
    names.iter().fold(op, |op, name| op.optional_attr(name, attrs::unit()))
}

/// The metadata of an op that touches memory.
pub(super) fn with_aliasing(op: &mut OpDef) -> &mut OpDef {
    let scopes = attrs::array_of("LLVM dialect alias scope array", named("llvm.alias_scope", ""));
    let groups = attrs::array_of("LLVM dialect access group metadata array", named("llvm.access_group", ""));
    op.optional_attr("access_groups", groups)
        .optional_attr("alias_scopes", &scopes)
        .optional_attr("noalias_scopes", &scopes)
        .optional_attr("tbaa", attrs::array_of("LLVM dialect TBAA tag metadata array", named("llvm.tbaa_tag", "")))
}

/// The value of the enum's keyword if one comes next, or else zero, which is each enum's default.
pub fn eat_case(p: &mut Parser, cases: &EnumDef) -> u64 {
    cases.cases.iter().find(|case| !case.keyword.is_empty() && p.eat(case.keyword)).map_or(0, |case| case.value)
}

/// The keyword of an op's enum attribute.
pub(super) fn keyword(op: Op, name: &str, cases: &EnumDef) -> Option<Name> {
    cases.keyword(op.attr(name)?.enum_value()?)
}

/// A space and the keyword, unless it is the default.
pub(super) fn print_case(p: &mut Printer, op: Op, name: &str, cases: &EnumDef) {
    if let Some(keyword) = keyword(op, name, cases).filter(|&keyword| keyword != cases.cases[0].keyword) {
        p.text(" ").text(keyword);
    }
}
