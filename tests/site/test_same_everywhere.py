"""The site's Python is another version, with 32-bit words, and is neither compiled nor whole."""

import json
import runpy
import subprocess
from importlib import import_module
from pathlib import Path

from static_site.__main__ import WORK

from demine.app.registry import METHODS, TOPICS

HERE = Path(__file__).parent


def differences(one, other, *path):
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        for name in one:
            yield from differences(one[name], other[name], *path, name)
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for place, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, *path, place)
    elif one != other:
        yield path, one, other


def test_every_board_and_every_method_is_the_same_under_pyodide(built_site, home):
    command = ["node", HERE / "under_pyodide.mjs", WORK / "node_modules/pyodide", built_site, HERE.parent]
    done = subprocess.run(command, capture_output=True, timeout=1200)
    assert done.returncode == 0, done.stderr.decode()
    there, called = json.loads(done.stdout)
    here, _ = json.loads(runpy.run_path(HERE / "everything.py")["everything"](home))
    assert [*differences(there, here)][:20] == []
    for topic in TOPICS:
        import_module(f"demine.app.methods.{topic}")
    assert called == sorted(name for name in METHODS if name.partition(".")[0] in TOPICS)
