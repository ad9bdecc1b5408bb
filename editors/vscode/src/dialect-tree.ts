import * as path from "node:path";
import { isDeepStrictEqual } from "node:util";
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
  private readonly view = vscode.window.createTreeView("mlir.dialects", {
    treeDataProvider: this,
    showCollapseAll: true,
  });
  private uri?: string;
  private dialects: Dialect[] = [];
  private reloads = 0;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable {
    this.follow(vscode.window.activeTextEditor);
    return vscode.Disposable.from(
      this.view,
      this.view.onDidChangeVisibility(() => this.reload()),
      vscode.window.onDidChangeActiveTextEditor((editor) => this.follow(editor)),
      this.server.onDidChangeStatus(() => {
        if (["ready", "failed"].includes(this.server.status.state)) {
          void this.reload();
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

  getChildren(parent?: Entry): Entry[] {
    if (!parent) {
      return this.dialects.map((dialect) => ({ dialect }));
    }
    const { sources = [], ops = [] } = "dialect" in parent ? parent.dialect : {};
    return [...sources.map((source) => ({ source })), ...ops.map((op) => ({ op }))];
  }

  /** The tree changes only once the answer is in: VS Code loses the children of an item that opens during a refresh. */
  private async reload(): Promise<void> {
    if (!this.uri || !this.view.visible) {
      return;
    }
    const reload = ++this.reloads;
    // A failure is in the log and the status bar already.
    const dialects = (await this.server.execute("dialects", { uri: this.uri }).catch(() => null)) ?? [];
    const isOwn = ({ sources }: Dialect) =>
      Number(sources.some((source) => vscode.workspace.getWorkspaceFolder(vscode.Uri.file(source))));
    dialects.sort((a, b) => isOwn(b) - isOwn(a) || a.name.localeCompare(b.name));
    if (reload === this.reloads && !isDeepStrictEqual(dialects, this.dialects)) {
      this.dialects = dialects;
      this.changes.fire(undefined);
    }
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && isIr(editor.document) && editor.document.uri.toString() !== this.uri) {
      this.uri = editor.document.uri.toString();
      void this.reload();
    }
  }
}
