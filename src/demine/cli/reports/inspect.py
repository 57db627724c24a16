"""What `demine inspect` finds in a replay, a layout or a position, and how it shows that."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, fields
from typing import Any

from rich.cells import cell_len
from rich.console import Console

from demine.board.board import Board
from demine.board.codes import COVERED, FLAG, MINE
from demine.board.grid import label
from demine.board.layout import Layout
from demine.board.position import Position
from demine.cli.reports.text import fits
from demine.errors import DemineError
from demine.formats import Content
from demine.formats.conversion import layout_of
from demine.game.statistics import LayoutStatistics, layout_statistics, statistics_of
from demine.game.statistics.figures import FIGURES, rows_of
from demine.shell import printable

Findings = Mapping[str, Any]

COLUMNS = (
    *("file", "game", "kind", "board", "width", "height", "mine_count"),
    *("player", "program", "variant", "date", "status", "won"),
    *FIGURES,
    *("start", "caveat"),
)
_RESULTS = {"won": "won", "lost": "lost", "playing": "unfinished", "ready": "unfinished"}
_IN_A_LINE = {"time": 11, "bbbv": 5, "bbbv_per_second": 6, "efficiency": 10, "zini": 5}


def findings_in(content: Content) -> Findings:
    board = content.board
    size = {"width": board.grid.width, "height": board.grid.height, "mine_count": board.mines}
    found = {"kind": type(content).__name__.lower(), "board": str(board), **size}
    if isinstance(content, Position):
        return found | _in_position(content)
    if isinstance(content, Layout):
        return found | {"start": content.start} | asdict(layout_statistics(content))
    about = {key: getattr(content, key) for key in ("player", "program", "variant", "date", "caveat")}
    return found | about | {"status": content.status.value} | asdict(statistics_of(content))


def _in_position(position: Position) -> dict[str, Any]:
    codes = position.codes
    flagged, covered = codes.count(FLAG) + codes.count(MINE), codes.count(COVERED)
    cells = {"open": len(codes) - flagged - covered, "flagged": flagged, "covered": covered}
    if not covered or flagged + covered == position.board.mines:
        # Flags prove nothing, so even a position with no covered cell may fit several layouts, or none.
        with suppress(DemineError):
            return cells | asdict(layout_statistics(layout_of(position)))
    return cells | dict.fromkeys(field.name for field in fields(LayoutStatistics))


def in_full(name: str, found: Findings) -> str:
    """Every figure with its meaning."""
    result = [_RESULTS[found["status"]]] if "status" in found else []
    lines = [f"{name}: " + ", ".join([f"a {found['kind']} on {found['board']}", *result])]
    about = {key.title(): found.get(key) for key in ("player", "program", "variant")}
    if found.get("date"):
        about["Date"] = f"{found['date']:%Y-%m-%d %H:%M:%S %Z}".strip()
    if found.get("start") is not None:
        about["First click"] = label(Board.parse(found["board"]).grid, found["start"])
    if found["kind"] == "position":
        found = {key: value for key, value in found.items() if value is not None}
    rows = rows_of(found)
    names = max(map(len, [*about, *(row["name"] for row in rows)]))
    values = max(len(row["text"]) for row in rows)
    lines += [f"  {key:{names}}  {printable(text)}" for key, text in about.items() if text]
    lines.append("")
    lines += [f"  {row['name']:{names}}  {row['text']:>{values}}  {row['meaning']}" for row in rows]
    if found.get("caveat"):
        lines += ["", printable(found["caveat"])]
    return "\n".join(lines)


def heading() -> str:
    return _line("Board", "Result", {key: FIGURES[key].name for key in _IN_A_LINE}) + "  File"


def in_one_line(console: Console, name: str, found: Findings) -> str:
    texts = {key: FIGURES[key].text(found.get(key)) for key in _IN_A_LINE}
    figures = _line(found["board"], _RESULTS.get(found.get("status", "")) or found["kind"], texts)
    line = f"{figures}  {name}"
    if not fits(console, line):
        line = f"{figures}\n{' ' * (console.width - cell_len(name))}{name}"
    return f"{line}\n  {printable(found['caveat'])}" if found.get("caveat") else line


def _line(board: str, result: str, figures: Mapping[str, str]) -> str:
    """Of fixed widths, so that each can be printed as soon as it is known."""
    cells = (figures[key].rjust(width) for key, width in _IN_A_LINE.items())
    return f"{board:12} {result:10} {' '.join(cells)}"
