"""Inputs of unusual shapes. `scale` 1 is about the size of the workloads."""

import random
import subprocess
from collections.abc import Callable

from workloads import functions, small

Shape = Callable[[random.Random, float], str]


def _function(header: str, lines: list[str]) -> str:
    return f"func.func {header} {{\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def generic(rng: random.Random, scale: float) -> str:
    command = ["mlir-opt-22", "--mlir-print-op-generic"]
    return subprocess.run(command, input=functions(rng, scale), capture_output=True, text=True, check=True).stdout


def blocks(rng: random.Random, scale: float) -> str:
    """10,000 blocks in one region, whose values are used in later ones."""
    count = int(10_000 * scale)
    lines = ["%v0 = arith.addi %x, %x : i64", "cf.br ^b1"]
    for n in range(1, count):
        lines += [f"^b{n}:", f"%v{n} = arith.xori %v{n - 1}, %v{rng.randrange(n)} : i64"]
        lines += [f"%c{n} = arith.cmpi slt, %v{n}, %x : i64", f"cf.cond_br %c{n}, ^b{n + 1}, ^out(%v{n} : i64)"]
    return _function(
        "@f(%x: i64) -> i64", [*lines, f"^b{count}:", "return %x : i64", "^out(%r: i64):", "return %r : i64"]
    )


def nested(_: random.Random, scale: float) -> str:
    """Functions of 100 regions, each within the last."""
    opened = [f"scf.for %i{n} = %a to %b step %c {{\n  func.call @use(%i{n}) : (index) -> ()" for n in range(100)]
    body = [*opened, *["}"] * 100, "return"]
    return "func.func private @use(index)\n" + "".join(
        _function(f"@f{n}(%a: index, %b: index, %c: index)", body) for n in range(int(300 * scale))
    )


def fanout(_: random.Random, scale: float) -> str:
    """One value with 100,000 uses."""
    count = int(100_000 * scale)
    lines = [f"%{n + 1} = arith.muli %{n}, %x : i64" for n in range(count)]
    return _function("@f(%0: i64, %x: i64) -> i64", [*lines, f"return %{count} : i64"])


def line(rng: random.Random, scale: float) -> str:
    """10 MB on one line."""
    return functions(rng, 2.4 * scale).replace("\n", " ") + "\n"


def decimal(rng: random.Random, scale: float) -> str:
    """A million floats, written out."""
    count = int(100 * scale)
    numbers = (", ".join(f"{rng.uniform(-1, 1):e}" for _ in range(10_000)) for _ in range(count))
    lines = [f"%w{n} = arith.constant dense<[{values}]> : tensor<10000xf32>" for n, values in enumerate(numbers)]
    lines += [f"func.call @use(%w{n}) : (tensor<10000xf32>) -> ()" for n in range(count)]
    return "func.func private @use(tensor<10000xf32>)\n" + _function("@f()", [*lines, "return"])


def imported(rng: random.Random, scale: float) -> str:
    """A dialect that is read from the installed headers."""
    count, kind = int(100_000 * scale), "tensor<4x8xf32>"
    lines = [
        f"%{n + 1} = tosa.{rng.choice(['add', 'sub', 'maximum'])} %{n}, %x : ({kind}, {kind}) -> {kind}"
        for n in range(count)
    ]
    return _function(f"@f(%0: {kind}, %x: {kind}) -> {kind}", [*lines, f"return %{count} : {kind}"])


def log(rng: random.Random, scale: float) -> str:
    """A pass log of 1,000 dumps."""
    return "".join(f"// -----// IR Dump After P{n} (p) //----- //\n{small(rng, 1)}\n" for n in range(int(1000 * scale)))


def errors(_: random.Random, scale: float) -> str:
    """10,000 errors, each in a function of its own."""
    body = ["%y = arith.addi %x, %x : f32", "return %y : f32"]
    return "".join(_function(f"@f{n}(%x: f32) -> f32", body) for n in range(int(10_000 * scale)))


SHAPES: dict[str, Shape] = {
    make.__name__: make for make in (generic, blocks, nested, fanout, line, decimal, imported, log, errors)
}
