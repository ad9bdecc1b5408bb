// The code actions that have commands of their own.
import * as lsp from "vscode-languageclient/node";
import { type Target, withProgress } from "./target";

export async function applyAction(target: Target, kind: string): Promise<void> {
  const client = await target.server.client();
  const { edit, title } = await withProgress("Computing the edit", async (token) => {
    const context = { diagnostics: [], only: [kind] };
    const params = { textDocument: { uri: target.uri }, range: target.range, context };
    const offered = await client.sendRequest(lsp.CodeActionRequest.type, params, token);
    const action = offered?.find((action): action is lsp.CodeAction => "kind" in action && action.kind === kind);
    if (!action || action.disabled) {
      throw new Error(action?.disabled?.reason ?? "it does not apply here");
    }
    return client.sendRequest(lsp.CodeActionResolveRequest.type, action, token);
  });
  // The title is the server's only warning of what the edit drops, and no menu has shown it.
  await target.apply(edit ?? {}, title.includes("(drops ") ? title : undefined);
}
