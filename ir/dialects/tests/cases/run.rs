//! Holds each case against our own parser, verifier, printer and passes.

use mlir_core::def::{Dialects, Standing};
use mlir_core::{Attr, Module, Name, OpId};
use mlir_dialects::Builtins;
use mlir_passes::{Journal, PassManager, Rule};
use mlir_syntax::{Diagnostic, ModuleText, PrintOptions};

use crate::case::{Case, SEPARATOR, files_below, folder};
use crate::samples::WithSamples;

/// The faults of the folder's cases. With `UPDATE_EXPECT` set, it first writes their results into them.
pub fn check_folder(name: &str) -> Vec<String> {
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        for path in files_below(&folder(name), "mlir") {
            let updated = |case: &Case| {
                case.with_results(|pipeline| rewrite(&case.text, pipeline).map(|done| done.text).unwrap_or_default())
            };
            let sections: Vec<String> = Case::all_of(&path).iter().map(updated).collect();
            std::fs::write(&path, sections.join(SEPARATOR)).unwrap();
        }
    }
    Case::all_in(name).iter().filter_map(|case| Some(format!("{case}: {}", check(case).err()?))).collect()
}

pub fn check(case: &Case) -> Result<(), String> {
    if !case.errors.is_empty() {
        return check_errors(case);
    }
    let module = parse(&case.text)?;
    check_nothing_is_opaque(&module)?;
    check_round_trip(&module)?;
    check_round_trip(&with_attribute_on_each_op(&case.text)?)?;
    let before = body(&custom(&module));
    for expected in &case.rewrites {
        let after = rewrite(&case.text, &expected.pipeline)?.text;
        if expected.result.is_some() && after == before {
            return Err(format!("{} changes nothing", expected.pipeline));
        }
        match &expected.result {
            Some(result) => same(&expected.pipeline, result, &after)
                .map_err(|difference| format!("{difference}If that is right, UPDATE_EXPECT=1 writes it."))?,
            None => same(&expected.pipeline, &before, &after)?,
        }
    }
    Ok(())
}

pub fn same(what: &str, expected: &str, got: &str) -> Result<(), String> {
    if expected == got { Ok(()) } else { Err(format!("{what}: expected\n{expected}but got\n{got}")) }
}

pub fn errors(text: &str) -> Vec<Diagnostic> {
    Module::parse(text, &WithSamples).err().unwrap_or_default()
}

fn line_of(error: &Diagnostic, text: &str) -> usize {
    text[..error.span.start as usize].matches('\n').count() + 1
}

fn describe(errors: &[Diagnostic], text: &str) -> String {
    errors.iter().map(|error| format!("\n  line {}: {}", line_of(error, text), error.message)).collect()
}

pub fn parse(text: &str) -> Result<Module, String> {
    Module::parse(text, &Builtins).map_err(|errors| format!("unexpected errors:{}", describe(&errors, text)))
}

fn check_errors(case: &Case) -> Result<(), String> {
    let raised = errors(&case.text);
    let mut pairs = case.errors.iter().zip(&raised);
    let all_match = pairs
        .all(|(expected, error)| expected.line == line_of(error, &case.text) && error.message.contains(&expected.text));
    if all_match && raised.len() == case.errors.len() {
        return Ok(());
    }
    Err(format!("expected \"{}\", but got:{}", case.errors[0].text, describe(&raised, &case.text)))
}

/// An opaque op raises no error, so a case with one would pass whatever it held.
fn check_nothing_is_opaque(module: &Module) -> Result<(), String> {
    let mut outcome = Ok(());
    module.ir.op(module.root).walk(&mut |op| {
        if op.def().standing != Standing::Defined && Builtins.get(op.def().dialect()).is_some() {
            outcome = Err(format!("'{}' was not understood", op.name()));
        }
    });
    outcome
}

pub fn custom(module: &Module) -> String {
    module.print(PrintOptions { local_scope: true, ..PrintOptions::default() })
}

pub fn generic(module: &Module) -> String {
    module.print(PrintOptions { generic: true, local_scope: true, ..PrintOptions::default() })
}

/// Printed IR without a plain `module` around it.
pub fn body(printed: &str) -> String {
    let printed = printed.trim_end();
    match printed.strip_prefix("module {\n").and_then(|rest| rest.strip_suffix('}')) {
        Some(inner) => inner.lines().map(|line| format!("{}\n", line.strip_prefix("  ").unwrap_or(line))).collect(),
        None => format!("{printed}\n"),
    }
}

/// Both forms read back as the same IR.
fn check_round_trip(module: &Module) -> Result<(), String> {
    let meaning = generic(module);
    for printed in [&custom(module), &meaning] {
        let reread = parse(printed).map_err(|errors| format!("{errors}\nin what we print:\n{printed}"))?;
        same("after printing", &meaning, &generic(&reread))?;
    }
    Ok(())
}

/// Users put attributes of their own on any op, and no syntax may lose them.
pub fn with_attribute_on_each_op(text: &str) -> Result<Module, String> {
    let mut module = parse(text)?;
    let mut ops: Vec<OpId> = Vec::new();
    module.ir.op(module.root).walk(&mut |op| {
        if op.def().standing != Standing::Opaque {
            ops.push(op.id);
        }
    });
    for op in ops {
        module.ir.set_attr(op, "team.owner", Some(Attr::string("audio")));
    }
    Ok(module)
}

pub struct Rewritten {
    pub text: String,
    /// Each rule that fired, with the name of the op that it matched.
    pub fired: Vec<(Name, Rule)>,
}

pub fn rewrite(text: &str, pipeline: &str) -> Result<Rewritten, String> {
    let mut module = parse(text)?;
    let pipeline = mlir_dialects::passes().pipeline(pipeline).map_err(|error| error.to_string())?;
    let mut manager = PassManager::new(&mut module.ir, &Builtins);
    manager.editor.journal = Some(Journal::default());
    manager.run(&pipeline, module.root).map_err(|error| error.to_string())?;
    let journal = manager.editor.journal.take().unwrap_or_default();
    drop(manager);
    let fired = journal.fired.iter().map(|fired| (module.ir.op(fired.op).name(), fired.rule)).collect();
    Ok(Rewritten { text: body(&custom(&module)), fired })
}
