"""What the pages on a field are told. Their types are made from these."""

from typing import Generic, TypeVar

from msgspec import Struct

from demine.app.registry import Reply
from demine.relatives.vines.folk import Happening, Secret
from demine.relatives.vines.ground import Spot


class FieldRules(Struct):
    side: int
    most_across: int
    turn_ms: int
    flag_price: int
    carrot_price: int
    inspecting_turns: int
    finding_turns: int


class FieldErrand(Struct):
    """A farmer's walk to a flag or a spoilt seed, and perhaps a rabbit's."""

    spot: Spot
    owner: int
    started: int
    """A turn."""
    farmer: Spot
    """Where the walk began, counted from the spot."""
    rabbit: Spot | None
    threatened: bool
    """Whether the rabbit will be first."""


class FieldChunk(Struct, tag_field="is", tag="chunk"):
    x: int
    y: int
    cells: str
    errands: list[FieldErrand]


class FieldMe(Struct, tag_field="is", tag="me"):
    id: int
    points: int
    level: int
    flags: int
    carrots: int
    spot: Spot
    inspecting_until: int | None
    name: str


class FieldPerson(Struct, tag_field="is", tag="person"):
    id: int
    name: str
    spot: Spot


class FieldDeparture(Struct, tag_field="is", tag="gone"):
    id: int


class FieldEvent(Struct, tag_field="is", tag="event"):
    kind: Happening | Secret
    spot: Spot
    player: int
    amount: int


class FieldLeader(Struct):
    id: int
    points: int
    spot: Spot
    name: str


class FieldScoreboard(Struct, tag_field="is", tag="scoreboard"):
    players: int
    rows: list[FieldLeader]


Item = FieldChunk | FieldMe | FieldPerson | FieldDeparture | FieldEvent | FieldScoreboard
Carried = TypeVar("Carried")
"""An `Item` as the page reads it. It is sent as `Raw`, so that it is encoded once for all pages."""


class FieldGreeting(Reply, Generic[Carried], tag="view", kw_only=True):
    rules: FieldRules
    turn: float
    items: list[Carried]


class FieldNews(Reply, Generic[Carried], tag="news", kw_only=True):
    turn: float
    items: list[Carried]
