import * as vscode from "vscode";
import type { Server, ServerStatus } from "./server";

const LOOKS: Record<ServerStatus["state"], { text: string; background?: string }> = {
  starting: { text: "$(loading~spin) MLIR" },
  loading: { text: "$(loading~spin) MLIR: loading definitions" },
  ready: { text: "$(check) MLIR" },
  failed: { text: "$(warning) MLIR: definitions failed", background: "statusBarItem.warningBackground" },
  stopped: { text: "$(error) MLIR: server stopped", background: "statusBarItem.errorBackground" },
};

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("mlir.status", vscode.StatusBarAlignment.Left);
  item.name = "MLIR";
  item.command = "mlir.showLog";
  const update = () => {
    const { text, background } = LOOKS[server.status.state];
    item.text = text;
    item.tooltip = server.status.message || "Show the log of mlir-analyzer";
    item.backgroundColor = background === undefined ? undefined : new vscode.ThemeColor(background);
  };
  update();
  item.show();
  return vscode.Disposable.from(item, server.onDidChangeStatus(update));
}
