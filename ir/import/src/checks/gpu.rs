//! `gpu`.

use mlir_core::def::{Instance, Traits};
use mlir_core::verify::{Target, Verifier};
use mlir_core::{Attr, Code, Op, Type, ensure};
use mlir_dialects::common::check_dynamic_sizes;
use mlir_dialects::require_that;

use super::common::{Mismatch, first_mismatch, root_name};
use super::parts::{Parts, is_read, known};
use super::{Check, Checks};

pub(super) const CHECKS: Checks = Checks { verifier, undeclared, symbols, params };

fn verifier(op: &str) -> &'static [Check] {
    match op {
        "all_reduce" => &[reduction_body, reduction_kind],
        "alloc" => &[alloc],
        "launch" => &[launch],
        "memcpy" => &[memcpy],
        "return" => &[returned],
        "subgroup_reduce" => &[reduction_kind, cluster],
        "warp_execute_on_lane_0" => &[warp],
        _ => &[],
    }
}

fn undeclared(op: &str) -> &'static [Check] {
    match op {
        "func" => &[function],
        _ => &[],
    }
}

fn symbols(op: &str) -> Option<Check> {
    match op {
        "launch_func" => Some(launched_kernel),
        _ => None,
    }
}

fn params(name: &str, instance: &Instance) -> Option<String> {
    let is_negative = name == "select_object" && instance.param("target")?.as_i64()? < 0;
    is_negative.then(|| "the object index must be positive".to_owned())
}

/// Later versions make the mark an attribute of the op's own.
fn is_kernel(function: Op) -> bool {
    function.attr("gpu.kernel").is_some() || function.is_given("kernel") == Some(true)
}

fn function(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (_, results) = op.signature()?;
    ensure!(verifier, !is_kernel(op) || results.is_empty(), "expected void return type for kernel function");
    Some(())
}

fn returned(op: Op, verifier: &mut Verifier) -> Option<()> {
    let (_, results) = op.parent()?.signature()?;
    ensure!(verifier, op.operands().len() == results.len(), "expected {} result operands", results.len());
    let Mismatch { index, found, .. } = first_mismatch(op.operands(), results)?;
    verifier.op_error(format_args!("unexpected type `'{found}'' for operand #{index}")).code(Code::TypeMismatch).stop()
}

fn launch(op: Op, verifier: &mut Verifier) -> Option<()> {
    for last in op.region_named("body")?.blocks().filter_map(|block| block.last_op()) {
        let leaves = is_read(last) && last.has(Traits::TERMINATOR) && last.successors().len() == 0;
        if leaves && !last.is("gpu.terminator") {
            let message = "expected 'gpu.terminator' or a terminator with successors";
            return verifier.error_on(last, message).code(Code::Terminator).stop();
        }
    }
    Some(())
}

fn launched_kernel(op: Op, verifier: &mut Verifier) -> Option<()> {
    if verifier.is_excerpt {
        return None;
    }
    let module = op.ancestors().find(|outer| outer.is("builtin.module"))?;
    ensure!(
        verifier,
        module.attr("gpu.container_module").is_some(),
        "expected the closest surrounding module to have the 'gpu.container_module' attribute"
    );
    // MLIR looks only at the launches that are directly in a function.
    if op.parent()?.parent()? != module {
        return None;
    }

    let kernel = find_kernel(op, verifier)?;
    // The headers may be older than the text.
    let is_marked = is_kernel(kernel) || kernel.attr("kernel").is_some();
    ensure!(verifier, is_marked, "kernel function is missing the 'gpu.kernel' attribute");
    // The arguments of a kernel that is lowered already have other types.
    if !kernel.is("gpu.func") {
        return None;
    }
    let (inputs, _) = kernel.signature()?;
    let passed = op.values("kernelOperands")?;
    ensure!(
        verifier,
        passed.len() == inputs.len(),
        "got {} kernel operands but expected {}",
        passed.len(),
        inputs.len()
    );
    let index = first_mismatch(passed, inputs)?.index;
    verifier.op_error(format_args!("type of function argument {index} does not match")).code(Code::TypeMismatch).stop()
}

