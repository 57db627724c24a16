"""What the builder writes."""

import base64
import hashlib
import io
import json
import marshal
import re
import zipfile
import zlib

import pytest
from static_site import __main__ as builder
from static_site.ingredients import BuildError
from support import ROOT

from demine.app.pages import PAGES


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != builder.LISTING)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_an_earlier_build_is_replaced_and_all_else_is_left(tmp_path):
    builder.write(tmp_path, {"index.html": b"1", "page-1/a/b.js": b"1", "python/1.pack": b"1"})
    own = {"CNAME": b"mine", "python/notes.txt": b"mine"}
    for name, data in own.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "empty").mkdir()
    builder.write(tmp_path, files := {"index.html": b"2", "page-2/a/b.js": b"2"})
    assert contents(tmp_path) == files | own
    assert {path.name for path in tmp_path.iterdir() if path.is_dir()} == {"page-2", "python", "empty"}


@pytest.mark.parametrize("name", ["index.html", "review"])
def test_a_file_in_the_way_is_refused_and_nothing_changes(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(BuildError, match=f"has a {name} of its own"):
        builder.write(tmp_path, {"a.js": b"", "index.html": b"", "review/index.html": b""})
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine")]


def test_a_listing_cannot_have_anything_removed_outside_its_folder(tmp_path):
    (tmp_path / "site").mkdir()
    (outside := tmp_path / "outside").write_text("mine")
    (tmp_path / "site" / builder.LISTING).write_text(f"../outside\n{outside}")
    builder.write(tmp_path / "site", {"index.html": b""})
    assert outside.exists()


def test_a_file_is_no_folder_and_a_missing_node_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    with pytest.raises(BuildError, match="needs a folder"):
        builder.build(tmp_path / "file")
    monkeypatch.setattr(builder, "WORK", tmp_path / "work")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BuildError, match=r"needs Node\.js"):
        builder.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_the_source_that_is_published_takes_no_stray_file(tmp_path, monkeypatch):
    own = ["README.md", "run.py", "docs/api.md", "src/demine/errors.py"]
    stray = ["notes.md", "keys.json", "my_bot.py", "docs/demine-source.zip", "src/demine/errors.so"]
    for name in own + stray:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(builder, "ROOT", tmp_path)
    names = zipfile.ZipFile(io.BytesIO(builder.source_archive())).namelist()
    assert set(names) == {f"demine/{name}" for name in own}


def test_every_page_is_there_and_refers_only_to_the_sites_own_files(built_site):
    assert all((built_site / name / "index.html").is_file() for name in PAGES)
    for page in built_site.rglob("*.html"):
        text = page.read_text("utf-8")
        assert "default-src 'self'" in text
        for tag, link in re.findall(r'<(\w+)[^>]* (?:href|src)="([^"#?]+)', text):
            if not (tag == "a" and link.startswith("https://")):
                target = (page.parent / link).resolve()
                assert target.exists(), (page, link)
                assert target.is_relative_to(built_site.resolve()), (page, link)
    for sheet in built_site.rglob("*.css"):
        assert not re.search(r"""(url\(|@import )["']?(/|http)""", sheet.read_text("utf-8")), sheet


def test_nothing_tells_where_it_was_built(built_site):
    assert [name for name, data in contents(built_site).items() if str(ROOT).encode() in data] == []


def test_the_service_worker_knows_every_file_by_its_digest(built_site):
    files = contents(built_site)
    kept = json.loads(re.match(rb"const KEPT = (.*);", files.pop("service-worker.js"))[1])
    del files["demine-source.zip"], files[".nojekyll"]
    assert kept["game"] | kept["rest"] == {
        name.removesuffix("index.html"): f"sha256-{base64.b64encode(hashlib.sha256(data).digest()).decode()}"
        for name, data in files.items()
    }


def test_all_that_is_bundled_has_its_licence(built_site):
    text = (built_site / "licences.txt").read_text("utf-8-sig")
    wheels = re.findall(r"^([\w-]+)==(.*)", (ROOT / "tools/static_site/requirements.txt").read_text(), re.M)
    assert wheels
    for name, version in wheels:
        assert re.search(rf"^{name.replace('-', '_')} {version}\n=+\n\n.", text, re.M), name
    assert (ROOT / "LICENSE").read_text("utf-8").strip() in text
    for words in "Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE", "Emscripten", "SQLite":
        assert words in text


def test_the_reader_of_screenshots_is_in_one_pack_that_is_kept_last(built_site):
    packs = {
        path.name: marshal.loads(zlib.decompress(path.read_bytes()))
        for path in built_site.glob("python/*.pack")
    }
    wanted = "numpy/__init__.py", "demine/screenshots/reader.py", "demine/screenshots/weights.npz"
    [name] = {name for name, files in packs.items() if files.keys() & wanted}
    assert packs[name].keys() >= set(wanted)
    assert not [path for path in packs[name] if "tests" in path]
    kept = json.loads(re.match(r"const KEPT = (.*);", (built_site / "service-worker.js").read_text())[1])
    assert list(kept["rest"])[-1] == f"python/{name}"
    assert not [path for path in kept["game"] if "screenshot" in path]
