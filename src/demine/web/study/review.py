"""The routes of the review page. Their work is in `review_jobs`."""

from collections.abc import Callable
from typing import Literal

from pydantic import BaseModel, Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demine.board.board import Board
from demine.board.shapes.lattice import MAX_CELLS
from demine.game.game import Status
from demine.solver.prior import Prior
from demine.table.history import LAST_ID, latest_id
from demine.table.worker import Caller
from demine.web.asking import answer, body_of, result_of
from demine.web.limits import check_board, largest_file
from demine.web.study import review_jobs as jobs
from demine.web.study.requests import GameQuery
from demine.web.visitors import visitor_of
from demine.web.workers import Work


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


class OddsQuery(PositionQuery):
    relocated_from: int | None = Field(None, ge=0, lt=MAX_CELLS)
    no_guess: bool = False


class ProofQuery(PositionQuery):
    cells: str = Field(pattern=r"^[0-9]{1,7}(,[0-9]{1,7}){0,99}$")


def _stored(request: Request) -> jobs.Stored:
    game = GameQuery.model_validate(dict(request.query_params)).game
    visitor = visitor_of(request)
    return jobs.Stored(visitor.database.path, visitor.profile, game)


async def _source(request: Request) -> jobs.Source:
    """The server keeps no file, so each request brings its own."""
    profile = visitor_of(request).profile
    data = await body_of(request, largest_file(profile))
    if "game" in request.query_params:
        return _stored(request)
    query = FileQuery.model_validate(dict(request.query_params))
    return jobs.Uploaded(profile, data, query.name, query.pick)


async def latest(request: Request) -> Response:
    visitor = visitor_of(request)
    with visitor.database.reading() as connection:
        return JSONResponse({"game": latest_id(connection, visitor.profile)})


def _worker(request: Request) -> Caller:
    return visitor_of(request).worker(Work.REVIEW)


async def _open(request: Request) -> Response:
    return await answer(request, _worker(request), jobs.opened, await _source(request))


async def _bbbv(request: Request) -> Response:
    await body_of(request)
    return await answer(request, _worker(request), jobs.bbbv, _stored(request))


async def _odds(request: Request) -> Response:
    query = OddsQuery.model_validate(dict(request.query_params))
    return await _on_position(request, jobs.odds, query.board, Prior(query.relocated_from, query.no_guess))


async def _proof(request: Request) -> Response:
    query = ProofQuery.model_validate(dict(request.query_params))
    cells = [int(cell) for cell in query.cells.split(",")]
    return await _on_position(request, jobs.proof, query.board, cells)


async def _on_position(
    request: Request, job: Callable[..., bytes], board: str, *arguments: object
) -> Response:
    looks = await body_of(request, MAX_CELLS)
    check_board(Board.parse(board), visitor_of(request).profile)
    return await answer(request, _worker(request), job, looks, board, *arguments)


async def _download(request: Request) -> Response:
    query = DownloadQuery.model_validate(dict(request.query_params))
    return await answer(request, _worker(request), jobs.download, await _source(request), query.format)


async def _play(request: Request) -> Response:
    query = PlayQuery.model_validate(dict(request.query_params))
    source = await _source(request)
    record = await result_of(request, _worker(request), jobs.record_to_play, source, query.moves)
    with request.state.rooms.visit(visitor_of(request)) as room:
        if room.table.status is Status.PLAYING and not query.abandon:
            return JSONResponse({"started": False})
        await room.play_on(record)
    return JSONResponse({"started": True})


def review_routes() -> list[Route]:
    posts = {"open": _open, "odds": _odds, "proof": _proof, "download": _download, "play": _play}
    return [
        Route("/api/review/latest", latest),
        Route("/api/review/bbbv", _bbbv),
        *(Route(f"/api/review/{name}", handler, methods=["POST"]) for name, handler in posts.items()),
    ]
