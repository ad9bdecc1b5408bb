//! Searches all the IR files of the workspace. Only a file whose text holds what is sought gets parsed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use memchr::memmem;
use mlir_workspace::{Place, Workspace};

use super::{Symbol, SymbolKind};
use crate::locate::Entity;
use crate::{AnyFile, Document};

const MOST_SYMBOLS: usize = 256;

fn documents_with(workspace: &Workspace, holds: impl Fn(&str) -> bool) -> impl Iterator<Item = Document<'_>> {
    let open = workspace.open_files();
    let mut paths = BTreeSet::<PathBuf>::new();
    for folder in &workspace.options().folders {
        paths.extend(workspace.ir_files(folder).flatten());
    }
    paths.extend(open.iter().filter(|path| AnyFile::new(workspace, path).is_ir()).cloned());
    paths.into_iter().filter_map(move |path| {
        mlir_core::cancel::poll();
        let text = workspace.text(&path).filter(|text| holds(&text.slice(text.span())))?;
        let is_open = open.contains(&path);
        Some(if is_open { Document::of_file(workspace, &path) } else { Document::detached(workspace, &path, text) })
    })
}

/// The symbols whose names hold the query, in any case.
pub fn workspace_symbols(workspace: &Workspace, query: &str) -> Vec<(PathBuf, Symbol)> {
    let query = query.trim_start_matches('@').to_ascii_lowercase();
    let holds = |text: &str| memmem::find(text.to_ascii_lowercase().as_bytes(), query.as_bytes()).is_some();
    let is_wanted = |symbol: &Symbol| {
        symbol.name.starts_with(['@', '#', '!']) && symbol.kind != SymbolKind::Dump && holds(&symbol.name)
    };
    let of_file = |document: Document| {
        let symbols = document.outline().into_iter().flat_map(Symbol::flattened).filter(is_wanted);
        symbols.map(|symbol| (document.path.clone(), symbol)).collect::<Vec<_>>()
    };
    documents_with(workspace, holds).flat_map(of_file).take(MOST_SYMBOLS).collect()
}

/// Where the op, type or attribute of this full name is used.
pub fn uses_in_workspace(workspace: &Workspace, name: &str) -> Vec<Place> {
    // The dialect's name may be left out.
    let mnemonic = name.split_once('.').map_or(name, |(_, mnemonic)| mnemonic);
    let mut places = Vec::new();
    for document in documents_with(workspace, |text| memmem::find(text.as_bytes(), mnemonic.as_bytes()).is_some()) {
        places.extend(document.uses_of(name).into_iter().map(|span| document.place(span)));
    }
    places.sort();
    places
}

impl Document<'_> {
    /// For an op, a type or an attribute, in the whole workspace.
    pub fn references(&self, offset: u32, with_definition: bool) -> Vec<Place> {
        let view = self.parse.view();
        let Some((entity, _)) = self.entity_at(&view, offset) else { return Vec::new() };
        match entity {
            Entity::Op(op) => uses_in_workspace(self.workspace, view.op(op).name()),
            Entity::Param(def) => uses_in_workspace(self.workspace, def.name),
            _ => {
                let mut occurrences = self.occurrences_of(&view, &entity);
                occurrences.retain(|occurrence| with_definition || !occurrence.is_definition);
                occurrences.into_iter().map(|occurrence| self.place(occurrence.span)).collect()
            }
        }
    }
}
