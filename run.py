"""Runs demine from a checkout, setting up its own virtual environment first.

python3 run.py             play in the browser
python3 run.py ARGS...     the same as `demine ARGS...`
python3 run.py test [...]  run the tests; further arguments go to pytest
python3 run.py lint        run Ruff, mypy and import-linter
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from collections.abc import Callable
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this file runs before pip can check
    sys.exit("demine needs Python 3.11 or newer.")

import tomllib

ROOT = Path(__file__).resolve().parent
PACKAGE = ROOT / "src" / "demine"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def call(*command: str | Path, **environment: str) -> None:
    """Run a set-up step, showing its output only if it fails."""
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if done.returncode:
        sys.stderr.buffer.write(done.stdout)
        sys.exit(f"Set-up failed at: {' '.join(map(str, command))}")


def when_changed(name: str, inputs: object, message: str, step: Callable[[], None]) -> None:
    """Run a step unless it has already succeeded with the same inputs."""
    stamp = VENV / f"{name}.stamp"
    digest = hashlib.sha256(repr((ROOT, inputs)).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(message, file=sys.stderr, flush=True)
    stamp.unlink(missing_ok=True)
    step()
    stamp.write_text(digest)


def install(target: str) -> None:
    call(PYTHON, "-m", "pip", "install", *PROJECT["build-system"]["requires"])
    call(PYTHON, "-m", "pip", "install", "--no-build-isolation", "-e", target, DEMINE_BUILD="plain")


def compile_modules() -> None:
    # An old extension would hide the edited source beside it.
    for extension in [*PACKAGE.rglob("*.so"), *PACKAGE.rglob("*.pyd")]:
        extension.unlink()
    call(PYTHON, "setup.py", "build_ext", "--inplace")


def set_up(*, developing: bool) -> None:
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True, clear=True)
    needs = PROJECT["project"], PROJECT["build-system"]
    when_changed("install", needs, "Installing into .venv ...", lambda: install("."))
    if developing:
        when_changed("develop", needs, "Installing the test tools ...", lambda: install(".[dev]"))
    sources = [ROOT / "setup.py", *(PACKAGE / name for name in PROJECT["tool"]["demine"]["compiled"])]
    if not any(PACKAGE.glob("_compiled*")):
        (VENV / "compile.stamp").unlink(missing_ok=True)
    inputs = needs, os.environ.get("DEMINE_BUILD") == "plain", [path.read_bytes() for path in sources]
    when_changed("compile", inputs, "Compiling the solver (about a minute) ...", compile_modules)


def fetch_browser() -> None:
    """Give Playwright its own Chromium where the system has none. Without any, browser tests skip."""
    if not any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))):
        subprocess.run([PYTHON, "-m", "playwright", "install", "chromium"], check=False)


def lint() -> int:
    checks = ["ruff check", "ruff format --check", "mypy", "lint-imports --no-logo"]
    failed = False
    for program, *arguments in map(str.split, checks):
        failed |= subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT) != 0
    return int(failed)


def hand_over(*arguments: str) -> int:
    """Become the environment's Python, so that signals and the exit status are its own."""
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, *arguments])


def main(arguments: list[str]) -> int:
    command = arguments[0] if arguments else ""
    set_up(developing=command in ("test", "lint"))
    if command == "lint":
        return lint()
    if command == "test":
        fetch_browser()
        os.chdir(ROOT)
        return hand_over("-m", "pytest", *(arguments[1:] or ["-n", "auto"]))
    return hand_over("-m", "demine", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
