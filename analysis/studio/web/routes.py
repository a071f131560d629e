"""The page's files, its news, its actions and the finished reports. No request names a path."""

import asyncio
import functools
import json
from collections.abc import Callable
from importlib import resources
from pathlib import PurePath
from typing import Any

import pydantic_core
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route

from analysis.report.page import styles
from analysis.runs.folder import PAGE
from analysis.studio.actions import ACTIONS, act, checked_arguments
from analysis.studio.live.errands import SUFFIXES, folder_of
from analysis.studio.studio import Studio
from analysis.studio.views.problems import of_an_edit
from analysis.study.errors import StudyError

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_MOST_BYTES_ASKED = 200_000
_SECONDS_OF_A_WAIT = 25
_OF_THE_STUDIO: dict[str, Callable[..., Any]] = {
    action.__name__: action for action in (Studio.go_home, Studio.open_study, Studio.start_game)
}


@functools.cache
def _files() -> dict[str, str]:
    folder = resources.files(__package__) / "static"
    own = {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()}
    return own | {"report.css": styles()}


async def _file(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    if name not in _files():
        raise HTTPException(404)
    return Response(_files()[name], media_type=_TYPES[PurePath(name).suffix])


def _version(request: Request) -> int:
    given = request.query_params.get("after", "")
    return int(given) if given.isdecimal() and len(given) < 18 else 0


async def _news(request: Request) -> Response:
    board = request.app.state.studio.board
    await board.wait(_version(request), _SECONDS_OF_A_WAIT)
    return Response(board.since(_version(request)), media_type="application/json")


async def _body(request: Request) -> Any:
    body = b""
    try:
        async for piece in request.stream():
            body += piece
            if len(body) > _MOST_BYTES_ASKED:
                raise HTTPException(413)
        return pydantic_core.from_json(body)
    except (ValueError, ClientDisconnect):
        raise HTTPException(400, "The request is not JSON.") from None


async def _action(request: Request) -> Response:
    studio: Studio = request.app.state.studio
    action = (ACTIONS | _OF_THE_STUDIO).get(request.path_params["name"])
    if action is None:
        raise HTTPException(404)
    try:
        arguments = checked_arguments(action, await _body(request))
    except pydantic_core.ValidationError as error:
        first = error.errors()[0]
        raise HTTPException(400, f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None

    def carry_out() -> Any:
        if action in _OF_THE_STUDIO.values():
            return action(studio, **arguments)
        if not studio.desk or studio.desk.path.as_posix() != request.query_params.get("study"):
            raise StudyError("That study is no longer open.")
        return act(studio.desk, action, arguments)

    try:
        outcome = {"told": await asyncio.wrap_future(studio.ask(carry_out)) or []}
    except Exception as error:
        outcome = {"refused": of_an_edit(error)}
    news = studio.board.since(_version(request))
    return Response(f'{{"news":{news},{json.dumps(outcome)[1:]}', media_type="application/json")


def _report(request: Request) -> Response:
    desk, kind = request.app.state.studio.desk, request.path_params["kind"]
    try:
        if not desk or kind not in SUFFIXES:
            raise FileNotFoundError
        content = (folder_of(desk.path, kind) / PAGE).read_bytes()
    except OSError:
        raise HTTPException(404, "There is no such report yet.") from None
    # A run folder may come from anyone, so its page gets none of the studio's rights.
    policy = (
        "sandbox allow-scripts allow-modals; default-src 'none'; img-src data:;"
        " style-src 'unsafe-inline'; script-src 'unsafe-inline'; form-action 'none'"
    )
    return Response(content, media_type="text/html", headers={"Content-Security-Policy": policy})


def app_of(studio: Studio, key: str) -> Starlette:
    routes = [
        Route("/", _file),
        Route("/news", _news),
        Route("/do/{name}", _action, methods=["POST"]),
        Route("/reports/{kind}", _report),
        Route("/{name}", _file),
    ]
    app = Starlette(routes=[Mount(f"/{key}", routes=routes)])
    app.state.studio = studio
    return app
