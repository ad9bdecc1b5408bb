"""The rows of the table of agreement. Each check gives a verdict on every case that it applies to."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

from tests.benchmark.workloads import small

from .corpus import Case
from .mistakes import MISTAKES
from .tools import GENERIC, Error, Outcome, lint_errors, product, reference, run_opt

CALLEE = re.compile(r"callee = (@[^,}]+)")
GENERIC_OP = re.compile(r'"([\w.$]+)"\(')
VERIFIER_MESSAGE = re.compile(r"'[\w.]+' op ")
MAX_LINES_FOR_A_MISTAKE = 60
MISTAKES_IN_A_CASE = 2
GENERATED_CALLERS = 10


@dataclass(frozen=True)
class Verdict:
    name: str
    text: str
    agrees: bool
    expected: str
    got: str


@dataclass(frozen=True)
class Edited:
    """A case with one mistake in it, and what mlir-opt makes of that."""

    name: str
    text: str
    theirs: Outcome


@dataclass(frozen=True)
class Rejected(Edited):
    ours: list[Error]

    def errors_nearby(self) -> list[Error]:
        line = self.theirs.error_line
        return [error for error in self.ours if line and abs(error.line - line) <= 1]

    def verdict(self, agrees: bool) -> Verdict:
        expected = f"line {self.theirs.error_line}: {self.theirs.error}"
        return Verdict(self.name, self.text, agrees, expected, str(self.ours))


@dataclass
class Trial:
    cases: list[Case]
    # For mlir-analyzer.
    flags: tuple[str, ...]
    seed: int

    def opt(self, texts: list[str], *flags: str) -> list[Outcome]:
        return run_opt([product(), "opt", *self.flags, *flags], texts)

    @cached_property
    def edited(self) -> list[Edited]:
        rng = random.Random(self.seed)
        names = []
        texts = []
        for case in self.cases:
            if case.text.count("\n") > MAX_LINES_FOR_A_MISTAKE:
                continue
            for mistake in rng.sample(MISTAKES, MISTAKES_IN_A_CASE):
                text = mistake(case.text, rng)
                if text != case.text:
                    names.append(f"{case.name} {mistake.__name__}")
                    texts.append(text)
        return list(map(Edited, names, texts, reference(texts)))

    @cached_property
    def rejected(self) -> list[Rejected]:
        edits = [edit for edit in self.edited if edit.theirs.error_line]
        errors = lint_errors([edit.text for edit in edits], *self.flags)
        return [Rejected(edit.name, edit.text, edit.theirs, ours) for edit, ours in zip(edits, errors, strict=True)]


def texts_of(cases: list[Case]) -> list[str]:
    return [case.text for case in cases]


def reread(outcomes: list[Outcome]) -> list[Outcome]:
    """The outputs as mlir-opt prints them, so that layout and names don't count."""
    printed = iter(reference([outcome.output for outcome in outcomes if outcome.output], GENERIC))
    return [next(printed) if outcome.output else outcome for outcome in outcomes]


def compare(cases: list[Case], expected: list[Outcome], got: list[Outcome]) -> list[Verdict]:
    return [
        Verdict(case.name, case.text, theirs.output == ours.output, theirs.output, ours.output or ours.error)
        for case, theirs, ours in zip(cases, expected, got, strict=True)
        if theirs.output
    ]


def accept(trial: Trial) -> list[Verdict]:
    """We find no error in a valid case, nor in one that a mistake left valid."""
    valid: list[Case | Edited] = [*trial.cases, *(edit for edit in trial.edited if edit.theirs.output)]
    errors = lint_errors([case.text for case in valid], *trial.flags)
    return [
        Verdict(case.name, case.text, not ours, "no error", str(ours)) for case, ours in zip(valid, errors, strict=True)
    ]


def reject(trial: Trial) -> list[Verdict]:
    """We have an error within a line of mlir-opt's first."""
    return [edit.verdict(bool(edit.errors_nearby())) for edit in trial.rejected]


