"""Runs mlir-analyzer and the reference, mlir-opt 22, over many cases at once."""

import hashlib
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path

TARGET_FOLDER = Path(__file__).resolve().parents[2] / "target"
OUTPUT_FOLDER = TARGET_FOLDER / "agreement"
GENERIC = "--mlir-print-op-generic"
SPLIT = "// -----\n"
CASES_IN_A_PROCESS = 150
ERROR = re.compile(r"^<stdin>:(\d+):\d+: error: (.*)", re.MULTILINE)


@dataclass(frozen=True)
class Error:
    line: int
    message: str


@dataclass(frozen=True)
class Outcome:
    """What an `opt` made of one case. If it refused the case, there is no output."""

    output: str = ""
    error: str = ""
    error_line: int | None = None


def product() -> str:
    path = Path(os.environ.get("MLIR_ANALYZER", TARGET_FOLDER / "release/mlir-analyzer"))
    if not path.is_file():
        sys.exit(f"{path} not found: run cargo build --release, or set MLIR_ANALYZER")
    return str(path.resolve())


def mlir_opt() -> str:
    return shutil.which("mlir-opt-22") or sys.exit("mlir-opt-22 not found: install Debian's mlir-22-tools")


@cache
def mlir_opt_version() -> str:
    return subprocess.run([mlir_opt(), "--version"], capture_output=True, text=True, check=True, timeout=60).stdout


def reference(texts: list[str], *flags: str) -> list[Outcome]:
    """The outcomes of mlir-opt. They are remembered between runs, since it hangs on a few cases."""
    keys = [hashlib.sha1(repr((mlir_opt_version(), flags, text)).encode()).digest() for text in texts]
    OUTPUT_FOLDER.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(OUTPUT_FOLDER / "reference.sqlite")) as database, database:
        database.execute("create table if not exists outcome (key primary key, value)")
        known: dict[bytes, Outcome] = {}
        unknown: dict[bytes, str] = {}
        for key, text in zip(keys, texts, strict=True):
            if row := database.execute("select value from outcome where key = ?", [key]).fetchone():
                known[key] = Outcome(*json.loads(row[0]))
            else:
                unknown[key] = text

        outcomes = run_opt([mlir_opt(), "--mlir-disable-threading", *flags], list(unknown.values()))
        for key, outcome in zip(unknown, outcomes, strict=True):
            known[key] = outcome
            database.execute("replace into outcome values (?, ?)", [key, json.dumps(astuple(outcome))])
    return [known[key] for key in keys]


def run_opt(command: list[str], texts: list[str]) -> list[Outcome]:
    """It runs in an empty folder, where there are no definitions to find."""
    batches = [texts[start : start + CASES_IN_A_PROCESS] for start in range(0, len(texts), CASES_IN_A_PROCESS)]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        done = pool.map(lambda batch: _run_batch(command, batch, folder), batches)
        return [outcome for batch in done for outcome in batch]


def _run_batch(command: list[str], texts: list[str], folder: str) -> list[Outcome]:
    """After a crash or a hang, each half is tried by itself."""
    if outcomes := _run_together(command, texts, folder):
        return outcomes
    if len(texts) == 1:
        return [Outcome(error="crash, hang or malformed output")]
    half = len(texts) // 2
    return _run_batch(command, texts[:half], folder) + _run_batch(command, texts[half:], folder)


def _run_together(command: list[str], texts: list[str], folder: str) -> list[Outcome] | None:
    try:
        run = subprocess.run(
            [*command, "--allow-unregistered-dialect", "--split-input-file", "-"],
            input=SPLIT.join(texts).encode(),
            capture_output=True,
            cwd=folder,
            # The backtrace of a crash takes seconds.
            env=os.environ | {"LLVM_DISABLE_SYMBOLIZATION": "1"},
            timeout=3 + len(texts) / 20,
        )
    except subprocess.TimeoutExpired:
        return None
    outputs = run.stdout.decode(errors="replace").split(SPLIT)
    if run.returncode not in (0, 1) or len(outputs) != len(texts):
        return None

    errors = [Error(int(line), message) for line, message in ERROR.findall(run.stderr.decode(errors="replace"))]
    outcomes = []
    lines_before = 0
    for text, output in zip(texts, outputs, strict=True):
        last_line = lines_before + text.count("\n") + 1
        own_errors = [error for error in errors if lines_before < error.line <= last_line]
        if output.strip():
            outcomes.append(Outcome(output))
        elif own_errors:
            outcomes.append(Outcome(error=own_errors[0].message, error_line=own_errors[0].line - lines_before))
        else:
            outcomes.append(Outcome())
        lines_before = last_line
    return outcomes


def lint_errors(texts: list[str], *flags: str) -> list[list[Error]]:
    """Our errors in each text."""
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.mlir").write_text(text)
        command = [product(), "lint", "--format", "json", "--allow-unregistered-dialect", *flags, folder]
        run = subprocess.run(command, capture_output=True, timeout=900)
    if run.returncode not in (0, 1):
        sys.exit(f"lint ended with status {run.returncode}: {run.stderr.decode(errors='replace')}")
    report = json.loads(run.stdout)
    if report["files"] != len(texts):
        sys.exit(f"lint read {report['files']} of {len(texts)} files")

    errors: list[list[Error]] = [[] for _ in texts]
    for diagnostic in report["diagnostics"]:
        if diagnostic["severity"] == "error":
            number = int(Path(diagnostic["path"]).stem)
            errors[number].append(Error(diagnostic["line"], diagnostic["message"]))
    return errors
