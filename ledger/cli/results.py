"""Printing a result, which is thus printed only once it is saved."""

import sys

from ledger.app.app import App
from ledger.app.result import Result, json_line
from ledger.cli import pager, terminal
from ledger.cli.streams import check_written
from ledger.language.grammar.parsing import Parsed
from ledger.language.requests import Recording
from ledger.model.refusal import Refusal
from ledger.views.text.lines import Line


def is_for_reading(parsed: Parsed) -> bool:
    """Whether it may be paged. Play never waits for a key, and `status` is for a glance."""
    return not isinstance(parsed.request, Recording) and parsed.name != "status"


def show(app: App, result: Result, as_json: bool, paged: bool = False) -> bool:
    """Says whether it is ok."""
    try:
        _print(result, as_json, paged and not result.saved)
        check_written()
    except Refusal as unwritten:
        if not result.saved:
            raise
        terminal.noted([f"That is saved, so do not repeat it. {unwritten.cause}"])
    finally:
        # Even if Ctrl-C cuts a long script's results short.
        _back_up(app, result)
    return result.ok


def _print(result: Result, as_json: bool, paged: bool = False) -> None:
    if result.parts:
        for part in result.parts:
            _print(part.result, as_json or part.json)
        terminal.aside(result.blocks)
    elif as_json:
        terminal.write(f"{json_line(result.data)}\n")
    elif paged:
        pager.page(terminal.styled(result.blocks, sys.stdout))
    else:
        terminal.say(result.blocks)
    terminal.noted(result.notes)


def show_notices(app: App) -> None:
    """Tells the GM anything new about the campaign's file, on stderr so that no result is spoilt."""
    for notice in app.new_notices():
        first, *rest = [*notice.facts, *notice.commands]
        terminal.aside([Line(f"Warning: {first}", "grim"), *(Line(text, depth=1) for text in rest)])


def _back_up(app: App, result: Result) -> None:
    try:
        terminal.noted(app.back_up_after(result))
    except KeyboardInterrupt:
        terminal.noted(["Play is saved, but NO BACKUP was made of it. It was interrupted; `backup` makes one."])
