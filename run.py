"""Runs demine from a clone. The first run sets up a virtual environment in .venv.

python3 run.py              play in the browser
python3 run.py ARGS...      the same as demine ARGS...
python3 run.py site FOLDER  build the static site, which needs no server
python3 run.py test [...]   run the tests; the rest goes to pytest
python3 run.py lint         run Ruff, mypy and import-linter
python3 run.py compile      compile the solver now, not in the background
"""

import hashlib
import importlib.util
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import time
import venv
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
    sys.exit(f"demine needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "tools"))

import demine_builds as builds  # noqa: E402

VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# Says which checkout and Python the environment was made for. It is empty while pip is at work.
ORIGIN = VENV / "origin.stamp"
BUILD = ROOT / "build"
COMPILE_LOG = BUILD / "compile.log"
# Holds the circumstances of the last compile if that failed.
FAILURE = BUILD / "compile.failed"
# Exists from a failure in the background until the user has been told of it.
UNTOLD = BUILD / "compile.untold"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
BUILD_TOOLS = PROJECT["build-system"]["requires"]
PIP_INSTALL = PYTHON, "-m", "pip", "install", "--no-input"
NEED_SPEED = "bench", "sweep", "classics", "test"
# Old builds stay a while, since a server that is still running may use one.
BUILDS_KEPT = 10
INTERRUPTED = 130
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"


class SetUpError(Exception):
    """A step failed, rather than being cut short."""


def say(message: str, end: str = "\n") -> None:
    print(message, end=end, file=sys.stderr, flush=True)


def show_seconds(began: float, is_over: bool = False) -> None:
    if sys.stderr.isatty():
        say(" " * 6 if is_over else f"{time.monotonic() - began:4.0f} s", end="\r")


def call(*command: str | Path, folder: Path = ROOT, **environment: str) -> None:
    """Run a set-up step, showing the seconds as they pass and its output only if it fails."""
    began, output = time.monotonic(), None
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        while output is None:
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=1)
            show_seconds(began, is_over=output is not None)
    if process.returncode:
        say(output.decode(errors="replace"))
        raise SetUpError(f"this step failed, as shown above: {' '.join(map(str, command))}")


def lock_of(job: str) -> closing[sqlite3.Connection]:
    """SQLite's is the one lock in the standard library that works everywhere and ends with its process."""
    BUILD.mkdir(exist_ok=True)
    return closing(sqlite3.connect(BUILD / f"{job}.lock", timeout=0))


def take(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction


@contextmanager
def one_at_a_time(job: str) -> Iterator[None]:
    with lock_of(job) as lock:
        if not take(lock):
            say(f"Waiting for another run to finish {job} ...")
            began = time.monotonic()
            while not take(lock):
                show_seconds(began)
                time.sleep(0.1)
            show_seconds(began, is_over=True)
        yield


def digest(state: object) -> str:
    return hashlib.sha256(repr(state).encode()).hexdigest()[:16]


def when_changed(name: str, state: object, message: str, step: Callable[[], None]) -> None:
    """Run a step unless it was last finished in this state."""
    stamp = VENV / f"{name}.stamp"
    if stamp.exists() and stamp.read_text() == digest(state):
        return
    say(message)
    stamp.unlink(missing_ok=True)
    step()
    stamp.write_text(digest(state))


def origin() -> bytes:
    return ascii((ROOT, PYTHON.resolve())).encode()


def make_environment() -> None:
    """Start afresh after an interrupted install, a move of the checkout or a change of its Python."""
    if PYTHON.exists() and (not ORIGIN.exists() or ORIGIN.read_bytes() == origin()):
        return
    if importlib.util.find_spec("ensurepip") is None:
        raise SetUpError(
            "this Python cannot make a virtual environment, because it lacks ensurepip.\n"
            "On Debian and Ubuntu: sudo apt install python3-venv python3-dev"
        )
    venv.create(VENV, clear=True, symlinks=os.name != "nt")


def install(target: str, tools: list[str]) -> None:
    ORIGIN.write_bytes(b"")
    try:
        if not list(PROGRAMS.glob("pip*")):
            call(PYTHON, "-m", "ensurepip")
        call(*PIP_INSTALL, *tools)
        call(*PIP_INSTALL, "--no-build-isolation", "-e", target, DEMINE_BUILD="plain")
    except SetUpError:
        # pip cleans up after a failure of its own, so being offline costs nothing that was installed.
        ORIGIN.write_bytes(origin())
        raise
    ORIGIN.write_bytes(origin())


def install_game() -> None:
    # mypy is needed only to compile, which can wait.
    install(".", [tool for tool in BUILD_TOOLS if tool.startswith("setuptools")])
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))
    # Under another name, or this script would import the copy whenever .venv is activated.
    shutil.copyfile(builds.__file__, packages / "_demine_builds.py")
    (packages / "demine_builds.pth").write_text("import _demine_builds; _demine_builds.install()\n")


