//! The commands of `workspace/executeCommand`, for scripts and editors. `docs/protocol.md` describes each.

use mlir_analysis::ide::Graph;
use mlir_analysis::{OpEntry, Span};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{Range, Uri};

use super::backend::{Request, refused};
use super::convert::path_of;
use super::main_loop::Snapshot;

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
}

const COMMANDS: &[(&str, Handler)] = &[
    ("mlir-analyzer.passes", Handler::Global(passes)),
    ("mlir-analyzer.dialects", Handler::Global(dialects)),
    ("mlir-analyzer.runPipeline", Handler::OnFile(run_pipeline)),
    ("mlir-analyzer.tracePipeline", Handler::OnFile(trace_pipeline)),
    (
        "mlir-analyzer.genericForm",
        Handler::OnFile(|request, at| Ok(request.document.generic_form(at.span(request)).map_err(refused)?.into())),
    ),
    (
        "mlir-analyzer.reproducer",
        Handler::OnFile(|request, at| Ok(request.document.reproducer(at.span(request)).map_err(refused)?.into())),
    ),
    ("mlir-analyzer.graphs", Handler::OnFile(graphs)),
    ("mlir-analyzer.dumpChange", Handler::OnFile(dump_change)),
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
    let uri = argument.and_then(|argument| argument["uri"].as_str()?.parse().ok());
    let registry = uri.map_or_else(mlir_dialects::passes, |uri| snapshot.analysis.passes(&path_of(&uri)));
    let own = registry
        .own
        .iter()
        .map(|(name, _)| json!({"name": name, "summary": "A pass of this workspace", "options": []}));
    let describe = |pass: &mlir_passes::PassInfo| {
        let options: Value = pass
            .options
            .iter()
            .map(|option| json!({"name": option.name, "default": option.default, "summary": option.summary}))
            .collect();
        json!({"name": pass.argument, "summary": pass.summary, "options": options})
    };
    Ok(registry.passes.iter().map(describe).chain(own).collect())
}

/// Of the file or folder that the argument names, or else of the first workspace folder.
fn dialects(snapshot: &Snapshot, argument: Option<&Value>) -> Result<Value> {
    let uri: Option<Uri> = super::backend::parse(argument.and_then(|argument| argument.get("uri")).cloned())?;
    let (analysis, path) = (&snapshot.analysis, uri.as_ref().map_or("untitled".into(), super::convert::path_of));
    let describe = |name: &str| {
        let entry = analysis.dialect_entry(&path, name);
        let op = |op: &OpEntry| {
            let mut described = json!({"name": op.name, "summary": op.summary, "understood": op.opaque.is_none()});
            snapshot.locations(&op.place).into_iter().for_each(|location| described["location"] = json!(location));
            described
        };
        let sources: Vec<_> = entry.sources.iter().map(|path| path.to_string_lossy()).collect();
        json!({"name": name, "summary": entry.summary, "sources": sources, "ops": entry.ops.iter().map(op).collect::<Value>()})
    };
    Ok(analysis.dialect_names(&path).into_iter().map(describe).collect())
}

fn run_pipeline(request: &Request, arguments: &Arguments) -> Result<Value> {
    let mut outcome = request.document.run_pipeline(arguments.span(request), &arguments.pipeline).map_err(refused)?;
    let dropped = std::mem::take(&mut outcome.dropped_attrs);
    Ok(
        json!({"edit": super::actions::workspace_edit(request, outcome)?, "version": request.version, "droppedAttributes": dropped}),
    )
}

fn trace_pipeline(request: &Request, arguments: &Arguments) -> Result<Value> {
    let snapshots = request.document.trace_pipeline(arguments.span(request), &arguments.pipeline).map_err(refused)?;
    let patterns = |fired: Vec<(String, usize)>| {
        fired.into_iter().map(|(name, count)| json!({"name": name, "count": count})).collect::<Value>()
    };
    Ok(snapshots
        .into_iter()
        .map(|snapshot| json!({"pass": snapshot.pass, "text": snapshot.text, "patterns": patterns(snapshot.patterns)}))
        .collect())
}

fn graphs(request: &Request, arguments: &Arguments) -> Result<Value> {
    let graph = |graph: Graph| {
        let line = |(text, span)| json!({"text": text, "range": request.lines.range(span)});
        let nodes = graph.nodes.into_iter().map(|node| json!({"title": node.title, "range": request.lines.range(node.span), "lines": node.lines.into_iter().map(line).collect::<Value>()}));
        let edges = graph.edges.into_iter().map(|edge| json!({"from": edge.from, "to": edge.to, "label": edge.label}));
        json!({"nodes": nodes.collect::<Value>(), "edges": edges.collect::<Value>(), "truncated": graph.is_truncated})
    };
    let graphs = request.document.graphs(arguments.span(request).start).map_err(refused)?;
    Ok(json!({"name": graphs.name, "blocks": graph(graphs.blocks), "dataFlow": graph(graphs.data_flow)}))
}

fn dump_change(request: &Request, arguments: &Arguments) -> Result<Value> {
    let change = request.document.dump_change(arguments.span(request).start);
    Ok(change
        .map_or(Value::Null, |change| json!({"title": change.title, "before": change.before, "after": change.after})))
}
