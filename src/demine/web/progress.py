"""The routes of the history: scores, statistics, imports, charts and drills."""

import asyncio
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demine.board.board import Board
from demine.formats import LARGEST_FILE
from demine.game.rules import rules_named
from demine.table import history
from demine.table.worker import Worker
from demine.web import progress_jobs as jobs
from demine.web.asking import Body, answer, body_of
from demine.web.study import MOST_MOVES, MoveBody

Query = TypeVar("Query", bound=BaseModel)


class CategoryQuery(BaseModel):
    board: str
    rules: str = "classic"
    first_click: str | None = None
    mode: str = "plain"

    def category(self) -> history.Category:
        rules = rules_named(self.rules)
        mode = history.CATEGORY_MODES[history.checked_category_mode(self.mode)]
        first_click = mode.first_click(self.first_click or None, rules.first_click)
        return history.Category(str(Board.parse(self.board)), rules.name, first_click.value, self.mode)


class ScoresQuery(CategoryQuery):
    before: int = Field(history.LAST_ID, ge=0, le=history.LAST_ID)


class ChartsQuery(CategoryQuery):
    latest: int | None = Field(None, ge=1, le=history.LAST_ID)


class GameQuery(BaseModel):
    game: int


class ImportQuery(BaseModel):
    name: str = ""
    game: int | None = Field(None, ge=1)


class DrillBody(Body):
    id: str = Field(max_length=64)
    moves: list[MoveBody] = Field([], max_length=MOST_MOVES)


class TryBody(Body):
    id: str = Field(max_length=64)
    clean: bool


async def _query(request: Request, kind: type[Query]) -> Query:
    """Of a request that has no use for a body."""
    await body_of(request)
    return kind.model_validate(dict(request.query_params))


async def scores(request: Request) -> Response:
    query = await _query(request, ScoresQuery)
    category = query.category()
    with request.state.table.database.reading() as connection:
        best = history.best(connection, category)
        entries, more = history.page(connection, category, query.before)
        tallies = history.tallies(connection)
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


class Progress:
    """Reviews and imports have a worker of their own, so that a chart or a drill never waits for them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._quick = Worker()
        self._slow = Worker()

    def routes(self) -> list[Route]:
        gets = {
            "scores": scores,
            "statistics": self._statistics,
            "charts": self._charts,
            "drills": self._queue,
        }
        posts = {
            "import": self._import,
            "drills/find": self._find,
            "drills/play": self._play,
            "drills/note": self._note,
        }
        return [
            *(Route(f"/api/{name}", handler) for name, handler in gets.items()),
            *(Route(f"/api/{name}", handler, methods=["POST"]) for name, handler in posts.items()),
        ]

    async def close(self) -> None:
        await asyncio.gather(self._quick.close(), self._slow.close())

    async def _statistics(self, request: Request) -> Response:
        asked = await _query(request, GameQuery)
        return await answer(request, self._quick, jobs.statistics, self._path, asked.game)

    async def _charts(self, request: Request) -> Response:
        asked = await _query(request, ChartsQuery)
        return await answer(request, self._quick, jobs.progress, self._path, asked.category(), asked.latest)

    async def _import(self, request: Request) -> Response:
        data = await body_of(request, LARGEST_FILE)
        asked = ImportQuery.model_validate(dict(request.query_params))
        return await answer(request, self._slow, jobs.import_file, self._path, data, asked.name, asked.game)

    async def _queue(self, request: Request) -> Response:
        await body_of(request)
        return await answer(request, self._quick, jobs.drill_queue, self._path)

    async def _find(self, request: Request) -> Response:
        await body_of(request)
        query = dict(request.query_params)
        category = CategoryQuery.model_validate(query).category() if query else None
        return await answer(request, self._slow, jobs.review_some, self._path, category)

    async def _play(self, request: Request) -> Response:
        asked = DrillBody.model_validate_json(await body_of(request))
        moves = [(move.cell, move.kind == "flag") for move in asked.moves]
        return await answer(request, self._quick, jobs.drill, self._path, asked.id, moves)

    async def _note(self, request: Request) -> Response:
        asked = TryBody.model_validate_json(await body_of(request))
        # Not tied to the request: the page may be left at once, and the try still counts.
        reply = await self._quick.call(jobs.note_try, self._path, asked.id, asked.clean)
        return Response(reply, media_type="application/json")
