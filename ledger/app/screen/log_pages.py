"""The log a page at a time, and the table as it stood at any action."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ledger.app.app import App
from ledger.core.transition import GameTransition
from ledger.game.happenings import HAPPENINGS
from ledger.kernel.refusal import Refusal
from ledger.queries.audience.view import View
from ledger.queries.board import Board, board
from ledger.queries.entries import entry_lines
from ledger.queries.search import Search, search
from ledger.readers.words import values
from ledger.readers.words.matching import pick_word
from ledger.readers.words.splitting import line_of
from ledger.text.lines import Line

PAGE = 40
FILTERS = ("grep", "kind", "who", "session", "fight", "round", "all")
"""The options of `log` that the page offers."""
KINDS = {name: each.title for name, each in HAPPENINGS.items()}


class LogRow(NamedTuple):
    """One action on the Log page."""

    action: int
    version: int
    where: str
    lines: list[Line]
    struck: bool


class Page(NamedTuple):
    """One page of the log, with the `log` line that would find the same."""

    line: str
    rows: list[LogRow]
    """The actions, the latest first."""
    has_older: bool


class PastBoard(NamedTuple):
    """An action, and the table as it stood just after it."""

    row: LogRow
    board: Board


def page(app: App, filters: Mapping[str, str], number: int) -> Page:
    """Return a page of the entries that match the filters. Page 1 holds the latest."""
    given = {name: value for name in FILTERS if (value := filters.get(name, "").strip())}
    wanted = Search(
        sessions=values.sessions(given["session"]) if "session" in given else None,
        fight=_number(given.get("fight"), "fight", lowest=1),
        round=_number(given.get("round"), "round", lowest=0),
        who=given.get("who"),
        grep=given.get("grep"),
        last=number * PAGE + 1,
        struck_too="all" in given,
        kind=pick_word(given["kind"], HAPPENINGS, "kind of event") if "kind" in given else None,
    )
    words = ["log"]
    for name, value in given.items():
        words += ["--all"] if name == "all" else [f"--{name}", value]
    with app.viewing("Reading") as view:
        found = [entry.step for entry in reversed(search(view, wanted))]
    return Page(line_of(words), [*map(_row, found[(number - 1) * PAGE : number * PAGE])], len(found) > number * PAGE)


def _number(text: str | None, what: str, lowest: int) -> int | None:
    if text is None:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", text) or int(text) < lowest:
        raise Refusal(f'"{text[:80]}" is not the number of a {what}.', f"They begin at {lowest}.")
    return int(text)


def moment(app: App, action: int) -> PastBoard:
    """Return the table as it stood just after that action."""
    with app.reading("Replaying") as history:
        step = View(history).step(action)
        return PastBoard(_row(step), board(View(history, step.after)))


def _row(step: GameTransition) -> LogRow:
    return LogRow(
        step.version.action, step.version.version, _where(step), entry_lines(step, numbered=False), step.struck
    )


def _where(step: GameTransition) -> str:
    places = (("session", step.session), ("fight", step.fight), ("round", step.round))
    return " · ".join(f"{name} {number}" for name, number in places if number) or "out of session"
