"""The buttons on the GM's notices: going on with this copy or with another, and trying a backup again."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ledger.app.result import Result
from ledger.text.layout import laid_out
from ledger.text.lines import printable
from ledger.web import bodies
from ledger.web.site import site_of


class _CopyChoice(Struct):
    copy: str


async def use_copy(request: Request) -> Response:
    site, choice = site_of(request), await bodies.decoded(request, _CopyChoice)
    result = await run_in_threadpool(site.manager.go_back_to, choice.copy)
    site.changes.announce()
    return _said(result)


def keep(request: Request) -> Response:
    return _said(site_of(request).manager.keep_this_copy())


def back_up(request: Request) -> Response:
    return _said(Result(None, [], site_of(request).app.back_up() or ["The backup failed again."]))


def _said(result: Result) -> Response:
    said = [*map(str, laid_out(result.blocks)), *result.notes]
    return JSONResponse({"notes": [*map(printable, said)]})


ROUTES = [
    Route("/notices/use-copy", use_copy, methods=["POST"]),
    Route("/notices/keep", keep, methods=["POST"]),
    Route("/notices/back-up", back_up, methods=["POST"]),
]
