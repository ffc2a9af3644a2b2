"""Finding a moment in the log."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, takewhile
from typing import Any, NamedTuple

from ledger.history import History, Moment
from ledger.intake.matching import matches, nearest
from ledger.model.combatant import PARTY, Combatant
from ledger.model.events import Joined, Place, SheetRevised
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import fold, listed
from ledger.narration.actions import tell
from ledger.narration.audience import Audience
from ledger.narration.lines import Line
from ledger.retracing import struck_moments
from ledger.store.snapshots import Snapshot


class Search(NamedTuple):
    sessions: range | None = None
    fight: int | None = None
    round: int | None = None
    who: str | None = None
    grep: str | None = None
    last: int | None = None
    struck_too: bool = False

    def is_still_to_come(self, state: State) -> bool:
        """What was struck out may have opened a session or a fight, and so stands in the one before."""
        session, fight = state.session.number + (not state.session.open), state.fight.number
        return bool(
            (self.sessions and session + self.struck_too < self.sessions.start)
            or (self.fight and fight + self.struck_too < self.fight)
        )

    def is_over(self, state: State) -> bool:
        return bool(
            (self.sessions and state.session.number >= self.sessions.stop)
            or (self.fight and state.fight.number > self.fight)
        )


class _NobodyCalled(Refusal):
    """Not in the part that was searched."""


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
    """For the last few, it goes further back only if it must, in steps that owe nothing to the cache."""
    if wanted.last and not (wanted.sessions or wanted.fight):
        reach = 2 * wanted.last
        while (since := history.head.action - reach) > 0:
            with suppress(_NobodyCalled):
                found = _matching(_moments(history, wanted, since, audience), wanted, audience)
                if len(found) == wanted.last:
                    return found
            reach *= 8
    return _matching(_moments(history, wanted, 0, audience), wanted, audience)


def _moments(history: History, wanted: Search, since: int, audience: Audience) -> Iterator[tuple[Moment, bool]]:
    """Those after an action, each with whether it is struck out."""
    start, _ = history.resume(
        history.cached(lambda each: each.head.action <= since or wanted.is_still_to_come(each.state))
    )
    live = takewhile(lambda moment: not wanted.is_over(moment.before), history.moments([start]))
    found = _with_struck(history, start, live, wanted) if wanted.struck_too else ((each, False) for each in live)
    found = (each for each in found if _stands_at(each[0].version) > (since,))
    if not (audience.players and wanted.struck_too):
        return found
    now, _ = history.state(history.cached())
    return (
        (moment, struck)
        for moment, struck in found
        if not struck
        or audience.may_look_back(
            history.tellings(moment.version.action), tell(moment.version, moment.before, audience), now
        )
    )


def _stands_at(version: Version) -> Place:
    """A correction has no place in the order of play, and is shown where it was made."""
    return version.place or (version.action,)


def _with_struck(
    history: History, start: Snapshot, live: Iterable[Moment], wanted: Search
) -> Iterator[tuple[Moment, bool]]:
    """A struck version stands just before the one that took its place."""
    struck = {moment.version.key: moment for moment in struck_moments(history, start)}
    corrections = (history.log.version((action, 1)) for action in history.corrections(start.head.seq))
    waiting = deque(sorted([*(each.version for each in struck.values()), *corrections], key=_stands_at))
    state = start.state
    for moment in chain(live, [None]):
        while waiting and (moment is None or _stands_at(waiting[0]) <= moment.version.place):
            version = waiting.popleft()
            if not wanted.is_still_to_come(state):
                yield struck.get(version.key) or Moment(version, state, state), version.key in struck
        if moment:
            yield moment, False
            state = moment.after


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

    def meet(group: Iterable[Combatant]) -> None:
        for one in group:
            for name in filter(None, (one.name, one.sheet.player, one.side)):
                known.setdefault(name, set()).add(one.id)

    found, state = [], State()
    for moment, struck in moments:
        involved = audience.seen(moment.involved("roller"))
        meet(involved)
        for event in moment.version.events:
            if isinstance(event, Joined | SheetRevised) and not (audience.players and event.sheet.secret):
                known.setdefault(event.sheet.name, set()).add(event.who)
        found.append(({one.id for one in involved}, moment, struck))
        state = state if struck else moment.after
    # Dan must not be taken for Daniel just because he has done nothing lately.
    meet(audience.seen(one for one in state.everyone if one.absence is None or one.side == PARTY))
    names = matches(text, ((name, name) for name in known))
    if text.endswith("*"):
        names = [name for name in known if fold(name).startswith(fold(text[:-1]))]
    elif len(set(map(fold, names))) > 1:
        raise Refusal(
            f'"{text}" could be {listed(names, "or")}.', f"Type more of the name, or {text}* for all of them."
        )
    if not names:
        raise _NobodyCalled(f'Nobody in that part of the log is called "{text}".', nearest(text, known))
    ids = {who for name in names for who in known[name]}
    return [(moment, struck) for involved, moment, struck in found if involved & ids]
