"""Sound and vibration."""

import pytest

from browser.driver import PHONE, chordable, middle

RENDER = """load("ui/tones").then(({TONES, playTone}) => Promise.all(Object.keys(TONES).map(async (name) => {
    const context = new OfflineAudioContext(1, 44100, 44100);
    playTone(context, name, 0.01);
    const sizes = (await context.startRendering()).getChannelData(0).map(Math.abs);
    const [first, last] = [sizes.findIndex(Boolean), sizes.findLastIndex(Boolean)];
    const peak = (from, to) => sizes.slice(from, to).reduce((a, b) => Math.max(a, b));
    return {peak: peak(0), ends: [peak(first, first + 10), peak(last - 10, last + 1)], seconds: last / 44100};
})))"""
LISTEN = """load("ui/sound").then(({Sound}) => {
    Object.assign(window, {heard: [], felt: 0});
    const play = Sound.prototype.play;
    Sound.prototype.play = function (tone) { heard.push(tone); play.call(this, tone); };
    navigator.vibrate = () => ++felt;
})"""


@pytest.mark.server_only
def test_sounds_are_soft_and_follow_the_board_once_they_are_switched_on(play):
    player, game = play(first_click="opening", device=PHONE, prepare=lambda page: None)
    tones = player.read(RENDER)
    assert len(tones) >= 6
    for tone in tones:
        assert 0.02 < tone["peak"] < 0.12
        assert max(tone["ends"]) < 0.003
        assert tone["seconds"] < 0.9

    player.read(LISTEN)
    player.tap(middle(game))
    game.open(middle(game))
    assert player.read_when_idle("[heard, felt]") == [[], 0]
    player.menu("Options")
    player.page.get_by_label("Sound").check()
    player.press("Escape")
    _, mine, (safe, *_) = chordable(game)
    player.page.locator("#tap-switch").press("Enter")
    # A right flag and a wrong one sound alike.
    player.tap(mine, safe, mine)
    player.click(mine)
    assert player.read_when_idle("[heard, felt]") == [["area", "flag", "flag", "unflag", "lost"], 3]
