//! Code actions, and the workspace edits that they come to.

use mlir_analysis::{Action, FileEdit, Outcome};
use serde::{Deserialize, Serialize};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::backend::{Request, refused};
use super::convert::uri_of;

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
    let is_wanted = |action: &Action| {
        let covers = |kind: &CodeActionKind| {
            action.kind.strip_prefix(kind.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        (abilities.resolves_edits || !action.runs_code)
            && params.context.only.as_ref().is_none_or(|only| only.iter().any(covers))
    };
    let convert = |action: Action| {
        let ticket = Ticket { uri: request.uri.clone(), version: request.version, range: params.range, id: action.id };
        let is_fixed = |diagnostic: &&Diagnostic| {
            action.fixes.is_some_and(|(code, span)| {
                diagnostic.range == request.lines.range(span)
                    && diagnostic.code == Some(NumberOrString::String(code.name().into()))
            })
        };
        let listed = CodeAction {
            title: action.title,
            kind: Some(CodeActionKind::new(action.kind)),
            diagnostics: action.fixes.map(|_| params.context.diagnostics.iter().filter(is_fixed).cloned().collect()),
            is_preferred: action.is_preferred.then_some(true),
            disabled: action.disabled.map(|refusal| CodeActionDisabled { reason: refusal.0 }),
            data: serde_json::to_value(&ticket).ok(),
            ..Default::default()
        };
        if abilities.resolves_edits || listed.disabled.is_some() {
            return listed;
        }
        let disabled = |error: Error| CodeAction {
            disabled: Some(CodeActionDisabled { reason: error.message.into() }),
            ..listed.clone()
        };
        resolve(request, &(ticket, listed.clone())).unwrap_or_else(disabled)
    };
    let actions = request.document.actions(request.lines.span(params.range)).into_iter().filter(is_wanted).map(convert);
    Ok(Some(
        actions
            .filter(|action| abilities.shows_disabled_actions || action.disabled.is_none())
            .map(Into::into)
            .collect(),
    ))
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
    } else if let Some(change) = outcome.other_file {
        return other_file(request, change);
    }
    let (edits, dropped) = (request.lines.edits(outcome.edits), outcome.dropped_attrs.join(", "));
    if !dropped.is_empty() && !abilities.confirms_edits {
        return Err(refused(format!("it would drop {dropped}, and the editor cannot ask first").into()));
    } else if !abilities.versioned_edits {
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
    let (path, is_file) = (&request.document.path, request.document.path.is_absolute());
    let mut candidates = (1..).map(|number| path.with_extension(format!("repro{number}.mlir")));
    let free = candidates
        .find(|path| !path.exists() && !request.snapshot.open.contains_key(path))
        .filter(|_| is_file && request.snapshot.abilities.creates_files);
    let uri = free
        .and_then(|path| uri_of(&path))
        .ok_or_else(|| refused("the editor cannot create a file beside this one".into()))?;
    Ok(creation(uri, text))
}

fn other_file(request: &Request, FileEdit { path, is_new, edit }: FileEdit) -> Result<WorkspaceEdit> {
    let (snapshot, cannot) =
        (request.snapshot, |verb| refused(format!("the editor cannot {verb} {}", path.display()).into()));
    let uri = snapshot.uri(&path).ok_or_else(|| cannot("name"))?;
    if is_new {
        return if snapshot.abilities.creates_files { Ok(creation(uri, edit.text)) } else { Err(cannot("create")) };
    }
    let edits = snapshot.lines(&snapshot.analysis.text(&path).ok_or_else(|| cannot("read"))?).edits(vec![edit]);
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
