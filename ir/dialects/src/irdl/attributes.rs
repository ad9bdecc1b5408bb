//! How many values each operand or result stands for.

use std::sync::{Arc, LazyLock};

use mlir_core::def::{AttrConstraint, Dialect, EnumDef, Form, ParamDef};
use mlir_core::{Attr, Name, Type};
use mlir_syntax::DeclareParamSyntax;

/// The first is the default, which the syntax leaves out.
pub(super) const ARITIES: &[Name] = &["single", "optional", "variadic"];

pub(super) static VARIADICITY: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let cases = EnumDef::new("::mlir::irdl::Variadicity", Type::I32, ARITIES);
    let def = ParamDef::new("irdl.variadicity", "How many values an operand or result stands for");
    Arc::new(def.param("value", AttrConstraint::enumerated(&cases)).format("$value"))
});

pub(super) static VARIADICITIES: LazyLock<Arc<ParamDef>> = LazyLock::new(|| {
    let list = AttrConstraint::any().written(Form::List(Box::new(Form::Instance(VARIADICITY.clone()))));
    let def = ParamDef::new("irdl.variadicity_array", "The variadicity of each operand or result");
    Arc::new(def.optional_param("value", list, Some(Attr::array([]))).format("`[` (`]`) : ($value^ `]`)?"))
});

pub(super) fn declare(dialect: &mut Dialect) {
    dialect.add_attr(&VARIADICITY).add_attr(&VARIADICITIES);
}

/// The entries of an `irdl.variadicity_array`.
pub(super) fn arities(list: &Attr) -> Option<&[Attr]> {
    list.as_instance("irdl.variadicity_array")?.param("value")?.as_array()
}
