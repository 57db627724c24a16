"""The review page: a game of the history or of a dropped file, with its grades, odds and proofs."""

import pickle
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from demine.app.application import CLASSIC, Caller
from demine.app.classic.session import ClassicSession
from demine.app.limits import check_board
from demine.app.methods.analysis import check_prior, position_of, shown
from demine.app.player import Player
from demine.app.race.replays import RaceGame, stored_game
from demine.app.registry import job, method
from demine.app.session import Change
from demine.app.showing import boards_in, note_shown, record_of
from demine.app.words import board_name
from demine.board.board import Board
from demine.board.first_click import FirstClick
from demine.board.grid import checked_cell
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.abridging import abridged
from demine.coach.efficiency import Waste, efficiency
from demine.coach.overlay import Overlay, overlay_of
from demine.coach.review import regraded, review
from demine.coach.review.results import Grade, GradedMove, Luck, Outcome, Review, Summary, TimeSpent
from demine.errors import InvalidFileError
from demine.formats import Content
from demine.formats.archives import read_undamaged
from demine.formats.conversion import solved, unplayed
from demine.formats.writing import encoded
from demine.game.clicks import STEPS
from demine.game.game import Status
from demine.game.modes import Mode
from demine.game.record import Move, MoveKind, Record
from demine.game.replay import Replay
from demine.game.statistics import (
    BbbvDrawing,
    bbbv_drawing,
    layout_statistics,
    statistics_of,
    statistics_rows,
)
from demine.game.statistics.figures import Row
from demine.game.timeline import Timeline, TimelineData
from demine.players.best_guess import RatedGuess
from demine.reason import NO_REASON, Reason
from demine.solver.prior import UNIFORM, Prior
from demine.solver.proofs import chain_to
from demine.solver.proofs.certainties import Certainties
from demine.solver.steps import Step
from demine.storage.entries import StoredGame

MOST_LISTED = 1000
QUICK_STEPS = 60_000_000
"""Enough to prove nearly every expert board, and few enough to wait for where nothing is compiled."""
Cells = Annotated[list[int], Meta(min_length=1, max_length=100)]


class Source(Struct, forbid_unknown_fields=True):
    """A game of the history, which holds only those that are over, of a race, or of a file, from 1."""

    game: int | None = None
    race: RaceGame | None = None
    file: str = ""
    pick: Annotated[int, Meta(ge=1)] = 1


class Description(Struct, omit_defaults=True):
    kind: Literal["replay", "layout", "position"]
    board: str
    board_name: str
    """Only a replay has the rest."""
    player: str | None = None
    program: str | None = None
    variant: str | None = None
    caveat: str | None = None
    ms: int | None = None
    rules: str | None = None
    mode: Mode | None = None
    date: datetime | None = None


class Upload(Struct):
    file: str
    listed: list[Description]
    """The first of its games."""
    count: int
    refusals: list[str]
    """For each damaged file of an archive, its name and what is wrong."""


class ShownReview(Struct):
    status: Status
    outcome: Outcome
    verdict: str
    summary: Summary
    accuracy: float | None
    luck: Luck
    time_spent: tuple[TimeSpent, ...]
    moves: tuple[GradedMove, ...]
    thinks: tuple[int, ...]
    decisive: int | None
    counts: dict[Grade, int]
    no_guess: bool
    relocates: bool
    ranged: bool
    other_mode: bool


class Rating(Struct, forbid_unknown_fields=True):
    """What `analysis.think` found in the position before a move."""

    index: int
    guesses: tuple[RatedGuess, ...]


class Opened(Struct, omit_defaults=True):
    """All that the page shows of a game, a layout or a position."""

    about: Description
    grid: str
    cells: list[int] | None = None
    statistics: list[Row] | None = None
    bbbv: BbbvDrawing | None = None
    timeline: TimelineData | None = None
    review: ShownReview | None = None
    mouse: list[float] | None = None
    """A time, an x and a y, and so on."""


class Proof(Struct):
    preface: Reason
    steps: tuple[Step, ...]


class ShownEfficiency(Struct):
    clicks: int
    fewest: int
    proven: bool
    whole_board: bool
    text: str
    wastes: tuple[Waste, ...]
    kinds: list[str]
    """Of the best moves, which the timeline plays."""
    timeline: TimelineData


class Download(Struct):
    data: bytes
    notes: list[str]


def _packed(player: Caller, source: Source) -> StoredGame | bytes:
    if source.game is not None:
        return player.store.history.game(source.game)
    if source.race is not None:
        return stored_game(player, source.race, player.application.player)
    return player.application.uploads.games(player.id, source.file, source.pick)[0]


def _unpacked(game: StoredGame | bytes, is_guest: bool) -> Content:
    content: Content = game.replay() if isinstance(game, StoredGame) else pickle.loads(game)
    check_board(content.board, is_guest)
    return content


def _description(content: Content) -> Description:
    board = str(content.board)
    if not isinstance(content, Replay):
        return Description("layout" if isinstance(content, Layout) else "position", board, board_name(board))
    texts, record = (content.player, content.program, content.variant, content.caveat), content.record
    name, ms = board_name(board, record.rules), round(content.time * 1000)
    return Description("replay", board, name, *texts, ms, record.rules, record.mode, content.date)


@method
def latest(player: Player) -> int | None:
    return player.store.history.latest_id()


@method
async def upload(player: Caller, name: str, data: bytes) -> Upload:
    """Read a file, for the methods that take one. It replaces the player's last."""
    games, listed, boards, refusals = await player.run("review", _read, data, name)
    note_shown(player, boards)
    return Upload(player.application.uploads.add(player.id, games), listed, len(games), refusals)


