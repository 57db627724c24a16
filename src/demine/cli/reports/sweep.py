"""The tables of `demine sweep` and `demine classics`."""

from demine.cli.reports.output import print_json
from demine.cli.reports.text import paragraph, plain_console, print_columns
from demine.lab.sweep import Row


def print_sweep(rows: list[Row], as_json: bool) -> None:
    if as_json:
        for row in rows:
            print_json(row)
        return
    lines = [["Board", "First click", "Player", "Games", "Won", "Guess-free"]]
    for row in rows:
        settings = [str(row[key]) for key in ("board", "first_click", "player")]
        lines.append(
            [*settings, f"{row['games']:,}", *(_rate_text(row, r) for r in ("win_rate", "guess_free_rate"))]
        )
    if any(row["mode"] != "plain" for row in rows):
        modes = (f"{row['mode']} {row['difficulty'] or ''}".strip() for row in rows)
        for line, mode in zip(lines, ["Mode", *modes], strict=True):
            line.insert(2, mode)
    print(f"Seed {rows[0]['seed']}, with 95% intervals")
    print_columns(plain_console(), lines)


def print_classics(rows: list[Row], as_json: bool) -> None:
    if as_json:
        for row in rows:
            print_json(row)
        return
    lines = [["Player", "Board", "Games", "Safe first click", "Unprotected", "Published"]]
    for row in rows:
        rates = " / ".join(
            f"{100 * r:g}%" for r in (row["published"], row["published_all_games"]) if isinstance(r, float)
        )
        measured = f"{row['games']:,}", _rate_text(row, "win_rate"), f"{row['all_games_rate']:.1%}"
        lines.append([str(row["player"]), str(row["board"]), *measured, rates])
    console = plain_console()
    print(f"Win rates from seed {rows[0]['seed']}, with 95% intervals. Published: safe / unprotected")
    print_columns(console, lines)
    if sources := {row["player"]: row["source"] for row in rows if row["source"]}:
        paragraph(console, "Sources: ", "; ".join(f"{source} for {name}" for name, source in sources.items()))


def _rate_text(row: Row, rate: str) -> str:
    return "{:.1%} ({:.1%}-{:.1%})".format(*(row[rate + end] for end in ("", "_low", "_high")))
