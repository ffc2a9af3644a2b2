"""Finding a moment in the log."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from ledger.core.transition import GameTransition
from ledger.game.happenings import BY_WORD, HAPPENINGS
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.queries.audience.view import View
from ledger.queries.entries import LogEntry, entry_lines
from ledger.queries.involvement import LookFurther, involving


class Search(NamedTuple):
    """The filters of `log`."""

    sessions: range | None = None
    fight: int | None = None
    round: int | None = None
    who: str | None = None
    grep: str | None = None
    last: int | None = None
    struck_too: bool = False
    kind: str | None = None
    """One of `HAPPENINGS`."""

    def is_over(self, state: State) -> bool:
        """Return True if play has passed the sessions or the fight that are wanted."""
        return bool(
            (self.sessions and state.session.number >= self.sessions.stop)
            or (self.fight and state.fight.number > self.fight)
        )


def search(view: View, wanted: Search) -> list[LogEntry]:
    """Return the entries that match, oldest first.

    With `last`, it reads the end of the log first, and reaches four times as far back whenever that holds too few.
    """
    if wanted.last and not (wanted.sessions or wanted.fight):
        earlier = view.names() if wanted.who and not (wanted.struck_too or wanted.round is not None) else None
        reach = wanted.last + 1
        # Past half of the log, it is quicker to read all of it once.
        while (since := view.last_action - reach) > reach:
            with suppress(LookFurther):
                found = _matching(_steps(view, wanted, since), wanted, earlier)
                if len(found) == wanted.last:
                    return found
            reach *= 4
    return _matching(_steps(view, wanted, 0), wanted)


def _steps(view: View, wanted: Search, since: int) -> Iterator[GameTransition]:
    if wanted.struck_too:
        # Whole sessions and fights can be undone, so their numbers say nothing of where to look.
        steps = view.steps(after=since, everything=True)
    else:
        steps = view.steps(
            after=since, session=wanted.sessions.start if wanted.sessions else 0, fight=wanted.fight or 0
        )
        steps = takewhile(lambda step: not wanted.is_over(step.before), steps)
    return (step for step in steps if step.version.order_key > (since,))


def _matching(steps: Iterable[GameTransition], wanted: Search, earlier: Collection[str] | None = ()) -> list[LogEntry]:
    steps = (
        step
        for step in steps
        if (wanted.sessions is None or step.session in wanted.sessions)
        and wanted.fight in (None, step.fight)
        and wanted.round in (None, step.round)
    )
    if wanted.who:
        steps = involving(steps, wanted.who, earlier)
    if wanted.kind:
        steps = filter(HAPPENINGS[wanted.kind].is_in, steps)
    entries = (LogEntry(step, entry_lines(step)) for step in steps)
    return list(deque((entry for entry in entries if entry.lines and _mentions(entry, wanted.grep)), wanted.last))


def _mentions(entry: LogEntry, text: str | None) -> bool:
    """Return True if the entry has the text, or has what its words mean: "orc died" is a death that mentions orc."""
    if text is None or _has_text(entry, text):
        return True
    words = [*map(normalize, text.split())]
    meant = [BY_WORD[word] for word in words if word in BY_WORD]
    others = (word for word in words if word not in BY_WORD)
    return (
        bool(meant) and all(each.is_in(entry.step) for each in meant) and all(_has_text(entry, word) for word in others)
    )


def _has_text(entry: LogEntry, text: str) -> bool:
    return any(normalize(text) in normalize(each) for each in entry.texts())
