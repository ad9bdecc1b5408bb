// A real VS Code with the packaged extension, on a copy of editors/fixture, in a browser that reaches nothing else.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

const TIMEOUT_MS = Number(process.env.TIMEOUT_MS ?? 90_000);
const PALETTE_TIMEOUT_MS = 5000;
const SETTINGS = {
  "breadcrumbs.enabled": false,
  "chat.disableAIFeatures": true,
  "diffEditor.useInlineViewWhenSpaceIsLimited": false,
  "editor.cursorBlinking": "solid",
  "editor.unicodeHighlight.nonBasicASCII": false,
  "editor.minimap.enabled": false,
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.banner": "never",
  "security.workspace.trust.startupPrompt": "always",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.reduceMotion": "on",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

/** Retries until the check stops throwing. */
export async function eventually(check) {
  for (const deadline = Date.now() + TIMEOUT_MS; ; await setTimeout(200)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Workbench {
  home = mkdtempSync(join(tmpdir(), "mlir-analyzer-vscode-"));
  workspace = join(this.home, "project");

  write(path, text, options) {
    mkdirSync(dirname(join(this.home, path)), { recursive: true });
    writeFileSync(join(this.home, path), text, options);
  }

  async start() {
    cpSync("../fixture", this.workspace, { recursive: true });
    this.write("data/User/settings.json", JSON.stringify(SETTINGS));
    const folders = ["--user-data-dir", join(this.home, "data"), "--extensions-dir", join(this.home, "extensions")];
    const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: this.home, XDG_DATA_HOME: this.home };
    const vsix = `mlir-analyzer-${process.platform}-${process.arch}.vsix`;
    execFileSync("code-server", [...folders, "--install-extension", vsix], { env });

    const options = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
    const stdio = ["ignore", "pipe", "inherit"];
    this.server = spawn("code-server", [...folders, ...options.split(" ")], { env, stdio, detached: true });
    let address;
    for await (const line of createInterface(this.server.stdout)) {
      if ((address = /listening on (http:\S+)/.exec(line)?.[1])) break;
    }
    if (!address) throw new Error("code-server did not start");
    this.server.stdout.resume();

    this.browser = await chromium.launch({
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"],
    });
    this.page = await this.browser.newPage({ viewport: { width: 1280, height: 860 } });
    this.page.setDefaultTimeout(TIMEOUT_MS);
    await this.page.goto(`${address}?folder=${this.workspace}`);
  }

  async stop() {
    await this.browser?.close();
    if (this.server?.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }

  /** Waits for it to show. */
  async see(selector, hasText) {
    const found = this.page.locator(selector, { hasText }).filter({ visible: true }).first();
    await found.waitFor();
    return found;
  }

  async click(selector, hasText) {
    await (await this.see(selector, hasText)).click();
  }

  /** Types into the open quick pick, and waits until it has selected this row. */
  async choose(typed, row, timeout = TIMEOUT_MS) {
    await this.page.locator(".quick-input-box input").fill(typed, { timeout });
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: row }).waitFor({ timeout });
  }

  async pick(typed, row) {
    await this.choose(typed, row);
    await this.page.keyboard.press("Enter");
  }

  /** A view that is still opening takes the focus, which closes the palette, so that is opened until it stays. */
  async palette(typed, row) {
    await eventually(async () => {
      await this.page.keyboard.press("F1");
      await this.choose(typed, row, PALETTE_TIMEOUT_MS);
    });
    await this.page.keyboard.press("Enter");
  }

  async command(title) {
    await this.palette(`>${title}`, title);
  }

  async open(file, line = 1, column = 1) {
    await this.palette(`${join(this.workspace, file)}:${line}:${column}`, basename(file));
    await this.see(".tab.active", basename(file));
    await this.see(".statusbar-item", `Ln ${line}, Col ${column}`);
  }

  /** Of the lines that the active editor shows. */
  async text(side = "") {
    const lines = this.page.locator(`.editor-group-container.active ${side} .view-lines[role=presentation]`);
    return (await lines.filter({ visible: true }).first().innerText()).replaceAll("\u00a0", " ");
  }

  /** Into the folder that SCREENSHOTS names, if it is set. */
  async screenshot(name, clip) {
    if (process.env.SCREENSHOTS) {
      await setTimeout(1000);
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`), clip });
    }
  }

  /** Closes every editor, and drops its edits. */
  async reset() {
    await this.page.keyboard.press("Escape");
    for (const tabs = this.page.locator(".tabs-container .tab"); (await tabs.count()) > 0;) {
      const count = await tabs.count();
      await this.command("View: Revert and Close Editor");
      await tabs.nth(count - 1).waitFor({ state: "detached" });
    }
  }
}
