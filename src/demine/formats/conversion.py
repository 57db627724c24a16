"""Turning a position, a layout or a replay into one of the others."""

from demine.board.checks import plural
from demine.board.codes import FLAG, MINE
from demine.board.first_click import FirstClick
from demine.board.grid import label
from demine.board.layout import Layout
from demine.board.position import Position
from demine.errors import ConversionError
from demine.formats.format import Content
from demine.game.game import Game, Status
from demine.game.record import Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.game.rules import CLASSIC
from demine.solver.analysis import analyze


def layout_of(content: Content) -> Layout:
    """A replay's mines and first click, or the mines of a position that only one layout fits."""
    if isinstance(content, Layout):
        return content
    if isinstance(content, Replay):
        layout, start = content.layout, content.record.start_cell
        return Layout(layout.grid, layout.mines, start=None if start in layout.mines else start)
    analysis = analyze(content)
    grid, mines = content.board.grid, analysis.mines | content.known_mines
    safe = analysis.safe | content.blank | {cell for cell, n in enumerate(content.numbers) if n is not None}
    if doubtful := len(grid) - len(mines | safe):
        raise ConversionError(
            f"a layout needs every mine's place, and this position leaves {plural(doubtful, 'cell')} in doubt"
        )
    return Layout(grid, mines)


def layout_if_unplayed(content: Content) -> Content:
    """A record with no moves is how a layout on any grid is saved, so it stands for that layout."""
    return layout_of(content) if isinstance(content, Replay) and not content.record.moves else content


def opened_at_start(layout: Layout) -> Position:
    """What the first click shows. Without one, every cell is covered."""
    game = Game.from_layout(layout)
    if layout.start is not None:
        game.open(layout.start)
    return game.position


def solved(layout: Layout) -> Position:
    """Every safe cell open and every mine flagged, which is the one position that keeps the whole layout."""
    return Position.from_codes(layout.board, layout.codes.replace(bytes([MINE]), bytes([FLAG])))


def last_position(replay: Replay) -> Position:
    """Where the game ended or, if it was lost, what the player saw before the fatal click."""
    recorder = Recorder(replay.record)
    if recorder.game.status is Status.LOST:
        recorder.game.undo()
    return recorder.position


def last_moment(replay: Replay) -> str:
    """Which position `last_position` gives, in words."""
    return "before the fatal click" if replay.status is Status.LOST else "after the last move"


def first_click_lost(layout: Layout) -> list[str]:
    """What a format that holds only the mines leaves out."""
    return [] if layout.start is None else [f"the first click, at {label(layout.grid, layout.start)}"]


def position_to_solve(content: Content) -> tuple[Position, str]:
    """The position that one would ask about, and which that is where the content is not one itself."""
    content = layout_if_unplayed(content)
    if isinstance(content, Position):
        return content, ""
    if isinstance(content, Replay):
        return last_position(content), last_moment(content)
    if content.start is None:
        raise ConversionError(
            "this is a layout with no first click, so there is no position to solve; "
            "demine inspect describes it"
        )
    return opened_at_start(content), f"after the first click, at {label(content.grid, content.start)}"


def unplayed(layout: Layout) -> Replay:
    """A game on a layout, with no move made yet."""
    bare = Layout(layout.grid, layout.mines)
    record = Record(layout.board, CLASSIC.name, FirstClick.ANY, None, bare, True, marked_start=layout.start)
    return Replay.of(record)
