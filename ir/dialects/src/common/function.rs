//! The syntax of function-like ops: `private @name(%a: i32 {…}) -> (i32 {…}) attributes {…} { … }`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Name, NamedAttr, NewOp, Op, Region, Type, Types};
use mlir_syntax::{Argument, Kind, Parsed, Parser, Printer, RegionStyle};

use super::attrs;

/// The attributes that the syntax spells.
pub const SPELLED: &[Name] = &["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// Those of them that the dictionary must not repeat.
const INFERRED: [Name; 3] = ["sym_name", "sym_visibility", "function_type"];

pub fn with_argument_attrs(op: &mut OpDef) -> &mut OpDef {
    op.optional_attr("arg_attrs", attrs::dictionaries()).optional_attr("res_attrs", attrs::dictionaries())
}

/// A function's arguments and results as they are written.
#[derive(Default)]
pub struct Signature {
    /// Empty where only types are written.
    pub args: Vec<Argument>,
    pub inputs: Types,
    pub results: Types,
    pub is_variadic: bool,
    pub arg_attrs: Vec<Option<Attr>>,
    pub result_attrs: Vec<Option<Attr>>,
}

impl Signature {
    pub fn parse(parser: &mut Parser, allow_variadic: bool) -> Parsed<Self> {
        let mut signature = Self::default();
        parser.delimited::<(), ()>("(", ")", |parser| signature.parse_input(parser, allow_variadic))?;
        if parser.eat("->") {
            (signature.results, signature.result_attrs) = results(parser)?;
        }
        Ok(signature)
    }

    /// `%name: type {…}`, `type {…}` or `...`. Either all inputs have names, or none has.
    fn parse_input(&mut self, parser: &mut Parser, allow_variadic: bool) -> Parsed {
        let span = parser.span();
        if self.is_variadic {
            return parser.error(span, "variadic arguments must be in the end of the argument list");
        }
        if allow_variadic && parser.eat("...") {
            self.is_variadic = true;
            return Ok(());
        }

        if parser.at_kind(Kind::Value) {
            if self.args.len() < self.inputs.len() {
                return parser.error(span, "expected type instead of SSA identifier");
            }
            let arg = parser.typed_argument(true)?;
            self.inputs.push(arg.ty);
            self.arg_attrs.push(arg.attrs.clone());
            self.args.push(arg);
        } else {
            if !self.args.is_empty() {
                return parser.error(span, "expected SSA identifier");
            }
            let (ty, attrs) = type_and_attrs(parser)?;
            parser.skip_location()?;
            self.inputs.push(ty);
            self.arg_attrs.push(attrs);
        }
        Ok(())
    }

    /// Sets `arg_attrs` and `res_attrs`, each unless all its dictionaries are empty.
    pub fn set_attrs(&self, op: &mut NewOp) {
        let has_entries = |attrs: &Attr| attrs.as_dictionary().is_some_and(|entries| !entries.is_empty());
        for (name, all) in [("arg_attrs", &self.arg_attrs), ("res_attrs", &self.result_attrs)] {
            if all.iter().flatten().any(has_entries) {
                set_dictionaries(op, name, all.to_vec());
            }
        }
    }

    pub fn function_type(&self) -> Type {
        Type::function(self.inputs.iter().copied(), self.results.iter().copied())
    }
}

/// Sets an array with a dictionary for each, unless none has one.
pub fn set_dictionaries(op: &mut NewOp, name: Name, all: Vec<Option<Attr>>) {
    if all.iter().any(Option::is_some) {
        op.set(name, Attr::array(all.into_iter().map(|attrs| attrs.unwrap_or_else(|| Attr::dictionary([])))));
    }
}

fn type_and_attrs(parser: &mut Parser) -> Parsed<(Type, Option<Attr>)> {
    let ty = parser.ty()?;
    let attrs = if parser.at("{") { Some(parser.dictionary()?) } else { None };
    Ok((ty, attrs))
}

/// What follows the arrow: one type, or types with their attributes in parentheses.
pub fn results(parser: &mut Parser) -> Parsed<(Types, Vec<Option<Attr>>)> {
    if parser.at("(") { parser.delimited("(", ")", type_and_attrs) } else { Ok((parser.result_types()?, Vec::new())) }
}

/// `public`, `private`, `nested`, or nothing.
pub fn parse_visibility(parser: &mut Parser, op: &mut NewOp) {
    const KEYWORDS: [&str; 3] = ["public", "private", "nested"];
    if let Some(index) = parser.eat_one_of(&KEYWORDS) {
        op.set("sym_visibility", Attr::string(KEYWORDS[index]));
    }
}

/// The body, or an empty region for a declaration.
pub fn parse_body(parser: &mut Parser, op: &mut NewOp, args: &[Argument]) -> Parsed {
    if !parser.at_region() {
        op.regions.push(parser.empty_region());
        return Ok(());
    }
    let start = parser.token().start;
    let body = parser.region(args)?;
    op.regions.push(body);
    if parser.ir().region(body).is_empty() {
        return parser.error(parser.since(start), "expected non-empty function body");
    }
    Ok(())
}

pub fn parse(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_visibility(parser, op);
    let name = parser.symbol_name()?;
    let signature = Signature::parse(parser, false)?;
    parse_attributes(parser, op)?;
    op.set("sym_name", name).set("function_type", signature.function_type().into());
    signature.set_attrs(op);
    parse_body(parser, op, &signature.args)
}

/// `attributes {…}`, or nothing.
fn parse_attributes(parser: &mut Parser, op: &mut NewOp) -> Parsed {
    let start = parser.token().start;
    let mut written = NewOp::default();
    parser.attr_dict_with_keyword(&mut written)?;
    if let Some(name) = INFERRED.iter().find(|name| written.attr(name).is_some()) {
        let message = format!(
            "'{name}' is an inferred attribute and should not be specified in the explicit attribute dictionary"
        );
        return parser.error(parser.since(start), message);
    }
    op.attrs.append(&mut written.attrs);
    Ok(())
}

pub fn print(printer: &mut Printer, op: Op) {
    let (inputs, results) = op.signature().unwrap_or_default();
    print_name(printer, op);
    print_signature(printer, op, (&inputs, &results), false);
    printer.attr_dict_with_keyword(op, SPELLED);
    print_body(printer, op.body());
}

/// ` private @name`
pub fn print_name(printer: &mut Printer, op: Op) {
    if let Some(visibility) = op.attr("sym_visibility").and_then(Attr::as_str) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").list(op.symbol_name(), Printer::symbol);
}

/// The attributes of one argument or result, from `arg_attrs` or `res_attrs`.
pub fn attrs_at<'a>(op: Op<'a>, name: &str, index: usize) -> &'a [NamedAttr] {
    op.attr(name).and_then(|all| all.as_array()?.get(index)?.as_dictionary()).unwrap_or_default()
}

