//! Prints an op as a whole file, with its aliases and resources.

use std::io::Write;

use mlir_core::render::{Aliases, Omitted, Writer};
use mlir_core::{Op, Resource};
use rustc_hash::FxHashMap;

use super::{PrintOptions, PrintedNames, Printer};

/// A text without the digits of its large constants, which may be most of a model.
pub struct Printed {
    text: String,
    omitted: Vec<Omitted>,
}

impl Printed {
    pub fn write_to(&self, output: &mut impl Write) -> std::io::Result<()> {
        let mut digits = String::new();
        let mut written = 0;
        for constant in &self.omitted {
            digits.clear();
            constant.write_digits(&mut digits);
            output.write_all(&self.text.as_bytes()[written..constant.at])?;
            output.write_all(digits.as_bytes())?;
            written = constant.at;
        }
        output.write_all(&self.text.as_bytes()[written..])
    }
}

pub fn print(root: Op, resources: &[Resource], options: PrintOptions) -> String {
    print_with(Writer::default(), root, resources, options).out
}

/// Room for `bytes` spares the copies that a long text makes as it grows.
pub(crate) fn print_lazily(bytes: usize, root: Op, resources: &[Resource], options: PrintOptions) -> Printed {
    let mut writer = Writer::default();
    writer.out = String::with_capacity(bytes);
    writer.omitted = Some(Vec::new());
    let writer = print_with(writer, root, resources, options);
    Printed { text: writer.out, omitted: writer.omitted.unwrap_or_default() }
}

fn print_with(writer: Writer, root: Op, resources: &[Resource], options: PrintOptions) -> Writer {
    let names = PrintedNames::of(root, options);
    let mut printer = Printer::new(&names, options);
    printer.writer = writer;
    printer.writer.versions = options.versions;
    printer.writer.aliases = (!options.local_scope).then(Aliases::default);
    // Which aliases there are is known only once all is printed. If there are any, it is printed again.
    printer.op(root).text("\n");
    if printer.writer.aliases.as_mut().is_some_and(Aliases::assign_names) {
        printer.writer.out.clear();
        if let Some(omitted) = &mut printer.writer.omitted {
            omitted.clear();
        }
        printer.writer.alias_definitions(false);
        printer.op(root).text("\n").writer.alias_definitions(true);
    }
    if let Some(aliases) = printer.writer.aliases.take() {
        let external = resources.iter().filter(|resource| resource.is_external).collect();
        let used = used_dialect_resources(resources, &aliases);
        write_metadata(&mut printer.writer, [("dialect_resources", used), ("external_resources", external)]);
    }
    printer.writer
}

fn used_dialect_resources<'a>(resources: &'a [Resource], aliases: &Aliases) -> Vec<&'a Resource> {
    let builtin = resources.iter().filter(|resource| resource.is_builtin());
    let mut by_key: FxHashMap<&str, &Resource> = builtin.map(|resource| (&*resource.key, resource)).collect();
    let mut used: Vec<_> = aliases.resource_keys().filter_map(|key| by_key.remove(key)).collect();
    // We cannot tell which of another dialect's resources are used, so they all stay.
    used.extend(resources.iter().filter(|resource| !resource.is_external && !resource.is_builtin()));
    used
}

fn write_metadata(writer: &mut Writer, sections: [(&str, Vec<&Resource>); 2]) {
    let mut sections = sections.into_iter().filter(|(_, resources)| !resources.is_empty()).peekable();
    if sections.peek().is_none() {
        return;
    }
    writer.text("\n{-#\n").separated(",\n", sections, |writer, (name, resources)| {
        writer.text("  ").text(name).text(": {\n");
        writer.separated(",\n", resources.chunk_by(|a, b| a.group == b.group), |writer, group| {
            writer.text("    ").text(group[0].group).text(": {\n").separated(",\n", group, write_entry).text("\n    }")
        });
        writer.text("\n  }")
    });
    writer.text("\n#-}\n");
}

fn write_entry<'w>(writer: &'w mut Writer, resource: &&Resource) -> &'w mut Writer {
    let start = writer.text("      ").keyword_or_string(resource.key.as_bytes()).text(": ").out.len();
    writer.text(&resource.value);
    if resource.value.starts_with("\"0x") && !resource.is_external {
        writer.out[start + 3..].make_ascii_uppercase();
    }
    writer
}
