//! The likely syntax of a type or attribute whose parser is C++.

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, Form, ParamDef};
use mlir_core::render::Writer;
use mlir_core::{Attr, AttrKind, DYNAMIC, Type};
use mlir_syntax::format::ParamDirective;
use mlir_syntax::{DeclareParamSyntax, Parsed, Parser};

/// The directives that the formats of types and attributes may name.
pub(crate) const DIRECTIVES: &[ParamDirective] = &[ParamDirective::new("SizesAndTimes", 1, parse_shape, write_shape)];

/// A format for the definitions that other hooks look inside, and for those whose parameters allow only one.
pub(crate) fn likely_format(def: &ParamDef) -> Option<String> {
    let forms: Vec<_> = def.params.iter().map(|param| (param.name, &param.constraint.form)).collect();
    Some(match forms[..] {
        [(name, Form::Type(None))] if def.name == "async.value" => format!("`<` ${name} `>`"),
        [("shape", Form::List(_)), ("elementType", Form::Type(None))] if def.dialect() == "emitc" => {
            "`<` custom<SizesAndTimes>($shape) `` $elementType `>`".into()
        }
        _ => return None,
    })
}

/// Whether all of a dialect's types and attributes are in ODS, although its C++ takes part in parsing them.
pub(crate) fn are_all_listed(dialect: &str) -> bool {
    matches!(dialect, "llvm" | "transform")
}

/// The type that a `builderCall` makes of a class that only C++ defines.
pub(crate) fn built_type(call: &str) -> Option<Type> {
    let known = [
        ("gpu::AsyncTokenType", "async.token"),
        ("gpu::SparseDnTensorHandleType", "sparse.dntensor_handle"),
        ("gpu::SparseSpMatHandleType", "sparse.spmat_handle"),
        ("gpu::SparseSpGEMMOpHandleType", "sparse.spgemmop_handle"),
    ];
    let (_, body) = known.into_iter().find(|(class, _)| call.contains(class))?;
    Some(Type::new(mlir_core::TypeKind::Opaque { dialect: "gpu", body: body.into() }))
}

/// Whether C++ has it printed through an alias that is named after it.
pub(crate) fn has_mnemonic_alias(def: &ParamDef) -> bool {
    let families = ["di_", "loop_", "tbaa_root", "tbaa_t", "alias_scope", "access_group"];
    def.dialect() == "llvm"
        && families.iter().any(|family| def.mnemonic().starts_with(family))
        && !def.name.contains("di_expr")
}

/// An attribute whose parameters are kept as text, and which is printed through an alias.
pub(crate) fn aliased_text(def: ParamDef, stem: &'static str) -> ParamDef {
    let parse = |parser: &mut Parser, params: &mut [Option<Attr>]| {
        let body = if parser.at("<") { parser.body_text(true)?.into() } else { return parser.give_up() };
        params[0] = Some(Attr::new(AttrKind::Opaque { dialect: "", body, ty: None }));
        Ok(())
    };
    let write = |writer: &mut Writer, params: &[Option<Attr>]| {
        if let Some(AttrKind::Opaque { body, .. }) = params[0].as_ref().map(Attr::kind) {
            writer.text(body);
        }
    };
    let alias = Some(Arc::new(move |_: &_| Some(stem.into())) as _);
    ParamDef { params: Vec::new(), alias, ..def }.param("text", AttrConstraint::any()).syntax(parse, write)
}

/// `2x?x`
fn parse_shape(parser: &mut Parser, params: &mut [Option<Attr>]) -> Parsed {
    let sizes = parser.dimensions(true)?.into_iter().map(|size| Attr::int(Type::I64, size));
    params[0] = Some(Attr::array(sizes));
    Ok(())
}

pub(super) fn write_size(writer: &mut Writer, size: i64) -> &mut Writer {
    if size == DYNAMIC { writer.text("?") } else { writer.number(size) }
}

fn write_shape(writer: &mut Writer, params: &[Option<Attr>]) {
    for size in params[0].as_ref().and_then(Attr::to_i64s).unwrap_or_default() {
        write_size(writer, size).text("x");
    }
}
