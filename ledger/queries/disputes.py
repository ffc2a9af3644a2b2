"""Each dispute with both sides' words and how it ended, as the view's audience may know them."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.game.disputes import raised_by
from ledger.model.disputes import Dispute
from ledger.queries.audience.view import View


class Hearing(NamedTuple):
    """A dispute, and the GM's answer to it."""

    dispute: Dispute
    by: str
    reason: str | None
    """The GM's words, if there are any that the audience may read."""

    @property
    def ending(self) -> str:
        """Say how it ended, or that it has not."""
        if not (settlement := self.dispute.settlement):
            return "It waits for the GM."
        how = f"The ruling was {settlement.how} (#{settlement.action})"
        return f'{how}: "{self.reason}"' if self.reason else f"{how}."


def hearings(view: View, wanted: Callable[[Dispute], bool] = lambda dispute: True) -> list[Hearing]:
    """Return the wanted disputes, the oldest first."""
    state = view.now()
    return [Hearing(each, raised_by(state, [each]), _reason(view, each)) for each in state.disputes if wanted(each)]


def _reason(view: View, dispute: Dispute) -> str | None:
    answer = view.find(dispute.settlement.action) if dispute.settlement else None
    return answer.version.declared.remarks.reason if answer else None
