"""The same work on our Python package and on MLIR's own, each in a process of its own.

A figure is the least CPU time of several runs, in seconds.
"""

import importlib
import json
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

LARGE, SMALL = 100_000, 20
OPS_PER_FUNCTION = 100


def source(ops: int) -> str:
    """Functions of integer arithmetic and loads, of which canonicalizing removes some."""
    text = []
    for function in range(max(1, ops // OPS_PER_FUNCTION)):
        text.append(f"func.func @f{function}(%v0: i32, %m: memref<?xi32>, %i: index) -> i32 {{")
        steps = min(ops, OPS_PER_FUNCTION) // 5
        for n in range(steps):
            text.append(f"  %c{n} = arith.constant {(function + n) % 7} : i32")
            text.append(f"  %l{n} = memref.load %m[%i] : memref<?xi32>")
            text.append(f"  %a{n} = arith.addi %v{n}, %c{n} : i32")
            text.append(f"  %b{n} = arith.muli %l{n}, %c{n} : i32")
            text.append(f"  %v{n + 1} = arith.xori %a{n}, %b{n} : i32")
        text.append(f"  return %v{steps} : i32\n}}")
    return "\n".join(text)


def least(work: Callable[[Any], object], prepare: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        prepared = prepare()
        start = time.process_time()
        _kept = work(prepared)
        times.append(time.process_time() - start)
        del _kept
    return min(times)


def measure(package: str) -> dict[str, float]:
    ir, passmanager, arith = (
        importlib.import_module(f"{package}.{it}") for it in ("ir", "passmanager", "dialects.arith")
    )

    def walk(module: Any) -> None:
        names = []

        def visit(op: Any) -> Any:
            names.append(op.name)
            return ir.WalkResult.ADVANCE

        module.operation.walk(visit)

    def iterate(op: Any) -> int:
        inner = (child for region in op.regions for block in region.blocks for child in block.operations)
        return len(op.operands) + sum(map(iterate, inner))

    def build(ops: int) -> Any:
        module, i32 = ir.Module.create(), ir.IntegerType.get_signless(32)
        with ir.InsertionPoint(module.body):
            total = arith.constant(i32, 0)
            for number in range(ops // 2):
                total = arith.addi(total, arith.constant(i32, number))
        return module

    def canonicalize(module: Any) -> None:
        passmanager.PassManager.parse("builtin.module(canonicalize)").run(module.operation)

    def figures(ops: int, runs: int) -> dict[str, float]:
        text = source(ops)
        on_module: dict[str, Callable[[Any], object]] = {
            "walk": walk,
            "loop over": lambda module: iterate(module.operation),
            "canonicalize": canonicalize,
            "print": str,
        }
        found = {"parse": least(ir.Module.parse, lambda: text, runs), "build": least(build, lambda: ops, runs)}
        found |= {name: least(work, lambda: ir.Module.parse(text), runs) for name, work in on_module.items()}
        return {f"{name} {ops:,} ops": seconds for name, seconds in found.items()}

    with ir.Context(), ir.Location.unknown():
        return figures(LARGE, 3) | figures(SMALL, 200)


def run(python: str, package: str) -> dict[str, float]:
    imports = f"import {package}.ir, {package}.passmanager, {package}.dialects.arith; {package}.ir.Context()"
    script = f"import time; start = time.process_time(); {imports}; print(time.process_time() - start)"
    starts = [float(subprocess.check_output([python, "-P", "-c", script])) for _ in range(5)]
    return {
        "import": min(starts),
        **json.loads(subprocess.check_output([python, "-P", __file__, package])),
    }


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
