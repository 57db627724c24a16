"""Runs demine from a checkout, setting up its own virtual environment in .venv first.

python3 run.py             play in the browser
python3 run.py ARGS...     the same as `demine ARGS...`
python3 run.py test [...]  run the tests; further arguments go to pytest
python3 run.py lint        run Ruff, mypy and import-linter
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
from tempfile import TemporaryDirectory

if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
    sys.exit(f"demine needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent
PACKAGE = ROOT / "src" / "demine"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
# Says which checkout and Python the environment was made for. It is empty while pip is at work.
ORIGIN = VENV / "origin.stamp"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
INTERRUPTED = 130
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"


class SetUpError(Exception):
    """A step failed, rather than being cut short."""


def say(message: str, end: str = "\n") -> None:
    print(message, end=end, file=sys.stderr, flush=True)


def call(*command: str | Path, **environment: str) -> None:
    """Run a set-up step, showing the seconds as they pass and its output only if it fails."""
    began, output = time.monotonic(), None
    with subprocess.Popen(
        command, cwd=ROOT, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        while output is None:
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=1)
            if sys.stderr.isatty():
                say(f"{time.monotonic() - began:4.0f} s" if output is None else " " * 6, end="\r")
    if process.returncode:
        say(output.decode(errors="replace"))
        raise SetUpError(f"this step failed, as shown above: {' '.join(map(str, command))}")


@contextmanager
def one_at_a_time(job: str) -> Iterator[None]:
    """SQLite's is the one lock in the standard library that works everywhere and ends with its process."""
    (ROOT / "build").mkdir(exist_ok=True)
    with closing(sqlite3.connect(ROOT / "build" / f"{job}.lock", timeout=1)) as lock:
        has_told = False
        while not lock.in_transaction:
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                if not has_told:
                    say(f"Waiting for another run to finish {job} ...")
                has_told = True
        yield


def when_changed(name: str, state: Callable[[], object], message: str, step: Callable[[], None]) -> None:
    """Run a step unless the state is as the step last left it."""

    def digest() -> str:
        return hashlib.sha256(repr(state()).encode()).hexdigest()

    stamp = VENV / f"{name}.stamp"
    if stamp.exists() and stamp.read_text() == digest():
        return
    say(message)
    stamp.unlink(missing_ok=True)
    step()
    stamp.write_text(digest())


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


def install(target: str) -> None:
    ORIGIN.write_bytes(b"")
    try:
        call(PYTHON, "-m", "ensurepip")
        call(PYTHON, "-m", "pip", "install", *PROJECT["build-system"]["requires"])
        call(PYTHON, "-m", "pip", "install", "--no-build-isolation", "-e", target, DEMINE_BUILD="plain")
    except SetUpError:
        # pip cleans up after a failure of its own, so being offline costs nothing that was installed.
        ORIGIN.write_bytes(origin())
        raise
    ORIGIN.write_bytes(origin())


def extensions() -> list[Path]:
    return sorted([*PACKAGE.rglob("*.so"), *PACKAGE.rglob("*.pyd")])


def compile_modules() -> None:
    # An old extension would hide the edited source beside it.
    for extension in extensions():
        extension.unlink()
    with TemporaryDirectory() as fresh:
        call(PYTHON, "setup.py", "build_ext", "--inplace", "--build-lib", fresh, "--build-temp", fresh)
    if not extensions():
        say("Not compiled, so the solver will be slow. Compiling needs a C compiler and Python's headers.")


def compiler() -> object:
    """What has to change before a compile that failed is worth another try."""
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"
    headers = Path(sysconfig.get_path("include"), "Python.h")
    return command, shutil.which(command.partition(" ")[0]), headers.exists()


@one_at_a_time("installing")
def keep_installed(*, developing: bool) -> None:
    make_environment()
    needs = PROJECT["project"], PROJECT["build-system"]
    when_changed("install", lambda: needs, "Installing into .venv ...", lambda: install("."))
    if developing:
        when_changed("develop", lambda: needs, "Installing the test tools ...", lambda: install(".[dev]"))


@one_at_a_time("compiling")
def keep_compiled() -> None:
    paths = [ROOT / "setup.py", *(PACKAGE / name for name in PROJECT["tool"]["demine"]["compiled"])]
    # Read before compiling, so that an edit made meanwhile is compiled next time.
    inputs = PROJECT["build-system"], [path.read_bytes() for path in paths]
    wanted = os.environ.get("DEMINE_BUILD")

    def build() -> object:
        return inputs, wanted == "plain", extensions() or (wanted, compiler())

    when_changed("compile", build, "Compiling the solver (a minute or two) ...", compile_modules)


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
    keep_installed(developing=command in ("test", "lint"))
    if command == "lint":
        return lint()
    keep_compiled()
    if command == "test":
        if not arguments[1:] or any("browser" in argument for argument in arguments):
            fetch_browser()
        os.chdir(ROOT)
        return hand_over("pytest", *(arguments[1:] or ["-n", "auto", "--maxprocesses", "8"]))
    return hand_over("demine", *arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetUpError, OSError, sqlite3.Error) as error:
        sys.exit(f"demine could not be set up: {error}")
    except KeyboardInterrupt:
        say("\nStopped. The same command will finish the work.")
        sys.exit(INTERRUPTED)
