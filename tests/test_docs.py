"""The manual's examples run, its links lead somewhere, and nothing is left out of it."""

import doctest
import io
import re
import shlex
import shutil
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from support import ROOT

import demine
from demine import cli
from demine.relatives.catalog import CATALOG

REFERENCE = sorted(ROOT.glob("docs/*.md"))
MANUAL = [*sorted(ROOT.glob("docs/guides/*.md")), *REFERENCE]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL, ROOT / "examples" / "lesson.md"]
COMMANDS = {name: cli.command_named(name) for name in cli.COMMANDS}
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SERVING = {"play", "serve"}
LONG = {"bench", "sweep", "classics"}
BRIEFLY = {"--games": "3", "--workers": "1"}
# Only a terminal gets its long lines wrapped, as the pages show them.
AS_WRAPPED = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def prose_of(page):
    return FENCE.sub("", text_of(page))


def blocks_of(page, language):
    return [body for found, body in FENCE.findall(text_of(page)) if found == language]


def anchor_of(heading):
    """As GitHub makes it."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchors_of(page, marks="#+"):
    return [anchor_of(heading) for heading in re.findall(rf"^{marks} (.+)", prose_of(page), re.MULTILINE)]


def resolves(link, page):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchors_of(target).count(anchor) == 1)


def shell_examples(page):
    """Each use of demine as its arguments, its standard input and the output shown, if any is."""
    lines = [
        (line, None) for block in blocks_of(page, "sh") for line in block.replace("\\\n", "").splitlines()
    ]
    for block in blocks_of(page, "console"):
        line, _, shown = block.removeprefix("$ ").partition("\n")
        lines.append((line, shown))
    for line, shown in lines:
        match shlex.split(line, comments=True):
            case ["demine", *arguments]:
                yield arguments, "", shown
            case ["printf", text, "|", "demine", *arguments]:
                yield arguments, text.replace("\\n", "\n"), shown
            case words:
                assert shown is None, line
                assert "demine" not in words, line


def parse(arguments):
    name, *rest = arguments or ["play"]
    board = COMMANDS[name].make_context(name, rest).params.get("board")
    if board is not None and board not in CATALOG:
        demine.Board.parse(board)


def each_page(wanted):
    return pytest.mark.parametrize("page", list(filter(wanted, PAGES)), ids=lambda page: page.name)


@pytest.fixture
def _readers_files(tmp_path, monkeypatch):
    """Work in a folder that has the files which the examples name."""
    monkeypatch.chdir(tmp_path)
    Path("mybot.py").write_text(blocks_of("bots.md", "python")[0])
    Path("heart.txt").write_text(blocks_of("playing.md", "text")[0])
    Path("position.mine").write_text("3x3x2\n01H\n12H\nHHH\n")
    shutil.copy(ROOT / "docs" / "screenshot.png", ".")
    Path("replays").mkdir()
    game = demine.Game.from_layout(demine.Layout(demine.Grid("square", 5, 3), [1, 3]))
    for cell in 10, 2, 3:
        game.open(cell)
    for path in "game.evf", "replays/game.evf":
        demine.write(game, path)


def run(arguments, stdin, monkeypatch):
    """The exit status, and what was written to both streams."""
    screen = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["demine", *arguments])
        patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        patch.setattr(sys, "stdout", screen)
        patch.setattr(sys, "stderr", screen)
        with pytest.raises(SystemExit) as ending:
            cli.main()
    screen.seek(0)
    return ending.value.code, screen.read()


@each_page(lambda page: blocks_of(page, "pycon"))
def test_python_examples_give_what_they_show(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence would be taken for output.
    text = text_of(page).replace("\n```\n", "\n\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(verbose=False).run(examples)
    assert results.attempted
    assert not results.failed


def briefly(arguments):
    kept = [
        word for pair in pairwise(["", *arguments]) if BRIEFLY.keys().isdisjoint(pair) for word in pair[1:]
    ]
    return [*kept, *(f"{option}={value}" for option, value in BRIEFLY.items())]


@each_page(lambda page: any(shell_examples(page)))
@pytest.mark.usefixtures("_readers_files")
def test_shell_examples_run_and_give_what_they_show(page, monkeypatch):
    for arguments, stdin, shown in shell_examples(page):
        if not arguments or arguments[0] in SERVING or "--scheduler" in arguments:
            parse(arguments)
            continue
        status, output = run(briefly(arguments) if arguments[0] in LONG else arguments, stdin, monkeypatch)
        if shown is None:
            assert status == 0, (arguments, output)
            assert "forfeited" not in output
        else:
            assert doctest.OutputChecker().check_output(shown, output, AS_WRAPPED), (arguments, output)


def test_the_example_record_is_read():
    (record,) = blocks_of("formats.md", "json")
    assert demine.Replay.parse(record).layout.mines == {4, 9}


def test_every_command_and_option_that_is_mentioned_exists():
    options = {name: {flag for each in COMMANDS[name].params for flag in each.opts} for name in COMMANDS}
    anywhere = {"--help", "--version"}.union(*options.values())
    for page in PAGES:
        for span in re.findall(r"`((?:demine |--)[^`]+)`", prose_of(page)):
            command = re.match(r"demine ([a-z]+)", span)
            known = options[command[1]] if command else anywhere
            assert set(re.findall(r"--[a-z0-9-]+", span)) <= known, (page.name, span)


def test_every_option_is_in_the_manual():
    mentioned = set(re.findall(r"--[a-z0-9-]+", "".join(map(text_of, MANUAL))))
    shown = [each for command in COMMANDS.values() for each in command.params if not each.hidden]
    assert {flag for each in shown for flag in each.opts if flag.startswith("--")} - mentioned == set()


def test_every_link_resolves():
    links = [(link, page) for page in PAGES for link in re.findall(r"\]\((?!https?:)(.+?)\)", prose_of(page))]
    assert links
    assert [(page.name, link) for link, page in links if not resolves(link, page)] == []


def test_every_page_that_the_source_mentions_exists():
    folders = "src", "tests", "benchmarks", "tools", "examples", "docs"
    files = [*ROOT.glob("*"), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    mentions = [
        (link, path)
        for path in files
        if path.suffix in {".py", ".js", ".html", ".css", ".toml"}
        for link in re.findall(r"docs/[\w/-]+\.md(?:#[\w-]+)?", path.read_text("utf-8"))
    ]
    assert mentions
    assert [(str(path), link) for link, path in mentions if not resolves(link, PAGES[0])] == []


def test_every_page_is_in_the_readme():
    for page in MANUAL:
        title = text_of(page).splitlines()[0][2:]
        assert f"[{title}]({page.relative_to(ROOT).as_posix()})" in text_of(PAGES[0])


def test_every_reference_page_lists_its_sections():
    for page in REFERENCE:
        introduction = prose_of(page).partition("\n## ")[0]
        assert re.findall(r"\]\(#(.+?)\)", introduction) == anchors_of(page, "##")


def test_every_public_name_shape_and_game_is_in_the_manual():
    public = [*demine.__all__, *demine.errors.__all__]
    for page, names in ("api.md", public), ("playing.md", demine.shapes()), ("relatives.md", CATALOG):
        assert [
            name for name in names if not re.search(rf"(`|\.|`demine play ){name}\b", text_of(page))
        ] == []
