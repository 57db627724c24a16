"""run.py, on a tiny checkout. pip and the compiler are stood in for, so that it is quick and offline."""

import importlib.util
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import NO_COMPILER, ROOT, wait_until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins need POSIX's priorities and signals")

# Its extensions are Python files, which load in the same way. It waits while `hold` exists.
SETUP = """
import os, pathlib, sys, time
checkout = pathlib.Path({checkout!r})
with (checkout / "compiles").open("a") as log:
    print(os.getpgrp(), os.nice(0), file=log)
pathlib.Path("lib/demine").mkdir(parents=True)
for name in "first", "second":
    source = pathlib.Path(f"src/demine/{{name}}.py").read_text()
    pathlib.Path(f"lib/demine/{{name}}.py").write_text(source.replace("plain", "compiled"))
    while (checkout / "hold").exists():
        time.sleep(0.01)
if (checkout / "fail").exists():
    sys.exit("no compiler here")
"""
# With `serve` it waits for a line, and only then loads its second module and starts a worker.
MAIN = """
import subprocess, sys
from demine import first
print(first.BUILD, flush=True)
if sys.argv[1:] == ["serve"]:
    input()
    from demine import second
    print(second.BUILD, flush=True)
    subprocess.run([sys.executable, "-m", "demine"])
"""
PROJECT = """
[build-system]
requires = []
[project]
[tool.demine]
compiled = ["first.py", "second.py"]
"""


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "a checkout"
    files = {name: (ROOT / name).read_text("utf-8") for name in ("run.py", "tools/demine_builds.py")}
    files |= {"pyproject.toml": PROJECT, "setup.py": SETUP.format(checkout=str(folder)), "compiles": ""}
    files |= dict.fromkeys(["LICENSE", "README.md", "src/demine/__init__.py"], "")
    files |= dict.fromkeys(["src/demine/first.py", "src/demine/second.py"], "BUILD = 'plain'")
    for name, text in (files | {"src/demine/__main__.py": MAIN}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name in "DEMINE_BUILD", "DEMINE_CHOSEN_BUILD":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PYTHONPATH", str(folder / "src"))
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def run(checkout, monkeypatch):
    """run.py as a module, whose pip does nothing or raises `pip_raises`."""
    monkeypatch.setattr(sys, "path", [*sys.path])
    spec = importlib.util.spec_from_file_location("run", checkout / "run.py")
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    del sys.modules["demine_builds"]
    run.pip_raises = None

    def call(*command, **options):
        if run.pip_raises:
            raise run.pip_raises
        if "--target" in command:
            command[command.index("--target") + 1].mkdir()

    run.call = call
    return run


@pytest.fixture
def installed(run):
    """After this, a real `python3 run.py` has no need of pip."""
    run.keep_installed(developing=False)
    run.build_tools(run.VENV)
    yield
    (run.ROOT / "hold").unlink(missing_ok=True)
    with run.one_at_a_time("compiling"):
        pass


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "run.py", *arguments], text=True, **pipes, **options)


def ending(process, line=""):
    """The builds that it ran on, and what it said. It returns only when nothing holds the pipes open."""
    printed, said = process.communicate(line, timeout=60)
    return printed.split(), said


def compiles():
    """The process group and the niceness of each compile so far."""
    return [tuple(map(int, line.split())) for line in Path("compiles").read_text().splitlines()]


def finish_compiling(run):
    wait_until(compiles)
    with run.one_at_a_time("compiling"):
        pass


def built_directly(run):
    return subprocess.check_output([run.PYTHON, "-m", "demine"], text=True).strip()


@pytest.mark.usefixtures("installed")
def test_a_game_starts_at_once_and_it_and_its_workers_stay_on_the_build_that_it_began_with(run):
    Path("hold").touch()
    server, *others = start("serve"), start(), start()
    assert server.stdout.readline() == "plain\n"
    assert [ending(other)[0] for other in others] == [["plain"]] * 2
    wait_until(compiles)
    assert ending(start()) == (["plain"], "")
    Path("hold").unlink()
    finish_compiling(run)
    assert ending(start()) == (["compiled"], "")
    assert built_directly(run) == "compiled"
    assert ending(server, "\n")[0] == ["plain", "plain"]
    [(group, niceness)] = compiles()
    assert (group != os.getpgrp(), niceness) == (True, 19)


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("command", ["bench", "sweep"])
@pytest.mark.parametrize("is_under_way", [False, True])
def test_a_command_that_needs_speed_waits_for_the_build_and_says_so(command, is_under_way):
    Path("hold").touch()
    if is_under_way:
        assert "in the background" in ending(start(command, "--help"))[1]
        wait_until(compiles)
    waiting = start(command)
    assert f"{command} needs the solver's full speed, so it waits" in waiting.stderr.readline()
    assert waiting.stderr.readline().startswith("Waiting" if is_under_way else "Compiling")
    Path("hold").unlink()
    assert (ending(waiting)[0], len(compiles())) == (["compiled"], 1)