/// The arguments are named if the function has a body.
pub fn print_signature(printer: &mut Printer, op: Op, (inputs, results): (&[Type], &[Type]), is_variadic: bool) {
    let entry = op.body().entry();
    printer.text("(").list(inputs.iter().enumerate(), |printer, (index, &ty)| {
        let attrs = attrs_at(op, "arg_attrs", index);
        match entry {
            Some(entry) => printer.argument(entry.arg(index), attrs),
            None => printer.ty(ty).dictionary(" ", attrs),
        }
    });
    if is_variadic {
        printer.text(if inputs.is_empty() { "..." } else { ", ..." });
    }
    printer.text(")");

    if !results.is_empty() {
        printer.text(" -> ");
        print_results(printer, op, results);
    }
}

/// What follows the arrow.
pub fn print_results(printer: &mut Printer, op: Op, results: &[Type]) {
    // Without parentheses, a function type would read as a list of results, and attributes as the body.
    if let &[only] = results
        && only.signature().is_none()
        && attrs_at(op, "res_attrs", 0).is_empty()
    {
        printer.ty(only);
        return;
    }
    printer.text("(").list(results.iter().enumerate(), |printer, (index, &ty)| {
        printer.ty(ty).dictionary(" ", attrs_at(op, "res_attrs", index))
    });
    printer.text(")");
}

pub fn print_body(printer: &mut Printer, body: Region) {
    if !body.is_empty() {
        printer.text(" ").styled_region(body, RegionStyle::BODY);
    }
}
