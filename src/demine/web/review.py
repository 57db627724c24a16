"""The routes of the review page. Their work is in `review_jobs`."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demine.board.shapes.lattice import MAX_CELLS
from demine.formats import LARGEST_FILE
from demine.game.game import Status
from demine.table.history import LAST_ID, latest_id
from demine.table.worker import Worker
from demine.web import review_jobs as jobs
from demine.web.asking import answer, body_of, result_of
from demine.web.progress import GameQuery


class FileQuery(BaseModel):
    name: str
    pick: int = Field(1, ge=1)


class DownloadQuery(BaseModel):
    format: Literal["evf", "rawvf", "json"]


class PlayQuery(BaseModel):
    moves: int = Field(ge=0, le=LAST_ID)
    abandon: bool = False


class PositionQuery(BaseModel):
    board: str


class ProofQuery(PositionQuery):
    cells: str = Field(pattern=r"^[0-9]{1,7}(,[0-9]{1,7}){0,99}$")


def _stored(request: Request) -> jobs.Stored:
    game = GameQuery.model_validate(dict(request.query_params)).game
    return jobs.Stored(request.state.table.database.path, game)


async def _source(request: Request) -> jobs.Source:
    """The server keeps no file, so each request brings its own."""
    data = await body_of(request, LARGEST_FILE)
    if "game" in request.query_params:
        return _stored(request)
    query = FileQuery.model_validate(dict(request.query_params))
    return jobs.Uploaded(data, query.name, query.pick)


async def latest(request: Request) -> Response:
    with request.state.table.database.reading() as connection:
        return JSONResponse({"game": latest_id(connection)})


class Reviewer:
    """It has a worker of its own, so a long review delays neither an analysis nor the game."""

    def __init__(self) -> None:
        self._worker = Worker()

    def routes(self) -> list[Route]:
        posts = {
            "open": self._open,
            "odds": self._odds,
            "proof": self._proof,
            "download": self._download,
            "play": self._play,
        }
        return [
            Route("/api/review/latest", latest),
            Route("/api/review/bbbv", self._bbbv),
            *(Route(f"/api/review/{name}", handler, methods=["POST"]) for name, handler in posts.items()),
        ]

    async def close(self) -> None:
        await self._worker.close()

    async def _open(self, request: Request) -> Response:
        return await answer(request, self._worker, jobs.opened, await _source(request))

    async def _bbbv(self, request: Request) -> Response:
        await body_of(request)
        return await answer(request, self._worker, jobs.bbbv, _stored(request))

    async def _odds(self, request: Request) -> Response:
        query = PositionQuery.model_validate(dict(request.query_params))
        return await self._on_position(request, jobs.odds, query.board)

    async def _proof(self, request: Request) -> Response:
        query = ProofQuery.model_validate(dict(request.query_params))
        cells = [int(cell) for cell in query.cells.split(",")]
        return await self._on_position(request, jobs.proof, query.board, cells)

    async def _on_position(self, request: Request, job: Callable[..., bytes], *arguments: object) -> Response:
        return await answer(request, self._worker, job, await body_of(request, MAX_CELLS), *arguments)

    async def _download(self, request: Request) -> Response:
        query = DownloadQuery.model_validate(dict(request.query_params))
        return await answer(request, self._worker, jobs.download, await _source(request), query.format)

    async def _play(self, request: Request) -> Response:
        query = PlayQuery.model_validate(dict(request.query_params))
        source = await _source(request)
        record = await result_of(request, self._worker, jobs.record_to_play, source, query.moves)
        if request.state.table.status is Status.PLAYING and not query.abandon:
            return JSONResponse({"started": False})
        await request.state.room.play_on(record)
        return JSONResponse({"started": True})
