"""The routes of a player's profile: the name, the options and a guest's private link."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pydantic import Field
from demine.errors import ServingError
from demine.table import browsers, profile
from demine.table.saver import MOVE_PATIENCE_SECONDS
from demine.web.asking import Body, body_of
from demine.web.visitors import Visitor, Visitors, visitor_of


class NameBody(Body):
    name: str


class OptionsBody(Body):
    chosen: profile.Options = Field(default_factory=dict)
    inherited: profile.Options = Field(default_factory=dict)


class ReturnBody(Body):
    key: str
    leave: bool = False


async def about(request: Request) -> Response:
    asked, visitor = OptionsBody.model_validate_json(await body_of(request)), visitor_of(request)
    if asked.chosen or asked.inherited:
        with visitor.database.writing(MOVE_PATIENCE_SECONDS) as connection:
            profile.update_options(connection, visitor.profile, asked.chosen, asked.inherited)
    with visitor.database.reading() as connection:
        options = profile.read_options(connection, visitor.profile)
        is_newcomer = profile.is_newcomer(connection, visitor.profile)
    return JSONResponse(
        {"name": visitor.name, "newcomer": is_newcomer, "guest": visitor.is_guest, "options": options}
    )


async def decline(request: Request) -> Response:
    visitor = visitor_of(request)
    with visitor.database.writing(MOVE_PATIENCE_SECONDS) as connection:
        profile.note_declined(connection, visitor.profile)
    return JSONResponse({})


async def private_key(request: Request) -> Response:
    return JSONResponse({"key": request.state.visitors.private_key(request)})


async def replace_link(request: Request) -> Response:
    return _as_guest(request, visitor_of(request), only=True)


async def come_back(request: Request) -> Response:
    asked, visitor = ReturnBody.model_validate_json(await body_of(request)), visitor_of(request)
    holder = request.state.visitors.holder_of(asked.key)
    with visitor.database.reading() as connection:
        if holder is not visitor and not asked.leave and browsers.has_played(connection, visitor.profile):
            return JSONResponse({"name": holder.name, "done": False})
    return _as_guest(request, holder)


def _as_guest(request: Request, guest: Visitor, *, only: bool = False) -> Response:
    if not guest.is_guest:
        raise ServingError("the owner's link is the one that demine prints when it starts")
    visitors: Visitors = request.state.visitors
    response = JSONResponse({"name": guest.name, "done": True})
    response.headers.append("set-cookie", visitors.guests_cookie(visitors.new_token_for(guest, only=only)))
    response.delete_cookie(f"{visitors.cookie}-owner")
    return response


async def rename(request: Request) -> Response:
    visitor = visitor_of(request)
    visitor.rename(NameBody.model_validate_json(await body_of(request)).name)
    return JSONResponse({"name": visitor.name})


def welcome_routes() -> list[Route]:
    posts = {"profile": about, "name": rename, "name/decline": decline}
    posts |= {"link": private_key, "link/replace": replace_link, "link/follow": come_back}
    return [Route(f"/api/{name}", handler, methods=["POST"]) for name, handler in posts.items()]
