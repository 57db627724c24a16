"""Asks the site's host for every kind of board and calls every method. It also runs under Pyodide."""

import json
from itertools import count

from replay_files import VARIANTS, rmv
from site_visit import Visit

from demine.app.host import Clock
from demine.app.methods import puzzles
from demine.app.race.dealing import deal_round
from demine.app.race.robots import Pace
from demine.app.race.settings import RaceSettings
from demine.board.shapes import kinds
from demine.game.modes import Mode
from demine.relatives.catalog import CATALOG

# Beyond 32 and 64 bits, since the browser's Python has the shorter machine words.
SEEDS = "7", str(2**32 + 5), str(-(10**30))
STEPS = 4
POSITION = "4x3x3\n121H\nHFHH\nHH*_"
CELLS = bytes([1, 253, 253, 253])
PASSING_FIELDS = {"game", "file", "ack", "version"}
"""Ids that are drawn at random, and the version, which an old install has wrong."""


class Survey(Visit):
    def __init__(self, folder):
        super().__init__(folder)
        self.host._application.host.clock = Clock(lambda: 0, lambda: 1_800_000_000 * 10**9)
        self.notes, self.called = {}, set()
        self.join()

    def call(self, method, /, **arguments):
        self.called.add(method)
        return super().call(method, **arguments)

    def note(self, method, label="", /, **arguments):
        answer = self.call(method, **arguments)
        self.notes[f"{method} {label}"] = len(answer) if isinstance(answer, bytes) else answer
        return answer

    def play(self, label, steps=STEPS, **settings):
        """Notes all that a page is told: the deal, a hint, the odds, the computer's moves and the code."""
        self.replies["classic"].clear()
        view = self.ask("new", **settings)
        self.ask("open", cell=view["start"] or 0)
        for kind, fields in ("hint", {}), ("hint", {}), ("overlay", {"on": True}), ("overlay", {"on": False}):
            self.ask(kind, **fields)
        for _ in range(steps):
            if self.ask("step")["result"]:
                break
        self.notes[label] = [*self.replies["classic"]]
        self.notes[f"{label}, its mines"] = sorted(self._session.recorder.game.layout.mines)

    @property
    def _session(self):
        return self.host._application.session(self.host._player, "classic")

    def boards(self):
        for number, kind in enumerate(kinds()):
            board = f"{kind}:beginner"
            for place, mode in enumerate(Mode):
                self.play(
                    f"{board} {mode}", board=board, mode=mode, seed=SEEDS[(number + place) % len(SEEDS)]
                )
            self.play(f"{board} daily", 0, board=board, daily=True)
            self.play(f"{board} by its code", 0, code=self.ask("share")["code"])
        for difficulty in "easy", "medium", "hard", "evil":
            self.play(difficulty, 0, board="intermediate", difficulty=difficulty, seed="1")
        for board in "expert", "30x16/170":
            self.play(f"{board} daily", 0, board=board, daily=True)
        self.play("a past day", 1000, board="beginner", day="2020-02-29")
        self.notes["the calendar"] = self.call("daily.calendar", day="2020-02-01")["boards"]
        self.play("a whole game", 1000, board="intermediate", mode="plain", seed="3")

    def relatives(self):
        for name in CATALOG:
            if CATALOG[name].rules:
                self.join(name)
                for seed in SEEDS:
                    self.notes[f"{name} {seed}"] = self.ask("new", name, options={}, seed=seed)
                    game = self.host._application.session(self.host._player, name)._saved.game
                    self.notes[f"{name} {seed}, its secrets"] = repr(game)
            else:
                self.join(name, seed=SEEDS[1])
                self.ask("look", name, x=-1, y=-1, width=3, height=3)
                for x in range(8):
                    self.tell("work", name, tool="dig", x=x, y=3)
                self.ask("look", name, x=-1, y=-1, width=3, height=3)
                [field] = self.host._application._fields._rooms.values()
                ground = field._field.world.ground
                self.notes[name] = [ground[x, y] for x in range(-40, 40) for y in range(-40, 40)]
            self.note("relatives.scores", name, name=name)
        self.call("relatives.scores", name="vines", seed=SEEDS[1])
        self.note("relatives.catalog")
        cards = {"clues": [[5, 1]] * 10, "cards": [None] * 25, "level": 1}
        self.note("relatives.ask", name="flip", question="odds", keywords=cards)

    def races(self):
        self.join("race", code=self.call("races.create", settings={}, robots=["steady"]))
        self.notes["races.mine"] = self.call("races.mine")["usual"]
        for mode in Mode.PLAIN, Mode.NO_GUESS:
            dealt = deal_round(RaceSettings(mode=mode).checked(), [Pace.STEADY], int(SEEDS[2]))
            self.notes[f"a race, {mode}"] = dealt.robots[Pace.STEADY].to_data()

    def study(self):
        self.note("analysis.empty", board="hex:3x3/2")
        position = self.note("analysis.read", text=POSITION)
        self.note("analysis.write", position=position)
        for part in "odds", "play", "reasons":
            self.note("analysis.study", part, part=part, position=position)
        guess = self.call("analysis.read", text="6x5x7\n1HHHHH\nHHHHHH\nHHHHHH\nHHHHHH\nHHHHHH\n")
        self.note("analysis.think", position=guess, level=0, played=[19])
        self.note("review.odds", board="4x1/1", data=CELLS)
        self.note("review.proof", board="4x1/1", data=CELLS, opened=[2])
        for lesson in self.note("lessons.course", shape="square"):
            self.note("lessons.play", lesson["name"], lesson=lesson["name"], shape="square", seed=2)
        self.note("screenshots.read", data=bytes(4 * 64 * 64), decoded=[64, 64])
        self.note("boards.offer")
        self.note("boards.code", name="a.rmv", data=VARIANTS["1.rmv"])
        self.note("boards.name", board="30x16/99")
        self.note("boards.geometry", grid="penrose:5x5")
        self.note("boards.outline", drawing="##.\n###")

    def puzzles(self):
        fresh_seed, puzzles.fresh_seed = puzzles.fresh_seed, count().__next__
        try:
            for mode in "rated", "streak", "several-numbers", "mine-total":
                code = self.note("puzzles.deal", mode, mode=mode)
                self.note("puzzles.prepare", mode, mode=mode)
                self.note("puzzles.play", mode, code=code, gives_up=True)
        finally:
            puzzles.fresh_seed = fresh_seed
        self.note("drills.play", "a puzzle", id=code)

    def files(self):
        names = {"gb18030": "王小明", "cp1251": "Владимир Петров", "cp1252": "Jürgen Müller"}
        replays = {f"{codec}.rmv": rmv(1, name=name.encode(codec)) for codec, name in names.items()}
        for name, data in (VARIANTS | replays).items():
            source = {"file": self.note("review.upload", name, name=name, data=data)["file"]}
            self.note("review.show", name, source=source)
        self.note("history.add", **source)
        self.call("review.download", source=source, format="evf")
        for kind in "rawvf", "json":
            self.note("review.download", kind, source=source, format=kind)
        self.note("review.play_on", source=source, moves=1, abandon=True)
        self.note("history.players")
        self.note("history.imported_bests", whose=names["cp1252"])
        self.note("history.set_own_name", name=names["cp1252"], is_own=True)

    def history(self):
        category = self.ask("new", board="9x9/10", mode="plain", seed="2")["category"]
        for cell in range(81):
            self.ask("open", cell=cell)
        game = self.note("review.latest")
        self.note("review.show", source={"game": game})
        self.note("review.regrade", source={"game": game}, ratings=[])
        self.note("review.clicks", source={"game": game})
        self.note("history.statistics", game=game)
        self.note("drills.find", category=category)
        self.note("history.scores", category=category)
        self.note("history.progress", category=category)
        drill = self.note("drills.queue")["drills"]["queue"][0]
        self.note("drills.play", id=drill)
        self.note("drills.note", id=drill, clean=True)
        self.note("profile.rename", name="Zoë")
        self.note("profile.decline_name")
        self.note("profile.about", chosen={"theme": "dark"})
        backup = self.backup()
        self.note("history.delete", game=game)
        self.notes["restoring"] = self.finish(self.call("backup.restore", data=backup))["told"]
        self.note("backup.stop", task=self.call("backup.make"))

    def backup(self):
        self.finish(task := self.call("backup.make"))
        return self.call("backup.file", task=task)

    def finish(self, task):
        while (step := self.call("backup.step", task=task))["progress"]:
            pass
        return step


def _steady(value):
    """Without the passing fields, or the last digits, in which two maths libraries may differ."""
    if isinstance(value, dict):
        return {name: _steady(part) for name, part in value.items() if name not in PASSING_FIELDS}
    if isinstance(value, list):
        return [*map(_steady, value)]
    return round(value, 9) if isinstance(value, float) else value


def everything(folder):
    """As JSON: what was noted, and the names of the methods that were called."""
    survey = Survey(folder)
    try:
        parts = survey.study, survey.files, survey.history, survey.puzzles, survey.relatives, survey.races
        for part in *parts, survey.boards:
            part()
    finally:
        survey.host.discard()
    return json.dumps([_steady(survey.notes), sorted(survey.called)])
