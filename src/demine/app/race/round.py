"""A round: its clock, everyone's game on its board, and what is kept of them when it ends."""

import secrets
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace

from demine.app.player import Host
from demine.app.race.dealing import DealtRound
from demine.app.race.entrant import Entrant
from demine.app.race.run import Run, RunOutcome
from demine.app.race.settings import RaceSettings
from demine.app.stopwatch import Stopwatch
from demine.game.record import Move
from demine.storage.entries import pack, unpack
from demine.storage.races import RoundRow, RunResult
from demine.storage.seen import names_of

COUNTDOWN_MS = 4_000
LAST_CALL_MS = 10_000
_NOT_BEGUN = RunResult(RunOutcome.RACING, 0, 0, 0)


class Round:
    """Its clock goes on from where it was last saved, so it stands while the host is stopped."""

    def __init__(self, host: Host, row: RoundRow, settings: RaceSettings) -> None:
        self._host, self._store = host, host.store.races
        self.row = row
        self.start = unpack(row.start)
        self._survives_mines = settings.mine_seconds is not None
        self._first_ms, self._clock = row.clock_ms, Stopwatch(host.clock.steady_ns)
        self._unsaved: list[tuple[int, Move]] = []
        self._plans = {
            robot: deque(unpack(record).moves[1:]) for robot, record in self._store.records(row.id).items()
        }
        self.runs: dict[int, Run] = {}
        """By entrant. There are none until the countdown is over."""
        if self.has_begun:
            moves = self._store.moves(row.id)
            for entrant, result in self._store.results(row.id).items():
                self.runs[entrant] = run = Run(self.start, self._survives_mines)
                run.replay(moves.get(entrant, ()))
                if result.outcome == RunOutcome.GAVE_UP:
                    run.stop(RunOutcome.GAVE_UP, result.ms)
            self._move_robots(row.clock_ms)
        self._clock.run()

    @classmethod
    def add(
        cls,
        host: Host,
        code: str,
        number: int,
        settings: RaceSettings,
        dealt: DealtRound,
        robots: list[Entrant],
    ) -> "Round":
        token, limit_ms = secrets.token_hex(8), 60_000 * settings.minutes
        host.store.races.add_round(
            code, row := RoundRow(0, number, token, pack(dealt.start), -COUNTDOWN_MS, limit_ms, None)
        )
        for robot in robots:
            if robot.pace in dealt.robots:
                host.store.races.save_run(row.id, robot.id, _NOT_BEGUN, pack(dealt.robots[robot.pace]))
        return cls(host, row, settings)

    @property
    def ms(self) -> int:
        """Below zero during the countdown."""
        return self._first_ms + self._clock.ms

    @property
    def has_begun(self) -> bool:
        return self.row.clock_ms >= 0

    @property
    def has_ended(self) -> bool:
        return self.row.ended is not None

    def play(self, entrant: int, move: Move) -> list[int]:
        run = self.runs[entrant]
        made = len(run.recorder.moves)
        changed = run.click(move)
        self._unsaved += [(entrant, each) for each in run.recorder.moves[made:]]
        if not run.is_racing:
            # Packing a whole crowd's games when the round ends would hold up every other game on the host.
            run.stored()
        return changed

    def give_up(self, entrant: int, ms: int) -> None:
        if (run := self.runs.get(entrant)) and run.is_racing:
            run.stop(RunOutcome.GAVE_UP, ms)
            self._store.save_run(self.row.id, entrant, run.result, None)

    def call_time(self) -> None:
        """End it soon, which leaves those who are nearly done the time to finish."""
        self.row.limit_ms = min(self.row.limit_ms, self.ms + LAST_CALL_MS)

    def drop(self, entrant: int) -> None:
        self.runs.pop(entrant, None)
        self._plans.pop(entrant, None)

    def advance(self, racers: Iterable[Entrant]) -> None:
        """Go on to the present, and save. `racers` are those to begin with, if the countdown is now over."""
        ms = self.ms
        if ms >= 0 and not self.has_begun:
            for racer in racers:
                if racer.player:
                    self._store.save_run(self.row.id, racer.id, _NOT_BEGUN, None)
                if racer.player or racer.id in self._plans:
                    self.runs[racer.id] = Run(self.start, self._survives_mines)
        self.row.clock_ms = ms
        if self.has_begun:
            self._move_robots(ms)
        self._store.add_moves(self.row.id, self._unsaved)
        self._store.save_round(self.row)
        self._unsaved = []

    def end(self, entrants: Mapping[int, Entrant]) -> dict[int, RunResult]:
        """Only now do the games reach the histories, from where anything can show their mines."""
        row, seen = self.row, names_of(self.start)
        row.clock_ms, row.ended = min(self.ms, row.limit_ms), self._host.clock.unix_ms()
        # Nobody has to sit and watch a robot finish.
        self._move_robots(row.limit_ms)
        for number, run in self.runs.items():
            player = entrants[number].player
            outcome = RunOutcome.UNFINISHED if run.has_moved else RunOutcome.ABSENT
            run.stop(outcome, row.clock_ms if player else row.limit_ms)
            if run.outcome is RunOutcome.ABSENT:
                self._store.save_run(row.id, number, run.result, None)
                continue
            game = run.stored()
            game = replace(game, entry=replace(game.entry, player=entrants[number].name, ended=row.ended))
            self._store.save_run(row.id, number, run.result, game.data)
            if player:
                player.store.history.add(f"race-{row.token}", game)
                player.store.profile.note_seen(seen)
        self._store.note_raced(seen)
        self._store.delete_moves(row.id)
        self._store.save_round(row)
        return {number: run.result for number, run in self.runs.items()}

    def _move_robots(self, until_ms: int) -> None:
        for robot, plan in self._plans.items():
            while plan and plan[0].ms <= min(until_ms, self.row.limit_ms):
                self.runs[robot].replay([plan.popleft()])
