//! Every hook can be a closure that holds what was made at run time.

use std::sync::Arc;

use mlir_core::def::{AttrConstraint, BlockCount, Dialect, Dialects, OpDef, ParamDef, Traits, TypeConstraint};
use mlir_core::{Attr, Module, Name};
use mlir_syntax::format::{ArgKind, Directive, ParamDirective};
use mlir_syntax::{
    ArgumentNames, DeclareParamSyntax, DeclareSyntax, Expressible, ModuleText, PrintOptions, ResultNames,
};

struct Sample {
    builtin: Arc<Dialect>,
    sample: Arc<Dialect>,
}

impl Dialects for Sample {
    fn get(&self, name: &str) -> Option<Arc<Dialect>> {
        [&self.builtin, &self.sample].into_iter().find(|dialect| dialect.name == name).cloned()
    }

    fn names(&self) -> Vec<Name> {
        vec![self.builtin.name, self.sample.name]
    }
}

/// Parses and prints the text, with what `declare` puts in the dialect `sample`.
fn reprint(text: &str, declare: impl FnOnce(&mut Dialect)) -> String {
    let mut builtin = Dialect::new("builtin", "");
    builtin.op("builtin.module", "").region("body", BlockCount::Any).traits(Traits::NO_TERMINATOR);
    let mut sample = Dialect::new("sample", "");
    declare(&mut sample);
    let dialects = Sample { builtin: Arc::new(builtin), sample: Arc::new(sample) };
    Module::parse(text, &dialects).unwrap().print(PrintOptions::default())
}

fn source(dialect: &mut Dialect) -> &mut OpDef {
    dialect.op("sample.source", "").result("result", TypeConstraint::any()).format("attr-dict `:` type($result)")
}

#[track_caller]
fn assert_has_line(printed: &str, line: &str) {
    assert!(printed.lines().any(|printed| printed.trim() == line), "{printed}");
}

#[test]
fn a_directive_captures() {
    let read = String::from("old");
    let written = String::from("new");
    let directive = Directive::from_closures(
        String::from("Marked"),
        vec![vec![ArgKind::Attr]],
        move |parser, args| {
            parser.expect(&read)?;
            args[0].attr = Some(Attr::string(parser.keyword()?));
            Ok(())
        },
        move |printer, _, args| {
            printer.text(&written).text(" ").text(args[0].attr.as_ref().unwrap().as_str().unwrap());
        },
    );
    assert!(!directive.fits("Marked", &[ArgKind::Values]));

    let printed = reprint("sample.marked old word", |dialect| {
        let op = dialect.op("sample.marked", "").attr("mark", AttrConstraint::any());
        op.format_with("custom<Marked>($mark) attr-dict", [directive]);
    });
    assert_has_line(&printed, "sample.marked new word");
}

#[test]
fn a_directive_of_a_type_captures() {
    let read = String::from("old");
    let written = String::from("new");
    let directive = ParamDirective::from_closures(
        String::from("Marked"),
        1,
        move |parser, params| {
            parser.expect(&read)?;
            params[0] = Some(Attr::string(parser.keyword()?));
            Ok(())
        },
        move |writer, params| {
            writer.text(&written).text(" ").text(params[0].as_ref().unwrap().as_str().unwrap());
        },
    );
    let marked = ParamDef::new("sample.marked", "").param("mark", AttrConstraint::any());
    let marked = Arc::new(marked.format_with("`<` custom<Marked>($mark) `>`", &[directive]));

    let printed = reprint("%0 = sample.source : !sample.marked<old word>", |dialect| {
        source(dialect.add_type(&marked));
    });
    assert_has_line(&printed, "%0 = sample.source : !sample.marked<new word>");
}

#[test]
fn result_names_capture() {
    let chosen = String::from("chosen");
    let printed = reprint("%0 = sample.source : i8", |dialect| {
        source(dialect).with(ResultNames::new(move |op, name| name(op.result(0), &chosen)));
    });
    assert_has_line(&printed, "%chosen = sample.source : i8");
}

#[test]
fn argument_names_capture() {
    let chosen = String::from("chosen");
    let names = ArgumentNames::new(move |_, region, name| region.args().for_each(|arg| name(arg, &chosen)));
    let printed = reprint("\"sample.holder\"() ({ ^entry(%0: i8): }) : () -> ()", |dialect| {
        dialect.op("sample.holder", "").region("body", BlockCount::Any).traits(Traits::NO_TERMINATOR).with(names);
    });
    assert_has_line(&printed, "^bb0(%chosen: i8):");
}

#[test]
fn expressible_captures() {
    let allowed = String::from("i8");
    let printed = reprint("%0 = sample.source : i8\n%1 = sample.source : i16", |dialect| {
        source(dialect).with(Expressible::new(move |op| op.result_type().to_string() == allowed));
    });
    assert_has_line(&printed, "%0 = sample.source : i8");
    assert_has_line(&printed, "%1 = \"sample.source\"() : () -> i16");
}
