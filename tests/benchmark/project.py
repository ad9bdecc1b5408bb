#!/usr/bin/env python3
"""Times a real checkout beside `mlir-opt`: linting all of it, and following an edit of a definition."""

import argparse
import subprocess
import time
from pathlib import Path
from statistics import median

from lsp import Server
from run import PRODUCT, command_ms

SAMPLE = 200
RUNS = 5


def lint(folder: Path, flags: list[str]) -> str:
    """LLVM's time is that of an even sample of the files, scaled up."""
    paths = sorted(folder.rglob("*.mlir"))
    sample = paths[:: len(paths) // SAMPLE + 1]
    began = time.perf_counter()
    for path in sample:
        subprocess.run(["mlir-opt-22", path], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    theirs = 1000 * (time.perf_counter() - began) * len(paths) / len(sample)
    command = [PRODUCT, "lint", *flags, str(folder)]
    ours = command_ms(command, RUNS)
    peak = int(subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True).stderr.split()[-1]) // 1024
    return f"{len(paths)} files in {ours:.0f} ms and {peak} MB, {theirs / ours:.0f}x"


def follow(folder: Path, ir: Path, definition: Path, old: str, new: str) -> tuple[float, float]:
    """Seconds from the server's start to the IR's diagnostics, and from an edit of the definition to new errors."""
    began = time.perf_counter()
    with Server([PRODUCT, "lsp"], folder) as server:
        before = server.open(ir, ir.read_text())[1]
        started = time.perf_counter() - began
        document = {"uri": definition.as_uri(), "languageId": "tablegen", "version": 1, "text": definition.read_text()}
        server.notify("textDocument/didOpen", textDocument=document)
        time.sleep(1)
        change = {"text": definition.read_text().replace(old, new)}
        params = {"textDocument": {"uri": definition.as_uri(), "version": 2}, "contentChanges": [change]}
        followed, after = server.until_diagnostics("textDocument/didChange", params)
    if len(after) <= len(before):
        raise SystemExit("the edit made no error")
    return started, followed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--builtin-only", action="store_true")
    parser.add_argument("--edit", nargs=4, metavar=("IR", "TD", "OLD", "NEW"), help="an edit that breaks the IR")
    args = parser.parse_args()
    folder = args.checkout.resolve()
    print(f"{folder.name}: {lint(folder, ['--builtin-only'] if args.builtin_only else [])}")
    if args.edit:
        ir, definition, old, new = args.edit
        runs = [follow(folder, folder / ir, folder / definition, old, new) for _ in range(RUNS)]
        started, followed = (1000 * median(times) for times in zip(*runs, strict=True))
        empty = command_ms(["mlir-opt-22", "/dev/null"], RUNS)
        print(f"start {started:.0f} ms, edit {followed:.0f} ms, mlir-opt on an empty file {empty:.0f} ms")


if __name__ == "__main__":
    main()
