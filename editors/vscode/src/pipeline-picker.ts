import * as vscode from "vscode";
import type { Pass } from "./protocol";

const RECENT_KEY = "recentPipelines";
const MOST_RECENT = 8;
const EXTEND = { iconPath: new vscode.ThemeIcon("add"), tooltip: "Add another pass after this" };

/** The recent pipelines, and what is typed with its last pass completed. */
function itemsFor(typed: string, passes: Pass[], recent: string[]): vscode.QuickPickItem[] {
  const [, head = "", tail = ""] = /^(.*[,(]\s*)?(.*)$/.exec(typed) ?? [];
  const completed = passes
    .filter((pass) => pass.name.includes(tail))
    .map((pass) => ({ label: head + pass.name, description: pass.summary }));
  const fresh = completed.length > 0 ? completed : [{ label: typed, description: "" }];
  return [
    ...recent.map((label) => ({ label, description: "recently used" })),
    ...fresh.filter((item) => !recent.includes(item.label)),
  ].map((item) => ({ ...item, buttons: [EXTEND] }));
}

export class PipelinePicker {
  constructor(private readonly state: vscode.Memento) {}

  private get recent(): string[] {
    return this.state.get<string[]>(RECENT_KEY, []);
  }

  async remember(pipeline: string): Promise<void> {
    await this.state.update(RECENT_KEY, [...new Set([pipeline, ...this.recent])].slice(0, MOST_RECENT));
  }

  pick(passes: Pass[]): Promise<string | undefined> {
    const picker = vscode.window.createQuickPick();
    const update = () => (picker.items = itemsFor(picker.value, passes, this.recent));
    picker.placeholder = "A pass, or a pipeline such as inline,canonicalize,cse";
    picker.onDidChangeValue(update);
    picker.onDidTriggerItemButton(({ item }) => {
      picker.value = `${item.label},`;
      update();
    });
    update();
    picker.show();
    return new Promise<string | undefined>((resolve) => {
      picker.onDidAccept(() => resolve(picker.selectedItems[0]?.label ?? (picker.value || undefined)));
      picker.onDidHide(() => resolve(undefined));
    }).finally(() => picker.dispose());
  }
}