@one_at_a_time("installing")
def keep_installed(*, developing: bool) -> None:
    make_environment()
    needs = PROJECT["project"], BUILD_TOOLS, Path(builds.__file__).read_bytes()
    when_changed("install", needs, "Installing into .venv ...", install_game)
    if developing:
        when_changed(
            "develop", needs, "Installing the test tools ...", lambda: install(".[dev]", BUILD_TOOLS)
        )


def publish(folder: Path, target: Path) -> None:
    """Rename a finished folder, so that it is there whole or not at all."""
    target.parent.mkdir(exist_ok=True)
    folder.rename(target)


def build_tools(work: Path) -> Path:
    """They are kept apart from .venv, which a game may be using and an interrupted pip could damage."""
    folder = BUILD / "tools" / digest((BUILD_TOOLS, origin()))
    if not folder.is_dir():
        call(*PIP_INSTALL, "--no-compile", "--target", work / "tools", *BUILD_TOOLS)
        publish(work / "tools", folder)
    return folder


def compile_copy(work: Path) -> None:
    """From a copy of the source, so that an edit made meanwhile cannot get into a build of another name."""
    shutil.copytree(ROOT / "src", work / "src", ignore=shutil.ignore_patterns("*.so", "*.pyd", "page"))
    for name in "LICENSE", "README.md", "pyproject.toml", "setup.py":
        shutil.copyfile(ROOT / name, work / name)
    target = Path(builds.folder_of(str(ROOT), builds.build_name(str(work))))
    command = "setup.py", "build_ext", "--build-lib", "lib", "--build-temp", "temp"
    call(PYTHON, *command, folder=work, PYTHONPATH=str(build_tools(work)), DEMINE_BUILD="compiled")
    for extension in filter(Path.is_file, (work / "lib").rglob("*")):
        with extension.open("rb+") as file:
            os.fsync(file.fileno())
    if not target.is_dir():
        publish(work / "lib", target)
    for old in sorted(target.parent.iterdir(), key=os.path.getmtime)[:-BUILDS_KEPT]:
        # Windows refuses to move a build that is in use.
        with suppress(OSError):
            old.rename(work / old.name)


