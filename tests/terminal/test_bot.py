from app_support import settings
from terminal_support import on_a_loop, playing

from demine.processes.bot import WatchedBot

BOT = "def choose(position):\n    print('noise')\n    return 0\n"


@on_a_loop
async def test_a_named_bot_plays_until_it_fails_and_prints_nothing(tmp_path, monkeypatch, capfd):
    (tmp_path / "[b]ot.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    bot = WatchedBot("[b]ot.py:choose", may_print=False)
    async with playing(settings("9x9/30"), bot=bot) as player:
        assert "Press w to watch [b]ot.py:choose play" in player.text
        await player.press("w", "w")
        await player.until("which is already open")
        assert player.session.recorder.position.numbers[0] is not None
        assert not player.app.controls.driver.is_watching
    await bot.close()
    assert "noise" not in "".join(capfd.readouterr())
