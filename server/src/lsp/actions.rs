//! Code actions, and the workspace edits that they come to.

use mlir_ide::{Action, FileEdit, Outcome};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::backend::{Request, refused};
use super::commands::APPLY_ACTION;
use crate::uri::uri_of;

/// The id of the annotation that asks the user before attributes are dropped.
const DROPS: &str = "drops";

/// What a listed action is resolved by.
#[derive(Serialize, Deserialize)]
pub struct Ticket {
    pub uri: Uri,
    version: Option<i32>,
    range: Range,
    id: String,
}

pub fn list(request: &Request, params: &CodeActionParams) -> Result<Option<CodeActionResponse>> {
    let abilities = request.snapshot.abilities;
    let can_wait_for_edit = abilities.resolves_edits || abilities.needs_action_commands;
    let mut listed = Vec::new();
    for action in request.document.actions(request.lines.span(params.range)) {
        // The workspace's code runs only once the user has picked it.
        if !is_of_kinds(&action, params.context.only.as_deref()) || (action.runs_code && !can_wait_for_edit) {
            continue;
        }
        let ticket =
            Ticket { uri: request.uri.clone(), version: request.version, range: params.range, id: action.id.clone() };
        let mut action = unresolved(request, action, &ticket, &params.context);
        if !can_wait_for_edit && action.disabled.is_none() {
            match resolve(request, &(ticket, action.clone())) {
                Ok(resolved) => action = resolved,
                Err(error) => action.disabled = Some(CodeActionDisabled { reason: error.message.into() }),
            }
        }
        match (action.disabled.is_some(), abilities.needs_action_commands) {
            (false, true) => {
                listed.push(Command::new(action.title.clone(), APPLY_ACTION.into(), Some(vec![json!(action)])).into())
            }
            (false, false) => listed.push(action.into()),
            (true, false) if abilities.shows_disabled_actions => listed.push(action.into()),
            (true, _) => {}
        }
    }
    Ok(Some(listed))
}

/// A kind covers those below it, as `refactor` does `refactor.inline`.
fn is_of_kinds(action: &Action, only: Option<&[CodeActionKind]>) -> bool {
    let covers = |kind: &CodeActionKind| {
        action.kind.strip_prefix(kind.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };
    only.is_none_or(|only| only.iter().any(covers))
}

fn unresolved(request: &Request, action: Action, ticket: &Ticket, context: &CodeActionContext) -> CodeAction {
    let diagnostics = action.fixes.map(|(code, span)| {
        let range = request.lines.range(span);
        let code = Some(NumberOrString::String(code.name().into()));
        context.diagnostics.iter().filter(|own| own.range == range && own.code == code).cloned().collect()
    });
    let is_preferred = action.is_preferred && request.snapshot.abilities.shows_preferred_actions;
    CodeAction {
        title: action.title,
        kind: Some(CodeActionKind::new(action.kind)),
        diagnostics,
        is_preferred: is_preferred.then_some(true),
        disabled: action.disabled.map(|refusal| CodeActionDisabled { reason: refusal.0 }),
        data: Some(json!(ticket)),
        ..Default::default()
    }
}

pub fn resolve(request: &Request, (ticket, action): &(Ticket, CodeAction)) -> Result<CodeAction> {
    if ticket.version != request.version {
        return Err(Error::content_modified());
    }
    let mut outcome = request.document.resolve_action(request.lines.span(ticket.range), &ticket.id).map_err(refused)?;
    // The title may have said so already.
    let announced = action.title.split_once("(drops ").map_or("", |(_, names)| names.trim_end_matches(')'));
    outcome.dropped_attrs.retain(|name| announced.split(", ").all(|announced| announced != name));
    Ok(CodeAction { edit: Some(workspace_edit(request, outcome)?), ..action.clone() })
}

/// For this version of the file only, where the client can tell versions apart.
pub fn workspace_edit(request: &Request, outcome: Outcome) -> Result<WorkspaceEdit> {
    let abilities = request.snapshot.abilities;
    if let Some(text) = outcome.new_file {
        return new_file(request, text);
    }
    if let Some(change) = outcome.other_file {
        return other_file(request, change);
    }
    let edits = request.lines.edits(outcome.edits);
    let dropped = outcome.dropped_attrs.join(", ");
    if !dropped.is_empty() && !abilities.confirms_edits {
        return Err(refused(format!("it would drop {dropped}, and the editor cannot ask first").into()));
    }
    if !abilities.versioned_edits {
        return Ok(WorkspaceEdit::new([(request.uri.clone(), edits)].into()));
    }
    let annotated = |text_edit| {
        if dropped.is_empty() {
            OneOf::Left(text_edit)
        } else {
            OneOf::Right(AnnotatedTextEdit { text_edit, annotation_id: DROPS.into() })
        }
    };
    let text_document = OptionalVersionedTextDocumentIdentifier { uri: request.uri.clone(), version: request.version };
    let warning =
        ChangeAnnotation { label: format!("Drops {dropped}"), needs_confirmation: Some(true), description: None };
    Ok(WorkspaceEdit {
        changes: None,
        document_changes: Some(DocumentChanges::Edits(vec![TextDocumentEdit {
            text_document,
            edits: edits.into_iter().map(annotated).collect(),
        }])),
        change_annotations: (!dropped.is_empty()).then(|| [(DROPS.into(), warning)].into()),
    })
}

/// Beside the document, under a name that no file has.
fn new_file(request: &Request, text: String) -> Result<WorkspaceEdit> {
    let path = &request.document.path;
    let refusal = || refused("the editor cannot create a file beside this one".into());
    if !path.is_absolute() || !request.snapshot.abilities.creates_files {
        return Err(refusal());
    }
    let mut candidates = (1..).map(|number| path.with_extension(format!("repro{number}.mlir")));
    let free = candidates.find(|path| !path.exists() && !request.snapshot.open.contains_key(path));
    let uri = free.and_then(|path| uri_of(&path)).ok_or_else(refusal)?;
    Ok(creation(uri, text))
}

fn other_file(request: &Request, FileEdit { path, is_new, edit }: FileEdit) -> Result<WorkspaceEdit> {
    let snapshot = request.snapshot;
    let cannot = |verb| refused(format!("the editor cannot {verb} {}", path.display()).into());
    let uri = snapshot.uri(&path).ok_or_else(|| cannot("name"))?;
    if is_new {
        return if snapshot.abilities.creates_files { Ok(creation(uri, edit.text)) } else { Err(cannot("create")) };
    }
    let text = snapshot.workspace.text(&path).ok_or_else(|| cannot("read"))?;
    let edits = snapshot.lines(&text).edits(vec![edit]);
    if !snapshot.abilities.versioned_edits {
        return Ok(WorkspaceEdit::new([(uri, edits)].into()));
    }
    let text_document =
        OptionalVersionedTextDocumentIdentifier { uri, version: snapshot.open.get(&path).map(|file| file.version) };
    let change = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
    Ok(WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![change])), ..Default::default() })
}

fn creation(uri: Uri, text: String) -> WorkspaceEdit {
    let create = ResourceOp::Create(CreateFile { uri: uri.clone(), options: None, annotation_id: None });
    let edits = vec![OneOf::Left(TextEdit::new(Range::default(), text))];
    let fill =
        TextDocumentEdit { text_document: OptionalVersionedTextDocumentIdentifier { uri, version: None }, edits };
    let steps = vec![DocumentChangeOperation::Op(create), DocumentChangeOperation::Edit(fill)];
    WorkspaceEdit { document_changes: Some(DocumentChanges::Operations(steps)), ..Default::default() }
}
