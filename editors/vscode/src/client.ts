import * as path from "node:path";
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { warn } from "./messages";

export const SECTION = "mlir-analyzer";

/** Not previews or old revisions, which would get errors for what they lack. */
const IR = ["file", "untitled"].map((scheme) => ({ scheme, language: "mlir" }));
const DEFINITIONS = [{ scheme: "file", pattern: "**/{*.td,*.py,mlir-analyzer.toml}" }];

export function isIr(document: vscode.TextDocument): boolean {
  return vscode.languages.match(IR, document) > 0;
}

function executable(extensionPath: string): lsp.Executable {
  const settings = vscode.workspace.getConfiguration(SECTION);
  // Never an untrusted one: Windows looks for a program in the working folder first.
  const folder = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders?.[0]?.uri.fsPath : undefined;
  let command = settings.get<string>("server.path", "");
  if (command === "") {
    command = path.join(extensionPath, "dist", process.platform === "win32" ? "mlir-analyzer.exe" : "mlir-analyzer");
  } else if (!path.isAbsolute(command) && path.basename(command) !== command) {
    if (folder === undefined) {
      throw new Error(`${SECTION}.server.path is relative, which needs a trusted workspace`);
    }
    command = path.resolve(folder, command);
  }
  const args = ["lsp", ...settings.get<string[]>("server.arguments", [])];
  return { command, args, options: { cwd: folder ?? extensionPath } };
}

/** Sends definition files to the server, and leaves their formatting, renames and the rest to other extensions. */
function definitionSync(client: lsp.LanguageClient): lsp.StaticFeature {
  const registerOptions: lsp.TextDocumentChangeRegistrationOptions = {
    documentSelector: DEFINITIONS,
    syncKind: lsp.TextDocumentSyncKind.Incremental,
  };
  const registration = { id: "definitions", registerOptions };
  return {
    initialize() {
      client.getFeature(lsp.DidOpenTextDocumentNotification.method).register(registration);
      client.getFeature(lsp.DidChangeTextDocumentNotification.method).register(registration);
      client.getFeature(lsp.DidCloseTextDocumentNotification.method).register(registration);
      client.getFeature(lsp.ReferencesRequest.method).register(registration);
    },
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    clear: () => undefined,
  };
}

export class Client extends lsp.LanguageClient {
  constructor(extensionPath: string, log: vscode.LogOutputChannel) {
    super(SECTION, "mlir-analyzer", executable(extensionPath), {
      documentSelector: IR,
      outputChannel: log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationOptions: { trusted: vscode.workspace.isTrusted },
    });
    this.registerFeature(definitionSync(this));
  }

  /** A refusal is an answer, and its reason is for the user. VS Code shows it by itself, but for a code action. */
  override handleFailedRequest<T>(
    type: lsp.MessageSignature,
    token: vscode.CancellationToken | undefined,
    error: unknown,
    defaultValue: T,
    ...rest: [showNotification?: boolean, throwOnCancel?: boolean]
  ): T {
    if (!(error instanceof lsp.ResponseError) || error.code !== lsp.LSPErrorCodes.RequestFailed) {
      return super.handleFailedRequest(type, token, error, defaultValue, ...rest);
    }
    if (type.method !== lsp.CodeActionResolveRequest.method) {
      throw error;
    }
    warn(`Cannot apply this action: ${error.message}`);
    return defaultValue;
  }
}
