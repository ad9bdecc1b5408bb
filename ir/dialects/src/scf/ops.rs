//! Declares the ops.

use mlir_core::Type;
use mlir_core::def::{BlockCount, Dialect, Traits};
use mlir_passes::LOOP;
use mlir_syntax::{DeclareSyntax, Expressible, Usage};

use super::views::Parallel;
use super::{syntax, verify};
use crate::common::{attrs, types};

const ONE_BLOCK: BlockCount = BlockCount::Exactly(1);
const EXIT: Traits = Traits::PURE.union(Traits::TERMINATOR);

pub(super) fn declare(dialect: &mut Dialect) {
    dialect
        .op("scf.yield", "Leaves a region with these values")
        .variadic_operand("results", types::any())
        .traits(EXIT | Traits::RETURN_LIKE)
        .inside(&["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"])
        .format("attr-dict ($results^ `:` type($results))?");
    declare_branches(dialect);
    declare_loops(dialect);
    declare_parallel(dialect);
    declare_forall(dialect);
}

fn declare_branches(dialect: &mut Dialect) {
    dialect
        .op("scf.execute_region", "Runs its region once, which may have several blocks")
        .optional_attr("no_inline", attrs::unit())
        .variadic_result("", types::any())
        .region("region", BlockCount::Any)
        .traits(Traits::RECURSIVE_EFFECTS)
        .syntax(syntax::parse_execute_region, syntax::print_execute_region)
        .with(Usage(" -> $results {\n\t$body\n}"))
        .verifier(verify::execute_region);
    dialect
        .op("scf.if", "Runs one of two regions, as a condition says")
        .operand("condition", types::int(1))
        .variadic_result("results", types::any())
        .region("thenRegion", ONE_BLOCK)
        .region("elseRegion", BlockCount::AtMost(1))
        .traits(Traits::RECURSIVE_EFFECTS | Traits::RECURSIVELY_SPECULATABLE | Traits::NO_REGION_ARGUMENTS)
        .ends_with("scf.yield")
        .syntax(syntax::parse_if, syntax::print_if)
        .with(Usage(" %$condition {\n\t$then\n}"))
        .verifier(verify::conditional);
    dialect
        .op("scf.index_switch", "Runs the region for an index's value, or the default")
        .operand("arg", types::index())
        .attr("cases", attrs::dense_array(Type::I64))
        .variadic_result("results", types::any())
        .region("defaultRegion", ONE_BLOCK)
        .variadic_region("caseRegions", ONE_BLOCK)
        .traits(Traits::RECURSIVE_EFFECTS)
        .ends_with("scf.yield")
        .format_with(
            "$arg attr-dict (`->` type($results)^)? custom<SwitchCases>($cases, $caseRegions) `\\n` `` `default` $defaultRegion",
            [syntax::SWITCH_CASES],
        )
        .verifier(verify::index_switch);
}

fn declare_loops(dialect: &mut Dialect) {
    let bound = types::signless_integer_or_index();
    dialect
        .op("scf.for", "Runs its body for each step from a lower bound up to an upper one")
        .operand("lowerBound", &bound)
        .operand("upperBound", &bound)
        .operand("step", &bound)
        .variadic_operand("initArgs", types::any())
        .optional_attr("unsignedCmp", attrs::unit())
        .variadic_result("results", types::any())
        .region("region", ONE_BLOCK)
        .traits(Traits::ALLOCATION_SCOPE | Traits::RECURSIVE_EFFECTS)
        .tag(LOOP)
        .same_types(&["lowerBound", "upperBound", "step"])
        .ends_with("scf.yield")
        .syntax(syntax::parse_for, syntax::print_for)
        .with(Usage(" %$i = %$lower to %$upper step %$step {\n\t$body\n}"))
        .verifier(verify::counted_loop);
    dialect
        .op("scf.while", "Runs its two regions in turn, until the first says to stop")
        .variadic_operand("inits", types::any())
        .variadic_result("results", types::any())
        .region("before", ONE_BLOCK)
        .region("after", ONE_BLOCK)
        .traits(Traits::RECURSIVE_EFFECTS | Traits::SINGLE_BLOCK)
        .tag(LOOP)
        .syntax(syntax::parse_while, syntax::print_while)
        .with(Usage(" (%$arg = %$init) : ($inputs) -> $results {\n\t$before\n} do {\n\t$after\n}"))
        .verifier(verify::while_loop);
    dialect
        .op("scf.condition", "Goes on to the loop's second region if a condition holds, and otherwise leaves the loop")
        .operand("condition", types::int(1))
        .variadic_operand("args", types::any())
        .traits(EXIT)
        .inside(&["scf.while"])
        .format("`(` $condition `)` attr-dict ($args^ `:` type($args))?");
}

