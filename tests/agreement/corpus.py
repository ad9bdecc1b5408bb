"""Cuts .mlir test files into the cases that mlir-opt accepts."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .tools import GENERIC, reference

# Debian's mlir-opt lacks LLVM's `test` dialect, so its generic ops are moved into this unregistered one.
UNREGISTERED = "ext"
USES_TEST_DIALECT = re.compile(r"\btest(_\w+)?[.<]|transform\.test")

BASE = {UNREGISTERED, "builtin", "func", "arith", "cf", "scf"}
SHAPED = {"memref", "tensor", "affine", "vector", "linalg", "bufferization"}
CORE = BASE | SHAPED | {"math", "index", "ub", "complex", "pdl", "irdl"}
# The dialects that the cases of each tier may use, where that is limited.
TIERS = {"base": BASE, "core": CORE, "all": None}

DIALECT_OF_OP_OR_ENTITY = re.compile(r'"(\w+)\.[\w.$]+"\(|[!#](\w+)[.<]')
TEST_COMMENT = re.compile(r"\s//\s*(expected-|CHECK).*")
TOP_LEVEL = re.compile(r"func\.func|[#!]|module")
ALIAS = re.compile(r"([#!]\w+)\s*=")
MAX_FILE_BYTES = 2_000_000


@dataclass(frozen=True)
class Case:
    # The file and the first line.
    name: str
    text: str
    # As mlir-opt prints it in generic form.
    generic: str


class Line(NamedTuple):
    number: int
    text: str


class Piece(NamedTuple):
    first_line: int
    text: str


def load(folder: Path, tier: str) -> list[Case]:
    """Every distinct valid case of the tier."""
    names: dict[str, str] = {}
    for path in sorted(folder.rglob("*.mlir")):
        if path.stat().st_size < MAX_FILE_BYTES:
            for piece in _pieces(path.read_text(errors="replace")):
                names.setdefault(piece.text, f"{path.relative_to(folder)}:{piece.first_line}")

    texts = [text for text in names if not USES_TEST_DIALECT.search(text)]
    cases = []
    for text, generic in zip(texts, reference(texts, GENERIC), strict=True):
        is_more_than_a_module = generic.output.count('"(') > 1
        if is_more_than_a_module and _is_in_tier(generic.output, tier):
            cases.append(Case(names[text], text, generic.output))
    return cases


def _is_in_tier(generic: str, tier: str) -> bool:
    allowed = TIERS[tier]
    used = {of_op or of_entity for of_op, of_entity in DIALECT_OF_OP_OR_ENTITY.findall(generic)}
    return allowed is None or used <= allowed


def _pieces(source: str) -> list[Piece]:
    """Each section, and each function of a section that holds several."""
    pieces = []
    for section in _sections(source.replace('"test.', f'"{UNREGISTERED}.').replace("\0", "")):
        pieces.append(Piece(section[0].number, _joined(section)))
        starts = [index for index, line in enumerate(section) if line.text.startswith("func.func")]
        if len(starts) > 1:
            pieces += [_function(section, start) for start in starts]
    return pieces


def _sections(source: str) -> list[list[Line]]:
    """Without blank lines, comment lines and expectations."""
    sections: list[list[Line]] = [[]]
    for number, text in enumerate(source.splitlines(), 1):
        if "// -----" in text:
            sections.append([])
        elif text.strip() and not text.lstrip().startswith("//"):
            sections[-1].append(Line(number, TEST_COMMENT.sub("", text)))
    return [section for section in sections if section]


def _function(section: list[Line], start: int) -> Piece:
    """With the aliases that it names."""
    end = start + 1
    while end < len(section) and not TOP_LEVEL.match(section[end].text):
        end += 1
    body = _joined(section[start:end])
    aliases = [line for line in section[:start] if (alias := ALIAS.match(line.text)) and alias[1] in body]
    return Piece(section[start].number, _joined(aliases) + body)


def _joined(lines: list[Line]) -> str:
    return "".join(f"{line.text}\n" for line in lines)