def verify(trial: Trial) -> list[Verdict]:
    """Where that error is a verifier's, ours has its text, which users' tests match."""
    return [
        edit.verdict(any(edit.theirs.error in error.message for error in edit.errors_nearby()))
        for edit in trial.rejected
        if VERIFIER_MESSAGE.match(edit.theirs.error)
    ]


def recover(trial: Trial) -> list[Verdict]:
    """A lost token or a misspelling gives one error or two."""
    small_edits = [edit for edit in trial.rejected if edit.name.endswith(("lost_token", "misspelling"))]
    return [edit.verdict(len(edit.ours) in (1, 2)) for edit in small_edits]


def parse(trial: Trial) -> list[Verdict]:
    """Our generic form means the same."""
    got = []
    for case, ours in zip(trial.cases, trial.opt(texts_of(trial.cases), GENERIC), strict=True):
        # An op that we only echo in its custom form would otherwise agree.
        if ours.output and GENERIC_OP.findall(ours.output) != GENERIC_OP.findall(case.generic):
            got.append(Outcome(error=f"not the same ops in generic form:\n{ours.output}"))
        else:
            got.append(ours)
    expected = [Outcome(case.generic) for case in trial.cases]
    return compare(trial.cases, reread(expected), reread(got))


def print_custom_form(trial: Trial) -> list[Verdict]:
    """We print the same bytes. The input is the generic form, so that echoing it earns nothing."""
    generic = [case.generic for case in trial.cases]
    return compare(trial.cases, reference(generic), trial.opt(generic))


def sound(trial: Trial) -> list[Verdict]:
    """Whatever our passes do or leave undone, mlir-opt accepts the result."""
    flags = ("--inline", "--canonicalize", "--cse")
    theirs = reread(reference(texts_of(trial.cases), *flags))
    cases = [case for case, outcome in zip(trial.cases, theirs, strict=True) if outcome.output]
    got = trial.opt(texts_of(cases), *flags)
    return [
        Verdict(case.name, case.text, bool(read_back.output), "valid IR", f"{read_back.error}\n{ours.output}")
        for case, ours, read_back in zip(cases, got, reread(got), strict=True)
    ]


def same_after_pass(flag: str, trial: Trial) -> list[Verdict]:
    """Where mlir-opt's pass changes a case, ours gives the same IR."""
    cases = []
    expected = []
    for case, theirs in zip(trial.cases, reference(texts_of(trial.cases), flag, GENERIC), strict=True):
        if theirs.output and theirs.output != case.generic:
            cases.append(case)
            expected.append(theirs)
    return compare(cases, reread(expected), reread(trial.opt(texts_of(cases), flag, GENERIC)))


def inline(trial: Trial) -> list[Verdict]:
    """The same, where mlir-opt inlines a call. Few public cases have one, so generated programs join them."""
    flag = "--inline=default-pipeline="
    rng = random.Random(trial.seed)
    callers = [case for case in trial.cases if CALLEE.search(case.generic)]
    callers += [Case(f"generated:{number}", small(rng, 1), generic="") for number in range(GENERATED_CALLERS)]

    def callees_after(*flags: str) -> list[list[str]]:
        return [CALLEE.findall(outcome.output) for outcome in reference(texts_of(callers), *flags, GENERIC)]

    # The pass also erases dead functions, and the calls in them.
    versions = zip(callers, callees_after(), callees_after("--symbol-dce"), callees_after(flag), strict=True)
    cases = [case for case, written, live, inlined in versions if inlined not in (written, live)]
    return same_after_pass(flag, Trial(cases, trial.flags, trial.seed))


CHECKS: dict[str, Callable[[Trial], list[Verdict]]] = {
    "accept": accept,
    "reject": reject,
    "verify": verify,
    "recover": recover,
    "parse": parse,
    "print": print_custom_form,
    "sound": sound,
    "canonicalize": partial(same_after_pass, "--canonicalize"),
    "cse": partial(same_after_pass, "--cse"),
    "inline": inline,
    "sccp": partial(same_after_pass, "--sccp"),
    "arith-to-llvm": partial(same_after_pass, "--convert-arith-to-llvm"),
    "licm": partial(same_after_pass, "--loop-invariant-code-motion"),
    "symbol-dce": partial(same_after_pass, "--symbol-dce"),
}
