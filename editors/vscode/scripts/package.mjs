// Usage: npm run package -- SERVER_BINARY [VSCODE_TARGET]
// MLIR's headers come along if they are beside the binary, where .ci/headers puts them.
import { chmodSync, copyFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const [binary, target = `${process.platform}-${process.arch}`] = process.argv.slice(2);
if (!binary) {
  console.error("usage: npm run package -- SERVER_BINARY [VSCODE_TARGET]");
  process.exit(2);
}

rmSync("dist", { recursive: true, force: true });
const common = { bundle: true, minify: true, metafile: true, outdir: "dist" };
const bundles = await Promise.all([
  build({ ...common, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] }),
  build({ ...common, entryPoints: ["webview/graph.ts", "webview/graph.css"] }),
]);

const inputs = bundles.flatMap((bundle) => Object.keys(bundle.metafile.inputs));
const libraries = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
const notices = [...libraries].sort().flatMap((library) =>
  readdirSync(library)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${library.split("node_modules/").at(-1)}\n\n${readFileSync(`${library}/${name}`, "utf8")}`),
);
writeFileSync("dist/third-party-licenses.txt", notices.join("\n\n"));
copyFileSync("../../LICENSE", "LICENSE");

const server = target.startsWith("win32") ? "dist/mlir-analyzer.exe" : "dist/mlir-analyzer";
// npm runs scripts in the package's folder, and a relative path means the caller's.
const source = resolve(process.env.INIT_CWD ?? ".", binary);
copyFileSync(source, server);
chmodSync(server, 0o755);

const headers = join(dirname(source), "share/mlir-analyzer");
if (existsSync(headers)) {
  cpSync(headers, "dist/share/mlir-analyzer", { recursive: true });
}

const packagePath = `mlir-analyzer-${target}.vsix`;
await createVSIX({ packagePath, target, dependencies: false, allowMissingRepository: true });
