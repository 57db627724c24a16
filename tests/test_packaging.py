"""What a machine with no compiler builds from the source distribution, and that it gives the same answers."""

import json
import os
import re
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import httpx
import pytest
from support import NO_COMPILER, ROOT, Server, copy_checkout, run_demine, run_demine_process

from demine.board.build import COMPILED
from demine.players.strategies import STRATEGIES

PACKAGE = ROOT / "src" / "demine"


def build(kind, project, **environment):
    """Call the build backend as pip does, but with the tools at hand, so that nothing is downloaded."""
    script = f"from setuptools.build_meta import build_{kind} as build; build('dist')"
    environment = os.environ | NO_COMPILER | environment
    return subprocess.run(
        [sys.executable, "-c", script], cwd=project, env=environment, capture_output=True, text=True
    )


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The source distribution, unpacked."""
    checkout = copy_checkout(tmp_path_factory.mktemp("checkout"))
    done = build("sdist", checkout)
    assert done.returncode == 0, done.stderr
    folder = tmp_path_factory.mktemp("source")
    with tarfile.open(next(checkout.glob("dist/*.tar.gz"))) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(folder)
    return next(folder.iterdir())


@pytest.fixture(scope="module")
def installed(source, tmp_path_factory):
    """The wheel that is built from it, unpacked."""
    done = build("wheel", source)
    assert done.returncode == 0, done.stderr
    assert "not compiled" in done.stderr
    folder = tmp_path_factory.mktemp("site")
    with zipfile.ZipFile(next(source.glob("dist/*-py3-none-any.whl"))) as wheel:
        wheel.extractall(folder)
    return folder


@pytest.fixture
def uncompiled(installed, tmp_path):
    """The options that run a process on that wheel, in a folder of no significance."""
    return {"env": os.environ | {"PYTHONPATH": str(installed)}, "cwd": tmp_path}


def files_in(folder):
    made_here = {".pyc", ".so", ".pyd"}
    found = [path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")]
    return {path.relative_to(folder).as_posix() for path in found if path.suffix not in made_here}


def test_the_wheel_holds_every_module_and_data_file(installed):
    assert files_in(installed / "demine") == files_in(PACKAGE)


def test_the_wheel_serves_the_whole_page(uncompiled):
    page = PACKAGE / "page"
    with Server(**uncompiled) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        links = re.findall(r'(?:src|href)="(/page[^"]+)"', client.get("/").text)
        assert {client.get(link).status_code for link in links} == {200}
        for name in (name for name in files_in(page) if not name.endswith(".d.ts")):
            assert client.get(f"/page/{name}").content == (page / name).read_bytes(), name


def test_each_build_says_what_it_is(uncompiled):
    assert run_demine_process("--version", **uncompiled).stdout.endswith(" (uncompiled)\n")
    assert "uncompiled" in run_demine_process("bench", "2x2/1", "--games", 1, **uncompiled).stderr
    has_extensions = "demine._compiled__mypyc" in sys.modules
    assert run_demine("--version").stdout.endswith(" (compiled)\n" if has_extensions else " (uncompiled)\n")


def test_a_compile_that_was_demanded_and_failed_is_an_error(source):
    done = build("wheel", source, DEMINE_BUILD="compiled")
    assert done.returncode == 1
    assert "compiling failed" in done.stderr


@pytest.mark.skipif(not COMPILED, reason="this build is uncompiled, so there is nothing to compare")
def test_both_builds_give_the_same_answers(uncompiled):
    def answers(**options):
        command = [sys.executable, Path(__file__).with_name("answers.py")]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, **options).stdout)

    fast, slow = answers(), answers(**uncompiled)
    assert (fast.pop("compiled"), slow.pop("compiled")) == (True, False)
    assert (fast["counted"]["exact"], fast["estimated"]["exact"]) == (True, False)
    for name in STRATEGIES:
        # Games without guesses would compare little of a player.
        assert sum(game["guesses"] for key, game in fast.items() if key.startswith(f"{name} ")) >= 4
    for key in fast:
        assert fast[key] == slow[key], key
