//! The enums and attributes that `llvm`'s built-in ops use.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, Form, Instance, OpDef, ParamDef};
use mlir_core::{Attr, Name, Op, Type};
use mlir_syntax::DeclareParamSyntax;

use super::types::Def;
use crate::common::attrs::{self, enum_attr};

type Enum = LazyLock<Arc<EnumDef>>;

/// In `rawConstantIndices`, it stands for the next operand.
pub(super) const DYNAMIC_INDEX: i32 = i32::MIN;

/// A bit that `inbounds` sets, and that means nothing alone.
pub(super) const INBOUNDS_FLAG: u64 = 1;

/// An enum whose cases count up from zero.
fn counted(name: &'static str, keywords: &[Name]) -> Arc<EnumDef> {
    EnumDef::new(name, Type::I64, keywords)
}

pub static LINKAGES: Enum = LazyLock::new(|| {
    let keywords = [
        "external",
        "available_externally",
        "linkonce",
        "linkonce_odr",
        "weak",
        "weak_odr",
        "appending",
        "internal",
        "private",
        "extern_weak",
        "common",
    ];
    counted("LLVM linkage types", &keywords)
});

pub static CONVENTIONS: Enum = LazyLock::new(|| {
    let cases = [
        ("ccc", 0),
        ("fastcc", 8),
        ("coldcc", 9),
        ("cc_10", 10),
        ("cc_11", 11),
        ("anyregcc", 13),
        ("preserve_mostcc", 14),
        ("preserve_allcc", 15),
        ("swiftcc", 16),
        ("cxx_fast_tlscc", 17),
        ("tailcc", 18),
        ("cfguard_checkcc", 19),
        ("swifttailcc", 20),
        ("x86_stdcallcc", 64),
        ("x86_fastcallcc", 65),
        ("arm_apcscc", 66),
        ("arm_aapcscc", 67),
        ("arm_aapcs_vfpcc", 68),
        ("msp430_intrcc", 69),
        ("x86_thiscallcc", 70),
        ("ptx_kernelcc", 71),
        ("ptx_devicecc", 72),
        ("spir_funccc", 75),
        ("spir_kernelcc", 76),
        ("intel_ocl_bicc", 77),
        ("x86_64_sysvcc", 78),
        ("win64cc", 79),
        ("x86_vectorcallcc", 80),
        ("hhvmcc", 81),
        ("hhvm_ccc", 82),
        ("x86_intrcc", 83),
        ("avr_intrcc", 84),
        ("avr_builtincc", 86),
        ("amdgpu_vscc", 87),
        ("amdgpu_gscc", 88),
        ("amdgpu_cscc", 90),
        ("amdgpu_kernelcc", 91),
        ("x86_regcallcc", 92),
        ("amdgpu_hscc", 93),
        ("msp430_builtincc", 94),
        ("amdgpu_lscc", 95),
        ("amdgpu_escc", 96),
        ("aarch64_vectorcallcc", 97),
        ("aarch64_sve_vectorcallcc", 98),
        ("wasm_emscripten_invokecc", 99),
        ("amdgpu_gfxcc", 100),
        ("m68k_intrcc", 101),
    ];
    EnumDef::with_values("Calling Conventions", Type::I64, cases)
});

pub(super) static TAIL_CALLS: Enum =
    LazyLock::new(|| counted("Tail Call Kind", &["none", "tail", "musttail", "notail"]));

pub(super) static VISIBILITIES: Enum =
    LazyLock::new(|| counted("LLVM GlobalValue Visibility", &["", "hidden", "protected"]));

pub(super) static UNNAMED_ADDRESSES: Enum =
    LazyLock::new(|| counted("LLVM GlobalValue UnnamedAddr", &["", "local_unnamed_addr", "unnamed_addr"]));

pub(super) static ORDERINGS: Enum = LazyLock::new(|| {
    let cases = [
        ("not_atomic", 0),
        ("unordered", 1),
        ("monotonic", 2),
        ("acquire", 4),
        ("release", 5),
        ("acq_rel", 6),
        ("seq_cst", 7),
    ];
    EnumDef::with_values("Atomic ordering for LLVM's memory model", Type::I64, cases)
});

pub(super) static ROUNDING_MODES: Enum = LazyLock::new(|| {
    let cases =
        [("towardzero", 0), ("tonearest", 1), ("upward", 2), ("downward", 3), ("tonearestaway", 4), ("dynamic", 7)];
    EnumDef::with_values("LLVM Rounding Mode whose minimum value is 0", Type::I64, cases)
});

pub(super) static EXCEPTION_BEHAVIORS: Enum =
    LazyLock::new(|| counted("LLVM Exception Behavior", &["ignore", "maytrap", "strict"]));

pub(super) static INTEGER_PREDICATES: Enum =
    LazyLock::new(|| counted("llvm.icmp comparison predicate", &crate::arith::attributes::INTEGER_PREDICATES));

pub(super) static FLOAT_PREDICATES: Enum = LazyLock::new(|| {
    let keywords = crate::arith::attributes::FLOAT_PREDICATES.map(|keyword| match keyword {
        "false" => "_false",
        "true" => "_true",
        _ => keyword,
    });
    counted("llvm.fcmp comparison predicate", &keywords)
});

