//! Each feature's answer in the protocol's terms.

use std::path::Path;

use mlir_ide::{self as ide, AnyFile, Calls, CompletionKind, FoldKind, HintKind};
use mlir_workspace::{Place, Position as At, Text};
use serde_json::json;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::backend::{Request, refused, unreadable};
use super::main_loop::Snapshot;
use super::plain_text;

type Answer<T> = Result<Option<T>>;

/// The client's own command that the lens of a pass log runs.
const SHOW_DUMP_CHANGE: &str = "mlir-analyzer.showDumpChange";

/// Each nests in the next, and JSON parsers limit nesting.
const MOST_SELECTION_RANGES: usize = 100;

impl Request<'_> {
    fn offset(&self, at: &TextDocumentPositionParams) -> u32 {
        self.lines.offset(at.position)
    }
}

pub fn hover(request: &Request, params: &HoverParams) -> Answer<Hover> {
    let Some((span, markdown)) = request.document.hover(request.offset(&params.text_document_position_params)) else {
        return Ok(None);
    };
    let content = if request.snapshot.abilities.plain_hovers {
        MarkupContent { kind: MarkupKind::PlainText, value: plain_text::from_markdown(&markdown) }
    } else {
        MarkupContent { kind: MarkupKind::Markdown, value: markdown }
    };
    Ok(Some(Hover { contents: HoverContents::Markup(content), range: Some(request.lines.range(span)) }))
}

pub fn definition(request: &Request, params: &GotoDefinitionParams) -> Answer<GotoDefinitionResponse> {
    let place = request.document.definition(request.offset(&params.text_document_position_params));
    Ok(request.snapshot.locations(&place).pop().map(Into::into))
}

pub fn references(snapshot: &Snapshot, path: &Path, params: &ReferenceParams) -> Answer<Vec<Location>> {
    let text = snapshot.workspace.text(path).ok_or_else(unreadable)?;
    let offset = snapshot.lines(&text).offset(params.text_document_position.position);
    let places = AnyFile::new(&snapshot.workspace, path).references(offset, params.context.include_declaration);
    Ok(places.map(|places| snapshot.locations(&places)))
}

pub fn highlights(request: &Request, params: &DocumentHighlightParams) -> Answer<Vec<DocumentHighlight>> {
    let highlight = |own: ide::Occurrence| {
        let kind = if own.is_definition { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ };
        DocumentHighlight { range: request.lines.range(own.span), kind: Some(kind) }
    };
    let occurrences = request.document.occurrences(request.offset(&params.text_document_position_params));
    Ok(Some(occurrences.into_iter().map(highlight).collect()))
}

/// Here and in completions, only the kinds that every client knows.
fn symbol_kind(kind: ide::SymbolKind) -> SymbolKind {
    match kind {
        ide::SymbolKind::Dump => SymbolKind::NAMESPACE,
        ide::SymbolKind::Module => SymbolKind::MODULE,
        ide::SymbolKind::Function => SymbolKind::FUNCTION,
        ide::SymbolKind::Global => SymbolKind::VARIABLE,
        ide::SymbolKind::TypeAlias => SymbolKind::CLASS,
        ide::SymbolKind::AttributeAlias => SymbolKind::CONSTANT,
    }
}

#[expect(deprecated, reason = "the field has no default")]
fn flat_symbol(symbol: &ide::Symbol, location: Location) -> SymbolInformation {
    SymbolInformation {
        name: symbol.name.clone(),
        kind: symbol_kind(symbol.kind),
        tags: None,
        deprecated: None,
        location,
        container_name: None,
    }
}

#[expect(deprecated, reason = "the field has no default")]
fn nested_symbol(request: &Request, symbol: ide::Symbol) -> DocumentSymbol {
    let children = Some(symbol.children.into_iter().map(|child| nested_symbol(request, child)).collect());
    DocumentSymbol {
        name: symbol.name,
        detail: Some(symbol.detail),
        kind: symbol_kind(symbol.kind),
        tags: None,
        deprecated: None,
        range: request.lines.range(symbol.span),
        selection_range: request.lines.range(symbol.name_span),
        children,
    }
}

pub fn outline(request: &Request, _: &DocumentSymbolParams) -> Answer<DocumentSymbolResponse> {
    let symbols = request.document.outline().into_iter();
    let flat = |symbol: ide::Symbol| {
        flat_symbol(&symbol, Location::new(request.uri.clone(), request.lines.range(symbol.span)))
    };
    Ok(Some(if request.snapshot.abilities.nested_symbols {
        DocumentSymbolResponse::Nested(symbols.map(|symbol| nested_symbol(request, symbol)).collect())
    } else {
        DocumentSymbolResponse::Flat(symbols.flat_map(ide::Symbol::flattened).map(flat).collect())
    }))
}

