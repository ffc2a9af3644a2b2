"""Past sessions, as the players may read of them."""

from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING

from ledger.app.app import App
from ledger.app.campaign import Campaign
from ledger.kernel.history import History
from ledger.kernel.records import Head
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.queries.audience.choosing import view_of

if TYPE_CHECKING:
    from analytics.report.wording.recap import Recap

_ONE_AT_A_TIME = Lock()
"""Every player may ask for the same recap at once. One makes it, and the rest find it cached."""


def past_sessions(state: State) -> range:
    """Return the numbers of the sessions that have ended, the latest first."""
    last_ended = state.session.number - 1 if state.session.open else state.session.number
    return range(last_ended, 0, -1)


def recap(app: App, session: int) -> "Recap":
    """Return the players' recap of a session that has ended."""
    head, state, _ = app.campaign.latest()
    if session not in past_sessions(state):
        raise Refusal("That session has no recap yet.", "There is one when the session has ended.")
    with _ONE_AT_A_TIME:
        return _recap(app.campaign, head, session)


@lru_cache(maxsize=8)
def _recap(campaign: Campaign, head: Head, session: int) -> "Recap":
    from analytics.report.facts import walk
    from analytics.report.wording.recap import recap

    return recap(walk.session(view_of(History(campaign.log, head), players=True), session))
