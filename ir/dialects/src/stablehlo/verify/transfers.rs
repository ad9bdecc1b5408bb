//! Ops that send or receive, or wait for that.

use mlir_core::def::Standing;
use mlir_core::verify::Verifier;
use mlir_core::{Attr, Name, Op, Types, ensure};

use super::{all_compatible, check_result, check_results, returned};
use crate::require_that;
use crate::stablehlo::attributes::CHANNEL;
use crate::stablehlo::types::{FUTURE, TOKEN, promised};
use crate::stablehlo::views::AsyncStart;

struct ChannelType {
    number: i64,
    name: Name,
}

const BETWEEN_DEVICES: ChannelType = ChannelType { number: 1, name: "DEVICE_TO_DEVICE" };
const TO_HOST: ChannelType = ChannelType { number: 2, name: "DEVICE_TO_HOST" };
const FROM_HOST: ChannelType = ChannelType { number: 3, name: "HOST_TO_DEVICE" };

fn check_channel(op: Op, verifier: &mut Verifier, with_host: ChannelType) -> Option<()> {
    let is_host_transfer = op.attr("is_host_transfer")?.as_bool()?;
    let expected = if is_host_transfer { with_host } else { BETWEEN_DEVICES };
    let given = op.attr("channel_handle")?.as_instance(CHANNEL.name)?.param("type")?.as_i64()?;
    require_that!(
        verifier,
        given == expected.number,
        "channel_type should be {} when is_host_transfer is {is_host_transfer}",
        expected.name
    );
    Some(())
}

pub fn send(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_channel(op, verifier, TO_HOST)
}

pub fn recv(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_channel(op, verifier, FROM_HOST)?;
    check_received(op, verifier, "everything but the last element of result types is")
}

/// That the results are tensors and then a token. `subject` is how the op's errors speak of the tensors.
fn check_received(op: Op, verifier: &mut Verifier, subject: &str) -> Option<()> {
    let mut types = op.results().types();
    let Some(last) = types.next_back() else {
        return verifier.error("result is expected to be at least of size 1, but got 0").stop();
    };
    for ty in types {
        require_that!(verifier, ty.is_tensor(), "{subject} expected to be of tensor type, but got '{ty}'");
    }
    require_that!(
        verifier,
        last.as_instance(TOKEN.name).is_some(),
        "last element of result types is expected to be of token type, but got '{last}'"
    );
    Some(())
}

pub fn infeed(op: Op, verifier: &mut Verifier) -> Option<()> {
    check_received(op, verifier, "all elements of result types, except the last element, are")?;
    let layouts = op.attr("layout")?.as_array()?;
    let tensors = op.results().len() - 1;
    require_that!(
        verifier,
        layouts.len() == tensors,
        "layout-attribute size must be {tensors} (which is the number of op-results - 1 (for token result)), but got {}",
        layouts.len()
    );
    for layout in layouts {
        let dims = layout.as_array();
        require_that!(
            verifier,
            dims.is_some(),
            "layout-attribute expected to have elements of type array, but got {layout}"
        );
        for dim in dims? {
            require_that!(
                verifier,
                dim.as_int().is_some(),
                "layout-attribute's leaf elements are expected to be of type integer, but got {dim}"
            );
        }
    }
    Some(())
}

fn may_run_asynchronously(op: Op) -> bool {
    let mnemonic = op.name().trim_start_matches("stablehlo.");
    op.def().standing != Standing::Defined
        || op.def().is_inherent("channel_handle")
        || matches!(mnemonic, "slice" | "dynamic_slice" | "dynamic_update_slice")
}

pub fn async_start(op: Op, verifier: &mut Verifier) -> Option<()> {
    let body = AsyncStart(op).body();
    let given = op.operands().len();
    let taken = body.args().len();
    ensure!(verifier, given == taken, "number of operands ({given}) must match number of region arguments ({taken})");
    for (index, (operand, parameter)) in op.operands().types().zip(body.args().types()).enumerate() {
        ensure!(
            verifier,
            !operand.surely_differs(parameter),
            "operand type '{operand}' at index {index} must match region argument type '{parameter}'"
        );
    }

    ensure!(verifier, body.ops().count() == 2, "region must contain exactly one operation and a return");
    ensure!(
        verifier,
        may_run_asynchronously(body.ops().next()?),
        "region must contain a collective or slice operation"
    );

    let results = returned(body)?;
    if all_compatible(results.clone(), promised(op.result_type())?.into_iter()) {
        return Some(());
    }
    check_result(op, verifier, FUTURE.ty([Attr::array(results.map(Attr::from))]))
}

pub fn async_done(op: Op, verifier: &mut Verifier) -> Option<()> {
    let types: Types = promised(op.only_operand().ty())?;
    check_results(op, verifier, types.iter().copied())
}