pub fn workspace_symbols(snapshot: &Snapshot, query: &str) -> WorkspaceSymbolResponse {
    let found = ide::workspace_symbols(&snapshot.workspace, query);
    let places: Vec<Place> =
        found.iter().map(|(path, symbol)| Place { path: path.clone(), at: At::Span(symbol.name_span) }).collect();
    let located = found.iter().zip(snapshot.locations(&places));
    WorkspaceSymbolResponse::Flat(located.map(|((_, symbol), location)| flat_symbol(symbol, location)).collect())
}

fn call_item(request: &Request, symbol: ide::Symbol) -> CallHierarchyItem {
    let DocumentSymbol { name, detail, kind, range, selection_range, .. } = nested_symbol(request, symbol);
    CallHierarchyItem { name, kind, tags: None, detail, uri: request.uri.clone(), range, selection_range, data: None }
}

pub fn callable(request: &Request, params: &CallHierarchyPrepareParams) -> Answer<Vec<CallHierarchyItem>> {
    let symbol = request.document.callable_at(request.offset(&params.text_document_position_params));
    Ok(symbol.map(|symbol| vec![call_item(request, symbol)]))
}

fn calls<T>(request: &Request, calls: Calls, make: fn(CallHierarchyItem, Vec<Range>) -> T) -> Answer<Vec<T>> {
    let call = |(other, spans): (ide::Symbol, Vec<_>)| {
        let ranges = spans.into_iter().map(|span| request.lines.range(span)).collect();
        make(call_item(request, other), ranges)
    };
    Ok(Some(calls.into_iter().map(call).collect()))
}

pub fn incoming_calls(
    request: &Request,
    params: &CallHierarchyIncomingCallsParams,
) -> Answer<Vec<CallHierarchyIncomingCall>> {
    let found = request.document.incoming_calls(request.lines.offset(params.item.selection_range.start));
    calls(request, found, |from, from_ranges| CallHierarchyIncomingCall { from, from_ranges })
}

pub fn outgoing_calls(
    request: &Request,
    params: &CallHierarchyOutgoingCallsParams,
) -> Answer<Vec<CallHierarchyOutgoingCall>> {
    let found = request.document.outgoing_calls(request.lines.offset(params.item.selection_range.start));
    calls(request, found, |to, from_ranges| CallHierarchyOutgoingCall { to, from_ranges })
}

pub fn folds(request: &Request, _: &FoldingRangeParams) -> Answer<Vec<FoldingRange>> {
    let range = |fold: ide::Fold| {
        let kind = match fold.kind {
            FoldKind::Code => None,
            FoldKind::Comment => Some(FoldingRangeKind::Comment),
            FoldKind::Section => Some(FoldingRangeKind::Region),
        };
        FoldingRange { start_line: fold.first_line, end_line: fold.last_line, kind, ..Default::default() }
    };
    let mut folds = request.document.folds();
    if let Some(most) = request.snapshot.abilities.most_folds
        && folds.len() > most
    {
        // The longest are the most useful.
        folds.sort_by_key(|fold| std::cmp::Reverse(fold.last_line - fold.first_line));
        folds.truncate(most);
        folds.sort_by_key(|fold| fold.first_line);
    }
    Ok(Some(folds.into_iter().map(range).collect()))
}

pub fn selection_ranges(request: &Request, params: &SelectionRangeParams) -> Answer<Vec<SelectionRange>> {
    let chain = |&position: &Position| {
        let spans = request
            .document
            .selection_ranges(request.lines.offset(position))
            .into_iter()
            .take(MOST_SELECTION_RANGES)
            .rev();
        let innermost = spans.fold(None, |parent: Option<SelectionRange>, span| {
            Some(SelectionRange { range: request.lines.range(span), parent: parent.map(Box::new) })
        });
        innermost.unwrap_or(SelectionRange { range: Range::new(position, position), parent: None })
    };
    Ok(Some(params.positions.iter().map(chain).collect()))
}

pub fn links(request: &Request, _: &DocumentLinkParams) -> Answer<Vec<DocumentLink>> {
    let link = |(span, place): (_, Place)| {
        let At::LineAndColumn(line, column) = place.at else { return None };
        let target = format!("{}#L{line},{column}", request.snapshot.uri(&place.path)?.as_str()).parse().ok();
        Some(DocumentLink { range: request.lines.range(span), target, tooltip: None, data: None })
    };
    Ok(Some(request.document.links().into_iter().filter_map(link).collect()))
}

