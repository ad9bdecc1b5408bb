import * as path from "node:path";
import * as vscode from "vscode";
import { applyAction } from "./actions";
import { SECTION } from "./client";
import { DialectTree } from "./dialect-tree";
import { GraphPanel } from "./graph-panel";
import { followIrExtensions } from "./ir-extensions";
import { isCancellation, reasonOf, warn } from "./messages";
import { previewPipeline } from "./pipeline";
import { PipelinePicker } from "./pipeline-picker";
import { Previews } from "./previews";
import type { Arguments } from "./protocol";
import { Server } from "./server";
import { showStatus } from "./status-item";
import { Target } from "./target";

let running: Server | undefined;

/** `purpose` completes "Cannot …" when the command fails or is refused. */
function command(name: string, purpose: string, run: (argument: never) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(name, async (argument: never) => {
    try {
      await run(argument);
    } catch (error) {
      if (!isCancellation(error)) {
        warn(`Cannot ${purpose}: ${reasonOf(error)}`);
      }
    }
  });
}

export function activate(context: vscode.ExtensionContext): void {
  const server = new Server(context.extensionPath);
  const previews = new Previews();
  const picker = new PipelinePicker(context.workspaceState);
  const graph = new GraphPanel(server, context.extensionUri);
  const selected = () => Target.selected(server);
  running = server;
  server.restart();

  context.subscriptions.push(
    showStatus(server),
    followIrExtensions(server),
    previews.register(),
    new DialectTree(server).register(),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`${SECTION}.server`)) {
        server.restart();
      }
    }),

    command("mlir.canonicalize", "canonicalize", () => applyAction(selected(), "refactor.rewrite.canonicalize")),
    command("mlir.inline", "inline", () => applyAction(selected(), "refactor.inline")),
    command("mlir.runPipeline", "run the pipeline", () => previewPipeline(selected(), picker, previews)),
    command("mlir.preview.previous", "show the pass", () => previews.step(-1)),
    command("mlir.preview.next", "show the pass", () => previews.step(1)),
    command("mlir.preview.pick", "show the pass", () => previews.pick()),
    command("mlir.preview.apply", "apply the pipeline", () => previews.apply()),
    command("mlir.showGraph", "draw the graph", () => graph.show(selected())),
    command("mlir.showGenericForm", "show the generic form", async () => {
      const target = selected();
      const title = `${path.parse(target.document.fileName).name}.generic`;
      await previews.showText(title, await target.execute("Printing the generic form", "genericForm"));
    }),
    command("mlir.makeReproducer", "make a reproducer", async () => {
      const content = await selected().execute("Making a reproducer", "reproducer");
      const document = await vscode.workspace.openTextDocument({ language: "mlir", content });
      await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
    }),
    command("mlir-analyzer.showDumpChange", "show the changes", async (dump: Arguments) => {
      const change = await server.execute("dumpChange", dump);
      if (!change) {
        throw new Error("no earlier dump has this op");
      }
      await previews.showChanges({ changes: [change] });
    }),
    command("mlir.restart", "restart the server", () => server.restart()),
    command("mlir.showLog", "show the log", () => server.log.show()),
  );
  void vscode.commands.executeCommand("setContext", "mlir.isActive", true);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
