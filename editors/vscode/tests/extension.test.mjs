import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { eventually, Workbench } from "./workbench.mjs";

const code = new Workbench();
/** What the server that the workspace's settings choose is sent. */
const received = join(code.home, "received");

const shows = (pattern, side) => eventually(async () => assert.match(await code.text(side), pattern));
const lacks = (pattern, side) => eventually(async () => assert.doesNotMatch(await code.text(side), pattern));

function scenario(name, body) {
  test(name, async () => {
    try {
      await body();
    } catch (error) {
      await code.screenshot(`failed ${name}`);
      throw error;
    } finally {
      await code.reset();
    }
  });
}

before(async () => {
  const script = `#!/bin/sh\npwd >'${received}.cwd'\ntee -a '${received}' | '${process.env.MLIR_ANALYZER}' "$@"\n`;
  code.write("project/.vscode/server", script, { mode: 0o755 });
  code.write("project/.vscode/settings.json", JSON.stringify({ "mlir-analyzer.server.path": ".vscode/server" }));
  const broken = readFileSync("../fixture/broken.mlir", "utf8");
  code.write("project/other/mlir-analyzer.toml", 'ir-extensions = ["linalg"]');
  code.write("project/other/kernel.ttgir", broken);
  code.write("project/other/model.linalg", broken);
  await code.start();
  await code.click(".monaco-dialog-box .monaco-button", "No, I don't trust");
  await code.see(".statusbar-item:has(.codicon-check)", "MLIR");
});

after(() => code.stop());

scenario("an error shows with its message, in an untrusted workspace", async () => {
  await code.open("broken.mlir", 2, 26);
  await code.see(".squiggly-error");
  await code.command("Show or Focus Hover");
  await code.see(".monaco-hover", "'i32' vs 'f32'");
  await code.screenshot("error");
});

for (const name of ["kernel.ttgir", "model.linalg"]) {
  scenario(`${name} is IR`, async () => {
    await code.open(`other/${name}`, 2, 26);
    await code.see(".squiggly-error");
  });
}

scenario("a hover gives an op's signature", async () => {
  await code.open("main.mlir", 3, 18);
  await code.command("Show or Focus Hover");
  await code.see(".monaco-hover", "lhs");
  await code.screenshot("hover");
});

scenario("canonicalize applies from the list of refactorings", async () => {
  await code.open("main.mlir", 12, 3);
  await code.command("Refactor...");
  await code.see(".action-widget .monaco-list-row", "Canonicalize selection");
  await code.screenshot("actions");
  await eventually(async () => {
    await code.page.keyboard.press("ArrowDown");
    assert.match(await (await code.see(".action-widget .monaco-list-row.focused")).innerText(), /Canonicalize/);
  });
  await code.page.keyboard.press("Enter");
  await shows(/%result = arith.muli %x, %factor/);
  await shows(/Twice two: 2 × 2/);
});

scenario("the commands inline and canonicalize, or say why they cannot", async () => {
  await code.open("main.mlir", 22, 3);
  await code.command("MLIR: Inline Call");
  await shows(/arith.muli %delta, %delta/);
  await code.command("MLIR: Canonicalize Selection");
  await lacks(/%one/);
  await code.command("MLIR: Inline Call");
  await code.see(".notification-toast", "Cannot inline: the cursor is not on a call");
  await code.command("Notifications: Clear All Notifications");
});

scenario("an edit that drops an attribute is asked about", async () => {
  await code.open("main.mlir", 12, 34);
  await code.page.keyboard.insertText(" {tag}");
  await code.command("MLIR: Canonicalize Selection");
  await code.see(".monaco-dialog-box", "drops tag");
  await code.click(".monaco-dialog-box .monaco-button", "Apply");
  await lacks(/%shifted/);
});

scenario("a pipeline that drops an attribute is asked about", async () => {
  await code.open("main.mlir", 12, 34);
  await code.page.keyboard.insertText(" {tag}");
  await code.command("MLIR: Run Pipeline…");
  await code.pick("canonicalize", "canonicalize");
  await code.click(".editor-actions [aria-label^='Apply Pipeline']");
  await code.see(".monaco-dialog-box", "Run canonicalize (drops tag)");
  await code.click(".monaco-dialog-box .monaco-button", "Apply");
  await code.see(".tab.active.dirty", "main.mlir");
  await lacks(/%shifted/);
});

