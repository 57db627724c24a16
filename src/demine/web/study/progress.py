"""The routes of the history: scores, statistics, imports, charts and drills."""

from collections.abc import Callable
from dataclasses import asdict
from typing import TypeVar

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demine.board.board import Board
from demine.game.modes import first_click_in
from demine.game.rules import rules_named
from demine.table import history
from demine.web.asking import Body, answer, body_of
from demine.web.limits import largest_file
from demine.web.study import progress_jobs as jobs
from demine.web.study.requests import ExerciseBody, GameQuery
from demine.web.visitors import visitor_of
from demine.web.workers import Work

Query = TypeVar("Query", bound=BaseModel)


class CategoryQuery(BaseModel):
    board: str
    rules: str = "classic"
    first_click: str | None = None
    mode: str = "plain"
    player: str | None = None
    """Whose imported games are meant. Without one, the player's own games are."""

    def category(self) -> history.Category:
        rules = rules_named(self.rules)
        mode = history.CATEGORY_MODES[history.checked_category_mode(self.mode)]
        first_click = first_click_in(mode, self.first_click or None, rules.first_click)
        return history.Category(str(Board.parse(self.board)), rules.name, first_click.value, self.mode)


class PlayerQuery(BaseModel):
    player: str | None = None


class ScoresQuery(CategoryQuery):
    before: int = Field(history.LAST_ID, ge=0, le=history.LAST_ID)


class ChartsQuery(CategoryQuery):
    latest: int | None = Field(None, ge=1, le=history.LAST_ID)


class ImportQuery(BaseModel):
    name: str = ""
    game: int | None = Field(None, ge=1)


class DrillBody(ExerciseBody):
    id: str = Field(max_length=64)


class TryBody(Body):
    id: str = Field(max_length=64)
    clean: bool


class DeleteBody(Body):
    game: int | None = None
    player: str | None = None


class OwnBody(Body):
    name: str = Field(max_length=255)
    is_own: bool


async def _players(request: Request) -> Response:
    return await _answer(request, Work.HISTORY, jobs.players, (await _query(request, PlayerQuery)).player)


async def _delete(request: Request) -> Response:
    asked = DeleteBody.model_validate_json(await body_of(request))
    return await _answer(request, Work.HISTORY, jobs.delete, asked.game, asked.player)


async def _own(request: Request) -> Response:
    asked = OwnBody.model_validate_json(await body_of(request))
    return await _answer(request, Work.HISTORY, jobs.set_own_name, asked.name, asked.is_own)


async def _query(request: Request, kind: type[Query]) -> Query:
    """Of a request that has no use for a body."""
    await body_of(request)
    return kind.model_validate(dict(request.query_params))


async def scores(request: Request) -> Response:
    query = await _query(request, ScoresQuery)
    category, visitor = query.category(), visitor_of(request)
    with visitor.database.reading() as connection:
        best = history.best(connection, visitor.profile, category)
        entries, more = history.page(connection, visitor.profile, category, query.before, query.player)
        tallies = history.tallies(connection, visitor.profile)
    tally = tallies.get(category, history.Tally())
    return JSONResponse(
        {
            "best": [asdict(entry) for entry in best],
            **asdict(tally),
            "win_rate": tally.win_rate,
            "history": [asdict(entry) for entry in entries],
            "more": more,
            "categories": [
                {**asdict(other), "games": counts.games, "played": counts.played}
                for other, counts in tallies.items()
            ],
        }
    )


async def _answer(request: Request, work: Work, job: Callable[..., bytes], *arguments: object) -> Response:
    """Every job is told the file and whose games it is about."""
    visitor = visitor_of(request)
    return await answer(
        request, visitor.worker(work), job, visitor.database.path, visitor.profile, *arguments
    )


async def _statistics(request: Request) -> Response:
    asked = await _query(request, GameQuery)
    return await _answer(request, Work.HISTORY, jobs.statistics, asked.game)


async def _charts(request: Request) -> Response:
    asked = await _query(request, ChartsQuery)
    return await _answer(request, Work.HISTORY, jobs.progress, asked.category(), asked.latest, asked.player)


async def _import(request: Request) -> Response:
    data = await body_of(request, largest_file(visitor_of(request).profile))
    asked = ImportQuery.model_validate(dict(request.query_params))
    return await _answer(request, Work.SEARCH, jobs.import_file, data, asked.name, asked.game)


async def _queue(request: Request) -> Response:
    await body_of(request)
    return await _answer(request, Work.HISTORY, jobs.drill_queue)


async def _find(request: Request) -> Response:
    await body_of(request)
    query = dict(request.query_params)
    category = CategoryQuery.model_validate(query).category() if query else None
    return await _answer(request, Work.SEARCH, jobs.review_some, category, query.get("player"))


async def _play(request: Request) -> Response:
    asked = DrillBody.model_validate_json(await body_of(request))
    return await _answer(request, Work.HISTORY, jobs.drill, asked.id, asked.calls())


async def _note(request: Request) -> Response:
    asked = TryBody.model_validate_json(await body_of(request))
    # Not tied to the request: the page may be left at once, and the try still counts.
    visitor = visitor_of(request)
    reply = await visitor.worker(Work.HISTORY).call(
        jobs.note_try, visitor.database.path, visitor.profile, asked.id, asked.clean
    )
    return Response(reply, media_type="application/json")


def progress_routes() -> list[Route]:
    gets = {"scores": scores, "statistics": _statistics, "charts": _charts, "drills": _queue}
    posts = {"import": _import, "drills/find": _find, "drills/play": _play, "drills/note": _note}
    gets |= {"players": _players}
    posts |= {"delete": _delete, "players/own": _own}
    return [
        *(Route(f"/api/{name}", handler) for name, handler in gets.items()),
        *(Route(f"/api/{name}", handler, methods=["POST"]) for name, handler in posts.items()),
    ]
