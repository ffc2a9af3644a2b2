"""Prints a result. By then, whatever the command recorded has been saved."""

import sys

from ledger.app.app import App
from ledger.app.result import Result, json_line
from ledger.cli import pager, terminal
from ledger.cli.streams import check_written
from ledger.declaring.requests import Recording
from ledger.grammar.parsing import Parsed
from ledger.kernel.refusal import Refusal
from ledger.text.lines import Line


def may_be_paged(parsed: Parsed) -> bool:
    """Return True if the command's output may be paged. Play and `status` never wait for a key."""
    return not isinstance(parsed.request, Recording) and parsed.name != "status"


def show(app: App, result: Result, as_json: bool, paged: bool = False) -> bool:
    """Print a result, make any backup that is due, and return `result.ok`."""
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
    """Tell the GM anything new about the campaign's file, on stderr so that no result is spoilt."""
    for notice in app.new_notices():
        first, *rest = [*notice.facts, *notice.commands]
        terminal.aside([Line(f"Warning: {first}", "grim"), *(Line(text, depth=1) for text in rest)])


def _back_up(app: App, result: Result) -> None:
    try:
        terminal.noted(app.back_up_after(result))
    except KeyboardInterrupt:
        terminal.noted(["Play is saved, but NO BACKUP was made of it. It was interrupted; `backup` makes one."])
