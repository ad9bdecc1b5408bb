// Read-only IR: a single text, or changes in the diff editor, one at a time.
import * as vscode from "vscode";

/** package.json shows the buttons that step and apply for this scheme alone. */
const PIPELINE_SCHEME = "mlir-pipeline";
const PLAIN_SCHEME = "mlir-preview";
const MOST_KEPT = 32;

export interface Change {
  title: string;
  detail?: string;
  before: string;
  after: string;
}

interface Preview {
  changes: Change[];
  apply?: () => Promise<void>;
}

/** Which preview a URI shows, and which of its changes. */
function placeOf(uri: vscode.Uri): { id: number; index: number; side: string | null } {
  const query = new URLSearchParams(uri.query);
  return { id: Number(query.get("id")), index: Number(query.get("index")), side: query.get("side") };
}

function pipelineUriOf(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const uri = tab?.input instanceof vscode.TabInputTextDiff ? tab.input.modified : undefined;
  return uri?.scheme === PIPELINE_SCHEME ? uri : undefined;
}

export class Previews implements vscode.TextDocumentContentProvider {
  private readonly kept = new Map<number, Preview>();
  /** Tabs outlive a window's reload, so ids must not start over. */
  private lastId = Date.now();

  register(): vscode.Disposable {
    const provide = (scheme: string) => vscode.workspace.registerTextDocumentContentProvider(scheme, this);
    return vscode.Disposable.from(provide(PIPELINE_SCHEME), provide(PLAIN_SCHEME));
  }

  provideTextDocumentContent(uri: vscode.Uri): string {
    const { id, index, side } = placeOf(uri);
    return (
      this.kept.get(id)?.changes[index]?.[side === "before" ? "before" : "after"] ?? "// This preview has expired.\n"
    );
  }

  async showText(title: string, text: string): Promise<void> {
    const id = this.keep({ changes: [{ title, before: "", after: text }] });
    const uri = vscode.Uri.from({ scheme: PLAIN_SCHEME, path: `/${title}.mlir`, query: `id=${id}` });
    await vscode.window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.Beside });
  }

  async showChanges(preview: Preview): Promise<void> {
    await this.show(this.keep(preview), preview, 0);
  }

  async step(distance: number): Promise<void> {
    const { id, index, preview } = this.active();
    await this.show(id, preview, (index + distance + preview.changes.length) % preview.changes.length);
  }

  async pick(): Promise<void> {
    const { id, preview } = this.active();
    const items = preview.changes.map(({ title, detail }, index) => ({ label: title, detail, index }));
    const picked = await vscode.window.showQuickPick(items, { placeHolder: "The pass to show", matchOnDetail: true });
    if (picked) {
      await this.show(id, preview, picked.index);
    }
  }

  async apply(): Promise<void> {
    const { id, preview } = this.active();
    await preview.apply?.();
    await this.closeTabs(id);
  }

  private keep(preview: Preview): number {
    this.kept.set(++this.lastId, preview);
    this.kept.delete(this.lastId - MOST_KEPT);
    return this.lastId;
  }

  private active(): { id: number; index: number; preview: Preview } {
    const uri = pipelineUriOf(vscode.window.tabGroups.activeTabGroup.activeTab);
    const place = uri && placeOf(uri);
    const preview = place && this.kept.get(place.id);
    if (!preview) {
      throw new Error("this preview has expired; run the pipeline again");
    }
    return { ...place, preview };
  }

  private async show(id: number, { changes, apply }: Preview, index: number): Promise<void> {
    const scheme = apply ? PIPELINE_SCHEME : PLAIN_SCHEME;
    const side = (name: string) =>
      vscode.Uri.from({ scheme, path: `/${name}.mlir`, query: `id=${id}&index=${index}&side=${name}` });
    // As a preview tab it could replace the file's, which would close the document that the edit is for.
    await vscode.commands.executeCommand("vscode.diff", side("before"), side("after"), changes[index]?.title, {
      preview: false,
    });
    await this.closeTabs(id, index);
  }

  private async closeTabs(id: number, exceptIndex?: number): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const isOutdated = (tab: vscode.Tab) => {
      const uri = pipelineUriOf(tab);
      return uri !== undefined && placeOf(uri).id === id && placeOf(uri).index !== exceptIndex;
    };
    await vscode.window.tabGroups.close(tabs.filter(isOutdated));
  }
}
