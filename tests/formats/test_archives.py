import io
import json
import random
import tracemalloc
import zipfile
import zlib

import pytest
from replay_files import avf, evf, evf_set, rawvf
from typer.testing import CliRunner

import demine
from demine.cli import app
from demine.errors import DemineError
from demine.formats import archives, read_all

ENTRIES = {
    "round 2/b.avf": avf(),
    "round 1/a.evfs": evf_set([evf(4)] * 2),
    "round 1/": b"",
    "read me.txt": b"Good luck to all!",
    "__MACOSX/round 2/._b.avf": b"\0\5\26\7",
}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def test_an_archive_holds_the_games_of_its_files(tmp_path):
    (tmp_path / "entries.zip").write_bytes(zipped(ENTRIES))
    assert demine.read_many(tmp_path / "entries.zip") == [*read_all(evf(4)) * 2, *read_all(avf())]
    assert read_all(zipped({"a.rawvf": rawvf()}, zipfile.ZIP_STORED)) == read_all(rawvf())


@pytest.mark.parametrize("given", ["entries.zip", ".", "-"])
def test_commands_name_each_file_and_go_on_after_a_damaged_one(given, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = zipped(ENTRIES | {"cut.avf": avf()[:100], "more.zip": zipped({})})
    (tmp_path / "entries.zip").write_bytes(data)
    (tmp_path / "rules.docx").write_bytes(zipped({"a.avf": b"no"}))
    done = CliRunner().invoke(app, ["inspect", "--json", given], input=data)
    archive = "-" if given == "-" else "entries.zip"
    assert [(row["file"], row["game"]) for row in map(json.loads, done.stdout.splitlines())] == [
        (f"{archive}/round 1/a.evfs", 1),
        (f"{archive}/round 1/a.evfs", 2),
        (f"{archive}/round 2/b.avf", None),
    ]
    assert f"{archive}/cut.avf: AVF, byte 100" in done.stderr
    assert "more.zip: an archive within an archive" in done.stderr
    assert (done.exit_code, "3 read, 2 refused" in done.stderr) == (1, True)


def test_a_file_that_cannot_be_unpacked_stops_no_other():
    data = zipped({"a.avf": avf(), "b.rawvf": rawvf(), "cut.avf": avf()[:100]}, zipfile.ZIP_STORED)
    data = data.replace(b"Events:", b"Event5:")
    contents, refusals = archives.read_undamaged(data, "entries.zip")
    assert contents == read_all(avf())
    assert [each.split(":")[0] for each in refusals] == ["b.rawvf", "cut.avf"]
    done = CliRunner().invoke(app, ["inspect", "--json", "-"], input=data)
    assert "-/b.rawvf: this part of the zip archive is damaged" in done.stderr
    assert "1 read, 2 refused" in done.stderr


@pytest.mark.parametrize("has_unicode_copy", [False, True])
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("扫雷.avf", "gbk"),
        ("Jörg/Anfänger.avf", "cp850"),
        ("Michał/Exp_45.avf", "cp852"),
        ("Эксперт_45.avf", "cp866"),
        ("José/été.avf", "utf-8"),
    ],
)
def test_a_name_in_the_packers_code_page(name, encoding, has_unicode_copy):
    raw = name.encode(encoding)
    entry = zipfile.ZipInfo("x" * len(raw))
    if has_unicode_copy:
        copy = b"\1" + zlib.crc32(raw).to_bytes(4, "little") + name.encode()
        entry.extra = b"up" + len(copy).to_bytes(2, "little") + copy
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(entry, avf())
    data = buffer.getvalue().replace(b"x" * len(raw), raw)
    assert [each.path for each in archives.members(data)] == [name]


def test_what_unpacks_to_too_much_is_refused_without_unpacking_it(monkeypatch):
    size = 5_000_000
    honest = zipped({"a.rawvf": bytes(size)})
    lying = honest.replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    monkeypatch.setattr(archives, "MOST_UNPACKED", size - 1)
    tracemalloc.start()
    for data, cause in (honest, "4,999,999 bytes when unpacked"), (lying, "damaged"):
        with pytest.raises(DemineError, match=cause):
            read_all(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size / 5


def test_refusals_name_their_cause(monkeypatch):
    locked = bytearray(zipped({"a.avf": avf()}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    monkeypatch.setattr(archives, "MOST_IN_A_SET", 50)
    for cause, data in {
        "needs a password": bytes(locked),
        "not packed with Deflate": zipped({"a.avf": avf()}, zipfile.ZIP_BZIP2),
        "holds no replay": zipped({"notes.txt": b"Hello"}),
        "cut short": zipped(ENTRIES)[:-30],
        "a.avf: AVF, byte 100": zipped({"a.avf": avf()[:100]}),
        "too large to open at once": zipped(ENTRIES),
    }.items():
        with pytest.raises(DemineError, match=cause):
            read_all(data)


def test_damage_is_refused_or_harmless():
    whole, rng, refused = zipped({"a.avf": avf()}), random.Random(1), 0
    for place in [*range(4, len(whole))] * 2:
        try:
            games = read_all(whole[:place] + rng.randbytes(1) + whole[place + 1 :])
        except DemineError:
            refused += 1
        else:
            assert games == read_all(avf())
    assert refused > 100
