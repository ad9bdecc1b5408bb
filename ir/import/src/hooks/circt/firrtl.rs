//! FIRRTL.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Int, Location, Name, NewOp, Op, Scalar, Signedness, Type, TypeKind};
use mlir_dialects::common::function;
use mlir_syntax::format::ArgKind::{Dictionary, Types};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Argument, Kind, Parsed, Parser, Printer};

use super::{implicit_name, unless_numbered};
use crate::hooks::common::ATTR;
use crate::hooks::{Hooks, guess, keywords};

pub(super) const HOOKS: Hooks = Hooks { directives: DIRECTIVES, parsers, ..Hooks::NONE };

const DIRECTIVES: &[Directive] = &[
    // `a, b`, or one type if both are the same.
    Directive::new(
        "OptionalBinaryOpTypes",
        &[&[Types, Types]],
        |p, args| {
            let first = p.ty()?;
            args[0].types.push(first);
            args[1].types.push(if p.eat(",") { p.ty()? } else { first });
            Ok(())
        },
        |p, _, args| {
            let count = if args[0].types == args[1].types { 1 } else { 2 };
            p.types(args[..count].iter().flat_map(|arg| arg.types.iter().copied()));
        },
    ),
    Directive::new(
        "NameKind",
        &[&[ATTR]],
        |p, args| parse_name_kind(p).map(|kind| args[0].attr = Some(kind)),
        |p, _, args| _ = p.text(if keywords::of_arg(&args[0]) == NAME_KINDS[1] { " interesting_name" } else { "" }),
    ),
    Directive::new(
        "FIRRTLImplicitSSAName",
        &[&[Dictionary]],
        |p, args| parse_dictionary(p, args, Parser::attr_dict, ("name", implicit_name(p))),
        |p, op, args| print_dictionary(p, op, args, " "),
    ),
    Directive::new(
        "VerifAttrs",
        &[&[Dictionary]],
        |p, args| parse_dictionary(p, args, Parser::attr_dict, ("name", Attr::string(""))),
        |p, op, args| print_dictionary(p, op, args, " "),
    ),
    Directive::new(
        "CircuitOpAttrs",
        &[&[Dictionary]],
        |p, args| parse_dictionary(p, args, Parser::attr_dict_with_keyword, (ANNOTATIONS, Attr::array([]))),
        |p, op, args| print_dictionary(p, op, args, " attributes "),
    ),
];

const ANNOTATIONS: Name = "annotations";
const NAME_KINDS: [&str; 2] = ["droppable_name", "interesting_name"];

fn parsers(def: &mut OpDef) {
    match def.name {
        "firrtl.module" | "firrtl.extmodule" => guess::reading(def, parse_module),
        "firrtl.instance" => guess::reading(def, parse_instance),
        "firrtl.constant" => guess::reading(def, parse_constant),
        _ => {}
    }
}

fn parse_name_kind(p: &mut Parser) -> Parsed<Attr> {
    let kind = NAME_KINDS[p.eat_one_of(&NAME_KINDS).unwrap_or(0)];
    keywords::named(p, "firrtl.name_kind", kind)
}

/// Gives the op those of these attributes that it declares and that were not written.
fn imply(def: &OpDef, op: &mut NewOp, implied: impl IntoIterator<Item = (Name, Attr)>) {
    for (name, value) in implied {
        if def.attr_def(name).is_some() && op.attr(name).is_none() {
            op.set(name, value);
        }
    }
}

fn parse_dictionary<'s>(
    p: &mut Parser<'s>,
    args: &mut [Arg],
    read: fn(&mut Parser<'s>, &mut NewOp) -> Parsed,
    implied: (Name, Attr),
) -> Parsed {
    let mut op = NewOp::default();
    read(p, &mut op)?;
    imply(p.def(), &mut op, [implied, (ANNOTATIONS, Attr::array([]))]);
    args[0].entries = op.attrs.into_vec();
    Ok(())
}

fn print_dictionary(p: &mut Printer, _: Op, args: Shown, prefix: &str) {
    p.dictionary(
        prefix,
        args[0].entries.iter().filter(|(name, value)| *name != ANNOTATIONS || value.as_array() != Some(&[])),
    );
}

