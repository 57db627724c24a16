"""Everything that a page can ask for, as typed functions. Their signatures are the protocol.

A *method* takes the player and returns an answer. A *command* is sent to a room, which applies it once and in
order. Arguments are checked against the annotations before anything runs, and the page's types are made from
them by tools/page_types.py.
"""

import inspect
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib import import_module
from typing import Annotated, Any, Literal, TypeVar, Union, get_type_hints

import msgspec
from msgspec import Meta, Raw, Struct

from demine.app.host import Work
from demine.board.checks import short_repr
from demine.errors import DemineError

Function = TypeVar("Function", bound=Callable[..., Any])

TOPICS = (
    "analysis",
    "backup",
    "boards",
    "daily",
    "drills",
    "history",
    "lessons",
    "profile",
    "puzzles",
    "races",
    "relatives",
    "review",
    "screenshots",
)
"""The modules of `methods`. Each loads when it is first asked for."""
LONGEST_MESSAGE = 2**18
LONGEST_COMPLAINT = 200
Seq = Annotated[int, Meta(ge=1, le=2**53 - 1)]

encode = msgspec.json.Encoder().encode


class InvalidMessageError(DemineError, ValueError):
    """A request that does not follow the protocol."""

    def __init__(self, message: str, seq: int | None = None) -> None:
        super().__init__(message)
        self.seq = seq


class Message(Struct, tag_field="type", forbid_unknown_fields=True, kw_only=True):
    """A command's name and arguments, with the number under which its page sent it."""

    seq: Seq
    game: str | None = None


class Reply(Struct, tag_field="type", omit_defaults=True, kw_only=True):
    """What a room tells a page. `ack` is the number of the message that it answers."""

    ack: int | None = None


class Refusal(Reply, tag="error"):
    message: str


def fields_of(function: Callable[..., Any], skip: int = 1) -> list[Any]:
    """A function's parameters as the fields of a struct. `data` is a file, which travels apart."""
    hints = get_type_hints(function, include_extras=True)
    return [
        (each.name, hints[each.name], *([] if each.default is each.empty else [each.default]))
        for each in list(inspect.signature(function).parameters.values())[skip:]
        if each.name != "data"
    ]


@dataclass(frozen=True)
class Method:
    function: Callable[..., Any]
    skip: int = 1
    """How many parameters come before those that the page gives."""
    work: Work | None = None
    """Given if the whole of it runs as a job."""

    @cached_property
    def parameters(self) -> type[Struct]:
        fields = fields_of(self.function, self.skip)
        return msgspec.defstruct("Parameters", fields, kw_only=True, forbid_unknown_fields=True)

    @cached_property
    def takes_file(self) -> bool:
        return "data" in inspect.signature(self.function).parameters

    def arguments(self, text: str | bytes) -> dict[str, Any]:
        with explaining():
            return msgspec.structs.asdict(msgspec.json.decode(text or "{}", type=self.parameters))

    async def call(self, caller: Any, text: str | bytes, data: bytes = b"") -> bytes | Raw:  # noqa: ANN401
        """The answer as JSON, unless the method gives plain bytes."""
        bound = partial(self.function, **self.arguments(text), **({"data": data} if self.takes_file else {}))
        answer = caller.answer(self.work, bound, caller.is_guest) if self.work else bound(caller)
        answer = await answer if inspect.isawaitable(answer) else answer
        return answer if isinstance(answer, bytes | Raw) else Raw(encode(answer))


METHODS: dict[str, Method] = {}


def method(function: Function, work: Work | None = None) -> Function:
    """Offer a function to the page, under the names of its module and itself, as `history.scores`."""
    METHODS[f"{function.__module__.rpartition('.')[2]}.{function.__name__}"] = Method(function, work=work)
    return function


def job(work: Work) -> Callable[[Function], Function]:
    """Offer a slow function that needs nothing stored. In place of the player, it takes `is_guest`."""
    return partial(method, work=work)


