"""The mistakes that people make while editing IR, applied at random."""

import random
import re
from collections.abc import Callable

SCALARS = ["i1", "i8", "i32", "i64", "index", "f16", "f32", "f64"]


def _replace_one(text: str, rng: random.Random, pattern: str, replace: Callable[[str], str]) -> str:
    matches = list(re.finditer(pattern, text))
    if not matches:
        return text
    match = rng.choice(matches)
    return text[: match.start()] + replace(match[0]) + text[match.end() :]


def wrong_type(text: str, rng: random.Random) -> str:
    return _replace_one(text, rng, r"(?<=[ x<(])(i\d+|f16|f32|f64|index)\b(?!\.)", lambda _: rng.choice(SCALARS))


def wrong_type_everywhere(text: str, rng: random.Random) -> str:
    """Keeps definitions and uses in step, so only the ops' own constraints can object."""
    old = rng.choice(re.findall(r"(?<=[ x<(])(?:i\d+|f16|f32|f64|index)\b", text) or ["i32"])
    return re.sub(rf"(?<=[ x<(]){old}\b(?!\.)", rng.choice(SCALARS), text)


def wrong_shape_everywhere(text: str, rng: random.Random) -> str:
    shapes = re.findall(r"(?:tensor|memref|vector)<[\d?x]+x", text)
    if not shapes:
        return text
    old = rng.choice(shapes)
    new = rng.choice([old + "3x", _replace_one(old, rng, r"\d+|\?", lambda _: "7")])
    return re.sub(re.escape(old) + r"(?![\d?])", new, text)


def wrong_number(text: str, rng: random.Random) -> str:
    return _replace_one(text, rng, r"(?<=[ \[])\d+(?=[,\] ])", lambda n: str(int(n) + rng.choice([1, 2, 300])))


def wrong_value(text: str, rng: random.Random) -> str:
    names = re.findall(r"%\w+", text)
    return _replace_one(text, rng, r"%\w+", lambda _: rng.choice(names))


def lost_line(text: str, rng: random.Random) -> str:
    return _replace_one(text, rng, r"(?m)^[^{}\n]+\n", lambda _: "")


def swapped_lines(text: str, rng: random.Random) -> str:
    def swap(two_lines: str) -> str:
        first, second = two_lines.split("\n", 1)
        return f"{second}{first}\n"

    return _replace_one(text, rng, r"(?m)^[^{}\n]+\n[^{}\n]+\n", swap)


def lost_token(text: str, rng: random.Random) -> str:
    return _replace_one(text, rng, r", %\w+|->|[,:=()\[\]]", lambda _: " ")


def misspelling(text: str, rng: random.Random) -> str:
    return _replace_one(text, rng, r"(?<=[.@^ ])[a-z_]{3,}\b(?!\.)", lambda word: word[:-1])


MISTAKES = [
    wrong_type,
    wrong_type_everywhere,
    wrong_shape_everywhere,
    wrong_number,
    wrong_value,
    lost_line,
    swapped_lines,
    lost_token,
    misspelling,
]
