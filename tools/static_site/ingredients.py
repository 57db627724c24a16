"""Fetches what the site bundles, and has Node make the packs and the icons."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
# pip would hold a wheel's demands against the Python that runs it.
PLATFORM = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--ignore-requires-python"


class BuildError(Exception):
    pass


def run(doing: str, folder: Path, program: str, *arguments: str | Path) -> None:
    print(f"{doing} ...", file=sys.stderr, flush=True)
    if (found := shutil.which(program)) is None:
        raise BuildError("building the site needs Node.js 18 or newer, with npm. Install it, and try again.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(f"this step failed:\n{done.stdout[-2000:]}{done.stderr[-4000:]}")


def fetch(work: Path) -> None:
    """Nothing is downloaded again until one of the lists changes."""
    lists = ROOT / "package.json", ROOT / "package-lock.json", HERE / "requirements.txt"
    wanted, stamp = b"".join(path.read_bytes() for path in lists), work / "fetched.stamp"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    for path in lists:
        shutil.copy(path, work)
    run("Fetching Pyodide", work, "npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
    pip = "-m", "pip", "install", "--no-deps", "--no-compile", "--only-binary", ":all:", *PLATFORM
    run(
        "Fetching Python's packages",
        work,
        sys.executable,
        *pip,
        "--target",
        "wheels",
        "-r",
        "requirements.txt",
    )
    stamp.write_bytes(wanted)


def make(work: Path) -> Path:
    """The folder of what was made."""
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    # demine asks importlib.metadata for its version.
    about = work / "wheels/demine-0.dist-info"
    about.mkdir(exist_ok=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: demine\nVersion: {version}\n")
    shutil.rmtree(work / "wheels/bin", ignore_errors=True)
    shutil.rmtree(work / "made", ignore_errors=True)
    (work / "made").mkdir()
    shutil.copy(HERE / "in_node.js", work)
    run("Compiling Python for the browser", work, "node", "in_node.js", work, ROOT)
    return work / "made"