fn declare_parallel(dialect: &mut Dialect) {
    dialect
        .op("scf.parallel", "Runs its body for each point of a range, in any order, and reduces the results")
        .variadic_operand("lowerBound", types::index())
        .variadic_operand("upperBound", types::index())
        .variadic_operand("step", types::index())
        .variadic_operand("initVals", types::any())
        .variadic_result("results", types::any())
        .region("region", ONE_BLOCK)
        .traits(Traits::ALLOCATION_SCOPE | Traits::OPERAND_SEGMENTS | Traits::RECURSIVE_EFFECTS)
        .tag(LOOP)
        .ends_with("scf.reduce")
        .syntax(syntax::parse_parallel, syntax::print_parallel)
        .with(Expressible::new(|op| Parallel(op).has_all_bounds()))
        .with(Usage(" (%$i) = (%$lower) to (%$upper) step (%$step) {\n\t$body\n}"))
        .verifier(verify::parallel);
    dialect
        .op("scf.reduce", "Ends a parallel loop's body, with a region for each value that says how to combine it")
        .variadic_operand("operands", types::any())
        .variadic_region("reductions", ONE_BLOCK)
        .traits(Traits::TERMINATOR | Traits::RECURSIVE_EFFECTS)
        .inside(&["scf.parallel"])
        .format("(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict")
        // With no region before it, a `{…}` would be read as one.
        .with(Expressible::new(|op| op.regions().len() > 0 || op.attrs().is_empty()))
        .verifier(verify::reduce);
    dialect
        .op("scf.reduce.return", "Gives the combination of a reduction's two arguments")
        .operand("result", types::any())
        .traits(EXIT)
        .inside(&["scf.reduce"])
        .format("$result attr-dict `:` type($result)")
        .verifier(verify::reduce_return);
}

fn declare_forall(dialect: &mut Dialect) {
    dialect
        .op("scf.forall", "Runs its body on a thread for each point of a range; the threads share tensors to write")
        .variadic_operand("dynamicLowerBound", types::index())
        .variadic_operand("dynamicUpperBound", types::index())
        .variadic_operand("dynamicStep", types::index())
        .attr("staticLowerBound", attrs::dense_array(Type::I64))
        .attr("staticUpperBound", attrs::dense_array(Type::I64))
        .attr("staticStep", attrs::dense_array(Type::I64))
        .variadic_operand("outputs", types::ranked_tensor())
        .optional_attr("mapping", attrs::array().summarized("Device Mapping array attribute"))
        .variadic_result("results", types::any())
        .region("region", ONE_BLOCK)
        .traits(Traits::OPERAND_SEGMENTS | Traits::ALLOCATION_SCOPE | Traits::RECURSIVE_EFFECTS)
        .tag(LOOP)
        .ends_with("scf.forall.in_parallel")
        .syntax(syntax::parse_forall, syntax::print_forall)
        .with(Usage(" (%$i) in ($size) {\n\t$body\n}"))
        .verifier(verify::forall);
    dialect
        .op("scf.forall.in_parallel", "Ends a thread's work with its writes to the shared tensors")
        .region("region", ONE_BLOCK)
        .traits(
            EXIT | Traits::NO_TERMINATOR | Traits::SINGLE_BLOCK | Traits::GRAPH_REGIONS | Traits::MAYBE_GRAPH_REGIONS,
        )
        .inside(&["scf.forall"])
        .format("$region attr-dict")
        .verifier(verify::in_parallel);
}
