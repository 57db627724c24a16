"""What a backup holds. Each part is one JSON object, small enough to be saved between two clicks.

To carry something new, add a kind of part or a field with a default, and raise `file.VERSION`.
"""

import zlib
from datetime import date
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from demine.game.ranking import Category, Entry
from demine.game.replay import LONGEST_MS
from demine.game.statistics.patterns import PATTERNS
from demine.storage.backup.file import PackedPart, damaged
from demine.storage.drills import WAIT_MS
from demine.storage.profiles import Options

GAMES_IN_A_PART = 50
DRILLS_IN_A_GAME = 64
ROWS_IN_A_PART = 500
MOST_OWN_NAMES = 10_000
LONGEST_COMPLAINT = 200
NULL = Raw(b"null")

Id = Annotated[str, Meta(pattern=r"\A[!-~]{1,100}\Z")]
Text = Annotated[str, Meta(max_length=255)]
Count = Annotated[int, Meta(ge=0, lt=2**53)]
Rank = Annotated[int, Meta(gt=-(2**53), lt=2**53)]
Duration = Annotated[int, Meta(ge=0, le=LONGEST_MS)]
# Unix milliseconds before the year 3000. Only the date of an imported game can be before 1970.
Time = Annotated[int, Meta(ge=0, lt=32_503_680_000_000)]
AnyTime = Annotated[int, Meta(gt=-(10**14), lt=32_503_680_000_000)]


class Row(Struct, forbid_unknown_fields=True):
    """A `Raw` is packed, as the store has it, except between `packed` and `unpacked`."""


class Review(Row):
    accuracy: Annotated[float, Meta(ge=0, le=100)] | None
    patterns: Annotated[dict[Id, list[Duration]], Meta(max_length=len(PATTERNS))] | None = None


class Drill(Row):
    id: Id
    owed: Annotated[int, Meta(ge=0, le=max(WAIT_MS))]
    due: Time | None
    exercise: Raw


class Game(Row):
    id: Id
    """The history's fingerprint."""
    category: Category
    player: Text
    ended: AnyTime
    status: Literal["won", "lost", "abandoned"]
    ms: Duration
    bbbv: Count
    solved_bbbv: Count
    clicks: Count
    no_flags: bool
    unranked: Annotated[tuple[str, ...], Meta(max_length=20)]
    review: Review | None
    drills: Annotated[list[Drill], Meta(max_length=DRILLS_IN_A_GAME)]
    record: Raw

    @property
    def entry(self) -> Entry:
        counts = self.bbbv, self.solved_bbbv, self.clicks
        return Entry(self.player, self.ended, self.status, self.ms, *counts, self.no_flags, self.unranked)


class DeletedGame(Row):
    id: Id
    category: Category
    ended: Time
    won: bool
    day: date | None = None
    """Of a daily board."""


class Score(Row):
    category: Text
    rank: tuple[Rank, Rank]
    text: Text
    earned: Time


class RelativeState(Row):
    seed: Annotated[str, Meta(pattern=r"\A-?[0-9]{1,60}\Z")]
    seed_given: bool
    clock_ms: Duration
    game: Raw


class RelativeGame(Row):
    id: Id
    name: Id
    player: Text
    score: Score | None
    state: RelativeState | None
    """Only the latest game of each name has one."""


class Puzzle(Row):
    code: Text
    mode: Id
    rating: Annotated[int, Meta(ge=0, le=10_000)]
    ended: Time
    solved: bool
    score: Annotated[int, Meta(ge=0, le=1_000_000)]
    change: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
    owed: Annotated[int, Meta(ge=0, le=max(WAIT_MS))]
    due: Time | None


class RacePlace(Row):
    id: Id
    ended: Time
    game: Text
    rounds: Annotated[int, Meta(ge=1, le=1_000)]
    place: Annotated[int, Meta(ge=1, le=100_000)]
    racers: Annotated[int, Meta(ge=1, le=100_000)]


class Part(Row, tag_field="kind"):
    pass


class ProfilePart(Part, tag="profile"):
    name: Text
    own_names: Annotated[list[Text], Meta(max_length=MOST_OWN_NAMES)]
    options: Options
    usual: str | None
    odds: bool


class SeenPart(Part, tag="seen"):
    boards: Annotated[
        list[Annotated[bytes, Meta(min_length=16, max_length=16)]], Meta(max_length=ROWS_IN_A_PART)
    ]


class GamesPart(Part, tag="games"):
    games: Annotated[list[Game], Meta(max_length=GAMES_IN_A_PART)]


class DeletedPart(Part, tag="deleted"):
    games: Annotated[list[DeletedGame], Meta(max_length=ROWS_IN_A_PART)]


class RelativesPart(Part, tag="relatives"):
    games: Annotated[list[RelativeGame], Meta(max_length=ROWS_IN_A_PART)]


class PuzzlesPart(Part, tag="puzzles"):
    puzzles: Annotated[list[Puzzle], Meta(max_length=ROWS_IN_A_PART)]


class RacesPart(Part, tag="races"):
    places: Annotated[list[RacePlace], Meta(max_length=ROWS_IN_A_PART)]


class UnfinishedPart(Part, tag="unfinished"):
    id: Id
    clock_ms: Duration
    record: Raw


AnyPart = (
    ProfilePart
    | SeenPart
    | GamesPart
    | DeletedPart
    | RelativesPart
    | PuzzlesPart
    | RacesPart
    | UnfinishedPart
)
"""In the order of merging. The boards go before their games, so no stop between them gives back a try."""


def packed(part: AnyPart) -> PackedPart:
    """It uses the part up."""
    for row, name in _holders(part):
        try:
            setattr(row, name, Raw(zlib.decompress(getattr(row, name))))
        except zlib.error:
            # One spoilt record must not cost the rest, nor even its own time and result.
            setattr(row, name, NULL)
    return PackedPart.of(msgspec.json.encode(part))


def unpacked(part: PackedPart) -> AnyPart:
    """Its types and ranges are checked, but not what the rules of a game have to judge."""
    try:
        return msgspec.json.decode(part.text(), type=AnyPart)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(str(error)[:LONGEST_COMPLAINT]) from None


def pack_for_store(part: AnyPart) -> None:
    for row, name in _holders(part):
        text = getattr(row, name)
        setattr(row, name, Raw(b"" if text == NULL else zlib.compress(text)))


def _holders(part: AnyPart) -> list[tuple[Row, str]]:
    """The fields that hold a JSON document of their own."""
    match part:
        case GamesPart(games):
            drills = [(drill, "exercise") for game in games for drill in game.drills]
            return [*((game, "record") for game in games), *drills]
        case RelativesPart(relatives):
            return [(game.state, "game") for game in relatives if game.state]
        case UnfinishedPart():
            return [(part, "record")]
    return []
