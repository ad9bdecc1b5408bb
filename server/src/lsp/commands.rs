//! The commands of `workspace/executeCommand`, for scripts and editors. `docs/protocol.md` describes each.

use mlir_ide::Graph;
use mlir_ide::PassSnapshot;
use mlir_workspace::{OpEntry, Span};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Range, Uri};

use super::actions::workspace_edit;
use super::backend::{Request, parse, refused};
use super::main_loop::Snapshot;
use crate::uri::path_of;

/// What a code action is, for a client that takes them only as commands.
pub const APPLY_ACTION: &str = "mlir-analyzer.applyAction";

#[derive(Deserialize)]
pub struct Arguments {
    pub uri: Uri,
    /// The whole file, if it is left out.
    range: Option<Range>,
    #[serde(default)]
    pipeline: String,
}

#[derive(Clone, Copy)]
pub enum Handler {
    Global(fn(&Snapshot, Option<&Value>) -> Result<Value>),
    OnFile(fn(&Request, &Arguments) -> Result<Value>),
    ApplyAction,
}

const COMMANDS: &[(&str, Handler)] = &[
    ("mlir-analyzer.passes", Handler::Global(passes)),
    ("mlir-analyzer.dialects", Handler::Global(dialects)),
    ("mlir-analyzer.isNamedAsIr", Handler::Global(is_named_as_ir)),
    ("mlir-analyzer.runPipeline", Handler::OnFile(run_pipeline)),
    ("mlir-analyzer.tracePipeline", Handler::OnFile(trace_pipeline)),
    ("mlir-analyzer.genericForm", Handler::OnFile(generic_form)),
    ("mlir-analyzer.reproducer", Handler::OnFile(reproducer)),
    ("mlir-analyzer.graphs", Handler::OnFile(graphs)),
    ("mlir-analyzer.dumpChange", Handler::OnFile(dump_change)),
    (APPLY_ACTION, Handler::ApplyAction),
];

pub fn names() -> Vec<String> {
    COMMANDS.iter().map(|(name, _)| (*name).to_owned()).collect()
}

pub fn find(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(own, _)| *own == name).map(|(_, handler)| *handler)
}

impl Arguments {
    fn span(&self, request: &Request) -> Span {
        self.range.map_or(request.document.text().span(), |range| request.lines.span(range))
    }
}

fn passes(snapshot: &Snapshot, argument: Option<&Value>) -> Result<Value> {
    let uri: Option<Uri> = argument.and_then(|argument| argument["uri"].as_str()?.parse().ok());
    let registry = match uri {
        Some(uri) => mlir_tools::passes(&snapshot.workspace, &path_of(&uri)),
        None => mlir_tools::builtin_passes(),
    };
    let built_in = registry.passes.iter().map(|pass| {
        let options: Value = pass
            .options
            .iter()
            .map(|option| json!({"name": option.name, "default": option.default, "summary": option.summary}))
            .collect();
        json!({"name": pass.argument, "summary": pass.summary, "options": options})
    });
    let own = registry
        .own
        .iter()
        .map(|(name, _)| json!({"name": name, "summary": "A pass of this workspace", "options": []}));
    Ok(built_in.chain(own).collect())
}

/// Of the file or folder that the argument names, or else of the first workspace folder.
fn dialects(snapshot: &Snapshot, argument: Option<&Value>) -> Result<Value> {
    let uri: Option<Uri> = parse(argument.and_then(|argument| argument.get("uri")).cloned())?;
    // A file that was never saved belongs to the first folder.
    let path = uri.as_ref().map_or("untitled".into(), path_of);
    let describe_op = |op: &OpEntry| {
        let mut described = json!({"name": op.name, "summary": op.summary, "understood": op.opaque.is_none()});
        if let Some(location) = snapshot.locations(&op.place).pop() {
            described["location"] = json!(location);
        }
        described
    };
    let describe = |name: &str| {
        let entry = snapshot.workspace.dialect_entry(&path, name);
        let sources: Vec<_> = entry.sources.iter().map(|path| path.to_string_lossy()).collect();
        let ops: Value = entry.ops.iter().map(describe_op).collect();
        json!({"name": name, "summary": entry.summary, "sources": sources, "ops": ops})
    };
    Ok(snapshot.workspace.dialect_names(&path).into_iter().map(describe).collect())
}

fn is_named_as_ir(snapshot: &Snapshot, argument: Option<&Value>) -> Result<Value> {
    let uri: Uri = parse(argument.and_then(|argument| argument.get("uri")).cloned())?;
    Ok(snapshot.workspace.is_named_as_ir(&path_of(&uri)).into())
}

fn run_pipeline(request: &Request, arguments: &Arguments) -> Result<Value> {
    let mut outcome = request.document.run_pipeline(arguments.span(request), &arguments.pipeline).map_err(refused)?;
    // The caller asks the user, so the edit need not.
    let dropped = std::mem::take(&mut outcome.dropped_attrs);
    let edit = workspace_edit(request, outcome)?;
    Ok(json!({"edit": edit, "version": request.version, "droppedAttributes": dropped}))
}

fn trace_pipeline(request: &Request, arguments: &Arguments) -> Result<Value> {
    let steps = request.document.trace_pipeline(arguments.span(request), &arguments.pipeline).map_err(refused)?;
    let describe = |step: PassSnapshot| {
        let patterns: Value = step.patterns.iter().map(|(name, count)| json!({"name": name, "count": count})).collect();
        json!({"pass": step.pass, "text": step.text, "patterns": patterns})
    };
    Ok(steps.into_iter().map(describe).collect())
}

fn generic_form(request: &Request, arguments: &Arguments) -> Result<Value> {
    request.document.generic_form(arguments.span(request)).map(Value::from).map_err(refused)
}

fn reproducer(request: &Request, arguments: &Arguments) -> Result<Value> {
    request.document.reproducer(arguments.span(request)).map(Value::from).map_err(refused)
}

fn graphs(request: &Request, arguments: &Arguments) -> Result<Value> {
    let graphs = request.document.graphs(arguments.span(request).start).map_err(refused)?;
    let blocks = describe_graph(request, &graphs.blocks);
    let data_flow = describe_graph(request, &graphs.data_flow);
    Ok(json!({"name": graphs.name, "blocks": blocks, "dataFlow": data_flow}))
}

fn describe_graph(request: &Request, graph: &Graph) -> Value {
    let range = |span: Span| request.lines.range(span);
    let nodes = graph.nodes.iter().map(|node| {
        let lines: Value = node.lines.iter().map(|(text, span)| json!({"text": text, "range": range(*span)})).collect();
        json!({"title": node.title, "range": range(node.span), "lines": lines})
    });
    let edges = graph.edges.iter().map(|edge| json!({"from": edge.from, "to": edge.to, "label": edge.label}));
    json!({"nodes": nodes.collect::<Value>(), "edges": edges.collect::<Value>(), "truncated": graph.is_truncated})
}

fn dump_change(request: &Request, arguments: &Arguments) -> Result<Value> {
    Ok(match request.document.dump_change(arguments.span(request).start) {
        Some(change) => json!({"title": change.title, "before": change.before, "after": change.after}),
        None => Value::Null,
    })
}