scenario("a pipeline is previewed pass by pass, and then applied", async () => {
  await code.open("main.mlir", 19, 3);
  await code.command("MLIR: Run Pipeline…");
  await code.see(".quick-input-list .monaco-list-row", "canonicalize");
  await code.screenshot("passes");
  await code.pick("inline,canonicalize,cs", "inline,canonicalize,cse");
  await code.see(".tab.active", "Preview: inline,canonicalize,cse");
  await shows(/%again/, ".editor.original");
  await lacks(/%again/, ".editor.modified");
  await code.screenshot("pipeline");
  await code.click(".editor-actions [aria-label^='Previous Pass']");
  await code.see(".tab.active", "3/3 cse");
  await lacks(/%one/, ".editor.original");
  await code.click(".editor-actions [aria-label^='Go to Pass']");
  await code.pick("1/3", "1/3 inline");
  await shows(/%one/, ".editor.original");
  assert.equal(await code.page.locator(".tab.dirty").count(), 0);
  await code.click(".editor-actions [aria-label^='Apply Pipeline']");
  await code.see(".tab.active.dirty", "main.mlir");
  await lacks(/%again/);
  await code.command("MLIR: Run Pipeline…");
  await code.see(".quick-input-list .monaco-list-row.focused", /inline,canonicalize,cse.*recently used/);
});

scenario("the lens of a pass log shows what a pass changed", async () => {
  await code.open("log.mlir");
  await code.click(".codelens-decoration a", "Show changes");
  await code.see(".tab.active", "After Canonicalizer");
  await shows(/arith.addi/, ".editor.original");
  await lacks(/arith.addi/, ".editor.modified");
});

scenario("the graph keeps text as text, follows the cursor, and a click goes to the op", async () => {
  await code.open("main.mlir", 28, 3);
  await code.command("MLIR: Show Function Graph");
  const graph = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await graph.locator(".line", { hasText: "<img src=x>" }).click();
  await code.see(".statusbar-item", "Ln 33, Col 21");
  const counts = await Promise.all([".node", ".edge", "img"].map((selector) => graph.locator(selector).count()));
  assert.deepEqual(counts, [4, 4, 0]);
  await code.screenshot("blocks");
  await graph.getByRole("button", { name: "Data flow" }).click();
  await graph.locator(".title", { hasText: "arith.cmpi" }).click();
  await code.see(".statusbar-item", "Ln 28, ");
  await code.open("main.mlir", 19, 3);
  await graph.locator(".title", { hasText: "func.call" }).waitFor();
  await code.screenshot("data flow");
});

scenario("the generic form and a reproducer open beside the file", async () => {
  await code.open("main.mlir", 22, 3);
  await code.command("MLIR: Show Generic Form");
  await shows(/"func.call"\(%delta\)/);
  await code.screenshot("generic");
  await code.command("View: Revert and Close Editor");
  await code.see(".editor-group-container.active .tab.active", "main.mlir");
  await code.command("MLIR: Make Reproducer");
  await shows(/@reproducer/);
});

scenario("the server follows unsaved edits to its configuration", async () => {
  await code.open("mlir-analyzer.toml");
  await code.page.keyboard.insertText("no-such-key = 1\n");
  await code.see(".squiggly-error");
  await code.see(".statusbar-item", "MLIR: definitions failed");
});

scenario("an op comes from a .td file of the workspace, as it is being edited", async () => {
  await code.open("toy.mlir", 2, 18);
  await code.command("Show or Focus Hover");
  await code.see(".monaco-hover", "Doubles a number");
  await code.command("Focus on MLIR Dialects View");
  await code.click(".pane-body .monaco-list-row", /toy\s*1 op, toy.td/);
  await code.click(".pane-body .monaco-list-row", "toy.twice");
  await code.see(".tab.active", "toy.td");
  await code.see(".statusbar-item", "Ln 7, ");
  await code.screenshot("dialects");
  await code.open("toy.td", 9, 25);
  await code.page.keyboard.press("Backspace");
  await code.page.keyboard.insertText("F");
  await code.open("toy.mlir");
  await code.see(".squiggly-error");
});

scenario("once it is trusted, a workspace chooses the server", async () => {
  assert.equal(existsSync(received), false);
  await code.command("Workspaces: Manage Workspace Trust");
  await code.click(".workspace-trust-editor .monaco-button", /^Trust/);
  await eventually(() => assert.match(readFileSync(received, "utf8"), /"trusted":true/));
  assert.equal(readFileSync(`${received}.cwd`, "utf8").trim(), code.workspace);
  await code.page.keyboard.press("Escape");
  await code.open("broken.mlir");
  await code.see(".squiggly-error");
});

scenario("the server restarts, and has a log", async () => {
  const starts = () => readFileSync(received, "utf8").split('"method":"initialize"').length;
  await code.see(".statusbar-item:has(.codicon-check)", "MLIR");
  const earlier = starts();
  await code.command("MLIR: Restart Server");
  await eventually(() => assert.equal(starts(), earlier + 1));
  await code.open("broken.mlir");
  await code.see(".squiggly-error");
  await code.command("MLIR: Show Log");
  await eventually(async () =>
    assert.equal(await (await code.see(".part.panel select")).inputValue(), "mlir-analyzer"),
  );
});
