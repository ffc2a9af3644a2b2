"""One moment of the campaign as one audience knows it: who is there, and what has just happened."""

from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ledger.app.app import App
from ledger.app.campaign import Campaign
from ledger.history.fold import Step
from ledger.history.history import History
from ledger.model.state import State
from ledger.store.chain import Receipt
from ledger.store.snapshots import Snapshot
from ledger.views.audience.choosing import view_of
from ledger.views.audience.view import View
from ledger.views.looks.board import Board, board
from ledger.views.looks.entries import entry_lines
from ledger.views.looks.search import Search, search
from ledger.views.looks.status import document
from ledger.views.text.lines import Line

_RECENT = 10


class Told(NamedTuple):
    action: int
    line: str
    """As it was typed. Players are not shown it."""
    lines: list[Line]


class Glance(NamedTuple):
    seen: str
    """The receipt of that moment, by which a tap says what its page had seen. Players' has none."""
    state: State
    status: object
    board: Board
    recent: list[Told]
    """The latest first."""


class _Kept(NamedTuple):
    moment: Snapshot
    glance: Glance


_KEPT = {players: (Lock(), WeakKeyDictionary[Campaign, _Kept]()) for players in (False, True)}
"""Every open page asks at once. One makes the audience's glance, and the rest then find it made."""


def glance(app: App, players: bool = False) -> Glance:
    campaign, (lock, kept) = app.campaign, _KEPT[players]
    with lock:
        now, last = campaign.latest(), kept.get(campaign)
        if last is None or last.moment.head != now.head:
            view = view_of(History(campaign.log, now.head), players, now.state)
            seen = "" if players else str(Receipt.of(now.head))
            state = view.now()
            kept[campaign] = _Kept(now, Glance(seen, state, document(state), board(view), _recent(view, last)))
        return kept[campaign].glance


def _recent(view: View, last: _Kept | None) -> list[Told]:
    """What was told at the last glance is not told again, if it still stands."""
    if last and view.last_action - last.moment.head.action < _RECENT and view.only_adds_to(last.moment):
        news = [told for told in map(_told, view.steps_after(last.moment)) if told.lines]
        return [*reversed(news), *last.glance.recent][:_RECENT]
    steps = [entry.step for entry in search(view, Search(last=_RECENT))]
    if view.for_players:
        # The GM made the corrections, but on a phone something would otherwise change or vanish without a word.
        after = steps[0].version.place[0] if len(steps) == _RECENT else 0
        steps += [step for step in view.corrections(after) if step.changes()]
    steps.sort(key=lambda step: step.version.place, reverse=True)
    return [*map(_told, steps[:_RECENT])]


def _told(step: Step) -> Told:
    return Told(step.version.action, step.version.declared.line, entry_lines(step, numbered=False))
