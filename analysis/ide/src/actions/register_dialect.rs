//! Mends a missing registration in `mlir-analyzer.toml`, which is made if there is none.
//!
//! ```toml
//! dialects = ["build/toy.irdl.mlir"]
//! allow-unregistered = ["test"]
//! ```

use mlir_core::Code;
use mlir_syntax::Span;
use toml::de::{DeTable, DeValue};

use super::{Computed, FileEdit, Offers, Outcome, Selection};
use crate::{Document, TextEdit};
use mlir_workspace::CONFIG_FILE;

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
    let path = document.workspace.config_to_write(&document.path);
    let old = document.workspace.config_of(&document.path).map(|path| document.workspace.text(&path));
    let old = old.map(|text| text.ok_or(format!("{CONFIG_FILE} cannot be read"))).transpose()?;
    let text = old.as_ref().map_or("".into(), |text| text.slice(text.span()));
    let table = DeTable::parse(&text).map_err(|error| format!("{CONFIG_FILE} has an error: {}", error.message()))?;
    let entry = toml::Value::from(entry);
    let (at, new) = match table.get_ref().get(key).map(|list| (list.span(), list.get_ref())) {
        // Above any table, since a key below one belongs to it.
        None => (0, format!("{key} = [{entry}]{}", if text.contains("\r\n") { "\r\n" } else { "\n" })),
        Some((span, DeValue::Array(items))) => match items.last() {
            Some(last) => (last.span().end, format!(", {entry}")),
            None => (span.start + 1, entry.to_string()),
        },
        Some(_) => return Err(format!("`{key}` in {CONFIG_FILE} is not a list").into()),
    };
    let other_file = FileEdit { path, is_new: old.is_none(), edit: TextEdit::new(Span::empty(at as u32), new) };
    Ok(Outcome { other_file: Some(other_file), ..Outcome::default() })
}
