"""The story of a session, or the chronicle of many."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from analytics.report.facts import walk
from analytics.report.pages import session as session_page
from analytics.report.wording import chat
from analytics.report.wording.recap import recap
from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.use_cases import outputs
from ledger.grammar.requests.statistics import Report
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View

_EVERY_SESSION = range(1, 2**30)
_SUFFIXES = (*outputs.PAGES, ".md")
_SHORTENED = f"The recap was shortened to fit a chat message of {chat.LIMIT:,} characters. --full gives all of it."


class _Story(NamedTuple):
    message: chat.Message
    receipt: str
    markdown: Callable[[], str]
    html: Callable[[], str]


def report(context: Context, request: Report) -> Result:
    output = request.output
    if output and output.suffix.lower() not in _SUFFIXES:
        raise Refusal(f"{output} is not the name of a report.", "End it in .html or .md.")
    if request.whole and request.sessions:
        raise Refusal("--all and --session do not go together.", "Keep one.")
    with context.viewing("Reading", players=not request.gm) as view:
        numbers = _EVERY_SESSION if request.whole else walk.chosen(view, request.sessions)
        told = _chronicle(view, numbers, request) if len(numbers) > 1 else _session(view, numbers.start, request)
    data = {"file": output and str(output), "recap": str(told.message), "receipt": told.receipt, "gm": request.gm}
    data["shortened"] = told.message.shortened
    if not output:
        return Result(data, told.message.lines, [_SHORTENED] if told.message.shortened else [])
    text = told.markdown() if output.suffix.lower() == ".md" else told.html()
    return outputs.page(text, output, data, request.gm, context.campaign.log.path)


def _session(view: View, number: int, request: Report) -> _Story:
    session = walk.session(view, number)
    return _Story(
        chat.message(recap(session), request.gm, request.full),
        session.receipt,
        partial(session_page.markdown, session, request.gm),
        partial(session_page.html, session, request.gm),
    )


def _chronicle(view: View, numbers: range, request: Report) -> _Story:
    # Only this one needs DuckDB.
    from analytics.report.chronicle import chapters, forms

    book = chapters.chronicle(view, numbers, request.gm)
    message = chat.Message(list(forms.text(book)), shortened=False)
    return _Story(message, book.receipt, partial(forms.markdown, book), partial(forms.html, book))
