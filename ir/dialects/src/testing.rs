//! What the dialects' tests are fed to.

use mlir_syntax::{Module, PrintOptions};

use crate::Builtins;

pub fn parse(text: &str) -> Module {
    Module::parse(text, &Builtins).unwrap_or_else(|errors| panic!("{errors:#?}"))
}

/// The ops of the module, with no indentation, aliases or `module` around them.
pub fn print(module: &Module) -> String {
    let text = module.print(PrintOptions { local_scope: true, ..PrintOptions::default() });
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines[1..lines.len() - 1].join("\n")
}

/// The text is valid, prints as itself but for indentation, and means the same in generic form.
#[track_caller]
pub fn round_trip(text: &str) {
    let (module, expected) = (parse(text), text.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n"));
    assert_eq!(print(&module), expected);
    assert_eq!(print(&parse(&module.print(PrintOptions { generic: true, ..PrintOptions::default() }))), expected);
}

#[track_caller]
pub fn transformed(pipeline: &str, text: &str) -> Module {
    let (mut module, pipeline) = (parse(text), crate::passes().pipeline(pipeline).unwrap());
    mlir_passes::PassManager::new(&mut module.ir, &Builtins).run(&pipeline, module.root).unwrap();
    module
}

/// The pipeline turns the first function into the second. Layout and names do not count.
#[track_caller]
pub fn transforms(pipeline: &str, before: &str, after: &str) {
    let (got, expected) = (print(&transformed(pipeline, before)), print(&parse(after)));
    assert!(got == expected, "from\n{before}\nexpected\n{expected}\nbut got\n{got}");
}

/// The text has one error, whose message holds `expected`.
#[track_caller]
pub fn rejects(text: &str, expected: &str) {
    let errors: Vec<String> =
        Module::parse(text, &Builtins).err().into_iter().flatten().map(|error| error.message).collect();
    assert!(matches!(&errors[..], [only] if only.contains(expected)), "expected {expected:?}, got {errors:#?}");
}

/// The canonicalizer turns the text into valid IR that prints as `expected`, but for indentation.
#[track_caller]
pub fn canonicalizes(text: &str, expected: &str) {
    round_trip(expected);
    assert_eq!(print(&transformed("canonicalize", text)), print(&parse(expected)));
}

/// A function around test ops, so that a table of cases need give only those.
pub struct Function {
    pub arguments: &'static str,
}

impl Function {
    /// If the ops end in `-> type`, it returns their `%r`.
    fn around(&self, ops: &str) -> String {
        let arguments = self.arguments;
        match ops.rsplit_once("\n-> ") {
            Some((ops, ty)) => format!("func.func @f({arguments}) -> {ty} {{\n{ops}\nreturn %r : {ty}\n}}"),
            None => format!("func.func @f({arguments}) {{\n{ops}\nreturn\n}}"),
        }
    }

    #[track_caller]
    pub fn rejects(&self, cases: &[(&str, &str)]) {
        cases.iter().for_each(|(ops, error)| rejects(&self.around(ops), error));
    }

    #[track_caller]
    pub fn canonicalizes(&self, cases: &[(&str, &str)]) {
        for (before, after) in cases {
            let result = before.rfind("\n-> ").map_or("", |start| &before[start..]);
            transforms("canonicalize", &self.around(before), &self.around(&format!("{after}{result}")));
        }
    }

    #[track_caller]
    pub fn keeps(&self, cases: &[&str]) {
        cases.iter().map(|ops| self.around(ops)).for_each(|text| transforms("canonicalize", &text, &text));
    }
}
