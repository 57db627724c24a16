"""A board whose mines were in a file or a code is no longer ranked for whoever looked into it."""

from collections.abc import Iterable
from contextlib import suppress

from demine.app.player import Player
from demine.board.layout import Layout
from demine.board.position import Position
from demine.errors import StorageError
from demine.game.record import Record
from demine.game.replay import Replay
from demine.storage.seen import names_shown_by


def record_of(content: Replay | Layout) -> Record:
    from demine.formats.conversion import unplayed  # The lessons and the puzzles load no formats.

    return (unplayed(content) if isinstance(content, Layout) else content).record


def boards_in(contents: Iterable[Position | Layout | Replay]) -> set[bytes]:
    with_mines = (content for content in contents if not isinstance(content, Position))
    return {name for content in with_mines for name in names_shown_by(record_of(content))}


def note_shown(player: Player, boards: set[bytes]) -> None:
    if boards:
        with suppress(StorageError):  # A file can be studied even when nothing can be saved.
            player.store.profile.note_seen(boards)