#[derive(Default)]
struct Ports {
    is_output: Vec<Scalar>,
    names: Vec<Attr>,
    types: Vec<Type>,
    annotations: Vec<Attr>,
    arguments: Vec<Argument>,
}

impl Ports {
    /// `(in %name: type [annotations], …)`, with no `%` where there is no body.
    fn parse(p: &mut Parser) -> Parsed<Self> {
        let mut ports = Self::default();
        p.delimited::<(), ()>("(", ")", |p| {
            let Some(direction) = p.eat_one_of(&["in", "out"]) else { return p.give_up() };
            ports.is_output.push(Scalar::Int(Int::from_bool(direction == 1)));
            if p.at_kind(Kind::Value) {
                ports.names.push(Attr::string(unless_numbered(&p.token().text[1..])));
                ports.types.push(ports.arguments.push_mut(p.typed_argument(false)?).ty);
            } else {
                ports.names.push(Attr::string(&*p.keyword_or_string()?));
                ports.types.push(p.colon_type()?);
            }
            ports.annotations.push(if p.at("[") { p.attr()? } else { Attr::array([]) });
            p.skip_location()
        })?;
        Ok(ports)
    }

    fn attrs(&self) -> [(Name, Attr); 2] {
        [
            ("portDirections", Attr::dense_array(Type::I1, self.is_output.clone())),
            ("portNames", Attr::array(self.names.clone())),
        ]
    }
}

fn parse_module(p: &mut Parser, op: &mut NewOp) -> Parsed {
    function::parse_visibility(p, op);
    op.set("sym_name", p.symbol_name()?);
    let ports = Ports::parse(p)?;
    p.attr_dict_with_keyword(op)?;
    let is_annotated = ports.annotations.iter().any(|own| own.as_array() != Some(&[]));
    let lists = ["parameters", ANNOTATIONS, "portSymbols", "layers", "knownLayers", "domainInfo"]
        .map(|name| (name, Attr::array([])));
    let per_port = [
        ("portTypes", Attr::array(ports.types.iter().map(|&ty| ty.into()))),
        ("portLocations", Attr::array(ports.types.iter().map(|_| Location::Unknown.into()))),
        ("portAnnotations", Attr::array(if is_annotated { ports.annotations.clone() } else { Vec::new() })),
        ("convention", keywords::named(p, "firrtl.convention", "internal")?),
    ];
    imply(p.def(), op, lists.into_iter().chain(per_port).chain(ports.attrs()));
    let has_body = p.def().name == "firrtl.module";
    let body = if has_body { p.region(&ports.arguments)? } else { p.empty_region() };
    if has_body && p.ir().region(body).is_empty() {
        p.ir().append_block(body);
    }
    op.regions.push(body);
    Ok(())
}

/// `name interesting_name {…} @module(ports)`, with a result for each port.
fn parse_instance(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let name = Attr::string(&*p.keyword_or_string()?);
    let kind = parse_name_kind(p)?;
    p.attr_dict(op)?;
    let module = p.symbol_ref()?;
    let ports = Ports::parse(p)?;
    let implied = [
        ("name", name),
        ("nameKind", kind),
        ("moduleName", module),
        (ANNOTATIONS, Attr::array([])),
        ("layers", Attr::array([])),
        ("portAnnotations", Attr::array(ports.annotations.clone())),
        ("domainInfo", Attr::array(ports.types.iter().map(|_| Attr::array([])))),
    ];
    imply(p.def(), op, implied.into_iter().chain(ports.attrs()));
    op.results = ports.types.into();
    Ok(())
}

/// `5 : !firrtl.uint<8>`, whose value is a `ui8`.
fn parse_constant(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let value = p.integer()?;
    let ty = p.colon_type()?;
    let text = ty.to_string();
    let sized = text.strip_suffix('>').and_then(|text| text.split_once("int<"));
    let Some((sign, Ok(width @ 1..=4096))) = sized.map(|(sign, width)| (sign, width.parse())) else {
        return p.give_up();
    };
    let signedness = if sign.ends_with('s') { Signedness::Signed } else { Signedness::Unsigned };
    op.results.push(ty);
    p.attr_dict(op.set("value", Attr::int(Type::new(TypeKind::Integer { width, signedness }), value)))
}
