"""Turns a refusal into a response: JSON for a program or a script, and a page for a person."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ledger.app.faults import is_file_fault
from ledger.grammar.plain_words import cause_for_the_screen, for_the_screen
from ledger.kernel.refusal import Forbidden, Refusal
from ledger.text.lines import printable
from ledger.web.headers import HEADERS
from ledger.web.rendering import page
from ledger.web.site import site_of


class Denied(Refusal):
    """A refusal of the HTTP request itself, and not of the line in it."""

    def __init__(self, status: int, cause: str, hint: str = "") -> None:
        super().__init__(cause, hint)
        self.status = status


def answer(request: Request, problem: Exception) -> Response:
    """Return the response to any exception."""
    response = _response(request, _as_refusal(request, problem))
    # Starlette answers a fault of our own from outside the guard.
    response.headers.update(HEADERS)
    return response


def _response(request: Request, refusal: Refusal) -> Response:
    status = _status_of(refusal)
    cause, hint = ("\n".join(map(printable, text.split("\n"))) for text in (refusal.cause, refusal.hint))
    if request.method == "GET" and "text/html" in request.headers.get("accept", ""):
        is_gm = not getattr(request.state, "players", True)
        return page("refused.html", status, cause=cause, hint=hint, is_gm=is_gm)
    forcible = {"forcible": True} if isinstance(refusal, Forbidden) else {}
    # A page shows the plain words, unless the line was typed. A program is told only what the terminal would say.
    plain = {"plain": {"cause": cause_for_the_screen(cause), "hint": for_the_screen(hint)}}
    is_for_a_page = not request.url.path.startswith("/api/")
    return JSONResponse({"cause": cause, "hint": hint, **forcible, **(plain if is_for_a_page else {})}, status)


def _status_of(refusal: Refusal) -> int:
    if isinstance(refusal, Denied):
        return refusal.status
    return 503 if is_file_fault(refusal) else 422


def _as_refusal(request: Request, problem: Exception) -> Refusal:
    """Return the refusal to show for an exception, with nothing in it that the asker may not know."""
    if isinstance(problem, HTTPException):
        return Denied(problem.status_code, f"{problem.detail}.", "Check the address.")
    if not isinstance(problem, Refusal):
        return Denied(
            500, "Affray has met a fault of its own.", "An action is saved whole or not at all: check the log."
        )
    if isinstance(problem, Denied) or not getattr(request.state, "players", False):
        return problem
    # Either refusal would name the GM's files.
    if is_file_fault(problem) or not site_of(request).manager.is_chosen:
        return Denied(503, "The campaign cannot be read just now.", "The GM's screen says why.")
    return problem
