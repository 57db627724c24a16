"""Writing anything in any format that can hold it, and saying what is left out."""

import os
from pathlib import Path, PurePath

from demine.board.checks import short_repr
from demine.board.grid import is_classic
from demine.board.layout import Layout
from demine.board.position import Position
from demine.disk import replace_file
from demine.errors import ConversionError
from demine.formats import discord, json_record, mine
from demine.formats.conversion import (
    first_click_lost,
    last_moment,
    last_position,
    layout_if_unplayed,
    layout_of,
    solved,
    unplayed,
)
from demine.formats.format import Content, Format
from demine.formats.reading import Name, checked_name
from demine.formats.registry import FORMATS, format_named_by
from demine.game.game import Game, Status
from demine.game.replay import Replay, replay_of

_TEXT = ".txt"
_MOVES = "the moves, their times and the player"


def write(content: Content | Game, path: Name) -> list[str]:
    """Save a position, layout, replay or game in the format that the extension names.

    Returns a message for whatever the format cannot hold. On failure an existing file stays as it was.
    """
    name = checked_name(path)
    data, notes = encoded(replay_of(content, paced=True) if isinstance(content, Game) else content, name)
    save(data, name)
    return notes


def encoded(content: Content, name: str) -> tuple[bytes, list[str]]:
    """The bytes for a file of that name, and a message for whatever they leave out."""
    if not isinstance(content, Content):
        raise ConversionError(f"expected a Position, a Layout, a Replay or a Game, not {short_repr(content)}")
    target = _target(content, name)
    grid = content.board.grid
    if target.classic_only and not is_classic(grid):
        others = ", ".join(each.extensions[0] for each in FORMATS if each.write and not each.classic_only)
        raise ConversionError(f"{target.name} cannot hold {grid}, only plain squares; these can: {others}")
    held, losses, remarks = _fitted(
        content if target is json_record.FORMAT else layout_if_unplayed(content), target
    )
    assert target.write is not None
    data = target.write(held)
    notes = [f"{target.name} cannot hold {loss}" for loss in (*losses, *target.losses(held))]
    caveats = [content.caveat] if isinstance(content, Replay) and content.caveat else []
    return data, [*notes, *remarks, *target.cautions(held), *caveats]


def _target(content: Content, name: str) -> Format:
    extension = PurePath(name).suffix.lower()
    if extension == _TEXT:
        return mine.FORMAT if isinstance(content, Position) else discord.FORMAT
    named = format_named_by(name)
    if named and named.write:
        return named
    choices = ", ".join(sorted([_TEXT, *(each for one in FORMATS if one.write for each in one.extensions)]))
    cause = f"{short_repr(extension)} names no format" if extension else "the name has no extension"
    if named:
        cause = f"demine reads {named.name}, but does not write it"
    raise ConversionError(f"{cause}; choose one of {choices}")


def _fitted(content: Content, target: Format) -> tuple[Content, list[str], list[str]]:
    """The content as a kind that the format holds, what is lost by that, and remarks on it."""
    if isinstance(content, target.holds):
        return content, [], []
    if Position in target.holds and isinstance(content, Replay):
        if content.status is Status.WON:
            return last_position(content), [_MOVES], []
        remark = f"it holds the position {last_moment(content)}"
        return last_position(content), [_MOVES, "the hidden mines"], [remark]
    if Position in target.holds:
        layout = layout_of(content)
        remark = f"{target.name} cannot hold hidden mines, so this is the solved board"
        return solved(layout), first_click_lost(layout), [remark]
    losses = [_MOVES] if isinstance(content, Replay) else []
    if isinstance(content, Position):
        losses = ["which cells are open or flagged"]
    if Layout in target.holds:
        return layout_of(content), losses, []
    # Other programs' replays start at a click, so only our own record can wait for one.
    if target.classic_only:
        kind = type(content).__name__.lower()
        raise ConversionError(f"{target.name} holds a played game, and a {kind} has no moves")
    return unplayed(layout_of(content)), losses, []


def save(data: bytes, name: str) -> None:
    """All of it or nothing."""
    try:
        path = Path(os.path.realpath(name))
        if path.exists() and not path.is_file():
            raise OSError(0, "it is a folder" if path.is_dir() else "it is not an ordinary file")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError(0, "it is read-only")
        if not path.parent.is_dir():
            raise OSError(0, "its folder does not exist")
        replace_file(path, data)
    except (OSError, ValueError) as error:
        raise ConversionError(f"cannot be written: {getattr(error, 'strerror', error)}") from None
