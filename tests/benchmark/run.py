#!/usr/bin/env python3
"""Times each feature through each interface, beside LLVM 22 where it has the feature. See docs/measurements.md."""

import argparse
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import Any

import bindings
from lsp import Server, span
from shapes import SHAPES
from workloads import WORKLOADS, small

PRODUCT = str(Path(os.environ.get("MLIR_ANALYZER", "target/release/mlir-analyzer")).resolve())
INPUTS = {**WORKLOADS, **SHAPES}
OPERAND = re.compile(r"""(?:= "?(?:arith|tosa|stablehlo)\.\w+(?: |"\()|call @use\()%""")

# What was measured, our figure, and LLVM's if it has one.
Row = tuple[str, float, float | None]


def milliseconds(work: Callable[[], object], runs: int) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - began)

    return median(once() for _ in range(runs))


def command_ms(command: list[str], runs: int) -> float:
    """Not a number if it is LLVM's and crashes."""
    statuses, nowhere = set[int](), subprocess.DEVNULL
    spent = milliseconds(lambda: statuses.add(subprocess.call(command, stdout=nowhere, stderr=nowhere)), runs)
    if not statuses <= {0, 1} and command[0] == PRODUCT:
        raise SystemExit(f"{' '.join(command)} ended with status {statuses}")
    return spent if statuses <= {0, 1} else math.nan


def command_line(path: Path, runs: int) -> Iterator[Row]:
    shared = ["--allow-unregistered-dialect"]
    if path.stem == "log":
        shared.append("--split-input-file")
        # The rest of a dump's header is no comment to mlir-opt.
        path = path.with_name("split.mlir")
        path.write_text(re.sub(r"// -----//.*", "// -----", path.with_name("log.mlir").read_text()))
    checking = command_ms(["mlir-opt-22", *shared, "--emit-bytecode", str(path)], runs)
    yield "lint", command_ms([PRODUCT, "lint", "--format", "json", str(path)], runs), checking
    for name, flags in {
        "print": [],
        "canonicalize": ["--canonicalize"],
        "cse": ["--cse"],
        "inline": ["--inline"],
    }.items():
        ours, theirs = (
            command_ms([*tool, *shared, *flags, str(path)], runs) for tool in ([PRODUCT, "opt"], ["mlir-opt-22"])
        )
        yield name, ours, theirs
    yield "fmt --check", command_ms([PRODUCT, "fmt", "--check", str(path)], runs), None
    yield "opt --diff", command_ms([PRODUCT, "opt", "--canonicalize", "--diff", str(path)], runs), None


def cursor(server: Server) -> tuple[int, int]:
    """Just inside an operand's name, in the middle of the file."""
    places = [(n, found.end()) for n, text in enumerate(server.lines) if (found := OPERAND.search(text[:9999]))]
    return places[len(places) // 2] if places else (1, 0)


def keystroke_ms(server: Server, runs: int) -> float:
    line, column = cursor(server)
    there_and_back = [(column, column, "zz"), (column, column + 2, "")] * runs
    return 1000 * median(server.edit(line, *edit)[0] for edit in there_and_back)


def requests(path: Path, runs: int) -> Iterator[Row]:
    """Each request stands beside LLVM's keystroke, which is how long its server is busy."""
    with Server(["mlir-lsp-server-22"], path.parent) as server:
        opened, keystroke = 1000 * server.open(path, path.read_text())[0], keystroke_ms(server, 1)
    with Server([PRODUCT, "lsp"], path.parent) as server:
        yield "open", 1000 * server.open(path, path.read_text())[0], opened
        yield "keystroke", keystroke_ms(server, runs), keystroke
        line, column = cursor(server)
        end = min(line + 50, len(server.lines) - 1)
        screen = {"start": {"line": line, "character": 0}, "end": {"line": end, "character": 0}}
        shared: dict[str, Any] = {
            "textDocument": {"uri": server.uri},
            "position": {"line": line, "character": column},
            "positions": [{"line": line, "character": column}],
            "range": screen,
            "context": {"includeDeclaration": True, "diagnostics": [], "triggerKind": 1, "isRetrigger": False},
            "newName": "renamed",
            "options": {"tabSize": 2, "insertSpaces": True},
        }

        def ask(method: str, **changed: Any) -> Callable[[], Any]:
            return lambda: server.request(method, **{**shared, **changed})

        for method in (
            *("hover", "definition", "completion", "signatureHelp", "references", "documentHighlight", "inlayHint"),
            *("semanticTokens/range", "selectionRange", "codeAction", "rename", "rangeFormatting", "codeLens"),
            *("documentSymbol", "foldingRange", "documentLink", "semanticTokens/full", "formatting"),
        ):
            yield method, milliseconds(ask(f"textDocument/{method}"), runs), keystroke
        tokens = ask("textDocument/semanticTokens/full")()

        def changed_tokens() -> None:
            tokens.update(ask("textDocument/semanticTokens/full/delta", previousResultId=tokens["resultId"])())

        yield "semanticTokens/full/delta", milliseconds(changed_tokens, runs), keystroke
        at_cursor = ask("textDocument/codeAction", range=span(line, column, column))
        yield "codeAction at the cursor", milliseconds(at_cursor, runs), keystroke
        for action in ask("textDocument/codeAction")():
            if "disabled" not in action:
                yield action["title"], milliseconds(ask("codeAction/resolve", **action), runs), keystroke


def workspace(folder: Path, scale: float, runs: int) -> Iterator[Row]:
    """10,000 files. LLVM's time is that of a hundredth of them, times 100."""
    rng, count = random.Random(1), int(10_000 * scale)
    paths = [folder / f"many/{n % 100}/{n}.mlir" for n in range(count)]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(small(rng, 1))
    theirs = 100 * sum(command_ms(["mlir-opt-22", str(path)], 1) for path in paths[::100])
    yield "lint", command_ms([PRODUCT, "lint", str(folder / "many")], runs), theirs
    with Server([PRODUCT, "lsp"], folder / "many") as server:
        yield "open", 1000 * server.open(paths[0], paths[0].read_text())[0], None
        yield "workspace/symbol", milliseconds(lambda: server.request("workspace/symbol", query="none"), runs), None


def resident_megabytes(server: Server) -> float:
    return int(re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]) / 1024


