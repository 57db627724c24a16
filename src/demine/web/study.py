"""The routes of the analysis board and the tutorial. Their solver work is in `study_jobs`."""

import asyncio
from typing import Annotated, Literal

from pydantic import Field
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demine.board import position_text
from demine.board.board import Board
from demine.board.codes import COVERED
from demine.board.layout import Layout
from demine.board.position import Position
from demine.coach.lessons import course
from demine.errors import InvalidPositionError, MissingTotalError
from demine.formats import read_all
from demine.formats.conversion import position_to_solve, solved
from demine.table.worker import Worker
from demine.web import study_jobs as jobs
from demine.web.asking import Body, answer, body_of

MOST_MOVES = 100


class BoardBody(Body):
    board: str


class TextBody(Body):
    text: str


class PositionBody(BoardBody):
    cells: list[Annotated[int, Field(ge=0, le=255)]]

    def position(self) -> Position:
        return jobs.position_of(jobs.checked_size(Board.parse(self.board)), self.cells)


class MoveBody(Body):
    kind: Literal["open", "flag"]
    cell: int


class LessonBody(Body):
    lesson: str
    shape: str
    seed: int = Field(ge=0, lt=2**53)
    moves: list[MoveBody] = Field([], max_length=MOST_MOVES)


async def empty_position(request: Request) -> Response:
    board = jobs.checked_size(Board.parse(BoardBody.model_validate_json(await body_of(request)).board))
    return JSONResponse({"board": str(board), "cells": [COVERED] * len(board.grid)})


async def read_text(request: Request) -> Response:
    text = TextBody.model_validate_json(await body_of(request)).text
    return JSONResponse(jobs.shown(await asyncio.to_thread(_pasted, text)))


def _pasted(text: str) -> Position:
    """Rows alone will do, since the page has a field for the total. A layout opens at its first click."""
    try:
        content, *others = read_all(text.encode(errors="replace"), "pasted.mine")
    except MissingTotalError:
        content, others = Position._from_codes(*position_text.parse(text, needs_total=False)), []
    if others:
        raise InvalidPositionError(f"this is {1 + len(others):,} boards: paste one at a time")
    jobs.checked_size(content.board)
    if isinstance(content, Layout) and content.start is None:
        return solved(content)
    return position_to_solve(content)[0]


async def write_text(request: Request) -> Response:
    return JSONResponse({"text": str(PositionBody.model_validate_json(await body_of(request)).position())})


async def lessons(request: Request) -> Response:
    listed = [
        {"name": lesson.name, "technique": lesson.technique, "title": lesson.title, "idea": lesson.idea}
        for lesson in course(request.query_params.get("shape", ""))
    ]
    return JSONResponse({"lessons": listed})


class Study:
    """Each page has a worker of its own, so a long analysis delays neither a lesson nor the game."""

    def __init__(self) -> None:
        self._analyst = Worker()
        self._tutor = Worker()

    def routes(self) -> list[Route]:
        posts = {
            "/api/analysis/board": empty_position,
            "/api/analysis/read": read_text,
            "/api/analysis/write": write_text,
            **{f"/api/analysis/{part}": self._analysis for part in jobs.PARTS},
            "/api/lesson": self._lesson,
        }
        return [
            Route("/api/lessons", lessons),
            *(Route(path, handler, methods=["POST"]) for path, handler in posts.items()),
        ]

    async def close(self) -> None:
        await asyncio.gather(self._analyst.close(), self._tutor.close())

    async def _analysis(self, request: Request) -> Response:
        position = PositionBody.model_validate_json(await body_of(request)).position()
        part = request.url.path.rpartition("/")[2]
        return await answer(request, self._analyst, jobs.analysis, part, position)

    async def _lesson(self, request: Request) -> Response:
        asked = LessonBody.model_validate_json(await body_of(request))
        moves = [(move.cell, move.kind == "flag") for move in asked.moves]
        return await answer(request, self._tutor, jobs.lesson, asked.lesson, asked.shape, asked.seed, moves)
