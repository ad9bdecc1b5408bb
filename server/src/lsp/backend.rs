//! Routes each message of the protocol. A change is queued before its handler first waits, which keeps changes in order.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use mlir_ide::{AnyFile, Document, Refusal};
use mlir_workspace::{Cancelled, Host, Options};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;
use tower_lsp_server::{Client, LanguageServer};

use super::capabilities::{self, Abilities};
use super::convert::Lines;
use super::lifetime::Lifetime;
use super::main_loop::{DiskChange, Message, Snapshot, State};
use super::watcher::Watcher;
use super::{actions, commands, features, status, tokens};
use crate::uri::path_of;

const REQUEST_FAILED: i64 = -32803;

pub struct Backend {
    client: Client,
    messages: Sender<Message>,
    status: tokio::sync::mpsc::UnboundedSender<status::Event>,
    abilities: OnceLock<Abilities>,
    lifetime: Arc<Lifetime>,
    started: SystemTime,
}

/// One IR file, as a request sees it.
pub struct Request<'a> {
    pub snapshot: &'a Snapshot,
    pub document: Document<'a>,
    pub lines: Lines,
    pub uri: &'a Uri,
    pub version: Option<i32>,
}

pub fn refused(Refusal(reason): Refusal) -> Error {
    Error { code: ErrorCode::ServerError(REQUEST_FAILED), message: reason.into(), data: None }
}

pub fn unreadable() -> Error {
    Error::invalid_params("the file is not open and cannot be read")
}

/// Stops a request's work when the client cancels it, which drops its future.
#[derive(Default)]
struct CancelOnDrop(Arc<Mutex<Option<Canceller>>>);

type Canceller = Box<dyn Fn() + Send>;

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        if let Some(cancel) = self.0.lock().take() {
            cancel();
        }
    }
}

impl Backend {
    pub fn new(client: Client, options: Options, lifetime: Arc<Lifetime>) -> Self {
        let (status, events) = tokio::sync::mpsc::unbounded_channel();
        tokio::spawn(status::report(client.clone(), events));
        let host = Host::new(options);
        let loading = status.clone();
        host.on_loading(move |event| _ = loading.send(status::Event::Loading(event)));
        let state = State::new(host, status.clone());
        let (messages, inbox) = std::sync::mpsc::channel();
        super::spawn_or_log(move || state.run(&inbox));
        Self { client, messages, status, abilities: OnceLock::new(), lifetime, started: SystemTime::now() }
    }

    fn change(&self, change: impl FnOnce(&mut State) + Send + 'static) {
        _ = self.messages.send(Message::Change(Box::new(change)));
    }

    /// Answers on the pool. If a change gets in between, it starts over. A panic fails this request alone.
    async fn read<T: Send + 'static>(
        &self,
        answer: impl Fn(&Snapshot) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let answer = Arc::new(answer);
        loop {
            let guard = CancelOnDrop::default();
            let canceller = guard.0.clone();
            let (sender, receiver) = tokio::sync::oneshot::channel();
            let answer = answer.clone();
            let status = self.status.clone();
            _ = self.messages.send(Message::Read(Box::new(move |snapshot| {
                *canceller.lock() = Some(Box::new(snapshot.workspace.canceller()));
                // The client may have cancelled it while it was queued.
                if !sender.is_closed() {
                    _ = sender.send(snapshot.workspace.run(|_| answer(&snapshot)));
                    _ = status.send(status::Event::Answered);
                }
            })));
            match receiver.await {
                Ok(Ok(answer)) => return answer,
                Ok(Err(Cancelled)) => {}
                Err(_) => {
                    return Err(Error {
                        message: "the request failed; the server's log has the cause".into(),
                        ..Error::internal_error()
                    });
                }
            }
        }
    }

    /// Answers about one version of a file. A read that starts over must not answer about a later one.
    async fn on_version<T: Send + 'static>(
        &self,
        path: PathBuf,
        answer: impl Fn(&Snapshot, Option<i32>) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let asked_of = OnceLock::new();
        self.read(move |snapshot| {
            let version = snapshot.open.get(&path).map(|file| file.version);
            if *asked_of.get_or_init(|| version) != version {
                return Err(Error::content_modified());
            }
            answer(snapshot, version)
        })
        .await
    }

    /// Likewise, about IR. Any other file gets the default.
    async fn on_file<P, T>(&self, uri: Uri, params: P, answer: fn(&Request, &P) -> Result<T>) -> Result<T>
    where
        P: Send + Sync + 'static,
        T: Default + Send + 'static,
    {
        let path = path_of(&uri);
        self.on_version(path.clone(), move |snapshot, version| {
            let file = AnyFile::new(&snapshot.workspace, &path);
            if !file.is_ir() {
                return Ok(T::default());
            }
            let document = file.document().ok_or_else(unreadable)?;
            answer(&Request { snapshot, lines: snapshot.lines(document.text()), document, uri: &uri, version }, &params)
        })
        .await
    }

    /// Returns whether the client agreed.
    async fn register_watchers(&self) -> bool {
        let mut watchers: Vec<Value> =
            mlir_workspace::watched_files().into_iter().map(|glob| json!({"globPattern": glob})).collect();
        // For folders, which no pattern matches alone.
        watchers.push(json!({"globPattern": "**/*", "kind": WatchKind::Create | WatchKind::Delete}));
        let method = "workspace/didChangeWatchedFiles".to_owned();
        let registration =
            Registration { id: method.clone(), method, register_options: Some(json!({"watchers": watchers})) };
        self.client.register_capability(vec![registration]).await.is_ok()
    }

    fn watch_by_ourselves(&self) {
        match Watcher::start(self.messages.clone(), self.started) {
            Ok(watcher) => self.change(|state| state.watcher = Some(watcher)),
            Err(error) => tracing::warn!("cannot watch the disk: {error}"),
        }
    }

    async fn apply_action(&self, action: CodeAction) -> Result<()> {
        let edit = self.code_action_resolve(action).await?.edit.unwrap_or_default();
        let response = self.client.apply_edit(edit).await?;
        if !response.applied {
            return Err(refused(response.failure_reason.unwrap_or("the editor did not apply it".into()).into()));
        }
        Ok(())
    }
}