def endurance(folder: Path, scale: float, _: int) -> Iterator[Row]:
    """Memory after 100,000 edits and 1,000 opens and closes, beside that of a fresh server with the same file."""
    rng, path = random.Random(1), folder / "kept.mlir"
    with Server([PRODUCT, "lsp"], folder) as server:
        for n in range(int(1000 * scale)):
            server.open(folder / f"{n}.mlir", small(rng, 1))
            server.notify("textDocument/didClose", textDocument={"uri": server.uri})
        server.open(path, WORKLOADS["functions"](rng, 0.1))
        for _ in range(int(50_000 * scale)):
            line, typed = rng.randrange(len(server.lines)), rng.choice("abcxyz019 %<,") + rng.choice("abcxyz019")
            column = rng.randrange(len(server.lines[line]) + 1)
            server.edit(line, column, column, typed)
            server.edit(line, column, column + len(typed), "")
        used, text = resident_megabytes(server), "\n".join(server.lines)
    with Server([PRODUCT, "lsp"], folder) as server:
        server.open(path, text)
        keystroke_ms(server, 1)
        yield "MB, beside a fresh server's", used, resident_megabytes(server)


TYPE_DEFINITION = """include "mlir/IR/AttrTypeBase.td"
def Toy : Dialect { let name = "toy"; let useDefaultTypePrinterParser = 1; }
def Sized : TypeDef<Toy, "Sized"> { let mnemonic = "sized"; let parameters = (ins "int":$size);
  let assemblyFormat = "`<` $size `>`"; let summary = ""; }
"""


def garbage(folder: Path, scale: float, _: int) -> Iterator[Row]:
    """Memory after 200 edits that each leave types behind, and before them."""
    (folder := folder / "garbage").mkdir(exist_ok=True)
    (folder / "toy.td").write_text(TYPE_DEFINITION)
    uses = "".join(f"func.func private @f{n}(!toy.sized<{n}>)\n" for n in range(int(2000 * scale)))
    with Server([PRODUCT, "lsp"], folder) as server:
        assert not server.open(folder / "uses.mlir", uses)[1]
        server.open(folder / "toy.td", TYPE_DEFINITION)
        column = server.lines[3].rindex('"')
        yield from memory_around_edits(".td edits", server, 3, column, "x")

    numbers = ", ".join(str(n) for n in range(int(50_000 * scale)))
    head = "func.func private @f(tensor<4xf32, array<i64: "
    with Server([PRODUCT, "lsp"], folder) as server:
        assert not server.open(folder / "large.mlir", f"{head}{numbers}>>)\n")[1]
        yield from memory_around_edits("edits in a large type", server, 0, len(head), "1,")


def memory_around_edits(name: str, server: Server, line: int, column: int, typed: str) -> Iterator[Row]:
    """Each edit is followed by a pause, in which the other open files are checked again."""
    time.sleep(0.5)
    yield f"MB before {name}", resident_megabytes(server), None
    for _ in range(200):
        assert not server.edit(line, column, column, typed)[1]
        time.sleep(0.05)
    yield f"MB after {name}", resident_megabytes(server), None