pub(super) static OVERFLOWS: Enum =
    LazyLock::new(|| EnumDef::bits("LLVM integer overflow flags", ", ", &[("none", 0), ("nsw", 1), ("nuw", 2)]));

pub(super) static POINTER_WRAPS: Enum = LazyLock::new(|| {
    let cases = [("none", 0), ("inbounds_flag", INBOUNDS_FLAG), ("nusw", 2), ("nuw", 4), ("inbounds", 3)];
    EnumDef::bits("::mlir::LLVM::GEPNoWrapFlags", "|", &cases)
});

pub static FAST_MATH: Def = LazyLock::new(|| {
    let cases = [
        ("none", 0),
        ("nnan", 1),
        ("ninf", 2),
        ("nsz", 4),
        ("arcp", 8),
        ("contract", 16),
        ("afn", 32),
        ("reassoc", 64),
        ("fast", 127),
    ];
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

/// The attribute `#name<case>`, whose one parameter is an enum.
fn wrapper(name: Name, summary: &'static str, param: Name, cases: &Arc<EnumDef>) -> Arc<ParamDef> {
    ParamDef::new(name, summary).param(param, AttrConstraint::enumerated(cases)).format("`<` params `>`").into()
}

/// Gives it the syntax `<param = value, …>`.
fn with_fields(def: ParamDef) -> Arc<ParamDef> {
    def.format("`<` struct(params) `>`").into()
}

pub(super) fn declare(dialect: &mut Dialect) {
    for def in [&FAST_MATH, &LINKAGE, &CONVENTION, &TAIL_CALL, &DEREFERENCEABLE, &VSCALE_RANGE] {
        dialect.add_attr(def);
    }
    for def in function_hints() {
        dialect.add_attr(&def);
    }
    dialect.add_attr(&enum_attr("llvm.overflow", "LLVM integer overflow flags", &OVERFLOWS));
    for (name, summary) in [
        ("llvm.poison", "A poison value"),
        ("llvm.undef", "An undefined value"),
        ("llvm.zero", "A value whose bits are all zero"),
    ] {
        dialect.add_attr(&ParamDef::new(name, summary).into());
    }
}

/// The attributes that tell the code generator about a function.
fn function_hints() -> [Arc<ParamDef>; 5] {
    let frames = counted("LLVM FramePointerKind", &["none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"]);
    let unwinding = counted("LLVM Unwind Behavior", &["none", "sync", "async"]);

    let access = AttrConstraint::enumerated(&counted("LLVM ModRefInfo", &["none", "read", "write", "readwrite"]));
    let mut effects = ParamDef::new("llvm.memory_effects", "What a function may do to each kind of memory");
    for memory in ["other", "argMem", "inaccessibleMem", "errnoMem", "targetMem0", "targetMem1"] {
        effects = effects.param(memory, &access);
    }

    let vector_type = ParamDef::new("llvm.vec_type_hint", "Explicit vectorization compiler hint")
        .param("hint", attrs::ty())
        .optional_param("is_signed", attrs::bool(), Some(Attr::bool(false)));
    let features = ParamDef::new("llvm.target_features", "LLVM target features attribute")
        .optional_param("features", attrs::array().written(Form::List(Box::new(Form::Any))), None)
        .verifier(check_features)
        .format("`<` `[` (`]`) : ($features^ `]`)? `>`");
    [
        wrapper("llvm.framePointerKind", "Which functions keep a frame pointer", "framePointerKind", &frames),
        wrapper("llvm.uwtableKind", "Which unwind tables a function has", "uwtableKind", &unwinding),
        with_fields(effects),
        with_fields(vector_type),
        features.into(),
    ]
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

/// The keyword of an op's enum attribute.
pub(super) fn keyword(op: Op, name: &str, cases: &EnumDef) -> Option<Name> {
    cases.keyword(op.attr(name)?.enum_value()?)
}

pub(super) fn with_fast_math(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("fastmathFlags", AttrConstraint::instance(&FAST_MATH), FAST_MATH.attr([Attr::int(Type::I32, 0)]))
}

/// The flags are held as an integer, and may be given as `#llvm.overflow<…>` too.
pub(super) fn with_overflow(op: &mut OpDef) -> &mut OpDef {
    let flags = AttrConstraint::new("LLVM integer overflow flags", |attr| attr.enum_value().is_some());
    op.default_attr("overflowFlags", flags, OVERFLOWS.attr(0))
}

/// Declares unit attributes that may be left out.
pub(super) fn with_flags<'d>(op: &'d mut OpDef, names: &[Name]) -> &'d mut OpDef {
    for name in names {
        op.optional_attr(name, attrs::unit());
    }
    op
}

pub(super) fn with_convention(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("CConv", AttrConstraint::instance(&CONVENTION), case(&CONVENTION, 0))
}

pub(super) fn with_visibility(op: &mut OpDef) -> &mut OpDef {
    op.default_attr("visibility_", one_of(&VISIBILITIES), VISIBILITIES.attr(0))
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

fn check_features(own: &Instance) -> Result<(), String> {
    let features = own.param("features").and_then(Attr::as_array).unwrap_or_default();
    for feature in features.iter().filter_map(Attr::as_str) {
        if !feature.is_empty() && !feature.starts_with(['+', '-']) {
            return Err("target features must start with '+' or '-'".to_owned());
        }
    }
    Ok(())
}
