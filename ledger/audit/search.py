"""Finding a moment in the log."""

from collections import deque
from collections.abc import Iterable, Iterator
from heapq import merge
from typing import Any, NamedTuple

from ledger.audit.checker import struck_moments
from ledger.history import History, Moment
from ledger.intake.matching import matches, nearest
from ledger.model.events import Joined, SheetRevised
from ledger.model.refusal import Refusal
from ledger.model.words import fold, listed
from ledger.narration.actions import tell
from ledger.narration.audience import Audience
from ledger.narration.lines import Line
from ledger.store.snapshots import Snapshot


class Search(NamedTuple):
    sessions: range | None = None
    fight: int | None = None
    round: int | None = None
    who: str | None = None
    grep: str | None = None
    last: int | None = None
    struck_too: bool = False

    def is_after(self, snapshot: Snapshot) -> bool:
        """Whether all that could match comes after this snapshot."""
        state = snapshot.state
        return (
            self.sessions is not None and state.session.number + (not state.session.open) < self.sessions.start
        ) or (self.fight is not None and state.fight.number < self.fight)


class Entry(NamedTuple):
    moment: Moment
    struck: bool
    lines: list[Line]

    def document(self, audience: Audience) -> dict[str, Any]:
        moment, version = self.moment, self.moment.version
        where = {"action": version.action, "session": moment.session, "fight": moment.fight, "round": moment.round}
        recorded = {} if audience.players else {"line": version.declared.line, "events": version.events}
        return where | {"version": version.version, "struck": self.struck, "text": [*map(str, self.lines)], **recorded}


def search(history: History, wanted: Search, audience: Audience) -> list[Entry]:
    if wanted.last and not wanted.struck_too and not wanted.who:
        # The last few are nearly always in reach of a recent snapshot.
        reach = history.head.action - 2 * wanted.last
        recent = history.moments(history.cached(lambda snapshot: snapshot.head.action <= reach))
        found = _matching(((moment, False) for moment in recent), wanted, audience)
        if len(found) == wanted.last:
            return found
    live = ((moment, False) for moment in history.moments(history.cached(wanted.is_after)))
    return _matching(_with_struck(history, live, audience) if wanted.struck_too else live, wanted, audience)


def _with_struck(
    history: History, live: Iterable[tuple[Moment, bool]], audience: Audience
) -> Iterator[tuple[Moment, bool]]:
    """A struck version stands just before the one that took its place, and a correction where it was made."""
    struck = sorted(struck_moments(history), key=lambda moment: moment.version.place)
    if audience.players:
        now = history.state(history.cached())[0]
        struck = [
            each
            for each in struck
            if audience.may_look_back(
                history.tellings(each.version.action), tell(each.version, each.before, audience), now
            )
        ]
    corrections = deque(history.log.version((action, 1)) for action in history.corrections())
    state = None
    for moment, is_struck in merge(((each, True) for each in struck), live, key=lambda each: each[0].version.place):
        while corrections and state and (corrections[0].action,) < moment.version.place:
            yield Moment(corrections.popleft(), state, state), False
        yield moment, is_struck
        state = state if is_struck else moment.after
    if state:
        yield from ((Moment(version, state, state), False) for version in corrections)


def _matching(moments: Iterable[tuple[Moment, bool]], wanted: Search, audience: Audience) -> list[Entry]:
    candidates: Iterable[tuple[Moment, bool]] = (
        (moment, struck)
        for moment, struck in moments
        if (wanted.sessions is None or moment.session in wanted.sessions)
        and wanted.fight in (None, moment.fight)
        and wanted.round in (None, moment.round)
        and audience.hears(moment.version)
    )
    if wanted.who:
        candidates = _involving(candidates, wanted.who, audience)
    if wanted.last and not wanted.grep and not audience.players:
        candidates = deque(candidates, wanted.last)
    entries = (Entry(moment, struck, _told(moment, struck, audience)) for moment, struck in candidates)
    return list(
        deque((entry for entry in entries if entry.lines and _mentions(entry, wanted.grep, audience)), wanted.last)
    )


def _told(moment: Moment, struck: bool, audience: Audience) -> list[Line]:
    lines = tell(moment.version, moment.before, audience)
    if lines and moment.version.version > 1:
        lines[0] = lines[0]._replace(text=f"{lines[0].text} (amended)")
    if lines and struck:
        lines[0] = lines[0]._replace(text=lines[0].text.replace(" ", " STRUCK OUT: ", 1))
    return [line._replace(tone="quiet") for line in lines] if struck else lines


def _mentions(entry: Entry, text: str | None, audience: Audience) -> bool:
    typed = [] if audience.players else [entry.moment.version.declared.line]
    return text is None or any(fold(text) in fold(each) for each in (*typed, *(line.text for line in entry.lines)))


def _involving(moments: Iterable[tuple[Moment, bool]], text: str, audience: Audience) -> list[tuple[Moment, bool]]:
    """Anyone who ever bore the name, a player's characters, or a side. What it means is known only at the end."""
    known: dict[str, set[str]] = {}
    found = []
    for moment, struck in moments:
        involved = audience.seen(moment.involved("roller"))
        for one in involved:
            for name in filter(None, (one.name, one.sheet.player, one.side)):
                known.setdefault(name, set()).add(one.id)
        for event in moment.version.events:
            if isinstance(event, Joined | SheetRevised) and not (audience.players and event.sheet.secret):
                known.setdefault(event.sheet.name, set()).add(event.who)
        found.append(({one.id for one in involved}, moment, struck))
    names = matches(text, ((name, name) for name in known))
    if text.endswith("*"):
        names = [name for name in known if fold(name).startswith(fold(text[:-1]))]
    elif len(set(map(fold, names))) > 1:
        raise Refusal(
            f'"{text}" could be {listed(names, "or")}.', f"Type more of the name, or {text}* for all of them."
        )
    if not names:
        raise Refusal(f'Nobody in that part of the log is called "{text}".', nearest(text, known))
    ids = {who for name in names for who in known[name]}
    return [(moment, struck) for involved, moment, struck in found if involved & ids]
