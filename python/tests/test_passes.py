import gc
import re
import sys
import threading
import traceback

import pytest

from mlir_analyzer.dialects import arith, pdl
from mlir_analyzer.dialects.builtin import ModuleOp
from mlir_analyzer.ir import Context, InsertionPoint, IntegerType, Location, MLIRError, Module
from mlir_analyzer.passmanager import PassManager
from mlir_analyzer.rewrite import PDLModule, apply_patterns_and_fold_greedily

DIFFERENCE = """
func.func @difference(%x: i16, %y: i16) -> i16 {
  %d = arith.subi %x, %y : i16
  return %d : i16
}
"""


def swap(old, new):
    """A pattern that turns one binary op on `i16` into another."""
    patterns = Module.create()
    with InsertionPoint(patterns.body):

        @pdl.pattern(benefit=2, sym_name="swap")
        def _():
            i16 = pdl.TypeOp(IntegerType.get_signless(16))
            operands = [pdl.OperandOp(i16), pdl.OperandOp(i16)]
            root = pdl.OperationOp(name=old, args=operands, types=[i16])

            @pdl.rewrite()
            def _():
                pdl.ReplaceOp(root, with_op=pdl.OperationOp(name=new, args=operands, types=[i16]))

    return patterns


def dumps(text):
    parts = re.split(r"// -----// IR Dump (.*) \(.*\) //----- //\n", text)
    return parts[0], list(zip(parts[1::2], parts[2::2], strict=True))


def run(module, *passes, **printing):
    manager = PassManager()
    if printing:
        manager.enable_ir_printing(**printing)
    for each in passes:
        manager.add(each)
    manager.run(module)


def test_callables_a_pdl_rewrite_and_a_conversion_in_one_pipeline(capsys):
    def pipeline():
        with Context(), Location.unknown():
            frozen = PDLModule(swap("arith.subi", "arith.xori")).freeze()

            def announce(op):
                print("running on", op.name, file=sys.stderr)

            class Rewrite:
                def __call__(self, op):
                    apply_patterns_and_fold_greedily(op, frozen)

            manager = PassManager("any")
            manager.enable_ir_printing()
            manager.add(announce)
            manager.add(Rewrite(), "SubToXor")
            manager.add("convert-arith-to-llvm")
            manager.run(ModuleOp.parse(DIFFERENCE))

    before = Context._get_live_count()
    pipeline()
    gc.collect()
    assert Context._get_live_count() == before
    printed, found = dumps(capsys.readouterr().err)
    assert printed == "running on builtin.module\n"
    assert [(header, re.search(r"%0 = (\S+)", text)[1]) for header, text in found] == [
        ("After announce", "arith.subi"),
        ("After SubToXor", "arith.xori"),
        ("After ArithToLLVMConversionPass", "llvm.xor"),
    ]


def test_a_callable_object_is_named_after_its_class(capsys):
    class Nothing:
        def __call__(self, op):
            pass

    run(Module.parse(DIFFERENCE), Nothing(), "func.func(cse)", print_before_all=True)
    headers = [header for header, _ in dumps(capsys.readouterr().err)[1]]
    assert headers == ["Before Nothing", "After Nothing", "Before CSE", "After CSE"]


def test_only_changes_are_dumped_on_request(capsys):
    def add_dead_constant(op):
        arith.constant(IntegerType.get_signless(8), 1, ip=InsertionPoint(op.regions[0].blocks[0].operations[0]))

    run(Module.parse(DIFFERENCE), "cse", lambda op: None, add_dead_constant, "canonicalize", print_after_change=True)
    assert [header for header, _ in dumps(capsys.readouterr().err)[1]] == [
        "After add_dead_constant",
        "After Canonicalizer",
    ]


def test_an_exception_stops_the_pipeline_and_keeps_its_traceback():
    def broken(op):
        raise KeyError("mine")

    later = []
    with pytest.raises(KeyError, match="mine") as caught:
        run(Module.parse(DIFFERENCE), "cse", broken, later.append)
    assert traceback.extract_tb(caught.tb)[-1].name == "broken"
    assert later == []


