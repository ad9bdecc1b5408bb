import * as path from "node:path";
import * as vscode from "vscode";
import { isIr } from "./client";
import type { Dialect, Op } from "./protocol";
import type { Server } from "./server";

type Entry = { dialect: Dialect } | { source: string } | { op: Op };

function opening(uri: vscode.Uri, selection?: vscode.Range): vscode.Command {
  return { title: "Open", command: "vscode.open", arguments: [uri, { selection }] };
}

function dialectItem({ name, summary, sources, ops }: Dialect): vscode.TreeItem {
  const origin = sources[0] === undefined ? "built in" : path.basename(sources[0]);
  return Object.assign(new vscode.TreeItem(name, vscode.TreeItemCollapsibleState.Collapsed), {
    id: name,
    description: `${ops.length} ${ops.length === 1 ? "op" : "ops"}, ${origin}`,
    tooltip: summary || undefined,
    iconPath: new vscode.ThemeIcon("symbol-namespace"),
  });
}

function sourceItem(source: string): vscode.TreeItem {
  const uri = vscode.Uri.file(source);
  return Object.assign(new vscode.TreeItem(uri), { description: true, command: opening(uri) });
}

function opItem({ name, summary, understood, location }: Op): vscode.TreeItem {
  const start = location && new vscode.Position(location.range.start.line, location.range.start.character);
  return Object.assign(new vscode.TreeItem(name), {
    description: summary,
    tooltip: understood ? summary || undefined : "Its syntax is written in C++, so only its generic form is checked",
    iconPath: new vscode.ThemeIcon(understood ? "symbol-method" : "question"),
    command: start ? opening(vscode.Uri.parse(location.uri), new vscode.Range(start, start)) : undefined,
  });
}

/** The dialects that the last active MLIR file can use. */
export class DialectTree implements vscode.TreeDataProvider<Entry> {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private uri?: string;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable {
    this.follow(vscode.window.activeTextEditor);
    return vscode.Disposable.from(
      vscode.window.createTreeView("mlir.dialects", { treeDataProvider: this, showCollapseAll: true }),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      this.server.onDidChangeStatus(() => {
        if (["ready", "failed"].includes(this.server.status.state)) {
          this.changes.fire(undefined);
        }
      }),
    );
  }

  getTreeItem(entry: Entry): vscode.TreeItem {
    if ("dialect" in entry) {
      return dialectItem(entry.dialect);
    }
    return "source" in entry ? sourceItem(entry.source) : opItem(entry.op);
  }

  async getChildren(parent?: Entry): Promise<Entry[]> {
    if (parent) {
      const { sources = [], ops = [] } = "dialect" in parent ? parent.dialect : {};
      return [...sources.map((source) => ({ source })), ...ops.map((op) => ({ op }))];
    }
    // A failure is in the log and the status bar already.
    const dialects = this.uri && (await this.server.execute("dialects", { uri: this.uri }).catch(() => null));
    const isOwn = ({ sources }: Dialect) =>
      Number(sources.some((source) => vscode.workspace.getWorkspaceFolder(vscode.Uri.file(source))));
    return (dialects || [])
      .sort((a, b) => isOwn(b) - isOwn(a) || a.name.localeCompare(b.name))
      .map((dialect) => ({ dialect }));
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && isIr(editor.document) && editor.document.uri.toString() !== this.uri) {
      this.uri = editor.document.uri.toString();
      this.changes.fire(undefined);
    }
  }
}
