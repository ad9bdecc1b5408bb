//! CIRCT's core dialects.

use mlir_core::def::OpDef;
use mlir_core::render::Writer;
use mlir_core::{Attr, NewOp, Type};
use mlir_dialects::common::function;
use mlir_syntax::{Argument, Kind, Parsed, Parser};

use super::{implicit_name, wrapped};
use crate::hooks::guess;

pub(super) fn parsers(def: &mut OpDef) {
    match def.name {
        "hw.module" | "hw.module.extern" => guess::reading(def, parse_module),
        "hw.instance" => guess::reading(def, parse_instance),
        "hw.constant" => guess::custom(def, crate::hooks::common::parse_typed_value, |p, op| {
            p.text(" ").list(op.attr("value"), mlir_syntax::Printer::attr).attr_dict(op, &["value"]);
        }),
        "comb.concat" => guess::format(def, "$inputs attr-dict `:` qualified(type($inputs))"),
        "seq.firreg" => guess::reading(def, parse_register),
        _ => {}
    }
}

struct Port {
    /// As the module's type spells it.
    text: String,
    attrs: Option<Attr>,
    argument: Option<Argument>,
}

/// `in %name : type {…}`, `inout %name : type` or `out name : type`.
fn parse_port(p: &mut Parser) -> Parsed<Port> {
    let Some(direction) = p.eat_one_of(&["in", "inout", "out"]) else { return p.give_up() };
    let (name, ty, attrs, argument);
    if direction < 2 {
        name = p.token().text.trim_start_matches('%').into();
        let mut read = p.typed_argument(true)?;
        ty = read.ty;
        attrs = read.attrs.take();
        read.ty = if direction == 1 { wrapped("hw", "inout", ty) } else { ty };
        argument = Some(read);
    } else {
        name = p.keyword_or_string()?;
        ty = p.colon_type()?;
        argument = None;
        attrs = p.at("{").then(|| p.dictionary()).transpose()?;
        p.skip_location()?;
    }
    let mut writer = Writer::default();
    writer.text(["input ", "inout ", "output "][direction]).keyword_or_string(name.as_bytes()).text(" : ").ty(ty);
    Ok(Port { text: writer.out, attrs, argument })
}

fn parse_module(p: &mut Parser, op: &mut NewOp) -> Parsed {
    function::parse_visibility(p, op);
    op.set("sym_name", p.symbol_name()?).set("parameters", Attr::array([]));
    let ports: Vec<_> = p.delimited("(", ")", parse_port)?;
    let signature: Vec<_> = ports.iter().map(|port| &*port.text).collect();
    op.set("module_type", wrapped("hw", "modty", signature.join(", ")).into());
    function::set_dictionaries(op, "per_port_attrs", ports.iter().map(|port| port.attrs.clone()).collect());
    p.attr_dict_with_keyword(op)?;
    let args: Vec<_> = ports.into_iter().filter_map(|port| port.argument).collect();
    op.regions.push(if p.def().name == "hw.module" { p.region(&args)? } else { p.empty_region() });
    Ok(())
}

fn parse_inner_symbol(p: &mut Parser, op: &mut NewOp) -> Parsed {
    if p.eat("sym") {
        let body = format!("innerSym{}", p.symbol_ref()?).into();
        op.set("inner_sym", Attr::new(mlir_core::AttrKind::Opaque { dialect: "hw", body, ty: None }));
    }
    Ok(())
}

/// `"name" sym @symbol @module(port: %value: type) -> (port: type)`
fn parse_instance(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("instanceName", Attr::string(p.string()?));
    parse_inner_symbol(p, op)?;
    op.set("moduleName", p.symbol_ref()?).set("parameters", Attr::array([]));
    let port = |p: &mut Parser| {
        let name = Attr::string(&*p.keyword_or_string()?);
        p.expect(":").map(|()| name)
    };
    let inputs: Vec<_> = p.delimited("(", ")", |p| {
        let name = port(p)?;
        let value = p.operand()?;
        let ty = p.colon_type()?;
        p.resolve(op, &[value], &[ty]).map(|()| name)
    })?;
    p.expect("->")?;
    let outputs: Vec<_>;
    (outputs, op.results) = p.delimited("(", ")", |p| Ok((port(p)?, p.ty()?)))?;
    p.attr_dict(op.set("argNames", Attr::array(inputs)).set("resultNames", Attr::array(outputs)))
}

/// `%next clock %clock sym @symbol reset async %reset, %value {…} : type`
fn parse_register(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let next = p.operand()?;
    let clock = p.expect("clock").and_then(|()| p.operand())?;
    parse_inner_symbol(p, op)?;
    let mut operands = vec![next, clock];
    if p.eat("reset") {
        let Some(timing) = p.eat_one_of(&["sync", "async"]) else { return p.give_up() };
        if !p.at_kind(Kind::Value) {
            return p.give_up();
        }
        op.attrs.extend((timing == 1).then(|| ("isAsync", Attr::unit())));
        operands.extend(p.operands()?);
    }
    let ty = p.attr_dict(op).and_then(|()| p.colon_type())?;
    if op.attr("name").is_none() {
        op.set("name", implicit_name(p));
    }
    op.results.push(ty);
    let types = [ty, p.type_def("seq.clock")?.ty([]), Type::I1, ty];
    p.resolve(op, &operands, &types[..operands.len().min(4)])
}
