"""A sweep's rows as a chart: the win rate beside the share of guess-free boards."""

import io
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

Row = Mapping[str, Any]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Seven, so that no two looks repeat soon.
COLORS = "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#444444"
MARKERS = "os^Dv"
AXIS_TITLES = {"density": "Mine density (%)", "mine_count": "Mines", "cell_count": "Cells"}
RATE_TITLES = {"win_rate": "Games won (%)", "guess_free_rate": "Boards that need no guess (%)"}
SETTINGS = {"shape": "{}", "size": "{}", "first_click": "first click {}", "mode": "{}", "player": "{}"}
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "grid.color": "#e6e6e6",
    "svg.hashsalt": "demine",
}


def chart(rows: Sequence[Row], across: str | None, kind: str) -> bytes:
    """`across` is the column along the x axis. With none, each row is a bar. `kind` is png, svg or pdf."""
    with rc_context(STYLE):
        data = io.BytesIO()
        figure_of(rows, across).savefig(data, format=kind, dpi=110)
    return data.getvalue()


def figure_of(rows: Sequence[Row], across: str | None) -> Figure:
    rows = [{**row, "mode": " ".join(filter(None, [row["mode"], row["difficulty"]]))} for row in rows]
    settings = [key for key in SETTINGS if (key, across) != ("size", "cell_count")]
    if all(row["mode"] == "plain" for row in rows):
        settings.remove("mode")
    varied = [key for key in settings if len({row[key] for row in rows}) > 1]
    series: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        series[_described(row, varied) or row["player"]].append(row)
    height = 3.6 + 0.07 * len(series) if across else 1.4 + 0.3 * len(series)
    # Bars are labelled at the side, where long names would squeeze the panels.
    width = 8 if across else max(8, 5.5 + 0.08 * max(map(len, series)))
    figure = Figure((min(width, 60), min(height, 60)), layout="constrained")
    # The share of guess-free boards is the same for every player, so a league table leaves it out.
    rates = ["win_rate"] if across is None and varied == ["player"] else list(RATE_TITLES)
    panels = figure.subplots(1, len(rates), sharex=True, sharey=True, squeeze=False)[0]
    wins = panels[0]
    for axes, rate in zip(panels, rates, strict=True):
        axes.set_title(RATE_TITLES[rate], loc="left", weight="bold")
        for place, members in enumerate(series.values()):
            _draw(axes, members, across, rate, place)
    if across is None:
        wins.set(xlim=(0, 100), yticks=range(len(series)), yticklabels=list(series))
        wins.invert_yaxis()
    else:
        for axes in panels:
            axes.set(xlabel=AXIS_TITLES[across], ylim=(-2, 102))
        wins.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=across != "density"))
        if varied:
            columns = min(len(series), max(1, 100 // (10 + max(map(len, series)))))
            figure.legend(wins.containers, series, loc="outside lower center", ncols=columns, frameon=False)
    figure.suptitle(_caption(rows, [key for key in settings if key not in varied]), size=9, color="#555555")
    return figure


def _draw(axes: Axes, rows: list[Row], across: str | None, rate: str, place: int) -> None:
    rows = sorted(rows, key=lambda row: row[across or "cell_count"])
    values = [100 * row[rate] for row in rows]
    errors = [[100 * abs(row[f"{rate}_{end}"] - row[rate]) for row in rows] for end in ("low", "high")]
    color, marker = COLORS[place % len(COLORS)], MARKERS[place % len(MARKERS)]
    if across is None:
        axes.barh([place] * len(rows), values, 0.6, xerr=errors, color=color, capsize=2, zorder=2)
        return
    spots = [100 * row[across] if across == "density" else row[across] for row in rows]
    axes.errorbar(spots, values, errors, color=color, marker=marker, ms=3, lw=1.3, elinewidth=0.8, capsize=2)


def _described(row: Row, keys: Sequence[str]) -> str:
    return ", ".join(SETTINGS[key].format(row[key]) for key in keys)


def _caption(rows: Sequence[Row], fixed: Sequence[str]) -> str:
    fewest, most = (end(row["games"] for row in rows) for end in (min, max))
    games = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    mines = f"{rows[0]['mine_count']:,} mines" if len({row["mine_count"] for row in rows}) == 1 else ""
    parts = _described(rows[0], fixed), mines, f"{games} games each, with 95% intervals"
    return "; ".join(filter(None, parts))