fn find_kernel<'a>(op: Op, verifier: &mut Verifier<'a>) -> Option<Op<'a>> {
    let reference = op.attribute("kernel")?;
    let name = root_name(reference)?;
    let message = match verifier.symbol(&Attr::symbol_ref(Attr::string(name)))? {
        None => format!("kernel container '{name}' is undefined"),
        Some(container) if container.is("gpu.binary") => return None,
        Some(container) if !container.is("gpu.module") => format!("kernel module '{name}' is undefined"),
        Some(_) => match verifier.symbol(reference)? {
            Some(kernel) => return kernel.has(Traits::FUNCTION).then_some(kernel),
            None => format!("kernel function '{reference}' is undefined"),
        },
    };
    verifier.op_error(message).code(Code::UndefinedSymbol).at(Target::Attr("kernel")).stop()
}

fn alloc(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_dynamic_sizes(verifier, op.type_of("memref")?, op.count("dynamicSizes")?)
}

fn memcpy(op: Op, verifier: &mut Verifier) -> Option<()> {
    let source = op.type_of("src")?;
    let target = op.type_of("dst")?;
    ensure!(verifier, !source.element().surely_differs(target.element()), "arguments have incompatible element type");
    ensure!(verifier, source.has_compatible_shape(target), "arguments have incompatible shape");
    Some(())
}

fn reduction_body(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = op.region_named("body")?;
    require_that!(
        verifier,
        body.is_empty() == op.is_given("op")?,
        "expected either an op attribute or a non-empty body"
    );

    let args = body.entry()?.args();
    let ty = op.type_of("result")?;
    require_that!(verifier, args.len() == 2, "expected two region arguments");
    require_that!(verifier, first_mismatch(args, [ty, ty]).is_none(), "incorrect region argument type");

    let yielded = op.ending("body", "gpu.yield")?.operands();
    require_that!(verifier, yielded.len() == 1, "expected one gpu.yield operand");
    require_that!(verifier, first_mismatch(yielded, [ty]).is_none(), "incorrect gpu.yield type");
    Some(())
}

fn reduction_kind(op: Op, verifier: &mut Verifier) -> Option<()> {
    let kind = op.keyword("op")?;
    let element = op.element_of("result")?;
    let fits = match kind.as_str() {
        "minnumf" | "maxnumf" | "minimumf" | "maximumf" => element.is_float(),
        "minsi" | "minui" | "maxsi" | "maxui" | "and" | "or" | "xor" => element.is_integer(),
        _ => true,
    };
    require_that!(
        verifier,
        fits,
        "`{kind}` reduction operation is not compatible with type '{}'",
        op.type_of("result")?
    );
    Some(())
}

fn cluster(op: Op, verifier: &mut Verifier) -> Option<()> {
    let size = op.integer("cluster_size")?;
    ensure!(verifier, (size as u32).is_power_of_two(), "cluster size {size} is not a power of two");
    Some(())
}

fn warp(op: Op, verifier: &mut Verifier) -> Option<()> {
    let lanes = op.integer("warp_size")?;
    let passed = op.values("args")?;
    let args = op.region_named("warpRegion")?.entry()?.args();
    ensure!(verifier, passed.len() == args.len(), "expected same number op arguments and block arguments.");
    let yielded = op.ending("warpRegion", "gpu.yield")?.operands();
    ensure!(verifier, yielded.len() == op.results().len(), "expected same number of yield operands and return values.");

    let inside = args.types().chain(yielded.types());
    let outside = passed.types().chain(op.results().types());
    for (whole, share) in inside.zip(outside).filter(|&(whole, share)| whole.surely_differs(share)) {
        check_distribution(verifier, known(whole)?, known(share)?, lanes)?;
    }
    Some(())
}

/// That the `share` of each of so many lanes makes up the `whole`.
fn check_distribution(verifier: &mut Verifier, whole: Type, share: Type, lanes: i64) -> Option<()> {
    ensure!(verifier, whole.is_vector() && share.is_vector(), "expected vector type for distributed operands.");
    ensure!(
        verifier,
        whole.rank() == share.rank() && !whole.element().surely_differs(share.element()),
        "expected distributed vectors to have same rank and element type."
    );

    let mut shares = 1i64;
    for (dim, (&size, &part)) in whole.shape()?.iter().zip(share.shape()?).enumerate() {
        ensure!(
            verifier,
            size.checked_rem(part)? == 0,
            "expected expanded vector dimension #{dim} ({size}) to be a multipler of the distributed vector dimension ({part})"
        );
        shares = shares.checked_mul(size / part)?;
    }
    ensure!(
        verifier,
        shares == lanes,
        "incompatible distribution dimensions from '{whole}' to '{share}' with warp size = {lanes}"
    );
    Some(())
}
