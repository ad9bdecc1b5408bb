"""Misuse raises, and never crashes the interpreter."""

import contextlib
import gc
import random
import subprocess
import sys
import threading
import weakref

import pytest

import mlir_analyzer as m
from mlir_analyzer import Context, InsertionPoint, MLIRError, Module, Operation, PassManager
from mlir_analyzer.dialects import arith, builtin

i32 = m.IntegerType.get_signless(32)
SOURCE = """
func.func @f(%x: i32, %c: i1) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %r = scf.if %c -> i32 { scf.yield %same : i32 } else { scf.yield %zero : i32 }
  cf.br ^exit(%r : i32)
^exit(%y: i32):
  return %y : i32
}
"""


def parts():
    module = Module.parse(SOURCE)
    function = module.body.operations[0]
    return module, function, *function.entry_block


def canonicalize(module):
    PassManager.parse("any(canonicalize)").run(module)


def test_handles_to_what_was_erased():
    _, function, zero, _, choice, _ = parts()
    block, value, region, operands = function.entry_block, zero.result, choice.regions[0], choice.operands
    here = InsertionPoint(zero)
    function.erase()
    for use in [
        function.erase,
        function.verify,
        zero.clone,
        lambda: str(zero),
        lambda: zero.operation.name,
        lambda: value.type,
        lambda: list(value.uses),
        lambda: list(block),
        lambda: region.blocks.append(),
        lambda: operands[0],
        lambda: arith.addi(value, value),
        lambda: arith.constant(i32, 1, ip=here),
        lambda: canonicalize(function),
    ]:
        with pytest.raises(RuntimeError, match="has been erased"):
            use()


def test_handles_across_a_native_pass():
    module, function, _, same, _, _ = parts()
    canonicalize(module)
    assert function.name.value == "f"
    with pytest.raises(RuntimeError, match="has been erased"):
        _ = same.result


def test_erasing_what_has_uses():
    module, function, zero, *_ = parts()
    before = str(module)
    with pytest.raises(RuntimeError, match=r"cannot erase 'arith\.constant', which still has uses"):
        zero.erase()
    with pytest.raises(RuntimeError, match="still has uses"):
        function.entry_block.erase_argument(0)
    assert str(module) == before


def test_values_from_another_context():
    module, function, zero, same, *_ = parts()
    with Context():
        foreign = arith.constant(i32, 1)
    for mix in [
        lambda: arith.addi(zero, foreign),
        lambda: arith.addi(foreign, foreign, ip=InsertionPoint(same)),
        lambda: zero.result.replace_all_uses_with(foreign),
        lambda: same.operands.__setitem__(0, foreign),
        lambda: module.body.append(foreign.owner),
        lambda: foreign.owner.move_before(function),
    ]:
        with pytest.raises(ValueError, match="different contexts"):
            mix()


def test_an_op_cannot_go_inside_itself():
    _, function, zero, *_ = parts()
    with pytest.raises(ValueError, match="into itself"):
        function.move_before(zero)


def test_invalid_ir_prints_in_generic_form_and_is_not_transformed():
    module, _, zero, *_ = parts()
    Operation.create("scf.for", ip=InsertionPoint(zero))
    assert '"scf.for"() : () -> ()' in str(module)
    with pytest.raises(MLIRError, match="requires one region"):
        canonicalize(module)


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: m.IntegerType.get_signless(2**24), MLIRError),
        (lambda: m.VectorType.get([0], i32), MLIRError),
        (lambda: m.RankedTensorType.get([-3], i32), MLIRError),
        (lambda: m.ComplexType.get(m.NoneType.get()), MLIRError),
        (lambda: m.IntegerAttr.get(i32, 2**32), ValueError),
        (lambda: m.IntegerAttr.get(m.F32Type.get(), 1), ValueError),
        (lambda: m.IntegerAttr.get(i32, 1.5), TypeError),
        (lambda: m.DenseElementsAttr.get(b"abc", type=m.VectorType.get([2], i32)), ValueError),
        (lambda: m.Type.parse("i32, other = i8"), MLIRError),
        (lambda: m.OpView.__new__(m.OpView).results, RuntimeError),
        (lambda: Operation.create("builtin.module", regions=2**40), ValueError),
        (lambda: arith.cmpi("sideways", one := arith.constant(i32, 1), one), ValueError),
        (lambda: InsertionPoint.after(Module.create().operation), ValueError),
        (lambda: Context().__exit__(None, None, None), RuntimeError),
    ],
)
def test_bad_arguments(make, error):
    with pytest.raises(error):
        make()


def test_a_context_goes_with_its_last_handle():
    with Context() as context:
        value = parts()[2].result
    alive = weakref.ref(context)
    del context
    gc.collect()
    assert value.context is alive()
    del value
    assert alive() is None


def test_the_deepest_ir_fits_a_thread_with_a_small_stack():
    script = """
import threading
from mlir_analyzer import *

def work():
    with Context():
        module = Module.parse("module {" * 500 + "}" * 500)
        PassManager.parse("any(canonicalize,cse,symbol-dce)").run(module.operation.clone())
        ops = []
        module.operation.walk(ops.append)
        print(len(ops), str(module).count("module"), len(str(Type.parse("tuple<" * 500 + ">" * 500))))
        module.operation.erase()

threading.stack_size(128 * 1024)
threading.Thread(target=work).start()
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "500 500 3500\n"


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(MLIRError, match="512"):
        Module.parse("module {" * 100_000)
    block, attribute = Module.create().body, m.UnitAttr.get()
    with pytest.raises(ValueError, match="512 deep"):
        for _ in range(600):
            block = builtin.ModuleOp(ip=InsertionPoint(block)).body
    with pytest.raises(ValueError, match="512 deep"):
        for _ in range(600):
            attribute = m.ArrayAttr.get([attribute])


def edit_at_random(seed, ops, steps):
    """A panic is no `Exception`, so it gets out of this."""
    rng = random.Random(seed)
    edits = [
        lambda a, b: a.erase(),
        lambda a, b: a.move_before(b),
        lambda a, b: a.detach_from_parent(),
        lambda a, b: ops.append(a.clone(InsertionPoint(b))),
        lambda a, b: a.result.replace_all_uses_with(b),
        lambda a, b: a.operands.__setitem__(0, b),
        lambda a, b: a.successors.__setitem__(0, b.block),
        lambda a, b: a.regions[0].blocks[-1].append(b),
        lambda a, b: a.block.erase_argument(0),
        lambda a, b: ops.append(arith.AddIOp(a, b)),
        lambda a, b: (str(a), str(a.block), str(a.operands[0])),
        lambda a, b: a.verify(),
        lambda a, b: canonicalize(a),
        lambda a, b: canonicalize(a.parent),
    ]
    done = 0
    for _ in range(steps):
        with contextlib.suppress(Exception):
            rng.choice(edits)(rng.choice(ops), rng.choice(ops))
            done += 1
    return done


def some_ops(modules):
    ops = []
    for _ in range(modules):
        Module.parse(SOURCE).operation.walk(ops.append)
    return ops


def test_random_edits():
    assert sum(edit_at_random(seed, some_ops(2), 25) for seed in range(1000)) > 5000


def test_random_edits_from_several_threads():
    ops, done = some_ops(50), []
    threads = [threading.Thread(target=lambda n=n: done.append(edit_at_random(n, ops, 1000))) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(done) == 4 and all(done)
