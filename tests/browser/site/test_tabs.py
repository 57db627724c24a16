"""Several tabs have one game, and whichever is in sight runs it."""

from browser.driver import covered_safe, safe_moves

# A download that is waited for stands a worker still, as a phone does with a hidden tab.
SLEEP = """(url) => void setTimeout(() => {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
})"""


def test_two_tabs_share_a_game_and_hand_it_over(new_tab, static_host):
    first = new_tab()
    game, host = first.begin(), first.host
    first.set_hidden(True)
    first.await_letting_go()
    first.set_hidden(False)
    first.open(game, covered_safe(game)[0])
    assert first.host == host

    second = new_tab()
    second.open(game, covered_safe(game)[0])
    first.shows(game)
    assert second.host == host

    # Two hidden tabs leave each other in peace.
    second.read("void session.connectionChanged.listen(() => { window.isDisturbed = true; })")
    second.set_hidden(True)
    first.set_hidden(True)
    first.await_letting_go()
    assert not second.read("window.isDisturbed")

    [worker] = (one for one in first.page.workers if "application-worker" in one.url)
    with static_host.holding("licences.txt"):
        worker.evaluate(SLEEP, f"{static_host.url}licences.txt")
        second.page.close()
        third = new_tab(waits=False)
        game.open(cell := covered_safe(game)[0])
        third.click(cell)
        third.await_python()
        third.shows(game)
    # The first now reads that the third once asked who the host was.
    first.set_hidden(False)
    first.open(game, covered_safe(game)[0])
    third.open(game, covered_safe(game)[0])
    assert first.host == third.host != host

    third.page.close()
    first.click(*safe_moves(game))
    assert first.state["status"] == "won"
    assert first.results == ["won"]