def responsiveness(folder: Path, scale: float, runs: int) -> Iterator[Row]:
    """While a long pipeline runs."""
    with Server([PRODUCT, "lsp"], folder) as server:
        server.open(folder / "long.mlir", WORKLOADS["monolith"](random.Random(1), scale))
        line, column = cursor(server)
        argument = {"uri": server.uri, "pipeline": ",".join(["sccp,cse,canonicalize"] * 1000)}

        def start() -> int:
            ticket = server.ask("workspace/executeCommand", command="mlir-analyzer.runPipeline", arguments=[argument])
            time.sleep(0.3)
            return ticket

        start()
        at = {"textDocument": {"uri": server.uri}, "position": {"line": line, "character": column}}
        yield "hover", milliseconds(lambda: server.request("textDocument/hover", **at), runs), None
        yield "keystroke", 1000 * server.edit(line, column, column, "")[0], None
        server.notify("$/cancelRequest", id=start())
        # An edit waits until the cancelled work has let go.
        yield "cancel, then a keystroke", 1000 * server.edit(line, column, column, "")[0], None


def loading(folder: Path, scale: float, runs: int) -> Iterator[Row]:
    """In one file, while the dialect of another takes long to load."""
    ops = f'foreach n = 1...{int(20_000 * scale)} in def Op#n : Op<Big, "op"#n> {{ let arguments = (ins I32:$x); }}'
    (folder := folder / "loading").mkdir(exist_ok=True)
    (folder / "big.td").write_text(f'include "mlir/IR/OpBase.td"\ndef Big : Dialect {{ let name = "big"; }}\n{ops}\n')
    user = {"uri": (folder / "user.mlir").as_uri(), "languageId": "mlir", "version": 1, "text": "big.op1"}
    with Server([PRODUCT, "lsp"], folder) as server:
        yield "the load", 1000 * server.open(folder / "user.mlir", "big.op1")[0], None
    with Server([PRODUCT, "lsp"], folder) as server:
        server.open(folder / "small.mlir", small(random.Random(1), 1))
        server.notify("textDocument/didOpen", textDocument=user)
        line, column = cursor(server)
        at = {"textDocument": {"uri": server.uri}, "position": {"line": line, "character": column}}
        hovers, keystrokes = [], []
        for _ in range(4 * runs):
            time.sleep(0.05)
            hovers.append(milliseconds(lambda: server.request("textDocument/hover", **at), 1))
            keystrokes.append(1000 * server.edit(line, column, column, "")[0])
        yield "slowest hover", max(hovers), None
        yield "slowest keystroke", max(keystrokes), None


def python(upstream: str) -> Iterator[Row]:
    ours, theirs = bindings.run(sys.executable, "mlir_analyzer"), bindings.run(upstream, "mlir")
    return ((task, 1000 * seconds, 1000 * theirs[task]) for task, seconds in ours.items())


ON_FILES = {measure.__name__: measure for measure in (command_line, requests)}
ON_FOLDERS = {measure.__name__: measure for measure in (workspace, endurance, garbage, responsiveness, loading)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--input", choices=INPUTS, action="append")
    parser.add_argument("--file", type=Path, action="append", default=[], help="a file of your own, such as a model")
    parser.add_argument("--measure", choices=[*ON_FILES, *ON_FOLDERS, "python"], action="append")
    parser.add_argument("--upstream-python", help="a Python with MLIR's own bindings; this one needs our package")
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--keep", type=Path, help="write the inputs to this folder")
    args = parser.parse_args()
    measures = args.measure or [*ON_FILES, *ON_FOLDERS, *(["python"] if args.upstream_python else [])]
    if "python" in measures and not args.upstream_python:
        parser.error("--measure python needs --upstream-python")

    def show(subject: str, rows: Iterator[Row]) -> None:
        for name, ours, theirs in rows:
            decimals = 3 if ours < 0.1 else 1
            beside = f"{theirs:10.{decimals}f}{theirs / ours:8.1f}x" if theirs else ""
            print(f"{subject:15}{name:34}{ours:10.{decimals}f}{beside}", flush=True)

    with tempfile.TemporaryDirectory() as temporary:
        folder = args.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        paths = [path.resolve() for path in args.file]
        for name in args.input or ([] if paths or ON_FILES.keys().isdisjoint(measures) else INPUTS):
            paths.append(folder.resolve() / f"{name}.mlir")
            paths[-1].write_text(INPUTS[name](random.Random(1), args.scale))
        print(f"{'':49}{'ours':>10}{'LLVM 22':>10}  (milliseconds, unless the row says MB)")
        for measure in measures:
            for path in paths if measure in ON_FILES else []:
                show(path.stem, ON_FILES[measure](path, args.runs))
            if measure in ON_FOLDERS:
                show(measure, ON_FOLDERS[measure](folder.resolve(), args.scale, args.runs))
            if measure == "python":
                show(measure, python(args.upstream_python))


if __name__ == "__main__":
    main()