def test_a_pass_that_leaves_invalid_ir_is_named(capsys):
    def drop_return(op):
        op.regions[0].blocks[0].operations[0].entry_block.operations[-1].erase()

    with pytest.raises(MLIRError, match=r"drop_return left invalid IR:\n.*terminator"):
        run(Module.parse(DIFFERENCE), drop_return, print_after_failure=True)
    ((header, text),) = dumps(capsys.readouterr().err)[1]
    assert header == "After drop_return Failed"
    assert '"arith.subi"' in text


def test_a_pass_can_signal_failure():
    def give_up(op, pass_):
        pass_.signal_pass_failure()

    with pytest.raises(MLIRError, match="give_up failed"):
        run(Module.parse(DIFFERENCE), give_up)


def test_anchors():
    module = Module.parse(DIFFERENCE)
    manager = PassManager.parse("func.func(canonicalize,cse)")
    assert str(manager) == "func.func(canonicalize,cse)"
    manager.run(module.body.operations[0])
    with pytest.raises(MLIRError, match=r"can't run 'func\.func' pass manager on 'builtin\.module'"):
        manager.run(module)


def test_bad_passes_are_refused_when_added():
    with pytest.raises(ValueError, match="did you mean 'canonicalize'"):
        PassManager().add("canonicalise")
    with pytest.raises(TypeError, match="not int"):
        PassManager().add(3)


def test_a_callable_can_run_a_pipeline_itself():
    module = Module.parse(DIFFERENCE.replace("%x, %y", "%x, %x"))
    run(module, lambda op: run(op, "canonicalize"))
    assert "arith.constant 0 : i16" in str(module)


def test_pdl_builders_print_as_pdl():
    patterns = Module.create()
    with InsertionPoint(patterns.body):

        @pdl.pattern(1)
        def _():
            types, operands = pdl.TypesOp(), pdl.OperandsOp()
            root = pdl.OperationOp("a.b", [operands], {"key": pdl.AttributeOp()}, [types])
            pdl.result(root, 0)

            @pdl.rewrite(root)
            def _():
                pdl.erase(root)

    assert [line.strip() for line in str(patterns).splitlines()][1:-2] == [
        "pdl.pattern : benefit(1) {",
        "%0 = types",
        "%1 = operands",
        "%2 = attribute",
        '%3 = operation "a.b"(%1 : !pdl.range<value>)  {"key" = %2} -> (%0 : !pdl.range<type>)',
        "%4 = result 0 of %3",
        "rewrite %3 {",
        "erase %3",
        "}",
    ]


def test_patterns_that_never_settle_raise():
    frozen = PDLModule(swap("arith.subi", "arith.subi")).freeze()
    with pytest.raises(MLIRError, match="converge"):
        apply_patterns_and_fold_greedily(Module.parse(DIFFERENCE), frozen)


def test_invalid_patterns_are_refused():
    patterns = Module.create()
    pdl.PatternOp(1, ip=InsertionPoint(patterns.body))
    with pytest.raises(MLIRError, match="patterns cannot be used"):
        PDLModule(patterns).freeze()


def test_native_passes_release_the_gil():
    steps = "".join(f"%v{n + 1} = arith.addi %v{n}, %zero : i32\n" for n in range(20_000))
    module = Module.parse(
        f"func.func @f(%v0: i32) -> i32 {{ %zero = arith.constant 0 : i32\n{steps} return %v20000 : i32 }}"
    )
    events, started = [], threading.Event()
    other = threading.Thread(target=lambda: (started.wait(), events.append("other")))
    manager = PassManager.parse("builtin.module(canonicalize)")
    interval = sys.getswitchinterval()
    # Now another thread runs only if this one lets go of the GIL.
    sys.setswitchinterval(1000)
    try:
        other.start()
        started.set()
        for _ in range(10_000):
            manager.run(module)
            if events:
                break
        events.append("finished")
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert events == ["other", "finished"]
