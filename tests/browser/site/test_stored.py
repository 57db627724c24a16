"""What each release's site left in a browser opens whole in this one."""

import json
from pathlib import Path

import pytest
from stored.site_store import put_back, survey_site
from stored.test_stored import within

FILES = sorted(Path(__file__).parents[2].glob("stored/*/site.json"))


def test_there_is_a_store_to_open():
    assert FILES


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.parent.name)
def test_a_release_s_store_opens_whole_and_its_game_can_be_won(file, context, static_host, new_tab):
    kept = json.loads(file.read_bytes())
    put_back(context, static_host, file.with_suffix(""), kept["storage"])
    player = new_tab()
    assert within(kept["shown"], survey_site(player, kept["given"])) == kept["shown"]
    player.click(*kept["given"]["safe"])
    assert player.state["status"] == "won"
    assert player.results == [*kept["shown"]["results"], "won"]
