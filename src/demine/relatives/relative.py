"""The rules of a related game. The application adds its clock, its saving and its best scores."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, Generic, Self, TypeVar, get_args, get_origin

from msgspec.json import encode

from demine.errors import DemineError, InvalidRecordError
from demine.relatives.catalog import CATALOG

Options = TypeVar("Options")
Move = TypeVar("Move")


@dataclass(frozen=True)
class Score:
    """What a game is worth, among the games of its `category`, such as "20 mines"."""

    category: str
    rank: tuple[int, int]
    """Lower is better, and the second number breaks a tie."""
    text: str


@dataclass(frozen=True)
class Outcome:
    won: bool
    title: str
    text: str = ""


class Relative(ABC, Generic[Options, Move]):
    """A game in progress. It is a dataclass whose fields, as JSON, are the saved game.

    So they hold the layout and not only its seed, and a field that is added after a release needs a default.
    `Options` is a dataclass whose fields all have defaults, and `Move` a dataclass or a union of them. Both
    come from the page with their types checked, but not their values.
    """

    options: Options

    QUESTIONS: ClassVar[Mapping[str, Callable[..., object]]] = {}
    """What the page may ask outside any game, with keywords. Each is typed, and runs in a worker."""

    @classmethod
    @abstractmethod
    def start(cls, options: Options, seed: int) -> Self:
        """Deal a game, the same one for the same arguments. It runs in a worker."""

    @abstractmethod
    def play(self, move: Move, ms: int) -> None:
        """Move at this reading of the clock, or raise a DemineError and change nothing.

        It is not called once there is an outcome.
        """

    @abstractmethod
    def view(self) -> Mapping[str, object]:
        """What the player may see. Until the end, nothing in it depends on a secret.

        Annotate it with a TypedDict, from which the page's type is made.
        """

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None:
        """None until the game is over."""

    @property
    @abstractmethod
    def score(self) -> Score | None:
        """Its one entry among the best scores, if it has earned one so far."""

    @property
    def is_assisted(self) -> bool:
        """Whether help or a known board keeps it out of the best scores from here on."""
        return False

    @property
    def is_being_studied(self) -> bool:
        """Whether it has had no move, but shows enough to work on. The clock then waits for no first move."""
        return False

    @property
    def deadline_ms(self) -> int | None:
        """The reading of the clock at which `time_up` is called."""
        return None

    def time_up(self) -> None:
        """End the game. Only one with a deadline needs this."""
        raise NotImplementedError

    def is_slow(self, move: Move) -> bool:
        """Whether a move may take over a millisecond or two. It is then made in a worker, off the clock."""
        return False


AnyRelative = Relative[Any, Any]


def rules_of(name: str) -> type[AnyRelative]:
    module, _, attribute = (CATALOG[name].rules or "").partition(":")
    rules: type[AnyRelative] = getattr(import_module(module), attribute)
    return rules


def options_and_moves(rules: type[AnyRelative]) -> tuple[type, tuple[type, ...]]:
    """The dataclasses that a game takes from the page."""
    bases = (base for kind in rules.__mro__ for base in vars(kind).get("__orig_bases__", ()))
    options, move = get_args(next(base for base in bases if issubclass(get_origin(base), Relative)))
    return options, get_args(move) or (move,)


@contextmanager
def refusing_faults() -> Iterator[None]:
    """For a game whose fields came from outside, and may hold what no play could lead to."""
    try:
        yield
    except DemineError:
        raise
    except Exception as error:
        raise InvalidRecordError("this restored game cannot be continued; start a new one") from error


def try_showing(game: AnyRelative) -> None:
    """Ask such a game all that its session will, and raise a DemineError if it cannot answer."""
    with refusing_faults():
        encode([game.view(), game.is_assisted, game.is_being_studied, game.outcome is None])
        if game.deadline_ms is not None and not game.outcome:
            ended = deepcopy(game)
            ended.time_up()
            encode([ended.view(), ended.outcome is None, ended.score is None])
        if any(
            abs(number) >= 2**53
            for number in (*(game.score.rank if game.score else ()), game.deadline_ms or 0)
        ):
            raise OverflowError
