"""RAWVF as other programs write it: with lines missing, lines added, and cells open from the start."""

import json
from itertools import combinations

import pytest
from replay_files import EVENTS, rawvf
from typer.testing import CliRunner

import demine
from demine.app.importing import ImportedGame
from demine.cli import app
from demine.errors import ConversionError
from demine.formats import read_all
from demine.formats.writing import encoded

# Mines in cells 0 and 13. All is open but 14, 18 and 19.
ROWS = "*0000\n00000\n000*0\n00000\n"
SHOWN = ".1000", "11111", "001..", "001.."
PRACTICE = "Description:\nRawVF_Version: Rev7\nWidth: 5\nHeight: 4\nMines: 2\nStatus: won\nBoardEvents: On\n"


def read(data):
    (replay,) = read_all(data)
    return replay


def cell_lines(name=None):
    cells = [(x, y, look) for y, row in enumerate(SHOWN, 1) for x, look in enumerate(row, 1) if look != "."]
    return "".join(f"{name or 'number' + look} {x} {y}\n" for x, y, look in cells)


def clicks(start, *cells):
    return "".join(
        f"{start + place / 2} lc {x} {y}\n{start + place / 2} lr {x} {y}\nnumber1 {x} {y}\n"
        for place, (x, y) in enumerate(cells, 1)
    )


def first_round(*cells):
    return f"{PRACTICE}Board:\n{ROWS}Events:\n-0.001\n{cell_lines()}0.000 start\n{clicks(0, *cells)}"


def test_the_reference_files_give_their_figures(shared, tmp_path):
    cases = json.loads((shared / "inputs" / "expected.json").read_text("utf-8"))
    cases = [each for each in cases if each["file"].endswith((".rawvf", ".zip")) or "RAWVF" in each["about"]]
    assert len(cases) == 6
    for case in cases:
        paths = [shared / "inputs" / case["file"]]
        for extension in (".rawvf", ".evf") if case["command"] == "review" else ():
            paths.append(tmp_path / f"copy{extension}")
            demine.write(demine.read(paths[0]), paths[-1])
        for path in paths:
            found = json.loads(CliRunner().invoke(app, [case["command"], "--json", str(path)]).stdout)
            assert {key: found[key] for key in case["expected"]} == case["expected"], path


def test_any_line_that_can_be_inferred_may_be_missing():
    spare = b"Width: 5\n", b"Height: 3\n", b"Mines: 2\n", b"Events:\n", b"RawVF_Version: Rev6\n"
    for missing in [*(each for count in range(1, 6) for each in combinations(spare, count)), [b"Board:\n"]]:
        data = rawvf()
        for line in missing:
            data = data.replace(line, b"")
        assert read(data) == read(rawvf()), missing


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("size", [16, 24, 64])
def test_the_size_of_a_cell_follows_from_the_clicks(size, first):
    lines = "".join(
        f"{ms / 1000} {name} {x // 16 + first} {y // 16 + first} ({x * size / 16} {y * size / 16})\n"
        for ms, name, x, y in EVENTS
    )
    assert read(rawvf([]) + lines.encode()).record == read(rawvf()).record


def test_a_win_shows_that_a_left_click_chords():
    events = [*EVENTS[:6], (1300, "lr", 24, 24)]
    assert read(rawvf(events, "Status: won\n")).status == "won"
    assert read(rawvf(events, "Status: won\nSuperClick: Off\n")).status == "playing"


@pytest.mark.parametrize(
    "line",
    ["0.55", "0.55 sx 120", "0.55 scroll (0 -3)", "local_blast 1 1", "Checksum: 9f", "nice!", "0.55 mv"],
)
def test_what_does_not_affect_the_game_is_passed_over(line):
    assert read(rawvf().replace(b"0.600 rr", f"{line}\n0.600 rr".encode())) == read(rawvf())


def test_a_time_that_cannot_be_read_is_taken_from_the_clicks():
    replay = read(rawvf(header="Time: soon\n"))
    assert (replay.time, "'soon', is not in seconds" in replay.caveat) == (1.3, True)


def test_games_that_follow_each_other_need_no_line_between_them():
    game = rawvf().partition(b"\n")[2]
    assert [each.player for each in read_all(game + game.replace(b"Ada", b"Bo"))] == ["Ada", "Bo"]


def test_what_was_open_at_the_start_is_not_the_players_work():
    replay = read(first_round((5, 3), (4, 4), (5, 4)).encode())
    figures, review = demine.statistics(replay), demine.review(replay)
    assert (figures.won, figures.bbbv, figures.clicks, figures.effective_clicks) == (True, 5, 3, 3)
    assert (figures.bbbv_per_second, figures.efficiency, figures.estimated_time) == (2.0, 1.0, 1.5)
    assert [(move.cell, move.grade) for move in review.moves] == [(14, "safe"), (18, "safe"), (19, "safe")]
    entry = ImportedGame.of(replay, 0).stored.entry
    assert (entry.bbbv, entry.solved_bbbv, entry.clicks) == (3, 3, 3)
    assert read(encoded(replay, "a.json")[0]) == replay
    assert read(encoded(replay, "a.rawvf")[0]).record == replay.record
    with pytest.raises(ConversionError, match="began with cells open"):
        encoded(replay, "a.evf")


def test_each_round_of_a_practice_set_is_a_game():
    # The first round is given up, and the player clicks on while the board is hidden.
    hidden = f"2.000\n{cell_lines('closed')}closed 5 3\n2.1 lc 1 1\n2.1 lr 1 1\n"
    second = f"Board:\n{ROWS}Events:\n2.5 lc 1 1\n2.5 lr 1 1\n3.000\n{cell_lines()}"
    text = first_round((5, 3)) + hidden + second + clicks(3, (5, 4), (4, 4), (5, 3)) + "4.5 won\n"
    games = read_all(text.replace("Status", "Time: 4.5\nStatus").encode())
    assert [(game.status, game.time, sum(game.clicks)) for game in games] == [
        ("playing", 0.5, 1),
        ("won", 1.5, 3),
    ]
