from playwright.sync_api import expect

from browser.driver import PHONE
from browser.relative_driver import RelativePlayer
from demine.app.relative import read_part
from demine.relatives.flip import FortuneCards
from demine.relatives.flip.game import Options
from demine.relatives.flip.levels import LEVELS

SEED = 7
COIN = 35
EXAMPLE = "61 50 51 43 52 61 23 70 71 32".replace(" ", "")


def cells(*cards):
    return [card + card // 5 for card in cards]


def holding(game, *values):
    return [card for card, value in enumerate(game.round.cards) if value in values]


def follow(game, *moves):
    for move in moves:
        game.play(read_part("flip", "move", move), 0)
    return list(moves)


def turns(cards):
    return [{"kind": "turn", "card": card} for card in cards]


def test_a_game_to_a_full_purse_by_mouse_touch_and_keys(open_page):
    player = open_page(f"games/flip#seed={SEED}", kind=RelativePlayer, has_touch=True)
    page, game = player.page, FortuneCards.start(Options(), SEED)
    assert player.state["seed"] == str(SEED)
    summary = page.locator("#between-rounds")

    # Memos: by a right click, by a key under the pointer, and by touch on a line's total.
    spot = tuple(int(at) - 22 for at in player.spot(4))
    plain = player.picture().getpixel(spot)
    player.flag(4)
    player.press("3")
    player.button("Memo: 1").tap()
    player.tap(5)
    player.button("Turn cards").tap()
    first, *others = holding(game, 2, 3)
    assert player.view["memos"][:6] == [[1], [1], [1], [1], [0, 1, 3], []]
    player.click(*cells(first))
    assert player.view["payout"] == game.round.cards[first]
    assert player.picture().getpixel(spot) != plain

    player.tap(*cells(*others))
    follow(game, *turns([first, *others]))
    expect(summary).to_contain_text(f"You won {game.purse} coinsA win takes you up to level 2.")
    assert player.view["cards"] == game.round.cards
    player.button("Next round").click()
    follow(game, {"kind": "deal"})

    # Collecting that would cost a level asks first.
    player.press("c")
    expect(page.locator("#confirm-dialog")).to_contain_text("from level 2 to level 1")
    player.button("Keep playing").click()
    row, column = divmod(bomb := holding(game, 0)[0], 5)
    page.focus("#board")
    player.press("Shift+ArrowLeft", "Shift+ArrowUp", *["ArrowDown"] * row, *["ArrowRight"] * column, "Space")
    expect(summary).to_contain_text("A bombDown to level 1, since you turned no safe cards.")
    player.press("d")
    follow(game, *turns([bomb]), {"kind": "deal"})

    player.settle()
    player.press("r")
    expect(page.locator("#caption")).to_contain_text("Best card: row")
    player.click(*cells(card := holding(game, 2, 3)[0]))
    player.press("r", "c")
    expect(summary).to_contain_text(f"You collected {game.round.cards[card]} coins")
    follow(game, *turns([card]), {"kind": "collect"})

    moves = []
    while not game.outcome:
        moves += follow(game, {"kind": "deal"})
        moves += follow(
            game, *turns(holding(game, 1)[: max(0, 8 - len(holding(game, 2, 3)))] + holding(game, 2, 3))
        )
    player.play_elsewhere(moves[:-1])
    assert player.view["round"] == game.round_number
    player.click(*cells(moves[-1]["card"]))
    expect(page.locator("#result")).to_contain_text(
        f"The purse is full 50,000 coins in {game.round_number} rounds"
    )
    assert player.view["level"] == 8

    # In a ranked game, the odds say what they cost before they do.
    player.button("New game").last.click()
    player.wait_for("shell.state.ranked")
    player.press("r")
    expect(page.locator("#confirm-dialog")).to_contain_text("will not count for the best scores")
    assert player.state["ranked"]
    player.press("Enter")
    expect(page.locator("#unranked")).to_be_visible()


def test_typed_clues_give_the_odds_card_by_card(open_page):
    player = open_page("games/flip?helper", kind=RelativePlayer, device=PHONE)
    page, status = player.page, player.page.locator("#status")
    page.get_by_label("Row 1 total").tap()
    page.keyboard.type(EXAMPLE)
    page.select_option("[name=level]", "2")
    expect(status).to_have_text("Best card: row 4, column 3, safe. 107 boards fit, at level 2.")
    page.select_option("[name=threes]", "3")
    expect(status).to_contain_text("34 boards fit")
    assert "Bomb: 59%, 1: 41%, 2: 0%, 3: 0%. Cannot be a 2 or a 3." in player.read("shell.board.describe(1)")

    # This page has no scores, so their key does nothing.
    page.focus("#board")
    player.press("t")
    expect(page.locator("#keys")).not_to_contain_text("scores")

    player.tap(*cells(17, 17, 17))
    expect(status).to_contain_text("16 boards fit")
    player.reload()
    expect(status).to_contain_text("16 boards fit")
    player.tap(*cells(5, 5))
    expect(status).to_have_text("The cards turned in row 2 do not fit a total of 5 with 0 bombs.")
    expect(page.get_by_label("Row 2 total")).to_have_attribute("aria-invalid", "true")
    player.button("New board").tap()
    expect(status).to_have_text("Type the clues: 10 lines to go.")


def test_the_coin_and_an_empty_payout_ask_before_ending_the_round(open_page):
    player = open_page("games/flip", kind=RelativePlayer)
    player.new_game(seed=SEED)
    card = holding(game := FortuneCards.start(Options(), SEED), 2, 3)[0]

    def declines(coins):
        expect(player.page.locator("#confirm-title")).to_have_text(f"Collect {coins} coins?")
        expect(player.page.locator("#confirm-dialog")).to_contain_text("That ends the round")
        player.page.wait_for_selector("#confirm-dialog[open]")
        player.press("Escape")
        assert player.view["ending"] is None

    player.click(COIN)
    declines(0)
    player.press("c")
    declines(0)
    player.click(*cells(card), COIN)
    declines(game.round.cards[card])


def test_a_total_of_1_leaves_the_next_digit_to_its_bombs(open_page):
    player = open_page("games/flip?helper", kind=RelativePlayer)
    player.page.get_by_label("Row 1 total").click()
    player.page.keyboard.type("".join(["14", "130", "014", "005", "051", "6"]))
    typed = player.page.locator("#clues input").evaluate_all("all => all.map(({value}) => value)")
    assert typed[:12] == ["1", "4", "13", "0", "01", "4", "00", "5", "05", "1", "6", ""]
    # The form relies on this: a total of 14 would be five 2s and 3s in a line.
    assert not any(mix.accepts(5, 5) for level in LEVELS.values() for mix in level)
