"""What a race's pages are told.

Until a round has ended for everyone, that is their own cells and a `Racer` and a percentage for each entrant.
"""

from msgspec import Struct

from demine.app.classic.ending import Ending, Result
from demine.app.classic.view import ShownMove, State, View, changes_of, view_of
from demine.app.race.entrant import Entrant
from demine.app.race.race import Phase, Race
from demine.app.race.robots import Pace
from demine.app.race.run import Run, RunOutcome
from demine.app.race.settings import RaceSettings
from demine.app.race.standings import Finish, RaceStanding
from demine.app.registry import Reply
from demine.board.codes import COVERED
from demine.game.game import Status
from demine.game.record import MoveKind, Mover
from demine.game.usual import UsualSettings
from demine.solver.prior import UNIFORM


class AboutRace(Struct):
    code: str
    title: str
    settings: RaceSettings
    locked: bool
    organiser: int | None
    starter: int | None
    """Who starts and ends the rounds: the organiser or, once they have left, someone who is still there."""
    phase: Phase
    dealing: bool
    round: int
    """Within the match, from 1, or 0 before the first."""
    first_round: int
    limit_ms: int


class Racer(Struct, omit_defaults=True):
    id: int
    name: str
    pace: Pace | None = None
    watches: bool = False
    away: bool = False
    outcome: RunOutcome | None = None
    """In the latest round, if they are in it."""
    mines_hit: int = 0
    ms: int | None = None
    """Once their game is over, with the time that the mines cost."""


class RaceNews(Reply, tag="race"):
    """What has changed. The first that a page is sent has everything, and says who `you` are."""

    clock_ms: int
    you: int | None = None
    about: AboutRace | None = None
    racers: list[Racer] | None = None
    gone: list[int] | None = None
    progress: list[int] | None = None
    """A racer, their percentage, another racer, and so on."""
    kept_rounds: int | None = None
    rounds: list[list[Finish]] | None = None
    """Those after the first `kept_rounds`."""
    standings: list[RaceStanding] | None = None


class Dismissal(Reply, tag="dismissed"):
    """The page must not come back."""

    message: str


class Scene(Struct):
    """All that everyone may see of a race, at one moment."""

    about: AboutRace | None = None
    racers: dict[int, Racer] = {}
    progress: dict[int, int] = {}
    rounds: list[list[Finish]] = []
    standings: list[RaceStanding] = []

    def news_since(self, before: "Scene", clock_ms: int) -> RaceNews:
        news = RaceNews(clock_ms, about=None if self.about == before.about else self.about)
        news.racers = [each for key, each in self.racers.items() if each != before.racers.get(key)] or None
        news.gone = [key for key in before.racers if key not in self.racers] or None
        moved = [pair for pair in self.progress.items() if pair[1] != before.progress.get(pair[0])]
        news.progress = [number for pair in moved for number in pair] or None
        if self.rounds != before.rounds:
            news.kept_rounds = len(before.rounds) if self.rounds[: len(before.rounds)] == before.rounds else 0
            news.rounds, news.standings = self.rounds[news.kept_rounds :], self.standings
        return news


def run_of(race: Race, entrant: Entrant) -> Run | None:
    return race.round.runs.get(entrant.id) if race.round else None


def state_of(race: Race, entrant: Entrant, changed: list[int], move: ShownMove | None = None) -> State:
    """An entrant's own game. One who is out sees the mine that they hit, and no other."""
    run, mines = run_of(race, entrant), race.undealt.board.mines or 0
    is_racing, ms = bool(run and run.is_racing), 0
    if run and race.round:
        ms = (race.round.ms if is_racing else run.ms) + race.settings.mine_ms * run.mines_hit
    flags = run.recorder.flag_count if run else 0
    return State(
        game=race.game_id,
        status=run.recorder.game.status if run else Status.READY,
        mines_left=mines - flags,
        clicks=run.own_clicks if run else 0,
        flags=flags,
        clock_ms=ms,
        running=is_racing,
        paused=False,
        awaiting_go=not is_racing,
        can_undo=False,
        start=None,
        prior=UNIFORM,
        overlay=False,
        unranked=(),
        player=entrant.name,
        trouble=None,
        result=_result(race, run) if run else None,
        hint=None,
        thinking=False,
        cause=None,
        changes=changes_of(run.recorder, changed) if run else [],
        move=move,
    )


def _result(race: Race, run: Run) -> Result | None:
    """The 3BV tells of covered cells, so it waits until there are none, or the round has ended."""
    if race.running and run.outcome is not RunOutcome.CLEARED:
        return None
    return Ending("", run.stored().entry, run.recorder.start).result()


def whole_view(race: Race, entrant: Entrant) -> View:
    run, undealt = run_of(race, entrant), race.undealt
    state = state_of(race, entrant, [])
    state.cells, state.changes = bytes([COVERED]) * len(undealt.board.grid), None
    if run:
        state.cells = run.recorder.codes() if race.running else run.recorder.game.visible_codes()
    if run and run.is_racing and not run.has_moved:
        state.move = ShownMove(MoveKind.OPEN, run.recorder.start.marked_start, Mover.SETUP)
    return view_of(state, undealt, UsualSettings(undealt.board))
