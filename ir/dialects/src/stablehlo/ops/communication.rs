//! Ops that exchange data between devices, or with the host.

use mlir_core::def::{AttrConstraint, BlockCount, Dialect, OpDef, Traits, TypeConstraint};
use mlir_core::{Attr, Name};

use super::{HloSyntax, op, pure};
use crate::common::attrs;
use crate::stablehlo::attributes::{CHANNEL, non_negative, positive};
use crate::stablehlo::types::{Element, FUTURE, carried, token};
use crate::stablehlo::verify;

/// An op among the devices of each group, on any number of tensors.
fn collective<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    among_replicas(op(dialect, name, summary))
        .variadic_operand("operands", Element::ANY.tensor())
        .variadic_result("results", Element::ANY.tensor())
}

fn among_replicas(def: &mut OpDef) -> &mut OpDef {
    def.attr("replica_groups", attrs::any()).optional_attr("channel_handle", AttrConstraint::instance(&CHANNEL))
}

fn reducing(def: &mut OpDef) -> &mut OpDef {
    def.optional_attr("use_global_device_ids", attrs::unit())
        .region("computation", BlockCount::Exactly(1))
        .verifier(verify::replica_groups)
        .verifier(verify::reducing_channel)
}

fn among_devices<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    op(dialect, name, summary).operand("operand", Element::ANY.tensor()).result("result", Element::ANY.tensor())
}

pub(super) fn declare(dialect: &mut Dialect) {
    collective(dialect, "stablehlo.all_gather", "Gives every device the tensors of all, joined")
        .attr("all_gather_dim", non_negative(64))
        .optional_attr("use_global_device_ids", attrs::unit())
        .verifier(verify::pairwise_elements)
        .verifier(verify::full_groups)
        .verifier(verify::replica_groups)
        .verifier(verify::all_gather);

    collective(dialect, "stablehlo.all_to_all", "Gives every device one part of each device's tensor")
        .attr("split_dimension", non_negative(64))
        .attr("concat_dimension", non_negative(64))
        .attr("split_count", positive(64))
        .verifier(verify::pairwise_elements)
        .verifier(verify::full_groups)
        .verifier(verify::replica_groups)
        .verifier(verify::all_to_all);

    collective(dialect, "stablehlo.collective_broadcast", "Gives every device the tensors of one")
        .optional_attr("has_dynamic_root", attrs::unit())
        .verifier(verify::collective_broadcast);

    reducing(collective(dialect, "stablehlo.all_reduce", "Gives every device the tensors of all, combined"))
        .verifier(verify::collective_reduce);
    reducing(collective(dialect, "stablehlo.collective_reduce", "Gives one device the tensors of all, combined"))
        .optional_attr("has_dynamic_root", attrs::unit())
        .verifier(verify::collective_reduce);

    let scatter =
        among_devices(dialect, "stablehlo.reduce_scatter", "Gives every device one part of the combined tensors");
    reducing(among_replicas(scatter).verifier(verify::full_groups))
        .attr("scatter_dimension", non_negative(64))
        .verifier(verify::reduce_scatter);

    among_devices(dialect, "stablehlo.collective_permute", "Sends each device's tensor to another")
        .attr("source_target_pairs", attrs::integer_elements())
        .optional_attr("channel_handle", AttrConstraint::instance(&CHANNEL))
        .verifier(verify::source_target_pairs)
        .verifier(verify::results_like_operands);

    among_devices(dialect, "stablehlo.cross-replica-sum", "Adds up a tensor over the devices of each group")
        .attr("replica_groups", attrs::integer_elements())
        .traits(Traits::NO_EFFECTS)
        .verifier(verify::same_types);

    for (name, summary) in
        [("stablehlo.replica_id", "Which replica this is"), ("stablehlo.partition_id", "Which partition this is")]
    {
        pure(dialect, name, summary)
            .result("result", Element::UNSIGNED.scalar())
            .hlo_format("attr-dict `:` type(results)");
    }

    let future = || TypeConstraint::instance(&FUTURE).summarized("future");
    op(dialect, "stablehlo.async_start", "Starts a collective without waiting for it")
        .variadic_operand("operands", Element::ANY.tensor())
        .result("result", future())
        .region("body", BlockCount::Exactly(1))
        .traits(Traits::ISOLATED)
        .verifier(verify::async_start);

    op(dialect, "stablehlo.async_done", "Waits for a collective")
        .operand("operand", future())
        .result("result", Element::ANY.tensor())
        .verifier(verify::async_done);

    declare_transfers(dialect);
}

fn declare_transfers(dialect: &mut Dialect) {
    let over_channel = |def: &mut OpDef| {
        def.attr("channel_handle", AttrConstraint::instance(&CHANNEL))
            .optional_default_attr("is_host_transfer", attrs::bool(), Attr::bool(false))
            .optional_attr("source_target_pairs", attrs::integer_elements());
    };
    over_channel(outgoing(dialect, "stablehlo.send", "Sends tensors over a channel").verifier(verify::send));
    over_channel(incoming(dialect, "stablehlo.recv", "Receives tensors from a channel").verifier(verify::recv));
    outgoing(dialect, "stablehlo.outfeed", "Writes tensors to the host's queue").default_attr(
        "outfeed_config",
        attrs::string(),
        Attr::string(""),
    );
    incoming(dialect, "stablehlo.infeed", "Reads tensors from the host's queue")
        .default_attr("infeed_config", attrs::string(), Attr::string(""))
        .optional_attr("layout", attrs::array())
        .verifier(verify::infeed);

    pure(dialect, "stablehlo.create_token", "A token that follows nothing")
        .result("output", token())
        .hlo_format("attr-dict `:` type(results)");

    pure(dialect, "stablehlo.after_all", "A token that follows all of these")
        .variadic_operand("inputs", token())
        .result("result", token())
        .hlo_format(
            "$inputs attr-dict `:` \
             custom<VariadicSameOperandsAndResultType>(ref($inputs), type($inputs), type($result))",
        );
}

fn outgoing<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    op(dialect, name, summary)
        .variadic_operand("inputs", Element::ANY.or_per_axis().tensor())
        .operand("token", token())
        .result("result", token())
}

fn incoming<'d>(dialect: &'d mut Dialect, name: Name, summary: &'static str) -> &'d mut OpDef {
    op(dialect, name, summary).operand("token", token()).variadic_result("results", carried())
}
