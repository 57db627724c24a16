"""What the review page asks for, worked out in a worker process."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from demine.board.board import Board
from demine.board.codes import COVERED, QUESTION
from demine.board.first_click import FirstClick
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.abridging import abridged
from demine.coach.review import review
from demine.coach.review.results import GRADE_NAMES, MISTAKES, USE_NAMES, review_json
from demine.errors import InvalidFileError
from demine.formats import Content, read_all
from demine.formats.conversion import solved, unplayed
from demine.formats.writing import encoded
from demine.game.modes import first_click_in
from demine.game.priors import is_no_guess
from demine.game.record import Record
from demine.game.replay import PROGRAM, Replay
from demine.game.rules import rules_named
from demine.game.statistics import bbbv_drawing, layout_statistics, statistics_of, statistics_rows
from demine.game.timeline import Timeline
from demine.solver.prior import Prior
from demine.solver.proofs import chain_to
from demine.solver.proofs.certainties import Certainties
from demine.solver.steps import step_json
from demine.table.history import stored_replay
from demine.table.overlay import overlay_of
from demine.web.limits import check_board
from demine.web.replies import Reply, json_bytes
from demine.web.study.analysis_jobs import position_of, shown

MOST_LISTED = 1000


@dataclass(frozen=True)
class Stored:
    """A game of the history, which holds none that is still being played."""

    database: Path
    profile: int
    game: int
    pick = 1

    def contents(self) -> Sequence[Content]:
        return [stored_replay(self.database, self.profile, self.game)]


@dataclass(frozen=True)
class Uploaded:
    profile: int
    data: bytes
    name: str
    pick: int
    """Which of the file's games, from 1."""

    def contents(self) -> Sequence[Content]:
        contents = read_all(self.data, self.name)
        if self.pick > len(contents):
            raise InvalidFileError(f"it has no game {self.pick:,}, only {len(contents):,}")
        check_board(contents[self.pick - 1].board, self.profile)
        return contents


Source = Stored | Uploaded


def _picked(source: Source) -> Content:
    return source.contents()[source.pick - 1]


def opened(source: Source) -> bytes:
    """All that the page shows of a game, a layout or a position."""
    contents = source.contents()
    content = contents[source.pick - 1]
    reply: Reply = {
        "listed": [_about(each) for each in contents[:MOST_LISTED]],
        "count": len(contents),
        "about": _about(content),
        "grid": str(content.board.grid),
    }
    if isinstance(content, Position):
        return json_bytes(reply | shown(content))
    if isinstance(content, Layout):
        figures = {"statistics": statistics_rows(layout_statistics(content)), "bbbv": bbbv_drawing(content)}
        return json_bytes(reply | shown(solved(content)) | figures)
    return json_bytes(reply | _game(content))


def _about(content: Content) -> Reply:
    about: Reply = {"kind": type(content).__name__.lower(), "board": str(content.board)}
    if isinstance(content, Replay):
        about |= {name: getattr(content, name) for name in ("player", "program", "variant", "caveat")}
        about |= {
            "ms": round(content.time * 1000),
            "rules": content._record.rules,
            "mode": content._record.mode,
        }
        about |= {"date": None if content.date is None else content.date.isoformat()}
    return about


def _game(replay: Replay) -> Reply:
    timeline = Timeline(replay._record).to_data()
    names = {"grade_names": GRADE_NAMES, "use_names": USE_NAMES, "mistakes": MISTAKES}
    dealing = {
        "no_guess": is_no_guess(replay),
        "relocates": replay._record.first_click is FirstClick.RELOCATE,
    }
    return {
        "timeline": timeline,
        "review": review_json(review(replay)) | names | dealing,
        "statistics": statistics_rows(statistics_of(replay)),
        "bbbv": bbbv_drawing(replay.layout),
        "mouse": [part for ms, _, x, y in replay.mouse for part in (ms, round(x, 2), round(y, 2))],
    }


def bbbv(source: Stored) -> bytes:
    return json_bytes(bbbv_drawing(stored_replay(source.database, source.profile, source.game).layout))


def download(source: Source, extension: str) -> bytes:
    data, notes = encoded(_picked(source), f"game.{extension}")
    return json_bytes({"data": b64encode(data).decode(), "notes": notes})


def record_to_play(source: Source, count: int) -> Record:
    """The game after `count` moves or, if it was over by then, just before it ended."""
    content = _picked(source)
    if isinstance(content, Position):
        raise InvalidFileError("a position has no hidden mines to play on; the analysis board takes it")
    replay = unplayed(content) if isinstance(content, Layout) else content
    over = Timeline(replay._record.cut_at(count)).over
    while over and over[-1]:
        over.pop()
    record = replay._record.cut_at(len(over))
    if replay.program != PROGRAM or isinstance(content, Layout):
        # The next game inherits this rule, which another program's file must not choose.
        record = replace(
            record, first_click=first_click_in(record.mode, None, rules_named(record.rules).first_click)
        )
    return record


def _position(looks: bytes, board: str) -> Position:
    return position_of(Board.parse(board), [COVERED if look == QUESTION else look for look in looks])


def odds(looks: bytes, board: str, prior: Prior) -> bytes:
    return json_bytes(vars(overlay_of(_position(looks, board), prior)))


def proof(looks: bytes, board: str, cells: list[int]) -> bytes:
    """Why a move is safe: the longest of the proofs for the cells that it opens."""
    position = _position(looks, board)
    certain = Certainties(position)
    chain = max((chain_to(certain, cell) for cell in cells), key=len)
    preface, steps = abridged(position, chain) if chain else ("", ())
    return json_bytes({"preface": preface, "steps": [step_json(step) for step in steps]})
