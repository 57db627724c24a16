import io
import json
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw
from screenshot_support import desktop, drawn, framed, midgame, rows_of
from support import run_demine

import demine
from demine.formats import LARGEST_FILE
from demine.formats.screenshot import decoded_pixels
from demine.screenshots.reading import LARGEST_PICTURE

POSITION = midgame("9x9/10", seed=4, rounds=0)
IMAGE = framed(rows_of(POSITION))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def shot(tmp_path):
    IMAGE.save(tmp_path / "shot.png")
    return tmp_path / "shot.png"


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_every_kind_is_read_under_any_name_and_refused_when_cut_short(kind, tmp_path):
    data, path = saved(IMAGE, kind), tmp_path / "a.mine"
    path.write_bytes(data)
    position = demine.read(path)
    assert (position.codes, position.board.mines) == (POSITION.codes, None)
    for length in 30, len(data) // 2:
        path.write_bytes(data[:length])
        with pytest.raises(demine.errors.InvalidFileError, match="the picture is damaged"):
            demine.read(path)


def test_rotation_transparency_and_16_bits_give_the_pixels_that_a_viewer_shows():
    exif = Image.Exif()
    exif[0x112] = 6
    assert decoded_pixels(saved(IMAGE.rotate(90, expand=True), "PNG", exif=exif))[0] == IMAGE.tobytes()
    assert decoded_pixels(saved(Image.new("RGBA", (1, 1), (0, 0, 0, 0)), "PNG"))[0] == b"\xff\xff\xff"
    assert (
        decoded_pixels(saved(Image.fromarray(np.array([[0x8080]], np.uint16)), "PNG"))[0] == b"\x80\x80\x80"
    )


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P", "LA"])
def test_the_strips_of_a_picture_join_up(mode, monkeypatch):
    data = saved(IMAGE.convert(mode), "PNG", **{"transparency": 0} if mode == "P" else {})
    whole = decoded_pixels(data)
    monkeypatch.setattr("demine.formats.screenshot.PIXELS_AT_ONCE", 11 * IMAGE.width)
    assert IMAGE.height % 11
    assert decoded_pixels(data) == whole


@pytest.mark.parametrize("side", [8001, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(demine.DemineError, match="the limit is 64,000,000 pixels"):
        decoded_pixels(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_picture_has_a_byte_limit_of_its_own(tmp_path):
    data, path = saved(IMAGE, "BMP"), tmp_path / "a.bmp"
    # The pixels lie beyond the limit of other files.
    start = struct.pack("<I", 54 + LARGEST_FILE)
    path.write_bytes(data[:10] + start + data[14:54] + bytes(LARGEST_FILE) + data[54:])
    assert demine.read(path, mines=10) == POSITION
    assert LARGEST_PICTURE > 4 * 4096 * 2160
    path.write_bytes(data.ljust(LARGEST_PICTURE + 1))
    with pytest.raises(demine.DemineError, match="the picture is too large"):
        demine.read(path)


def test_solve_says_what_it_read_and_assumed(shot):
    answer = json.loads(run_demine("solve", shot, "--json", "--explain").stdout)
    assert demine.Position.parse(answer["position"]) == POSITION
    assert answer["safe"] == sorted(demine.analyze(POSITION).safe)
    assert (answer["doubtful"], answer["partial"], answer["assumed_total"]) == ([], False, True)
    assert answer["steps"]
    assert "A total of 10 mines is assumed" in run_demine("solve", shot).stdout
    assert "assumed" not in run_demine("solve", shot, "--mines", 10).stdout


def test_a_cut_board_is_solved_without_a_total(tmp_path):
    drawn(rows_of(midgame())).crop((60, 84, 300, 324)).save(tmp_path / "a.png")
    answer = json.loads(run_demine("solve", tmp_path / "a.png", "--json").stdout)
    assert (answer["partial"], answer["assumed_total"], answer["win_chance"]) == (True, False, None)
    assert answer["outside"]
    assert set(answer["outside"]).isdisjoint([*answer["safe"], *answer["mines"], answer["move"]])


def test_only_solve_goes_on_with_a_cell_in_doubt(shot, tmp_path):
    cell = next(cell for cell in range(30, 81) if POSITION.codes[cell] == 1)
    x, y, image = 70 + cell % 9 * 24, 90 + cell // 9 * 24, IMAGE.copy()
    ImageDraw.Draw(image).rectangle((x + 2, y + 2, x + 23, y + 23), "#c0c0c0")
    ImageDraw.Draw(image).text((x + 12, y + 12), "ab", "black", anchor="mm", font_size=15)
    image.save(shot)
    solved = run_demine("solve", shot)
    assert solved.returncode == 0
    assert f"In doubt, so left out of the reasoning: ({cell % 9},{cell // 9})" in solved.stdout
    refused = run_demine("convert", shot, tmp_path / "a.mine")
    assert refused.returncode == 1
    assert "1 cell in doubt" in refused.stderr
    assert not (tmp_path / "a.mine").exists()


def test_convert_assumes_no_total(shot, tmp_path):
    assert run_demine("convert", shot, tmp_path / "a.mine").returncode == 0
    position = demine.read(tmp_path / "a.mine")
    assert (position.codes, position.board.mines) == (POSITION.codes, None)


def test_a_search_passes_over_pictures(shot):
    desktop((200, 200)).save(shot.with_name("wallpaper.jpg"))
    demine.write(demine.read("7x5:4,4,m43cceb010"), shot.with_name("a.mbf"))
    found = run_demine("inspect", shot.parent, "--json")
    assert (found.returncode, len(found.stdout.splitlines())) == (0, 1)


def test_standard_input_takes_a_picture(shot):
    command = [sys.executable, "-m", "demine", "solve", "-", "--json"]
    done = subprocess.run(command, input=shot.read_bytes(), capture_output=True, check=True)
    assert demine.Position.parse(json.loads(done.stdout)["position"]) == POSITION


def test_nothing_but_reading_pixels_imports_numpy():
    modules = "demine.cli.commands.solve, demine.server.serving, demine.app.application, demine.formats"
    check = f"import sys, {modules}, demine.players.screenshot_solution; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
