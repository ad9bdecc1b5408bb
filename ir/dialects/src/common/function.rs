//! The syntax of function-like ops: `private @name(%a: i32 {…}) -> (i32 {…}) attributes {…} { … }`.

use mlir_core::def::OpDef;
use mlir_core::{Attr, Name, NamedAttr, NewOp, Op, Region, Type, Types};
use mlir_syntax::{Argument, Kind, Parsed, Parser, Printer, RegionStyle};

use super::attrs;

/// The attributes that the syntax spells.
pub const SPELLED: &[Name] = &["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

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
    pub fn parse(p: &mut Parser, allow_variadic: bool) -> Parsed<Self> {
        let mut signature = Self::default();
        p.delimited::<(), ()>("(", ")", |p| signature.input(p, allow_variadic))?;
        if p.eat("->") {
            (signature.results, signature.result_attrs) = results(p)?;
        }
        Ok(signature)
    }

    fn input(&mut self, p: &mut Parser, allow_variadic: bool) -> Parsed {
        let (span, is_named) = (p.span(), p.at_kind(Kind::Value));
        if self.is_variadic {
            return p.error(span, "variadic arguments must be in the end of the argument list");
        } else if allow_variadic && p.eat("...") {
            self.is_variadic = true;
            return Ok(());
        } else if !self.inputs.is_empty() && is_named == self.args.is_empty() {
            return p.error(
                span,
                if is_named { "expected type instead of SSA identifier" } else { "expected SSA identifier" },
            );
        }
        let (ty, attrs) = if is_named {
            let arg = self.args.push_mut(p.typed_argument(true)?);
            (arg.ty, arg.attrs.clone())
        } else {
            type_and_attrs(p).and_then(|input| p.skip_location().map(|()| input))?
        };
        self.inputs.push(ty);
        self.arg_attrs.push(attrs);
        Ok(())
    }

    /// Sets `arg_attrs` and `res_attrs`, each unless all its dictionaries are empty.
    pub fn set_attrs(&self, op: &mut NewOp) {
        for (name, all) in [("arg_attrs", &self.arg_attrs), ("res_attrs", &self.result_attrs)] {
            if all.iter().flatten().any(|attrs| attrs.as_dictionary().is_some_and(|entries| !entries.is_empty())) {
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

fn type_and_attrs(p: &mut Parser) -> Parsed<(Type, Option<Attr>)> {
    Ok((p.ty()?, if p.at("{") { Some(p.dictionary()?) } else { None }))
}

/// What follows the arrow: one type, or types with their attributes in parentheses.
pub fn results(p: &mut Parser) -> Parsed<(Types, Vec<Option<Attr>>)> {
    if p.at("(") { p.delimited("(", ")", type_and_attrs) } else { Ok((p.result_types()?, Vec::new())) }
}

/// `public`, `private`, `nested`, or nothing.
pub fn parse_visibility(p: &mut Parser, op: &mut NewOp) {
    const KEYWORDS: [&str; 3] = ["public", "private", "nested"];
    if let Some(index) = p.eat_one_of(&KEYWORDS) {
        op.set("sym_visibility", Attr::string(KEYWORDS[index]));
    }
}

/// The body, or an empty region for a declaration.
pub fn parse_body(p: &mut Parser, op: &mut NewOp, args: &[Argument]) -> Parsed {
    let (start, is_defined) = (p.token().start, p.at_region());
    let body = if is_defined { p.region(args)? } else { p.empty_region() };
    op.regions.push(body);
    if is_defined && p.ir().region(body).is_empty() {
        p.error(p.since(start), "expected non-empty function body")
    } else {
        Ok(())
    }
}

pub fn parse(p: &mut Parser, op: &mut NewOp) -> Parsed {
    parse_visibility(p, op);
    let (name, signature) = (p.symbol_name()?, Signature::parse(p, false)?);
    let (start, mut written) = (p.token().start, NewOp::default());
    p.attr_dict_with_keyword(&mut written)?;
    if let Some(name) = SPELLED[..3].iter().find(|name| written.attr(name).is_some()) {
        let message = format!(
            "'{name}' is an inferred attribute and should not be specified in the explicit attribute dictionary"
        );
        return p.error(p.since(start), message);
    }
    op.attrs.append(&mut written.attrs);
    signature.set_attrs(op.set("sym_name", name).set("function_type", signature.function_type().into()));
    parse_body(p, op, &signature.args)
}

pub fn print(p: &mut Printer, op: Op) {
    let (inputs, results) = op.signature().unwrap_or_default();
    print_name(p, op);
    print_signature(p, op, (&inputs, &results), false);
    p.attr_dict_with_keyword(op, SPELLED);
    print_body(p, op.region(0));
}

/// ` private @name`
pub fn print_name(p: &mut Printer, op: Op) {
    if let Some(visibility) = op.attr("sym_visibility").and_then(Attr::as_str) {
        p.text(" ").text(visibility);
    }
    p.text(" ").list(op.symbol_name(), Printer::symbol);
}

/// The attributes of one argument or result, from `arg_attrs` or `res_attrs`.
pub fn attrs_at<'a>(op: Op<'a>, name: &str, index: usize) -> &'a [NamedAttr] {
    op.attr(name).and_then(|all| all.as_array()?.get(index)?.as_dictionary()).unwrap_or_default()
}

/// The arguments are named if the op's first region has a block.
pub fn print_signature(p: &mut Printer, op: Op, (inputs, results): (&[Type], &[Type]), is_variadic: bool) {
    let entry = op.region(0).entry();
    p.text("(").list(inputs.iter().enumerate(), |p, (index, &ty)| match entry {
        Some(entry) => p.argument(entry.arg(index), attrs_at(op, "arg_attrs", index)),
        None => p.ty(ty).dictionary(" ", attrs_at(op, "arg_attrs", index)),
    });
    p.text(match (is_variadic, inputs) {
        (false, _) => ")",
        (true, []) => "...)",
        (true, _) => ", ...)",
    });
    if !results.is_empty() {
        print_results(p.text(" -> "), op, results);
    }
}

/// What follows the arrow.
pub fn print_results(p: &mut Printer, op: Op, results: &[Type]) {
    match results {
        [only] if only.signature().is_none() && attrs_at(op, "res_attrs", 0).is_empty() => p.ty(*only),
        _ => p
            .text("(")
            .list(results.iter().enumerate(), |p, (index, &ty)| {
                p.ty(ty).dictionary(" ", attrs_at(op, "res_attrs", index))
            })
            .text(")"),
    };
}

pub fn print_body(p: &mut Printer, body: Region) {
    if !body.is_empty() {
        p.text(" ").styled_region(body, RegionStyle::BODY);
    }
}