/// The client's workspace folders, from the newest field that it fills.
#[expect(deprecated, reason = "some clients send nothing else")]
fn workspace_folders(params: &InitializeParams) -> Vec<PathBuf> {
    if let Some(folders) = &params.workspace_folders
        && !folders.is_empty()
    {
        return folders.iter().map(|folder| path_of(&folder.uri)).collect();
    }
    let root = params.root_uri.as_ref().map(path_of).or_else(|| params.root_path.as_ref().map(Into::into));
    root.into_iter().filter(|root| root.is_absolute()).collect()
}

/// A request about a file: its method, where its parameters have the URI, and its handler.
macro_rules! on_file {
    ($($method:ident($params:ty $(, $field:ident)+) -> $result:ty = $handler:path;)*) => {$(
        async fn $method(&self, params: $params) -> Result<Option<$result>> {
            self.on_file(params$(.$field)+.uri.clone(), params, $handler).await
        }
    )*};
}

impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let folders = workspace_folders(&params);
        // `message::mend_initialize` has put all of them there.
        let declared = params.capabilities.experimental.unwrap_or_default();
        let abilities = Abilities::of(&declared, params.client_info.as_ref().map(|client| client.name.as_str()));
        _ = self.abilities.set(abilities);
        if let Some(id) = params.process_id {
            self.lifetime.clone().end_with_process(id);
        }
        let trusted = params.initialization_options.is_some_and(|options| options["trusted"] == true);
        self.change(move |state| {
            state.abilities = abilities;
            state.host.set_options(|options| {
                options.trusted |= trusted;
                options.folders = folders;
            });
        });
        let server_info =
            Some(ServerInfo { name: env!("CARGO_PKG_NAME").into(), version: Some(env!("CARGO_PKG_VERSION").into()) });
        Ok(InitializeResult { capabilities: capabilities::of_server(abilities), server_info, ..Default::default() })
    }

    async fn initialized(&self, _: InitializedParams) {
        let abilities = self.abilities.get().copied().unwrap_or_default();
        _ = self.status.send(status::Event::Initialized(abilities));
        let is_registered = abilities.takes_watchers && self.register_watchers().await;
        if !is_registered || !abilities.watches_files {
            self.watch_by_ourselves();
        }
    }

    async fn shutdown(&self) -> Result<()> {
        self.lifetime.note_shutdown();
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        self.change(|state| state.open(params.text_document));
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.change(|state| state.change(params));
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        self.change(|state| state.close(params.text_document.uri));
    }

    async fn did_save(&self, _: DidSaveTextDocumentParams) {}

    async fn did_change_configuration(&self, _: DidChangeConfigurationParams) {}

    async fn did_change_watched_files(&self, params: DidChangeWatchedFilesParams) {
        let paths = params.changes.iter().map(|event| path_of(&event.uri)).collect();
        let came_or_went = params.changes.iter().any(|event| event.typ != FileChangeType::CHANGED);
        _ = self.messages.send(Message::Disk(DiskChange { paths, came_or_went }));
    }

    async fn did_change_workspace_folders(
        &self,
        DidChangeWorkspaceFoldersParams { event }: DidChangeWorkspaceFoldersParams,
    ) {
        self.change(move |state| {
            state.host.set_options(|options| {
                options.folders.retain(|folder| event.removed.iter().all(|removed| path_of(&removed.uri) != *folder));
                options.folders.extend(event.added.iter().map(|added| path_of(&added.uri)));
            });
        });
    }

    on_file! {
        hover(HoverParams, text_document_position_params, text_document) -> Hover = features::hover;
        goto_definition(GotoDefinitionParams, text_document_position_params, text_document) -> GotoDefinitionResponse = features::definition;
        document_highlight(DocumentHighlightParams, text_document_position_params, text_document) -> Vec<DocumentHighlight> = features::highlights;
        document_symbol(DocumentSymbolParams, text_document) -> DocumentSymbolResponse = features::outline;
        prepare_call_hierarchy(CallHierarchyPrepareParams, text_document_position_params, text_document) -> Vec<CallHierarchyItem> = features::callable;
        incoming_calls(CallHierarchyIncomingCallsParams, item) -> Vec<CallHierarchyIncomingCall> = features::incoming_calls;
        outgoing_calls(CallHierarchyOutgoingCallsParams, item) -> Vec<CallHierarchyOutgoingCall> = features::outgoing_calls;
        folding_range(FoldingRangeParams, text_document) -> Vec<FoldingRange> = features::folds;
        selection_range(SelectionRangeParams, text_document) -> Vec<SelectionRange> = features::selection_ranges;
        document_link(DocumentLinkParams, text_document) -> Vec<DocumentLink> = features::links;
        completion(CompletionParams, text_document_position, text_document) -> CompletionResponse = features::completion;
        signature_help(SignatureHelpParams, text_document_position_params, text_document) -> SignatureHelp = features::signature_help;
        prepare_rename(TextDocumentPositionParams, text_document) -> PrepareRenameResponse = features::prepare_rename;
        rename(RenameParams, text_document_position, text_document) -> WorkspaceEdit = features::rename;
        inlay_hint(InlayHintParams, text_document) -> Vec<InlayHint> = features::inlay_hints;
        formatting(DocumentFormattingParams, text_document) -> Vec<TextEdit> = features::format;
        range_formatting(DocumentRangeFormattingParams, text_document) -> Vec<TextEdit> = features::format_range;
        code_lens(CodeLensParams, text_document) -> Vec<CodeLens> = features::lenses;
        semantic_tokens_full(SemanticTokensParams, text_document) -> SemanticTokensResult = tokens::full;
        semantic_tokens_full_delta(SemanticTokensDeltaParams, text_document) -> SemanticTokensFullDeltaResult = tokens::delta;
        semantic_tokens_range(SemanticTokensRangeParams, text_document) -> SemanticTokensRangeResult = tokens::in_range;
        code_action(CodeActionParams, text_document) -> CodeActionResponse = actions::list;
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let path = path_of(&params.text_document_position.text_document.uri);
        self.on_version(path.clone(), move |snapshot, _| features::references(snapshot, &path, &params)).await
    }

    async fn symbol(&self, params: WorkspaceSymbolParams) -> Result<Option<WorkspaceSymbolResponse>> {
        self.read(move |snapshot| Ok(Some(features::workspace_symbols(snapshot, &params.query)))).await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let ticket: actions::Ticket = parse(action.data.clone())?;
        self.on_file(ticket.uri.clone(), (ticket, action), actions::resolve).await
    }

    async fn code_lens_resolve(&self, lens: CodeLens) -> Result<CodeLens> {
        let command = self.on_file(parse(lens.data.clone())?, lens.range, features::lens_command).await?;
        Ok(CodeLens { command, ..lens })
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.into_iter().next();
        let Some(handler) = commands::find(&params.command) else {
            return Err(Error::invalid_params(format!("there is no command '{}'", params.command)));
        };
        match handler {
            commands::Handler::ApplyAction => self.apply_action(parse(argument)?).await.map(|()| None),
            commands::Handler::Global(answer) => {
                self.read(move |snapshot| answer(snapshot, argument.as_ref()).map(Some)).await
            }
            commands::Handler::OnFile(answer) => {
                let arguments: commands::Arguments = parse(argument)?;
                self.on_file(arguments.uri.clone(), arguments, answer).await.map(Some)
            }
        }
    }
}

pub fn parse<T: serde::de::DeserializeOwned>(value: Option<Value>) -> Result<T> {
    serde_json::from_value(value.unwrap_or_default()).map_err(|error| Error::invalid_params(error.to_string()))
}
