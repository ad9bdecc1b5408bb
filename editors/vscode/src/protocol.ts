// What the server adds to LSP. docs/protocol.md describes it.
import type { Location, Range, WorkspaceEdit } from "vscode-languageclient";

export interface Status {
  state: "loading" | "ready" | "failed";
  message?: string | null;
}

export interface Pass {
  name: string;
  summary: string;
}

/** The first is of the text before any pass. */
export interface Snapshot {
  pass: string;
  text: string;
  patterns: { name: string; count: number }[];
}

export interface Op {
  name: string;
  summary: string;
  understood: boolean;
  location?: Location | null;
}

export interface Dialect {
  name: string;
  summary: string;
  sources: string[];
  ops: Op[];
}

export interface GraphNode {
  title: string;
  range: Range;
  lines: { text: string; range: Range }[];
}

export interface GraphEdge {
  from: number;
  to: number;
  label: string;
}

export interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
  truncated: boolean;
}

export interface FunctionGraphs {
  name: string;
  blocks: Graph;
  dataFlow: Graph;
}

export interface Arguments {
  uri: string;
  range?: Range;
  pipeline?: string;
}

/** The result of each command, by its name without `mlir-analyzer.`. */
export interface Results {
  passes: Pass[];
  dialects: Dialect[] | null;
  isNamedAsIr: boolean;
  runPipeline: { edit: WorkspaceEdit; droppedAttributes: string[] };
  tracePipeline: Snapshot[];
  genericForm: string;
  reproducer: string;
  graphs: FunctionGraphs;
  dumpChange: { title: string; before: string; after: string } | null;
}
