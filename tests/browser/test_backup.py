"""A backup is downloaded from one server and dropped on another."""

import pytest
from playwright.sync_api import expect

from browser.driver import safe_moves

DROP = """([bytes, name]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
}"""


@pytest.fixture
def backup(midgame):
    player, game = midgame("9x9/10", settings={"theme": "dark"})
    player.click(*safe_moves(game))
    player.press("o")
    player.button("Backup").click()
    with player.page.expect_download() as download:
        player.button("Download a backup").click()
    expect(player.page.locator("#backup-status")).to_contain_text("The backup holds 1 game")
    return download.value.path()


def test_a_dropped_backup_is_restored_after_a_yes_and_only_once(
    backup, open_page, start_server, tmp_path, monkeypatch
):
    monkeypatch.setenv("DEMINE_HOME", str(tmp_path / "other"))
    page = open_page("progress", on=start_server(), kind=None)
    expect(page.locator("#empty")).to_be_visible()
    page.evaluate(DROP, [list(backup.read_bytes()), "any name"])
    page.get_by_role("button", name="Restore", exact=True).click()
    expect(page.locator("#backup-status")).to_contain_text("Added: 1 game")
    expect(page.locator("#history-rows tr")).to_have_count(1)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.set_input_files("#backup-file", backup)
    expect(page.locator("#backup-status")).to_contain_text("There was nothing to add.")
    (cut := tmp_path / "cut.demine").write_bytes(backup.read_bytes()[:-9])
    page.set_input_files("#backup-file", cut)
    expect(page.locator("#backup-dialog .error")).to_contain_text("The backup is damaged")
