import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { isIr } from "./client";
import type { FromWebview, ToWebview } from "./graph-messages";
import { reasonOf } from "./messages";
import type { Server } from "./server";
import { Target } from "./target";

const FOLLOW_DELAY_MS = 250;

/** It holds no IR: that arrives in messages, and is only ever set as text. */
function page(webview: vscode.Webview, folder: vscode.Uri): string {
  const file = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(folder, name)).toString();
  const nonce = randomUUID();
  const policy = `default-src 'none'; base-uri 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
  return `<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8">
        <meta http-equiv="Content-Security-Policy" content="${policy}">
        <link rel="stylesheet" href="${file("graph.css")}">
      </head>
      <body><script nonce="${nonce}" src="${file("graph.js")}"></script></body>
    </html>`;
}

/** A picture of the function around the cursor, which follows the cursor and edits. */
export class GraphPanel {
  private panel?: vscode.WebviewPanel;
  private shown?: { target: Target; message: ToWebview };
  private timer?: NodeJS.Timeout;
  private latestRequest?: Target;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: vscode.Uri,
  ) {}

  async show(target: Target): Promise<void> {
    const graphs = await target.execute("Finding the graphs", "graphs");
    this.panel ??= this.open();
    this.panel.reveal(undefined, true);
    this.draw(target, { graphs });
  }

  private open(): vscode.WebviewPanel {
    const folder = vscode.Uri.joinPath(this.extensionUri, "dist");
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
    const panel = vscode.window.createWebviewPanel("mlir.graph", "Graph", place, options);
    const listeners = vscode.Disposable.from(
      panel.webview.onDidReceiveMessage((message: FromWebview) =>
        "reveal" in message ? this.reveal(message.reveal) : panel.webview.postMessage(this.shown?.message),
      ),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.followSoon(textEditor)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.followSoon(this.editorOf(document))),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      clearTimeout(this.timer);
      this.panel = this.shown = this.latestRequest = undefined;
    });
    panel.webview.html = page(panel.webview, folder);
    return panel;
  }

  private editorOf(document: vscode.TextDocument): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((editor) => editor.document === document);
  }

  private followSoon(editor: vscode.TextEditor | undefined): void {
    if (editor && isIr(editor.document)) {
      clearTimeout(this.timer);
      const follow = () => void this.follow(new Target(this.server, editor.document, editor.selection));
      this.timer = setTimeout(follow, FOLLOW_DELAY_MS);
    }
  }

  private async follow(target: Target): Promise<void> {
    this.latestRequest = target;
    const message = await this.server.execute("graphs", { uri: target.uri, range: target.range }).then(
      (graphs) => ({ graphs }),
      (error: unknown) => ({ refusal: reasonOf(error) }),
    );
    // Between functions the last picture stays, for as long as its ranges hold.
    if (this.latestRequest === target && ("graphs" in message || this.shown?.target.isStale)) {
      this.draw(target, message);
    }
  }

  private draw(target: Target, message: ToWebview): void {
    const isNew = JSON.stringify(message) !== JSON.stringify(this.shown?.message);
    this.shown = { target, message };
    if (this.panel && isNew) {
      this.panel.title = "graphs" in message ? `Graph of ${message.graphs.name}` : "Graph";
      void this.panel.webview.postMessage(message);
    }
  }

  private async reveal({ start, end }: Range): Promise<void> {
    const document = this.shown?.target.document;
    if (document) {
      await vscode.window.showTextDocument(document.uri, {
        viewColumn: this.editorOf(document)?.viewColumn ?? vscode.ViewColumn.One,
        selection: new vscode.Range(start.line, start.character, end.line, end.character),
      });
    }
  }
}
