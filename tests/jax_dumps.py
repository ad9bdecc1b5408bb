#!/usr/bin/env python3
"""Holds the built-in StableHLO and Shardy against JAX: we read what it lowers, and it reads what we make of that.

JAX also judges the cases of these dialects: it must accept the valid ones and reject the others.

Needs `pip install jax`. The binary is $MLIR_ANALYZER. With `--model`, it only prints a large dump, for the benchmark.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

os.environ["JAX_PLATFORMS"] = "cpu"
os.environ["JAX_NUM_CPU_DEVICES"] = "8"

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.extend.mlir import ir
from jax.interpreters.mlir import make_ir_context
from jax.sharding import AxisType, NamedSharding, PartitionSpec

BINARY = os.environ.get("MLIR_ANALYZER", "target/release/mlir-analyzer")
CASES = Path(__file__).parent.parent / "ir/dialects/tests/cases"
WIDTH, HEADS, LENGTH, WORDS = 16, 2, 8, 32

# A name, a function and its arguments.
Program = tuple[str, Callable[..., Any], tuple[Any, ...]]


def layer_norm(x: Array) -> Array:
    return (x - x.mean(-1, keepdims=True)) * lax.rsqrt(x.var(-1, keepdims=True) + 1e-5)


def attention(x: Array, weights: Array) -> Array:
    q, k, v = (part.reshape(LENGTH, HEADS, -1) for part in jnp.split(x @ weights, 3, axis=-1))
    scores = jnp.where(jnp.tri(LENGTH, dtype=bool), jnp.einsum("qhd,khd->hqk", q, k), -jnp.inf)
    return jnp.einsum("hqk,khd->qhd", jax.nn.softmax(scores), v).reshape(LENGTH, WIDTH)


def transformer(params: dict[str, Array], tokens: Array, layers: int = 2) -> Array:
    x = params["embedding"][tokens]
    for _ in range(layers):
        x += attention(layer_norm(x), params["attention"])
        x += jax.nn.gelu(layer_norm(x) @ params["up"], approximate=False) @ params["up"].T
    scores = jax.nn.log_softmax(x @ params["embedding"].T)
    return -jnp.take_along_axis(scores, jnp.roll(tokens, -1)[:, None], axis=1).mean()


def loop(xs: Array) -> tuple[Array, Array]:
    def step(total: Array, x: Array) -> tuple[Array, Array]:
        total = lax.cond(x.sum() > 0, lambda: total + jnp.tanh(x), lambda: jnp.clip(total * 0.5, -1, 1))
        return total, lax.fori_loop(0, 3, lambda _, y: y * x + 1, total).argmax()

    return lax.scan(step, jnp.zeros(xs.shape[1]), xs)


def vision(kernel: Array, images: Array) -> Array:
    x = lax.conv_general_dilated(images, kernel, (2, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC"))
    x = lax.reduce_window(x, -jnp.inf, lax.max, (1, 2, 2, 1), (1, 2, 2, 1), "VALID")
    x = (x + jax.random.normal(jax.random.key(0), x.shape)).reshape(len(x), -1)
    return lax.top_k(jnp.sort(x).cumsum(-1), 3)[0].sum() + jnp.abs(jnp.fft.rfft(x)).sum()


def algebra(x: Array) -> Array:
    return jnp.linalg.solve(jnp.linalg.cholesky(x), jnp.exp2(x) + jnp.log2(x))


def exchange(x: Array) -> Array:
    """What one device does with its part."""
    x = lax.ppermute(x, "data", [(source, (source + 1) % 4) for source in range(4)])
    x = lax.all_to_all(x, "model", 0, 1, tiled=True) + lax.axis_index("data")
    x = lax.psum_scatter(lax.all_gather(x, "data", tiled=True), "data", tiled=True)
    return x * lax.psum(x, ("data", "model")) - lax.pmax(lax.stop_gradient(x), "model")


def sharded_programs() -> Iterator[Program]:
    mesh = jax.make_mesh((4, 2), ("data", "model"), (AxisType.Auto, AxisType.Auto))
    rows, blocks = PartitionSpec("data"), PartitionSpec("data", "model")
    matrix = jax.device_put(jnp.ones((16, 8)), NamedSharding(mesh, blocks))

    def constrained(x: Array) -> Array:
        open_columns = NamedSharding(mesh, PartitionSpec("data", PartitionSpec.UNCONSTRAINED))
        return lax.with_sharding_constraint(x @ x.T, open_columns) @ x

    def nested(x: Array) -> Array:
        columns = PartitionSpec(None, "model")
        inner = jax.shard_map(jnp.tanh, in_specs=columns, out_specs=columns, axis_names={"model"})
        return jax.shard_map(inner, mesh=mesh, in_specs=rows, out_specs=rows, axis_names={"data"})(x)

    def with_callback(x: Array) -> Array:
        jax.debug.print("{}", x.sum(), ordered=False)
        return x + jax.pure_callback(lambda y: y, jax.ShapeDtypeStruct(x.shape, x.dtype), x)

    manual = jax.shard_map(exchange, mesh=mesh, in_specs=blocks, out_specs=blocks)
    params, tokens = inputs()
    yield "constrained", constrained, (matrix,)
    yield "manual", jax.value_and_grad(lambda x: manual(x).sum()), (matrix,)
    yield "nested", nested, (matrix,)
    yield "callback", with_callback, (matrix,)
    yield "sharded-training", jax.grad(transformer), (jax.device_put(params, NamedSharding(mesh, blocks)), tokens)

    explicit = jax.make_mesh((4, 2), ("data", "model"), (AxisType.Explicit, AxisType.Explicit))

    def resharded(x: Array) -> Array:
        unreduced = NamedSharding(explicit, PartitionSpec(None, "model", unreduced={"data"}))
        left = jax.reshard(x, NamedSharding(explicit, rows))
        return jax.reshard(jnp.einsum("bi,bj->ij", left, x, out_sharding=unreduced), NamedSharding(explicit, rows))

    yield "explicit", resharded, (jax.device_put(matrix, NamedSharding(explicit, blocks)),)


def inputs() -> tuple[dict[str, Array], Array]:
    shapes = {"embedding": (WORDS, WIDTH), "attention": (WIDTH, 3 * WIDTH), "up": (WIDTH, 4 * WIDTH)}
    return {name: jnp.ones(shape) for name, shape in shapes.items()}, jnp.arange(LENGTH)


def programs() -> Iterator[Program]:
    yield "transformer", transformer, inputs()
    yield "training", jax.grad(transformer), inputs()
    yield "loop", loop, (jnp.ones((5, 4)),)
    yield "algebra", algebra, (jnp.ones((4, 4)),)
    yield "vision", jax.value_and_grad(vision), (jnp.ones((3, 3, 3, 4)), jnp.ones((2, 8, 8, 3)))
    yield from sharded_programs()


def run(*args: str | Path) -> str:
    done = subprocess.run([BINARY, *args, "--builtin-only"], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{args} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def generic_form(text: str) -> str:
    """Raises unless JAX's MLIR parses and verifies the text."""
    with make_ir_context():
        module = ir.Module.parse(text)
        module.operation.verify()
        return str(module.operation.get_asm(print_generic_op_form=True))


