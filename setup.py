"""Compiles the hot modules with mypyc, or installs them as plain Python when that cannot be done.

DEMINE_BUILD=compiled makes a failed compile an error; DEMINE_BUILD=plain does not try.
"""

import os
import sys
import tomllib
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

BUILD = os.environ.get("DEMINE_BUILD", "")


class BuildAllOrNothing(build_ext):
    """The compiled modules share one library, so a part of them is of no use."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            if BUILD == "compiled":
                raise
            print(f"demine: not compiled, so the solver will be slow: {error}", file=sys.stderr)
            for extension in self.extensions:
                Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
            self.extensions = []


def extensions() -> list[Extension]:
    if BUILD == "plain":
        return []
    from mypyc.build import mypycify

    modules = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["demine"]["compiled"]
    # The build environment lacks the front ends' libraries, which no compiled module uses.
    options = ["--follow-imports=silent", "--ignore-missing-imports"]
    paths = [f"src/demine/{module}" for module in modules]
    built = mypycify([*options, *paths], group_name="demine._compiled", debug_level="0")
    if sys.platform != "win32":
        for extension in built:
            # Unfused arithmetic rounds alike everywhere, so every build plays the same moves.
            extension.extra_compile_args += ["-ffp-contract=off", "-fvisibility=hidden"]
    return built


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildAllOrNothing})
