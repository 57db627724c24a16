"""Watching the automaton."""

from browser.driver import FLAG, Site


def test_each_step_outlines_a_whole_generation(open_page, start_server):
    server = start_server("serve", "--port", 0, "--player", "automaton")
    Site(server.url).deal("30x16/60", seed=2, first_click="opening")
    player = open_page(on=server)
    player.count_moves()
    for steps in range(1, 5):
        before = player.cells
        player.press("s")
        player.wait_for(f"moves === {steps}")
    after, front = player.cells, player.read("view.highlights.computer")
    marked = [cell for cell, code in enumerate(after) if code == FLAG != before[cell]]
    opened = [cell for cell in front if after[cell] < 9 < before[cell]]
    assert marked
    assert opened
    assert front == marked + opened
    assert player.text("watch-move") == f"One generation: {len(marked)} marked, {len(opened)} opened"
