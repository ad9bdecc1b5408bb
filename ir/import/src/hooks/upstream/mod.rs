//! MLIR's own dialects that are not built in.

mod acc;
mod asynchronous;
mod emitc;
mod gpu;
mod ml_program;
mod nvvm;
mod omp;
mod omp_regions;
mod pdl_interp;
mod shape;
mod spirv;
mod spirv_memory;
mod tosa;
mod transform;

use mlir_core::def::OpDef;
use mlir_core::{Attr, DYNAMIC, Type};
use mlir_dialects::common::index_list::{
    DYNAMIC_INDEX_LIST, INDEX_LIST_SIGNATURES, SCALABLE_INDEX_LIST, SCALABLE_TYPED_INDEX_LIST, TYPED_INDEX_LIST,
};
use mlir_syntax::ResultNames;
use mlir_syntax::format::Directive;

use super::Hooks;
use super::common::ATTR;

pub(super) fn hooks(dialect: &str) -> Hooks {
    match dialect {
        "acc" => acc::HOOKS,
        "async" => asynchronous::HOOKS,
        "emitc" => emitc::HOOKS,
        "gpu" => gpu::HOOKS,
        "llvm" => Hooks { directives: mlir_dialects::llvm::directives::DIRECTIVES, ..Hooks::NONE },
        "ml_program" => ml_program::HOOKS,
        "nvvm" => nvvm::HOOKS,
        "omp" => omp::HOOKS,
        "pdl_interp" => pdl_interp::HOOKS,
        "shape" => shape::HOOKS,
        "shard" => Hooks { extras: name_shard_result, ..Hooks::NONE },
        "spirv" => spirv::HOOKS,
        "tosa" => tosa::HOOKS,
        "transform" => transform::HOOKS,
        _ => Hooks::NONE,
    }
}

fn name_shard_result(def: &mut OpDef) {
    if def.results.len() == 1 && def.tags.contains(&"OpAsmOpInterface") {
        def.with(ResultNames::new(|op, name| {
            let stem = match op.name().trim_start_matches("shard.") {
                "shard" => "sharding_annotated",
                "process_linear_index" | "process_multi_index" => "proc_linear_idx",
                mnemonic => mnemonic,
            };
            op.results().take(1).for_each(|result| name(result, stem))
        }));
    }
}

/// Those that MLIR's headers offer to any dialect.
pub(super) const DIRECTIVES: &[Directive] = &[
    DYNAMIC_INDEX_LIST,
    SCALABLE_INDEX_LIST,
    TYPED_INDEX_LIST,
    SCALABLE_TYPED_INDEX_LIST,
    gpu::ASYNC_DEPENDENCIES,
    transform::SEMI_FUNCTION_TYPE,
    Directive::new(
        "OptionalDynamicIndexList",
        INDEX_LIST_SIGNATURES,
        |p, args| if p.at("[") { DYNAMIC_INDEX_LIST.parse(p, args) } else { Ok(()) },
        |p, op, args| {
            if args[1].attr.as_ref().and_then(Attr::as_i64_array).is_some_and(|entries| !entries.is_empty()) {
                DYNAMIC_INDEX_LIST.print(p, op, args);
            }
        },
    ),
    // `1 to 3`, or `1` for one level.
    Directive::new(
        "LevelRange",
        &[&[ATTR; 2]],
        |p, args| {
            let first = p.integer()?;
            let end = if p.eat("to") { p.integer()? } else { first.saturating_add(1) };
            (args[0].attr, args[1].attr) = (Some(Attr::index(first)), Some(Attr::index(end)));
            Ok(())
        },
        |p, _, args| {
            let [first, end] = [0, 1].map(|index| args[index].attr.as_ref().and_then(Attr::as_i64).unwrap_or(0));
            p.number(first)
                .list(Some(end).filter(|end| end.wrapping_sub(first) != 1), |p, end| p.text(" to ").number(end));
        },
    ),
    Directive::new(
        "DimensionList",
        &[&[ATTR]],
        |p, args| {
            let sizes = if p.eat("[") { p.expect("]").map(|()| Default::default())? } else { p.dimensions(false)? };
            args[0].attr = Some(Attr::i64_array(sizes));
            Ok(())
        },
        |p, _, args| match args[0].attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default() {
            [] => _ = p.text("[]"),
            sizes => {
                _ = p.writer.separated(
                    "x",
                    sizes,
                    |w, &size| if size == DYNAMIC { w.text("?") } else { w.number(size) },
                )
            }
        },
    ),
    Directive::new(
        "MNKDimensionList",
        &[&[ATTR; 3]],
        |p, args| {
            let (span, sizes) = (p.span(), p.dimensions(false)?);
            if sizes.len() != 3 || sizes.contains(&DYNAMIC) {
                return p.error(span, "expected 3 dimensions in MNK dimension list");
            }
            args.iter_mut().zip(sizes).for_each(|(arg, size)| arg.attr = Some(Attr::int(Type::I32, size)));
            Ok(())
        },
        |p, _, args| {
            _ = p.writer.separated("x", args.iter().flat_map(|arg| &arg.attr), |w, size| w.attr_without_type(size))
        },
    ),
];
