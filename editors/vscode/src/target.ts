import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { isIr } from "./client";
import type { Results } from "./protocol";
import type { Server } from "./server";

/** Quicker work would only make a notification flash. */
const PROGRESS_DELAY_MS = 500;

/** Shows progress, with a button that cancels, if the work takes long. */
export async function withProgress<T>(
  title: string,
  work: (token: vscode.CancellationToken) => Promise<T>,
): Promise<T> {
  const source = new vscode.CancellationTokenSource();
  const done = work(source.token);
  const timer = setTimeout(() => {
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => source.cancel());
      return Promise.allSettled([done]);
    });
  }, PROGRESS_DELAY_MS);
  try {
    const result = await done;
    if (source.token.isCancellationRequested) {
      throw new vscode.CancellationError();
    }
    return result;
  } finally {
    clearTimeout(timer);
    source.dispose();
  }
}

/** What a command works on: a range of one version of a document. */
export class Target {
  readonly uri: string;
  readonly range: lsp.Range;
  private readonly version: number;

  constructor(
    readonly server: Server,
    readonly document: vscode.TextDocument,
    { start, end }: vscode.Range,
  ) {
    this.uri = document.uri.toString();
    this.range = {
      start: { line: start.line, character: start.character },
      end: { line: end.line, character: end.character },
    };
    this.version = document.version;
  }

  static selected(server: Server): Target {
    const editor = vscode.window.activeTextEditor;
    if (!editor || !isIr(editor.document)) {
      throw new Error("the active editor does not hold an MLIR file");
    }
    return new Target(server, editor.document, editor.selection);
  }

  get isStale(): boolean {
    return this.document.isClosed || this.document.version !== this.version;
  }

  execute<Name extends keyof Results>(title: string, name: Name, pipeline?: string): Promise<Results[Name]> {
    this.requireUnchanged();
    const argument = { uri: this.uri, range: this.range, pipeline };
    return withProgress(title, (token) => this.server.execute(name, argument, token));
  }

  /** Asks first if there is a warning. VS Code's own question would let the user pick a part of the edit. */
  async apply({ changeAnnotations = {}, ...edit }: lsp.WorkspaceEdit, warning?: string): Promise<void> {
    const question = warning ?? Object.values(changeAnnotations).find((note) => note.needsConfirmation)?.label;
    if (question !== undefined && !(await vscode.window.showWarningMessage(question, { modal: true }, "Apply"))) {
      throw new vscode.CancellationError();
    }
    const converted = await (await this.server.client()).protocol2CodeConverter.asWorkspaceEdit(edit);
    this.requireUnchanged();
    if (!(await vscode.workspace.applyEdit(converted))) {
      throw new Error("the editor rejected the edit");
    }
  }

  private requireUnchanged(): void {
    if (this.isStale) {
      throw new Error("the file has changed; run the command again");
    }
  }
}
