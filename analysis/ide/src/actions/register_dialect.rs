//! Mends a missing registration in `mlir-analyzer.toml`, which is made if there is none.
//!
//! ```toml
//! dialects = ["build/toy.irdl.mlir"]
//! allow-unregistered = ["test"]
//! ```

use mlir_core::Code;
use mlir_syntax::Span;
use mlir_workspace::CONFIG_FILE;
use toml::de::{DeTable, DeValue};

use super::{Computed, FileEdit, Offers, Outcome, Refusal, Selection};
use crate::{Document, TextEdit};

pub(super) fn offer(selection: &Selection, offers: &mut Offers) {
    let document = selection.document;
    for error in selection.errors().filter(|error| error.code == Code::UnregisteredDialect) {
        let Some(dialect) = error.dialect else { continue };
        let folder = document.workspace.config_to_write(&document.path).with_file_name("");
        for path in document.workspace.unused_definitions(&document.path, dialect) {
            let path = mlir_workspace::relative(&folder, &path);
            offers.add_fix(error, format!("Use the definition in {path}"), || add_to_list(document, "dialects", &path));
        }
        let title = format!("Allow the unregistered dialect '{dialect}' in {CONFIG_FILE}");
        offers.add_fix(error, title, || add_to_list(document, "allow-unregistered", dialect));
    }
}

fn add_to_list(document: &Document, key: &str, entry: &str) -> Computed {
    let workspace = document.workspace;
    let existing = workspace.config_of(&document.path);
    let edit = match &existing {
        Some(path) => {
            let text = workspace.text(path).ok_or_else(|| format!("{CONFIG_FILE} cannot be read"))?;
            insertion(&text.slice(text.span()), key, entry)?
        }
        None => insertion("", key, entry)?,
    };
    let other_file = FileEdit { path: workspace.config_to_write(&document.path), is_new: existing.is_none(), edit };
    Ok(Outcome { other_file: Some(other_file), ..Outcome::default() })
}

fn insertion(config: &str, key: &str, entry: &str) -> Result<TextEdit, Refusal> {
    let table = DeTable::parse(config).map_err(|error| format!("{CONFIG_FILE} has an error: {}", error.message()))?;
    let entry = toml::Value::from(entry);
    let insert = |offset: usize, text: String| TextEdit::new(Span::empty(offset as u32), text);

    let Some(list) = table.get_ref().get(key) else {
        // Above any table, since a key below one belongs to it.
        let newline = if config.contains("\r\n") { "\r\n" } else { "\n" };
        return Ok(insert(0, format!("{key} = [{entry}]{newline}")));
    };
    let DeValue::Array(items) = list.get_ref() else {
        return Err(format!("`{key}` in {CONFIG_FILE} is not a list").into());
    };
    Ok(match items.last() {
        Some(last) => insert(last.span().end, format!(", {entry}")),
        None => insert(list.span().start + "[".len(), entry.to_string()),
    })
}
