import subprocess
import sys

import pytest

PASSES = """
import os, sys
from mlir_analyzer import *
from mlir_analyzer.dialects import arith
from helper import WANTED

print("loading")

def double(module):
    print("from print")
    os.write(1, b"from the descriptor\\n")

    def visit(op):
        if op.name == WANTED:
            op.result.replace_all_uses_with(arith.muli(*op.operands, loc=op.location, ip=InsertionPoint(op)))
            op.erase()

    module.walk(visit)

def broken(module):
    raise KeyError("mine")

def leaves(module):
    sys.exit(0)

def invalid(module):
    module.regions[0].blocks[0].operations[0].entry_block.operations[-1].erase()
"""

INPUT = """\
func.func @f(%x: i32) {
  %y = arith.addi %x, %x : i32 loc("sum")
  "other.generic"(%y) {text = "é"} : (i32) -> ()
  other.custom %y : i32
  return
}
"""


def run(folder, target, text=INPUT):
    (folder / "passes.py").write_text(PASSES)
    (folder / "helper.py").write_text("WANTED = 'arith.addi'")
    command = [sys.executable, "-m", "mlir_analyzer.run", f"{folder}/{target}"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8")


def test_a_pass_as_a_filter(tmp_path):
    done = run(tmp_path, "passes.py:double")
    assert (done.returncode, done.stderr) == (0, "loading\nfrom print\nfrom the descriptor\n")
    for expected in ["%0 = arith.muli %arg0, %arg0 : i32 loc(#", 'loc("sum")', "other.custom %0 : i32", 'loc("-":5:3)']:
        assert expected in done.stdout
    assert "from" not in done.stdout
    assert sorted(path.name for path in tmp_path.iterdir()) == ["helper.py", "passes.py"]


@pytest.mark.parametrize(
    ("target", "text", "message"),
    [
        ("passes.py:broken", INPUT, 'in broken\n    raise KeyError("mine")'),
        ("passes.py:leaves", INPUT, "the pass exited"),
        ("passes.py:invalid", "func.func @f() { %0 = ub.poison : i1\n return }", "invalid left invalid IR"),
        ("passes.py:absent", INPUT, "no callable named 'absent'"),
        ("absent.py:double", INPUT, "there is no file"),
        ("passes.py", INPUT, "expected a pass such as"),
        ("passes.py:double", "func.func @", "Unable to parse"),
    ],
)
def test_a_failure_writes_no_output(tmp_path, target, text, message):
    done = run(tmp_path, target, text)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
