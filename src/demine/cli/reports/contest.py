"""The table of `demine bench` with several players."""

from demine.board.checks import plural
from demine.cli.reports.bench import as_json_object, heading
from demine.cli.reports.output import print_json
from demine.cli.reports.text import paragraph, plain_console, print_columns
from demine.lab.contest import SIGNIFICANCE, Entry
from demine.lab.match import Match
from demine.players.loading import FUNCTION_IN_A_FOLDER


def print_entry_json(match: Match, entry: Entry, extra: dict[str, object]) -> None:
    comparisons = [
        {
            "player": each.rival,
            "difference": each.pair.difference,
            "difference_interval": each.pair.difference_interval,
            "p_value": each.p_value,
            "real": each.is_real,
        }
        for each in entry.comparisons
    ]
    ranked = {"rank": entry.rank, "better_than": entry.better_than, "comparisons": comparisons}
    print_json(as_json_object(match, entry.standing) | ranked | extra)


def print_table(match: Match, entries: list[Entry]) -> None:
    ranks = {entry.player: entry.rank for entry in entries}
    lines = [["Rank", "Player", "Wins", "Rate", "95% interval", "Forfeits", "ms a game", "Really beats"]]
    for entry in entries:
        result = entry.standing.result
        lines.append(
            [
                str(entry.rank),
                _short_name(entry.player),
                f"{result.wins:,}",
                f"{result.win_rate:.2%}",
                "{:.2%} to {:.2%}".format(*result.interval),
                f"{result.forfeits:,}",
                f"{result.cpu_ms_per_game:.2f}",
                _beaten(entry, ranks),
            ]
        )
    if not any(entry.standing.result.forfeits for entry in entries):
        forfeits = lines[0].index("Forfeits")
        lines = [line[:forfeits] + line[forfeits + 1 :] for line in lines]
    console = plain_console()
    console.print(f"{heading(match)}, {plural(entries[0].standing.games, 'game')} each")
    print_columns(console, lines)
    if pairs := len(entries) * (len(entries) - 1) // 2:
        console.print()
        paragraph(
            console,
            "",
            "A player really beats another when luck cannot explain its lead; any other lead may be luck. "
            f"Players are compared game by game. Over {plural(pairs, 'pair')}, the risk of even one false "
            f"claim is at most {SIGNIFICANCE:.0%}.",
        )


def _short_name(player: str) -> str:
    return player.removesuffix(f":{FUNCTION_IN_A_FOLDER}")


def _beaten(entry: Entry, ranks: dict[str, int]) -> str:
    """Runs of neighbours in the table by their ranks, and a player by name where its rank would mislead."""
    beaten = entry.better_than
    spared = {rank for name, rank in ranks.items() if name not in beaten}
    order = sorted(set(ranks.values()))
    runs: list[list[int]] = []
    for before, rank in zip([0, *order], order, strict=False):
        if rank not in spared:
            if not runs or runs[-1][-1] != before:
                runs.append([])
            runs[-1].append(rank)
    parts = [f"#{run[0]} to #{run[-1]}" if run[1:] else f"#{run[0]}" for run in runs]
    return ", ".join(parts + [_short_name(name) for name in beaten if ranks[name] in spared]) or "-"
