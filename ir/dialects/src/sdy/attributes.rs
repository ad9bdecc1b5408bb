//! Meshes, shardings, and lists of axes.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, CarrierCheck, Dialect, EnumDef, ParamDef};
use mlir_core::{Name, Type};
use mlir_syntax::DeclareParamSyntax;

use super::syntax::{self, Brackets};
use super::verify;
use crate::common::attrs;

pub(super) type Def = LazyLock<Arc<ParamDef>>;

pub(super) const REDUCTIONS: &[Name] = &["sum", "max", "min"];

pub(super) fn reduction() -> Arc<EnumDef> {
    EnumDef::new("sdy.reduction_op", Type::I32, REDUCTIONS)
}

pub(super) fn direction() -> Arc<EnumDef> {
    EnumDef::new("sdy.propagation_direction", Type::I32, &["NONE", "FORWARD", "BACKWARD", "BOTH"])
}

pub(super) static MESH_AXIS: Def = Def::new(|| {
    let def = ParamDef::new("sdy.mesh_axis", "An axis of a mesh, and how many devices lie along it")
        .param("name", attrs::string())
        .param("size", attrs::int(64));
    Arc::new(def.format("`` $name `` `=` `` $size"))
});

pub(super) static MESH: Def = Def::new(|| {
    let def = ParamDef::new("sdy.mesh", "Devices, laid out along named axes")
        .param("axes", attrs::array())
        .optional_param("device_ids", attrs::any(), None);
    Arc::new(def.syntax(syntax::parse_mesh, syntax::write_mesh).verifier(verify::mesh))
});

pub(super) static AXIS: Def = Def::new(|| {
    let def = ParamDef::new("sdy.axis_ref", "An axis of a mesh, or one factor of it")
        .param("name", attrs::string())
        .optional_param("pre_size", attrs::int(64), None)
        .optional_param("size", attrs::int(64), None);
    Arc::new(def.syntax(syntax::parse_axis, syntax::write_axis))
});

pub(super) static DIMENSION: Def = Def::new(|| {
    let def = ParamDef::new("sdy.dimension_sharding", "The axes that one dimension of a tensor is split over")
        .param("axes", attrs::array())
        .param("is_closed", attrs::bool())
        .optional_param("priority", attrs::int(64), None);
    Arc::new(def.syntax(syntax::parse_dimension, syntax::write_dimension))
});

pub(super) static SHARDING: Def = Def::new(|| {
    let def = ParamDef::new("sdy.sharding", "How a tensor is split over a mesh")
        .param("mesh_or_ref", attrs::any())
        .param("dim_shardings", attrs::array())
        .optional_param("replicated_axes", attrs::array(), None)
        .optional_param("unreduced_axes", attrs::array(), None)
        .optional_param("reduction_op", attrs::string(), None);
    carried(def.syntax(syntax::parse_sharding, syntax::write_sharding))
});

pub(super) static PER_VALUE: Def = Def::new(|| {
    let def = ParamDef::new("sdy.sharding_per_value", "A sharding for each operand or result of an op");
    carried(list(def, Brackets { open: "<[", close: "]>" }, &SHARDING))
});

pub(super) static MANUAL_AXES: Def = Def::new(|| {
    let def = ParamDef::new("sdy.manual_axes", "The axes along which a body sees one device's part");
    Arc::new(list(def, Brackets::CURLY, &AXIS))
});

pub(super) static AXES: Def =
    Def::new(|| Arc::new(list(ParamDef::new("sdy.axis_ref_list", "Axes of a mesh"), Brackets::CURLY, &AXIS)));

pub(super) static AXES_PER_DIM: Def = Def::new(|| {
    let def = ParamDef::new("sdy.list_of_axis_ref_lists", "Axes for each dimension of a tensor");
    Arc::new(list(def, Brackets::SQUARE, &AXES))
});

static MOVE: Def = Def::new(|| {
    let def = ParamDef::new("sdy.all_to_all_param", "Axes that move from one dimension to another")
        .param("axes", AttrConstraint::instance(&AXES))
        .param("src_dim", attrs::int(64))
        .param("tgt_dim", attrs::int(64));
    Arc::new(def.format("`` $axes `` `:` $src_dim `` `->` `` $tgt_dim"))
});

pub(super) static MOVES: Def = Def::new(|| {
    let def = ParamDef::new("sdy.all_to_all_param_list", "Axes that move between dimensions");
    Arc::new(list(def, Brackets::SQUARE, &MOVE))
});

/// Gives it one parameter, which is a list of such items.
fn list(def: ParamDef, brackets: Brackets, item: &'static Def) -> ParamDef {
    def.param("value", attrs::array()).syntax(
        move |parser, values| {
            values[0] = Some(brackets.parse(parser, item)?);
            Ok(())
        },
        move |writer, values| brackets.write(writer, values[0].as_ref()),
    )
}

/// For what the ops of any dialect may have as their `sdy.sharding`.
fn carried(mut def: ParamDef) -> Arc<ParamDef> {
    def.extensions.insert(CarrierCheck(verify::carried_shardings));
    Arc::new(def)
}

pub(super) fn declare(dialect: &mut Dialect) {
    let shardings = [&MESH_AXIS, &MESH, &AXIS, &DIMENSION, &SHARDING, &PER_VALUE];
    for def in shardings.into_iter().chain([&MANUAL_AXES, &AXES, &AXES_PER_DIM, &MOVE, &MOVES]) {
        dialect.add_attr(def);
    }
}
