def test_a_request_to_another_origin_is_blocked_and_noticed(play, start_server, complaints):
    """Every browser test relies on this to show that the page is self-contained."""
    player, _ = play()
    other = start_server()
    with player.page.expect_console_message(lambda line: line.type == "error"):
        player.page.evaluate("address => { new Image().src = address; }", other.url)
    assert complaints
    assert all("Content Security Policy" in complaint for complaint in complaints)
    complaints.clear()
