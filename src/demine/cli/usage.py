"""Reading a command line, and saying what is wrong with one."""

from collections import Counter
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand

from demine.board.checks import short_repr
from demine.cli.help import examples_of, placeholder, write_help


class UsageError(typer.BadParameter):
    """Options that do not go together. It is shown under the usage line, and the exit status is 2."""

    def format_message(self) -> str:
        return self.message


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # noqa: ANN401 - Typer's class for it is private
        values, extra, given = self.make_parser(ctx).parse_args(args=list(args))
        if "help" in values:
            return super().parse_args(ctx, args)
        examples = "\n  ".join(["For example:", *examples_of(self)])
        for each in self.params:
            if isinstance(each, TyperArgument) and each.required and not values.get(str(each.name)):
                ctx.fail(f"{placeholder(each)} is missing. {examples}")
        if extra:
            ctx.fail(f"{short_repr(extra[0])} is one argument too many. {examples}")
        # Typer would keep the last of an option's values, and drop the others without a word.
        for option, count in Counter(given).items():
            if count > 1 and not option.multiple and not getattr(option, "is_flag", False):
                ctx.fail(f"{option.opts[0]} takes one value, but is given {count} times")
        return super().parse_args(ctx, args)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:  # noqa: ANN401
        return [
            piece.replace("{", "").replace("}", "").upper() for piece in super().collect_usage_pieces(ctx)
        ]

    def format_help(self, ctx: Any, formatter: Any) -> None:  # noqa: ANN401
        write_help(self, ctx, formatter)


def number_option(explanation: str, least: int | None = None, most: int | None = None) -> object:
    """An option that takes a whole number. Typer's own would refuse a value in Pydantic's words."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise typer.BadParameter(f"{short_repr(text)} is not a whole number; write only digits") from None
        if (least is not None and number < least) or (most is not None and number > most):
            allowed = f"at least {least}" if most is None else f"from {least} to {most}"
            raise typer.BadParameter(f"it must be {allowed}, not {short_repr(number)}")
        return number

    return typer.Option(parser=parse, metavar="N", help=explanation)


def seconds_option(explanation: str) -> object:
    def parse(text: str) -> float:
        try:
            return float(text)
        except ValueError:
            raise typer.BadParameter(f"{short_repr(text)} is not a number, such as 10 or 0.5") from None

    return typer.Option(parser=parse, metavar="SECONDS", help=explanation)
