"""`demine bench` with several players: one that is broken stops nobody else."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import typer

from demine.board.checks import plural
from demine.cli.game_options import open_executor
from demine.cli.reports.bench import forfeits_told, losses_told
from demine.cli.reports.contest import print_entry_json, print_table
from demine.cli.reports.output import INTERRUPTED, report
from demine.cli.reports.progress import ProgressLines, progress_bar
from demine.errors import InvalidPlayerError, WorkerError
from demine.lab.checkpoint import SECONDS_BETWEEN_SAVES, Checkpoint
from demine.lab.contest import PATIENCE, ranking
from demine.lab.executor import Executor
from demine.lab.losses import LossFolder
from demine.lab.match import Match
from demine.lab.sweep import Sweep
from demine.storage.store import data_folder


class Contest:
    def __init__(self, matches: list[Match], games: int, resume: bool) -> None:
        matches = [replace(match, notes_results=True, patience=PATIENCE) for match in matches]
        self._sweep = sweep = Sweep(matches, games, counts_guess_free=False)
        self._checkpoints: dict[Match, Checkpoint] = {}
        for match in matches:
            with suppress(InvalidPlayerError):  # Loading it will say what is wrong.
                self._checkpoints[match] = Checkpoint(data_folder() / "runs", match, games)
        if resume:
            sweep.standings |= {match: each.load() for match, each in self._checkpoints.items()}
            report(
                f"resuming after {self._played:,} games" if self._played else "nothing to resume: starting"
            )

    def save_losses(self, path: Path, most: int) -> None:
        for number, (match, standing) in enumerate(self._sweep.standings.items(), 1):
            room = most - (standing.games - standing.wins)
            self._sweep.folders[match] = LossFolder(path, match, room, f"p{number}")

    def play(self, workers: int | None, scheduler: str | None, in_full: bool, as_json: bool) -> None:
        sweep = self._sweep
        try:
            with open_executor(workers, scheduler, sweep.total) as executor:
                self._play(executor)
        except (KeyboardInterrupt, WorkerError) as stop:
            advice = "; add --resume to the same command to go on" if self._save() else ""
            report(f"stopped after {self._played:,} of {sweep.total:,} games{advice}")
            if not as_json:
                self._show(in_full, as_json)
            if isinstance(stop, KeyboardInterrupt):
                raise typer.Exit(INTERRUPTED) from None
            raise
        for checkpoint in self._checkpoints.values():
            checkpoint.remove()
        self._show(in_full, as_json)
        if sweep.dropped:
            raise typer.Exit(1)

    @property
    def _played(self) -> int:
        return sum(standing.games for standing in self._sweep.standings.values())

    def _play(self, executor: Executor) -> None:
        sweep, saved_at, can_save = self._sweep, time.monotonic(), True
        with progress_bar() as bar:
            task, lines = bar.add_task("Playing", total=sweep.total), ProgressLines(bar)
            for _ in sweep.run(executor):
                bar.update(task, completed=self._played, total=sweep.total)
                lines.tell(f"{self._played:,} of {sweep.total:,} games")
                if time.monotonic() > saved_at + SECONDS_BETWEEN_SAVES:
                    can_save, saved_at = can_save and self._save(), time.monotonic()

    def _save(self) -> bool:
        return all(
            checkpoint.try_saving(self._sweep.standings[match], report)
            for match, checkpoint in self._checkpoints.items()
            if self._sweep.standings[match].games
        )

    def _show(self, in_full: bool, as_json: bool) -> None:
        sweep = self._sweep
        for match in sweep.begun:
            for message in forfeits_told(match, sweep.standings[match], in_full):
                report(message)
        if sweep.folders:
            report(losses_told(list(sweep.folders.values())))
        whole = {str(m.player): m for m, standing in sweep.standings.items() if standing.games == sweep.games}
        entries = ranking({name: sweep.standings[match] for name, match in whole.items()})
        if as_json:
            for entry in entries:
                folder = sweep.folders.get(whole[entry.player])
                files: dict[str, object] = {"saved": list(map(str, folder.saved))} if folder else {}
                print_entry_json(whole[entry.player], entry, files)
        elif entries:
            print_table(whole[entries[0].player], entries)
        for match, reason in sweep.dropped.items():
            standing = sweep.standings[match]
            so_far = f" after winning {standing.wins:,} of {plural(standing.games, 'game')}"
            report(f"left out {match.player}{so_far if standing.games else ''}: {reason}")
