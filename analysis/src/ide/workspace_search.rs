//! Searches all the IR files of the workspace. Only a file whose text holds what is sought gets parsed.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Symbol, SymbolKind};
use crate::locate::Entity;
use crate::{Analysis, Document, Place, workspace};

const MOST_SYMBOLS: usize = 256;

impl Analysis {
    fn documents_with(&self, holds: impl Fn(&str) -> bool) -> impl Iterator<Item = Document<'_>> {
        let open = self.open.iter().filter(|path| !crate::is_definition(path)).cloned();
        let on_disk = workspace::folders(&self.db).iter().flat_map(|folder| self.ir_files(folder)).flatten();
        on_disk.chain(open).collect::<BTreeSet<PathBuf>>().into_iter().filter_map(move |path| {
            mlir_core::cancel::poll();
            let text = self.text(&path).filter(|text| holds(&text.slice(text.span())))?;
            Some(if self.open.contains(&path) { self.document(&path) } else { self.detached(&path, text) })
        })
    }

    /// The symbols whose names hold the query, in any case.
    pub fn workspace_symbols(&self, query: &str) -> Vec<(PathBuf, Symbol)> {
        let query = query.trim_start_matches('@').to_ascii_lowercase();
        let holds = |text: &str| memchr::memmem::find(text.to_ascii_lowercase().as_bytes(), query.as_bytes()).is_some();
        let is_wanted = |symbol: &Symbol| {
            symbol.name.starts_with(['@', '#', '!']) && symbol.kind != SymbolKind::Dump && holds(&symbol.name)
        };
        let of_file = |document: Document| {
            let symbols = document.outline().into_iter().flat_map(Symbol::flattened).filter(is_wanted);
            symbols.map(|symbol| (document.path.clone(), symbol)).collect::<Vec<_>>()
        };
        self.documents_with(holds).flat_map(of_file).take(MOST_SYMBOLS).collect()
    }

    /// Where the op, type or attribute of this full name is used.
    pub fn uses_in_workspace(&self, name: &str) -> Vec<Place> {
        let mnemonic = name.split_once('.').map_or(name, |(_, mnemonic)| mnemonic);
        let documents =
            self.documents_with(|text| memchr::memmem::find(text.as_bytes(), mnemonic.as_bytes()).is_some());
        let mut places: Vec<Place> = documents
            .flat_map(|document| {
                document.uses_of(name).into_iter().map(|span| document.place(span)).collect::<Vec<_>>()
            })
            .collect();
        places.sort();
        places
    }
}

impl Document<'_> {
    /// For an op, a type or an attribute, in the whole workspace.
    pub fn references(&self, offset: u32, with_definition: bool) -> Vec<Place> {
        let view = self.parse.view();
        match self.entity_at(&view, offset).map(|(entity, _)| entity) {
            None => Vec::new(),
            Some(Entity::Op(op)) => self.analysis.uses_in_workspace(view.op(op).name()),
            Some(Entity::Param(def)) => self.analysis.uses_in_workspace(def.name),
            Some(entity) => {
                let wanted =
                    self.occurrences_of(&view, &entity).into_iter().filter(|own| with_definition || !own.is_definition);
                wanted.map(|occurrence| self.place(occurrence.span)).collect()
            }
        }
    }
}
