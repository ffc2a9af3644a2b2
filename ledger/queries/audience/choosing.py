"""Chooses the view for an audience."""

from ledger.model.state import State
from ledger.queries.audience.view import View
from ledger.store.history import CampaignHistory


def view_of(history: CampaignHistory, players: bool, now: State | None = None) -> View:
    """Return the players' view of the history if `players`, and otherwise the GM's."""
    if not players:
        return View(history, now)
    # The GM's commands do not pay for importing all that cuts secrets.
    from ledger.queries.audience.players_view import PlayersView

    return PlayersView(history, now)