@pytest.mark.usefixtures("installed")
def test_no_extension_hides_an_edit_and_a_running_game_keeps_its_build(run, monkeypatch):
    ending(start("compile"))
    server = start("serve")
    assert server.stdout.readline() == "compiled\n"
    Path("src/demine/first.py").write_text("BUILD = 'edited-plain'")
    Path("src/demine/first" + sysconfig.get_config_var("EXT_SUFFIX")).write_text("left by pip install -e")
    assert built_directly(run) == "edited-plain"
    assert ending(start("bench"))[0] == ["edited-compiled"]
    assert ending(server, "\n")[0] == ["compiled", "compiled"]
    monkeypatch.setenv("DEMINE_BUILD", "plain")
    assert ending(start("bench")) == (["edited-plain"], "")


@pytest.mark.usefixtures("installed")
def test_an_edit_during_a_compile_is_compiled_next_time(run):
    Path("hold").touch()
    ending(start())
    wait_until(compiles)
    Path("src/demine/first.py").write_text("BUILD = 'edited-plain'")
    Path("hold").unlink()
    finish_compiling(run)
    assert built_directly(run) == "edited-plain"
    assert ending(start("bench"))[0] == ["edited-compiled"]


@pytest.mark.usefixtures("installed")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_compile_that_is_stopped_halfway_is_never_loaded_and_is_done_again(run, stop):
    Path("hold").touch()
    waiting = start("bench", process_group=0)
    wait_until(lambda: list(Path("build").glob("compiling/*/lib/demine/first.py")))
    os.killpg(waiting.pid, signal.Signals[stop])
    assert "Traceback" not in ending(waiting)[1]
    assert built_directly(run) == "plain"
    Path("hold").unlink()
    assert ending(start("bench"))[0] == ["compiled"]
    assert not Path("build/compiling").exists()


@pytest.mark.usefixtures("installed")
def test_a_failure_is_told_once_and_tried_again_only_when_asked_or_when_something_changed(run, monkeypatch):
    Path("fail").touch()
    ending(start())
    finish_compiling(run)
    assert "no compiler here" in run.COMPILE_LOG.read_text()
    assert "could not be compiled" in ending(start())[1]
    assert ending(start()) == (["plain"], "")
    builds, said = ending(start("bench"))
    assert (builds, "could not be compiled" in said, len(compiles())) == (["plain"], True, 1)
    monkeypatch.setenv("CC", NO_COMPILER["CC"])
    assert (ending(start("bench"))[0], len(compiles())) == (["plain"], 2)
    demanded = start(env=os.environ | {"DEMINE_BUILD": "compiled"})
    assert ("no compiler here" in ending(demanded)[1], demanded.returncode) == (True, 1)
    Path("fail").unlink()
    ending(start("compile"))
    assert ending(start()) == (["compiled"], "")


@pytest.mark.usefixtures("installed")
def test_only_the_latest_builds_are_kept(run):
    for age in range(1, run.BUILDS_KEPT + 2):
        (old := Path("build/compiled", str(age))).mkdir(parents=True)
        os.utime(old, (0, 1000 - age))
    assert ending(start("bench"))[0] == ["compiled"]
    kept = {path.name for path in Path("build/compiled").iterdir()}
    assert kept == {*map(str, range(1, run.BUILDS_KEPT)), run.builds.build_name(".")}


@pytest.mark.usefixtures("installed")
def test_it_runs_in_its_own_environment_and_leaves_other_copies_of_demine_alone(run, monkeypatch, tmp_path):
    done = subprocess.run([run.PYTHON, "run.py", "bench"], capture_output=True, text=True)
    assert done.stdout == "compiled\n", done.stderr
    own = "import run; print(run.builds.__file__)"
    assert Path(subprocess.check_output([run.PYTHON, "-c", own], text=True).strip()).parent.name == "tools"
    monkeypatch.setenv("PYTHONPATH", shutil.make_archive(str(tmp_path / "copy"), "zip", "src"))
    assert built_directly(run) == "plain"


@pytest.mark.parametrize("interrupted", [True, False])
def test_an_interrupted_install_starts_afresh_and_one_that_failed_keeps_what_it_had(run, capsys, interrupted):
    run.keep_installed(developing=False)
    (run.VENV / "a package").touch()
    run.pip_raises = KeyboardInterrupt if interrupted else run.SetUpError
    with pytest.raises(run.pip_raises):
        run.keep_installed(developing=True)
    run.pip_raises = None
    capsys.readouterr()
    run.keep_installed(developing=False)
    assert ("Installing" in capsys.readouterr().err) == interrupted
    assert (run.VENV / "a package").exists() != interrupted


def test_a_moved_checkout_gets_a_new_environment(run, monkeypatch):
    run.make_environment()
    run.install(".", [])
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
