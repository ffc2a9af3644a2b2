"""The kernel's history, as it is for a campaign."""

from typing import TypeAlias

from ledger.core.transition import GameTransition
from ledger.kernel.history import History
from ledger.model.state import State

CampaignHistory: TypeAlias = History[State, GameTransition]