def method_named(name: str) -> Method:
    if (topic := name.partition(".")[0]) in TOPICS:
        import_module(f"demine.app.methods.{topic}")
    if name not in METHODS:
        raise InvalidMessageError(f"demine has no method {short_repr(name)}; reload the page")
    return METHODS[name]


Scope = Literal["game", "player", "page"]
"""A command of a `game` is dropped if that game has gone, and one of a `page` is given the page."""


@dataclass(frozen=True)
class Command:
    name: str
    scope: Scope


def command(scope: Scope = "game") -> Callable[[Function], Function]:
    """Offer a method of a session or a room to its pages."""

    def mark(function: Function) -> Function:
        vars(function)["command"] = Command(function.__name__, scope)
        return function

    return mark


class Commands:
    """Those of some classes, and the reading of messages that name them."""

    def __init__(self, *classes: type) -> None:
        self.by_type: dict[type[Message], Command] = {}
        for kind in classes:
            for name, function in inspect.getmembers(kind, lambda member: hasattr(member, "command")):
                fields = fields_of(function, 2 if function.command.scope == "page" else 1)
                fields += [("game", str)] if function.command.scope == "game" else []
                message = msgspec.defstruct(name, fields, bases=(Message,), tag=name, kw_only=True)
                self.by_type[message] = function.command  # type: ignore[index]
        self._decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Union[*self.by_type])

    def read(self, text: str | bytes) -> "Request":
        try:
            with explaining("malformed message: "):
                message = self._decoder.decode(text)
        except InvalidMessageError as error:
            # With its number the page can stop sending it. Only `json` reads past half a surrogate pair.
            with suppress(ValueError, RecursionError):
                error.seq = msgspec.convert(json.loads(text), _Numbered).seq
            raise
        arguments = msgspec.structs.asdict(message)
        return Request(self.by_type[type(message)], arguments.pop("seq"), arguments.pop("game"), arguments)


commands_of = cache(Commands)


class _Numbered(Struct):
    seq: Seq


@dataclass(frozen=True)
class Request:
    command: Command
    seq: int
    game: str | None
    arguments: dict[str, Any]


_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "str": "text",
    "array": "a list",
}
_BOUNDS = {">=": "at least", "<=": "at most", ">": "more than", "<": "less than"}


@contextmanager
def explaining(preface: str = "") -> Iterator[None]:
    """Say what is wrong with some JSON in one line that a player can read."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        # A dataclass's own refusal needs no preface.
        own = error.__cause__ if isinstance(error.__cause__, DemineError) else None
        text, half = str(own) if own else preface + _complaint(error), LONGEST_COMPLAINT // 2
        # It may quote what was sent, which can be of any length.
        shortened = text if len(text) <= LONGEST_COMPLAINT else f"{text[:half]}...{text[-half:]}"
        raise InvalidMessageError(shortened) from None


def _complaint(error: Exception) -> str:
    if not isinstance(error, msgspec.ValidationError):
        return "the data is damaged or cut short"
    text, _, path = str(error).partition(" - at ")
    names = re.findall(r"\.(\w+)", path)
    subject = ("an item of " if path.endswith("]`") else "") + f"'{names[-1]}'" if names else "the data"
    if found := re.fullmatch(r"Object (missing required|contains unknown) field `(.*)`", text, re.DOTALL):
        return f"'{found[2]}' is {'missing' if 'missing' in found[1] else 'not expected'}"
    if found := re.fullmatch(r"Expected `\w+` (of length )?([<>]=?) (.+)", text):
        return f"{subject} must {'have a length of' if found[1] else 'be'} {_BOUNDS[found[2]]} {found[3]}"
    if (found := re.match(r"Expected `(\w+).*`, got", text)) and found[1] in _KINDS:
        return f"{subject} must be {_KINDS[found[1]]}"
    return f"{subject} is {'of no known kind' if text.startswith('Invalid') else 'not of the right form'}"
