"""On the site, nothing promises other players or gives advice that takes a command line."""

import pickle

import pytest
from site_visit import RefusedError, Visit

from demine.errors import InvalidBoardError, StorageError
from demine.storage.fields import MOST_SEEDED_FIELDS


@pytest.fixture
def visit(home):
    visit = Visit(home)
    yield visit
    visit.host.discard()


def test_seedbed_is_a_field_of_ones_own(visit):
    blurbs = {listing["name"]: listing["blurb"] for listing in visit.call("relatives.catalog")}
    assert blurbs["vines"].startswith("An endless field of your own.")


def test_a_board_that_is_too_large_to_analyse_names_no_command(visit):
    with pytest.raises(RefusedError) as refusal:
        visit.call("analysis.empty", board="900x900/10")
    assert refusal.value.args[0].endswith(" cells")


def test_one_field_too_many_names_no_file(visit, home):
    for seed in range(MOST_SEEDED_FIELDS):
        (home / f"vines-seed-{seed}.sqlite3").touch()
    assert visit.join("vines", seed="99")["message"] == "there are already 32 fields with a chosen seed."


def test_advice_ends_a_message_and_stays_apart_on_the_way_back_from_a_job():
    error = pickle.loads(pickle.dumps(InvalidBoardError("it is too large", advice="try a command")))
    assert (str(error), error.without_advice) == ("it is too large; try a command", "it is too large")
    assert str(StorageError("it is damaged.", advice="Move it.")) == "it is damaged. Move it."
