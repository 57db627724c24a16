"""What each statistic is called, what it means and how it is written, for the terminal and the page alike."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

UNDEFINED = "-"


class Figure(NamedTuple):
    name: str
    meaning: str
    form: str = "{:,}"

    def text(self, value: object) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        return UNDEFINED if value is None else self.form.format(value)


FIGURES = {
    "time": Figure("Time", "Seconds from the first opened cell", "{:,.3f} s"),
    "estimated_time": Figure("Estimated time", "The whole board at this pace", "{:,.3f} s"),
    "bbbv": Figure("3BV", "Fewest left clicks that clear the board"),
    "solved_bbbv": Figure("Solved 3BV", "The part of the 3BV that was cleared"),
    "bbbv_per_second": Figure("3BV/s", "Solved 3BV a second", "{:,.3f}"),
    "openings": Figure("Openings", "Patches of zeros, one click each"),
    "islands": Figure("Islands", "Groups of numbers that no opening shows"),
    "clicks": Figure("Clicks", "Of every kind, wasted ones too"),
    "left": Figure("Left clicks", "Clicks to open a cell"),
    "right": Figure("Right clicks", "Clicks to place or remove a mark"),
    "chord": Figure("Chords", "Clicks to open all around a number"),
    "effective_clicks": Figure("Effective clicks", "Opened a safe cell or first flagged a mine"),
    "efficiency": Figure("Efficiency", "Solved 3BV a click; chords can pass 100%", "{:,.1%}"),
    "correctness": Figure("Correctness", "The share of clicks that were effective", "{:.1%}"),
    "throughput": Figure("Throughput", "Solved 3BV an effective click", "{:,.3f}"),
    "rqp": Figure("RQP", "Time plus one, over 3BV/s; lower is better", "{:,.3f}"),
    "stnb": Figure("STNB", "Pace, comparable across the three levels", "{:,.3f}"),
    "zini": Figure("ZiNi", "Clicks that suffice with flags and chords"),
    "human_zini": Figure("Human ZiNi", "ZiNi with openings first, chording open cells"),
    "eight_way_zini": Figure("8-way ZiNi", "The lowest ZiNi of 8 turns and mirrorings"),
    "flagging": Figure("Flagging", "Whether any flag was placed"),
    "open": Figure("Open", "Cells that are known to be safe"),
    "flagged": Figure("Flagged", "Cells with a flag or a known mine"),
    "covered": Figure("Covered", "The other cells"),
}


class Row(TypedDict):
    key: str
    name: str
    meaning: str
    text: str


def rows_of(values: Mapping[str, object]) -> list[Row]:
    """The figures among `values`, ready to show and in the order to show them."""
    return [
        Row(key=key, name=figure.name, meaning=figure.meaning, text=figure.text(values[key]))
        for key, figure in FIGURES.items()
        if key in values
    ]
