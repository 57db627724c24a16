"""What `demine bench` says of a run."""

from collections.abc import Iterator

from demine.board.checks import plural
from demine.board.first_click import FirstClick
from demine.board.grid import label
from demine.cli.reports.text import fits, plain_console
from demine.game.modes import Mode
from demine.lab.bot_game import given_start
from demine.lab.losses import LossFolder
from demine.lab.match import Match
from demine.lab.result import BenchmarkResult, Fault, Standing
from demine.players.loading import is_program
from demine.players.referee import TIME_LIMIT
from demine.shell import printable, typed


def as_json_object(match: Match, standing: Standing) -> dict[str, object]:
    def figures(name: str, result: BenchmarkResult) -> dict[str, object]:
        keys = "games", "wins", "win_rate", "interval", "cpu_ms_per_game", "forfeits"
        faults = [
            {key: getattr(fault, key) for key in ("message", "count", "game", "seed", "traceback")}
            for fault in result.faults
        ]
        return {"player": name} | {key: getattr(result, key) for key in keys} | {"faults": faults}

    own, *rivals = (figures(*each) for each in _results(match, standing))
    found = {"board": str(match.board), "first_click": match.first_click, "seed": match.seed} | own
    found |= {"time_limit": match.time_limit, "mode": match.mode, "difficulty": match.difficulty}
    if rivals:
        found["against"] = rivals[0]
        found |= {"difference": standing.difference, "difference_interval": standing.difference_interval}
    return found


def heading(match: Match) -> str:
    mode = "" if match.mode is Mode.PLAIN else f", {match.mode} {match.difficulty or ''}".rstrip()
    game = f", game {match.first_game}" if match.first_game else ""
    start = given_start(match.board, match.mode)
    where = "" if start is None else f" at {label(match.board.grid, start)}"
    return f"{match.board}{mode}, first click {match.first_click}{where}, seed {match.seed}{game}"


def losses_told(folders: list[LossFolder]) -> str:
    saved = sum(len(folder.saved) for folder in folders)
    advice = f"; to see why, run: {typed('demine', 'review', str(folders[0].path))}"
    return f"saved {plural(saved, 'lost game')}{advice if saved else ''}"


def as_text(match: Match, standing: Standing) -> str:
    def parts(name: str, result: BenchmarkResult) -> tuple[str, str]:
        low, high = result.interval
        spent = "ms" if is_program(name) else "ms of CPU"
        forfeits = f"; it forfeited {result.forfeits:,}" if result.forfeits else ""
        won = f"{printable(name)} won {result.wins:,} of {result.games:,}: {result.win_rate:.2%}"
        rest = (
            f"(95% interval {low:.2%} to {high:.2%}), {result.cpu_ms_per_game:.2f} {spent} a game{forfeits}"
        )
        return won, rest

    lines = [heading(match)]
    players, console = [parts(*each) for each in _results(match, standing)], plain_console()
    gap = " " if all(fits(console, " ".join(each)) for each in players) else "\n  "
    lines += map(gap.join, players)
    if match.rival is not None:
        low, high = (100 * bound for bound in standing.difference_interval)
        lines.append(
            f"Difference on the same boards: {100 * standing.difference:+.2f} points "
            f"(95% interval {low:+.2f} to {high:+.2f})"
        )
    return "\n".join(lines)


def forfeits_told(match: Match, standing: Standing, in_full: bool = False) -> Iterator[str]:
    """One message for each way in which a bot forfeited, however often it did."""
    for name, result in _results(match, standing):
        for fault in result.faults:
            which = f"game {fault.game} (seed {fault.seed})"
            if fault.count > 1:
                which = f"{fault.count:,} games, starting with {which}"
            more = fault.traceback if in_full else f"  To repeat it: {_command(match, name, fault)}"
            yield f"{name} forfeited {which}:\n  It {fault.message}\n{more}".rstrip()
        if others := result.forfeits - sum(fault.count for fault in result.faults):
            yield f"{name} forfeited {plural(others, 'more game')} in other ways"


def new_faults_told(match: Match, before: Standing, now: Standing) -> Iterator[str]:
    for (name, old), (_, new) in zip(_results(match, before), _results(match, now), strict=True):
        for fault in new.faults[len(old.faults) :]:
            yield f"{name} {fault}; the run goes on"


def _results(match: Match, standing: Standing) -> list[tuple[str, BenchmarkResult]]:
    both = (match.player, standing.result), (match.rival, standing.rival_result)
    return [(str(name), result) for name, result in both if name is not None]


def _command(match: Match, name: str, fault: Fault) -> str:
    words = ["demine", "bench", str(match.board), "--player", name, "--seed", str(match.seed)]
    if match.first_click is not FirstClick.SAFE:
        words += ["--first-click", match.first_click]
    if match.mode is not Mode.PLAIN:
        words += ["--mode", match.mode]
    if match.difficulty:
        words += ["--difficulty", match.difficulty]
    if match.time_limit != TIME_LIMIT:
        words += ["--time-limit", f"{match.time_limit:g}"]
    return typed(*words, "--only", str(fault.game))
