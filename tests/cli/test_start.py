import subprocess
import sys

import pytest

import demine

INTERRUPTED_AT_AN_IMPORT = """
import runpy, signal, sys

class Interrupter:
    def find_spec(self, name, *rest):
        if name == {module!r}:
            signal.raise_signal(signal.SIGINT)

sys.meta_path.insert(0, Interrupter())
sys.argv[1:] = ["inspect", "3x2:u04"]
runpy.run_module("demine", run_name="__main__")
"""


@pytest.mark.parametrize("module", ["demine.board.grid", "typer", "demine.cli.batch"])
def test_ctrl_c_during_start_up_is_quiet(module):
    code = INTERRUPTED_AT_AN_IMPORT.format(module=module)
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr.strip()) == (130, "", "")


def test_every_public_name_is_found_when_it_is_first_used():
    assert [getattr(demine, name).__name__ for name in demine.__all__] == demine.__all__
    assert set(demine.__all__) <= set(dir(demine))
    assert not hasattr(demine, "absent")
