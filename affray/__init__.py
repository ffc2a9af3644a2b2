"""Affray's Python API. What this package exports is the whole of it: `ledger` and `analytics` are private.

with affray.open("campaign.affray") as campaign:
    print(campaign.do("attack brom o1 17 4").text)
"""

from affray._api import Campaign, Combatant, Event, State, create, open
from affray._results import Result
from affray._seats import Player, Proposal, Question, Seat
from ledger import __version__
from ledger.kernel.refusal import Refusal

__all__ = [
    "Campaign",
    "Combatant",
    "Event",
    "Player",
    "Proposal",
    "Question",
    "Refusal",
    "Result",
    "Seat",
    "State",
    "__version__",
    "create",
    "open",
]
