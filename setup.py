"""Compiles the hot modules with mypyc, or installs them as plain Python when that cannot be done.

DEMINE_BUILD=compiled makes a failed compile an error; DEMINE_BUILD=plain does not try.
"""

import os
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

BUILD = os.environ.get("DEMINE_BUILD", "")
COMPILE_ERRORS = BaseError, CCompilerError, OSError
# These build nothing, so they need not wait for mypyc, and its C stays out of a source distribution.
ONLY_DESCRIBING = {"egg_info", "dist_info", "sdist"}


def give_up(error: Exception) -> None:
    if BUILD == "compiled":
        sys.exit(f"demine: DEMINE_BUILD=compiled, but compiling failed: {error}")
    print(f"demine: not compiled, so the solver will be slow: {error}", file=sys.stderr)


class BuildAllOrNothing(build_ext):
    """The compiled modules share one library, so a part of them is of no use."""

    def run(self) -> None:
        try:
            super().run()
        except COMPILE_ERRORS as error:
            give_up(error)
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def can_compile() -> bool:
    """Try a one-line extension, so that a machine with no compiler gets a pure wheel, and at once."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except COMPILE_ERRORS as error:
            give_up(error)
            return False
    return True


def extensions() -> list[Extension]:
    if BUILD not in ("", "compiled", "plain"):
        sys.exit(f"demine: DEMINE_BUILD is compiled or plain, not {BUILD!r}")
    if BUILD == "plain" or ONLY_DESCRIBING.intersection(sys.argv) or not can_compile():
        return []
    from mypyc.build import mypycify

    modules = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["demine"]["compiled"]
    # No compiled module uses the front ends' libraries, which take long to check where they are installed.
    options = ["--follow-imports=silent", "--ignore-missing-imports", "--no-site-packages"]
    paths = [f"src/demine/{module}" for module in modules]
    built = mypycify([*options, *paths], group_name="demine._compiled", debug_level="0")
    if sys.platform != "win32":
        # Unfused arithmetic rounds alike everywhere, so every build plays the same moves. With mypyc's
        # -Werror, a later compiler's new warning would leave the build uncompiled.
        flags = "-ffp-contract=off", "-fvisibility=hidden", "-Wno-error"
        for extension in built:
            extension.extra_compile_args = [*extension.extra_compile_args, *flags]
    return built


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
