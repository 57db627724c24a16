"""A command that refuses a repeated option, with help that names what to type and not Python's types."""

import re
from collections import Counter
from typing import Any

from typer.core import TyperCommand

_TYPE = re.compile(r" <(.*)>$")
_DEFAULT = re.compile(r"(\[default: )\((.*)\)")


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401
        """Typer would keep the last of an option's values, and drop the others without a word."""
        *_, given = self.make_parser(ctx).parse_args(args=list(args))
        rest = super().parse_args(ctx, args)
        for option, count in Counter(given).items():
            if count > 1 and not option.multiple and not getattr(option, "is_flag", False):
                ctx.fail(f"{option.opts[0]} takes one value, but is given {count} times")
        return rest

    def collect_usage_pieces(self, ctx: Any) -> list[str]:  # noqa: ANN401 - Typer's class for it is private
        return [re.sub("[{}]", "", piece).upper() for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:  # noqa: ANN401
        records = list(filter(None, (parameter.get_help_record(ctx) for parameter in self.get_params(ctx))))
        rows = [(_TYPE.sub("", name).upper(), text) for name, text in records if not name.startswith("-")]
        options = [
            (_with_placeholder(name), _DEFAULT.sub(r"\1\2", text))
            for name, text in records
            if name.startswith("-")
        ]
        for title, section in ("Arguments", rows), ("Options", options):
            if section:
                with formatter.section(title):
                    formatter.write_dl(section)


def _with_placeholder(option: str) -> str:
    """`--seed <int>` becomes `--seed N`, and `--player <str>` becomes `--player PLAYER`."""
    match = _TYPE.search(option)
    if match is None:
        return option
    flag, kind = option[: match.start()], match[1]
    if "|" in kind:
        return f"{flag} {kind}"
    return f"{flag} {'N' if kind.startswith('int') else flag.rpartition('-')[2].upper()}"
