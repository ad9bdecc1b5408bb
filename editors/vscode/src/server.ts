import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { Client } from "./client";
import { reasonOf } from "./messages";
import type { Arguments, Results, Status } from "./protocol";

export type ServerStatus = Status | { state: "starting" | "stopped"; message?: string };

/** The language server, across its restarts. */
export class Server {
  readonly log = vscode.window.createOutputChannel("mlir-analyzer", { log: true });
  status: ServerStatus = { state: "starting" };
  private readonly statusChanges = new vscode.EventEmitter<void>();
  readonly onDidChangeStatus = this.statusChanges.event;
  /** Each start and stop waits for the one before it. */
  private latest = Promise.resolve<Client | undefined>(undefined);

  constructor(private readonly extensionPath: string) {}

  restart(): void {
    this.latest = this.stop().then(() => this.start());
  }

  async stop(): Promise<void> {
    const client = await this.latest;
    await client?.dispose().catch((error: unknown) => this.log.warn(reasonOf(error)));
  }

  async client(): Promise<Client> {
    const client = await this.latest;
    if (!client?.isRunning()) {
      throw new Error("the server is not running; “MLIR: Show Log” has the cause");
    }
    return client;
  }

  async execute<Name extends keyof Results>(
    name: Name,
    argument: Arguments,
    token?: vscode.CancellationToken,
  ): Promise<Results[Name]> {
    const params = { command: `mlir-analyzer.${name}`, arguments: [argument] };
    const client = await this.client();
    return (await client.sendRequest(lsp.ExecuteCommandRequest.type, params, token)) as Results[Name];
  }

  private async start(): Promise<Client | undefined> {
    const states = {
      [lsp.State.Starting]: "starting",
      [lsp.State.Running]: "ready",
      [lsp.State.StartFailed]: "stopped",
      [lsp.State.Stopped]: "stopped",
    } as const;
    try {
      const client = new Client(this.extensionPath, this.log);
      client.onDidChangeState(({ newState }) => this.setStatus({ state: states[newState] }));
      client.onNotification("mlir-analyzer/status", (status: Status) => this.setStatus(status));
      await client.start();
      return client;
    } catch (error) {
      this.setStatus({ state: "stopped", message: reasonOf(error) });
      return undefined;
    }
  }

  private setStatus(status: ServerStatus): void {
    if (status.message && (status.state === "failed" || status.state === "stopped")) {
      this.log.error(status.message);
    }
    this.status = status;
    this.statusChanges.fire();
  }
}
