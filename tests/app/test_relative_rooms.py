import pytest


@pytest.mark.parametrize(
    ("name", "kind", "field"),
    [
        ("rlogic", "step", "dx"),
        ("mined-out", "step", "dy"),
        ("cube", "bet", "amount"),
        ("moles", "extract", "cell"),
        ("tentaizu", "star", "cell"),
        ("flip", "line", "line"),
    ],
)
def test_a_bad_move_is_refused_briefly_for_its_own_fault(host, name, kind, field):
    page = host.page(room=name)
    before = page.state["view"]
    refusal = page.ask("move", move={"kind": kind, field: "1"})["message"]
    assert refusal == f"malformed move: '{field}' must be a whole number"
    odd = [{"kind": kind, field: number} for number in (-5, 2**63, -(10**30))]
    for move in *odd, {"kind": "x" * 9000}, {"kind": kind, field: 1, "x" * 9000: 1}, None:
        assert len(page.ask("move", move=move)["message"]) < 250
    assert page.ask("show")["view"] == before


def test_a_puzzle_is_timed_from_when_it_is_shown_and_only_while_a_tab_shows_it(host):
    first = host.page("first", "tentaizu")
    dealt = first.ask("new")
    assert (dealt["running"], dealt["started"]) == (True, False)
    with host.page("second", "tentaizu") as second:
        assert first.ask("hide")["running"]
        assert not second.ask("hide")["running"]
        assert second.ask("show")["running"]
    assert first.state["paused"]
    assert first.ask("show")["running"]
    assert first.ask("move", move={"kind": "star", "cell": dealt["view"]["numbers"].index(None)})["started"]


def test_a_page_is_told_the_options_that_nobody_chose(host):
    page = host.page(room="rlogic")
    assert page.state["options"] == {"mines": 20, "path": "no_guess"}
    assert page.ask("new", options={"mines": 25})["options"] == {"mines": 25, "path": "no_guess"}
