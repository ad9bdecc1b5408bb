import * as vscode from "vscode";
import { reasonOf } from "./messages";
import type { Server } from "./server";

/** Takes a file of no known language as IR if it has one of the configuration's `ir-extensions`. */
export function followIrExtensions(server: Server): vscode.Disposable {
  /** A change of language opens a document anew, and the user may be choosing plain text. */
  const claimed = new WeakSet<vscode.TextDocument>();

  async function consider(document: vscode.TextDocument): Promise<void> {
    if (document.languageId === "mlir") {
      claimed.add(document);
    }
    if (document.languageId !== "plaintext" || document.uri.scheme !== "file" || claimed.has(document)) {
      return;
    }
    try {
      if (await server.execute("isNamedAsIr", { uri: document.uri.toString() })) {
        await vscode.languages.setTextDocumentLanguage(document, "mlir");
      }
    } catch (error) {
      server.log.warn(reasonOf(error));
    }
  }

  for (const document of vscode.workspace.textDocuments) {
    void consider(document);
  }
  return vscode.workspace.onDidOpenTextDocument(consider);
}