def _read(data: bytes, name: str) -> tuple[list[bytes], list[Description], set[bytes], list[str]]:
    contents, refusals = read_undamaged(data, name)
    listed = list(map(_description, contents[:MOST_LISTED]))
    return list(map(pickle.dumps, contents)), listed, boards_in(contents), refusals


@method
async def show(player: Caller, source: Source) -> Annotated[Raw, Opened]:
    return await player.answer("review", _show, _packed(player, source), player.is_guest)


def _show(game: StoredGame | bytes, is_guest: bool) -> Opened:
    content = _unpacked(game, is_guest)
    about = _description(content), str(content.board.grid)
    if isinstance(content, Position):
        return Opened(*about, shown(content).cells)
    if isinstance(content, Layout):
        rows = statistics_rows(layout_statistics(content))
        return Opened(*about, shown(solved(content)).cells, rows, bbbv_drawing(content))
    about[0].mode = content.checked_record.mode
    return Opened(
        *about,
        statistics=statistics_rows(statistics_of(content)),
        bbbv=bbbv_drawing(content.layout),
        timeline=Timeline(content.record).to_data(),
        review=_shown_review(content, review(content)),
        mouse=[part for ms, _, x, y in content.mouse for part in (ms, round(x, 2), round(y, 2))],
    )


def _shown_review(replay: Replay, reviewed: Review) -> ShownReview:
    findings = {
        name: getattr(reviewed, name) for name in ShownReview.__struct_fields__ if hasattr(reviewed, name)
    }
    relocates, prior = replay.record.first_click is FirstClick.RELOCATE, replay.prior(0)
    return ShownReview(
        **findings,
        no_guess=replay.is_no_guess,
        relocates=relocates,
        ranged=prior.ranged,
        other_mode=prior.other_mode,
    )


@method
async def regrade(player: Caller, source: Source, ratings: list[Rating]) -> Annotated[Raw, ShownReview]:
    """The review again, with guesses graded by the figures that the page shows for them. Nothing is saved."""
    return await player.answer("review", _regrade, _packed(player, source), player.is_guest, ratings)


def _regrade(game: StoredGame | bytes, is_guest: bool, ratings: list[Rating]) -> ShownReview:
    replay = _unpacked(game, is_guest)
    if not isinstance(replay, Replay):
        raise InvalidFileError("only a game that was played has moves to grade")
    for rating in ratings:
        for guess in rating.guesses:
            checked_cell(replay.board.grid, guess.cell)
    return _shown_review(replay, regraded(replay, {rating.index: rating.guesses for rating in ratings}))


@method
async def clicks(player: Caller, source: Source, longer: bool = False) -> Annotated[Raw, ShownEfficiency]:
    """The game's clicks beside the fewest. Unless it is to search `longer`, a proof has few steps."""
    steps = STEPS if longer else QUICK_STEPS
    return await player.answer("analysis", _clicks, _packed(player, source), player.is_guest, steps)


def _clicks(game: StoredGame | bytes, is_guest: bool, steps: int) -> ShownEfficiency:
    replay = _unpacked(game, is_guest)
    if not isinstance(replay, Replay):
        raise InvalidFileError("only a game that was played has clicks to compare")
    found = efficiency(replay, steps)
    moves = tuple(Move(0, MoveKind(kind), cell) for kind, cell in found.moves)
    timeline = Timeline(replace(unplayed(replay.layout).record, moves=moves)).to_data()
    figures = found.clicks, found.fewest, found.proven, found.whole_board
    return ShownEfficiency(*figures, found.text, found.wastes, [kind for kind, _ in found.moves], timeline)


@method
async def download(
    player: Caller, source: Source, format: Literal["evf", "rawvf", "json"]
) -> Annotated[Raw, Download]:
    return await player.answer("review", _download, _packed(player, source), player.is_guest, format)


def _download(game: StoredGame | bytes, is_guest: bool, extension: str) -> Download:
    return Download(*encoded(_unpacked(game, is_guest), f"game.{extension}"))


@method
async def play_on(
    player: Caller, source: Source, moves: Annotated[int, Meta(ge=0)], abandon: bool = False
) -> bool:
    """Says whether it is now the player's game. One in progress is ended only with `abandon`."""
    record = await player.run("review", _record_to_play, _packed(player, source), player.is_guest, moves)
    room, has_started = player.application.room(player, CLASSIC), False

    def take_up() -> Change | None:
        nonlocal has_started
        assert isinstance(room.session, ClassicSession)
        has_started = abandon or room.session.status is not Status.PLAYING
        return room.session.play_on(record) if has_started else None

    await room.do(take_up)
    return has_started


def _record_to_play(game: StoredGame | bytes, is_guest: bool, count: int) -> Record:
    """The game after `count` moves or, if it was over by then, just before it ended."""
    content = _unpacked(game, is_guest)
    if isinstance(content, Position):
        raise InvalidFileError("a position has no hidden mines to play on; the analysis board takes it")
    record = content.checked_record if isinstance(content, Replay) else record_of(content)
    over = Timeline(record.cut_at(count)).over
    while over and over[-1]:
        over.pop()
    return record.cut_at(len(over))


@job("review")
def odds(is_guest: bool, board: str, data: bytes, prior: Prior = UNIFORM) -> Overlay:
    """Of the position whose cells' codes are the data."""
    position = position_of(check_board(Board.parse(board), is_guest), data)
    check_prior(position, prior)
    return overlay_of(position, prior)


@job("review")
def proof(is_guest: bool, board: str, data: bytes, opened: Cells) -> Proof:
    """Why a move is safe: the longest of the proofs for the cells that it opens."""
    certain = Certainties(position := position_of(check_board(Board.parse(board), is_guest), data))
    chain = max((chain_to(certain, cell) for cell in opened), key=len)
    return Proof(*abridged(position, chain)) if chain else Proof(NO_REASON, ())