def circumstances() -> str:
    """What has to change before a compile that failed is worth another try."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    tools = compiler, shutil.which(compiler.partition(" ")[0])
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return digest((builds.build_name(str(ROOT)), tools, has_headers, (VENV / "pyvenv.cfg").stat().st_mtime))


def is_compiled() -> bool:
    return builds.best_build(str(ROOT)) != builds.PLAIN


def has_failed() -> bool:
    return FAILURE.exists() and FAILURE.read_text() == circumstances()


@one_at_a_time("compiling")
def compile_now(*, insist: bool) -> None:
    """Unless another run has done so meanwhile. Only a run that insists repeats a failure."""
    if is_compiled() or (has_failed() and not insist):
        return
    say("Compiling the solver (about a minute) ...")
    before, scratch = circumstances(), BUILD / "compiling"
    try:
        scratch.mkdir(exist_ok=True)
        # A new folder each time, since the compiler of a run that was killed may still be writing.
        compile_copy(Path(mkdtemp(dir=scratch)))
    except (SetUpError, OSError):
        FAILURE.write_text(before)
        UNTOLD.touch()
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    FAILURE.unlink(missing_ok=True)


def compile_in_background() -> None:
    with lock_of("compiling") as lock:
        if not take(lock):
            return
    say("The solver is compiling in the background, and will be faster at the next start.")
    with COMPILE_LOG.open("wb") as log:
        command = [sys.executable, __file__, "compile", "--background"]
        streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
        # Its own process group keeps Ctrl-C from it. In its own session, Linux would ignore its low priority.
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
            subprocess.Popen(command, creationflags=flags, **streams)
        else:
            subprocess.Popen(command, process_group=0, preexec_fn=lambda: os.nice(19), **streams)


def keep_compiled(arguments: list[str]) -> None:
    """Wait for the compiled build if the command needs it, and otherwise have it made for the next start."""
    wanted = os.environ.get("DEMINE_BUILD")
    if wanted == builds.PLAIN or is_compiled():
        return
    command = arguments[0] if arguments else ""
    must_wait = command in NEED_SPEED and {"-h", "--help"}.isdisjoint(arguments)
    if wanted == "compiled":
        compile_now(insist=True)
    elif not has_failed() and must_wait:
        say(f"{command} needs the solver's full speed, so it waits for the compiled build.")
        with suppress(SetUpError):
            compile_now(insist=False)
    elif not has_failed():
        compile_in_background()
    if has_failed() and (must_wait or UNTOLD.exists()):
        UNTOLD.unlink(missing_ok=True)
        say(
            "The solver could not be compiled, so it will be slow. That needs a C compiler and Python's "
            "headers.\n`python3 run.py compile` tries again, and shows what goes wrong."
        )


def fetch_browser() -> None:
    """Give Playwright its own Chromium where the system has none."""
    if not any(map(shutil.which, CHROMIUMS)):
        command = [str(PYTHON), "-m", "playwright", "install", "--only-shell", "chromium"]
        if subprocess.call(command):
            say("Chromium could not be downloaded, so the browser tests will be skipped.")


def lint() -> int:
    checks = ["ruff check", "ruff format --check", "mypy", "lint-imports --no-logo"]
    failed = False
    for program, *arguments in map(str.split, checks):
        failed |= subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT) != 0
    return int(failed)


def hand_over(*arguments: str) -> int:
    """Become the environment's Python, so that signals and the exit status are its own."""
    # With -P, a file such as random.py in the current folder hides no module.
    command = [str(PYTHON), "-P", "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    if arguments == ["compile", "--background"]:
        compile_now(insist=False)
        return 0
    if command in ("-h", "--help"):
        print(__doc__, flush=True)
    keep_installed(developing=command in ("test", "lint"))
    if command == "lint":
        return lint()
    if command == "site":
        os.environ["PYTHONPATH"] = str(ROOT / "tools")
        return hand_over("static_site", *arguments[1:])
    if command == "compile":
        os.environ.pop("DEMINE_BUILD", None)
        compile_now(insist=True)
        say("The solver is compiled.")
        return 0
    keep_compiled(arguments)
    os.environ[builds.CHOICE] = builds.best_build(str(ROOT))
    if command == "test":
        if not arguments[1:] or any("browser" in argument for argument in arguments):
            fetch_browser()
        os.chdir(ROOT)
        # The slow tests lie together, so a worker that is done takes over some of another's.
        in_parallel = ["-n", "auto", "--maxprocesses", "8", "--dist", "worksteal"]
        return hand_over("pytest", *(arguments[1:] or in_parallel))
    return hand_over("demine", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetUpError, OSError, sqlite3.Error) as error:
        sys.exit(f"demine could not be set up: {error}")
    except KeyboardInterrupt:
        say("\nStopped. The same command will finish the work.")
        sys.exit(INTERRUPTED)