pub fn completion(request: &Request, params: &CompletionParams) -> Answer<CompletionResponse> {
    let found = request.document.completions(request.offset(&params.text_document_position));
    let range = request.lines.range(found.span);
    let item = |(rank, item): (usize, ide::Completion)| {
        let kind = match item.kind {
            CompletionKind::Dialect => CompletionItemKind::MODULE,
            CompletionKind::Op => CompletionItemKind::METHOD,
            CompletionKind::Value => CompletionItemKind::VARIABLE,
            CompletionKind::Block => CompletionItemKind::REFERENCE,
            CompletionKind::Symbol => CompletionItemKind::FUNCTION,
            CompletionKind::Type => CompletionItemKind::CLASS,
            CompletionKind::Attribute => CompletionItemKind::VALUE,
            CompletionKind::Property => CompletionItemKind::PROPERTY,
            CompletionKind::EnumCase => CompletionItemKind::ENUM,
        };
        let (text, insert_text_format) = match item.snippet {
            Some(snippet) if request.snapshot.abilities.snippets => (snippet, Some(InsertTextFormat::SNIPPET)),
            _ => (item.label.clone(), None),
        };
        CompletionItem {
            kind: Some(kind),
            detail: Some(item.detail),
            sort_text: Some(format!("{rank:05}")),
            insert_text_format,
            text_edit: Some(TextEdit::new(range, text).into()),
            label: item.label,
            ..Default::default()
        }
    };
    let items = found.items.into_iter().enumerate().map(item).collect();
    Ok(Some(CompletionList { is_incomplete: found.is_incomplete, items }.into()))
}

pub fn signature_help(request: &Request, params: &SignatureHelpParams) -> Answer<SignatureHelp> {
    let Some(help) = request.document.signature_help(request.offset(&params.text_document_position_params)) else {
        return Ok(None);
    };
    let abilities = request.snapshot.abilities;
    let label = request.snapshot.lines(&Text::new(help.label.as_str()));
    let parameter = |range: &std::ops::Range<usize>| ParameterInformation {
        label: if abilities.label_offsets {
            ParameterLabel::LabelOffsets([range.start, range.end].map(|at| label.units(at as u32)))
        } else {
            ParameterLabel::Simple(help.label[range.clone()].to_owned())
        },
        documentation: None,
    };
    let active_parameter = help.active.map(|index| index as u32);
    // A client marks the first parameter unless it is told another.
    let parameters = active_parameter.is_some().then(|| help.parameters.iter().map(parameter).collect());
    let signature = SignatureInformation {
        label: help.label,
        documentation: Some(Documentation::String(help.summary)),
        parameters,
        active_parameter: if abilities.active_parameter_in_signature { active_parameter } else { None },
    };
    Ok(Some(SignatureHelp { signatures: vec![signature], active_signature: Some(0), active_parameter }))
}

pub fn prepare_rename(request: &Request, at: &TextDocumentPositionParams) -> Answer<PrepareRenameResponse> {
    let name = request.document.renamable_at(request.offset(at));
    Ok(name.map(|span| PrepareRenameResponse::Range(request.lines.range(span))))
}

pub fn rename(request: &Request, params: &RenameParams) -> Answer<WorkspaceEdit> {
    let edits =
        request.document.rename(request.offset(&params.text_document_position), &params.new_name).map_err(refused)?;
    super::actions::workspace_edit(request, edits.into()).map(Some)
}

pub fn inlay_hints(request: &Request, params: &InlayHintParams) -> Answer<Vec<InlayHint>> {
    let hint = |hint: ide::InlayHint| InlayHint {
        position: request.lines.position(hint.offset),
        label: hint.label.into(),
        kind: Some(if hint.kind == HintKind::Type { InlayHintKind::TYPE } else { InlayHintKind::PARAMETER }),
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: Some(hint.kind == HintKind::Operand),
        data: None,
    };
    Ok(Some(request.document.inlay_hints(request.lines.span(params.range)).into_iter().map(hint).collect()))
}

pub fn format(request: &Request, _: &DocumentFormattingParams) -> Answer<Vec<TextEdit>> {
    Ok(Some(request.lines.edits(request.document.format(request.document.text().span()))))
}

pub fn format_range(request: &Request, params: &DocumentRangeFormattingParams) -> Answer<Vec<TextEdit>> {
    Ok(Some(request.lines.edits(request.document.format(request.lines.span(params.range)))))
}

pub fn lenses(request: &Request, _: &CodeLensParams) -> Answer<Vec<CodeLens>> {
    let lens = |header| CodeLens { range: request.lines.range(header), command: None, data: Some(json!(request.uri)) };
    Ok(Some(request.document.later_dumps().into_iter().map(lens).collect()))
}

pub fn lens_command(request: &Request, range: &Range) -> Answer<Command> {
    let inert = |title: &str| Command::new(title.into(), String::new(), None);
    Ok(Some(match request.document.dump_change(request.lines.offset(range.start)) {
        None => inert("First dump of this op"),
        Some(change) if change.before == change.after => inert("No change"),
        Some(change) => {
            let title = format!("Show changes: +{} −{}", change.added_lines, change.removed_lines);
            Command::new(title, SHOW_DUMP_CHANGE.into(), Some(vec![json!({"uri": request.uri, "range": range})]))
        }
    }))
}
