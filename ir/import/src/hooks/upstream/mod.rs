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
use mlir_core::{Attr, DYNAMIC, Op, Type};
use mlir_dialects::common::index_list::{
    DYNAMIC_INDEX_LIST, INDEX_LIST_SIGNATURES, SCALABLE_INDEX_LIST, SCALABLE_TYPED_INDEX_LIST, TYPED_INDEX_LIST,
};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer, ResultNames};

use super::Hooks;
use super::common::{ATTR, parts, parts_mut};
use super::params::write_size;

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
            if let Some(result) = op.results().next() {
                name(result, stem);
            }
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
        |parser, args| if parser.at("[") { DYNAMIC_INDEX_LIST.parse(parser, args) } else { Ok(()) },
        |printer, op, args| {
            if args[1].attr.as_ref().and_then(Attr::as_i64_array).is_some_and(|entries| !entries.is_empty()) {
                DYNAMIC_INDEX_LIST.print(printer, op, args);
            }
        },
    ),
    Directive::new("LevelRange", &[&[ATTR; 2]], parse_levels, print_levels),
    Directive::new("DimensionList", &[&[ATTR]], parse_dimensions, print_dimensions),
    Directive::new("MNKDimensionList", &[&[ATTR; 3]], parse_mnk, print_mnk),
];

/// `1 to 3`, or `1` for one level.
fn parse_levels(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let [first, end] = parts_mut(args);
    let level = parser.integer()?;
    first.attr = Some(Attr::index(level));
    end.attr = Some(Attr::index(if parser.eat("to") { parser.integer()? } else { level.saturating_add(1) }));
    Ok(())
}

fn print_levels(printer: &mut Printer, _: Op, args: Shown) {
    let [first, end] = parts(args).each_ref().map(|level| level.attr.as_ref().and_then(Attr::as_i64).unwrap_or(0));
    printer.number(first);
    if end.wrapping_sub(first) != 1 {
        printer.text(" to ").number(end);
    }
}

/// `2x?x4`, or `[]` for none.
fn parse_dimensions(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let sizes = if parser.eat("[") {
        parser.expect("]")?;
        Default::default()
    } else {
        parser.dimensions(false)?
    };
    args[0].attr = Some(Attr::i64_array(sizes));
    Ok(())
}

fn print_dimensions(printer: &mut Printer, _: Op, args: Shown) {
    let sizes = args[0].attr.as_ref().and_then(Attr::as_i64_array).unwrap_or_default();
    if sizes.is_empty() {
        printer.text("[]");
    } else {
        printer.writer.separated("x", sizes, |writer, &size| write_size(writer, size));
    }
}

/// `16x16x4`
fn parse_mnk(parser: &mut Parser, args: &mut [Arg]) -> Parsed {
    let span = parser.span();
    let sizes = parser.dimensions(false)?;
    if sizes.len() != 3 || sizes.contains(&DYNAMIC) {
        return parser.error(span, "expected 3 dimensions in MNK dimension list");
    }
    for (arg, size) in args.iter_mut().zip(sizes) {
        arg.attr = Some(Attr::int(Type::I32, size));
    }
    Ok(())
}

fn print_mnk(printer: &mut Printer, _: Op, args: Shown) {
    let sizes = args.iter().flat_map(|arg| &arg.attr);
    printer.writer.separated("x", sizes, |writer, size| writer.attr_without_type(size));
}
