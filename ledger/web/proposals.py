"""The GM's side of the seats: granting and withdrawing them, and dealing with what they propose."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ledger.app.result import Result
from ledger.web import bodies
from ledger.web.lines import recorded
from ledger.web.site import site_of


class _Tap(Struct):
    number: int = 0
    said: str = ""
    force: bool = False
    at_once: bool = False


async def grant(request: Request) -> Response:
    tap = await bodies.decoded(request, _Tap)
    return await _done(request, partial(site_of(request).seats.grant, request.path_params["id"], tap.at_once))


async def withdraw(request: Request) -> Response:
    return await _done(request, partial(site_of(request).seats.withdraw, request.path_params["id"]))


async def dismiss_loss(request: Request) -> Response:
    return await _done(request, site_of(request).seats.dismiss_loss)


async def take(request: Request) -> Response:
    tap = await bodies.decoded(request, _Tap)
    return await _done(request, partial(site_of(request).proposals.take, request.path_params["id"], tap.force))


async def answer(request: Request) -> Response:
    proposals, tap = site_of(request).proposals, await bodies.decoded(request, _Tap)
    return await _done(request, partial(proposals.answer, request.path_params["id"], tap.number, tap.said))


async def decline(request: Request) -> Response:
    return await _done(request, partial(site_of(request).proposals.decline, request.path_params["id"]))


async def _done(request: Request, work: Callable[[], Result | None]) -> Response:
    site, result = site_of(request), await run_in_threadpool(work)
    if result is None:
        site.changes.announce()
        return JSONResponse({"notes": []})
    backed_up = await run_in_threadpool(site.app.back_up_after, result)
    return await recorded(request, result._replace(notes=[*result.notes, *backed_up]))


ROUTES = [
    Route("/seats/dismiss-loss", dismiss_loss, methods=["POST"]),
    Route("/seats/{id}/grant", grant, methods=["POST"]),
    Route("/seats/{id}/withdraw", withdraw, methods=["POST"]),
    Route("/proposals/{id}/take", take, methods=["POST"]),
    Route("/proposals/{id}/answer", answer, methods=["POST"]),
    Route("/proposals/{id}/decline", decline, methods=["POST"]),
]
