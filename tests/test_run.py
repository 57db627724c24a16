"""run.py, on a copy of the checkout with no compiler. pip is stood in for, so that nothing is downloaded."""

import importlib.util
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import NO_COMPILER, copy_checkout, wait_until


@pytest.fixture
def run(tmp_path, monkeypatch):
    spec = importlib.util.spec_from_file_location("run", copy_checkout(tmp_path / "a checkout") / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    for name, value in NO_COMPILER.items():
        monkeypatch.setenv(name, value)
    real_call = run.call
    run.pip_raises = None

    def call(*command, **environment):
        if "setup.py" in command:
            real_call(*command, **environment, PYTHONPATH=sysconfig.get_path("purelib"))
        elif run.pip_raises:
            raise run.pip_raises

    run.call = call
    return run


@pytest.fixture
def start(run, capsys):
    """Set up, and return the first word of each thing said."""

    def start(developing=False):
        capsys.readouterr()
        run.keep_installed(developing=developing)
        run.keep_compiled()
        return [line.split()[0] for line in capsys.readouterr().err.splitlines()]

    return start


def test_with_no_compiler_it_says_so_once_and_tries_again_only_when_something_changed(
    run, start, monkeypatch
):
    assert start() == ["Installing", "Compiling", "Not"]
    assert start() == []
    monkeypatch.setenv("CC", "another-missing-compiler")
    assert start() == ["Compiling", "Not"]
    monkeypatch.setenv("DEMINE_BUILD", "compiled")
    with pytest.raises(run.SetUpError):
        start()


def test_an_edit_leaves_no_stale_extension(run, start):
    source = run.PACKAGE / run.PROJECT["tool"]["demine"]["compiled"][0]
    run.call = lambda *command, **_: "setup.py" in command and source.with_suffix(".so").touch(exist_ok=False)
    assert (start(), start()) == (["Installing", "Compiling"], [])
    source.write_text("")
    assert start() == ["Compiling"]
    source.with_suffix(".so").unlink()
    assert start() == ["Compiling"]


@pytest.mark.parametrize("interrupted", [True, False])
def test_an_interrupted_install_starts_afresh_and_one_that_failed_keeps_what_it_had(run, start, interrupted):
    start()
    (run.VENV / "a package").touch()
    run.pip_raises = KeyboardInterrupt if interrupted else run.SetUpError
    with pytest.raises(run.pip_raises):
        start(developing=True)
    run.pip_raises = None
    assert start() == (["Installing", "Compiling", "Not"] if interrupted else [])
    assert (run.VENV / "a package").exists() != interrupted


def test_a_moved_checkout_gets_a_new_environment(run, monkeypatch):
    run.make_environment()
    run.install(".")
    (run.VENV / "a package").touch()
    monkeypatch.setattr(run, "ROOT", Path("elsewhere"))
    run.make_environment()
    assert not (run.VENV / "a package").exists()


def test_a_python_without_ensurepip_is_told_what_to_install(run, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(run.SetUpError, match="apt install python3-venv"):
        run.make_environment()


def test_a_second_run_waits_for_the_first(run):
    said = []
    run.say = said.append

    def second():
        with run.one_at_a_time("installing"):
            said.append("second")

    with ThreadPoolExecutor() as threads, run.one_at_a_time("installing"):
        threads.submit(second)
        wait_until(lambda: said)
        said.append("first")
    assert said == ["Waiting for another run to finish installing ...", "first", "second"]
