"""`python3 run.py site FOLDER`: write the static site into a folder."""

import argparse
import io
import shutil
import sys
import zipfile
from pathlib import Path

from filelock import FileLock

from static_site.bundling import Files
from static_site.ingredients import ROOT, BuildError, fetch, make
from static_site.layout import site_files
from static_site.licences import licences

WORK = ROOT / "build/site"
LISTING = ".demine-site"
"""Names the files of the build that a folder holds, which are all that the next build may remove."""
# By name, since whatever else lies in a checkout may be private, or an earlier build.
SOURCE = (
    "README.md CHANGELOG.md LICENSE MANIFEST.in pyproject.toml run.py setup.py package.json "
    "package-lock.json docs/*.md docs/guides/*.md docs/*.png examples/*.md examples/*.py "
    "src/demine/**/* tools/*.py tools/static_site/*"
)


def source_archive() -> bytes:
    """So that the site can say how to get what needs a server, wherever it is published."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path in sorted(path for pattern in SOURCE.split() for path in ROOT.glob(pattern)):
            if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd"):
                entry = zipfile.ZipInfo(f"demine/{path.relative_to(ROOT).as_posix()}")
                entry.external_attr = 0o644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return data.getvalue()


def earlier_files(folder: Path) -> set[str]:
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"{folder} is a file, and the site needs a folder.")
    listing = folder / LISTING
    return set(listing.read_text("utf-8").splitlines()) if listing.exists() else set()


def write(folder: Path, files: Files) -> None:
    earlier = earlier_files(folder)
    parents = {parent.as_posix() for name in files for parent in Path(name).parents}
    clashes = sorted(name for name in files.keys() - earlier if (folder / name).exists())
    if clashes := clashes + sorted(name for name in parents if (folder / name).is_file()):
        raise BuildError(
            f"{folder} has a {clashes[0]} of its own. Nothing was changed; choose an empty folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / LISTING).write_text("\n".join(sorted(earlier | files.keys())), "utf-8")
    # The entry points go last, so that a folder that is being served never refers to what is not there yet.
    for name in sorted(files, key=lambda name: (name == "service-worker.js", name.endswith("index.html"))):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(files[name])
    for path in sorted(folder.rglob("*"), reverse=True):
        name = path.relative_to(folder).as_posix()
        if name in earlier and name not in files:
            path.unlink()
        elif path.is_dir() and not any(path.iterdir()) and any(old.startswith(f"{name}/") for old in earlier):
            path.rmdir()
    (folder / LISTING).write_text("\n".join(sorted(files)), "utf-8")


def build(folder: Path) -> None:
    earlier_files(folder)
    with FileLock(WORK.with_suffix(".lock")):
        fetch(WORK)
        made, modules = make(WORK), WORK / "node_modules"
        files = site_files(made, modules, licences(ROOT / "LICENSE", WORK / "wheels", modules))
        shutil.rmtree(made)
    # Without .nojekyll, GitHub Pages would put a branch's files through Jekyll.
    write(folder, files | {"demine-source.zip": source_archive(), ".nojekyll": b""})
    print(f"The site is in {folder}. To try it: python3 -m http.server --bind 127.0.0.1 --directory {folder}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python3 run.py site", description="Build the static site.")
    parser.add_argument("folder", type=Path, help="where to write it; an earlier build there is replaced")
    try:
        build(parser.parse_args().folder)
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
