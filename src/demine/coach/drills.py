"""Drills: the deductions that a player missed, or was slow to find, as exercises."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from demine.board.codes import BLANK, COVERED, FLAG, MINE
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.exercises import Aim, Exercise
from demine.coach.review import review as review_of
from demine.coach.review.judge import hardest, proof_against
from demine.coach.review.results import Grade, GradedMove, Review
from demine.game.record import Mover, refusing_bad_data
from demine.game.recorder import Recorder
from demine.game.replay import Replay
from demine.solver.proofs import chain_to
from demine.solver.proofs.arguments import Deduction
from demine.solver.proofs.certainties import Certainties
from demine.solver.proofs.prover import Prover
from demine.solver.proofs.words import technique_of
from demine.solver.steps import Technique

MOST_DRILLS = 8
MOST_CELLS = 10_000
LONG_THINK_MS = 3_000
MOST_WANTED = 3
_PLAIN_FIELDS = "reason", "text", "index", "near"


@dataclass(frozen=True)
class Drill:
    exercise: Exercise
    technique: Technique
    reason: str
    """Why it was made: `mine`, `needless-guess` or `long-think`."""
    text: str
    """What happened in the game, without giving the answer away."""
    index: int
    """How many of the record's moves came before the one that it is made from."""
    near: int
    """A cell that answers it, for a page that can show only part of the board."""

    @property
    def id(self) -> str:
        """The same for the same position and aim, whichever game they come from."""
        return sha256(f"{self.exercise.aim}\n{self.exercise.position}".encode()).hexdigest()[:16]

    def to_json(self) -> bytes:
        """As the history keeps it."""
        exercise = self.exercise
        assert exercise.layout is not None
        data = {
            **{name: getattr(self, name) for name in ("technique", *_PLAIN_FIELDS)},
            "position": str(exercise.position),
            "mines": sorted(exercise.layout.mines),
            "aim": exercise.aim,
            "wanted": exercise.wanted,
        }
        return json.dumps(data).encode()

    @classmethod
    def from_json(cls, text: bytes) -> "Drill":
        with refusing_bad_data():
            data = json.loads(text)
            position = Position.parse(data["position"])
            layout = Layout(position.board.grid, data["mines"])
            exercise = Exercise(position, layout, Aim(data["aim"]), data["wanted"])
            return cls(exercise, Technique(data["technique"]), *(data[name] for name in _PLAIN_FIELDS))


def drills_of(replay: Replay, review: Review | None = None) -> list[Drill]:
    """The costliest mistakes first, then the long thinks. Pass the replay's review if it is at hand."""
    if len(replay.board.grid) > MOST_CELLS:
        return []
    drills: dict[tuple[int, Technique], Drill] = {}
    inherited = replay.record.inherited_moves
    own = [move for move in _worth_drilling(review or review_of(replay)) if move.index >= inherited]
    for move in own[: 3 * MOST_DRILLS]:
        if len(drills) < MOST_DRILLS and (drill := _drill(replay, move)):
            # Guess after guess can pass over the same safe cell.
            drills.setdefault((drill.near, drill.technique), drill)
    return list({drill.id: drill for drill in drills.values()}.values())


def _worth_drilling(review: Review) -> Iterator[GradedMove]:
    missed = [move for move in review.moves if move.steps and move.by is Mover.PLAYER]
    yield from sorted(missed, key=lambda move: (not move.fatal, -(move.cost or 0.0)))
    for move in (review.moves[place] for place in review.thinks):
        is_hard = move.grade is Grade.SAFE and move.technique is not Technique.ONE_NUMBER
        if is_hard and move.think_ms >= LONG_THINK_MS:
            yield move


def _drill(replay: Replay, move: GradedMove) -> Drill | None:
    game = Recorder(replay.record.cut_at(move.index))
    certain = Certainties(game.position)
    if move.grade is Grade.MINE:
        chain = proof_against(certain, move, sorted(certain.analysis.mines.intersection(move.opened)))
        reason, text = str(move.grade), "Here you opened a cell that was provably a mine."
    elif move.better is not None:
        chain = chain_to(certain, move.better)
        reason, text = str(move.grade), "Here you guessed, although a cell was provably safe."
    else:
        chains = filter(None, (chain_to(certain, cell) for cell in move.opened))
        chain = max(chains, key=lambda chain: list(Technique).index(hardest(chain)), default=[])
        reason, text = "long-think", f"Here you thought for {move.think_ms / 1000:.1f} s."
    if not chain:
        return None
    technique = hardest(chain)
    in_order = chain[::-1] if technique is Technique.ONE_NUMBER else chain
    key = next(each for each in in_order if technique_of(each) is technique)
    cells = key.argument.safe or key.argument.mines
    aim = Aim.SAFE if key.argument.safe else Aim.MINES
    assert game.game.layout is not None
    # One safe cell can open many, and so could finish a longer task by itself.
    wanted = 1 if aim is Aim.SAFE else min(len(cells), MOST_WANTED)
    exercise = Exercise(_up_to(certain, key), game.game.layout, aim, wanted)
    return Drill(exercise, technique, reason, text, move.index, min(cells))


def _up_to(certain: Certainties, key: Deduction) -> Position:
    """The position without its flags, and with everything done that is easier than the key deduction."""
    position, technique = certain.position, technique_of(key)
    codes = bytearray(position.codes.replace(bytes([FLAG]), bytes([COVERED])))
    is_easiest = technique is Technique.ONE_NUMBER
    easier = [technique] if is_easiest else list(Technique)[: list(Technique).index(technique)]
    for deduction in Prover(certain).deductions():
        if technique_of(deduction) not in easier:
            break
        for cell in deduction.argument.mines - key.argument.mines:
            codes[cell] = MINE
        for cell in () if is_easiest else deduction.argument.safe:
            codes[cell] = BLANK
    return Position.from_codes(position.board, bytes(codes))
