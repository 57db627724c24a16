"""The routes of the analysis board. Their solver work is in `analysis_jobs`."""

from typing import Annotated

from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demine.board.board import Board
from demine.board.codes import COVERED
from demine.board.grid import checked_cell
from demine.board.position import Position
from demine.errors import InvalidPositionError
from demine.solver.prior import Prior
from demine.web.asking import Body, answer, answer_unbounded, body_of
from demine.web.study import analysis_jobs as jobs
from demine.web.visitors import visitor_of
from demine.web.workers import Work


class BoardBody(Body):
    board: str


class TextBody(Body):
    text: str


class PositionBody(BoardBody):
    cells: list[Annotated[int, Field(ge=0, le=255)]] = Field(fail_fast=True)
    relocated_from: int | None = Field(None, ge=0)
    no_guess: bool = False


def _board(request: Request, text: str) -> Board:
    return jobs.checked_size(Board.parse(text), visitor_of(request).profile)


async def _position(request: Request) -> tuple[Position, Prior]:
    asked = PositionBody.model_validate_json(await body_of(request))
    position = jobs.position_of(_board(request, asked.board), asked.cells)
    first = asked.relocated_from
    if first is not None and position.numbers[checked_cell(position.board.grid, first)] is None:
        raise InvalidPositionError("the cell that is given as the first click is not open")
    return position, Prior(first, asked.no_guess)


async def empty_position(request: Request) -> Response:
    board = _board(request, BoardBody.model_validate_json(await body_of(request)).board)
    return JSONResponse({"board": str(board), "cells": [COVERED] * len(board.grid)})


async def read_text(request: Request) -> Response:
    text = TextBody.model_validate_json(await body_of(request)).text
    return await answer_unbounded(request, jobs.pasted, text, visitor_of(request).profile)


async def board_code(request: Request) -> Response:
    """The body is the text or the file itself."""
    data, name = await body_of(request), request.query_params.get("name", "")
    return await answer_unbounded(request, jobs.code_of, data, name, visitor_of(request).profile)


async def write_text(request: Request) -> Response:
    position, _ = await _position(request)
    return JSONResponse({"text": str(position)})


async def analysis(request: Request) -> Response:
    (position, prior), part = await _position(request), request.url.path.rpartition("/")[2]
    return await answer(
        request, visitor_of(request).worker(Work.ANALYSIS), jobs.analysis, part, position, prior
    )


def analysis_routes() -> list[Route]:
    posts = {
        "/api/analysis/board": empty_position,
        "/api/analysis/read": read_text,
        "/api/analysis/code": board_code,
        "/api/analysis/write": write_text,
        **{f"/api/analysis/{part}": analysis for part in jobs.PARTS},
    }
    return [Route(path, handler, methods=["POST"]) for path, handler in posts.items()]
