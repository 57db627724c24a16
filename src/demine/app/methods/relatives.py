"""The related games: their catalogue, their best scores, and the questions that each answers."""

from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from msgspec import Raw, Struct

from demine.app.player import Player
from demine.app.registry import Method, encode, method
from demine.app.session import seed_of
from demine.errors import RefusedMoveError
from demine.relatives.catalog import CATALOG, OWN_FIELD_BLURB, Listing
from demine.relatives.relative import rules_of
from demine.storage.relatives import BestScore


class ScoreTable(Struct):
    category: str
    best: list[BestScore]


def _listing(name: str) -> Listing:
    if name not in CATALOG:
        raise RefusedMoveError(f"the related games are {', '.join(CATALOG)}")
    return CATALOG[name]


@method
def catalog(player: Player) -> list[Listing]:
    own = {} if player.host.is_installed else {"vines": replace(CATALOG["vines"], blurb=OWN_FIELD_BLURB)}
    return list((CATALOG | own).values())


@method
def scores(player: Player, name: str, seed: str | None = None) -> list[ScoreTable]:
    is_shared, best = _listing(name).rules is None, player.store.relatives.best(name)
    if is_shared:
        best = player.host.store.field_scores(seed_of(seed)) | (best if seed is None else {})
    return [ScoreTable(*table) for table in best.items()]


@method
async def ask(player: Player, name: str, question: str, keywords: dict[str, Any]) -> Annotated[Raw, Any]:
    function = rules_of(name).QUESTIONS.get(question) if _listing(name).rules else None
    if function is None:
        raise RefusedMoveError(f"{name} has no such question")
    return await player.answer(
        "question", partial(function, **Method(function, 0).arguments(encode(keywords)))
    )
