import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isCancellation(error: unknown): boolean {
  const code = error instanceof ResponseError ? error.code : undefined;
  return error instanceof vscode.CancellationError || code === LSPErrorCodes.RequestCancelled;
}

/** A notification makes a link of `[text](command:…)`, and a message may quote the user's file. */
export function warn(message: string): void {
  void vscode.window.showWarningMessage(message.replaceAll("](", "] ("));
}
