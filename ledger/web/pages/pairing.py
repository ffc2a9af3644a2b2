"""Where a tablet, or a program on another computer, trades a pairing code for a key of its own."""

from urllib.parse import parse_qs

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from ledger.model import limits
from ledger.text.lines import printable
from ledger.web import bodies
from ledger.web.guard import keep_in_cookie
from ledger.web.refusals import Denied
from ledger.web.rendering import page
from ledger.web.site import site_of


class _Program(Struct):
    name: str = ""


async def show(request: Request) -> Response:
    """Ask before using the code up, since a camera or a chat may fetch an address only to preview it."""
    _check_the_code(request)
    return page("pair.html", longest=limits.TABLET_NAME)


async def pair_a_tablet(request: Request) -> Response:
    form = parse_qs((await bodies.raw(request, limits.REQUEST_BYTES)).decode(errors="replace"))
    key = _pair(request, form.get("name", [""])[0])
    response = RedirectResponse("/", 303)
    keep_in_cookie(request, response, "gm", key)
    return response


async def pair_a_program(request: Request) -> Response:
    program = await bodies.decoded(request, _Program)
    return JSONResponse({"key": _pair(request, program.name)})


def _pair(request: Request, name: str) -> str:
    # Another device may have used the code while this request's body was on its way.
    _check_the_code(request)
    name = printable(" ".join(name.split())) or "Tablet"
    if len(name) > limits.TABLET_NAME:
        raise Denied(400, f"That name is too long: the limit is {limits.TABLET_NAME} characters.", "Shorten it.")
    return site_of(request).keys.pair(name)


def _check_the_code(request: Request) -> None:
    if not site_of(request).keys.is_pairing_code(request.state.key):
        raise Denied(403, "Pairing needs a new code.", "On the GM's computer, tap Players and then Pair a tablet.")


ROUTES = [
    Route("/pair", show),
    Route("/pair", pair_a_tablet, methods=["POST"]),
    Route("/api/pair", pair_a_program, methods=["POST"]),
]
