"""The Start page: making a campaign, opening one, or trying the made-up one."""

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ledger.web import bodies
from ledger.web.pages.quitting import can_quit
from ledger.web.rendering import page
from ledger.web.site import site_of


class _CampaignChoice(Struct):
    file: str | None = None
    example: str | None = None
    name: str = ""
    preset: str = ""


def show(request: Request) -> Response:
    site = site_of(request)
    manager, notices = site.manager, site.app.notices()
    return page(
        "start.html",
        presets=manager.presets(),
        campaigns=manager.campaigns(),
        notices=notices,
        has_one_open=manager.is_chosen and site.app.path.is_file(),
        can_quit=can_quit(request),
    )


async def choose(request: Request) -> Response:
    site, choice = site_of(request), await bodies.decoded(request, _CampaignChoice)
    if choice.file:
        await run_in_threadpool(site.manager.open, choice.file)
    elif choice.example:
        await run_in_threadpool(site.manager.try_the_example)
    else:
        await run_in_threadpool(site.manager.create, choice.name, choice.preset)
    site.changes.announce()
    return JSONResponse({})


ROUTES = [Route("/start", show), Route("/start", choose, methods=["POST"])]
