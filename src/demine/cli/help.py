"""The layout of `--help`: what a command is for, its examples, and then what it takes.

A command's docstring says what it is for, and its last paragraph holds the examples.
"""

import inspect
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption


def examples_of(command: TyperCommand | TyperGroup) -> list[str]:
    return inspect.cleandoc(command.help or "").rpartition("\n\n")[2].splitlines()


def placeholder(parameter: TyperArgument | TyperOption) -> str:
    return parameter.metavar or str(parameter.name).upper()


def write_help(command: TyperCommand | TyperGroup, ctx: Any, formatter: Any) -> None:  # noqa: ANN401 - Typer's classes for them are private
    formatter.write_text(inspect.cleandoc(command.help or "").rpartition("\n\n")[0])
    with formatter.section("Examples"):
        for example in examples_of(command):
            formatter.write(f"  {example}\n")
    formatter.write_paragraph()
    command.format_usage(ctx, formatter)
    parameters = command.get_params(ctx)
    commands = command.commands if isinstance(command, TyperGroup) else {}
    sections = {
        "Commands": [(name, each.short_help) for name, each in commands.items()],
        "Arguments": [
            (placeholder(each), _text(each)) for each in parameters if isinstance(each, TyperArgument)
        ],
        "Options": [
            (", ".join(each.opts) + ("" if each.is_flag else f" {placeholder(each)}"), _text(each))
            for each in parameters
            if isinstance(each, TyperOption) and not each.hidden
        ],
    }
    for title, rows in sections.items():
        if rows:
            with formatter.section(title):
                formatter.write_dl(rows)


def _text(parameter: TyperArgument | TyperOption) -> str:
    default = parameter.show_default if isinstance(parameter.show_default, str) else parameter.default
    if default is None or default is False:
        return str(parameter.help)
    return f"{parameter.help} By default, {str(default).removesuffix('.0')}."
