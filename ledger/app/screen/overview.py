"""The present state of the campaign as one audience knows it: who is there, and what has just happened."""

from threading import Lock
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ledger.app.app import App
from ledger.app.campaign import Campaign
from ledger.app.screen.witnesses import Receipts, receipts_for
from ledger.core.transition import GameTransition
from ledger.game.exploring import WanderersCame
from ledger.kernel import corrections
from ledger.kernel.history import History
from ledger.kernel.snapshots import Snapshot
from ledger.model.state import State
from ledger.queries.audience.choosing import view_of
from ledger.queries.audience.view import View
from ledger.queries.board import Board, board
from ledger.queries.entries import entry_lines
from ledger.queries.search import Search, search
from ledger.queries.status import document
from ledger.readers.book.wandering import what_to_type
from ledger.store.receipts import Receipt
from ledger.text.lines import Line

_RECENT = 10


class RecentAction(NamedTuple):
    """A recent action, in words."""

    action: int
    line: str
    """The line that was typed. It is empty for players."""
    lines: list[Line]


class Overview(NamedTuple):
    """What every page shows of the present."""

    seen: str
    """The log's receipt. A tap sends it back, to say what its page had seen. It is empty for players."""
    state: State
    status: object
    board: Board
    recent: list[RecentAction]
    """The last few actions, the latest first."""
    to_undo: int | None = None
    """The action that `undo` would take back. Players have none."""
    to_redo: int | None = None
    receipts: Receipts | None = None
    """What a phone keeps as a witness. The GM has `seen` instead."""


class _CachedOverview(NamedTuple):
    moment: Snapshot[State]
    overview: Overview


_CACHED = {players: (Lock(), WeakKeyDictionary[Campaign, _CachedOverview]()) for players in (False, True)}
"""Each audience's latest overview. Every open page asks at once, so one makes it and the rest wait for that."""


def current_overview(app: App, players: bool = False) -> Overview:
    """Return the audience's overview, making it again only if the log has grown."""
    campaign, (lock, kept) = app.campaign, _CACHED[players]
    with lock:
        now, last = campaign.latest(), kept.get(campaign)
        if last is None or last.moment.head != now.head:
            view = view_of(History(campaign.log, now.head), players, now.state)
            seen = "" if players else str(Receipt.of(now.head))
            state = view.now()
            overview = Overview(seen, state, document(state), board(view), _recent(view, last))
            if players:
                overview = overview._replace(receipts=receipts_for(view, (each.action for each in overview.recent)))
            else:
                overview = _with_corrections(overview, History(campaign.log, now.head))
            kept[campaign] = _CachedOverview(now, overview)
        return kept[campaign].overview


def _with_corrections(overview: Overview, history: History) -> Overview:
    action, undo = corrections.to_undo(history.backwards()), corrections.to_redo(history.backwards())
    can_undo = action is not None and not history.log.version((action, 1)).declared.command.permanent
    return overview._replace(to_undo=action if can_undo else None, to_redo=undo.of if undo else None)


def _recent(view: View, last: _CachedOverview | None) -> list[RecentAction]:
    """Return the last few actions. Those in the last overview are reused, if nothing has changed them."""
    if last and view.last_action - last.moment.head.action < _RECENT and view.only_adds_to(last.moment):
        news = [told for told in map(_told, view.steps_after(last.moment)) if told.lines]
        return [*reversed(news), *last.overview.recent][:_RECENT]
    steps = [entry.step for entry in search(view, Search(last=_RECENT))]
    if view.for_players:
        # The GM made the corrections, but on a phone something would otherwise change or vanish without a word.
        after = steps[0].version.order_key[0] if len(steps) == _RECENT else 0
        steps += [step for step in view.corrections(after) if step.changes()]
    steps.sort(key=lambda step: step.version.order_key, reverse=True)
    return [*map(_told, steps[:_RECENT])]


def _told(step: GameTransition) -> RecentAction:
    lines = entry_lines(step, numbered=False)
    for event in step.version.events:
        if isinstance(event, WanderersCame):
            # On the screen a button brings them on.
            lines = [line._replace(text=line.text.removesuffix(what_to_type(event.lines))) for line in lines]
    return RecentAction(step.version.action, step.version.declared.line, lines)
