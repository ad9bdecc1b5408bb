// Between the graph's panel and its webview.
import type { Range } from "vscode-languageclient";
import type { FunctionGraphs } from "./protocol";

export type ToWebview = { graphs: FunctionGraphs } | { refusal: string };

export type FromWebview = { ready: true } | { reveal: Range };
