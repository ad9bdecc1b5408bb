//! SPIR-V's variables, loads, stores and composites.

use mlir_core::def::OpDef;
use mlir_core::{Name, NewOp, Op, Type, TypeKind};
use mlir_syntax::{Parsed, Parser, Printer};

use crate::hooks::{guess, keywords};

pub(super) fn parsers(def: &mut OpDef) {
    match def.name.trim_start_matches("spirv.") {
        "Load" | "Store" => guess::custom(def, parse_access, print_access),
        "Variable" => guess::custom(def, parse_variable, print_variable),
        "GlobalVariable" => guess::custom(def, parse_global, print_global),
        "CompositeExtract" => guess::custom(def, parse_extract, print_extract),
        "CompositeInsert" => guess::custom(def, parse_insert, print_insert),
        _ => {}
    }
}

/// The last parameter of `!spirv.ptr<f32, Uniform>`, which we keep as text.
fn storage_class(pointer: Type) -> &'static str {
    let TypeKind::Opaque { dialect: "spirv", body } = pointer.kind() else { return "" };
    let parameters = body.strip_prefix("ptr<").and_then(|rest| rest.strip_suffix('>'));
    parameters.and_then(|both| both.rsplit_once(',')).map_or("", |(_, class)| class.trim())
}

/// `"Function" %pointer, %value ["Aligned", 4] {…} : type`, where a load has no value.
fn parse_access(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let class = parser.keyword_or_string()?;
    let operands = parser.operands()?;
    if parser.eat("[") {
        keywords::parse_attr(parser, op, "memory_access")?;
        if parser.eat(",") {
            op.set("alignment", parser.typed_attr(Type::I32)?);
        }
        parser.expect("]")?;
    }
    parser.attr_dict(op)?;
    let ty = parser.colon_type()?;
    let pointer = Type::new(TypeKind::Opaque { dialect: "spirv", body: format!("ptr<{ty}, {class}>").into() });
    let is_load = operands.len() == 1;
    if is_load {
        op.results.push(ty);
    }
    parser.resolve(op, &operands, &[pointer, ty][..operands.len().min(2)])?;
    parser.attr_dict(op)
}

fn print_access(printer: &mut Printer, op: Op) {
    let class = storage_class(op.operand(0).ty());
    printer.text(" ").string(class.as_bytes()).text(" ").values(op.operands());
    if op.attr("memory_access").is_some() {
        printer.text(" [").string(keywords::of_attr(op, "memory_access").as_bytes());
        if let Some(bytes) = op.attr("alignment") {
            printer.text(", ").attr_without_type(bytes);
        }
        printer.text("]");
    }
    printer.text(" : ").types(op.operands().after(1).types().chain(op.results().types()));
}

const BINDING: [Name; 2] = ["descriptor_set", "binding"];

/// `bind(0, 1) built_in("Name") {…} : type`, where only the type is required.
fn parse_decorated_type(parser: &mut Parser, op: &mut NewOp) -> Parsed<Type> {
    if parser.eat("bind") {
        let numbers: Vec<_> = parser.delimited("(", ")", |parser| parser.typed_attr(Type::I32))?;
        op.attrs.extend(BINDING.into_iter().zip(numbers));
    }
    if parser.eat("built_in") {
        op.set("built_in", parser.enclosed("(", ")", Parser::attr)?);
    }
    parser.attr_dict(op)?;
    parser.colon_type()
}

/// Writes up to the type. `spelled` has the attributes that the op's syntax shows elsewhere.
fn print_decorations<'a, 'p>(printer: &'a mut Printer<'p>, op: Op, spelled: &[Name]) -> &'a mut Printer<'p> {
    let mut spelled = [spelled, &["built_in"]].concat();
    if let [Some(set), Some(slot)] = BINDING.map(|name| op.attr(name)) {
        printer.text(" bind(").list([set, slot], Printer::attr_without_type).text(")");
        spelled.extend(BINDING);
    }
    if let Some(name) = op.attr("built_in") {
        printer.text(" built_in(").attr(name).text(")");
    }
    printer.attr_dict(op, &spelled).text(" : ")
}

/// `init(%value) : pointer`
fn parse_variable(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let initial = if parser.eat("init") { parser.operands_in("(", ")")? } else { Default::default() };
    let pointer = parse_decorated_type(parser, op)?;
    parser.resolve_all(op, &initial, Type::UNKNOWN);
    op.results.push(pointer);
    op.set("storage_class", keywords::named(parser, "spirv.storage_class", storage_class(pointer))?);
    Ok(())
}

fn print_variable(printer: &mut Printer, op: Op) {
    if let Some(initial) = op.operands().next() {
        printer.text(" init(").value(initial).text(")");
    }
    print_decorations(printer, op, &["storage_class"]).types(op.results().types());
}

/// `@name initializer(@other) : pointer`
fn parse_global(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("sym_name", parser.symbol_name()?);
    if parser.eat("initializer") {
        op.set("initializer", parser.enclosed("(", ")", Parser::symbol_ref)?);
    }
    parse_decorated_type(parser, op).map(|pointer| _ = op.set("type", pointer.into()))
}

fn print_global(printer: &mut Printer, op: Op) {
    printer.text(" ").list(op.symbol_name(), Printer::symbol);
    if let Some(other) = op.attr("initializer") {
        printer.text(" initializer(").attr(other).text(")");
    }
    print_decorations(printer, op, &["sym_name", "initializer", "type"]).list(op.attr("type"), Printer::attr);
}

/// `%composite[0 : i32] : type`. Only of a vector can we tell the type of a part.
fn parse_extract(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let composite = parser.operand()?;
    let indices = parser.attr()?;
    let ty = parser.colon_type()?;
    if !ty.is_vector() {
        return parser.give_up();
    }
    op.set("indices", indices).results.push(ty.element());
    parser.resolve(op, &[composite], &[ty])
}

fn print_extract(printer: &mut Printer, op: Op) {
    printer
        .text(" ")
        .values(op.operands())
        .list(op.attr("indices"), Printer::attr)
        .text(" : ")
        .types(op.operands().types());
}

/// `%part, %composite[0 : i32] : type into type`
fn parse_insert(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let operands = parser.operands()?;
    op.set("indices", parser.attr()?);
    let part = parser.colon_type()?;
    parser.expect("into")?;
    let composite = parser.ty()?;
    op.results.push(composite);
    parser.resolve(op, &operands, &[part, composite])
}

fn print_insert(printer: &mut Printer, op: Op) {
    printer.text(" ").values(op.operands()).list(op.attr("indices"), Printer::attr).text(" : ").ty(op.operand(0).ty());
    printer.text(" into ").types(op.results().types());
}