def check(path: Path) -> None:
    lowered = generic_form(path.read_text())
    report = json.loads(run("lint", "--format", "json", path))
    if report["opaque_ops"]:
        sys.exit(f"{path.name}: {report['opaque_ops']} opaque ops")
    for flags in ([], ["--mlir-print-op-generic"]):
        if generic_form(run("opt", *flags, path)) != lowered:
            sys.exit(f"{path.name}: opt {flags} changed its meaning")
    run("opt", "--inline", "--canonicalize", "--in-place", path)
    if '"func.call"' in generic_form(path.read_text()):
        sys.exit(f"{path.name}: a call was not inlined")
    print(f"{path.name}: {report['ops']} ops")


def is_valid(text: str) -> bool:
    try:
        generic_form(text)
    except ir.MLIRError:
        return False
    return True


def judge_cases() -> None:
    """JAX has no quantized types, and few of the dialects that the cases of passes use."""
    faults = []
    paths = [path for dialect in ("stablehlo", "chlo", "sdy") for path in sorted((CASES / dialect).glob("*.mlir"))]
    for path in paths:
        for case in path.read_text().split("// -----\n"):
            is_judged = not re.search(r"!quant\.|// (JAX differs|after|unchanged by)", case)
            if is_judged and is_valid(case) == ("expected-error" in case):
                faults.append(f"{path.name}: JAX disagrees on\n{case}")
    if faults or not paths:
        sys.exit("\n".join(faults) or f"{CASES}: no cases")


def main() -> None:
    if sys.argv[1:] == ["--model"]:
        training = jax.jit(jax.grad(transformer), static_argnums=2)
        print(generic_form(training.lower(*inputs(), 200).as_text()))
        return
    with tempfile.TemporaryDirectory() as folder:
        for name, function, args in programs():
            lowered = jax.jit(function).lower(*args)
            for suffix, debug_info in (("", False), ("-debug", True)):
                path = Path(folder, f"{name}{suffix}.mlir")
                path.write_text(lowered.as_text(debug_info=debug_info))
                check(path)
    judge_cases()


if __name__ == "__main__":
    main()
