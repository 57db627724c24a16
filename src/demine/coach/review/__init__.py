"""`review`: a grade for each move of a game, and a verdict on it."""

from collections import Counter
from dataclasses import replace

from demine.board.checks import short_repr, whole_number
from demine.board.codes import COVERED, FLAG, MAX_NUMBER
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.review import figures, words
from demine.coach.review.judge import Judge, Ratings
from demine.coach.review.results import GUESSES, USE_NAMES, Grade, GradedMove, Review, TimeSpent
from demine.errors import DemineError, InvalidRecordError
from demine.game.game import Game
from demine.game.record import CLICKS, Move, MoveKind, Mover, Record
from demine.game.recorder import Recorder
from demine.game.replay import Replay, replay_of
from demine.players.best_guess import Progress


def review(replay: Replay | Game, *, effort: int = 0, progress: Progress | None = None) -> Review:
    """Grade each move that opens cells, by what the player could see. Flags are never taken for facts.

    With an `effort`, each forced guess is searched that many times as long as `demine solve` would take.
    `progress` is then called with the share of that search's steps that is spent.
    """
    if (effort := whole_number(effort, "the effort", DemineError)) < 0:
        raise DemineError(f"the effort is 0 or more, not {effort}")
    if isinstance(replay, Game):
        replay = replay_of(replay)
    if not isinstance(replay, Replay):
        raise InvalidRecordError(f"only a Replay or a Game has moves to review, not {short_repr(replay)}")
    return _review_of(replay, _Walk(replay, effort, progress))


def regraded(replay: Replay, ratings: Ratings) -> Review:
    """The review, with some guesses graded by a search that has been made, as an effort would grade them."""
    return _review_of(replay, _Walk(replay, ratings=ratings))


def _review_of(replay: Replay, walk: "_Walk") -> Review:
    moves, status = tuple(walk.graded), walk.recorder.game.status
    place = figures.decisive_move(moves, status)
    decisive = None if place is None else moves[place]
    outcome = figures.outcome_of(status, decisive)
    summary = words.summary(replay, outcome, moves, decisive)
    return Review(
        replay.board,
        status,
        outcome,
        summary.whole.text,
        figures.accuracy_of(moves),
        figures.luck_without_odds(moves) if replay.is_no_guess else figures.luck_of(moves, replay),
        tuple(TimeSpent(use, walk.ms[use], walk.clicks[use]) for use in map(str, USE_NAMES)),
        moves,
        figures.longest_thinks(moves),
        place,
        None if decisive is None else position_before(replay.record, decisive),
        summary,
    )


def last_move(replay: Replay) -> GradedMove:
    """The grade that the review gives to a game's last move, which must open cells."""
    return _Walk(replay, first_graded=len(replay.record.moves) - 1).graded[-1]


def position_before(record: Record, move: GradedMove) -> Position:
    return Recorder(record.cut_at(move.index)).position


class _Walk:
    """Plays a game through once. Each click is charged with the time since the one before."""

    def __init__(
        self,
        replay: Replay,
        effort: int = 0,
        progress: Progress | None = None,
        first_graded: int = 0,
        ratings: Ratings | None = None,
    ) -> None:
        record = replay.checked_record
        self.recorder = Recorder(replace(record, moves=(), earlier_layouts=()))
        self._judge = Judge(
            self.recorder,
            replay.prior(0),
            effort=effort,
            progress=progress,
            ratings=ratings or {},
        )
        self.graded: list[GradedMove] = []
        self.ms, self.clicks = Counter[str](), Counter[str]()
        self._clicked_at = self._opened_at = 0
        # For each move that an undo could take back, its place among the graded ones, if it has one.
        self._standing: list[int | None] = []
        self._last_undo = max(
            (n for n, move in enumerate(record.moves) if move.kind is MoveKind.UNDO), default=0
        )
        for count, layout in (*record.earlier_layouts, (len(record.moves), record.layout)):
            self._lay(layout)
            for move in record.moves[len(self.recorder.moves) : count]:
                if len(self.recorder.moves) < first_graded:
                    self.recorder.play(move)
                elif move.by is Mover.SETUP:
                    self._set_up(move)
                else:
                    self._charge(move, self._play(move))
        self.ms["other"] += max(round(replay.time * 1000) - self._clicked_at, 0)

    def _lay(self, layout: Layout | None) -> None:
        assert layout is not None
        shown = zip(self.recorder.codes(), layout.codes, strict=True) if self.graded else ()
        if any(code < COVERED and code != content for code, content in shown):
            raise InvalidRecordError(
                f"the mines after move {len(self.recorder.moves):,} do not fit the cells that are open"
            )
        self.recorder.game.lay(layout)

    def _set_up(self, move: Move) -> None:
        if changed := self.recorder.play(move):
            self._judge.insight.note_opened(
                [cell for cell in changed if self.recorder.code(cell) <= MAX_NUMBER]
            )
            self._standing.append(None)

    def _charge(self, move: Move, use: str) -> None:
        if move.kind in CLICKS or move.kind is MoveKind.UNDO:
            use = use if move.by is Mover.PLAYER else "other"
            self.ms[use] += max(move.ms - self._clicked_at, 0)
            self.clicks[use] += 1
            self._clicked_at = max(move.ms, self._clicked_at)

    def _play(self, move: Move) -> str:
        """Make a move, and say what its time went on."""
        recorder = self.recorder
        if move.cell is not None and (cells := recorder.game.cells_opened_by(move.kind, move.cell)):
            graded = self._open(move, move.cell, cells)
            if graded.grade is Grade.SAFE:
                return str(graded.technique)
            return "guessing" if graded.grade in (*GUESSES, Grade.MINE) else "other"
        if not recorder.play(move):
            return "wasted"
        if move.kind is not MoveKind.UNDO:
            self._standing.append(None)
            return "flagging"
        if (place := self._standing.pop()) is not None:
            self.graded[place] = replace(self.graded[place], undone=True)
            self._judge.insight.forget()
        return "other"

    def _open(self, move: Move, cell: int, cells: tuple[int, ...]) -> GradedMove:
        recorder, layout = self.recorder, self.recorder.game.layout
        assert layout is not None
        index, think = len(recorder.moves), max(move.ms - self._opened_at, 0)
        is_fatal, wrong_flags = not layout.mines.isdisjoint(cells), []
        if is_fatal and move.kind is MoveKind.CHORD:
            flags = [other for other in layout.grid.neighbors[cell] if recorder.code(other) == FLAG]
            wrong_flags = [flag for flag in flags if flag not in layout.mines]
        graded = GradedMove(index, move.ms, think, move.kind, cell, cells, move.by)
        if is_fatal:
            graded = replace(graded, fatal=True, wrong_flags=tuple(wrong_flags))
        graded = self._judge.grade(graded, is_last=is_fatal and index > self._last_undo)
        parts = words.describe(graded, layout.grid, recorder.game.mode)
        graded = replace(graded, text=parts.text, parts=parts, preface=graded.preface_parts.text)
        changed = recorder.play(move)
        self._judge.insight.note_opened([other for other in changed if recorder.code(other) <= MAX_NUMBER])
        self._standing.append(len(self.graded))
        self.graded.append(graded)
        self._opened_at = move.ms
        return graded
