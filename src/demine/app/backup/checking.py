"""The jobs that check a backup's parts by the rules, so that nothing restored can fail later."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

import msgspec

from demine.app.classic.settings import Settings
from demine.app.importing import course_of
from demine.app.limits import check_board
from demine.app.words import UNRANKED_NAMES
from demine.board.board import Board
from demine.board.checks import short_repr
from demine.board.codes import BLANK, COVERED, MINE
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.coach.drills import MOST_CELLS, Drill
from demine.coach.puzzles.codes import position_in
from demine.coach.puzzles.puzzle import puzzle_named
from demine.dealing.bbbv_range import BbbvRange
from demine.errors import DemineError, InvalidBoardError, InvalidFileError
from demine.game.game import Status
from demine.game.ranking import Category, checked_category_mode, entry_of
from demine.game.record import Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay, plain_text
from demine.game.rules import rules_named
from demine.game.statistics import ClickTally
from demine.game.usual import UsualSettings
from demine.relatives.catalog import CATALOG
from demine.relatives.relative import rules_of, try_showing
from demine.storage.backup import parts
from demine.storage.backup.file import PackedPart, damaged
from demine.storage.backup.parts import LONGEST_COMPLAINT, NULL, AnyPart
from demine.storage.entries import IMPORTED, StoredGame, layout_digest
from demine.storage.profiles import options_text


@dataclass
class CheckedPart:
    part: AnyPart
    layouts: dict[str, bytes] = field(default_factory=dict)
    """By id, for each game whose record was checked."""
    courses: dict[str, str] = field(default_factory=dict)
    unfinished: set[str] = field(default_factory=set)
    """The ids of the related games that can be played on."""
    as_abandoned: StoredGame | None = None
    """The game in progress, as it joins the history if the player has another under way."""
    too_large: int = 0
    """How many games were taken out because a guest cannot have their boards."""
    withheld: int = 0
    """How many unfinished games were taken out because the player is a guest."""


def games_in(packed: PackedPart) -> list[str]:
    part = parts.unpacked(packed)
    return [game.id for game in part.games] if isinstance(part, parts.GamesPart) else []


def check(packed: PackedPart, known: Container[str], is_guest: bool) -> CheckedPart:
    """The records of the `known` games are dropped unread, which makes a second restore quick."""
    checked = CheckedPart(part := parts.unpacked(packed))
    try:
        match part:
            case parts.ProfilePart():
                _check_profile(part, is_guest)
            case parts.GamesPart():
                part.games = [game for game in part.games if _fits(game.category, is_guest, checked)]
                for game in part.games:
                    _check_game(game, game.id in known, checked)
            case parts.DeletedPart():
                part.games = [game for game in part.games if _fits(game.category, is_guest, checked)]
            case parts.RelativesPart():
                for relative in part.games:
                    _check_relative(relative, is_guest, checked)
            case parts.PuzzlesPart():
                for puzzle in part.puzzles:
                    _check_puzzle(puzzle)
            case parts.RacesPart():
                for place in part.places:
                    place.game = plain_text(place.game)
            case parts.UnfinishedPart():
                checked.withheld = is_guest
                checked.as_abandoned = None if is_guest or part.record == NULL else _as_abandoned(part)
    except (DemineError, ValueError, TypeError, RecursionError) as error:
        raise damaged(str(error)[:LONGEST_COMPLAINT]) from None
    parts.pack_for_store(part)
    return checked


def _check_profile(part: parts.ProfilePart, is_guest: bool) -> None:
    options_text(part.options)
    usual, part.usual = None if part.usual is None else UsualSettings.parse(part.usual), None
    # Every start deals the usual game, so one that cannot be dealt here is left behind.
    with suppress(DemineError):
        if usual and usual.board.mines is not None:
            check_board(Settings().after(usual).board, is_guest)
            part.usual = str(usual)


def _fits(category: Category, is_guest: bool, checked: CheckedPart) -> bool:
    board = _board_of(category)
    try:
        check_board(board, is_guest)
    except InvalidBoardError:
        checked.too_large += 1
        return False
    return True


@lru_cache(maxsize=8)
def _board_of(category: Category) -> Board:
    board = Board.parse(category.board)
    written = str(board), rules_named(category.rules).name, FirstClick(category.first_click).value
    mode, bbbv_range = checked_category_mode(category.mode), str(BbbvRange.parse(category.bbbv_range))
    if board.mines is None or Category(*written, mode, bbbv_range) != category:
        raise InvalidFileError(f"{short_repr(category.board)} is not written as demine writes a board")
    return board


def _check_game(game: parts.Game, is_known: bool, checked: CheckedPart) -> None:
    if not set(game.unranked) <= UNRANKED_NAMES.keys() or IMPORTED in game.unranked[1:]:
        raise InvalidFileError(f"a game is unranked for no known reason: {short_repr(game.unranked)}")
    if game.ended < 0 and IMPORTED not in game.unranked:
        raise InvalidFileError("a game ended before 1970")
    game.player = plain_text(game.player)
    game.drills = [drill for drill in game.drills if drill.exercise != NULL]
    for drill in game.drills:
        _check_drill(drill)
    if is_known:
        game.record = NULL
    elif game.record == NULL:
        checked.layouts[game.id] = b""
    else:
        record = Replay.parse(bytes(game.record)).record
        if str(record.board) != game.category.board:
            raise InvalidFileError(f"a game on {record.board} is listed under {game.category.board}")
        checked.courses[game.id] = course_of(ClickTally(record))
        checked.layouts[game.id] = layout_digest(record)


def _check_drill(row: parts.Drill) -> None:
    drill = Drill.from_json(bytes(row.exercise))
    plain = drill.reason, drill.text, drill.index, drill.near, drill.exercise.wanted
    msgspec.convert(plain, tuple[parts.Text, parts.Text, parts.Count, parts.Count, parts.Count])
    position, layout = drill.exercise.position, drill.exercise.layout
    assert layout is not None
    checked_cell(layout.grid, drill.near)
    fits = all(
        shown in (COVERED, code) or (shown == BLANK and code != MINE)
        for shown, code in zip(position.codes, layout.codes, strict=True)
    )
    if not fits or position.board.mines not in (None, len(layout.mines)) or len(layout.grid) > MOST_CELLS:
        raise InvalidFileError("a drill's mines do not fit its position")
    if not drill.exercise.wanted or (row.owed > 1 and row.due is None):
        raise InvalidFileError("a drill has no task, or no time at which it is due")


def _check_puzzle(row: parts.Puzzle) -> None:
    position_in(row.code)
    if row.owed:
        puzzle_named(row.code)
    if row.solved != (row.due is None) or (row.solved and row.owed):
        raise InvalidFileError("a puzzle is due as a drill although it was solved, or the reverse")


def _as_abandoned(part: parts.UnfinishedPart) -> StoredGame | None:
    """With no name or date yet, and unranked, since the file shows its mines. None unless it is under way."""
    if (record := Record.parse(bytes(part.record))).layout is None:
        return None
    Replay.parse(bytes(part.record))  # It also refuses times that could not be shown.
    played = Recorder(record := replace(record, known_board=True, seed=None))
    is_under_way = played.game.status is Status.PLAYING
    return StoredGame.of(entry_of(played, "", 0, part.clock_ms), record) if is_under_way else None


def _check_relative(row: parts.RelativeGame, is_guest: bool, checked: CheckedPart) -> None:
    if row.name not in CATALOG:
        raise InvalidFileError(f"there is no related game {short_repr(row.name)}")
    row.player = plain_text(row.player)
    if score := row.score:
        score.category, score.text = plain_text(score.category), plain_text(score.text)
    if row.state is None or row.state.game == NULL or CATALOG[row.name].rules is None:
        row.state = None
        return
    game = msgspec.json.decode(row.state.game, type=rules_of(row.name))
    try_showing(game)
    if is_guest:
        row.state = None
        checked.withheld += not game.outcome
    elif not game.outcome:
        checked.unfinished.add(row.id)
