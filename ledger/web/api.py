"""The routes that programs may rely on: /api/status and /api/do. /api/stream is in `streams`."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.app.result import Result, json_line
from ledger.app.screen.overview import current_overview
from ledger.app.serving.remote import SentLine
from ledger.web import bodies
from ledger.web.site import site_of


class _LineBody(Struct):
    line: str
    id: str | int | None = None


def status(request: Request) -> Response:
    return _json(current_overview(site_of(request).app, request.state.players).status)


async def do(request: Request) -> Response:
    site, body = site_of(request), await bodies.decoded(request, _LineBody)
    result = await run_in_threadpool(
        site.manager.remote.do, SentLine(body.line, None if body.id is None else str(body.id))
    )
    assert isinstance(result, Result), "no question is asked of a program"
    site.changes.announce()
    notices = [str(notice) for notice in await run_in_threadpool(site.app.notices)]
    return _json(result.data | {"notices": notices} if notices else result.data)


def _json(data: object) -> Response:
    return Response(json_line(data), media_type="application/json")


ROUTES = [Route("/api/status", status), Route("/api/do", do, methods=["POST"])]
