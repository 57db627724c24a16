"""Every format. Among those that a file resembles equally, the earlier is tried first."""

from pathlib import PurePath

from demine.formats import (
    avf,
    dimacs,
    discord,
    evf,
    json_layout,
    json_record,
    links,
    mbf,
    mine,
    minegauler,
    mvf,
    pictures,
    rawvf,
    rmv,
    tatham,
)
from demine.formats.format import Format

FORMATS: list[Format] = [
    rmv.FORMAT,
    avf.FORMAT,
    rawvf.FORMAT,
    json_record.FORMAT,
    json_layout.FORMAT,
    minegauler.FORMAT,
    tatham.SAVE_FORMAT,
    evf.FORMAT,
    evf.SET_FORMAT,
    mvf.FORMAT,
    mine.FORMAT,
    discord.FORMAT,
    tatham.FORMAT,
    links.FORMAT,
    links.CODE_FORMAT,
    mbf.HEX_FORMAT,
    mbf.FORMAT,
    dimacs.FORMAT,
    pictures.SVG_FORMAT,
    pictures.PNG_FORMAT,
]


def format_named_by(name: str) -> Format | None:
    """The format that a file name's extension stands for."""
    extension = PurePath(name).suffix.lower()
    return next((each for each in FORMATS if extension in each.extensions), None)
