"""Measures how often mlir-analyzer agrees with mlir-opt 22 on a corpus. docs/measurements.md has the method."""

import argparse
import random
import re
import shutil
import sys
from collections import Counter
from pathlib import Path

from . import corpus
from .checks import CHECKS, Trial, Verdict
from .tools import OUTPUT_FOLDER, product

WORST_FILES_SHOWN = 5


def check_and_floor(argument: str) -> tuple[str, float]:
    name, _, floor = argument.partition("=")
    if name not in CHECKS:
        raise argparse.ArgumentTypeError(f"there is no check named '{name}'")
    return name, float(floor or 0)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m tests.agreement", description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of .mlir files")
    parser.add_argument(
        "checks",
        nargs="*",
        type=check_and_floor,
        default=[(name, 0.0) for name in CHECKS],
        metavar="CHECK[=PERCENT]",
        help=f"each with the least figure that passes; by default all of: {', '.join(CHECKS)}",
    )
    parser.add_argument("--tier", choices=corpus.TIERS, default="core")
    parser.add_argument("--sample", type=int, help="take only so many cases")
    parser.add_argument("--seed", type=int, default=1, help="chooses the mistakes and the sample")
    return parser.parse_args()


def keep_misses(folder: Path, misses: list[Verdict]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for number, miss in enumerate(misses):
        stem = f"{number}-" + re.sub(r"\W+", "-", miss.name)[-120:]
        (folder / f"{stem}.mlir").write_text(miss.text)
        (folder / f"{stem}.expected").write_text(miss.expected)
        (folder / f"{stem}.got").write_text(miss.got)


def measure(name: str, floor: float, trial: Trial) -> bool:
    """Prints a check's figure, and says whether it reaches the floor. With nothing to judge it reaches none."""
    verdicts = CHECKS[name](trial)
    misses = [verdict for verdict in verdicts if not verdict.agrees]
    keep_misses(OUTPUT_FOLDER / name, misses)
    if not verdicts:
        print(f"{name}: no case to judge")
        return floor == 0

    agreed = len(verdicts) - len(misses)
    percent = 100 * agreed / len(verdicts)
    shortfall = f", which is under {floor:g}%" if percent < floor else ""
    print(f"{name}: {agreed} of {len(verdicts)}, {percent:.2f}%{shortfall}")
    misses_by_file = Counter(miss.name.rpartition(":")[0] for miss in misses)
    for file, count in misses_by_file.most_common(WORST_FILES_SHOWN):
        print(f"  {count:4} {file}")
    return percent >= floor


def main() -> int:
    arguments = parse_arguments()
    # Loading a corpus is slow, so first see that there is something to measure.
    product()
    cases = corpus.load(arguments.corpus, arguments.tier)
    if not cases:
        sys.exit(f"{arguments.corpus} has no valid case of the tier '{arguments.tier}'")
    if arguments.sample:
        cases = random.Random(arguments.seed).sample(cases, min(arguments.sample, len(cases)))
    print(f"{arguments.tier}: {len(cases)} cases")

    flags = () if arguments.tier == "all" else ("--builtin-only",)
    trial = Trial(cases, flags, arguments.seed)
    reached = [measure(name, floor, trial) for name, floor in arguments.checks]
    print(f"The misses are in {OUTPUT_FOLDER}")
    return 0 if all(reached) else 1


if __name__ == "__main__":
    sys.exit(main())
