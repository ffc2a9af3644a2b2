"""What all the GM's pages share: sending a line, completing one, and filling in the rest of one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ledger.app.questions import THE_REST, ChoiceQuestion, Question
from ledger.app.result import Result
from ledger.app.screen.forms import form_for
from ledger.app.screen.overview import current_overview
from ledger.app.screen.tools import takes_long
from ledger.app.seats.stored import Asks
from ledger.app.serving.remote import Outcome, SentLine, Shared
from ledger.grammar.completion import completions
from ledger.grammar.plain_words import for_the_screen
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.words import splitting
from ledger.text.lines import printable
from ledger.web import bodies
from ledger.web.pages import table
from ledger.web.rendering import html, page
from ledger.web.site import site_of

_MOST_COMPLETIONS = 30


class _Tap(Struct):
    line: str
    id: str
    seen: str
    asks: Asks = "own"
    said: tuple[str, ...] = ()
    force: bool = False
    """True if the GM has been refused, and has pressed Overrule."""


async def do(request: Request) -> Response:
    tap = await bodies.decoded(request, _Tap)
    limits.at_most(limits.DICE, len(tap.said), "answers")
    if takes_long(tap.line):
        return JSONResponse({"look": html("parts/long.html", line=tap.line), "notes": []})
    sent = SentLine(_forced(tap.line) if tap.force else tap.line, tap.id, tap.seen, tap.asks, tap.said)
    return await _answer(request, sent, partial(site_of(request).manager.remote.do, sent))


def _forced(line: str) -> str:
    """Return the line with --force among its options, which end at any `--`."""
    words = splitting.words(line)
    if "--" not in words:
        return f"{line} --force"
    words.insert(words.index("--"), "--force")
    return splitting.line_of(words)


async def upload(request: Request) -> Response:
    query, data = request.query_params, await bodies.raw(request)
    sent = SentLine(query.get("line", ""), query.get("id"))
    return await _answer(
        request, sent, partial(site_of(request).manager.remote.upload, sent, query.get("name", ""), data)
    )


async def _answer(request: Request, sent: SentLine, work: Callable[[], Outcome]) -> Response:
    """Do the work, and reply with a question, a result to show in the dialog, or what was recorded."""
    outcome = await run_in_threadpool(work)
    if isinstance(outcome, Question):
        template = "parts/choice.html" if isinstance(outcome, ChoiceQuestion) else "parts/question.html"
        return JSONResponse({"question": html(template, question=outcome, sent=sent, the_rest=THE_REST)})
    if isinstance(outcome, Shared):
        site_of(request).changes.announce()
        return JSONResponse({"notes": []})
    if outcome.action is None:
        look = html("parts/look.html", line=sent.line, blocks=outcome.blocks)
        return JSONResponse({"look": look, "notes": _notes(outcome)})
    return await recorded(request, outcome)


def _notes(result: Result) -> list[str]:
    return [printable(plain) for note in result.notes if (plain := for_the_screen(note))]


async def recorded(request: Request, result: Result) -> Response:
    """Reply with what was recorded, and with the Table page too if the request asked for it."""
    site = site_of(request)
    reply = {"told": html("parts/result.html", result=result), "notes": _notes(result)}
    if "table" in request.query_params:
        # The GM is waiting, so this page is drawn before any other hears of the change. A fault is told by the stream.
        with suppress(Refusal):
            reply["page"] = await run_in_threadpool(table.drawn, request)
    site.changes.announce_soon()
    return JSONResponse(reply)


def complete(request: Request) -> Response:
    """Reply with the completions of a line's last word, each as a whole line."""
    done, space, word = request.query_params.get("line", "")[: limits.LINE].rpartition(" ")
    words = completions(done, word, site_of(request).app.state)[:_MOST_COMPLETIONS]
    return JSONResponse([f"{done}{space}{each}" for each in words])


def form(request: Request) -> Response:
    now, query = current_overview(site_of(request).app), request.query_params
    found = form_for(query.get("start", ""), now.state)
    return page("parts/form.html", form=found, title=query.get("title") or found.title, seen=now.seen)


ROUTES = [
    Route("/do", do, methods=["POST"]),
    Route("/upload", upload, methods=["POST"]),
    Route("/complete", complete),
    Route("/form", form),
]
