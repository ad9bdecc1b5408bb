//! What the client and the server can do.

use tower_lsp_server::ls_types::*;

use super::convert::Encoding;
use super::{commands, tokens};

/// The client's capabilities that change our answers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Abilities {
    pub encoding: Encoding,
    pub knows_action_kinds: bool,
    /// It takes code actions only as commands, whose edits the server then asks it to apply.
    pub needs_action_commands: bool,
    pub shows_preferred_actions: bool,
    pub resolves_edits: bool,
    pub shows_disabled_actions: bool,
    pub versioned_edits: bool,
    pub confirms_edits: bool,
    pub creates_files: bool,
    pub snippets: bool,
    pub plain_hovers: bool,
    pub label_offsets: bool,
    pub active_parameter_in_signature: bool,
    pub related_information: bool,
    pub fades_unused_code: bool,
    pub most_folds: Option<usize>,
    pub nested_symbols: bool,
    pub takes_watchers: bool,
    pub watches_files: bool,
    pub shows_progress: bool,
    pub prepares_renames: bool,
    pub refreshes_tokens: bool,
    pub refreshes_hints: bool,
}

impl Abilities {
    pub fn of(client: &serde_json::Value, name: Option<&str>) -> Self {
        let is_on = |pointer| client.pointer(pointer).is_some_and(|value| value == true || value.is_object());
        let lists = |pointer, wanted: &str| {
            let list = client.pointer(pointer).and_then(|list| list.as_array());
            list.is_some_and(|list| list.iter().any(|item| item == wanted))
        };
        let knows_action_kinds = is_on("/textDocument/codeAction/codeActionLiteralSupport");
        let resolves_edits = is_on("/textDocument/codeAction/dataSupport")
            && lists("/textDocument/codeAction/resolveSupport/properties", "edit");
        let takes_watchers = is_on("/workspace/didChangeWatchedFiles/dynamicRegistration");
        // Helix takes watchers, and then reports only the files that it saves itself.
        let only_claims_to_watch = name == Some("helix");
        let versioned_edits = is_on("/workspace/workspaceEdit/documentChanges");
        Self {
            encoding: if lists("/general/positionEncodings", "utf-8") { Encoding::Utf8 } else { Encoding::Utf16 },
            knows_action_kinds,
            needs_action_commands: !knows_action_kinds && !resolves_edits && is_on("/workspace/applyEdit"),
            shows_preferred_actions: is_on("/textDocument/codeAction/isPreferredSupport"),
            resolves_edits,
            shows_disabled_actions: is_on("/textDocument/codeAction/disabledSupport"),
            versioned_edits,
            confirms_edits: versioned_edits
                && is_on("/workspace/workspaceEdit/changeAnnotationSupport")
                && is_on("/textDocument/codeAction/honorsChangeAnnotations"),
            creates_files: lists("/workspace/workspaceEdit/resourceOperations", "create"),
            snippets: is_on("/textDocument/completion/completionItem/snippetSupport"),
            plain_hovers: lists("/textDocument/hover/contentFormat", "plaintext")
                && !lists("/textDocument/hover/contentFormat", "markdown"),
            label_offsets: is_on(
                "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
            ),
            active_parameter_in_signature: is_on(
                "/textDocument/signatureHelp/signatureInformation/activeParameterSupport",
            ),
            related_information: is_on("/textDocument/publishDiagnostics/relatedInformation"),
            fades_unused_code: is_on("/textDocument/publishDiagnostics/tagSupport"),
            most_folds: client
                .pointer("/textDocument/foldingRange/rangeLimit")
                .and_then(|limit| limit.as_u64()?.try_into().ok()),
            nested_symbols: is_on("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            shows_progress: is_on("/window/workDoneProgress"),
            prepares_renames: is_on("/textDocument/rename/prepareSupport"),
            refreshes_tokens: is_on("/workspace/semanticTokens/refreshSupport"),
            refreshes_hints: is_on("/workspace/inlayHint/refreshSupport"),
            takes_watchers,
            watches_files: takes_watchers && !only_claims_to_watch,
        }
    }
}

pub fn of_server(abilities: Abilities) -> ServerCapabilities {
    let characters = |all: &str| Some(all.chars().map(String::from).collect());
    let kinds = [
        CodeActionKind::QUICKFIX,
        CodeActionKind::REFACTOR_REWRITE,
        CodeActionKind::REFACTOR_INLINE,
        CodeActionKind::REFACTOR_EXTRACT,
    ];
    let actions =
        CodeActionOptions { code_action_kinds: Some(kinds.into()), resolve_provider: Some(true), ..Default::default() };
    let rename = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(OneOf::Left(true)) };
    ServerCapabilities {
        position_encoding: Some(if abilities.encoding == Encoding::Utf8 {
            PositionEncodingKind::UTF8
        } else {
            PositionEncodingKind::UTF16
        }),
        text_document_sync: Some(
            TextDocumentSyncOptions {
                open_close: Some(true),
                change: Some(TextDocumentSyncKind::INCREMENTAL),
                ..Default::default()
            }
            .into(),
        ),
        hover_provider: Some(true.into()),
        definition_provider: Some(OneOf::Left(true)),
        references_provider: Some(OneOf::Left(true)),
        document_highlight_provider: Some(OneOf::Left(true)),
        document_symbol_provider: Some(OneOf::Left(true)),
        workspace_symbol_provider: Some(OneOf::Left(true)),
        call_hierarchy_provider: Some(true.into()),
        folding_range_provider: Some(true.into()),
        selection_range_provider: Some(true.into()),
        document_link_provider: Some(DocumentLinkOptions {
            resolve_provider: None,
            work_done_progress_options: Default::default(),
        }),
        completion_provider: Some(CompletionOptions {
            trigger_characters: characters("%^@#!.<"),
            ..Default::default()
        }),
        signature_help_provider: Some(SignatureHelpOptions {
            trigger_characters: characters("(,%"),
            ..Default::default()
        }),
        rename_provider: Some(if abilities.prepares_renames { OneOf::Right(rename) } else { OneOf::Left(true) }),
        semantic_tokens_provider: Some(tokens::options().into()),
        inlay_hint_provider: Some(OneOf::Left(true)),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        code_action_provider: Some(if abilities.knows_action_kinds || abilities.resolves_edits {
            actions.into()
        } else {
            true.into()
        }),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(true) }),
        execute_command_provider: Some(ExecuteCommandOptions { commands: commands::names(), ..Default::default() }),
        workspace: Some(WorkspaceServerCapabilities { workspace_folders: Some(folders), file_operations: None }),
        ..Default::default()
    }
}
