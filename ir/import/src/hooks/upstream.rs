//! Directives that MLIR's headers offer to any dialect.

use mlir_core::Op;
use mlir_syntax::format::ArgKind::{Code, Types, Values};
use mlir_syntax::format::{Arg, Directive, Shown};
use mlir_syntax::{Parsed, Parser, Printer};

pub(super) const DIRECTIVES: &[Directive] = &[
    Directive {
        name: "AsyncDependencies",
        signatures: &[&[Types, Values]],
        parse: parse_dependencies,
        print: print_dependencies,
    },
    Directive {
        name: "SemiFunctionType",
        signatures: &[&[Types, Types], &[Types, Types, Code]],
        parse: parse_semi_function,
        print: print_semi_function,
    },
];

/// `async [%a, %b]`, where each half is optional.
fn parse_dependencies(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    let span = p.span();
    if p.eat("async") {
        if p.named_results() == 0 {
            return p.error(span, "needs to be named when marked 'async'");
        }
        // The token is the last result.
        let Some(token) = p.def().results.last().and_then(|token| token.constraint.buildable) else {
            return p.give_up();
        };
        args[0].types.push(token);
    }
    if p.at("[") {
        args[1].values = p.operands_in("[", "]")?;
    }
    Ok(())
}

fn print_dependencies(p: &mut Printer, _: Op, args: Shown) {
    let is_async = !args[0].types.is_empty();
    p.text(if is_async { "async" } else { "" });
    if !args[1].values.is_empty() {
        p.text(if is_async { " [" } else { "[" }).values(args[1].values.iter().copied()).text("]");
    }
}

/// `(input) -> results`, or where there are no results the input alone.
fn parse_semi_function(p: &mut Parser, args: &mut [Arg]) -> Parsed {
    if args.len() == 2 && !p.at("(") {
        return p.ty().map(|input| args[0].types.push(input));
    }
    args[0].types.push(p.enclosed("(", ")", Parser::ty)?);
    p.expect("->")?;
    p.result_types().map(|results| args[1].types = results)
}

fn print_semi_function(p: &mut Printer, _: Op, args: Shown) {
    let (input, results) = (args[0].types.iter().copied(), args[1].types.iter().copied());
    if results.len() == 0 {
        p.types(input)
    } else {
        p.function_type(input, results)
    };
}
