//! SPIR-V's variables, loads, stores and composites.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Name, NewOp, Op, Type, TypeKind};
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

/// The text between the outer brackets of a type with this name.
fn parameters(ty: Type, name: &str) -> Option<&'static str> {
    let TypeKind::Opaque { dialect: "spirv", body } = ty.kind() else { return None };
    body.strip_prefix(name)?.strip_prefix('<')?.strip_suffix('>')
}

/// The text of what a pointer points to, and its storage class.
fn pointer_parts(ty: Type) -> (&'static str, &'static str) {
    let (pointee, class) = parameters(ty, "ptr").and_then(|both| both.rsplit_once(',')).unwrap_or_default();
    (pointee.trim(), class.trim())
}

const ACCESS: [Name; 2] = ["memory_access", "alignment"];

/// `"Function" %pointer, %value ["Aligned", 4] {…} : type`, where a load has no value.
fn parse_access(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (class, operands) = (p.keyword_or_string()?, p.operands()?);
    if p.eat("[") {
        keywords::parse_attr(p, op, ACCESS[0])?;
        if p.eat(",") {
            op.set(ACCESS[1], p.typed_attr(Type::I32)?);
        }
        p.expect("]")?;
    }
    p.attr_dict(op)?;
    let ty = p.colon_type()?;
    let pointer = Type::new(TypeKind::Opaque { dialect: "spirv", body: format!("ptr<{ty}, {class}>").into() });
    op.results.extend((operands.len() == 1).then_some(ty));
    p.resolve(op, &operands, &[pointer, ty][..operands.len().min(2)])?;
    p.attr_dict(op)
}

fn print_access(p: &mut Printer, op: Op) {
    p.text(" ").string(pointer_parts(op.operand(0).ty()).1.as_bytes()).text(" ").values(op.operands());
    if op.attr(ACCESS[0]).is_some() {
        p.text(" [").string(keywords::of_attr(op, ACCESS[0]).as_bytes());
        p.list(op.attr(ACCESS[1]), |p, bytes| p.text(", ").attr_without_type(bytes)).text("]");
    }
    p.text(" : ").types(op.operands().after(1).types().chain(op.results().types())).attr_dict(op, &ACCESS);
}

const DECORATIONS: [Name; 3] = ["descriptor_set", "binding", "built_in"];

/// `bind(0, 1) built_in("Name") {…} : type`, where only the type is required.
fn parse_decorated_type(p: &mut Parser, op: &mut NewOp) -> Parsed<Type> {
    if p.eat("bind") {
        let numbers: Vec<_> = p.delimited("(", ")", |p| p.typed_attr(Type::I32))?;
        op.attrs.extend(DECORATIONS.into_iter().take(2).zip(numbers));
    }
    if p.eat(DECORATIONS[2]) {
        op.set(DECORATIONS[2], p.enclosed("(", ")", Parser::attr)?);
    }
    p.attr_dict(op).and_then(|()| p.colon_type())
}

fn print_decorations<'a, 'p>(p: &'a mut Printer<'p>, op: Op, spelled: &[Name]) -> &'a mut Printer<'p> {
    let binding = op.attr(DECORATIONS[0]).zip(op.attr(DECORATIONS[1]));
    p.list(binding, |p, (set, slot)| p.text(" bind(").list([set, slot], Printer::attr_without_type).text(")"));
    p.list(op.attr(DECORATIONS[2]), |p, name| p.text(" built_in(").attr(name).text(")"));
    p.attr_dict(op, &[spelled, &DECORATIONS[if binding.is_some() { 0 } else { 2 }..]].concat()).text(" : ")
}

fn set_storage_class(p: &mut Parser, op: &mut NewOp, pointer: Type) -> Parsed {
    keywords::named(p, "spirv.storage_class", pointer_parts(pointer).1).map(|class| _ = op.set("storage_class", class))
}

/// `init(%value) : pointer`
fn parse_variable(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let initial = if p.eat("init") { p.operands_in("(", ")")? } else { Default::default() };
    let pointer = parse_decorated_type(p, op)?;
    p.resolve_all(op, &initial, Type::UNKNOWN);
    op.results.push(pointer);
    set_storage_class(p, op, pointer)
}

fn print_variable(p: &mut Printer, op: Op) {
    p.list(op.operands(), |p, initial| p.text(" init(").value(initial).text(")"));
    print_decorations(p, op, &["storage_class"]).types(op.results().types());
}

/// `@name initializer(@other) : pointer`
fn parse_global(p: &mut Parser, op: &mut NewOp) -> Parsed {
    op.set("sym_name", p.symbol_name()?);
    if p.eat("initializer") {
        op.set("initializer", p.enclosed("(", ")", Parser::symbol_ref)?);
    }
    parse_decorated_type(p, op).map(|pointer| _ = op.set("type", pointer.into()))
}

fn print_global(p: &mut Printer, op: Op) {
    p.text(" ")
        .list(op.symbol_name(), Printer::symbol)
        .list(op.attr("initializer"), |p, other| p.text(" initializer(").attr(other).text(")"));
    print_decorations(p, op, &["sym_name", "initializer", "type"]).list(op.attr("type"), Printer::attr);
}

/// `%composite[0 : i32] : type`. Only of a vector can we tell the type of a part.
fn parse_extract(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (composite, indices, ty) = (p.operand()?, p.attr()?, p.colon_type()?);
    if !ty.is_vector() {
        return p.give_up();
    }
    op.set("indices", indices).results.push(ty.element());
    p.resolve(op, &[composite], &[ty])
}

fn print_extract(p: &mut Printer, op: Op) {
    p.text(" ").values(op.operands()).list(op.attr("indices"), Printer::attr).text(" : ").types(op.operands().types());
}

/// `%part, %composite[0 : i32] : type into type`
fn parse_insert(p: &mut Parser, op: &mut NewOp) -> Parsed {
    let (operands, indices): (_, Attr) = (p.operands()?, p.attr()?);
    let types = [p.colon_type()?, p.expect("into").and_then(|()| p.ty())?];
    op.set("indices", indices).results.push(types[1]);
    p.resolve(op, &operands, &types)
}

fn print_insert(p: &mut Printer, op: Op) {
    p.text(" ").values(op.operands()).list(op.attr("indices"), Printer::attr).text(" : ").ty(op.operand(0).ty());
    p.text(" into ").types(op.results().types());
}
