"""What the page is told of a level."""

from typing import TypedDict

from demine.relatives.mined_out.field import Ending


class FenceSpread(TypedDict):
    step: int
    row: int
    mines_before: list[int]


class FenceReplay(TypedDict):
    readings: list[int]
    """At each step, as `bug` is."""
    bug: list[int | None]
    ducklings: list[int]
    """As they were at the start."""
    gate_opened_at: int | None
    spreads: list[FenceSpread]


class FenceView(TypedDict):
    grid: str
    level: int
    points: int
    earnings: dict[str, int]
    worth: int
    """The points for getting through now."""
    steps: int
    at: int
    reading: int
    trail: list[int]
    """Empty once it has faded."""
    fence: list[int]
    gate: list[int]
    is_gate_open: bool
    mines: list[int]
    """Those in sight."""
    ducklings: list[int]
    worm: int | None
    bug: int | None
    bug_in: int | None
    """The steps until it sets out."""
    spread: int | None
    """The row that the spreader has just crossed."""
    ending: Ending | None
    replay: FenceReplay | None
