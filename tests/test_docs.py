"""The manual's examples run, and nothing is left out of it."""

import doctest
import re

import pytest
from support import ROOT

import demine

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [
    page for page in (*PAGES, ROOT / "examples" / "lesson.md") if ">>> " in page.read_text("utf-8")
]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples_give_what_they_show(page):
    # A closing fence would be taken for output.
    text = page.read_text("utf-8").replace("\n```\n", "\n\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    results = doctest.DocTestRunner(verbose=False).run(examples)
    assert results.attempted
    assert not results.failed


def test_every_public_name_is_in_the_manual():
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in demine.__all__ if not re.search(rf"[`.]{name}\b", text)] == []


def test_the_readme_links_to_every_page():
    text = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in text] == []
