#!/usr/bin/env python3
"""Holds the built-in StableHLO against JAX: we read what it lowers, and it reads what we make of that.

Needs `pip install jax`. The binary is $MLIR_ANALYZER. With `--model`, it only prints a large dump, for the benchmark.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

os.environ["JAX_PLATFORMS"] = "cpu"

import jax
import jax.numpy as jnp
from jax import Array, lax
from jax.extend.mlir import ir
from jax.interpreters.mlir import make_ir_context

BINARY = os.environ.get("MLIR_ANALYZER", "target/release/mlir-analyzer")
WIDTH, HEADS, LENGTH, WORDS = 16, 2, 8, 32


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


def inputs() -> tuple[dict[str, Array], Array]:
    shapes = {"embedding": (WORDS, WIDTH), "attention": (WIDTH, 3 * WIDTH), "up": (WIDTH, 4 * WIDTH)}
    return {name: jnp.ones(shape) for name, shape in shapes.items()}, jnp.arange(LENGTH)


def programs() -> Iterator[tuple[str, Callable[..., Any], tuple[Any, ...]]]:
    yield "transformer", transformer, inputs()
    yield "training", jax.grad(transformer), inputs()
    yield "loop", loop, (jnp.ones((5, 4)),)
    yield "algebra", algebra, (jnp.ones((4, 4)),)
    yield "vision", jax.value_and_grad(vision), (jnp.ones((3, 3, 3, 4)), jnp.ones((2, 8, 8, 3)))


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


if __name__ == "__main__":
    main()
